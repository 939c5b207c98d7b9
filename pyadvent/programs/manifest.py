"""What is known of a program besides its files. The keys are listed in docs/programs.md."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from pyadvent.errors import Error
from pyadvent.rules import DIALECTS

LIMITS = {"line_seconds": 3600, "resume_minutes": 366 * 24 * 60}


class Manifest(NamedTuple):
    title: str = ""
    description: str = ""
    credits: str = ""
    notice: str = ""  # its owner's terms, shown before it is downloaded and when it is played
    kind: str = "own"  # "game", "example" or "own"; only a game's typed lines are tidied
    order: int = 100
    dialect: str = ""  # for new games; with none, the program's text decides
    clock: str = "1977-06-04"  # a Saturday, when Woods's cave is open all day
    seeds_from_clock: bool = False
    setup_pause: str = ""
    line_seconds: int = 0  # how far each typed line moves the clock
    resume_minutes: int = 0
    resumable: str = ""
    cap_factor: int = 1  # how many times the usual statements a replay of it may take
    engine: int = 0  # of a world: the version of its compiler
    lens: Mapping[str, Any] = {}

    def table(self) -> dict[str, Any]:
        """The keys that differ from their defaults, as `read_manifest` takes them."""
        defaults = self._field_defaults
        return {key: value for key, value in self._asdict().items() if value != defaults[key]}


def read_manifest(table: Mapping[str, Any]) -> Manifest:
    """Check a table from a manifest.toml, or an untrusted one from a save."""
    for key, value in table.items():
        if key not in Manifest._fields:
            raise Error(f"A manifest has no key {key!a}.")
        expected = type(Manifest._field_defaults[key])
        if type(value) is not expected:
            raise Error(f"The manifest's {key} must be of type {expected.__name__}.")
    manifest = Manifest(**table)
    for key, limit in LIMITS.items():
        if not 0 <= getattr(manifest, key) <= limit:
            raise Error(f"The manifest's {key} must be from 0 to {limit}.")
    if manifest.dialect and manifest.dialect not in DIALECTS:
        raise Error(f"The manifest's dialect must be one of {', '.join(DIALECTS)}.")
    try:
        date.fromisoformat(manifest.clock)
    except ValueError:
        raise Error("The manifest's clock must be a date such as 1977-06-04.") from None
    return manifest
