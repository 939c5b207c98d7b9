"""Offers the page the historic files that `pyadvent import` has stored on this machine.

They are not ours to hand out, so they go to this machine's own browser alone, unless the operator
says otherwise.
"""

import ipaddress
import re
from urllib.parse import urlsplit

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import FileResponse

from pyadvent.programs.catalogue import imported_path
from pyadvent_server.settings import Settings

PROXY_HEADER = re.compile("forwarded|via|x-real-ip|x-forwarded-.*")


def imported_routes(settings: Settings) -> APIRouter:
    router = APIRouter()

    @router.get("/imported/{sha256}", response_class=FileResponse, responses={404: {}})
    def read_imported(sha256: str, request: Request) -> FileResponse:
        """A historic file, by its hash in the catalogue."""
        offered = settings.offer_imported or (not settings.public_url and _is_local(request))
        file = imported_path(sha256)
        if not (offered and re.fullmatch("[0-9a-f]{64}", sha256) and file.is_file()):
            raise HTTPException(404, "This server does not offer that file.")
        headers = {"Cache-Control": "private"}
        return FileResponse(file, headers=headers, media_type="application/octet-stream")

    return router


def _is_local(request: Request) -> bool:
    """A proxy connects from this machine too, and may rewrite Host. It leaves Referer alone, in
    which a browser names the address that its visitor typed.

    Other clients can send any Referer, so the marks that most proxies leave are heeded as well:
    another host name, a header of their own or, from an nginx that adds neither, HTTP/1.0.
    """
    headers = request.headers
    try:
        page = urlsplit(headers.get("Referer", "")).hostname
        host = urlsplit(f"//{headers.get('Host', '')}").hostname
        return (
            all(map(_is_loopback, (page, host, request.client and request.client.host)))
            and not any(map(PROXY_HEADER.fullmatch, headers))
            and request.scope["http_version"] != "1.0"
        )
    except ValueError:  # A name, or no address at all.
        return False


def _is_loopback(host: str | None) -> bool:
    return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
