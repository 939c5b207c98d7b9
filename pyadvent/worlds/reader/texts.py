"""Reads texts: those with braces in them, and descriptions that vary."""

import re
from collections.abc import Iterable

from pyadvent.worlds.model import Compare, Count, Named, Points, Shown, Text, Varying
from pyadvent.worlds.reader.conditions import ConditionReader, chains, check_certain, check_chain
from pyadvent.worlds.reader.keywords import BRANCHES, CHARACTER, FILE, ROOM, RULE
from pyadvent.worlds.reader.outline import Entry, Mistake, Outline, Span, unknown
from pyadvent.worlds.reader.scope import OUTSIDE, Context, Scope

_BRACES = re.compile(r"\{([A-Za-z][A-Za-z0-9' ]{0,39})\}")
_KEYWORDS = {*FILE.known, *ROOM.known, *CHARACTER.known, *RULE.known}
_SENTENCE_ENDS = (".", "!", "?", '"')


def read_text(scope: Scope, entry: Entry, context: Context = OUTSIDE) -> Text:
    """Braces that hold nothing known are only prose."""
    prose = scope.outline.prose(entry)
    _check_indents(scope.outline, entry)
    parts: list[str | Shown | Named | Varying] = []
    at = 0
    for match in _BRACES.finditer(prose):
        if part := _braced(scope, entry.keyword._replace(text=match[1]), context):
            parts += [prose[at : match.start()], part]
            at = match.end()
    return tuple(part for part in (*parts, prose[at:]) if part)


def _check_indents(outline: Outline, entry: Entry) -> None:
    """Warns of a line that is meant to do something, but is indented as a part of the text."""
    before = entry.rest.text
    for span in map(outline.whole, entry.below):
        word = span.first_word()[0]
        is_prose = ":" not in span.text and ("," in span.text or span.text.endswith(_SENTENCE_ENDS))
        if word.text in _KEYWORDS and before.endswith(_SENTENCE_ENDS) and not is_prose:
            advice = "If it is no part of the text, indent it less"
            if word.text in RULE.known and entry.key in BRANCHES:
                advice = "For an effect, put it level with a 'say:'"
            outline.note(word, f"this is printed as more of the text. {advice}", "warning")
            return
        before = span.text or before


def _braced(scope: Scope, span: Span, context: Context) -> Shown | Named | Varying | None:
    word = span.text.lower().removeprefix("the ")
    if counter := scope.find_counter(span):
        shown = Shown(Count(counter))
        if not (turns := scope.timers.get(counter)):
            return shown
        # A timer that has just been started holds one more, for the rest of this turn.
        return Varying(Compare(">", shown.value, turns), (str(turns),), (shown,), span.line)
    if context.moment and not context.is_use:
        if word == "score":
            return Shown(Points())
        if word in ("it", "thing", "other"):
            return Named(scope.subject(span, context), span.text[0].isupper())
    if scope.counters or (context.moment and not context.is_use):
        mistake = unknown(span, "counter", map(" ".join, scope.counters))
        if len(scope.outline.report.warnings) < scope.outline.report.limit:
            message = f"this text will show its braces, as {mistake.message}"
            scope.outline.note(span._replace(text=""), message, "warning")
    return None


def read_variations(
    scope: Scope, conditions: ConditionReader, entries: Iterable[Entry], context: Context
) -> Text:
    """What the `if` and `else` lines under a room or an item add to its text."""
    text: Text = ()
    for chain in chains(entries):
        with scope.outline.noting():
            check_chain(chain, 0)
            rest: Text = ()
            for entry in reversed(chain):
                with scope.outline.noting():
                    rest = _variation(scope, conditions, entry, context, rest)
            text += rest
    return text


def _variation(
    scope: Scope, conditions: ConditionReader, entry: Entry, context: Context, otherwise: Text
) -> Text:
    condition, body = conditions.branch(entry, context)
    lines = [] if body.rest.text else list(scope.outline.entries(body.below))
    if len(lines) == 1 and lines[0].key in ("text", "say") and lines[0].colon:
        body = lines[0]
    elif lines and lines[0].keyword.text in ("text", *RULE.known):
        advice = "Effects belong in a rule, such as 'on entering' or 'after examining it'"
        raise Mistake(lines[-1].keyword, f"this 'if' can only add one text. {advice}")
    if not (text := read_text(scope, body, context)):
        advice = "as in 'if lamp is lit: It glows.' Effects belong in a rule"
        raise Mistake(entry.keyword, f"expected a text to add to the description, {advice}")
    text = (" " + text[0], *text[1:]) if isinstance(text[0], str) else (" ", *text)
    if condition is None:
        if otherwise:
            raise Mistake(entry.keyword, "only the last 'else' may have no 'if'")
        return text
    check_certain(
        condition, entry.rest, "a description can't depend on chance: set a flag by chance"
    )
    return (Varying(condition, text, otherwise, entry.line),)
