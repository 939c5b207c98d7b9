"""The application: its routes, and the headers on every response."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import exc, select
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pyadvent_server.database import Database
from pyadvent_server.imported import imported_routes
from pyadvent_server.limits import forget_full_buckets
from pyadvent_server.saves import save_routes
from pyadvent_server.settings import Settings, read_settings
from pyadvent_server.site import SiteFiles, built_site
from pyadvent_server.sms.records import drop_expired
from pyadvent_server.sms.webhook import sms_routes
from pyadvent_server.store import SaveStore
from pyadvent_server.tables import storage

TIDY_SECONDS = 60
DATABASE_DOWN = (exc.DBAPIError, exc.TimeoutError)


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or read_settings()
    site = built_site()
    database = Database(settings.database_url)
    store = SaveStore(database, settings.max_storage_bytes)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tidying = asyncio.create_task(_tidy(database))
        yield
        tidying.cancel()
        database.engine.dispose()

    # FastAPI's two documentation pages load their scripts from a CDN.
    app = FastAPI(title="pyadvent", version="1", docs_url=None, redoc_url=None, lifespan=lifespan)
    policy = f"{(site / 'policy.txt').read_text()}; frame-ancestors {settings.frame_ancestors}"
    app.add_middleware(SecurityHeaders, policy=policy)
    for failure in DATABASE_DOWN:
        app.add_exception_handler(failure, _database_down)

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz", responses={503: {"description": "The database cannot be reached"}})
    def health() -> dict[str, str]:
        """Whether the server is alive and can read its database."""
        with database.reading() as connection:
            connection.execute(select(storage))
        return {"status": "ok"}

    app.include_router(save_routes(settings, store))
    app.include_router(imported_routes(settings))
    if settings.twilio_auth_token:
        app.include_router(sms_routes(settings, store))
    app.mount("/", SiteFiles(site))
    return app


class SecurityHeaders:
    def __init__(self, app: ASGIApp, policy: str) -> None:
        self.app = app
        self.headers = {
            "Content-Security-Policy": policy,
            # No other site is told an address, which may hold a save's id. imported.py needs it.
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self.headers)
            await send(message)

        await self.app(scope, receive, send_with_headers)


def _database_down(_: Request, error: Exception) -> Response:
    logging.getLogger("uvicorn.error").error("Database: %s", getattr(error, "orig", error))
    return JSONResponse({"detail": "The server cannot reach its database. Try again soon."}, 503)


async def _tidy(database: Database) -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        with suppress(*DATABASE_DOWN):
            await asyncio.to_thread(forget_full_buckets, database)
            await asyncio.to_thread(drop_expired, database)
