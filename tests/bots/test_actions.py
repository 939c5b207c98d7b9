"""Valid actions: the same as by trying every candidate, and none for what happens anyway."""

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.bots.action_notes import action_notes
from pyadvent.fortran.watch import every_variable
from pyadvent.job.budget import Budget
from pyadvent.programs import catalogue
from pyadvent.programs.lens import LensError
from pyadvent.programs.manifest import Manifest
from tests.bots.plain_actions import plain_valid_actions, wander
from tests.job.games import inputs
from tests.programs.detours import DETOURS, route
from tests.solver.generated import generated, program_of

CLOCK = "1977-06-04T12:00"
WIN = inputs("woods-win")
TO_THE_GRATE = ["no", "in", "take lamp", "out", "s", "s", "s"]
YARD = """\
map:
    A-b-c

room A: Hall
  start
room b: Yard
room c: Shed

item coin
  in A
"""


def played(lines, program="cave", **options):
    env = Env(program, **(options or {"clock": CLOCK}))
    for line in lines:
        if "=" in line:
            name, word = line.split("=")
            image = env.program.image
            env.job.deposit(image.variables[image.main][name].address, int(word))
        else:
            env.step(line)
    return env


def world(text):
    return Env(pyadvent.Program("yard", [("yard.world", YARD + text)]), 1)


def before(command):
    return WIN[: WIN.index(command)]


def check(env):
    assert env.get_valid_actions() == plain_valid_actions(env)


# Against the plain way


@pytest.mark.parametrize(("name", "every"), [("cave", 61), ("woods", 151)])
def test_the_winning_game_and_walks_from_it(historic, name, every):
    env = played([], historic(name))
    for turn, line in enumerate(WIN):
        if turn % every == 0:
            walker = env.copy()
            for _ in wander(walker, turn, 2):
                check(walker)
        env.step(line)


@pytest.mark.parametrize("detour", DETOURS)
def test_rules_that_a_walk_seldom_reaches(detour):
    start, steps = route(detour)
    check(played(start + steps[:-1]))


@pytest.mark.parametrize(
    ("name", "steps"),
    [("crowther", 2), ("brown", 2), ("garden", 3), ("cloak", 2)],
)
def test_walks_in_other_games(historic, name, steps):
    env = Env(historic(name), seed=3)
    for _ in wander(env, 3, steps):
        check(env)


@pytest.mark.parametrize("seed", [0, 1, 2, 5])  # the others end as they start
def test_worlds_drawn_by_lot(seed):
    env = Env(program_of(generated(seed, items=3, rules=10)), seed=1)
    for _ in wander(env, seed, 5):
        check(env)


@pytest.mark.parametrize("half", ["food", "take", "say", "food zzzz"])
def test_a_half_typed_command(half):
    check(played(["no", "in", "take lamp", half]))


def test_plain_english():
    check(played(["no", "in", "take lamp", "take bottle"], clock=CLOCK, english=True))


def test_an_edited_cave_may_have_taught_a_verb_new_things():
    cave = catalogue.load("cave")
    rub = "16 IF (THING.NE.LAMP) STOCK = 76"
    files = [(name, text.replace(rub, "16 STATE(THING) = 1")) for name, text in cave.files]
    assert "rub keys" in played(["no", "in"], cave.edited(files)).get_valid_actions()


# What happens whatever is typed


def test_a_dwarf_who_is_about_to_appear():
    env = played(["no", "in", "take lamp", "light", "plugh", "look"], seed=17)
    assert "AXE" in env.copy().step("north")[0]
    valid = env.get_valid_actions()
    assert valid == ["east", "south", "west", "plugh", "plove", "drop lamp", "extinguish lamp"]


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_no_dwarf_or_pirate_makes_a_blocked_way_valid(historic, name):
    """The snake's way rolls the dice, and so meets other luck than a wall does."""
    env, changes = played(before("DROP BIRD"), historic(name)), 0
    for _ in range(40):
        state, hash_before = env.get_state(), env.get_world_state_hash()
        assert not {"north", "south", "west", "northwest"} & {*env.get_valid_actions()}
        env.step("north")
        changes += env.get_world_state_hash() != hash_before
        env.set_state(state)
        env.step("zzzz")
    assert changes


@pytest.mark.parametrize(
    ("lines", "timer"),
    [
        (["no", "in", "take lamp", "light"], "POWER=1"),
        ([*before("DROP BIRD"), "UNSEEN=0"], "LEFT=1"),
    ],
    ids=["the lamp runs out", "the exits shut"],
)
def test_a_clock_that_runs_out_adds_nothing(lines, timer):
    quiet, env = played(lines), played([*lines, timer])
    assert {*env.get_valid_actions()} <= {*quiet.get_valid_actions()}
    assert "drop lamp" in env.get_valid_actions()
    hash_before = env.get_world_state_hash()
    env.step("zzzz")
    assert env.get_world_state_hash() != hash_before


def test_a_hint_that_is_about_to_be_offered():
    env = played(TO_THE_GRATE)
    valid = env.get_valid_actions()
    for _ in range(3):
        assert env.get_valid_actions() == valid
        env.step("look")
    assert env.get_valid_actions() == ["yes", "no"]


def test_if_no_command_matters_an_idle_one_is_given():
    assert played(["no", "POWER=-1"]).get_valid_actions() == ["look"]  # the game is about to end


def test_the_thief_and_the_troll(historic):
    env = Env(historic("dungeon"), seed=1)
    way = "n,e,open window,w,w,take lamp,move rug,open trap door,d,light lamp,e"
    for line in way.split(","):
        env.step(line)
    for _ in range(3):
        assert not {"up", "down", "wave lamp", "shake lamp"} & {*env.get_valid_actions()}
        env.step("zzzz")


def test_a_worlds_timer():
    env = world("timer fuse: 1 turn\n  remove coin\n\nat start\n  start fuse\n")
    assert env.get_valid_actions() == ["east"]  # the coin goes, even from the hand
    assert "take coin" in world("").get_valid_actions()


def test_a_reply_by_chance_beside_a_character_who_wanders():
    text = (
        "character cat\n  in b\n  wanders A, b, c\n\n"
        "instead of examine coin\n  if chance 1 in 2\n  say: Heads.\n"
    )
    env = world(text)
    for _ in range(20):
        assert env.get_valid_actions() == ["east", "take coin"]
        env.step("wait")


def test_a_wait_that_has_a_rule_is_valid():
    assert "wait" in world("instead of wait\n  remove coin\n").get_valid_actions()


# What the lens cannot see


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_the_chant_is_offered_word_by_word(historic, name):
    chant = ["fee", "fie", "foe", "foo"]
    assert "fee" not in played(["no"], historic(name)).get_valid_actions()
    env = played(before("FEE"), historic(name))
    for word in [*chant[:2], "look", *chant]:
        if word != "look":
            assert [each for each in env.get_valid_actions() if each in chant] == [word]
        env.step(word)
    assert env.job.view.place_of(56) == 92
    assert not {*chant} & {*env.get_valid_actions()}


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_the_axe_is_offered_beside_a_dwarf_whether_or_not_it_would_hit(historic, name):
    env = played(["no", "in", "take lamp", "light", "plugh", "look", "n"], historic(name), seed=17)
    assert "throw axe" not in env.get_valid_actions()
    env.step("take axe")
    assert "throw axe" not in env.get_valid_actions()
    image, replies = env.program.image, set()
    rooms = every_variable(image.variables, image.main)["DROOM" if name == "cave" else "DLOC"]
    env.job.deposit(rooms.address + 2, env.job.view.room)
    for _ in range(8):
        assert {"throw axe", "drop axe"} <= {*env.get_valid_actions()}
        replies.add("DODGES" in env.copy().step("throw axe")[0].upper())
        env.step("inventory")
    assert replies == {True, False}
    env.step("quit")
    assert env.get_valid_actions() == ["yes", "no"]


# Questions


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_an_open_question_and_which_is_part_of_the_state(historic, name):
    env = played(TO_THE_GRATE, historic(name))
    state, hashes = env.get_state(), [env.get_world_state_hash()]
    for lines in (["quit"], ["look"] * 3, ["look"] * 3 + ["yes"]):
        env.set_state(state)
        for line in lines:
            env.step(line)
        assert env.job.view.asking
        hashes.append(env.get_world_state_hash())
        env.step("what")
        assert env.get_world_state_hash() == hashes[-1]
        env.step("no")
        assert (env.get_world_state_hash(), env.job.view.asking) == (hashes[0], False)
    assert len(set(hashes)) == 4


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_the_dragons_question_takes_any_command(historic, name):
    env = played([*before("KILL DRAGON"), "kill dragon"], historic(name))
    valid = env.get_valid_actions()
    assert env.job.view.asking
    assert valid[:2] == ["yes", "no"]
    assert "drop lamp" in valid


def test_two_questions_that_one_statement_asks():
    env = played(["no", "quit"])
    first, image = env.get_world_state_hash(), env.program.image
    env.job.deposit(image.variables["AGREES"]["QUERY"].address, 83)
    assert env.get_world_state_hash() != first


# A program of one's own

SOURCE = """\
\tIMPLICIT INTEGER (A-Z)
\tDIMENSION PLACE(2), FAR(900)
\tDATA PLACE/1,1/, LOC/1/
1\tACCEPT 2, VERB
2\tFORMAT(A1)
\tIF(VERB.EQ.'F') FAR(900)=1
\tIF(VERB.EQ.'G') PLACE(1)=PLACE(1)+FAR(900)
3\tIF(VERB.EQ.'L') GO TO 3
\tIF(VERB.EQ.'C') PLACE(2)=2
\tIF(VERB.EQ.'C') FAR(99999*LOC)=1
\tIF(VERB.EQ.'T') PLACE(1)=-1
\tIF(VERB.EQ.'R' .AND. RAT.NE.0) PLACE(2)=0
\tRAT=1
\tGO TO 1
\tEND
"""
LENS = {
    "room": "LOC",
    "words": {"FILL": 2001, "GUESS": 2002, "LOOP": 2003, "CRASH": 2004, "TAKE": 2005, "REST": 2006},
    "things": {"place": "PLACE(1)", "names": {"1": "rake", "2": "hose"}},
}


def own(notes=None):
    disk = {"ACTIONS.TOML": notes.encode()} if notes else {}
    return pyadvent.Program("own", [("own.for", SOURCE)], disk, manifest=Manifest(lens=LENS))


def test_one_trial_leaves_nothing_to_the_next_and_one_that_fails_is_not_valid():
    assert Env(own(), budget=Budget(statements=1000)).get_valid_actions() == ["take"]


def test_a_program_may_bring_its_own_notes():
    def valid(notes):
        return played(["x"], own(notes), budget=Budget(statements=1000)).get_valid_actions()

    assert valid(None) == ["take", "rest"]
    assert valid('calm = [{ set = "RAT = 0" }]') == ["take"]
    assert valid('\ufeff\r\n[[calm]]\r\nset = "rat = 0"\r\n') == ["take"]
    assert valid('unseen = [{ command = "Guess", when = "RAT.EQ.1" }]') == ["take", "rest", "guess"]
    assert valid('verbs.take.when = "LOC.EQ.2"') == ["rest"]


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("idle = 1", "actions.idle must be text"),
        ('calm = [{ set = "RAT" }]', "is an assignment"),
        ('calm = [{ set = "MOUSE = 0" }]', "does not fit the program"),
        ('calm = [{ set = "RAT = 0", each = [1, 99999] }]', "for up to 1000 words"),
        ('unseen = [{ command = "rest" }]', "needs a command, and when"),
        ("verbs.fly.things = []", "no verb of the lens"),
    ],
)
def test_notes_that_are_wrong_say_why(notes, message):
    with pytest.raises(LensError, match=message):
        action_notes(own(notes))
