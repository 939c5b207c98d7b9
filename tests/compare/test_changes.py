"""Changes between two programs' files."""

import random
from itertools import pairwise

import pytest

from pyadvent.compare import alignment, files, texts
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program

TABBED = """\
C\tADD THEM UP
\tDO 10 I=1,5
10\tK=K+I\t! THE SUM
\tTYPE 20,
\t1 K
20\tFORMAT(' IT IS ',I5)
\tEND
"""
ON_CARDS = """\
C     ADD THEM UP
      DO 10 I=1,5
   10 K=K+I   ! THE SUM
      TYPE 20,
     1 K
   20 FORMAT(' IT IS ',I5)
      END
"""


def program(**contents):
    named = {name.replace("_", "."): text for name, text in contents.items()}
    return Program.from_files(
        {n: t.encode() if isinstance(t, str) else t for n, t in named.items()}
    )


def pairs(left, right):
    return [(pair.left, pair.right, pair.changes) for pair in files.compare(left, right)]


def routine(name):
    body = "".join(f"      {name}{n}={n}\n" for n in range(6))
    return f"      SUBROUTINE {name}\n{body}      RETURN\n      END\n"


@pytest.mark.parametrize(
    "other",
    [
        ON_CARDS,
        TABBED.expandtabs().replace("        1", "     1"),
        TABBED.replace("\n", "\r\n"),
        TABBED.replace("\n", "\r"),
        "\ufeff" + TABBED.replace("\n", "  \n") + "\x1a",
        TABBED.replace("\tTYPE", "\f\tTYPE"),
        TABBED.replace("\tTYPE", "\f\n\n\tTYPE").rstrip(),
    ],
)
def test_what_tapes_and_editors_do_is_no_change(other):
    (pair,) = files.compare(program(a_for=TABBED), program(a_for=other))
    assert pair.changes == 0
    left, right, _ = pair.difference
    assert [line.shown for line in left] == [line.shown for line in right]
    assert [line.number for line in left] == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("IT IS", "IT  IS", 5), ("10\tK", "11\tK", 2), ("\t1 K", "\t K", 4), ("ADD", "Add", 0)],
)
def test_a_small_change_is_found_whatever_the_format(old, new, line):
    for original in TABBED, ON_CARDS:
        (pair,) = files.compare(program(a_for=original), program(a_for=TABBED.replace(old, new)))
        assert pair.difference.changes == [(line, line + 1, line, line + 1)]


def test_in_data_blanks_and_blank_lines_count_but_tabs_and_line_ends_do_not():
    def changes(data):
        return pairs(program(a_for=TABBED, d_dat="1 2\n3 4\n"), program(a_for=TABBED, d_dat=data))

    counts = [changes(data)[1][2] for data in ("1\t2\r\n3 4\0\0", "1  2\n3 4\n", "1 2\n\n3 4\n")]
    assert counts == [0, 1, 1]


def test_a_new_routine_is_one_change_from_its_heading_to_its_end():
    before = TABBED + routine("ONE")
    after = before.replace("ONE3=3", "ONE3=4") + "\n" + routine("TWO")
    (pair,) = files.compare(program(a_for=before), program(b_for=after))
    assert pair.difference.changes == [(11, 12, 11, 12), (16, 16, 16, 26)]
    assert texts.routines(pair.difference) == ["ONE", "TWO"]


def test_files_are_paired_by_name_and_then_by_their_lines():
    left = program(main_for=TABBED, x_for=routine("A"), y_for=routine("B"), gone_for=routine("C"))
    right = program(MAIN_FOR=ON_CARDS, q_for=routine("B"), p_for=routine("A").replace("=3", "=9"))
    assert pairs(left, right) == [
        (["main.for"], ["MAIN.FOR"], 0),
        (["y.for"], ["q.for"], 0),
        (["x.for"], ["p.for"], 1),
        (["gone.for"], [], 1),
    ]


def test_files_that_were_cut_from_one_are_joined_in_its_order():
    whole = program(all_for=TABBED + routine("A") + routine("B"))
    parts = program(b_for=routine("B"), main_for=TABBED, a_for=routine("A"))
    assert pairs(whole, parts) == [(["all.for"], ["main.for", "a.for", "b.for"], 0)]


def test_binary_and_large_files_are_only_said_to_differ():
    large = b"1\n" * (files.MAX_LINES + 1)
    left = program(a_for=TABBED, same_bin=b"\0\1", other_bin=b"\xff", big_dat=large)
    right = program(a_for=TABBED, same_bin=b"\0\1", other_bin=b"text", big_dat=large + b"2")
    found = [(p.form, p.changes, p.difference) for p in files.compare(left, right)][1:]
    assert found == [("binary", 0, None), ("binary", 1, None), ("large", 1, None)]


def test_two_worlds_are_compared_as_written_and_a_world_with_fortran_as_compiled():
    garden, skerry, nim = map(catalogue.load, ["garden", "skerry", "nim"])
    assert pairs(garden, skerry)[0][:2] == (["garden.world"], ["skerry.world"])
    assert pairs(garden, nim)[0][:2] == (["garden.for"], ["nim.for"])


def test_the_changes_turn_one_text_into_the_other():
    dice = random.Random(14)
    for _ in range(300):
        words = [f"W{n}" for n in range(dice.choice([2, 5, 40]))] + [""]
        old = [*dice.choices(words, k=dice.randrange(40)), "LAST"]
        new = [dice.choice(words) if dice.random() < 0.1 else w for w in old if dice.random() < 0.9]
        new.append("LAST")
        read = (texts.read("d", "\n".join(side), is_fortran=False) for side in (old, new))
        changes = texts.difference(*read, is_fortran=False).changes
        for start, end, new_start, new_end in reversed(changes):
            old[start:end] = new[new_start:new_end]
        assert old == new


def test_a_long_file_with_no_unique_line_is_matched_closely():
    old = [str(n % 3) for n in range(40_000)]
    new = ["first", *old[:20_000], "middle", *old[20_000:], "last"]
    found = alignment.matches(old, new)
    assert len(found) == len(old)
    assert all(a < c and b < d and old[a] == new[b] for (a, b), (c, d) in pairwise(found))


def test_from_11_to_23_march(historic):
    source, data = files.compare(historic("crowther-03-11"), historic("crowther-03-23"))
    assert source.difference.changes == [(702, 703, 702, 703), (727, 727, 727, 746)]
    assert texts.routines(source.difference) == ["GETIN", "SHIFT"]
    assert data.is_identical


def test_the_caves_files_stand_together_beside_woodss_one(historic):
    source, data = files.compare(historic("woods"), catalogue.load("cave"))
    assert source.left == ["advent.for"]
    assert source.right[0] == "main.for"
    assert "cave.inc" in [name.lower() for name in source.right]
    assert (data.left, data.changes) == (["ADVENT.DAT"], 0)


def test_sequence_numbers_are_no_change():
    numbered = "".join(f"{n:04}0\t{line}\n" for n, line in enumerate(TABBED.splitlines(), 1))
    found = files.compare(program(a_for=numbered), program(a_for=ON_CARDS.replace("1,5", "1,6")))
    assert [pair.changes for pair in found] == [1]
