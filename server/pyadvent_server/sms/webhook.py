"""Twilio's webhook: a signed form comes in, and TwiML goes out."""

import asyncio
from urllib.parse import parse_qsl
from weakref import WeakValueDictionary

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from twilio.request_validator import RequestValidator
from twilio.twiml.messaging_response import MessagingResponse

from pyadvent_server.limits import read_body
from pyadvent_server.saves import Refusal, short_link
from pyadvent_server.settings import Settings
from pyadvent_server.sms import PATH, texts
from pyadvent_server.sms.exchange import Exchange, Message
from pyadvent_server.store import SaveStore

MAX_FORM_BYTES = 64 * 1024  # The longest message, all in emoji, takes under a third of this.
# Turns share one interpreter lock, so more at once only hold the database's locks for longer. That
# pays while they wait for PostgreSQL. SQLite has one lock, from which other workers are then kept.
TURNS_AT_ONCE = 4
NOT_SIGNED = (
    "The request is not signed with PYADVENT_TWILIO_AUTH_TOKEN for this address."
    " Behind a proxy, set PYADVENT_PUBLIC_URL."
)


def sms_routes(settings: Settings, store: SaveStore) -> APIRouter:
    router = APIRouter()
    validator = RequestValidator(settings.twilio_auth_token)
    exchange = Exchange(settings, store)
    turns = asyncio.Semaphore(1 if store.database.is_sqlite else TURNS_AT_ONCE)
    # Within a worker, a number's messages are played in the order in which they came.
    queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def signed_form(request: Request) -> ImmutableMultiDict[str, str]:
        try:
            body = await read_body(request, MAX_FORM_BYTES, NOT_SIGNED)
            form = ImmutableMultiDict(parse_qsl(body.decode(), keep_blank_values=True))
            signature = request.headers.get("X-Twilio-Signature", "")
            if validator.validate(_address(settings, request), form, signature):
                return form
        except (HTTPException, ValueError):  # Too large, not UTF-8, or for a host that is none.
            pass
        raise HTTPException(403, NOT_SIGNED)

    @router.post(
        PATH,
        response_class=Response,
        responses={
            200: {"content": {"text/xml": {}}, "description": "TwiML"},
            400: {"model": Refusal, "description": "Signed, but not a message"},
            403: {"model": Refusal, "description": "Not signed by Twilio"},
        },
    )
    async def incoming_sms(request: Request) -> Response:
        """Play a text message that Twilio has received."""
        form = await signed_form(request)
        message = Message(*(form.get(field, "") for field in ("MessageSid", "From", "Body")))
        if not (message.sid and message.number):
            raise HTTPException(400, "A message has a MessageSid and a From.")
        if form.get("OptOutType") == "STOP":  # An operator can choose more words that opt out.
            return _twiml("")
        async with queues.setdefault(message.number, asyncio.Lock()), turns:
            reply = await run_in_threadpool(
                exchange.receive, message, lambda id: short_link(settings, request, id).url
            )
        return _twiml(reply)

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
