import pytest

from tests.server.sms.texting import CLOCK, TOKEN, Texter


@pytest.fixture
def new_phone(new_client):
    """Starts a server with these settings, and is a phone that texts it."""

    def start(**settings):
        defaults = {"twilio_auth_token": TOKEN, "sms_clock": CLOCK}
        return Texter(new_client(**defaults | settings))

    return start


@pytest.fixture
def phone(new_phone):
    """At the end of the road, after one turn."""
    phone = new_phone()
    phone.send("hello")
    phone.send("n")
    return phone
