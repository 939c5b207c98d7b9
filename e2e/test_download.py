"""Download over a real connection, with the page's own security policy, CORS and TLS in force."""

import gzip
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from e2e.chromium import quick_options
from e2e.player import NARROW, Player, played
from pyadvent.programs import catalogue

CROWTHER = catalogue.entry("crowther")
(HOST,) = {urlsplit(file.url).hostname for file in CROWTHER.files}

pytestmark = [
    pytest.mark.skipif(bool(CROWTHER.missing), reason="the historic files have not been imported"),
    pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl"),
]


class StandIn(BaseHTTPRequestHandler):
    """Serves the imported files at their publisher's paths, compressed and open to any origin."""

    def do_GET(self):
        self.server.requests.append(self.headers)
        (file,) = (file for file in CROWTHER.files if urlsplit(file.url).path == self.path)
        body = gzip.compress(catalogue.imported_path(file.sha256).read_bytes())
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def publisher(tmp_path):
    pem = tmp_path / "stand-in.pem"
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=stand-in"]
    subprocess.run([*make, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.socket, server.requests = tls.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_links_download_tells_the_publisher_nothing(driver, server, publisher, watch):
    options = quick_options(stand_ins={HOST: publisher.server_port})
    with driver.chromium.launch(**options) as browser:
        context = browser.new_context(
            base_url=server, ignore_https_errors=True, service_workers="block", **NARROW
        )
        watch.attach(context)
        watch.allow(f"request to another origin: https://{HOST}/")
        player = Player(context.new_page())
        player.page.goto("/#" + played(["no"], "crowther").link())
        expect(player.notice).to_contain_text(f"This needs {CROWTHER.manifest.title}")
        expect(player.turns).to_have_count(0)
        player.press("Download")
        expect(player.turns).to_have_count(2)
        player.play("in")
        expect(player.last_turn).to_contain_text("WELL HOUSE")

    assert [headers["Host"] for headers in publisher.requests] == [HOST, HOST]
    assert not any(headers["Referer"] or headers["Cookie"] for headers in publisher.requests)
