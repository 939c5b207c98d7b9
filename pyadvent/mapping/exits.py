"""The exits of the player's room, in words."""

from pyadvent.mapping.chart import Chart
from pyadvent.mapping.leads import Exit


def exits_text(chart: Chart) -> str:
    """A line for each kind of exit that the player knows of. It tells nothing that is not known."""
    here = chart.here
    if here is None or here.kind == "dark":
        return "It is too dark to tell." if chart.observation.dark else "You are not in a room."
    if here.kind == "maze":
        return "You cannot tell this room from others in the maze."
    exits = chart.exits()
    kinds = {
        "walked": "Known",
        "back": "The way you came",
        "untried": "Not tried",
        "blocked": "Blocked",
        "loop": "Leads back here",
        "closed": "No way",
    }
    lines = [
        f"{heading}: {'; '.join(found)}"
        for state, heading in kinds.items()
        if (found := [_described(exit) for exit in exits if exit.state == state])
    ]
    return ".\n".join(lines) + "." if lines else "Nothing here has named an exit. Try a direction."


def _described(exit: Exit) -> str:
    if exit.state == "blocked":
        return f'{exit.word} ("{exit.said}")'
    if exit.to and exit.state in ("walked", "back"):
        return f"{exit.word} to {exit.to.title}"
    return exit.word
