"""The kinds that name a world's own numbers, for notes.toml. The format is in docs/programs.md."""

from collections.abc import Iterable
from typing import Any

from pyadvent.worlds.engine2.fortran import write
from pyadvent.worlds.engine2.vocabulary import Vocabulary
from pyadvent.worlds.model import World, prose


def kinds(world: World) -> dict[str, Any]:
    vocabulary = Vocabulary(world)
    names: dict[str, Iterable[str]] = {
        "way": vocabulary.motions,
        "action": map(str.upper, vocabulary.verbs),
        "topic": (topic[0] for topic in world.topics),
        "flag": world.flags,
        "counter": (counter.name for counter in world.counters),
        "exit": (f"{way.name} from {world.room(way.start).name}" for way in world.exits),
        "rule": (f"line {rule.line}" for rule in world.rules),
        "prose": map(prose, write(world).prose.values()),
    }
    return {
        kind: {"choices": {str(number): name for number, name in enumerate(["none", *each])}}
        for kind, each in names.items()
    }
