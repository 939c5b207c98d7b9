"""The commonest functions of the library, for ordinary arguments.

The library rounds the host's 53-bit result to 27 bits. These series are good to 44, so they round
to the same real unless they fall very near a tie. Then they leave for Python, about once in 16,000.

Each method takes its operands from the stack, and leaves the bits of a real.
"""

from collections.abc import Sequence
from math import factorial, ldexp, log, pi, sqrt, tan
from struct import pack, unpack

from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import f64, i64
from pyadvent.compiler.wasm.frame import Frame
from pyadvent.compiler.wasm.reals import Reals

_MARGIN = 1 << 11  # in the last places of an f64

_LARGEST_EXPONENT = 85.0  # which keeps the exponential in range
_LARGEST_ANGLE = 2.0**20
# Pi in parts. The first two are short enough that their multiples are exact.
_PI_PARTS = ldexp(0x3243F6A8, -28), ldexp(0x885A308, -56), ldexp(0xD313198A2E037, -108)
_SQUARE_ROOT_OF_HALF: int = unpack("<q", pack("<d", sqrt(0.5)))[0]

_EXPONENTIAL = [1 / factorial(n) for n in range(14)]
_SINE = [(-1) ** n / factorial(2 * n + 1) for n in range(11)]
_LOGARITHM = [2 / (2 * n + 1) for n in range(11)]
_ARC_TANGENT = [(-1) ** n / (2 * n + 1) for n in range(20)]


class Elementary:
    def __init__(self, frame: Frame, reals: Reals) -> None:
        self._frame = frame
        self._emit = frame.emit
        self._reals = reals

    def exponential(self) -> None:
        x = self._hold()
        self._frame.leave_if(x, w.F_ABS, f64(_LARGEST_EXPONENT), w.F_GT)
        twos = self._hold(x, f64(1 / log(2)), w.F_MUL, w.F_NEAREST)
        self._series(self._hold(x, twos, f64(log(2)), w.F_MUL, w.F_SUB), _EXPONENTIAL)
        self._emit(w.AS_BITS, twos, w.TO_INTEGER, i64(52), w.SHL, w.ADD, w.AS_FLOAT)
        self._reals.round_unless_near_tie(_MARGIN)

    def logarithm(self, scale: float = 1.0) -> None:
        self._natural_logarithm()
        self._emit(f64(scale), w.F_MUL)
        self._reals.round_unless_near_tie(_MARGIN)

    def power(self) -> None:
        exponent = self._hold()
        self._natural_logarithm()
        self._emit(exponent, w.F_MUL)
        self.exponential()

    def _natural_logarithm(self) -> None:
        """It gives a float. With a fraction f near 1, the series is in (f - 1) / (f + 1)."""
        frame, x, twos = self._frame, self._hold(), self._frame.scratch()
        frame.leave_if(x, f64(0.0), w.F_LE)
        self._emit(x, w.AS_BITS, i64(_SQUARE_ROOT_OF_HALF), w.SUB, i64(52), w.SHR, twos.set)
        fraction = self._hold(x, w.AS_BITS, twos.get, i64(52), w.SHL, w.SUB, w.AS_FLOAT)
        one = f64(1.0)
        self._odd_series(
            self._hold(fraction, one, w.F_SUB, fraction, one, w.F_ADD, w.F_DIV), _LOGARITHM
        )
        self._emit(twos.get, w.TO_FLOAT, f64(log(2)), w.F_MUL, w.F_ADD)

    def sine(self, phase: float = 0.0) -> None:
        """Of the angle plus `phase` half turns."""
        x = self._hold()
        self._frame.leave_if(x, w.F_ABS, f64(_LARGEST_ANGLE), w.F_GT)
        halves = self._hold(x, f64(1 / pi), w.F_MUL, f64(phase), w.F_ADD, w.F_NEAREST)
        multiple = self._hold(halves, f64(phase), w.F_SUB)
        rest = self._hold(x, *(multiple + f64(part) + w.F_MUL + w.F_SUB for part in _PI_PARTS))
        self._odd_series(rest, _SINE)
        self._emit(w.AS_BITS, halves, w.TO_INTEGER, i64(63), w.SHL, w.XOR, w.AS_FLOAT)
        self._reals.round_unless_near_tie(_MARGIN)

    def arc_tangent(self) -> None:
        """The angle is taken from the nearest multiple of an eighth of a turn."""
        x, one = self._hold(), f64(1.0)
        size = self._hold(x, w.F_ABS)

        def by_size(small: bytes, middling: bytes, large: bytes) -> bytes:
            is_small, is_large = (
                size + f64(tan(pi / 8)) + w.F_LT,
                size + f64(tan(3 * pi / 8)) + w.F_GT,
            )
            return small + large + middling + is_large + w.SELECT + is_small + w.SELECT

        above = by_size(size, size + one + w.F_SUB, f64(-1.0))
        below = by_size(one, size + one + w.F_ADD, size)
        self._odd_series(self._hold(above, below, w.F_DIV), _ARC_TANGENT)
        self._emit(by_size(f64(0.0), f64(pi / 4), f64(pi / 2)), w.F_ADD, x, w.F_COPYSIGN)
        self._reals.round_unless_near_tie(_MARGIN)

    def _hold(self, *value: bytes) -> bytes:
        return self._frame.held(*value, type=w.F64)

    def _series(self, x: bytes, coefficients: Sequence[float]) -> None:
        *lower, highest = coefficients
        self._emit(f64(highest), *(x + w.F_MUL + f64(each) + w.F_ADD for each in reversed(lower)))

    def _odd_series(self, x: bytes, coefficients: Sequence[float]) -> None:
        self._series(self._hold(x, x, w.F_MUL), coefficients)
        self._emit(x, w.F_MUL)
