"""Describe an inspector's state for the panel, in the types of `inspector_types`."""

from contextlib import suppress
from functools import cached_property
from zlib import crc32

from pyadvent.browser import inspector_types as types
from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import address_of
from pyadvent.inspector import exhibits, tape, tours
from pyadvent.inspector.exhibits import Tab
from pyadvent.inspector.explanation import Term
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.readings import describe, read_word
from pyadvent.inspector.stops import Stop, Write
from pyadvent.inspector.symbols import Owner
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Position
from pyadvent.machine.faults import Location
from pyadvent.machine.variables import Variable
from pyadvent.machine.words import octal

PREVIEWED = 8  # elements of an array, in the list of variables


class Viewer:
    """One program's views. A word is marked as changed if it differs from the moment before."""

    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self._position: Position | None = None  # these three are as of the last view
        self._journal = Journal()
        self._journal_number = 0
        self._words = self._before = inspector.job.machine.words()
        self._typed_word: int | None = None
        self._restored = self._program_sent = self._parsed = False

    def attach(self, job: Job) -> None:
        """Follow another game of the same program."""
        self.inspector.attach(job)
        self._position, self._journal = None, Journal()

    def restore(self, stored: types.StoredExhibit | None) -> None:
        """Take the stops that the page has stored for this program. Only the first call counts."""
        if self._restored:
            return
        self._restored = True
        if stored and stored["exhibit"] and stored["program"] == self._checksum:
            with suppress(Error):  # the panel must open even if the browser's storage is damaged
                exhibits.show(self.inspector, stored["exhibit"])

    def outline(self) -> list[types.Routine]:
        self._parsed = True
        return [
            {"name": heading.name, "file": heading.file, "line": heading.line}
            for heading in self.inspector.listing.outline
        ]

    def view(self, tab: Tab, window: types.ListWindow) -> types.View:
        """Until the `outline` has been asked for, leave out whatever needs the source's tree."""
        inspector, job = self.inspector, self.inspector.job
        self._catch_up()
        locations = inspector.listing.locations
        current, *callers = (_describe_place(locations[i]) for i in reversed(job.machine.calls))
        parsed = self._parsed
        view: types.View = {
            "program": None if self._program_sent else self._program(),
            "journal": self._journal_number,
            "current": current,
            "callers": callers,
            "state": "midway" if job.running else job.waiting or "finished",
            "turn": job.turn,
            "lastTurn": len(job.turns) - 1,
            "inPast": job.in_past,
            "typed": job.turns[job.turn].typed,
            "count": job.machine.count,
            "breakpoints": self._breakpoints(),
            "watchpoints": [
                {"name": name, "address": address, "words": words}
                for name, address, words in inspector.stops.watchpoints
            ],
            "word": self._word() if parsed else None,
            "caption": inspector.caption,
            "exhibit": exhibits.describe(inspector, self._typed_word, tab),
            "tab": self._tab(tab, window) if parsed or tab in ("variables", "memory") else None,
        }
        self._program_sent = True
        return view

    def _catch_up(self) -> None:
        job = self.inspector.job
        if job.turns != self._journal:
            self._journal_number += 1
        elif job.position == self._position:
            return
        words = job.machine.words()
        self._before = self._words if self._position else words
        self._position, self._journal, self._words = job.position, job.turns, words

    @cached_property
    def _checksum(self) -> int:
        return crc32(ascii(self.inspector.listing.files).encode())

    def _program(self) -> types.ProgramView:
        inspector, job = self.inspector, self.inspector.job
        has_passages = False
        with suppress(Error):  # an edited program's lens may no longer fit it
            has_passages = bool(job.view and job.view.passages())
        return {
            "checksum": self._checksum,
            "files": inspector.listing.files,
            "scopes": [scope for scope, variables in inspector.symbols.scopes.items() if variables],
            "hasTour": tours.has_tour(job.program),
            "hasPassages": has_passages,
        }

    def _breakpoints(self) -> list[types.Breakpoint]:
        stops = self.inspector.stops
        enabled = {place: (text, None) for place, text in stops.breakpoints.items()}
        return [
            {"file": file, "line": line, "condition": condition, "error": error}
            for (file, line), (condition, error) in sorted((enabled | stops.disabled).items())
        ]

    def _tab(self, tab: Tab, window: types.ListWindow) -> types.TabContents | None:
        first, count = window.get("first", 0), window.get("count", 0)
        match tab:
            case "statement":
                return self._statement()
            case "variables":
                return self._variables(first, count, window.get("scope"))
            case "memory":
                return self._memory(first, count)
            case "calls":
                return self._calls()
            case "tape":
                return self._tape(first, count, window.get("file"))
        return None

    # The chosen word

    def chosen(self) -> int:
        """Until the user chooses one, the word in which typed lines land."""
        inspector = self.inspector
        if inspector.chosen is not None:
            return inspector.chosen
        if inspector.job.waiting == "line":
            with suppress(Error):
                self._typed_word = self._first_word_read()
        if self._typed_word is not None:
            return self._typed_word
        own = inspector.symbols.scopes[inspector.job.program.image.main]
        return own[0].address if own else 0

    def _first_word_read(self) -> int | None:
        machine = self.inspector.job.machine
        action = self.inspector.listing.action(machine.calls[-1])
        item: object = next(iter(action.items), None) if isinstance(action, tree.Transfer) else None
        whole = isinstance(item, tree.ImpliedDo)
        while isinstance(item, tree.ImpliedDo):
            item = item.items[0]
        if not isinstance(item, tree.Reference):
            return None
        place = tree.Reference(item.type, item.text, item.variable) if whole else item
        address = address_of(place, machine.read)
        return address if address < machine.size else None

    def _word(self) -> types.WordView:
        symbols, address = self.inspector.symbols, self.chosen()
        owner, name = symbols.owner(address), symbols.name(address)
        return {
            "address": address,
            "name": name,
            "scope": owner.scope if owner else None,
            "type": owner.variable.type.name if owner else None,
            "takesTyping": address == self._typed_word,
            "aliases": [alias for alias in symbols.aliases(address) if alias != name][:PREVIEWED],
            "readings": _describe_readings(self._words[address]),
            "bitsBefore": read_word(self._before[address]).bits,
        }

    # Tabs

    def _statement(self) -> types.StatementTab:
        operations, outcome = self.inspector.explain()
        return {
            "kind": "statement",
            "outcome": outcome,
            "operations": [
                {
                    "operator": operation.operator,
                    "operands": [describe_term(operand) for operand in operation.operands],
                    "result": describe_term(operation.result),
                    "bitwise": operation.bitwise,
                }
                for operation in operations
            ],
        }

    def _variables(self, first: int, count: int, scope: str | None) -> types.VariablesTab:
        inspector = self.inspector
        if scope is None or scope not in inspector.symbols.scopes:
            scope = inspector.location.unit
        rows: list[str | Variable] = []
        for heading, variables in inspector.symbols.seen_from(scope).items():
            if variables:
                rows += [heading, *variables]
        return {
            "kind": "variables",
            "total": len(rows),
            "first": first,
            "rows": [
                types.HeadingRow(heading=row) if isinstance(row, str) else self._variable(row)
                for row in rows[first : first + count]
            ],
            "watches": [
                {"unit": unit, **describe_term(watch)}
                for (unit, _), watch in zip(inspector.pins, inspector.watches(), strict=True)
            ],
        }

    def _variable(self, variable: Variable) -> types.VariableRow:
        start, size, step = variable.address, variable.words, variable.type.words
        bounds = [f"{low}…{high}" for low, high in variable.dimensions]
        address, value = start, "a routine"
        if variable.dummy and bounds:
            value, passed = "an array that is passed", self._words[start]
            if passed and self.inspector.symbols.owner(passed):
                address, value = passed, f"at {self.inspector.symbols.name(passed)}"
        elif not variable.routine:
            shown = range(start, start + min(size, PREVIEWED * step), step)
            values = [describe(self._words[at : at + step], variable.type) for at in shown]
            value = ", ".join(values) + ", …" * (size > PREVIEWED * step)
        return {
            "name": variable.name + (f"({','.join(bounds)})" if bounds else ""),
            "address": address,
            "value": value,
            "words": size,
            "changed": self._words[start : start + size] != self._before[start : start + size],
        }

    def _memory(self, first: int, count: int) -> types.MemoryTab:
        rows: list[types.MemoryRow] = []
        for address in range(first, min(first + count, len(self._words))):
            owner, word = self.inspector.symbols.owner(address), self._words[address]
            rows.append(
                {
                    "address": address,
                    "name": owner.name(address) if owner else "",
                    "scope": owner.scope if owner else "",
                    "octal": octal(word),
                    "value": _describe_value(word, owner),
                    "changed": word != self._before[address],
                }
            )
        return {"kind": "memory", "total": len(self._words), "first": first, "rows": rows}

    def _calls(self) -> types.CallsTab:
        frames: list[types.FrameView] = [
            {**_describe_place(location), "arguments": list(map(describe_term, arguments))}
            for location, arguments in self.inspector.stack()
        ]
        return {"kind": "calls", "frames": frames}

    def _tape(self, first: int, count: int, name: str | None) -> types.TapeTab:
        files = self.inspector.reels()
        names = [file.name for file in files]
        if not files:
            return {"kind": "tape", "names": names, "file": None, "first": first, "rows": []}
        file = next((file for file in files if file.name == name), files[0])
        return {
            "kind": "tape",
            "names": names,
            "file": {"name": file.name, "unit": file.unit, "line": file.line, "lines": file.lines},
            "first": first,
            "rows": tape.records(self.inspector.job.machine, file.name, first, count),
        }

    # Results of moves

    def write(self, write: Write) -> types.WriteView:
        symbols, locations = self.inspector.symbols, self.inspector.listing.locations
        owner, index = symbols.owner(write.address), write.statement
        return {
            "position": write.position,
            "statement": index,
            "name": symbols.name(write.address),
            "old": _describe_value(write.old, owner),
            "new": _describe_value(write.new, owner),
            "place": None if index is None else _describe_place(locations[index]),
        }

    def stop(self, stop: Stop) -> types.StopView:
        """A watchpoint also chooses the word that was written."""
        if stop.write:
            self.inspector.chosen = stop.write.address
        write = self.write(stop.write) if stop.write else None
        return {"reason": stop.reason, "write": write, "message": stop.message}


def describe_term(term: Term) -> types.TermView:
    bits = None if term.word is None else read_word(term.word).bits
    return {"text": term.text, "value": term.value, "bits": bits, "address": term.address}


def _describe_place(location: Location) -> types.Place:
    unit, file, line, last_line, text = location
    return {"unit": unit, "file": file, "line": line, "lastLine": last_line, "text": text.strip()}


def _describe_value(word: int, owner: Owner | None) -> str:
    return describe([word], owner.type) if owner else describe([word])


def _describe_readings(word: int) -> types.ReadingsView:
    readings = read_word(word)
    return {
        "bits": readings.bits,
        "text": readings.text,
        "octal": readings.octal,
        "decimal": readings.decimal,
        "halves": readings.halves,
        "sixbit": readings.sixbit,
        "real": readings.real,
    }
