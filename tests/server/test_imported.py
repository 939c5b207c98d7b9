"""Who gets the historic files that were imported on the server's machine."""

from argparse import Namespace
from contextlib import ExitStack
from queue import SimpleQueue

import pytest
from fastapi.testclient import TestClient

from pyadvent.cli import serve as command
from pyadvent.programs import catalogue
from pyadvent_server.app import create_app
from pyadvent_server.imported import unlock_path
from pyadvent_server.keys import server_key
from pyadvent_server.settings import Settings

PAGE = "http://127.0.0.1:1977/"
FILE = f"/imported/{'a' * 64}"


@pytest.fixture
def new_browser(empty_home):
    """Starts a server that has an imported file, and is a browser on the same machine."""
    (empty_home / "imported").mkdir(parents=True)
    for name in ("a" * 64, "notes"):
        (empty_home / "imported" / name).write_text("C SOURCE")
    with ExitStack() as stack:

        def start(**settings):
            app = create_app(Settings(**settings))
            client = TestClient(app, PAGE, headers={"Referer": PAGE}, client=("127.0.0.1", 1))
            return stack.enter_context(client)

        yield start


def unlocking():
    return unlock_path(Settings(), server_key(Settings()))


def test_only_a_browser_that_opened_the_secret_address_gets_the_files(new_browser):
    browser = new_browser()
    for guess in ("imported/unlock", "imported/unlock?token=%C3%A9", unlocking()[:-1]):
        assert browser.get(guess).status_code == 403
    assert browser.get(FILE).status_code == 404

    assert browser.get(unlocking()).url == PAGE
    assert browser.get(FILE).content == b"C SOURCE"
    for name in ("b" * 64, "notes", "..%2Fserver.key", "%00"):
        assert browser.get(f"/imported/{name}").status_code == 404

    [cookie] = browser.cookies.jar
    assert (cookie.path, cookie.discard) == ("/imported", False)
    cookie.value = "0" * len(cookie.value)
    assert browser.get(FILE).status_code == 404


@pytest.mark.parametrize(
    ("settings", "status"),
    [({}, 200), ({"public_url": "https://example.org"}, 404), ({"sms_key": "k" * 32}, 404)],
)
def test_the_cookie_lasts_until_the_server_is_public_or_has_another_key(
    new_browser, settings, status
):
    first, later = new_browser(), new_browser(**settings)
    first.get(unlocking())
    later.cookies = first.cookies
    assert later.get(FILE).status_code == status


def test_the_operator_can_offer_the_files_to_everyone(new_browser):
    assert new_browser(offer_imported=True).get(FILE).status_code == 200


def test_serve_prints_the_secret_address_apart_and_only_when_it_is_of_use(
    empty_home, monkeypatch, capsys
):
    def has_token():
        """For each line that is printed, and then for the address that is opened."""
        command.run(Namespace(host="127.0.0.1", port=0, workers=1, no_open=False))
        lines = [*capsys.readouterr().out.splitlines(), opened.get(timeout=30)]
        return [unlocking() in line for line in lines]

    opened = SimpleQueue()
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setattr("uvicorn.Config.configure_logging", lambda _: None)
    assert has_token() == [False, True]
    (empty_home / "imported").mkdir()
    for file in catalogue.entry("woods").files:
        catalogue.imported_path(file.sha256).touch()
    assert has_token() == [False, True, True]
    monkeypatch.setenv("PYADVENT_PUBLIC_URL", "https://example.org")
    assert has_token() == [False, False]
