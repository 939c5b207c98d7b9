"""Moved to `library.signatures`."""

from pyadvent.machine.library.signatures import FUNCTIONS, SUBROUTINES

__all__ = ["FUNCTIONS", "SUBROUTINES"]
