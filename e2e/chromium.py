"""Finds and starts Chromium, cut off from everything but this machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]


def launch_options(playwright):
    """PYADVENT_CHROMIUM, else a Chromium on PATH, else Playwright's own, fetched if need be."""
    path = os.environ.get("PYADVENT_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return {"executable_path": path, "args": ARGUMENTS}
