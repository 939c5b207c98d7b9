"""The order of the build."""

import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from pyadvent.programs import catalogue
from sitebuild import ROOT, cache, node
from sitebuild.assets import Assets
from sitebuild.compress import compress_all
from sitebuild.notices import write_notices
from sitebuild.protocol import write_client
from sitebuild.python import add_python

STATIC = ROOT / "static"
SITE = STATIC / "site"
# Files that browsers and installed apps know by a fixed address.
UNHASHED = ["manifest.webmanifest", "icons/*"]


def build(*, compress: bool = True) -> None:
    node.install_packages()
    write_client()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        python = add_python(Assets(site))
        for file in (file for pattern in UNHASHED for file in STATIC.glob(pattern)):
            copy = site / file.relative_to(STATIC)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
        write_notices(site, python.wheels)
        policy = _security_policy()
        titles = [(entry.name, entry.manifest.title) for entry in catalogue.entries()]
        inputs = {"python": python.files, "opening": python.opening, "titles": titles}
        node.run("bundle.mjs", {"site": str(site), "policy": policy, **inputs})
        if compress:
            compress_all(site)
        (site / "policy.txt").write_text(policy)
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.move(site, SITE)
    cache.forget_unused()


def _security_policy() -> str:
    """The Content-Security-Policy: our own files, and downloads from the catalogue's publishers."""
    urls = (file.url for entry in catalogue.entries() for file in entry.files if file.url)
    publishers = {f"https://{urlsplit(url).netloc}" for url in urls}
    return "; ".join(
        [
            "default-src 'none'",
            "script-src 'self' 'wasm-unsafe-eval'",
            " ".join(["connect-src 'self'", *sorted(publishers)]),
            *(f"{kind}-src 'self'" for kind in ("worker", "style", "font", "img", "manifest")),
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )
