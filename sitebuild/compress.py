"""Compressed copies of the site's files, for the server to choose from."""

import gzip
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import brotli

from sitebuild.cache import cached

COMPRESSED_ALREADY = {".png", ".woff2"}


def compress_all(site: Path) -> None:
    files = [f for f in site.rglob("*") if f.is_file() and f.suffix not in COMPRESSED_ALREADY]
    files.sort(key=lambda file: -file.stat().st_size)
    with ThreadPoolExecutor() as pool:
        list(pool.map(_compress, files))


def _compress(file: Path) -> None:
    content = file.read_bytes()

    def make(folder: Path) -> None:
        (folder / "br").write_bytes(brotli.compress(content, quality=11, lgwin=24))
        (folder / "gz").write_bytes(gzip.compress(content, mtime=0))

    for copy in cached("compressed", [content], make).iterdir():
        shutil.copyfile(copy, f"{file}.{copy.name}")
