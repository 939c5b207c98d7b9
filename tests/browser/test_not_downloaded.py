"""A module that the page could not download is no fault of the program."""

import json

import pytest

from pyadvent.browser.dispatcher import Dispatcher
from pyadvent.browser.session import Session
from pyadvent.errors import NotDownloaded
from pyadvent.machine.machine import Machine


@pytest.fixture
def call():
    """Gives the reply to a message, in a game of the cave that has had one line."""
    dispatcher = Dispatcher(Session())

    def call(method, **params):
        message = {"id": 0, "method": method, "params": params, "seconds": 600}
        return json.loads(dispatcher.handle(json.dumps(message))[0])

    call("opening.start", name="cave")
    call("game.play", input={"kind": "continue"})
    call("game.play", input=line("no"))
    return call


def line(text):
    return {"kind": "line", "line": text, "english": False}


def fail_once_after(monkeypatch, slices):
    run = Machine.run

    def run_or_fail(machine, statements):
        nonlocal slices
        if (slices := slices - 1) == -1:
            raise NotDownloaded("It could not be downloaded.")
        return run(machine, statements)

    monkeypatch.setattr(Machine, "run", run_or_fail)


def test_the_line_can_be_played_again(call, monkeypatch):
    fail_once_after(monkeypatch, 0)
    assert call("game.play", input=line("in"))["error"]["kind"] == "NotDownloaded"
    call("game.play", input=line("in"))
    assert [turn["typed"] for turn in call("game.update")["result"]["turns"]] == [None, "no", "in"]


def test_a_replay_is_not_cut_short(call, monkeypatch):
    save = call("saves.share")["result"]["fragment"]
    fail_once_after(monkeypatch, 1)
    reply = call("opening.restore", save=save, files={}, trusted=False)
    assert reply["error"]["kind"] == "NotDownloaded"
