"""Offers the page the historic files that `pyadvent import` has stored on this machine."""

import re

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from pyadvent.programs.home import data_folder

imported_routes = APIRouter()


@imported_routes.get("/imported/{sha256}", response_class=FileResponse, responses={404: {}})
def read_imported(sha256: str) -> FileResponse:
    """A historic file, by its hash in the catalogue."""
    file = data_folder() / "imported" / sha256
    if not re.fullmatch("[0-9a-f]{64}", sha256) or not file.is_file():
        raise HTTPException(404, "That file has not been imported on this server.")
    return FileResponse(file, media_type="application/octet-stream")
