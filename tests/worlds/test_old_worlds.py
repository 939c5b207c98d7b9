"""A file that the first release could read means the same today.

The digests were made by that release, of the FORTRAN that it wrote for these generated worlds.
"""

import hashlib

import pytest

from pyadvent.worlds import load
from pyadvent.worlds.engine1.fortran import write_fortran
from pyadvent.worlds.model import At, Flag
from tests.worlds.old_worlds import old_world

REFUSED = {96, 65, 102, 12, 144, 117, 86, 119, 124}  # by that release


def digest(text, length):
    return hashlib.sha256(text.encode()).hexdigest()[:length]


@pytest.mark.parametrize(
    ("first", "released"),
    [(0, "c149cc1e2055c3ed"), (50, "87445ca454ff9784"), (100, "eda20c4a28529068")],
)
def test_names_that_look_like_keywords_keep_their_meaning(first, released):
    seeds = [seed for seed in range(first, first + 50) if seed not in REFUSED]
    each = [digest(write_fortran(load(old_world(seed))), 8) for seed in seeds]
    assert digest("".join(each), 16) == released


def test_the_player_may_be_a_piano_and_a_flag_may_start_with_not():
    text = "map:\n A\nitem player piano\nuse piano\n"
    text += " if the player is in A\n if not(x) is set\n set not(x)"
    assert [guard.condition for guard in load(text).rules[0].guards] == [At(1, 1), Flag(1)]
