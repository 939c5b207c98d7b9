"""Describe the word on show, and the string that it is part of."""

from pyadvent.browser import inspector_types as types
from pyadvent.inspector.following import Shown
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.readings import describe_string, read_word, visible
from pyadvent.inspector.strings import Characters, first_word
from pyadvent.inspector.symbols import Span, String

MAX_ALIASES = 8
STRING_WORDS = 28  # that are drawn: a printer's line of 132 characters, wherever it starts
MAX_EDITED = 1000  # characters


def string_on_show(inspector: Inspector, shown: Shown) -> String | None:
    """The one that was chosen or is used. Failing that, the first that the word has."""
    machine, symbols = inspector.job.machine, inspector.symbols
    word = Characters.of_word(shown.address)
    holder = symbols.holder(shown.address, machine.calls, machine.read)
    if shown.characters and (part := shown.characters.common(word)).length:
        at = inspector.chosen_character
        first = Characters(at if at is not None and part.at <= at < part.end else part.at, 1)
        return symbols.string_with(first, machine.calls, machine.read)
    strings = holder.strings(shown.address) if holder and not shown.use else []
    return strings[0] if strings else None


def span_on_show(inspector: Inspector, shown: Shown) -> Span:
    if string := string_on_show(inspector, shown):
        return Span.of_string(string.name(), string.characters)
    machine = inspector.job.machine
    name = inspector.meanings.stored(shown.address, 0, machine.calls, machine.read).text
    return Span(name, shown.address)


def describe_word(inspector: Inspector, shown: Shown, before: int) -> types.WordView:
    """`before` is what the word held at the moment that was last shown."""
    machine, symbols, meanings = inspector.job.machine, inspector.symbols, inspector.meanings
    (address, use, becomes, used), read, calls = shown, machine.read, machine.calls
    string, span = string_on_show(inspector, shown), span_on_show(inspector, shown)
    owner = string.owner if string else symbols.holder(address, calls, read)
    term = meanings.stored(address, read(address), calls, read)
    name = own_part = owner.name(address) if owner else term.text
    after = outcome = None
    if isinstance(becomes, str) and used:
        memory = used.holding(becomes, read)
        after = memory(address)
        outcome = describe_string((string.characters if string else used).text(memory))
    elif becomes is not None:
        after = first_word(becomes)
        outcome = meanings.stored(address, after, calls, read).shown
    if string:
        name, own_part = string.name(), string.name(Characters.of_word(address))
        subject = meanings.stored_string(string.characters, "").subject
        term = term._replace(subject=subject)
    readings = read_word(read(address))
    return {
        "address": address,
        "name": name,
        "about": owner and meanings.about_variable(owner.dummy or owner.variable),
        "subject": term.subject,
        "value": term.value or "",
        "meaning": term.meaning,
        "scope": owner and owner.scope,
        "type": owner and owner.declared_type,
        "chosen": inspector.chosen is not None,
        "use": use,
        "becomes": outcome,
        "bitsAfter": None if after is None else read_word(after).bits,
        "aliases": [each for each in symbols.aliases(address) if each != own_part][:MAX_ALIASES],
        "readings": {
            "bits": readings.bits,
            "text": readings.text,
            "octal": readings.octal,
            "decimal": readings.decimal,
            "halves": readings.halves,
            "sixbit": readings.sixbit,
            "real": readings.real,
        },
        "bitsBefore": read_word(before).bits,
        "watched": inspector.stops.is_watched(span),
        "string": string and _describe_string(inspector, string.characters, shown),
    }


def _describe_string(inspector: Inspector, own: Characters, shown: Shown) -> types.StringView:
    read, addresses = inspector.job.machine.read, own.addresses
    first = min(shown.address - addresses.start - STRING_WORDS // 2, len(addresses) - STRING_WORDS)
    used = shown.characters.common(own) if shown.characters and shown.use else own
    return {
        "text": visible(own.text(read).rstrip(" \0")) if own.length <= MAX_EDITED else None,
        "own": (own.at, own.end),
        "used": None if used == own else (used.at, used.end),
        "words": [
            {"address": address, "text": read_word(read(address)).text}
            for address in addresses[max(first, 0) :][:STRING_WORDS]
        ],
    }
