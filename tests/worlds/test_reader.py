import difflib
import random

import pytest

from pyadvent.english.words import MOST_COMPARED
from pyadvent.programs import catalogue
from pyadvent.worlds import load, read
from pyadvent.worlds.drawing import draw
from pyadvent.worlds.engine1.fortran import write_fortran
from tests.worlds.samples import start

BASE = "map:\n  A-b\nitem coin\n  in A\n"  # so a case starts in line 5
TURN = BASE + "counter fuel: 5\nevery turn\n "  # and this in line 7
GARDEN = catalogue.load("garden").files[0].text


def found(text):
    return [f"{d.line}:{d.column} {d.severity} {d.message}" for d in read(text).diagnostics]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "0:0 error a world needs a line 'map'"),
        ("map:\n A-", "2:3 error this link touches no room to its east"),
        ("map:\n A\n |", "3:2 error this link touches no room to its south"),
        (BASE + "room x", "5:6 error there is no room x on the map: draw its letter there"),
        (BASE + "It is old.", "5:1 error there is no keyword 'It'. If this line goes on with a"),
        (BASE + "  is hidden", "5:3 error leave out 'is': this line starts with 'hidden'"),
        (BASE + "  fixed in place", "5:9 warning this is what the player will be told: write 'f"),
        (BASE + "  locked with hat", "5:10 warning this is what the player will be told: write 'l"),
        (BASE + "character cat\n in A\n says: Mew.", "7:2 error there is no keyword 'says' here"),
        (TURN + "you win: Yes!", "7:2 error leave out 'you': this line starts with 'win'"),
        (TURN + "if in A then\n win", "7:10 error leave out 'then'"),
        (
            TURN + "start the fuse timer\ntimer fuse: 3",
            "7:8 error there is no timer 'the fuse timer'. Did you mean 'fuse'?",
        ),
        ("map:\n A-1", "2:4 error a map has letters for rooms"),
        ("map:\n A-A", "2:4 error room A is already on the map, in line 2"),
        ("map:\n A\n v", "3:2 error room v touches room A: put a link or a blank between them (a"),
        ("map:\n A-b\n c\td", "3:3 error draw the map with blanks"),
        ("map:\n Z", "2:2 error the game would start in room Z"),
        ("map:\n A" + " " * 200 + "b", "2:203 error a map may be at most 200"),
        (BASE + "rom A", "5:1 error there is no keyword 'rom'. Did you mean 'room'?"),
        (BASE + "hidden", "5:1 error indent 'hidden' under its room, item or rule"),
        (BASE + "  deadley", "5:3 error there is no keyword 'deadley'. Did you mean 'deadly'?"),
        (BASE + "    hidden", "5:5 error this line is indented under 'in'"),
        (BASE + "  carried", "5:3 error this item already has a place, in line 4"),
        (BASE + "  points lots", "5:10 error expected a number of points"),
        (BASE + "  text: 5 \u20ac", "5:11 error a teletype cannot print '\u20ac'"),
        (BASE + "  text: \x1b[2J", "5:9 error a teletype cannot print U+001B"),
        (BASE + "room a", "5:6 error there is no room a on the map, but there is a room A"),
        (BASE + "room A\n shut north", "6:7 error the map has no way north from room A"),
        (BASE + "room A\nroom A", "6:6 error room A is already described, in line 5"),
        (BASE + "item the Coin", "5:6 error there is already an item of this name, in line 3"),
        (BASE + "item player", "5:6 error 'player' has another meaning"),
        (BASE + "item " + "x" * 41, "5:6 error a name may have at most 40 characters"),
        (BASE + "item gem\n in coin", "6:2 error 'coin' needs the line 'container' to hold things"),
        (BASE + "item box\n opens\n in box", "7:2 error 'box' would be inside itself"),
        (BASE + "use con\n say: x", "5:5 error there is no item 'con'. Did you mean 'coin'?"),
        (BASE + "use coin on hat\n say: x", "5:13 error there is no item 'hat'"),
        (BASE + "use coin\n if in A", "5:5 error this rule does nothing"),
        (BASE + "use coin\n if lucky\n say: x", "6:5 error expected a condition"),
        (BASE + "use coin\n if lit is set\n say: x", "6:5 error there is no rule that sets 'lit'"),
        (BASE + "use coin\n say: x\n if in A", "7:2 error indent some effects under this 'if', or"),
        (BASE + "use coin\n win\n say: x", "7:2 error the game has ended before this line"),
        (BASE + "use coin\n reveal coin", "6:9 error 'coin' needs the line 'hidden' for this"),
        (BASE + "use coin\n move coin", "6:7 error expected where to"),
        (BASE + "use coin\n open A east", "5:5 warning this rule opens a way that is never shut"),
        ("map:\n A -b", "2:4 error this link touches no room to its west: join rooms with one"),
        (BASE + "author: Me", "5:1 error there is no keyword 'author' here: write 'credits:'"),
        (BASE + "room A\n A cold hall.", "6:2 error there is no keyword 'A'. A text starts with"),
        (BASE + "room Hall", "5:6 error expected a letter of the map, as in 'room b: Kitchen'"),
        (BASE + "item hat\n in A # high up", "6:7 error a remark needs a line of its own"),
        (BASE + "use coin\n open east", "6:7 error say from which room, as in 'b east'"),
        (
            BASE + "room b: Yard\nitem hat\n in Yarf",
            "7:5 error there is no room or item 'Yarf'. Did",
        ),
        (
            BASE + "room A: Yard\nroom b: Yard\nitem hat\n in yard",
            "8:5 error 'yard' may be room A or",
        ),
        (
            BASE + "room b: Box\nitem hat\n in box\nitem box\n opens",
            "7:5 error 'box' is both a room",
        ),
        (BASE + "title: " + "x" * 81, "5:1 error 'title' may have at most 80 characters"),
        (BASE + "  alias xx\n" * 21, "25:9 error an item may have at most 20 aliases"),
        (BASE + "  alias " + "x" * 1001, "5:9 error only a text may have over 1,000 characters"),
        (BASE + "use coin\n hide coin", "6:2 error there is no keyword 'hide' here: write"),
        (BASE + "room A\n Stairs go up.", "6:2 error there is no keyword 'Stairs'. A text starts"),
        (BASE + "item hat\n in inventory", "6:5 error an item that the player has is 'carried'"),
        (
            BASE + "room b: Great Hall\nuse coin\n if in hall\n win",
            "7:8 error there is no room 'hall'. Did you mean 'great hall'?",
        ),
        (
            BASE + "use coin\n if coin is here and lit is set\n win",
            "6:22 error there is no rule that sets 'lit'",
        ),
        (BASE + "use coin\n open A e", "5:5 warning this rule opens a way that is never shut"),
        (BASE + "  fixed: no", "5:10 warning this is what the player will be told"),
        ("map:\n A-b k", "2:6 warning room k (Room k) can't be reached"),
        ("map:\n A<b", "2:4 warning room b (Room b) can't be reached"),
        ("map:\n A-Z-b", "2:6 warning room b (Room b) can't be reached"),
        (BASE + "room b\n shut west", "2:5 warning room b (Room b) can't be reached"),
        (BASE + "  hidden", "3:6 warning 'coin' can never be found: no rule that can run reveals"),
        (BASE + "item gem", "5:6 warning 'gem' can never be found: it is not 'in' anything"),
        (BASE + "instead of rubbing coin: x", "5:12 error there is no verb 'rubbing'. Add an"),
        (BASE + "after takng coin: x", "5:7 error there is no verb 'takng'. Did you mean 'take'?"),
        (BASE + "after taking con\n remove it", "5:14 error there is no item 'con'. Did you mean"),
        (BASE + "after going nroth: x", "5:13 error there is no direction 'nroth'. Did you mean"),
        (BASE + "instead taking coin: x", "5:1 error expected 'instead of'"),
        (BASE + "after score: x", "5:7 error 'score' takes no time"),
        (BASE + "verb rub\nafter rubbing coin: x", "6:7 error 'rubbing coin' fits no verb"),
        (BASE + "verb rub something\n alias: wipe", "6:9 error like its verb, this needs one"),
        (BASE + "verb north", "5:6 error 'north' has another meaning"),
        (BASE + "verb hum\nverb sing, hum", "6:12 error a verb already has this phrase, in line 5"),
        (TURN + "if fule is 0: x", "7:5 error there is no counter 'fule'. Did you mean 'fuel'?"),
        (TURN + "if fuel is abve 3: x", "7:13 error there is no comparison 'abve'. Did you mean"),
        (TURN + "if in A or coin is hree: x", "7:21 error there is no state 'hree'. Did you mean"),
        (TURN + "if (in A or in b: x", "7:5 error the brackets of this condition do not pair up"),
        (TURN + "if in A or chance 5%: x", "7:5 error a chance needs an 'if' of its own"),
        (TURN + "if chance 3 in 2: x", "7:12 error expected a number from 1 to 2"),
        (TURN + "if in A\n say: x\n else\n say: y", "9:2 error this 'else' has no 'if' to go"),
        (TURN + "set fule to 3", "7:6 error there is no counter 'fule'"),
        (TURN + "set fuel", "7:6 error 'fuel' holds a number"),
        (TURN + "set fuel to 9 / fuel", "7:18 error expected digits"),
        (TURN + "set fuel to fuel*fuel*fuel", "7:14 error 'fuel*fuel*fuel' could overflow"),
        (TURN + "set fuel to " + "1+" * 50 + "1", "7:14 error a condition or a sum may have"),
        (TURN + "start fuel", "7:8 error there is no timer 'fuel'"),
        (TURN + "remove it", "7:9 error 'it' stands for nothing here"),
        (TURN + "say: {fule}", "7:2 warning this text will show its braces"),
        (TURN + "if in A: Hot.\n  remove coin", "8:3 warning this is printed as more of the text"),
        (TURN + "if fuel is 6\n win", "6:7 warning this rule never runs: its conditions"),
        (TURN + "if in A: x\n" + " else if in A: x\n" * 30, "37:2 error 'if' and 'else' may be"),
        (BASE + "after taking anything\n open it", "6:7 error 'it' could be any item"),
        (BASE + "on leaving A\n move player to b", "6:7 error the player is already on the way"),
        (BASE + "counter fuel: 9, from 0 to 5", "5:15 error expected a start from 0 to 5"),
        (BASE + "timer fuse\n win\nat start\n start fuse", "5:11 error expected its length"),
        (BASE + "timer fuse: 3 turns\n win", "5:7 warning this rule never runs: nothing starts"),
        (BASE + "room A\n exit east to b", "6:7 error the map already has a way east"),
        (BASE + "room A\n exit west to b\nroom b\n exit east: No.", "6:7 error room b has another"),
        (BASE + "room A\n exit nroth to b", "6:7 warning this makes a way called 'nroth'"),
        (BASE + "room A\n dark if dark", "6:7 error darkness can't depend on itself"),
        (BASE + "room A\n if in A\n  say: x\n  win", "8:3 error this 'if' can only add one text"),
        (BASE + "map\n c", "5:1 error each map but the first needs a name"),
        (BASE + "item gate\n door A east\n in A", "7:2 error this item already has a place"),
        (BASE + "item gate\n door A east\n locked", "2:5 warning room b (Room b) can't be"),
        (BASE + "item tray\n in A\n supporter\nitem cup\n in tray", "9:2 error things go 'on'"),
        (BASE + "item cat\n in A\n follows", "7:2 error there is no keyword 'follows' here"),
        (BASE + "character cat\n in A\n talk Miaow", "7:7 error put a colon before the answer"),
        (BASE + "after giving coin: x", "5:7 warning this rule never runs, as its verb does"),
        (BASE + "instead of anything: x\nafter waiting: y", "6:7 warning this rule never runs"),
        (BASE + "hint: Why?", "5:7 error this hint says nothing"),
        (BASE + "script\n north", "6:2 error there is no keyword 'north'. A command starts with"),
        (BASE + "after stroking coin: x", "5:7 error there is no verb 'stroking'. Add an entry"),
        (BASE + "each turn: x", "5:1 error there is no keyword 'each' here: write 'every'"),
        (BASE + "item box\n  in A\n container\n  opens", "7:2 error this line is indented less"),
        (TURN + "if coin is here It shines.", "7:18 error put a colon before the text"),
        (TURN + "if coin is held: x", "7:13 error there is no state 'held': write 'is carried'"),
        (TURN + "if coin in b: x", "7:10 error put 'is' before this"),
        (TURN + "move coin to hat\nitem top hat", "7:15 error 'hat' is an item"),
        (BASE + "before taking\n if it is coin: x", "6:5 error a condition can't ask which item"),
        (BASE + "after tkaing: x", "5:7 error there is no verb 'tkaing'. Did you mean 'take'?"),
        (TURN + "sya: No", "7:2 error there is no keyword 'sya'. Did you mean 'say'?"),
        (BASE + "verb g", "5:6 error 'g' has another meaning"),
        (BASE + "after searching coin: x", "5:7 error 'searching coin' fits no verb: write 'exam"),
        # An editor indents each line like the last.
        ("map:\n A-b\n room A: Hall\n  text: Cold.", "3:2 error take away the blanks before 'ro"),
        (BASE + "  item hat\n    in A", "5:3 error take away the blanks before 'item'"),
        (BASE + "room A\n item: coin", "6:2 error there is no keyword 'item' here: under each"),
        (BASE + "  text: Old.\n    fixed", "6:5 warning this is printed as more of the text"),
        (BASE + "room A\n text: Cold.\n\n  room b: Yard", "8:3 warning this is printed as more"),
        # One slip is one error, however much rests on it.
        (BASE + "itme lamp\n in A\nuse lamp\n win", "5:1 error there is no keyword 'itme'"),
        (BASE + "object lamp\n in A\nuse lamp\n win", "5:1 error there is no keyword 'object'"),
        (BASE + "  holder\nitem gem\n in coin", "5:3 error there is no keyword 'holder'"),
        (BASE + "counter fuel: x\nat start\n add 1 to fuel", "5:15 error expected a number"),
        (BASE + "use coin\n if lit is set\n sett lit", "7:2 error there is no keyword 'sett'"),
        (BASE + "use coin\n end\nuse coin\n win", "7:5 warning this rule never runs: an earlier"),
    ],
)
def test_a_mistake_has_its_line_and_column(text, expected):
    (diagnostic,) = found(text)
    assert diagnostic.startswith(expected)


def test_a_key_behind_its_own_door_is_noticed():
    door = "map:\n A-b\nroom A\n shut east\nuse key\n open A east\nitem key\n in "
    assert found(door + "A") == []
    assert found(door + "b") == ["2:4 warning room b (Room b) can't be reached"]


def test_a_key_that_is_never_needed_is_noticed():
    gate = BASE + "item gate\n door A east\n key coin\n"
    assert found(gate) == ["7:2 warning 'gate' opens without its key: add the line 'locked'"]
    for meant in (
        " locked",
        " open",
        "on entering b\n lock gate",
        "after locking gate: Safe.",
        "every turn if in b and gate is locked\n win",
    ):
        assert found(gate + meant) == []


def test_prose_may_go_on_with_a_word_that_is_also_a_keyword():
    assert found(BASE + '  text: It says "ONE"\n    in gold, and lies\n    on its side.') == []


def test_a_room_may_be_called_by_its_name_and_a_map_needs_no_indenting():
    world = """\
map:
{indent}A-b
{indent}  |
{indent}  c
room A: Garden
room b: Road to Rome
  shut south
item garden gnome
  in {A}
item key to heaven
  in {b}
use gnome {on} key
  if in {b}
  if {absent}
  open {b} south
  move key to heaven to {b}
  move player to {A}
"""
    short = world.format(indent=" ", A="A", b="b", on="on", absent="key is not in A")
    for a, b in ("the garden", "Road to Rome"), ("room A", "Room b"):
        long = world.format(indent="", A=a, b=b, on="with", absent=f"not key is in {a}")
        assert write_fortran(load(long)) == write_fortran(load(short))


def test_few_names_are_compared_in_full_with_a_misspelt_one(monkeypatch):
    compared, ratio = set(), difflib.SequenceMatcher.ratio
    monkeypatch.setattr(
        difflib.SequenceMatcher, "ratio", lambda it: compared.add(it.a) or ratio(it)
    )
    items = "".join(f"item thing{number}\n" for number in range(900))
    (mistake,) = found(f"{BASE}{items}use thign817\n say: x")
    assert mistake.endswith("Did you mean 'thing817'?") and 0 < len(compared) <= MOST_COMPARED


def test_one_reading_finds_every_mistake():
    places = [line.split()[0] for line in found(BASE + "room x\nitem hat\n in y\n fragil\n")]
    assert places == ["5:6", "7:5", "8:2"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n") + "\x1a",
        lambda text: text.replace("\nitem", "\n\f\nITEM").replace("text:", "Text"),
        lambda text: text.replace("\n", "\n    ").replace("title", "    title"),
        lambda text: text.replace("\n    in ", "\n\t\tin ").replace("'", "\u2019"),
        lambda text: text.replace("\n  in ", "\n# a remark\n  in: "),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(change):
    assert write_fortran(load(change(GARDEN))) == write_fortran(load(GARDEN))


@pytest.mark.parametrize(
    "data",
    [
        *(
            (GARDEN + "item hat\n text: It\u2019s old.").encode(each)
            for each in ("cp1252", "utf-16")
        ),
        b"{\\rtf1\\ansi\nmap:\\\n A\\\n}",
        b"PK\x03\x04\x14\n\x08",
    ],
    ids=["ansi", "unicode", "rtf", "docx"],
)
def test_a_file_of_another_kind_gets_one_error(data):
    (error,) = found(data.decode(errors="replace"))
    assert error.endswith("this file is not plain text in UTF-8: save it as that")


def test_a_world_may_be_a_txt_file():
    assert start(GARDEN, "garden.txt").program.title == "The Garden"


@pytest.mark.parametrize("text", ["x" * 400_001, "\n" * 12_002, "map:\n A\n" + "item\n" * 4000])
def test_limits(text):
    reading = read(text)
    assert not reading.sound and len(reading.diagnostics) <= 101


def test_damaged_worlds_give_errors_or_play():
    chance = random.Random(1)
    lines = catalogue.load("skerry").files[0].text.splitlines()
    words = [*" ".join(lines).split(), "", ":", "\t", "\0", "\u0130", "\ufb01", "-5", "9" * 50]
    played = 0
    for _ in range(60):
        changed = list(lines)
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(lines))
            parts = changed[at].split(" ")
            parts[chance.randrange(len(parts))] = chance.choice(words)
            changed[at] = chance.choice([" ".join(parts), chance.choice(lines), ""])
        reading = read("\n".join(changed))
        assert draw(reading.world, reading.sound).startswith("<svg")
        if reading.sound and played < 4:
            played += 1
            job = start("\n".join(changed))
            for line in chance.choices([*"nsew", "take all", *lines], k=40):
                if not job.finished:
                    job.send(line)
    assert played == 4
