"""The menus of the pad, the paper and the status line, for `web/teletype/menu.ts`."""

from typing import TypedDict

from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.shell import menus
from pyadvent.shell.menus import Topic
from pyadvent.shell.vocabulary import has_words, view_of


class Ask(TypedDict):
    topic: Topic
    subject: str


class Choice(TypedDict):
    """It sends `line`, or else opens another menu."""

    label: str
    line: str
    opens: Ask | None


class Menu(TypedDict):
    """`empty` is what to say if there are no choices."""

    title: str
    choices: list[Choice]
    empty: str


@request
def menu(session: Session, ask: Ask, english: bool) -> Menu:
    made = menus.menu(session.job, ask["topic"], ask["subject"], english)
    choices = [
        Choice(label=label, line=line, opens=opens and Ask(topic=opens[0], subject=opens[1]))
        for label, line, opens in made.choices
    ]
    return Menu(title=made.title, choices=choices, empty=made.empty)


@request
def known(session: Session, words: list[str]) -> list[str] | None:
    """Those of the words that the program knows, or null if its lens does not list them."""
    job = session.job
    return [word for word in words if view_of(job).lookup(word)] if has_words(job) else None
