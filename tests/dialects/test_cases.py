"""Small programs print what they printed under DEC's own compilers, on a simulated PDP-10.

    fortran4/NAME.f40    F40 27, with LIB40 31
    fortran4/NAME.f66    FORTRAN-10 1A, with FOROTS 4A; `list_out` and `namelist` by FORTRAN-20 11
                         with /F66
    fortran77/NAME.out   FORTRAN-20 11

`NAME.in` was typed, and is echoed in the first two. The recordings leave out empty lines, trailing
blanks and the run-time system's messages, and have tabs expanded. Never write one from our output.
"""

from pathlib import Path

import pytest

from tests.cli.commands import pyadvent_command

OPTIONS = {
    ".f40": ["--dialect", "f40", "--echo"],
    ".f66": ["--dialect", "f66", "--echo"],
    ".out": ["--dialect", "f77"],
}
RECORDINGS = sorted(path for path in Path(__file__).parent.glob("*/*") if path.suffix in OPTIONS)


def lines(text):
    return [line.expandtabs().rstrip() for line in text.split("\n") if line.strip()]


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.name)
def test_a_program_prints_what_it_did_on_the_pdp_10(recording, tmp_path):
    typed = recording.with_suffix(".in")
    status, out, err = pyadvent_command(
        *("run", recording.with_suffix(".for"), *OPTIONS[recording.suffix]),
        *("--disk", tmp_path, "--clock", "1977-06-04 12:00"),
        typed=typed.read_bytes() if typed.exists() else b"",
    )
    assert lines(out) == lines(recording.read_bytes().decode()), err
    assert status == 0, err
