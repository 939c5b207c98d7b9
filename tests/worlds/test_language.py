"""What the lines of a world file are read as."""

import random
import re
from pathlib import Path
from string import ascii_letters
from xml.etree import ElementTree

import pytest

from pyadvent.chisel import model as chisel
from pyadvent.chisel import read_pen, write_pen
from pyadvent.worlds import load, read
from pyadvent.worlds import model as m
from pyadvent.worlds.drawing import draw
from pyadvent.worlds.plan import plan_of
from pyadvent.worlds.reach import Reach
from pyadvent.worlds.reader import keywords

FEATURES = Path(__file__).with_name("features.world").read_text()
REFERENCE = (Path(__file__).parents[2] / "docs" / "world-language.md").read_text()
BASE = """\
map:
  A-b
room b: Salt and Pepper
item coin
  in A
item box
  in A
  container
  opens
item bow and arrow
  in A
character guard
  in A
counter fuel: 5
verb tie something to something
"""
COIN, BOX, BOW, GUARD = 1, 2, 3, 4
FUEL = m.Count(1)


def rule(text):
    return load(BASE + text).rules[-1]


def test_the_sample_has_every_keyword_and_the_reference_describes_each():
    assert read(FEATURES).diagnostics == []
    used = set(re.findall(r"^ *(>|\w+)", FEATURES, re.M))
    described = set(re.findall(r"(?:`|^ *)(>|\w+)", REFERENCE, re.M))
    for table in vars(keywords).values():
        if isinstance(table, keywords.Keywords):
            assert {*table.known} <= used & described


@pytest.mark.parametrize("blank", ["\xa0", "  "])
def test_other_blanks_and_capitals_mean_the_same(blank):
    def changed(line):
        head, colon, text = line.partition(":")
        words = re.sub(r"(?<=\w) (?=\w)", blank, head)
        return re.sub(r"\b(?:if|is|at|of|or|to|in|on|least)\b", upper, words) + colon + text

    def upper(match):
        return match[0].upper()

    def meaning(text):
        return repr(load(text).rules)

    lines = [
        line if re.search(r"[|/]|\w-\w", line) else changed(line) for line in FEATURES.split("\n")
    ]
    assert meaning("\n".join(lines)) == meaning(FEATURES)


def test_the_references_game_has_no_mistakes():
    assert read(re.search(r"```world\n(.*?)```", REFERENCE, re.S)[1]).diagnostics == []


@pytest.mark.parametrize(
    ("heading", "patterns"),
    [
        ("take the coin", [("take", COIN)]),
        ("picking coin up", [("take", COIN)]),
        ("dropping anything", [("drop",)]),
        ("taking or dropping coin", [("take", COIN), ("drop", COIN)]),
        ("taking coin, box or bow and arrow", [("take", COIN), ("take", BOX), ("take", BOW)]),
        ("taking or eating coin or box", [(v, i) for i in (COIN, BOX) for v in ("take", "eat")]),
        ("giving coin or box to guard", [("give", COIN, GUARD), ("give", BOX, GUARD)]),
        ("waiting or taking", [("wait",), ("take",)]),
        ("taking or waiting", [("take",), ("wait",)]),
        ("taking coin or looking", [("take", COIN), ("look",)]),
        ("putting coin on", [("wear", COIN)]),
        ("putting coin", [("put in", COIN), ("put on", COIN)]),
        ("putting anything into box", [("put in", None, BOX)]),
        ("taking off coin", [("take off", COIN)]),
        ("reading coin", [("examine", COIN)]),
        ("looking", [("look",)]),
        ("using coin", [("use", COIN, 0)]),
        ("unlocking box", [("unlock", BOX)]),
        ("tying coin to box", [("tie something to something", COIN, BOX)]),
        ("asking guard about rain or coin", [("ask", GUARD, 1), ("ask", GUARD, 2)]),
        ("going ne or up", [("go", None, None, "northeast"), ("go", None, None, "up")]),
        ("anything", [()]),
    ],
)
def test_actions(heading, patterns):
    assert rule(f"before {heading}: x").actions == tuple(m.Pattern(*each) for each in patterns)


def test_a_rule_takes_its_room_or_item_from_where_it_stands():
    in_room = rule("room A\n before anything except waiting if dark: x")
    assert in_room.exceptions == (m.Pattern("wait"),)
    assert [guard.condition for guard in in_room.guards] == [m.PlayerIn(1), m.Dark()]
    assert rule("before looking in A: x").guards[0].condition == m.PlayerIn(1)
    under = rule("item hat\n after taking\n  remove it")
    assert (under.actions, under.effects) == ((m.Pattern("take", 5),), (m.Move(5, m.NOWHERE),))
    either = rule("item bin\n after putting anything in it\n  remove the thing\n  say: {It}")
    assert either.effects == (m.Move(m.IT, m.NOWHERE), m.Say((m.Named(5, True),)))


def test_an_author_may_add_to_a_standard_verb_or_take_a_phrase_from_it():
    verbs = load(BASE + "verb take something, nab something\nverb read something").verbs
    assert ("nab", "_") in verbs["take"].phrases
    assert [name for name in verbs if ("read", "_") in verbs[name].phrases] == ["read something"]


IN_A, IN_B, HERE = m.PlayerIn(1), m.PlayerIn(2), m.Near(COIN)


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("in A or in b and coin is here", m.Either((IN_A, m.All((IN_B, HERE))))),
        ("not (in A or b)", m.Not(m.Either((IN_A, IN_B)))),
        ("coin is here or gone", m.Either((HERE, m.At(COIN, m.NOWHERE)))),
        ("in Salt and Pepper or bow and arrow is here", m.Either((IN_B, m.Near(BOW)))),
        ("coin is not in box", m.Not(m.Inside(COIN, BOX))),
        ("box is closed", m.Not(m.Is(BOX, "open"))),
        ("fuel is not at least 2", m.Not(m.Compare(">=", FUEL, 2))),
        ("things in box<score", m.Compare("<", m.Load(BOX), m.Points())),
        (
            "1 - fuel * -2 = 3",
            m.Compare("==", m.Arithmetic("-", 1, m.Arithmetic("*", FUEL, -2)), 3),
        ),
        ("not chance 25%", m.Chance(75, 100)),
    ],
)
def test_conditions(text, condition):
    assert rule(f"every turn\n if {text}: x").effects == (m.If(condition, (m.Say(("x",)),)),)


def test_only_the_better_branch_counts_towards_the_greatest_score():
    text = "every turn\n score 1\n if in A\n  score 5\n else if dark\n  score 7\n else\n  score -2"
    assert load(BASE + text).max_score == 8


def test_a_letter_means_the_nearest_map_above_and_an_exit_has_a_way_back():
    world = load(FEATURES)
    ways = {(world.room(w.start).name, w.direction): w for w in world.exits}
    assert [room.mark for room in world.rooms if room.name == "Vault"] == ["cellar b"]
    assert ways["Hall", "up"].back is ways["Loft", "down"]
    assert ways["Porch", "northeast"].back is ways["Kitchen", "southwest"]
    assert ways["Hall", "in"].back is ways["Porch", "xyzzy"].back is None
    assert ways["Hall", "east"].door == ways["Kitchen", "west"].door > 0
    assert world.named_ways == {"xyzzy": ("plugh",)}
    assert len({room.cell for room in world.rooms}) == len(world.rooms)


def test_hints_and_scripts():
    world = load(FEATURES)
    (hint,), (script,) = world.hints, world.scripts
    assert hint.steps == ("It is hungry.", "Give it the candle.")
    assert hint.condition == m.Not(m.Flag(world.flags.index("dog fed") + 1))
    assert [step[:2] for step in script.steps[:2]] == [("north", ("Hall",)), ("take key", ())]
    assert (script.seed, script.ending, script.score) == (4, "win", 5)


def tower(floors):
    """Fifty rooms to a floor."""
    row = "-".join(ascii_letters[:50])
    stairs = "room a\n exit up to floor {} a\n"
    return "".join(
        f"map floor {n}:\n {row}\n" + stairs.format(n + 1) * (n + 1 < floors) for n in range(floors)
    )


def test_a_world_may_have_a_thousand_rooms():
    world, diagnostics = read(tower(20))
    assert diagnostics == [] and len(Reach(world).rooms) == 1000
    assert "at most 1,000 rooms" in read(tower(21)).diagnostics[0].message


def test_the_picture_shows_each_way_and_no_rooms_overlap():
    svg = ElementTree.fromstring(draw(load(FEATURES)))
    texts = [each.text for each in svg.iterfind(".//{*}text")]
    assert {"Attic", "\u2191 Loft", "\u2193 Hall", "xyzzy: Vault", "a \u00b7 dark"} <= {*texts}
    links = [each for each in svg if each.get("class") == "link"]
    assert len(links) == 7 and "Oak door" in [link.findtext("{*}title") for link in links]
    boxes = [[int(box.get(name)) for name in "xy"] for box in svg.iterfind("{*}g/{*}rect")]
    for at, (x, y) in enumerate(boxes):
        assert all(abs(x - far_x) > 104 or abs(y - far_y) > 78 for far_x, far_y in boxes[:at])


def test_a_pen_map_has_a_door_or_a_staircase_for_each_way():
    world = load(FEATURES)
    plan = read_pen(write_pen(plan_of(world)), "features.pen")
    for way in world.exits:
        room = plan.rooms[way.start]
        stairs = [thing for thing in room.things if isinstance(thing, chisel.Staircase)]
        assert way.end in [each.leads_to for each in (*room.doors, *stairs)]


def damaged(chance):
    lines = FEATURES.splitlines()
    words = [*FEATURES.split(), *":(){}-,>%\t\0", "", "  ", "\u0130", "\ufb01", "9" * 50]
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(lines))
        parts = lines[at].split(" ")
        where = chance.randrange(len(parts))
        parts[where : where + chance.randint(0, 2)] = chance.choices(words, k=chance.randint(0, 2))
        lines[at] = chance.choice([" ".join(parts)] * 4 + [chance.choice(lines), ""])
    return "\n".join(lines)


def test_any_damage_gives_errors_at_real_places_or_a_whole_world():
    chance = random.Random(1)
    sound = 0
    for _ in range(120):
        text = damaged(chance)
        reading = read(text)
        assert draw(reading.world, reading.sound).startswith("<svg")
        for each in reading.diagnostics:
            assert each.message and each.column <= len(each.source) + 1
        if reading.sound:
            sound += 1
            assert write_pen(plan_of(reading.world))
            assert all(rule.effects for rule in reading.world.rules)
    assert 10 < sound < 110
