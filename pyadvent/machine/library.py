"""The library's routines."""

from pyadvent.machine.signatures import FUNCTIONS, SUBROUTINES, Signature

__all__ = ["FUNCTIONS", "SUBROUTINES", "Signature"]
