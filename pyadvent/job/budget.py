"""Limits on how much a run may do."""

from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job.checkpoints import END
from pyadvent.programs.program import Program


class Budget(NamedTuple):
    """How much a run may do before it is taken for an endless loop."""

    statements: int = 10_000_000
    characters: int = 200_000

    def passed(self, statements: int, characters: int) -> str | None:
        """Which of its limits so much passes, in words."""
        if statements > self.statements:
            return f"{self.statements:,} statements"
        if characters > self.characters:
            return f"{self.characters:,} printed characters"
        return None


UNLIMITED = Budget(END, END)
# For replaying an untrusted save. A winning game of Adventure takes under a hundredth of each.
CAP = Budget(statements=50_000_000, characters=32_000_000)


def cap_for(program: Program, cap: Budget) -> Budget:
    """A program of the catalogue whose turns are long has more statements. No save can ask so."""
    factor = program.manifest.cap_factor if program.edition and cap == CAP else 1
    return cap._replace(statements=cap.statements * factor)


class Runaway(Error):
    """A turn used up its budget, and was taken back."""
