"""Describe an inspector's state for the panel, in the types of `inspector_types`."""

from contextlib import suppress
from functools import cached_property
from zlib import crc32

from pyadvent.browser import inspector_types as types
from pyadvent.browser.inspector_word import describe_word, span_on_show
from pyadvent.errors import Error
from pyadvent.inspector import exhibits, tape
from pyadvent.inspector.dialects import dialect_in_force
from pyadvent.inspector.exhibits import Tab
from pyadvent.inspector.explanation import Explanation, explain
from pyadvent.inspector.following import Follower
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.listing import Line
from pyadvent.inspector.readings import Term, read_word
from pyadvent.inspector.stops import Stop, Write
from pyadvent.inspector.strings import Characters
from pyadvent.inspector.symbols import Span, declared_name, extent
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Position
from pyadvent.machine.variables import Type, Variable
from pyadvent.machine.words import octal


class Viewer:
    """One program's views. A word is marked as changed if it differs from the moment before."""

    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self._position: Position | None = None  # these three are as of the last view
        self._journal = Journal()
        self._journal_number = 0
        self._words = self._before = inspector.job.machine.words()
        self._follower = Follower(inspector)
        self._restored = self.is_program_sent = self._parsed = False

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
        routines: list[types.Routine] = [
            {"name": heading.name, "file": heading.file, "line": heading.line, "isSection": False}
            for heading in self.inspector.listing.outline
        ]
        sections: list[types.Routine] = [
            {"name": each.note.title, "file": each.file, "line": each.line, "isSection": True}
            for each in self.inspector.meanings.sections.listed
        ]
        files = list(self.inspector.listing.files)
        order = {name: number for number, name in enumerate(files)}
        return sorted(routines + sections, key=lambda row: (order.get(row["file"], 0), row["line"]))

    def place(self, statement: int) -> types.Place:
        unit, file, line, last_line, text = self.inspector.listing.locations[statement]
        return {
            "unit": unit,
            "section": self.inspector.meanings.section(statement) if self._parsed else None,
            "file": file,
            "line": line,
            "lastLine": last_line,
            "text": text.strip(),
        }

    def view(self, tab: Tab | None, window: types.ListWindow) -> types.View:
        """Until the `outline` has been asked for, leave out whatever needs the source's tree."""
        inspector, job = self.inspector, self.inspector.job
        self._catch_up()
        current, *callers = map(self.place, reversed(job.machine.calls))
        parsed = self._parsed
        view: types.View = {
            "program": None if self.is_program_sent else self._program(),
            "journal": self._journal_number,
            "current": current,
            "written": self._written(current),
            "callers": callers,
            "state": "midway" if job.running else job.waiting or "finished",
            "turn": job.turn,
            "lastTurn": len(job.turns) - 1,
            "inPast": job.in_past,
            "typed": job.turns[job.turn].typed,
            "count": job.machine.count,
            "breakpoints": self._breakpoints(),
            "watchpoints": [
                {"name": name, "address": address, "character": text and text.at, "words": words}
                for name, address, words, text, _ in inspector.stops.watchpoints
            ],
            "word": self._word() if parsed else None,
            "exhibit": exhibits.describe(inspector, tab=tab or ""),
            "tab": self._tab(tab, window) if parsed and tab else None,
        }
        self.is_program_sent = True
        return view

    def _written(self, current: types.Place) -> types.Place | None:
        if not (written := self.inspector.written):
            return None
        file, line, text, _ = written
        return {**current, "file": file, "line": line, "lastLine": line, "text": text}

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
        dialect, reason = dialect_in_force(job.program)
        authored = inspector.authored
        return {
            "worldFile": authored.file if authored else None,
            "dialect": {"name": dialect, "reason": reason},
            "keepsCase": job.program.rules.keeps_typed_case,
            "checksum": self._checksum,
            "files": ({authored.file: authored.text} if authored else {}) | inspector.listing.files,
            "scopes": [scope for scope, variables in inspector.symbols.scopes.items() if variables],
        }

    def _breakpoints(self) -> list[types.Breakpoint]:
        """One on a line of the world file is listed there too."""
        stops, authored = self.inspector.stops, self.inspector.authored
        enabled = {place: (text, None) for place, text in stops.breakpoints.items()}
        every = enabled | stops.disabled
        if authored:
            every |= {line: stop for at, stop in every.items() if (line := authored.line_at(at))}
        return [
            {
                "file": file,
                "line": line,
                "condition": condition,
                "error": error,
                "isWritten": bool(authored and authored.line_at(Line(file, line))),
            }
            for (file, line), (condition, error) in sorted(every.items())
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
            case "tape":
                return self._tape(first, count, window)
        return None

    # The chosen word

    def chosen(self) -> int:
        """The word on show."""
        return self._follower.shown().address

    def chosen_span(self) -> Span:
        """That word, or all of the string that it is part of."""
        return span_on_show(self.inspector, self._follower.shown())

    def keep_chosen(self) -> Span:
        """Stop following the statement, so that the same word and string stay on show."""
        address, span = self.chosen(), self.chosen_span()
        part = span.characters and span.characters.common(Characters.of_word(address))
        self.inspector.choose(Span("", address, 1, part))
        return span

    def _word(self) -> types.WordView:
        shown = self._follower.shown()
        return describe_word(self.inspector, shown, self._before[shown.address])

    def _stored(self, address: int, word: int) -> Term:
        machine = self.inspector.job.machine
        return self.inspector.meanings.stored(address, word, machine.calls, machine.read)

    # Tabs

    def _statement(self) -> types.StatementTab:
        """Without a replay, which would hold up each step. The page asks for the rest later."""
        inspector, machine = self.inspector, self.inspector.job.machine
        statement = inspector.listing.statements[machine.calls[-1]]
        workings = describe_workings(explain(statement, machine.read, inspector.meanings))
        return {"kind": "statement", **workings, "frames": self._frames()}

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
            "notesProblem": inspector.meanings.problem,
        }

    def _variable(self, variable: Variable) -> types.VariableRow:
        meanings, machine = self.inspector.meanings, self.inspector.job.machine
        address, term = variable.address, Term(variable.name, None, "a routine")
        if variable.dummy and variable.dimensions:
            where = meanings.passed(variable, self._words[address])
            term = term._replace(value=f"at {where}" if where else "an array that is passed")
            if where:
                term = meanings.variable(variable, machine.read)._replace(
                    value=term.value, meaning=None
                )
        elif not variable.routine:
            term = meanings.variable(variable, machine.read, machine.calls)
            term = term._replace(value=term.value or "not passed yet")
        return {
            **describe_value(term),
            "name": declared_name(variable),
            "about": meanings.about_variable(variable),
            "address": address if term.address is None else term.address,
            "character": term.characters and term.characters.at,
            "isArray": bool(variable.dimensions) and not variable.dummy,
            "changed": self._has_changed(variable, term),
        }

    def _has_changed(self, variable: Variable, term: Term) -> bool:
        """A neighbour's characters, in a word that they share, do not count."""
        part = extent(variable)
        if variable.indirect and not variable.dimensions and term.address is not None:
            part = term.characters or Characters.of_word(term.address, variable.type.words)
        words = slice(part.addresses.start, part.addresses.stop)
        if self._words[words] == self._before[words]:
            return False
        now, before = self._words.__getitem__, self._before.__getitem__
        return variable.type is not Type.CHARACTER or part.text(now) != part.text(before)

    def _memory(self, first: int, count: int) -> types.MemoryTab:
        rows: list[types.MemoryRow] = []
        symbols, machine = self.inspector.symbols, self.inspector.job.machine
        for address in range(first, min(first + count, len(self._words))):
            owner, word = symbols.holder(address, machine.calls, machine.read), self._words[address]
            term = self._stored(address, word)
            rows.append(
                {
                    **describe_value(term),
                    "address": address,
                    "name": term.text if owner else "",
                    "subject": term.subject,
                    "scope": owner.scope if owner else "",
                    "octal": octal(word),
                    "changed": word != self._before[address],
                }
            )
        return {"kind": "memory", "total": len(self._words), "first": first, "rows": rows}

    def _frames(self) -> list[types.FrameView]:
        inspector = self.inspector
        calls = zip(reversed(inspector.job.machine.calls), inspector.stack(), strict=True)
        return [
            {
                **self.place(statement),
                "about": inspector.meanings.about_routine(location.unit),
                "arguments": list(map(describe_term, arguments)),
            }
            for statement, (location, arguments) in calls
        ]

    def _tape(self, first: int, count: int, window: types.ListWindow) -> types.TapeTab:
        files, machine = self.inspector.reels(), self.inspector.job.machine
        names = [file.name for file in files]
        tab = types.TapeTab(
            kind="tape", names=names, file=None, printed=False, first=first, rows=[]
        )
        if files:
            name, unit, line, lines = next(
                (f for f in files if f.name == window.get("file")), files[0]
            )
            printed = tape.printed_lines(machine, name)
            tab["file"] = types.DiskFileView(
                name=name, unit=unit, line=line, lines=lines, printedLines=len(printed)
            )
            tab["printed"] = bool(printed) and window.get("printed", False)
            if tab["printed"]:
                tab["rows"] = printed[first : first + count]
            else:
                tab["rows"] = tape.records(machine, name, first, count)
        return tab

    # Results of moves

    def write(self, write: Write) -> types.WriteView:
        index, meanings, machine = (
            write.statement,
            self.inspector.meanings,
            self.inspector.job.machine,
        )
        calls, read = () if index is None else (index,), machine.read
        if place := write.characters:
            texts = write.old_string, write.new_string
            old, new = (meanings.stored_string(place, text, calls, read) for text in texts)
        else:
            words = write.old, write.new
            old, new = (meanings.stored(write.address, word, calls, read) for word in words)
        return {
            "position": write.position,
            "statement": index,
            "name": new.text,
            "old": old.shown,
            "new": new.shown,
            "stored": describe_value(new),
            "place": None if index is None else self.place(index),
        }

    def stop(self, stop: Stop) -> types.StopView:
        """A watchpoint also chooses the word that was written."""
        if stop.write:
            self.inspector.choose(Span("", stop.write.address, 1, stop.write.characters))
        write = self.write(stop.write) if stop.write else None
        return {"reason": stop.reason, "write": write, "message": stop.message}


def describe_workings(explanation: Explanation) -> types.Workings:
    return {
        "outcome": explanation.outcome,
        "operations": [
            {
                "operator": operation.operator,
                "operands": [describe_term(operand) for operand in operation.operands],
                "result": describe_term(operation.result),
                "bitwise": operation.bitwise,
            }
            for operation in explanation.workings
        ],
    }


def describe_value(term: Term) -> types.ValueView:
    return {
        "value": term.value,
        "meaning": term.meaning,
        "elements": [{"value": each.value, "meaning": each.meaning} for each in term.elements],
    }


def describe_term(term: Term) -> types.TermView:
    return {
        **describe_value(term),
        "text": term.text,
        "subject": term.subject,
        "bits": None if term.word is None or term.string is not None else read_word(term.word).bits,
        "address": term.address,
        "character": term.characters and term.characters.at,
    }
