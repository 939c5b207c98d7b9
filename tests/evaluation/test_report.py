from html.parser import HTMLParser

import pytest

from pyadvent.evaluation import chart, report
from pyadvent.evaluation.suite import Fixed, Suite
from pyadvent.evaluation.summary import summarise
from tests.evaluation.playing import TO_THE_MISTS, episode, typing

MARKUP = "\"'></pre><script>alert(1)</script>{{ 6 * 7 }}&amp;"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def played(tmp_path):
    return episode(typing(*[(command, "A note") for command in TO_THE_MISTS]), tmp_path)


def summary_of(records, agent="mine"):
    games = [Fixed(records[0]["game"], None)]
    return summarise(Suite(agent, games, range(len(records)), 20, 1), records)


def test_the_figures(played):
    records = [
        played | {"score": 10, "handicaps": {"valid actions": 2}},
        played | {"score": 20, "ending": "error", "handicaps": {"valid actions": 3}},
        played | {"score": 60, "milestones": dict.fromkeys(played["milestones"])},
        played | {"score": 300, "ending": "interrupted"},
    ]
    summary = summary_of(records)
    [game] = summary["games"]
    assert (summary["finished"], summary["planned"], game["failed"]) == (3, 4, 1)
    assert report.mean_score(game) == "30.0 ± 15.3 of 350"  # sqrt(700 / 3)
    assert game["handicaps"] == {"valid actions": 5}
    assert game["milestones"][0] == {
        "name": "Entered the building",
        "episodes": 2,
        "median_step": 2,
    }


def test_worlds_with_different_full_marks_are_compared_in_percent(played):
    records = [played | {"score": 10, "max_score": most} for most in (20, 100)]
    assert report.mean_score(summary_of(records)["games"][0]) == "30.0 ± 20.0%"


def test_the_chart_holds_a_score_after_its_episode_ends(played):
    early = played | {"steps": 2, "curve": [(0, 0), (2, 40)]}
    late = played | {"steps": 10, "curve": [(0, 0), (5, 20), (8, 0)]}
    drawn = chart.draw([early, late], in_percent=False)
    assert [tick.label for tick in drawn.up] == ["0", "10", "20", "30", "40"]
    assert drawn.mean == "M0 1000H200V500H500V250H800V500H1000"


def test_all_text_stays_text_and_nothing_is_fetched(played):
    turn = played["turns"][0] | dict.fromkeys(("action", "note", "observation"), MARKUP)
    texts = dict.fromkeys(("game", "opening", "error"), MARKUP)
    turns = [turn | {"milestones": [MARKUP]}]
    records = [played | texts | {"turns": turns, "milestones": {MARKUP: 1}}]
    page = Page(report.render(summary_of(records, agent=MARKUP), records))
    assert page.text.count(MARKUP) == 10
    assert not page.tags & {"script", "link", "img"}
    assert page.links == [played["tour"], played["link"]]


def test_a_long_episode_keeps_its_ends_and_its_events(played):
    idle = played["turns"][0] | {"note": "long " * 4000}
    turns = [idle | {"step": step} for step in range(1, 20_001)]
    turns[9000] |= {"reward": 5, "action": "the one that scored"}
    records = [played | {"turns": turns, "steps": len(turns)}]
    html = report.render(summary_of(records), records)
    assert len(html) < 500_000 and "the one that scored" in html
    shown = report.excerpt(turns, 50_000)
    assert (shown[0].turn["step"], shown[-1].turn["step"]) == (1, 20_000)
    assert sum(1 + each.left_out for each in shown) == 20_000
