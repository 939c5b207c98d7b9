"""The application: its routes, and the headers on every response."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response

from pyadvent_server.site import SiteFiles, built_site


def create_app() -> FastAPI:
    site = built_site()
    policy = (site / "policy.txt").read_text() + "; frame-ancestors 'self'"
    # FastAPI's two documentation pages load their scripts from a CDN.
    app = FastAPI(title="pyadvent", docs_url=None, redoc_url=None)

    @app.middleware("http")
    async def secure(
        request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await answer(request)
        response.headers["Content-Security-Policy"] = policy
        return response

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    app.mount("/", SiteFiles(site))
    return app
