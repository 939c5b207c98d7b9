"""The clock and the seed that a job starts with."""

import os
from datetime import datetime, timedelta

from pyadvent.errors import Error
from pyadvent.programs.manifest import Manifest

MAX_SEED = 2**31 - 2  # RAN works modulo 2**31 - 1
# DATE has two characters for the year, and its tens count on from "0" through ASCII.
FIRST_YEAR, LAST_YEAR = 1900, 2599
MINUTES_A_DAY = 24 * 60
TENTHS_A_DAY = MINUTES_A_DAY * 600
WEEKS = 52
STRIDE = 533_977  # prime to TENTHS_A_DAY, and about 0.618 of it, so that near seeds lie far apart


def choose(
    manifest: Manifest, clock: str | datetime | None, seed: int | None
) -> tuple[datetime, int | None]:
    """A seed alone decides the clock too, so that a random game can be had again from its seed."""
    if seed is not None and (type(seed) is not int or not 0 <= seed <= MAX_SEED):
        raise Error(f"A seed is a whole number from 0 to {MAX_SEED}.")
    if clock is not None:
        if seed is not None and manifest.seeds_from_clock:
            raise Error("This program takes its chance from the clock. Give a clock or a seed.")
        return read_clock(clock), seed
    if seed is None:
        seed = int.from_bytes(os.urandom(4)) % MAX_SEED + 1
    day = datetime.fromisoformat(manifest.clock)
    if not manifest.seeds_from_clock:
        return day + timedelta(milliseconds=seed * STRIDE % TENTHS_A_DAY * 100), seed
    # Such a program may see only the date and the minute, so those change first.
    rest, minute = divmod(seed, MINUTES_A_DAY)
    tenths, week = divmod(rest, WEEKS)
    first = day - timedelta(weeks=(day.timetuple().tm_yday - 1) // 7)
    day = first + timedelta(weeks=((day - first).days // 7 + week) % WEEKS)
    return day + timedelta(minutes=minute, milliseconds=tenths % 600 * 100), seed


def read_clock(clock: str | datetime) -> datetime:
    """A time as the machine keeps it: to a tenth of a second, and in no time zone."""
    if not isinstance(clock, datetime):
        try:
            clock = datetime.fromisoformat(clock.strip().upper())
        except (ValueError, AttributeError):
            raise Error(f"{clock!a:.40} is not a time such as 1977-06-04T12:00.") from None
    if not FIRST_YEAR <= clock.year <= LAST_YEAR:
        raise Error(f"The clock's year must be from {FIRST_YEAR} to {LAST_YEAR}.")
    return clock.replace(microsecond=clock.microsecond // 100_000 * 100_000, tzinfo=None)


def write_clock(clock: datetime) -> str:
    return f"{clock:%Y-%m-%dT%H:%M:%S}.{clock.microsecond // 100_000}"
