from random import Random

import pytest

from pyadvent_server.sms.texts import MAX_MESSAGE, gsm7, segments, split, unwrap
from pyadvent_server.sms.words import with_stand_ins

LONG = "A LINE THAT RUNS ALL THE WAY TO THE EDGE OF THE PAPER"


@pytest.mark.parametrize(
    ("output", "text"),
    [
        (f"\n{LONG}\nAND ON.  SO\tIT GOES.\n\n\nNEXT.\n", f"{LONG} AND ON. SO IT GOES.\nNEXT."),
        (f"{LONG} UNDER-\nNEATH\n", f"{LONG} UNDERNEATH"),
        ("YOU HOLD:\nA KEY\nA LAMP\n", "YOU HOLD:\nA KEY\nA LAMP"),
        (f"{LONG}\n  N     go north\n  S     go south\n", f"{LONG}\nN go north\nS go south"),
        (f"{LONG}\n-----\n", f"{LONG}\n-----"),
        ("\n \n", ""),
    ],
)
def test_unwrap(output, text):
    assert unwrap(output) == text


def test_gsm7():
    assert gsm7("`caf\u00e9`\t\u201cx\u201d \u4e2d\x07\n") == "'cafe' \"x\" U+4E2DU+0007\n"


def test_split_loses_no_word_and_passes_no_limit():
    random = Random(1)
    for _ in range(50):
        words = ["X" * random.randint(1, 20) for _ in range(random.randrange(500))]
        messages = split("".join(word + random.choice("  \n") for word in words))
        assert " ".join(messages).split() == words
        assert all(len(message) <= MAX_MESSAGE for message in messages)
    assert [len(message) for message in split("X" * 1600)] == [1600]
    assert [len(message) for message in split("X" * 1601)] == [1600, 1]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ('SAY "QUIT", OR TYPE HELP.', 'SAY "GIVEUP", OR TYPE GUIDE.'),
        ("HELP lists them: LOOK, QUIT", "GUIDE lists them: LOOK, GIVEUP"),
        ('Try "info".', 'Try "ABOUT".'),
        ("I CAN HELP. DO YOU WANT TO QUIT NOW?", None),
        ('I can help. A note says "help me".', None),
    ],
)
def test_stand_ins(text, offered):
    assert with_stand_ins(text) == (offered or text)


def test_segments_are_counted_as_they_are_charged():
    charged = {"": 1, "x" * 160: 1, "x" * 161: 2, "x" * 306: 2, "x" * 307: 3, "[" * 81: 2}
    assert {text: segments(text) for text in charged} == charged
    assert segments("x" * 1601) == 11 + 1
