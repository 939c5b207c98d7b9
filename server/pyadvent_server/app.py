"""The application: its routes, and the headers on every response."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pyadvent_server.database import Database, Unavailable, deadline
from pyadvent_server.imported import imported_routes
from pyadvent_server.keys import server_key
from pyadvent_server.limits import drop_full_buckets
from pyadvent_server.log import logger
from pyadvent_server.saves import save_routes
from pyadvent_server.settings import Settings, read_settings
from pyadvent_server.site import SiteFiles, built_site
from pyadvent_server.sms.records import drop_expired
from pyadvent_server.sms.webhook import sms_routes
from pyadvent_server.store import SaveStore

SAME_ORIGIN = "'self'"
CLEAN_UP_SECONDS = 60
HEALTH_SECONDS = 2  # Shorter than other requests wait, as monitors give up early.


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or read_settings()
    site = built_site()
    database = Database(settings.database_url)
    with database.setting_up():
        key = server_key(settings)
    store = SaveStore(database, settings.max_storage_bytes)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        cleaning = asyncio.create_task(_clean_up(database))
        yield
        cleaning.cancel()
        database.close()

    # FastAPI's two documentation pages load their scripts from a CDN.
    app = FastAPI(title="pyadvent", version="1", docs_url=None, redoc_url=None, lifespan=lifespan)
    policy = (site / "policy.txt").read_text()
    app.add_middleware(SecurityHeaders, policy=policy, ancestors=settings.frame_ancestors)
    app.add_exception_handler(Unavailable, _database_down)

    @app.head("/healthz", include_in_schema=False)
    @app.get(
        "/healthz", responses={503: {"description": "The database is down, locked or too slow"}}
    )
    async def health() -> dict[str, str]:
        """Whether the server is alive and can write to its database."""
        async with deadline(HEALTH_SECONDS):
            await database.check()
        return {"status": "ok"}

    app.include_router(save_routes(settings, store, key))
    app.include_router(imported_routes(settings, key))
    if settings.twilio_secrets:
        app.include_router(sms_routes(settings, store))
    app.mount("/", SiteFiles(site))
    return app


class SecurityHeaders:
    """Unless the operator names the `ancestors`, any site may frame an embed, and none the rest.

    The full page can delete saved games, so no other site may trick a visitor into clicking on it.
    An embed cannot reach them.
    """

    def __init__(self, app: ASGIApp, policy: str, ancestors: str | None) -> None:
        self.app = app
        self.policy = f"{policy}; frame-ancestors {ancestors or SAME_ORIGIN}"
        # Not `*`, which leaves out a page that was opened from a file.
        self.embed_policy = self.policy if ancestors else policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_embed = "embed" in QueryParams(scope.get("query_string", b""))
        headers = {
            "Content-Security-Policy": self.embed_policy if is_embed else self.policy,
            "Referrer-Policy": "no-referrer",  # An address may hold a save's id.
            "X-Content-Type-Options": "nosniff",
        }

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        await self.app(scope, receive, send_with_headers)


def _database_down(_: Request, error: Exception) -> Response:
    logger.error("Database: %s", error)
    return JSONResponse({"detail": "The server cannot use its database. Try again soon."}, 503)


async def _clean_up(database: Database) -> None:
    while True:
        await asyncio.sleep(CLEAN_UP_SECONDS)
        with suppress(Unavailable):
            await database.write(drop_full_buckets)
            await database.write(drop_expired)
            await database.purge_deleted()
