"""The Why pane's requests, as the page sends them."""

import pytest

from pyadvent.inspector import Inspector
from tests.browser.client import Client, Refused
from tests.inspector.test_odds import DICE, HAZARDS, INTO_THE_DARK
from tests.job.games import moment, play

# A heading, then one of three replies, two of which end alike.
THROW = """\
   10 ACCEPT 20, N
   20 FORMAT (I)
      R = RAN(0)
      TYPE 30
   30 FORMAT (' YOU THROW.')
      IF (R.LT.0.5) TYPE 40
   40 FORMAT ('   IT'/' HITS.')
      IF (R.LT.0.8) TYPE 50
   50 FORMAT (' IT IS LOST.')
      GOTO 10
      END
"""


def odds_of_first_line(job):
    page = Client(job)
    page.call("why.reasons", turn=1, offset=0)
    return page.call("why.odds", turn=1)


def differences(reply):
    return [(passage["text"], passage["own"]) for passage in reply["differences"]]


def test_a_value_leads_to_its_writer_until_another_line_is_asked_about():
    job = play("cave", *INTO_THE_DARK)
    page, before = Client(job), moment(job)
    page.call("why.prepare")
    answer = page.call("why.reasons", turn=3, offset=job.turns[3].output.index("IT IS NOW"))
    assert answer["line"].startswith("IT IS NOW PITCH DARK.")
    values = [value for reason in answer["reasons"] for value in reason["values"]]
    number = next(value["number"] for value in values if value["number"] is not None)
    assert page.call("why.origin", number=number)["outcome"]
    page.call("why.reasons", turn=2, offset=1)
    with pytest.raises(Refused, match="earlier question"):
        page.call("why.origin", number=number)
    with pytest.raises(Refused, match="no turn 5"):
        page.call("why.reasons", turn=5, offset=0)
    assert moment(job) == before


def test_odds_show_what_tells_the_replies_apart(inspect_source):
    job = inspect_source(THROW, "1").job
    odds = odds_of_first_line(job)
    assert [differences(reply) for reply in odds["replies"]] == [
        [("IT HITS.", True), ("IT IS LOST.", False)],
        [("IT IS LOST.", False)],
        [],
    ]
    assert [reply["text"] for reply in odds["replies"] if reply["happened"]] == [job.output]
    assert (odds["withLine"], odds["otherReplies"]) == (500, 0)


def test_of_many_replies_the_commonest_are_shown_with_the_one_that_happened(inspect_source):
    inspector = inspect_source(DICE, "2")
    odds = odds_of_first_line(inspector.job)
    *commonest, last = odds["replies"]
    assert [reply["text"] for reply in commonest] == list(inspector.odds(1))[:6]
    assert (last["happened"], last["count"]) == (True, odds["withLine"])
    assert odds["otherReplies"] == 36 - 7


def test_a_turn_that_faulted_has_reasons_and_odds_until_another_is_played(inspect_source):
    job = inspect_source(HAZARDS).job
    page, lines = Client(job), iter(["1"] * 30)
    while job.stopped is None:
        page.call("game.play", input={"kind": "line", "line": next(lines), "english": False})
    asked = {"turn": len(job.turns), "offset": job.stopped.output.index("ROLLED")}
    asked["offset"] -= len(job.stopped.output)
    answer = page.call("why.reasons", **asked)
    assert answer["line"] == "ROLLED"
    assert "failed" in page.call("why.odds", turn=asked["turn"])["replies"][1]["text"]
    page.call("why.go_to", position=answer["printer"])
    assert "TYPE 40" in Inspector(job).location.text
    job.undo()
    job.send("0")
    with pytest.raises(Refused, match="taken back"):
        page.call("why.reasons", **asked)


def test_a_rule_says_whether_the_authors_condition_held():
    page = Client(play("garden", "take shovel", "n", "use shovel", "use shovel"))
    for turn, held in (3, True), (4, False):
        rules = [each["rule"] for each in page.call("why.reasons", turn=turn, offset=0)["reasons"]]
        assert ("if coin is hidden", held) in [(r["text"], r["held"]) for r in rules if r]


def test_a_long_list_of_labels_is_cut_short(inspect_source):
    labels = ",".join(["1"] * 19)
    source = f"      K=20\n      GOTO ({labels},2),K\n    1 STOP\n    2 TYPE *,K\n      END\n"
    [reason] = Client(inspect_source(source).job).call("why.reasons", turn=0, offset=0)["reasons"]
    assert (reason["text"], reason["outcome"]) == ("GOTO (1,1,1, …),K", "went to 2")
