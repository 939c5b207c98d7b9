"""The server's settings, read from PYADVENT_* variables: see docs/hosting.md and docs/sms.md."""

import difflib
import ipaddress
import os
import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    Field,
    HttpUrl,
    NaiveDatetime,
    ValidationError,
)

from pyadvent.errors import Error

# Kubernetes and Docker's links set these for a service such as pyadvent or pyadvent-database.
_SET_BY_PLATFORM = re.compile(r"_(SERVICE_HOST|SERVICE_PORT_.+|PORT|PORT_\d.+|NAME|ENV_.+)$")


def _form(pattern: str, advice: str) -> BeforeValidator:
    def check(value: object) -> object:
        if isinstance(value, str) and not re.fullmatch(pattern, value, re.ASCII | re.IGNORECASE):
            raise ValueError(advice)
        return value

    return BeforeValidator(check)


def _sources(text: str) -> str:
    """A shell or systemd takes the quotes off 'self', which would then be the name of a host."""
    sources = text.replace(",", " ").split()
    return " ".join(f"'{each}'" if each in ("self", "none") else each for each in sources)


def _networks(text: str) -> str:
    """uvicorn would take a mistyped one for a name, and trust nobody."""
    networks = text.replace(",", " ").split()
    if networks != ["*"]:
        for network in networks:
            ipaddress.ip_network(network)
    return ",".join(networks)


Count = Annotated[int, Field(gt=0, le=10**9)]
# pydantic alone would read 1,000 as 1.
Size = Annotated[
    ByteSize,
    Field(gt=0, lt=2**62),
    _form(r"\d*\.?\d+ *[a-z]*", "write a size as 500MB or 1.5GiB"),
]
Address = Annotated[
    HttpUrl,
    _form(r"https?://[^/?#@]+(/[^?#]*)?", "give the page's address, as https://example.org/cave"),
]
# One directive of a Content-Security-Policy: a semicolon would start another.
Sites = Annotated[
    str,
    _form(r"[\w.:/*'\[\], -]+", "list sites, as https://example.org https://*.example.edu"),
    AfterValidator(_sources),
]


class Settings(BaseModel, frozen=True):
    database_url: str | None = Field(None, repr=False)
    public_url: Address | None = None
    trusted_proxies: Annotated[str, AfterValidator(_networks)] = "127.0.0.1,::1"
    frame_ancestors: Sites | None = None
    max_save_bytes: Size = ByteSize(2**20)
    max_inflated_bytes: Size = ByteSize(4 * 2**20)
    max_storage_bytes: Size = ByteSize(2**30)
    saves_per_minute: Count = 60
    save_bytes_per_day: Size = ByteSize(16 * 2**20)
    offer_imported: bool = False
    # The server's one secret, with or without SMS: see keys.py.
    # With a key that can be guessed, every address or phone number can be tried against the hashes.
    sms_key: str | None = Field(None, min_length=32, repr=False)
    twilio_auth_token: str = Field("", repr=False)
    sms_program: str = "cave"
    sms_clock: NaiveDatetime | None = None
    sms_burst: Count = 20
    sms_per_hour: Count = 360
    sms_segments_per_day: Count = 10_000

    @property
    def twilio_secrets(self) -> list[str]:
        """The auth tokens and shared keys that may sign a message. With none, SMS is off."""
        return [secret.strip() for secret in self.twilio_auth_token.split(",") if secret.strip()]


def variable(setting: str) -> str:
    return f"PYADVENT_{setting.upper()}"


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    _refuse_misspellings(environment)
    values = {name: environment.get(variable(name), "").strip() for name in Settings.model_fields}
    try:
        return Settings.model_validate({name: value for name, value in values.items() if value})
    except ValidationError as error:
        faults = (f"{variable(str(fault['loc'][0]))}: {fault['msg']}" for fault in error.errors())
        raise Error("\n".join(faults).replace("Value error, ", "")) from None


def _refuse_misspellings(environment: Mapping[str, str]) -> None:
    """If PYADVENT_DATABSE_URL were ignored, saves would go to a database that nobody backs up.

    A name that is unlike any setting, or like one that is set too, may belong to another command.
    """
    known = ["home", *Settings.model_fields]
    for name in sorted(environment.keys() - map(variable, known)):
        prefix, _, rest = name.lower().partition("_")
        if prefix != "pyadvent" or _SET_BY_PLATFORM.search(name):
            continue
        like = difflib.get_close_matches(rest, known, n=1, cutoff=0.65)
        if like and variable(like[0]) not in environment:
            raise Error(f"{name} is not a setting. Did you mean {variable(like[0])}?")
