"""Short links: the routes that store a save, read it and open it. A save is checked, never run."""

import asyncio
import math
import string
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel
from sqlalchemy import Connection

from pyadvent.inspector import tours
from pyadvent.job import frames, saves
from pyadvent_server.database import deadline
from pyadvent_server.keys import Key
from pyadvent_server.limits import DAY, RateLimit, read_body, sender_hash
from pyadvent_server.settings import Settings
from pyadvent_server.store import ROW_BYTES, SaveStore, StorageFull

BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
NO_SUCH_SAVE = "This server has no such game. The link may have been cut off or mistyped."
NOT_FOUND_PAGE = f"""<!doctype html><html lang="en"><title>No such game</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<main><h1>No such game</h1><p>{NO_SUCH_SAVE}
<p><a href="{{page}}" target="_top">Go to the cave</a></main></html>"""


class ShortLink(BaseModel):
    id: str
    url: str


class Refusal(BaseModel):
    detail: str


def short_link(settings: Settings, request: Request, save_id: str) -> ShortLink:
    root = str(settings.public_url or request.base_url).rstrip("/")
    return ShortLink(id=save_id, url=f"{root}/s/{save_id}")


def save_routes(settings: Settings, store: SaveStore, key: Key) -> APIRouter:
    router = APIRouter()
    rate = RateLimit(store.database, burst=settings.saves_per_minute, seconds=60)
    # Saves never expire, so at that rate alone one sender could fill the storage in a night.
    volume = RateLimit(store.database, burst=settings.save_bytes_per_day, seconds=DAY)
    too_large = f"A short link can hold at most {settings.max_save_bytes:,} bytes."
    # A save of 4 kB can take 100 MB to check, so they are checked one at a time. Each sender has
    # one place in the queue, and so cannot keep the others waiting.
    checker = ThreadPoolExecutor(1, "save-checker")
    senders: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def accept(content: bytes, sender: str) -> str:
        def charge(connection: Connection) -> float:
            wait = rate.take(connection, sender)
            return wait or volume.take(connection, f"bytes {sender}", len(content) + ROW_BYTES)

        if seconds := math.ceil(await store.database.write(charge)):
            when = f"{seconds} s" if seconds < 120 else f"{math.ceil(seconds / 60)} minutes"
            detail = f"Too many short links at once. Try again in {when}."
            raise HTTPException(429, detail, {"Retry-After": str(seconds)})
        try:
            async with senders.setdefault(sender, asyncio.Lock()):
                limit = settings.max_inflated_bytes
                await asyncio.wrap_future(checker.submit(_check, content, limit))
            return await store.put(content)
        except StorageFull as error:
            raise HTTPException(507, str(error)) from None
        except frames.OversizeSave as error:
            raise HTTPException(413, str(error)) from None
        except frames.SaveError as error:
            raise HTTPException(400, str(error)) from None

    refusals = {
        400: "Not a save, or a damaged one",
        403: "Sent by a page of another site",
        413: "Too large, as sent or once inflated",
        429: "Too many from this address: see Retry-After",
        503: "The database is down, locked or too slow",
        507: "The server's storage is full",
    }

    @router.post(
        "/api/saves",
        openapi_extra={"requestBody": {"required": True, "content": BYTES}},
        responses={code: {"model": Refusal, "description": why} for code, why in refusals.items()},
    )
    async def store_save(request: Request) -> ShortLink:
        """Store a save's bytes. The same bytes always get the same id."""
        if request.headers.get("Sec-Fetch-Site") == "cross-site":
            raise HTTPException(403, "Only this site's own page may make short links.")
        content = await read_body(request, settings.max_save_bytes, too_large)
        async with deadline():
            save_id = await accept(content, sender_hash(request, key))
        return short_link(settings, request, save_id)

    @router.head("/api/saves/{save_id}", include_in_schema=False)
    @router.get(
        "/api/saves/{save_id}",
        response_class=Response,
        responses={200: {"content": BYTES}, 404: {"model": Refusal}},
    )
    async def read_save(save_id: str) -> Response:
        """The bytes that were stored."""
        content = await store.get(save_id)
        if content is None:
            raise HTTPException(404, NO_SUCH_SAVE)
        headers = {"Cache-Control": "private, max-age=31536000, immutable"}
        return Response(content, headers=headers, media_type="application/octet-stream")

    @router.head("/s/{save_id:path}", include_in_schema=False)
    @router.get(
        "/s/{save_id:path}",
        status_code=303,
        response_class=RedirectResponse,
        responses={404: {"content": {"text/html": {}}}},
    )
    async def open_save(save_id: str, request: Request) -> Response:
        """Go to the page, which fetches the save and replays it."""
        # Relative, so that it holds behind a proxy and under a sub-path.
        page = "../" * (1 + save_id.count("/"))
        save_id = save_id.lower().rstrip(string.punctuation + " ")  # As pasted from a sentence.
        if await store.get(save_id) is None:
            return HTMLResponse(NOT_FOUND_PAGE.format(page=page), 404)
        query = urlencode({**request.query_params, "save": save_id})
        return RedirectResponse(f"{page}?{query}", 303)

    @router.get("/s", include_in_schema=False)
    async def cut_off_link() -> Response:
        return HTMLResponse(NOT_FOUND_PAGE.format(page="./"), 404)

    @router.get("/#{fragment}", include_in_schema=False)
    async def escaped_long_link(fragment: str, request: Request) -> Response:
        """Some mail programs write a link's # as %23, which makes the game part of the path."""
        query = urlencode(request.query_params)
        return RedirectResponse(f"./{query and '?'}{query}#{fragment}", 303)

    return router


def _check(content: bytes, max_inflated_bytes: int) -> None:
    """Stricter than opening a save, which also takes a link, or a file with a torn end."""
    if not content.startswith(frames.MAGIC):
        raise frames.NotASave("Send the bytes of a save.")
    if content.startswith(tours.links.MAGIC):
        tours.read(content, max_inflated_bytes)
    elif saves.read(content, max_inflated_bytes).torn:
        raise frames.DamagedSave("its end cannot be read")
