"""The outside of a save: checksummed frames, and links. No later version may change the framing.

    save  = magic frame+
    frame = version(1) length(4) crc(4) deflated-contents(length) 0x00

The checksum covers the version, so that damage is never taken for a newer version. The closing zero
makes a link end in a letter, since chat programs leave a final "-" or "_" out of a URL.
"""

import binascii
import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job.dictionary import DICTIONARY

LINK_START = "pyadvent"
MAGIC = binascii.a2b_base64(LINK_START)
TOUR_MAGIC = binascii.a2b_base64(LINK_START + "tour")
VERSION = 2
MAX_BYTES = 16 * 2**20  # of a save, and again of its inflated contents

# Past this, typed lines pack better with a code of their own: 32 bytes less for a winning game.
_OWN_BLOCK = 500
# Below this, as for one turn of an autosave, deflating takes half the time and saves a few bytes.
_STORED = 100
_STORED_HEAD = struct.Struct("<BHH")  # of a last, stored block (RFC 1951, 3.2.4)
_HEAD = struct.Struct(">BII")
_ESCAPE = re.compile("%([0-7][0-9A-Fa-f])")  # by hand, as the page does not load urllib
_TO_URL = bytes.maketrans(b"+/", b"-_")
_FROM_URL = bytes.maketrans(b"-_", b"+/")


class SaveError(Error):
    """A save or a link cannot be opened."""


class NotASave(SaveError):
    def __init__(self, hint: str = "") -> None:
        super().__init__(f"This is not a pyadvent save or link. {hint}".strip())


class DamagedSave(SaveError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This save or link is damaged: {cause}.")


class CutOffSave(SaveError):
    def __init__(self) -> None:
        super().__init__("This save or link is cut off: its end is missing. Copy all of it.")


class NewerSave(SaveError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"This save or link is from a newer version of pyadvent: {cause}. Update to open it."
        )


class OversizeSave(SaveError):
    """It passes a limit of size, or of the work that replaying it may take."""


class Contents(NamedTuple):
    """What a frame holds: text and then, after a NUL if there are any, the bytes of files."""

    text: str
    binary: bytes = b""


def frame(text: str, binary: bytes = b"") -> bytes:
    plain = text.encode() + (binary and b"\0" + binary)
    _check_size(len(plain))
    packed = _deflate(plain)
    framed = _HEAD.pack(VERSION, len(packed), _checksum(VERSION, packed)) + packed + b"\0"
    _check_size(len(MAGIC) + len(framed))  # what does not pack grows a little
    return framed


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OversizeSave(f"This game is too large to save: the limit is {MAX_BYTES:,} bytes.")


def _deflate(plain: bytes) -> bytes:
    if len(plain) < _STORED:
        return _STORED_HEAD.pack(1, len(plain), len(plain) ^ 0xFFFF) + plain
    header, newline, rest = plain.partition(b"\n")
    packer = zlib.compressobj(9 if len(plain) < 2**16 else 6, wbits=-15, zdict=DICTIONARY)
    packed = packer.compress(header)
    if len(rest) > _OWN_BLOCK:
        packed += packer.flush(zlib.Z_BLOCK)
    return packed + packer.compress(newline + rest) + packer.flush()


def unframe(data: bytes, max_bytes: int) -> Iterator[tuple[int, Contents]]:
    """Each frame's version and contents. `max_bytes` limits the data, and all contents together."""
    too_large = OversizeSave(f"This save is too large: the limit is {max_bytes:,} bytes.")
    if len(data) > max_bytes:
        raise too_large
    if not data.startswith(MAGIC):
        if data and MAGIC.startswith(data):
            raise CutOffSave
        raise NotASave("If it was one, its beginning is damaged.")
    if data.startswith(TOUR_MAGIC):
        raise NotASave("It is a tour: open it in the page, by itself.")
    start, room = len(MAGIC), max_bytes
    while True:
        version, packed = _frame_at(data, start)
        if version > VERSION:
            raise NewerSave(f"its format is number {version}")
        if version < 1:
            raise DamagedSave("it has no format number")
        inflater = zlib.decompressobj(wbits=-15, zdict=DICTIONARY)
        try:
            plain = inflater.decompress(packed, room + 1)
            if len(plain) > room:
                raise too_large
            if not inflater.eof or inflater.unused_data:
                raise zlib.error
            text, _, binary = plain.partition(b"\0")
            contents = Contents(text.decode(), binary)
        except (zlib.error, UnicodeDecodeError):
            raise DamagedSave("its text cannot be unpacked") from None
        yield version, contents
        room -= len(plain)
        start += _HEAD.size + len(packed) + 1
        if start == len(data):
            return


def _frame_at(data: bytes, start: int) -> tuple[int, bytes]:
    if len(data) < start + _HEAD.size:
        raise CutOffSave
    version, length, checksum = _HEAD.unpack_from(data, start)
    start += _HEAD.size
    end = start + length
    if end >= len(data):
        if _checksum(version, data[start:-1]) == checksum and data[-1] == 0:
            raise DamagedSave("its length is wrong")
        raise CutOffSave
    packed = data[start:end]
    if _checksum(version, packed) != checksum or data[end] != 0:
        raise DamagedSave("its checksum is wrong")
    return version, packed


def _checksum(version: int, packed: bytes) -> int:
    return zlib.crc32(packed, zlib.crc32(bytes([version])))


def to_link(save: bytes) -> str:
    return binascii.b2a_base64(save, newline=False).translate(_TO_URL).rstrip(b"=").decode()


def from_link(link: str) -> bytes:
    """The save in a fragment or a whole URL, even if mail has wrapped, escaped or bracketed it."""
    if len(link) > 2 * MAX_BYTES:
        raise OversizeSave(f"This link is too large: the limit is {MAX_BYTES:,} bytes.")
    link = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), link)
    address, mark, fragment = "".join(link.split()).rpartition("#")
    fragment = fragment.lstrip("\ufeff<(\"'").rstrip("=>)\"'.,")
    if not fragment.startswith(LINK_START):
        if re.search(r"/s/|[?&]save=", address + fragment):
            raise NotASave("A short link opens in a browser, where Share gives the long one.")
        if (fragment or mark) and LINK_START.startswith(fragment):
            raise CutOffSave
        raise NotASave("If it was one, its beginning is damaged." if mark and fragment else "")
    if not re.fullmatch(r"[\w-]*", fragment, re.ASCII):
        if fragment.endswith("\u2026"):
            raise CutOffSave
        raise DamagedSave("it has a character that no link has")
    whole = fragment[: len(fragment) - (len(fragment) % 4 == 1)]
    return binascii.a2b_base64(whole.encode().translate(_FROM_URL) + b"==")
