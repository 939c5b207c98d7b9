"""A turn has one number, the journal's, wherever it is shown. The cave's own count is lower."""

import io
import json
import sys

from playwright.sync_api import expect

import pyadvent
from e2e.debugger import WIDE, Debugger
from e2e.test_storage import FILL_STORAGE, FROZEN
from pyadvent.cli.play import offer_games
from pyadvent.job.store import AutosaveFile, unfinished_games


def test_every_place_gives_a_turn_the_same_number(new_page, tmp_path, monkeypatch, capsys):
    frozen = json.loads((FROZEN / "storage-1-catalogue.json").read_text())
    assert [game["turn"] for _, game in frozen["stores"]["games"]["records"]] == [3, 3]
    user = Debugger(new_page(**WIDE))
    user.page.goto("/healthz")
    user.page.evaluate(FILL_STORAGE, frozen)
    user.visit("/?program=cave")
    cave = user.saved_games().filter(has_text="Colossal Cave")
    expect(cave).to_contain_text("Turn 6")
    user.press("Close")
    expect(user.status).to_contain_text("Turn 6")
    expect(user.panel).to_contain_text("Turn 6")

    user.press("Rewind")
    user.page.get_by_role("slider", name="Rewind to turn").fill("4")
    expect(user.notices).to_contain_text("Turn 4 of 6")
    expect(user.status).to_contain_text("Turn 4")
    expect(user.panel).to_contain_text("Turn 4")

    user.play("look")
    expect(user.notice).to_contain_text("a branch from turn 4")
    expect(user.saved_games().first).to_contain_text("Turn 5")
    expect(cave.first).to_contain_text("at turn 4")
    user.press("Close", "Share")
    expect(user.dialog).to_contain_text("up to turn 5")

    job = pyadvent.restore(user.link_field.input_value())
    assert job.view.turns < job.turn == 5
    monkeypatch.setenv("PYADVENT_HOME", str(tmp_path))
    AutosaveFile(job, None).update()
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\n"))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    offer_games(unfinished_games(job.program, None))
    assert "(Turn 5," in capsys.readouterr().err
