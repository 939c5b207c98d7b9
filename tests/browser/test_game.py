"""The page's requests for opening and playing a game, answered under CPython."""

import random

import pytest

import pyadvent
from pyadvent.browser import opening
from pyadvent.job.job import Budget
from pyadvent.programs import catalogue
from tests.browser.client import Client, Refused

CLOCK = "1977-06-04T12:00"
LINES = ["no", "in", "out", "take lamp", "drop lamp", "xyzzy", "look", "s", "n", ""]
CONTINUE = {"kind": "continue"}
FALLS_ON_SECOND_LINE = b"""\
      DIMENSION M(1)
1     ACCEPT 2, N
2     FORMAT(I)
      TYPE 2, N
      M(N) = 1
      GO TO 1
      END
"""
COUNTS_TO_THE_NUMBER = b"""\
1     ACCEPT 2, N
2     FORMAT(I)
      K = 0
3     K = K + 1
      IF (K .LT. N) GO TO 3
      TYPE 2, K
      GO TO 1
      END
"""
READS_WHEN_ASKED = b"""\
      ACCEPT 1, N
1     FORMAT(I)
      OPEN(UNIT=1, FILE='LATE.DAT', ACCESS='SEQIN')
      READ(1, 1) N
      TYPE 1, N
      END
"""


def line(text, english=False):
    return {"kind": "line", "line": text, "english": english}


class Page(Client):
    """Keeps paper and saved games as the real page does, from updates alone."""

    def __init__(self, files=None):
        super().__init__()
        self.paper = []
        self.saves = []
        if files:
            self.call("opening.start_own", files=files)
        else:
            self.call("opening.start", name="cave", clock=CLOCK)
        self.run("game.play", input=CONTINUE)

    def run(self, method, **params):
        result = self.call(method, **params)
        self.show()
        return result

    def type(self, *lines):
        return [self.run("game.play", input=line(text)) for text in lines][-1]

    def show(self):
        self.update = update = self.call("game.update")
        self.paper[update["keep"] :] = update["turns"]
        if update["began"]:
            self.saves.append(b"")
        self.saves[-1] += update["piece"]


@pytest.mark.parametrize("seed", range(4))
def test_paper_and_autosave_follow_the_job_through_any_history(seed):
    chance = random.Random(seed)
    page = Page()
    job = page.session.job
    for _ in range(60):
        history, saves = [turn.typed for turn in job.turns], len(page.saves)
        in_past, action = job.in_past, chance.random()
        if action < 0.6 and not job.running:
            page.type(chance.choice(LINES))
        elif action < 0.7 and job.turn:
            page.run("game.undo")
        else:
            in_past = False
            turn = chance.choice([len(job.turns) - 1, chance.randrange(len(job.turns))])
            if action < 0.9 or turn == 0:
                page.run("game.seek", turn=turn)
            else:
                counts = job.turns[turn].first_count, job.turns[turn].last_count
                job.seek(turn, chance.randint(*counts))
                page.show()

        shown = [(turn.typed, turn.output) for turn in job.so_far]
        assert [(turn["typed"], turn["text"]) for turn in page.paper] == shown
        assert pyadvent.restore(page.saves[-1]).turns == job.turns
        assert len(page.saves) == saves + in_past
        if in_past:
            assert [turn.typed for turn in pyadvent.restore(page.saves[-2]).turns] == history


def test_a_turn_sends_only_itself_however_long_the_game():
    page = Page()
    updates = []
    for text in ["no", *["look"] * 300]:
        page.type(text)
        updates.append(page.update)
    assert [len(update["turns"]) for update in updates] == [1] * 301
    assert len(updates[-1]["piece"]) < len(updates[1]["piece"]) + 16


def test_a_fault_shows_what_was_printed_and_saves_nothing():
    page = Page({"falls.for": FALLS_ON_SECOND_LINE})
    outcome = page.type("1", "9999999")
    assert "M(N) = 1" in outcome["message"]
    assert outcome["aside"]["text"].strip() == "9999999"
    assert page.update["piece"] == b""
    assert page.update["game"]["turn"] == 1


def test_a_line_in_the_past_branches_the_game_only_if_it_is_played():
    page = Page({"counts.for": COUNTS_TO_THE_NUMBER})
    page.type("1", "2", "3")
    page.run("game.seek", turn=1)
    assert "progress" in page.start("game.play", input=line("9999999"))
    page.cancel()
    page.show()
    game = page.update["game"]
    assert (len(page.saves), game["turn"], game["lastTurn"], game["waiting"]) == (1, 1, 3, "line")

    page.type("4")
    assert (page.update["began"], page.update["branchedAt"]) == ("branch", 1)


def test_a_cancelled_undo_or_rewind_loses_nothing():
    page = Page({"counts.for": COUNTS_TO_THE_NUMBER})
    page.type("1", "2", "3", "4")
    for method, params in [("game.undo", {}), ("game.seek", {"turn": 3})]:
        assert "progress" in page.start(method, **params)
        page.cancel()
        page.show()
        assert (page.update["game"]["lastTurn"], page.update["piece"]) == (4, b"")
        page.run("game.seek", turn=4)
        assert [turn["text"].strip() for turn in page.paper] == ["", "1", "2", "3", "4"]


def test_a_replay_that_is_trusted_after_all_goes_on_from_where_it_stopped(monkeypatch):
    page = Page({"counts.for": COUNTS_TO_THE_NUMBER})
    page.type(*["30000"] * 10)
    monkeypatch.setattr(opening, "CAP", Budget(statements=400_000))
    params = {"save": page.session.job.link(), "files": {}}
    visitor = Client()
    assert visitor.call("opening.restore", **params, trusted=False)["kind"] == "overCap"
    assert visitor.call("game.update") is None

    assert visitor.start("opening.restore", **params, trusted=True)["progress"] > 0.5
    visitor.cancel()
    assert visitor.start("opening.restore", **params, trusted=True)["progress"] < 0.5
    visitor.cancel()
    visitor.call("opening.restore", **params, trusted=False)
    opened = visitor.call("opening.restore", **params, trusted=True)
    assert opened == {"kind": "opened", "notice": None}
    assert visitor.session.job.turns == page.session.job.turns


def test_files_that_were_not_opened_are_kept_apart_from_the_save():
    unopened = {"PHOTO.JPG": random.Random(0).randbytes(5_000_000), "LATE.DAT": b"77\n"}
    page = Page({"late.for": READS_WHEN_ASKED, **unopened})
    assert page.update["files"] == unopened
    assert len(page.saves[-1]) < 1000

    page.run("opening.restore", save=page.saves[-1], files=unopened, trusted=True)
    assert page.type("1")["kind"] == "played"
    assert page.paper[-1]["text"].strip() == "77"
    assert pyadvent.restore(page.saves[-1]).output.strip() == "77"


def test_a_game_that_is_reopened_goes_on_appending_to_its_old_pieces():
    page = Page()
    page.type("no", "in", "take lamp")
    stored = page.saves[-1]
    page.run("opening.restore", save=stored, files={}, trusted=True)
    page.saves[-1] = stored
    page.run("game.undo")
    page.type("take keys")
    restored = pyadvent.restore(page.saves[-1])
    assert [turn.typed for turn in restored.turns] == [None, "no", "in", "take keys"]


def test_the_status_line_does_not_name_a_dark_room():
    page = Page()
    page.type("no", "in")
    assert page.update["game"]["status"]["room"] == "Inside building"
    page.type("xyzzy")
    assert page.update["game"]["status"]["room"] == "In the dark"


def test_words_of_the_shell_are_answered_or_handed_to_the_page():
    page = Page()
    assert page.update["game"]["asksYesOrNo"]
    outcome = page.run("game.play", input=line("no. in. undo. exits. map. out", english=True))
    seen = []
    while outcome["rest"]:
        rest = {"kind": "rest", "commands": outcome["rest"], "played": outcome["kind"] == "played"}
        outcome = page.run("game.play", input=rest)
        seen.append((page.update["game"]["turn"], outcome["kind"], outcome.get("asks")))
        if outcome.get("aside", {}).get("typed") == "exits":
            assert "BUILDING" in outcome["aside"]["text"].upper()
    answered = (1, "answered", None)
    assert seen == [(2, "played", None), answered, answered, (1, "answered", "map")]
    assert not page.update["game"]["asksYesOrNo"]
    assert (page.type("undo")["missed"], page.type("look")["missed"]) == ("UNDO", None)


def test_with_no_panels_a_hint_is_printed():
    page = Page()
    page.type("no")
    outcome = page.run("game.play", input=line("hint", english=True), panels=False)
    assert (outcome["asks"], "Nudge:" in outcome["aside"]["text"]) == (None, True)


def test_the_pad_has_only_keys_that_the_program_knows():
    page = Page()
    page.call("opening.start", name="garden", clock=CLOCK)
    page.run("game.play", input=CONTINUE)
    assert " ".join(page.update["game"]["status"]["keys"]) == "N E S W UP DOWN LOOK TAKE DROP"
    assert page.call("touch.known", words=["SW", "USE", "WAVE"]) == ["USE"]


def test_a_download_with_another_hash_is_not_kept(empty_home):
    client, file = Client(), catalogue.entry("woods").files[0]
    with pytest.raises(Refused, match="SHA-256 differs"):
        client.call("library.add", name=file.name, sha256=file.sha256, content=b"other")
    assert len(client.call("opening.start", name="woods")["entry"]["missing"]) == 2
