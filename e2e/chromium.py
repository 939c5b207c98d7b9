"""Finds and starts Chromium, cut off from everything but this machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
# The same engine with no window round it, which opens a page in less time.
HEADLESS_SHELL = "chromium-headless-shell"
# V8 spends two seconds optimising each new Python, and most tests are over before that pays.
NO_OPTIMISING = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
ARGUMENTS = ["--no-proxy-server", "--disable-gpu", "--disable-quic"]
LOOPBACK_ONLY = ["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1", "EXCLUDE localhost"]


class NoChromium(Exception):
    pass


def launch_options(playwright, stand_ins=None, names=NAMES):
    """PYADVENT_CHROMIUM, else a Chromium on PATH, else Playwright's own, fetched if need be.

    `stand_ins` maps a host's name to the port on this machine that answers for it.
    """
    mapped = [f"MAP {host} 127.0.0.1:{port}" for host, port in (stand_ins or {}).items()]
    resolver = "--host-resolver-rules=" + ", ".join(mapped + LOOPBACK_ONLY)
    path = os.environ.get("PYADVENT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path and not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        if subprocess.run(install).returncode:
            raise NoChromium("no Chromium is installed, and Playwright could not fetch one")
    return {"executable_path": path, "args": [resolver, *ARGUMENTS]}


def quick_options(playwright, stand_ins=None):
    """For tests, which start Python hundreds of times. A benchmark must not use these."""
    options = launch_options(playwright, stand_ins, [HEADLESS_SHELL, *NAMES])
    return options | {"args": [*options["args"], NO_OPTIMISING]}
