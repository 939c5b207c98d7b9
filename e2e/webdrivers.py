"""Drives the system's Firefox and WebKit. Playwright drives only its own builds of those two."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest

PATIENCE_SECONDS = 90
ENTER = "\ue007"  # WebDriver's code for the key
# No name resolves, so Firefox cannot call home. With port 0 it chooses one and writes it down.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "marionette.port": 0}


def wait_for(what, find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.1)
    return found


class Browser:
    """`command` takes WebDriver's path for a command, Marionette's name for it, and its values."""

    def __init__(self, command):
        self._command = command

    def visit(self, url):
        self._command("url", "Navigate", url=url)

    def reload(self):
        self._command("refresh", "Refresh")

    def evaluate(self, expression):
        return self._command(
            "execute/sync", "ExecuteScript", script=f"return {expression}", args=[]
        )

    def type(self, xpath, text):
        element = self._element(xpath)
        self._command(f"element/{element}/value", "ElementSendKeys", id=element, text=text)

    def click(self, xpath):
        element = self._element(xpath)
        self._command(f"element/{element}/click", "ElementClick", id=element)

    def value(self, xpath):
        return wait_for(xpath, lambda: self.evaluate(f"{_find(xpath)}?.value"))

    def _element(self, xpath):
        (element,) = wait_for(xpath, lambda: self.evaluate(_find(xpath))).values()
        return element


def _find(xpath):
    return f"document.evaluate({xpath!r}, document).iterateNext()"


@contextmanager
def _running(command, home):
    """In a process group of its own, so that the browser's children end with it."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = ours | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    """By Marionette, the protocol behind geckodriver, which Debian lacks: `LENGTH:JSON`."""
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("no Firefox")
    lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in FIREFOX_PREFERENCES.items())
    (home / "user.js").write_text("".join(lines))
    port_file = home / "MarionetteActivePort"
    with _running([program, "--headless", "--marionette", "--profile", home], home):
        port = wait_for("Firefox", lambda: port_file.exists() and port_file.read_text())
        address = "127.0.0.1", int(port)
        with (
            socket.create_connection(address, PATIENCE_SECONDS) as link,
            link.makefile("rb") as file,
        ):

            def receive():
                return json.loads(
                    file.read(int(b"".join(iter(lambda: file.read(1) or b":", b":"))))
                )

            def command(_, name, **values):
                message = json.dumps([0, 0, f"WebDriver:{name}", values]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert error is None, error
                return result and result.get("value")

            receive()  # its greeting
            command("session", "NewSession")
            yield Browser(command)


@contextmanager
def webkit(home):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("no WebKitWebDriver, or no xvfb-run")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    driver = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    address = f"http://127.0.0.1:{port}"
    client = httpx.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def post(path, values):
        response = client.post(path, json=values)
        assert response.is_success, response.text
        return response.json()["value"]

    with _running(driver, home), client:
        wait_for("WebKitWebDriver", is_listening)
        session = post("session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda path, _, **values: post(f"session/{session}/{path}", values))
