"""All that a player could tap, by what the page draws."""

import re

from pyadvent.browser.update import Reporter
from pyadvent.shell.menus import menu

MENU_KEYS = ("take", "drop", "go", "use", "more")


def taps(job, english=True):
    """The lines that taps can send now, from the pad, the status line and the last reply alone."""
    game = Reporter(job)._describe_game()
    if game["asksYesOrNo"]:
        yield from ("YES", "NO")
    if status := game["status"]:
        yield from (key for key in status["keys"] if key.lower() not in MENU_KEYS)
        asks = [(topic, "") for topic in MENU_KEYS]
        asks += [("thing", name) for name in status["carried"]]
        asks += [("word", word) for word in dict.fromkeys(re.findall(r"\w+", job.output))]
        for ask in asks:
            yield from lines_of(job, ask, english)


def lines_of(job, ask, english=True):
    for choice in menu(job, *ask, english).choices:
        yield from lines_of(job, choice.opens, english) if choice.opens else [choice.line]
