"""Finds and starts Chromium, cut off from everything but this machine."""

import os
import shutil
import subprocess
import sys

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
# The headless shell is the same engine with no window round it, and opens a page sooner.
QUICK_NAMES = ["chromium-headless-shell", *NAMES]
# V8 spends two seconds optimising each new Python, and most tests are over before that pays.
NO_OPTIMISING = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
ARGUMENTS = ["--no-proxy-server", "--disable-gpu", "--disable-quic"]
LOOPBACK_ONLY = ["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1", "EXCLUDE localhost"]


def installed(names=QUICK_NAMES):
    """PYADVENT_CHROMIUM, else a Chromium on PATH. None leaves Playwright to use its own."""
    return os.environ.get("PYADVENT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def fetch(scratch):
    """Fetches Playwright's own Chromium. False if that fails, or it lacks the libraries to run."""
    steps = [["install", "chromium"], ["screenshot", "about:blank", scratch / "blank.png"]]
    playwright = [sys.executable, "-m", "playwright"]
    return all(subprocess.run([*playwright, *step]).returncode == 0 for step in steps)


def launch_options(stand_ins=None):
    """`stand_ins` maps a host's name to the port on this machine that answers for it."""
    mapped = [f"MAP {host} 127.0.0.1:{port}" for host, port in (stand_ins or {}).items()]
    resolver = "--host-resolver-rules=" + ", ".join(mapped + LOOPBACK_ONLY)
    return {"executable_path": installed(NAMES), "args": [resolver, *ARGUMENTS]}


def quick_options(stand_ins=None):
    """For tests, which start Python hundreds of times. A benchmark must not use these."""
    arguments = launch_options(stand_ins)["args"]
    return {"executable_path": installed(), "args": [*arguments, NO_OPTIMISING]}
