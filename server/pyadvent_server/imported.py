"""Gives the page the historic files that `pyadvent import` has stored on this machine.

They are not ours to hand out. `pyadvent serve` opens an address with a secret token in it, which
leaves a cookie in that browser. Only a request with the cookie gets the files, unless the operator
offers them to everyone.
"""

import hmac
import re

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from pyadvent.programs import catalogue
from pyadvent_server.keys import Key
from pyadvent_server.settings import Settings

COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.


def unlock_path(settings: Settings, key: Key) -> str:
    """The path that unlocks the files and then goes to the page. Empty if no token is in use."""
    return f"imported/unlock?token={_token(key)}" if _uses_token(settings) else ""


def any_imported() -> bool:
    files = (file for entry in catalogue.entries() if entry.historic for file in entry.files)
    return any(catalogue.imported_path(file.sha256).is_file() for file in files)


def imported_routes(settings: Settings, key: Key) -> APIRouter:
    router = APIRouter()
    # A host's ports share their cookies, so each server needs a name of its own.
    cookie = f"pyadvent-{key.hexdigest('cookie name')[:8]}"

    def is_valid(token: str) -> bool:
        return _uses_token(settings) and hmac.compare_digest(token.encode(), _token(key).encode())

    @router.get(
        "/imported/unlock", status_code=303, response_class=RedirectResponse, responses={403: {}}
    )
    async def unlock_imported(token: str = "") -> Response:
        """Let this browser have the imported files from now on, and go to the page."""
        if not is_valid(token):
            raise HTTPException(403, "Open the whole private link that `pyadvent serve` printed.")
        response = RedirectResponse("../", 303)
        # With no path, the cookie is sent to imported/ alone, under a sub-path too.
        response.set_cookie(
            cookie, token, COOKIE_SECONDS, path=None, httponly=True, samesite="strict"
        )
        return response

    @router.get("/imported/{sha256}", response_class=FileResponse, responses={404: {}})
    def read_imported(sha256: str, request: Request) -> FileResponse:
        """A historic file, by its hash in the catalogue."""
        offered = settings.offer_imported or is_valid(request.cookies.get(cookie, ""))
        file = catalogue.imported_path(sha256)
        if not (offered and re.fullmatch("[0-9a-f]{64}", sha256) and file.is_file()):
            raise HTTPException(404, "This server does not offer that file.")
        headers = {"Cache-Control": "private"}
        return FileResponse(file, headers=headers, media_type="application/octet-stream")

    return router


def _uses_token(settings: Settings) -> bool:
    """A public server has none, as what it prints goes to a log."""
    return not (settings.offer_imported or settings.public_url)


def _token(key: Key) -> str:
    return key.hexdigest("imported files")[:32]
