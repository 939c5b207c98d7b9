"""What a name or a number in the source stands for, for a hover or a click."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypedDict

from pyadvent.browser import inspector_types as types
from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.inspector_view import describe_term
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.fortran import tree, walk
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.listing import Line, squeeze
from pyadvent.inspector.meanings import is_astray
from pyadvent.inspector.readings import Term

_MARGIN = re.compile(r"\f*(?:[^\t]{0,5}\t[1-9]?|.{0,6})")  # a label, or a continuation's mark


class Lookup(TypedDict):
    term: types.TermView | None
    about: str | None
    definition: types.SourceLine | None


@request
def look_up(session: Session, file: str, line: int, column: int, name: str, text: str) -> Lookup:
    """`column` counts from 0 to the name, and `text` is it with the brackets that follow it."""
    inspector, place = inspector_of(session), Line(file, line)
    listing, meanings = inspector.listing, inspector.meanings
    unit = listing.unit_at(place) or inspector.location.unit
    term = _in_statement(inspector, place, column, text)
    for expression in () if name.isdecimal() else (text, name):
        with suppress(Error):
            term = term or inspector.value(expression, unit)
    name = listing.known_as(name)
    variable = listing.units[unit].variables.get(name)
    definition = listing.definition(name, unit)
    if variable and definition == listing.definition(unit, unit):
        definition = None  # within a function, its own name is the variable that holds its result
    about = variable and meanings.about_variable(variable)
    return {
        "term": term and describe_term(term),
        "about": about or meanings.about_routine(name),
        "definition": definition and {"file": definition.file, "line": definition.line},
    }


def _in_statement(inspector: Inspector, place: Line, column: int, text: str) -> Term | None:
    """Its value as the statement at this place takes it, which is how a bare number has a kind."""
    listing, text = inspector.listing, squeeze(text)
    statements = listing.covering(place)
    nodes = [node for each in statements for node in _nodes(each.action) if node.text == text]
    if not nodes:
        return None
    *above, last = listing.lines(place.file)[statements[0].location.line - 1 : place.line]
    before = " ".join(_MARGIN.sub("", line, count=1) for line in (*above, last[:column]))
    earlier = re.findall(rf"(?<![\w\"']){re.escape(text)}(?!\w)", before.upper())
    node = nodes[min(len(earlier), len(nodes) - 1)]
    read = inspector.job.machine.read
    term = inspector.meanings.evaluated(node, read)
    if isinstance(node, tree.Reference) and is_astray(node, term.address):
        return inspector.meanings.variable(node.variable, read)  # its index is in other use now
    return None if term.value is None else term


def _nodes(action: tree.Action) -> Iterator[tree.Expression]:
    """In the order in which they are written."""
    waiting = list(walk.expressions(action))[::-1]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, tree.Convert | tree.Retype):
            yield node
        waiting += reversed(walk.operands(node))
    if isinstance(action, tree.LogicalIf):
        yield from _nodes(action.action)
