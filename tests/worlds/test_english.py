import pytest

import pyadvent
from tests.english.translating import sent
from tests.worlds.samples import say, start

SHED = """
    map:
      A
    item brass key
      carried
    item iron key
      in A
    item jack in the box
      in A
      alias: toy, Punch's head
    item look
      in A
    item gold key
"""


@pytest.fixture(scope="module")
def shed():
    return start(SHED)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("inventory; INV; i; take inventory", "INVENTORY"),
        ("take iron key; PICKUP the key; Pick Up a key; pick the key up; get key!", "TAKE IRONKEY"),
        ("drop key; leave my brass key; put down key; please put the key down", "DROP BRASSKEY"),
        ("use toy; u jack in the box; use punchs head", "USE BOX"),
        (
            "use brass key in toy; u brass on jack in the box; use brass key toy",
            "USE BRASSKEY ON BOX",
        ),
        ("use jack in the box on the iron key", "USE BOX ON IRONKEY"),
        ("open toy; o toy; open toy with iron key", "OPEN BOX"),
        ("close toy; cl toy", "CLOSE BOX"),
        ("examine toy; ex toy; x toy; look at the toy; l toy", "EXAMINE BOX"),
        ("n; North; go n; move north; go to the north", "N"),
        ("s; go south", "S"),
        ("e; east", "E"),
        ("w; move west.", "W"),
        ("u; go up", "U"),
        ("look; l; look around", "LOOK"),
        ("doors", "DOORS"),
        ("help; h; ?", "HELP"),
        ("quit; q", "QUIT"),
        ("take look", "TAKE LOOK"),
        ("take everything", "TAKE ALL"),
        ("x key", "Which do you mean: the brass key or the iron key?"),
        ("take gold", "There is no gold here."),
        ("take; take the", "Take what?"),
        ("use toy on irom key", "There is no irom key here. Did you mean the iron key?"),
        ("tkae key", "Sorry, I don't understand 'tkae'. Did you mean TAKE?"),
        ("take toy and key; x all", "One thing at a time, please."),
        ("eat toy", "EAT BOX"),
        ("drop it", "I don't know what 'it' means just now."),
        ("go north please; I want to go north; head northwards", "N"),
        ("search; search the room; search walls", "SEARCH"),
        ("go north east; north-east; ne", "GO NE"),
        ("where am I?; take a look; look at the room; look north", "LOOK"),
        ("look inside the toy; inspect toy; take a look at the toy", "EXAMINE BOX"),
        ("put the key on the floor; drop the key here; get rid of the key", "DROP BRASSKEY"),
        ("pick the toy; take the toy off the floor", "TAKE BOX"),
        ("take the toy out of the bag; drop key in bag", "There is no bag here."),
        ("drop key. take toy; look. north; up. down", "One thing at a time, please."),
        ("put toy", "Say where too, as in PUT this IN or ON that."),
        ("go north then east; take toy then n", "One thing at a time, please."),
        ("  ; ...", "Say what to do, or HELP."),
    ],
)
def test_a_world(shed, lines, expected):
    assert {sent(shed, line) for line in lines.split("; ")} == {expected}


def test_with_takes_two_items_in_either_order_and_it_is_the_last_one():
    job = start("map:\n A\nitem key\n in A\nitem door\n in A\nuse key on door\n say: Click.")
    for verb in ("use", "open", "unlock"):
        assert say(job, f"{verb} the door with the key") == "Click."
    assert say(job, "use key with door") == say(job, "give key to door") == "Click."
    assert say(job, "use door on key") == "You can't use that here."
    assert say(job, "x key", "pick it up") == "You take the key."
    assert say(pyadvent.restore(job.save()), "use it on the door") == "Click."


YARD = """
    map:
      b-A-c
    room A: Yard
      text: A path leads to a gate.
      shut east: The padlock holds.
      secret west
    room b: Vault
    room c: Open road
    item key
      carried
    item knife
      carried
    item rope
      in A
    use key
      open A east
    use knife on rope
      say: Snip.
"""
WHICH_WAY = "Which way? DOORS lists the ways out."


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("unlock the gate with the key; use key in padlock; use the key to escape", "USE KEY"),
        ("cut the rope with the knife; use the knife to cut the rope", "USE KNIFE ON ROPE"),
        ("drop the knife on the rope", "USE KNIFE ON ROPE"),
        ("drop the key on the path", "DROP KEY"),
        ("take the knife from the rope", "TAKE KNIFE"),
        ("use key on rope", "USE KEY ON ROPE"),
        ("use knife on gate", "You can't use that here."),
        ("use key on rpoe", "There is no rpoe here. Did you mean the rope?"),
        (
            "open gate; take path; close the gate with the key",
            "That is part of the scene: you can only USE something on it.",
        ),
        ("look at the gate", "You see nothing special about that."),
        (
            "go to the road; enter the open road; walk east to the gate; go through the east door",
            "E",
        ),
        ("go east take rope; go east twice", WHICH_WAY),
        ("go to the vault; go up the path; get out of the road; go back", WHICH_WAY),
    ],
)
def test_tools_scenery_and_places(lines, expected):
    job = start(YARD)
    assert {sent(job, line) for line in lines.split("; ")} == {expected}


@pytest.mark.parametrize("line", ["nonsense", "northern", "quitter", "waiter"])
def test_a_prefix_is_no_command(shed, line):
    assert sent(shed, line).startswith("Sorry")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("go north up the steps", "N"),
        ("I go north again", "N"),
        ("go back north", "N"),
        ("go north to the yard", "N"),
        ("go east to the yard", "Which way? DOORS lists the ways out."),
        ("take this rope with me", "TAKE ROPE"),
        ("put the whistle down on the ground", "DROP WHISTLE"),
        ("quit the game", "QUIT"),
    ],
)
def test_small_words_count_only_where_they_change_the_meaning(line, expected):
    assert sent(pyadvent.start("skerry"), line) == expected
