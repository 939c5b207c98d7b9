import pytest

import pyadvent
from tests.english.translating import sent
from tests.job.games import inputs, play
from tests.worlds.samples import say


@pytest.fixture(scope="module")
def cave():
    job = play("cave", "no", "in")
    assert job.use_english()
    return job


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("pick up the lamp", "TAKE LAMP"),
        ("take the shiny brass lantern", "TAKE LANTERN"),
        ("take the set of keys", "TAKE KEYS"),
        ("pick up a bottle of water", "TAKE BOTTLE"),
        ("put the bird cage down", "DROP CAGE"),
        ("take out the lamp", "TAKE LAMP"),
        ("take the lamp out", "TAKE LAMP"),
        ("north east", "NE"),
        ("leave lamp", "DROP LAMP"),
        ("turn the lamp off", "OFF LAMP"),
        ("throw the axe at the dwarf", "THROW AXE"),
        ("take a look at the lamp", "EXAMINE LAMP"),
        ("read the magazine", "READ MAGAZINE"),
        ("use the keys on the grate", "UNLOCK GRATE"),
        ("use the rod", "The cave has no word USE. Say what to do with the rod."),
        ("move north", "NORTH"),
        ("go to the building", "BUILDING"),
        ("northeast", "NE"),
        ("go south west", "SW"),
        ("go up the stream", "UPSTREAM"),
        ("climb down the steps", "DOWN"),
        ("go out of the building", "OUT"),
        ("leave the building", "LEAVE"),
        ("drink from the stream", "DRINK"),
        ("switch off the light", "OFF"),
        ("give the food to the bear", "FEED BEAR"),
        ("where am I?", "LOOK"),
        ("pick it up", "TAKE"),
        ("unlock the grate using the keys", "UNLOCK GRATE"),
        ("open the grate with the set of keys", "OPEN GRATE"),
        ("use the keys to unlock the grate", "UNLOCK GRATE"),
        ("leave the bird chamber", "LEAVE"),
        ("leave the bird", "DROP BIRD"),
        ("put the bird in the cage", "TAKE BIRD"),
        ("catch the bird with the cage", "CATCH BIRD"),
        ("fill the bottle with water", "TAKE WATER"),
        ("put the lamp on the floor", "DROP LAMP"),
        ("go to the debris room", "DEBRIS"),
        ("go to the hall of the mountain king", "HALL"),
        ("cross the bridge", "CROSS"),
        ("follow the stream", "FOLLOW STREAM"),
        ("water the plant", "WATER PLANT"),
        ("water the plant with the bottle", "WATER PLANT"),
        ("oil the rusty door", "OIL DOOR"),
        ("go back inside", "INSIDE"),
        ("go back to the building", "BUILDING"),
        ("back to the building", "BUILDING"),
        ("go further south", "SOUTH"),
        ("keep going south", "SOUTH"),
        ("follow the stream south", "SOUTH"),
        ("walk down the road", "ROAD"),
        ("go out the door", "OUT"),
        ("climb up the steps", "UP"),
        ("climb up the plant", "CLIMB PLANT"),
        ("turn around", "turn around"),
        ("ok, now I go north again", "NORTH"),
        ("take this lamp with me too", "TAKE LAMP"),
        ("take all of the coins", "TAKE COINS"),
        ("light up the lamp", "LIGHT LAMP"),
        ("pour the water out", "POUR WATER"),
        ("throw the keys away", "DROP KEYS"),
        ("put the lamp down on the ground", "DROP LAMP"),
        ("drink water from the stream", "DRINK WATER"),
        ("give the bird some food", "FEED BIRD"),
        ("kill the snake with my bare hands", "KILL SNAKE"),
        ("where is the lamp?", "WHERE LAMP"),
        ("check my inventory", "INVENTORY"),
        ("save the game", "SAVE"),
        ('say "xyzzy"', "SAY XYZZY"),
        ("say the word xyzzy", "SAY XYZZY"),
        ("say thanks", "say thanks"),
        ("Yes, I would.", "YES"),
        ("no I don't", "NO"),
        ("No.", "NO"),
        ("No, thanks.", "NO"),
        ("yes, please", "YES"),
        ("N.", "N"),
        ("Eat!", "EAT"),
        ("take the red lamp", "No such item 'red lamp'. Did you mean the lamp?"),
        ("drop it", "I don't know what 'it' means just now."),
        ("use keys to lock grate", "The cave has no word USE. Say what to do with the keys."),
        ("kill dwarf with axe", "The cave reads only KILL DWARF, and would not know of the axe."),
        ("throw eggs to troll", "The cave reads only THROW EGGS, and would not know of the troll."),
        ("get bird out of cage", "The cave reads only TAKE BIRD, and would not know of the cage."),
        *[
            (line, "One thing at a time, please.")
            for line in (
                "take the keys and the lamp",
                "get keys, lamp",
                "get keys lamp",
                "go north then east",
                "drop bottle. eat food",
                "n. s",
            )
        ],
        *[
            (line, "Sorry, I don't understand that. Try a verb and one thing, or one way.")
            for line in (
                "go away from the building",
                "do not drop the lamp",
                "go north 2",
                "yes I do not",
            )
        ],
        ("ne", "ne"),
        ("i", "INVENTORY"),
        ("take botle", "No such item 'botle'. Did you mean the bottle?"),
        *[(line, line) for line in ("n", "y", "xyzzy", "say hello", "get lamp", "")],
    ],
)
def test_the_cave(cave, line, expected):
    assert sent(cave, line) == expected


def test_what_was_sent_is_kept_and_replays_without_the_setting(cave):
    job = cave.copy()
    job.send("pick up the lamp")
    restored = pyadvent.restore(job.save())
    assert restored.interpreter is None
    assert restored.present.typed == "pick up the lamp"
    assert restored.translation(restored.present) == "TAKE LAMP"
    assert [thing.word for thing in restored.view.carried] == ["LAMP"]


def test_the_setting_leaves_a_winning_game_alone():
    job = play("cave")
    job.use_english()
    say(job, *inputs("woods-win"))
    assert job.view.score == 350


def test_a_program_without_words_is_left_alone():
    assert not pyadvent.start("nim").use_english()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("take lamp, take keys, drop it", "DROP KEYS"),
        ("take keys, take lamp, out, south, drop it", "DROP LAMP"),
        ("take keys, take lamp, drop them", "DROP KEYS"),
        ("take keys, take lamp, light it", "LIGHT LAMP"),
        ("take keys, take lamp, drop lamp, pick it up", "TAKE LAMP"),
        ("take lamp, take food, eat it, drop it", "DROP LAMP"),
    ],
)
def test_it_is_the_thing_of_the_last_action(lines, expected):
    job = play("cave", "no", "in")
    job.use_english()
    say(job, *lines.split(", "))
    assert job.translation(job.present) == expected
