"""The public server of docs/hosting.md: behind nginx, with TLS, under a sub-path."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from e2e.player import NARROW, Player, played
from pyadvent_server.imported import unlock_path
from pyadvent_server.keys import Key
from pyadvent_server.settings import Settings
from tests.server.live import serving
from tests.server.sms.texting import TOKEN, Texter

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = Path(__file__).parent.parent / "docs" / "hosting.md"
SERVER_KEY = "a key for the test of nginx, and no other"
# What /etc/nginx/nginx.conf would supply, with nothing outside the test's folder.
MAIN_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include pyadvent.conf;
}
"""
MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    " -keyout privkey.pem -out fullchain.pem"
)

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


@contextmanager
def nginx(folder, http_port, https_port, upstream):
    """Runs the manual's configuration, with the change that it gives for a sub-path."""
    manual = MANUAL.read_text("utf-8")
    configuration = re.search(r"```nginx\n(server .*?)```", manual, re.DOTALL)[1]
    for theirs, ours in {
        "location /": re.search(r"For a sub-path,\s+write\s+`(.*?)`", manual)[1],
        "listen 80": f"listen 127.0.0.1:{http_port}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "http://127.0.0.1:1977": upstream,
        "/etc/letsencrypt/live/cave.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "cave.example.org": "localhost",
    }.items():
        assert theirs in configuration
        configuration = configuration.replace(theirs, ours)
    (folder / "pyadvent.conf").write_text(configuration)
    (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
    subprocess.run(MAKE_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(https_port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def test_the_manuals_public_server(new_page, tmp_path):
    http_port, https_port = free_ports(2)
    public = f"https://localhost:{https_port}/cave"
    imported = tmp_path / "imported" / ("a" * 64)
    imported.parent.mkdir()
    imported.write_text("C SOURCE")
    settings = {"public_url": public, "twilio_auth_token": TOKEN, "sms_key": SERVER_KEY}
    with ExitStack() as stack:
        live = stack.enter_context(serving(tmp_path, saves_per_minute=2, **settings))
        stack.enter_context(nginx(tmp_path, http_port, https_port, live.url))
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        client = stack.enter_context(httpx.Client(base_url=public, verify=trust, trust_env=False))

        plain = client.get(f"http://localhost:{http_port}/cave/?program=nim")
        assert plain.headers["Location"] == "https://localhost/cave/?program=nim"
        assert client.get(public).headers["Location"] == f"{public}/"

        page = new_page(ignore_https_errors=True, **NARROW)
        failed = []
        page.context.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
        first = client.post("api/saves", content=played(["no"]).save()).json()["url"]
        player = Player(page).visit(first)
        player.play("in")
        with page.expect_response("**/api/saves") as stored:
            player.press("Share", "Make a short link")
        link = stored.value.json()["url"]
        assert link.startswith(f"{public}/s/")
        assert player.typed() == ["no", "in"]
        assert link != first
        assert failed == []

        def forbids_frames(address):
            answer = client.get(address, follow_redirects=True)
            return "frame-ancestors 'self'" in answer.headers["Content-Security-Policy"]

        assert not any(map(forbids_frames, [f"{public}/?embed", f"{link}?embed"]))
        assert all(map(forbids_frames, [f"{public}/", link, f"{public}/%3Fembed"]))

        # The rate limit knows the visitor by nginx's header, and not by one that the visitor sends.
        assert client.post("api/saves", content=bytes(2**20 + 1)).status_code == 413
        claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2, 3)]
        assert 429 in [client.post("api/saves", headers=claim).status_code for claim in claims]

        phone = Texter(client)
        assert "WELCOME" in phone.post(phone.form("hello"), f"{public}/incoming-sms").text
        assert f"{public}/s/" in phone.post(phone.form("link"), f"{public}/incoming-sms").text
        assert phone.post(phone.form("no"), f"{live.url}/incoming-sms").status_code == 403

        assert client.get(unlock_path(Settings(), Key(SERVER_KEY))).status_code == 403
        local = {"Host": "localhost", "Referer": "http://localhost/"}
        assert client.get(f"imported/{imported.name}", headers=local).status_code == 404
    assert (tmp_path / "error.log").read_text() == ""
