"""Compare's requests."""

import pytest

import pyadvent
from tests.browser.client import Client, Refused

CLOCK = "1977-06-04T12:00"
GAME = {"kind": "game"}


def named(name):
    return {"kind": "catalogue", "name": name}


def in_the_cave(*lines):
    job = pyadvent.start("cave", clock=CLOCK)
    for line in lines:
        job.send(line)
    return Client(job)


def test_a_draft_is_compared_with_its_original_and_the_open_game_stays():
    page = in_the_cave("no", "in")
    job, save = page.session.job, page.session.job.save()
    original = page.call("playground.original")
    files = dict(original["files"])
    files["ADVENT.DAT"] = files["ADVENT.DAT"].replace("A WELL HOUSE", "A PUMP HOUSE")
    edited = {"name": "Pumps", "files": files, "original": {"packed": original["packed"]}}
    sides = {"left": {"kind": "original", "edited": edited}}
    sides["right"] = {"kind": "draft", "edited": edited}

    contents = page.call("compare.contents", **sides)
    assert contents["titles"] == ["Colossal Cave", "Pumps"]
    assert [pair["right"]["names"] for pair in contents["pairs"] if pair["count"]] == [
        ["ADVENT.DAT"]
    ]
    assert all(pair["left"]["names"] for pair in contents["pairs"])
    script = contents["scripts"]["usual"]
    assert script["commands"] == "no\nin\n"

    page.call("compare.play_both", **sides, script=script)
    played = page.call("compare.played")
    assert (played["firstDifference"], played["unplayed"]) == (2, 0)
    assert played["exchanges"][2]["replies"][1]["pieces"][1::2] == ["PUMP"]
    game = page.call("compare.game_at", side=1, turn=2)
    assert "PUMP HOUSE" in pyadvent.restore(game["fragment"]).output
    assert page.session.job is job
    assert job.save() == save


def test_what_was_played_before_a_stop_is_kept():
    page = in_the_cave()
    script = {
        "commands": "\ufeffno\r\n\r\nin\r\n" + "out\nin\n" * 50 + " \n\n",
        "clock": CLOCK,
        "seed": None,
    }
    reply = page.start("compare.play_both", left=GAME, right=named("cave"), script=script)
    while reply["progress"] < 4:
        reply = page.resume()
    page.cancel()
    played = page.call("compare.played")
    assert [each["typed"] for each in played["exchanges"]] == [None, "no", "", "in"]
    assert (played["firstDifference"], played["unplayed"]) == (None, 100)


@pytest.mark.parametrize(("clock", "seed"), [("noon", None), (CLOCK, -1)])
def test_a_links_bad_clock_or_seed_is_refused(clock, seed):
    script = {"commands": "", "clock": clock, "seed": seed}
    with pytest.raises(Refused):
        Client().call("compare.play_both", left=named("nim"), right=named("nim"), script=script)


def test_two_versions_get_their_own_commands_unless_one_of_them_is_being_played(historic):
    def usual(page, left, right):
        scripts = page.call("compare.contents", left=named(left), right=named(right))["scripts"]
        return next(name for name in ("game", "suggested") if scripts[name] == scripts["usual"])

    historic("crowther-03-11")
    job = pyadvent.start(historic("crowther-03-23"))
    job.send("no")
    assert usual(Client(job), "crowther-03-11", "crowther-03-23") == "game"
    assert usual(in_the_cave("no"), "crowther-03-23", "crowther-03-11") == "suggested"
    assert usual(in_the_cave("no"), "cave", "crowther-03-23") == "game"
