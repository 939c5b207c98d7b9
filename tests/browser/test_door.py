"""The page's requests, answered under CPython."""

import json
import random
from base64 import b64decode, b64encode

import pytest

import pyadvent
from pyadvent.browser import handle
from pyadvent.browser.session import session
from pyadvent.programs import catalogue

CLOCK = "1977-06-04T12:00"
LINES = ["no", "in", "out", "take lamp", "drop lamp", "xyzzy", "look", "s", "n", ""]
FALLS_ON_SECOND_LINE = """\
      DIMENSION M(1)
1     ACCEPT 2, N
2     FORMAT(I)
      TYPE 2, N
      M(N) = 1
      GO TO 1
      END
"""


def ask(method, **params):
    return json.loads(handle(json.dumps({"id": 7, "method": method, "params": params})))


def call(method, **params):
    return ask(method, **params)["result"]


def encoded(**files):
    return {name.replace("_", "."): b64encode(data).decode() for name, data in files.items()}


class Page:
    """Keeps paper and saved games as the real page does, from updates alone."""

    def __init__(self):
        self.paper = []
        self.saves = []

    def run(self, method, **params):
        step = call(method, **params)
        while "running" in step:
            step = call("opening.replay" if "fraction" in step["running"] else "game.run")
        update = step.get("update", step)
        self.paper[update["keep"] :] = update["turns"]
        if update["began"]:
            self.saves.append(b"")
        self.saves[-1] += b64decode(update["piece"])
        return step


def test_an_error_for_the_user_is_a_reply_and_only_listed_functions_are_open():
    reply = ask("opening.catalogued", name="zork")
    assert (reply["id"], reply["error"]["kind"]) == (7, "UnknownProgram")
    with pytest.raises(LookupError):
        ask("opening._start")


@pytest.mark.parametrize("seed", range(4))
def test_paper_and_autosave_follow_the_job_through_any_history(seed):
    chance = random.Random(seed)
    page = Page()
    page.run("opening.catalogued", name="cave", clock=CLOCK)
    job = session.job
    for _ in range(60):
        history, saves = [turn.typed for turn in job.turns], len(page.saves)
        in_past, action = job.in_past, chance.random()
        if action < 0.6 and not job.running:
            page.run("game.type_line", line=chance.choice(LINES))
        elif action < 0.7 and job.turn:
            page.run("game.undo")
        else:
            in_past = False
            turn = chance.choice([len(job.turns) - 1, chance.randrange(len(job.turns))])
            if action < 0.9 or turn == 0:
                page.run("game.seek", turn=turn)
            else:
                job.seek(turn, chance.randint(job.turns[turn].first_count, job.turns[turn][3]))
                page.run("game.state")

        shown = [*job.turns[: job.turn], job.present]
        assert [(t["typed"], t["text"]) for t in page.paper] == [(t.typed, t.output) for t in shown]
        assert pyadvent.restore(page.saves[-1]).turns == job.turns
        assert len(page.saves) == saves + in_past
        if in_past:
            assert [turn.typed for turn in pyadvent.restore(page.saves[-2]).turns] == history


def test_a_turn_sends_only_itself_however_long_the_game():
    page = Page()
    page.run("opening.catalogued", name="cave", clock=CLOCK)
    updates = [page.run("game.type_line", line=line)["update"] for line in ["no", *["look"] * 300]]
    assert [len(update["turns"]) for update in updates] == [1] * 301
    assert len(updates[-1]["piece"]) < len(updates[1]["piece"]) + 16


def test_a_fault_shows_what_was_printed_and_saves_nothing():
    page = Page()
    page.run("opening.own", files=encoded(falls_for=FALLS_ON_SECOND_LINE.encode()))
    page.run("game.type_line", line="1")
    step = page.run("game.type_line", line="9999999")
    assert "M(N) = 1" in step["trouble"]
    assert step["aside"]["text"].strip() == "9999999"
    assert step["update"]["piece"] == ""
    assert step["update"]["game"]["turn"] == 1


def test_a_game_that_is_reopened_goes_on_appending_to_its_old_pieces():
    page = Page()
    page.run("opening.catalogued", name="cave", clock=CLOCK)
    for line in ["no", "in", "take lamp"]:
        page.run("game.type_line", line=line)
    stored = page.saves[-1]
    page.run("opening.restore", save=b64encode(stored).decode(), trusted=True)
    page.saves[-1] = stored
    page.run("game.undo")
    page.run("game.type_line", line="take keys")
    restored = pyadvent.restore(page.saves[-1])
    assert [turn.typed for turn in restored.turns] == [None, "no", "in", "take keys"]


def test_the_status_line_does_not_name_a_dark_room():
    page = Page()
    page.run("opening.catalogued", name="cave", clock=CLOCK)
    steps = [page.run("game.type_line", line=line) for line in ["no", "in", "xyzzy"]]
    rooms = [step["update"]["game"]["status"]["room"] for step in steps]
    assert rooms[1:] == ["Inside building", "In the dark"]


def test_a_download_with_another_hash_is_not_kept(empty_home):
    file = catalogue.entry("woods").files[0]
    reply = ask("library.add", name=file.name, sha256=file.sha256, content="AAAA")
    assert "SHA-256 differs" in reply["error"]["message"]
    assert len(call("opening.catalogued", name="woods")["missing"]["missing"]) == 2


def test_dropped_files_are_told_apart(empty_home):
    save = pyadvent.start().save()
    assert call("dropped.sort", files=encoded(any_bin=save)) == {"saves": ["any.bin"]}
    assert call("dropped.sort", files=encoded(a_bin=save, b_png=b"\x89")) == {"saves": ["a.bin"]}
    assert call("dropped.sort", files=encoded(mine_for=b"      END\n", d_dat=b"\xff")) == {}
    assert (
        "unpack it"
        in ask("dropped.sort", files=encoded(mine_tar=b"\0" * 10240))["error"]["message"]
    )

    # The cave's data file is Woods's: alone it is an import, beside a source it is that source's.
    data = catalogue.load("cave").disk["ADVENT.DAT"]
    (woods,) = call("dropped.sort", files=encoded(advent_dat=data))["imported"]
    assert (woods["name"], len(woods["missing"])) == ("woods", 1)
    assert call("dropped.sort", files=encoded(advent_dat=data, advent_for=b"      END\n")) == {}
