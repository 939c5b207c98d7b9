"""Which hint comes when, whether its answer works, and how the ladder is kept."""

import re
import subprocess
import sys

import pytest

import pyadvent
from pyadvent.guide import Guide
from pyadvent.guide.data import Fact, _read_shipped, data_for
from pyadvent.guide.guide import ELSEWHERE, WAITING
from pyadvent.guide.text import answer
from pyadvent.job.restoring import freeze
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue
from pyadvent.programs.lens import LensError
from tests.job.games import address, inputs, play

WIN = inputs("woods-win")
GUIDED = sorted(
    {path.parent.name for path in catalogue.FOLDER.glob("*/guide.toml")}
    & {*catalogue.names()} - {"dungeon"}  # whose file has no hints
)
TO_GRATE = ["no", "in", "take lamp", "take keys", "out", "s", "s", "s"]
TO_BIRD = ["no", "in", "take lamp", "xyzzy", "on", "take rod", "e", "take cage", "w", "w", "w"]
TO_SNAKE = [*TO_BIRD, "drop rod", "take bird", "w", "d", "d"]


def first(guide):
    return guide.puzzles()[0].key


@pytest.mark.parametrize("name", GUIDED)
def test_the_data_fits_its_program(historic, name):
    job = pyadvent.start(historic(name))
    data, now = data_for(job.program), Guide(job)._situation()
    assert len(data.score) == len(job.program.manifest.lens.get("score", ()))
    assert sum(item.of for item in data.score) == (job.view.max_score or 0)
    for expression in filter(None, [*data.flags.values(), data.lamp]):
        job.peek(expression)
    for puzzle in data.puzzles:
        for fact in (fact for clause in (*puzzle.when, *(puzzle.near or ())) for fact in clause):
            now.is_true(fact)
        words = " ".join([puzzle.title, *puzzle.rungs])
        assert words.isascii()
        assert all(0 < len(rung) <= 200 for rung in puzzle.rungs), puzzle.key
        for blank, otherwise in re.findall(r"\{([\w-]+)(:?)", words):
            # A blank has words for a thing unseen, or its puzzle waits for it to be seen.
            needed = Fact(False, "seen", (blank,))
            if blank in ("lead", "leads", "strays"):
                needed = Fact(False, blank.removesuffix("s") + "s", ())
            assert (needed,) in puzzle.when or (otherwise and blank in data.things), puzzle.key


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('when = "dark, seen lmap"', "'lmap' is not in [things]"),
        ('when = "dark,"', "'' is no fact"),
        ('when = "not state lamp"', "'state lamp' is no fact"),
        ('when = "state lamp lit"', "'lit' is no state"),
        ('when = "dark"\nclue = "Find {lmap}."', "{lmap} is not in [things]"),
        ('when = "dark"\n[milestones]\nDeep = "visited pit"', "'pit' is not in [rooms]"),
    ],
)
def test_a_mistake_in_the_data_is_named_when_it_is_read(tmp_path, line, message):
    (tmp_path / "guide.toml").write_text(f"things.lamp = 2\n[puzzles.dark]\n{line}")
    with pytest.raises(LensError, match=re.escape(message)):
        _read_shipped(str(tmp_path))


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_a_winning_game_meets_each_puzzle_as_it_comes(historic, name):
    expected = {
        0: "welcome", 1: "start", 2: "lamp", 3: "cave", 4: "dark", 5: "leads", 11: "bird",
        17: "fissure", 25: "gold-unseen", 27: "snake", 38: "y2", 39: "treasure", 53: "bedquilt",
        56: "plant", 65: "dragon", 73: "beanstalk", 85: "door", 91: "dwarf", 95: "troll",
        99: "bear", 100: "chain", 111: "troll-again", 125: "clam", 126: "pearl",
        147: "pyramid", 161: "witts-end", 197: "vase", 211: "eggs-back", 238: "maze",
        246: "pirate", 258: "waiting", 286: "closing", 306: "repository", 307: "blast",
    }  # fmt: skip
    job = play(historic(name), *WIN)
    guide, met = Guide(job), {}
    assert guide.hints() == []
    for turn in expected:
        job.seek(turn)
        met[turn] = first(guide)
    assert met == expected


@pytest.mark.parametrize(
    ("name", "lines", "puzzle", "solution"),
    [
        ("cave", ["no", "n"], "forest", ["down", "north"]),
        ("cave", ["no", "s", "s", "s"], "grate-unseen", ["building", "enter"]),
        ("cave", TO_GRATE, "grate", ["unlock grate"]),
        ("cave", ["no", "in", "xyzzy"], "dark-no-lamp", ["xyzzy"]),
        ("cave", ["no", "score"], "quitting", ["no"]),
        ("cave", [*TO_GRATE, "unlock grate"], "way-in", ["down"]),
        ("cave", [*TO_GRATE, "unlock grate", "d", "on", "w", "w"], "xyzzy", ["xyzzy"]),
        ("cave", TO_BIRD, "bird", ["drop rod", "take bird"]),
        ("cave", [*TO_SNAKE, "feed snake"], "snake-no-bird", []),
        ("cave", [*WIN[:17], "forward"], "dead", ["yes"]),
        ("cave", [*WIN[:17], "forward", "yes"], "revived", ["out", "take lamp"]),
        ("cave", [*WIN[:37], "n", "plugh", "take keys", "take food"], "full", ["drop gold"]),
        ("cave", [*WIN[:17], "wave rod"], "far-bank", ["west"]),
        ("cave", [*WIN[:113], "take bear"], "bridge", ["drop bear"]),
        ("cave", WIN[:246], "pirate", ["e", "nw"]),
        ("cave", WIN[:248], "maze-chest", ["se", "n", "down"]),
        ("cave", WIN[:307], "blast", ["take rod", "ne", "drop rod", "sw", "blast"]),
        ("crowther", TO_SNAKE, "snake", ["drop bird"]),
        ("crowther", [*TO_BIRD, "w", "d", "w"], "fissure", ["strike fissure"]),
        ("crowther-03-11", ["no", "in", "take lamp", "xyzzy"], "dark", ["light lamp"]),
    ],
)
def test_the_answer_solves_the_puzzle(historic, name, lines, puzzle, solution):
    guide = Guide(job := play(historic(name), *lines))
    hint = guide.puzzles()[0]
    assert hint.key == puzzle
    for line in solution:
        job.send(line)
    assert not solution or puzzle not in [hint.key for hint in guide.puzzles()]


def test_a_dim_lamp_comes_first():
    job = play("cave", *WIN[:27])
    job.deposit(address(job, "POWER"), 31)
    job.send("look")
    assert first(Guide(job)) == "dim"


def test_a_hint_says_where_the_player_last_saw_a_thing():
    guide = Guide(job := play("cave", "no", "in", "take lamp", "out", "s", "s", "s"))
    assert "the keys (last seen: Inside building)" in guide.hints()[2]
    for line in ["building", "in", "take keys", "out", "s", "s", "s"]:
        job.send(line)
    assert "the keys (with you)" in guide.hints()[2]


def test_it_follows_undo_rewind_and_branches():
    guide = Guide(job := play("cave", *TO_SNAKE))
    at_snake = guide.puzzles()
    job.seek(3)
    assert guide.puzzles() == Guide(play("cave", *TO_SNAKE[:3])).puzzles() != at_snake
    job.seek(len(TO_SNAKE))
    assert guide.puzzles() == at_snake
    job.undo()
    assert "snake" not in [hint.key for hint in guide.puzzles()]
    job.seek(2)
    for line in ["out", "s", "s", "s"]:
        job.send(line)
    fresh = Guide(job.copy())
    assert (guide.puzzles(), guide.progress()) == (fresh.puzzles(), fresh.progress())
    assert "bird" not in answer(guide, "progress")


def test_a_game_that_was_restored_from_a_checkpoint_gets_the_same_hints():
    job = play("cave", *TO_SNAKE)
    save, checkpoint = freeze(job)
    assert Guide(pyadvent.restore(save, checkpoint=checkpoint)).puzzles() == Guide(job).puzzles()


def test_each_rung_is_asked_for_costs_no_turn_and_travels_with_the_game():
    job = play("cave", *TO_SNAKE)
    nudge, clue, solution = Guide(job).hints()
    told = []
    for _ in range(5):
        told.append(answer(Guide(job), name="/hint"))
        job = pyadvent.restore(job.save())
    assert told == [
        f"The snake. Nudge: {nudge}\n(/hint again for a clue; /hint list for other help.)",
        f"The snake. Clue: {clue}\n(/hint again for the answer.)",
        f"The snake. Answer: {solution}\n(/hint again for the next command.)",
        "Next command: DROP BIRD",
        "Next command: DROP BIRD",
    ]
    assert job.turn == len(TO_SNAKE)


def test_another_puzzle_can_be_picked_and_is_then_kept_to():
    guide = Guide(play("cave", *WIN[:27]))
    assert answer(guide, "list").startswith("1. The snake\n2. Getting the gold out\n")
    assert answer(guide, "dragon") == answer(guide, "99") == answer(guide, "list")
    assert answer(guide, "2").startswith("Getting the gold out. Nudge")
    assert answer(guide).startswith("Getting the gold out. Clue")
    assert answer(guide, " about the Snake ").startswith("The snake. Nudge")


def test_a_player_who_moves_on_is_given_no_command_unasked():
    guide = Guide(job := play("cave", *TO_SNAKE))
    assert [guide.ask().asked for _ in range(4)] == [1, 2, 3, 4]
    heights = []
    for _ in range(3):
        job.send("look")
        heights.append(guide.ladders()[0].asked)
    assert heights == [4, 4, 3]


def test_a_command_that_would_surprise_is_explained():
    def command(*lines):
        guide = Guide(play("cave", *lines))
        return [answer(guide) for _ in range(4)][-1]

    assert command("no", "n").endswith(f"\n({ELSEWHERE})")  # the forest has no goal
    job = play("cave", *TO_BIRD, "lamp off")
    job.deposit(address(job, "POWER"), 4)
    guide = Guide(job)
    while (suggestion := complete(guide.suggesting(None))).command != "inventory":
        job.send(suggestion.command)
    assert suggestion.remark == WAITING


def test_asking_again_and_again_wins_and_stops_at_each_new_puzzle():
    guide = Guide(job := pyadvent.start("cave", seed=2))
    nudged = []
    while not job.finished and job.turn < 500:
        hint, rung = guide.ask()
        if rung == 1:
            nudged.append(hint.key)
        if rung == 4:
            job.send(complete(guide.suggesting(hint.goal)).command)
    assert job.view.score == 350
    assert {"grate", "snake", "plant", "door", "troll", "bear", "dragon", "blast"} <= set(nudged)


def test_a_lost_game_offers_the_turn_to_go_back_to():
    guide = Guide(job := play("cave", *TO_SNAKE))
    assert "within reach" in answer(guide, "win")
    assert answer(guide, "can I still win?") == answer(guide, "win")
    for line in ["feed snake", "up", "look"]:
        job.send(line)
    assert guide.lost in answer(guide, "win")
    assert job.turn == len(TO_SNAKE) + 3
    assert answer(guide, "back").startswith(f"Back at turn {len(TO_SNAKE)}.")
    assert (len(job.turns), guide.lost) == (len(TO_SNAKE) + 1, None)


def test_a_program_without_hints_gets_plain_answers():
    guide = Guide(pyadvent.start("nim"))
    assert (guide.hints(), guide.next_command(), guide.lost) == ([], None, None)
    assert answer(guide).startswith("There are no hints for ")
    assert "cannot tell" in answer(guide, "win")
    assert answer(guide, "progress").startswith("There is no")


def test_strange_annotations_are_passed_over():
    job = play("cave", "no")
    for key in ["start", "start/0", "start/100", "/", "nothing/1", "start/-1"]:
        job.annotate("hint", key, "x")
    assert (Guide(job).ladders()[0].asked, Guide(job).landmarks()) == (0, [])


def test_it_is_imported_only_when_it_is_named():
    check = "import pyadvent, sys; assert 'pyadvent.guide' not in sys.modules; pyadvent.guide.Guide"
    subprocess.run([sys.executable, "-c", check], check=True)
