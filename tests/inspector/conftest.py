from textwrap import dedent

import pytest

import pyadvent
from pyadvent.inspector import Inspector
from tests.job.games import CLOCK, inputs, play

# Adds up the squares of the numbers typed.
SUMS = """\
      COMMON /SUMS/ TOTAL, SEEN(3)
      INTEGER TOTAL, SEEN, SQUARE
   10 ACCEPT 20, N
   20 FORMAT (I)
      IF (N.EQ.0) STOP
      CALL ADD(N)
      TYPE 30, SQUARE(N),
     1  TOTAL
   30 FORMAT (' SQUARE', I4 / ' TOTAL', I5)
      GOTO 10
      END
      SUBROUTINE ADD(K)
      COMMON /SUMS/ SUM, LAST(3)
      INTEGER SUM, SQUARE
      SUM = SUM + SQUARE(K)
      DO 10 I = 1, 2
   10 LAST(I) = LAST(I+1)
      LAST(3) = K
      RETURN
      END
      INTEGER FUNCTION SQUARE(M)
      SQUARE = M*M
      RETURN
      END
"""


@pytest.fixture
def inspect_source():
    """An inspector of a program in the file t.for, which has been sent some lines."""

    def inspect(source, *lines, disk=None, opened=True):
        program = pyadvent.Program("t", [("t.for", dedent(f"C\n{source}")[2:])], disk)
        job = pyadvent.Job(program, clock=CLOCK)
        if opened:
            job.finish()
        for line in lines:
            job.send(line)
        return Inspector(job)

    return inspect


@pytest.fixture
def sums(inspect_source):
    return inspect_source(SUMS, "2", "3", "4")


@pytest.fixture
def cave():
    """An inspector of the built-in cave, so many turns into the winning game."""

    def inspect(turns):
        return Inspector(play("cave", *inputs("woods-win")[:turns]))

    return inspect
