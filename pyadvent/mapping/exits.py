"""A room's exits, and the whole map, in words."""

from collections import Counter
from collections.abc import Mapping

from pyadvent.mapping.chart import Chart
from pyadvent.mapping.leads import Exit, Exits
from pyadvent.mapping.places import Place

_HEADINGS = {
    "walked": "Known",
    "back": "The way you came",
    "untried": "Not tried",
    "blocked": "Blocked",
    "loop": "Leads back here",
    "closed": "No way",
}


def exits_text(chart: Chart) -> str:
    """A line for each kind of exit that the player knows of. It tells nothing that is not known."""
    here = chart.here
    if here is None or here.kind == "dark":
        return "It is too dark to tell." if chart.observation.dark else "You are not in a room."
    if here.kind == "maze":
        return "You cannot tell this room from others in the maze."
    lines = _by_state(chart.exits(), {})
    return "\n".join(lines) or "Nothing here has named an exit. Try a direction."


def map_text(chart: Chart) -> str:
    """Each place in order of discovery, with its exits and the things last seen there."""
    exits, titles, lines = Exits(chart.ways), _titles(chart), []
    for place in chart.places.values():
        if place.kind != "dark":
            facts = _by_state(exits.of(place), titles)
            facts += [f"Last seen: {', '.join(place.things)}."] * bool(place.things)
            facts += ["You cannot tell its rooms apart."] * (place.kind == "maze")
            lines.append(titles[place] + " (you are here)" * (place is chart.here))
            lines += [f"  {fact}" for fact in facts]
    return "\n".join(lines) or "You have not been anywhere yet."


def _by_state(exits: list[Exit], titles: Mapping[Place, str]) -> list[str]:
    return [
        f"{heading}: {'; '.join(found)}."
        for state, heading in _HEADINGS.items()
        if (found := [_described(exit, titles) for exit in exits if exit.state == state])
    ]


def _titles(chart: Chart) -> dict[Place, str]:
    """With no drawing to tell them apart, rooms of one name are numbered."""
    rooms = [place for place in chart.places.values() if place.kind != "dark"]
    uses, seen = Counter(place.title for place in rooms), Counter[str]()
    titles = {}
    for place in rooms:
        seen[title := place.title] += 1
        titles[place] = f"{title} ({seen[title]})" if uses[title] > 1 else title
    return titles


def _described(exit: Exit, titles: Mapping[Place, str]) -> str:
    if exit.state == "blocked":
        return f'{exit.word} ("{exit.said}")'
    if exit.to and exit.state in ("walked", "back"):
        return f"{exit.word} to {titles.get(exit.to, exit.to.title)}"
    return exit.word
