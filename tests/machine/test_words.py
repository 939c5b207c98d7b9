import random

import pytest

from pyadvent.machine.memo import Memo
from pyadvent.machine.words import (
    BLANKS,
    LARGEST,
    SMALLEST,
    octal,
    pack,
    shift,
    sixbit,
    unpack_all,
    wrap,
)


@pytest.mark.parametrize(
    ("text", "words"),
    [("ABCDE", "406050342212"), ("NO", "472364020100"), ("ABCDEA", "406050342212 405004020100")],
)
def test_text_is_packed_from_the_left(text, words):
    assert " ".join(map(octal, pack(text))) == words


def test_no_text_is_one_blank_word():
    assert pack("") == [BLANKS]


def test_any_text_survives_packing():
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chr(chance.randrange(128)) for _ in range(5 * chance.randint(1, 4)))
        words = pack(text)
        assert unpack_all(words) == text
        assert all(SMALLEST <= word <= LARGEST and word % 2 == 0 for word in words)


def test_words_wrap():
    assert [wrap(LARGEST + 1), wrap(SMALLEST - 1), wrap(2**36 - 1)] == [SMALLEST, LARGEST, -1]


def test_sixbit():
    assert sixbit(wrap(0o414466455664)) == "ADVENT"


@pytest.mark.parametrize(
    ("word", "places", "result"),
    [(1, 35, SMALLEST), (-1, -1, LARGEST), (-1, 36, 0), (-1, -36, 0), (1, LARGEST, 0), (-5, 0, -5)],
)
def test_shift_is_logical(word, places, result):
    assert shift(word, places) == result


def test_a_memo_stays_within_its_capacity():
    memo = Memo(str, 3)
    assert [memo[n] for n in range(10)] == list("0123456789")
    assert len(memo) <= 3
