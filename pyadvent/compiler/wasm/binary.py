"""The binary format of WebAssembly 1.0, as far as we use it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from struct import pack
from typing import NamedTuple

PAGE = 1 << 16

# Types
I32, I64, F64, VOID = b"\x7f", b"\x7e", b"\x7c", b"\x40"


def _codes(first: int, count: int) -> list[bytes]:
    return [bytes([code]) for code in range(first, first + count)]


# Instructions. Those with no prefix are on i64.
UNREACHABLE, _, BLOCK, LOOP, IF, ELSE = _codes(0x00, 6)
END, BR, BR_IF, BR_TABLE, RETURN, CALL = _codes(0x0B, 6)
DROP, SELECT = _codes(0x1A, 2)
I32_EQZ, I32_EQ, I32_NE, _, I32_LT_U = _codes(0x45, 5)
EQZ, EQ, NE, LT, LT_U, GT, GT_U, LE, LE_U, GE, GE_U = _codes(0x50, 11)
F_EQ, F_NE, F_LT, F_GT, F_LE, F_GE = _codes(0x61, 6)
I32_SUB = b"\x6b"
I32_AND, I32_OR, I32_XOR, I32_SHL = _codes(0x71, 4)
CLZ, _, _, ADD, SUB, MUL, DIV, DIV_U, REM, REM_U, AND, OR, XOR, SHL, SHR, SHR_U = _codes(0x79, 16)
F_ABS, F_NEG, _, _, F_TRUNC, F_NEAREST, F_SQRT = _codes(0x99, 7)
F_ADD, F_SUB, F_MUL, F_DIV, F_MIN, F_MAX, F_COPYSIGN = _codes(0xA0, 7)
TO_I32, FROM_I32, TO_INTEGER, TO_FLOAT = b"\xa7", b"\xad", b"\xb0", b"\xb9"
AS_BITS, AS_FLOAT = b"\xbd", b"\xbf"


@lru_cache(maxsize=4096)
def unsigned(number: int) -> bytes:
    """LEB128."""
    data = bytearray()
    while number > 127:
        data.append(number & 127 | 128)
        number >>= 7
    return bytes([*data, number])


def _signed(number: int) -> bytes:
    data = bytearray()
    while not -64 <= number < 64:
        data.append(number & 127 | 128)
        number >>= 7
    return bytes([*data, number & 127])


@lru_cache(maxsize=256)
def i32(number: int) -> bytes:
    return b"\x41" + _signed(number)


@lru_cache(maxsize=4096)
def i64(number: int) -> bytes:
    return b"\x42" + _signed(number)


def f64(number: float) -> bytes:
    return b"\x44" + pack("<d", number)


def load(offset: int) -> bytes:
    return b"\x29\x03" + unsigned(offset)


def load_float(offset: int) -> bytes:
    return b"\x2b\x03" + unsigned(offset)


def store(offset: int) -> bytes:
    return b"\x37\x03" + unsigned(offset)


def load_at(address: int) -> bytes:
    return i32(0) + load(address)


def store_at(address: int, value: bytes) -> bytes:
    return i32(0) + value + store(address)


class Local(NamedTuple):
    get: bytes
    set: bytes
    tee: bytes


class Code:
    """A function's body. A branch names its target by the `depth` just after that was opened."""

    def __init__(self, *parameters: bytes) -> None:
        self.bytes = bytearray()
        self.depth = 0
        self._types: list[bytes] = []
        self.parameters = [self.local(type) for type in parameters]

    def local(self, type: bytes) -> Local:
        number = unsigned(len(self._types))
        self._types.append(type)
        return Local(b"\x20" + number, b"\x21" + number, b"\x22" + number)

    def emit(self, *parts: bytes) -> None:
        self.bytes += b"".join(parts)

    def open(self, kind: bytes, result: bytes = VOID) -> int:
        self.bytes += kind + result
        self.depth += 1
        return self.depth

    def close(self) -> None:
        self.bytes += END
        self.depth -= 1

    def br(self, target: int) -> bytes:
        return BR + unsigned(self.depth - target)

    def br_if(self, target: int) -> bytes:
        return BR_IF + unsigned(self.depth - target)

    def body(self) -> bytes:
        declared = [b"\x01" + type for type in self._types[len(self.parameters) :]]
        return _sized(_vector(declared) + self.bytes + END)


def br_table(depths: Sequence[int]) -> bytes:
    """The last is the default."""
    return BR_TABLE + unsigned(len(depths) - 1) + b"".join(map(unsigned, depths))


def assemble(units: Sequence[Code], run: Code, size: int, data: bytes) -> bytes:
    """A module with a memory of `size` bytes that cannot grow, and starts with `data`.

    Each of `units` takes an i32 and an i64, and gives an i64. `run` takes and gives nothing.
    """
    pages = unsigned(-(-size // PAGE))
    sections = {
        1: [b"\x60" + _vector([I32, I64]) + _vector([I64]), b"\x60\x00\x00"],
        3: [*[b"\x00"] * len(units), b"\x01"],
        5: [b"\x01" + pages + pages],
        7: [_sized(b"memory") + b"\x02\x00", _sized(b"run") + b"\x00" + unsigned(len(units))],
        10: [code.body() for code in (*units, run)],
        11: [b"\x00" + i32(0) + END + _sized(data)],
    }
    return b"\x00asm\x01\x00\x00\x00" + b"".join(
        bytes([number]) + _sized(_vector(items)) for number, items in sections.items()
    )


def _vector(items: Iterable[bytes]) -> bytes:
    items = list(items)
    return unsigned(len(items)) + b"".join(items)


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data
