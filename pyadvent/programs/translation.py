"""From the files that an author wrote to the FORTRAN that runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pyadvent.english.answers import Interpreter
from pyadvent.fortran.source import Source
from pyadvent.programs.manifest import Manifest

if TYPE_CHECKING:
    from pyadvent.worlds import World

WORLD_SUFFIXES = (".world", ".txt", ".pen")


class Translation(NamedTuple):
    sources: Sequence[Source]
    manifest: Manifest
    world: World | None = None
    interpreter: Interpreter | None = None


def translate(
    files: Sequence[Source], includes: Mapping[str, str], manifest: Manifest
) -> Translation:
    """FORTRAN stays as it is. A world also fills in its manifest. Raises SourceError."""
    if not files[0].name.lower().endswith(WORLD_SUFFIXES):
        return Translation(files, manifest)
    from pyadvent import worlds

    engine = manifest.engine or worlds.ENGINE
    built = worlds.build(files, includes, engine)
    if built is None:  # a .txt file that holds FORTRAN
        return Translation(files, manifest)
    manifest = manifest._replace(
        title=manifest.title or built.world.title,
        credits=manifest.credits or built.world.credits,
        kind="game",
        engine=engine,
        dialect=built.dialect,
        lens=built.lens,
    )
    return Translation(built.sources, manifest, built.world, built.interpreter)
