"""Serves the built site: precompressed, and cached for ever where the path holds a hash."""

import os
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from pyadvent.errors import Error

ENCODINGS = {"br": ".br", "gzip": ".gz"}  # Best first.
CHUNK_BYTES = 512 * 1024  # Each chunk is a trip to a thread, and Python is megabytes.
# Stated here, as the host's own table may lack these or, on Windows, have them wrong.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def built_site() -> Path:
    """The site inside an installed wheel, or else the checkout's."""
    package = Path(__file__).resolve().parent
    for folder in (package / "site", package.parent.parent / "static" / "site"):
        if (folder / "index.html").exists():
            return folder
    raise Error("The page has not been built. In the checkout, run: uv run python -m sitebuild")


class SiteFiles(StaticFiles):
    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, html=True)
        self.hashed = folder.resolve() / "assets"

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        path, request = Path(full_path), Headers(scope=scope)
        media_type = MEDIA_TYPES.get(path.suffix, "application/octet-stream")
        hashed = path.is_relative_to(self.hashed)
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable" if hashed else "no-cache",
            "Vary": "Accept-Encoding",
        }
        accepted = _accepted_encodings(request)
        for encoding, suffix in ENCODINGS.items():
            if encoding in accepted and (copy := Path(f"{path}{suffix}")).exists():
                path, headers["Content-Encoding"] = copy, encoding
                break
        response = FileResponse(path, status_code, headers, media_type, stat_result=path.stat())
        response.chunk_size = CHUNK_BYTES
        if self.is_not_modified(response.headers, request):
            return NotModifiedResponse(response.headers)
        return response


def _accepted_encodings(request: Headers) -> set[str]:
    offers = request.get("Accept-Encoding", "").replace(" ", "").lower().split(",")
    weighted = (offer.partition(";q=") for offer in offers)
    return {name for name, has_weight, weight in weighted if not has_weight or weight.strip("0.")}
