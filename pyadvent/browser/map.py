"""The map of the open game, for `web/map/`. Its side of these shapes is `web/map/chart.ts`."""

from pyadvent.browser.session import session
from pyadvent.browser.update import Json
from pyadvent.errors import Error
from pyadvent.mapping import Mapmaker, Place, Way

__all__ = ["chart"]

SLICE_SECONDS = 0.012  # a line typed meanwhile waits less than a frame

_mapmaker: Mapmaker | None = None


def chart() -> Json:
    """`{"progress"}` while there is more of the game to go through: ask again."""
    global _mapmaker
    job = session.job
    try:
        if _mapmaker is None or _mapmaker.job is not job:
            _mapmaker = Mapmaker(job)
    except Error as error:
        _mapmaker = None
        return {"absent": str(error)}
    if (progress := _mapmaker.work(SLICE_SECONDS)) is not None:
        return {"progress": progress}
    explored = _mapmaker.chart()
    return {
        "turn": job.turn,
        "places": [_place(place) for place in explored.places.values()],
        "ways": [_way(way) for way in explored.ways],
        "here": explored.here.id if explored.here else None,
        "dark": explored.observation.dark,
        "passing": explored.observation.passing is not None,
        "surprise": _mapmaker.surprise(),
    }


def _place(place: Place) -> Json:
    return {
        "id": place.id,
        "kind": place.kind,
        "name": place.name,
        "x": place.x,
        "y": place.y,
        "things": place.things,
    }


def _way(way: Way) -> Json:
    move = way.move
    return {
        "start": way.start.id,
        "end": way.end.id,
        "word": move.word if move else None,
        "bearing": move.bearing if move else None,
        "climb": move.climb if move else 0,
        "magic": bool(move and move.magic),
        "unreliable": way.unreliable,
        "back": way.untried_return,
        "reversible": bool(move and move.reversible),
    }
