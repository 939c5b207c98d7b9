"""The server's settings, read from PYADVENT_* variables and described in docs/hosting.md."""

import os
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, ByteSize, Field, HttpUrl, PositiveInt, ValidationError

from pyadvent.errors import Error

Size = Annotated[ByteSize, Field(gt=0)]


class Settings(BaseModel, frozen=True):
    database_url: str | None = Field(None, repr=False)
    public_url: HttpUrl | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    # One directive's sources: a semicolon or a comma would start another.
    frame_ancestors: str = Field("'self'", pattern=r"^[\w.:/*'\[\] -]+$")
    max_save_bytes: Size = ByteSize(2**20)
    max_inflated_bytes: Size = ByteSize(4 * 2**20)
    max_storage_bytes: Size = ByteSize(2**30)
    saves_per_minute: PositiveInt = 60
    twilio_auth_token: str | None = Field(None, repr=False)
    sms_key: str | None = Field(None, repr=False)
    sms_program: str = "cave"
    sms_clock: datetime | None = None
    sms_burst: PositiveInt = 20
    sms_per_hour: PositiveInt = 360


def variable(setting: str) -> str:
    return f"PYADVENT_{setting.upper()}"


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    values = {name: environment.get(variable(name), "").strip() for name in Settings.model_fields}
    try:
        return Settings.model_validate({name: value for name, value in values.items() if value})
    except ValidationError as error:
        faults = (f"{variable(str(fault['loc'][0]))}: {fault['msg']}" for fault in error.errors())
        raise Error("\n".join(faults)) from None
