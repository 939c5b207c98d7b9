"""A pretend phone, which signs its messages as Twilio does and posts them to a local server."""

import secrets
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode
from xml.etree import ElementTree

from twilio.request_validator import RequestValidator

from pyadvent.errors import Error
from pyadvent_server.sms import PATH

HOST = "127.0.0.1"
SERVICE_NUMBER = "+12025550199"  # 555-0100 to 555-0199 are set aside for fiction.
TIMEOUT_SECONDS = 60

_NO_ROUTE = "The server takes no texts. Start it with PYADVENT_TWILIO_AUTH_TOKEN set."
_REFUSALS = {
    403: "The server refused the signature. Give the phone the server's own"
    " PYADVENT_TWILIO_AUTH_TOKEN, and its PYADVENT_PUBLIC_URL if it has one.",
    404: _NO_ROUTE,
    405: _NO_ROUTE,
}


class Phone:
    def __init__(self, number: str, token: str, port: int, public_url: str | None = None) -> None:
        self.number = number
        self._signer = RequestValidator(token)
        self._port = port
        self._address = (public_url or f"http://{HOST}:{port}").rstrip("/") + PATH

    def send(self, body: str, sid: str | None = None) -> list[str]:
        """The messages that come back. A `sid` that was used before makes this a retry."""
        form = {
            "AccountSid": "AC" + "0" * 32,
            "MessageSid": sid or f"SM{secrets.token_hex(16)}",
            "From": self.number,
            "To": SERVICE_NUMBER,
            "Body": body,
            "NumMedia": "0",
        }
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-Twilio-Signature": self._signer.compute_signature(self._address, form),
        }
        where = f"{HOST}, port {self._port}"
        try:
            with closing(HTTPConnection(HOST, self._port, timeout=TIMEOUT_SECONDS)) as connection:
                connection.request("POST", PATH, urlencode(form), headers)
                response = connection.getresponse()
                if response.status != 200:
                    other = f"The server answered with status {response.status}."
                    raise Error(_REFUSALS.get(response.status, other))
                twiml = ElementTree.fromstring(response.read())
        except (OSError, HTTPException, ElementTree.ParseError) as error:
            raise Error(f"No `pyadvent serve` answers at {where}: {error}") from None
        return [message.text or "" for message in twiml.iter("Message")]
