"""Twilio's webhook: a signed form comes in, and TwiML goes out."""

from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.datastructures import ImmutableMultiDict
from twilio.request_validator import (
    HMAC_SHA1,
    HMAC_SHA256,
    SIGNATURE_HEADER,
    SIGNATURE_SETTINGS_HEADER,
    RequestValidator,
    get_signature_algorithm,
)
from twilio.twiml.messaging_response import MessagingResponse

from pyadvent_server.limits import read_body
from pyadvent_server.saves import Refusal, short_link
from pyadvent_server.settings import Settings
from pyadvent_server.sms import PATH, texts, words
from pyadvent_server.sms.handler import Message, MessageHandler
from pyadvent_server.store import SaveStore

MAX_FORM_BYTES = 64 * 1024  # The longest message, all in emoji, takes under a third of this.
ALGORITHMS = (HMAC_SHA1, HMAC_SHA256)  # The library would log any other name that it was sent.
NOT_SIGNED = (
    "The request is not signed for this address with PYADVENT_TWILIO_AUTH_TOKEN."
    " Behind a proxy, set PYADVENT_PUBLIC_URL."
)


def sms_routes(settings: Settings, store: SaveStore) -> APIRouter:
    router = APIRouter()
    validators = [RequestValidator(secret) for secret in settings.twilio_secrets]
    handler = MessageHandler(settings, store)

    async def signed_form(request: Request) -> ImmutableMultiDict[str, str]:
        try:
            body = await read_body(request, MAX_FORM_BYTES, NOT_SIGNED)
            form = ImmutableMultiDict(parse_qsl(body.decode(), keep_blank_values=True))
            address = _address(settings, request)
            signature = request.headers.get(SIGNATURE_HEADER, "")
            algorithm = get_signature_algorithm(request.headers.get(SIGNATURE_SETTINGS_HEADER))
            if algorithm in ALGORITHMS and any(
                validator.validate(address, form, signature, algorithm) for validator in validators
            ):
                return form
        except (HTTPException, ValueError):  # Too large, not UTF-8, or with a malformed Host.
            pass
        raise HTTPException(403, NOT_SIGNED)

    @router.post(
        PATH,
        response_class=Response,
        responses={
            200: {"content": {"text/xml": {}}, "description": "TwiML"},
            400: {"model": Refusal, "description": "Signed, but not a message"},
            403: {"model": Refusal, "description": "Not signed by Twilio"},
            503: {"model": Refusal, "description": "The database is down, locked or too slow"},
        },
    )
    async def incoming_sms(request: Request) -> Response:
        """Play a text message that Twilio has received."""
        form = await signed_form(request)
        sid, number, body = (form.get(field, "") for field in ("MessageSid", "From", "Body"))
        if not (sid and number):
            raise HTTPException(400, "A message has a MessageSid and a From.")
        # Twilio marks a message that matches a keyword, which the operator may have chosen.
        mark = form.get("OptOutType")
        if mark == "STOP" or words.opts_out(number, body):
            return _twiml("")
        if mark in ("START", "HELP"):
            body = mark
        message = Message(sid, number, body, lambda id: short_link(settings, request, id).url)
        return _twiml(await handler.receive(message))

    return router


def _address(settings: Settings, request: Request) -> str:
    """The URL that Twilio asked for, and so signed."""
    if settings.public_url is None:
        return str(request.url)
    query = request.url.query
    return f"{str(settings.public_url).rstrip('/')}{PATH}{'?' if query else ''}{query}"


def _twiml(reply: str) -> Response:
    twiml = MessagingResponse()
    for text in texts.split(reply):
        twiml.message(text)
    return Response(str(twiml), media_type="text/xml")
