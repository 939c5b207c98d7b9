"""What the inspector's panel draws, as plain data. `web/inspector/types.ts` has the shapes."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import address_of
from pyadvent.inspector import exhibits, tape, tours
from pyadvent.inspector.explanation import Term
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.readings import describe, read_word
from pyadvent.inspector.stops import Stop, Write
from pyadvent.inspector.symbols import Owner
from pyadvent.machine.variables import Variable
from pyadvent.machine.words import octal

__all__: list[str] = []

Json = dict[str, Any]
PREVIEWED = 8  # elements of an array, in the list of variables


class Viewer:
    """A word is marked as changed if it differs from the moment that was drawn before this one."""

    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self._moment: object = None
        self._words = self._before = inspector.job.machine.words()
        self._typed_word: int | None = None
        self._introduced = self._parsed = False

    def outline(self) -> list[Json]:
        self._parsed = True
        return [heading._asdict() for heading in self.inspector.listing.outline]

    def view(self, tab: str, window: Json) -> Json:
        """Until the `outline` has been asked for, leave out whatever needs the source's tree."""
        inspector, job = self.inspector, self.inspector.job
        moment = job, job.position, job.present.changes
        if moment != self._moment:
            same_game = isinstance(self._moment, tuple) and self._moment[0] is job
            self._moment, words = moment, job.machine.words()
            self._before, self._words = self._words if same_game else words, words
        calls = [inspector.listing.locations[index] for index in reversed(job.machine.calls)]
        parsed = self._parsed
        shown = {
            "program": None if self._introduced else self._program(),
            "calls": [
                {"unit": unit, "file": file, "line": line, "lastLine": last}
                for unit, file, line, last, _ in calls
            ],
            "state": "midway" if job.running else job.waiting or "finished",
            "turn": job.turn,
            "lastTurn": len(job.turns) - 1,
            "inPast": job.in_past,
            "typed": job.turns[job.turn].typed,
            "count": job.machine.count,
            "breakpoints": [
                {"file": file, "line": line, "condition": condition}
                for (file, line), condition in inspector.stops.breakpoints.items()
            ],
            "watchpoints": [span._asdict() for span in inspector.stops.watchpoints],
            "word": self._word() if parsed else None,
            "caption": inspector.caption,
            "exhibit": exhibits.describe(inspector, self._typed_word, tab),
            "tab": self._tab(tab, window) if parsed or tab in ("variables", "memory") else None,
        }
        self._introduced = True
        return shown

    def _program(self) -> Json:
        inspector, job = self.inspector, self.inspector.job
        has_passages = False
        with suppress(Error):  # an edited program's lens may no longer fit it
            has_passages = bool(job.view and job.view.passages())
        return {
            "checksum": crc32(ascii(inspector.listing.files).encode()),
            "files": inspector.listing.files,
            "scopes": [scope for scope, variables in inspector.symbols.scopes.items() if variables],
            "hasTour": tours.has_tour(job.program),
            "hasPassages": has_passages,
        }

    def _tab(self, tab: str, window: Json) -> Json | None:
        match tab:
            case "statement":
                return self._statement()
            case "variables":
                return self._variables(**window)
            case "memory":
                return self._memory(**window)
            case "calls":
                return self._calls()
            case "tape":
                return self._tape(**window)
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

    def _word(self) -> Json:
        symbols, address = self.inspector.symbols, self.chosen()
        owner, name = symbols.owner(address), symbols.name(address)
        return {
            "address": address,
            "name": name,
            "scope": owner and owner.scope,
            "type": owner and owner.variable.type.name,
            "takesTyping": address == self._typed_word,
            "aliases": [alias for alias in symbols.aliases(address) if alias != name][:PREVIEWED],
            "readings": read_word(self._words[address])._asdict(),
            "bitsBefore": read_word(self._before[address]).bits,
        }

    # Tabs

    def _statement(self) -> Json:
        workings, outcome = self.inspector.explain()
        return {
            "kind": "statement",
            "outcome": outcome,
            "workings": [
                {
                    "operator": working.operator,
                    "operands": [term(operand) for operand in working.operands],
                    "result": term(working.result),
                    "bitwise": working.bitwise,
                }
                for working in workings
            ],
        }

    def _variables(self, first: int = 0, count: int = 0, scope: str | None = None) -> Json:
        inspector = self.inspector
        if scope is None or scope not in inspector.symbols.scopes:
            scope = inspector.location.unit
        rows: list[str | Owner] = []
        for heading, variables in inspector.symbols.seen_from(scope).items():
            if variables:
                rows += [heading, *(Owner(heading, variable) for variable in variables)]
        return {
            "kind": "variables",
            "total": len(rows),
            "first": first,
            "rows": [
                {"heading": row} if isinstance(row, str) else self._variable(row.variable)
                for row in rows[first : first + count]
            ],
            "watches": [
                {"unit": unit, **term(watch)}
                for (unit, _), watch in zip(inspector.pins, inspector.watches(), strict=True)
            ],
        }

    def _variable(self, variable: Variable) -> Json:
        start, size, step = variable.address, variable.words, variable.type.words
        bounds = [f"{low}…{high}" for low, high in variable.dimensions]
        row = {
            "name": variable.name + (f"({','.join(bounds)})" if bounds else ""),
            "address": start,
            "words": size,
            "changed": self._words[start : start + size] != self._before[start : start + size],
        }
        if variable.routine:
            return row | {"value": "a routine"}
        if variable.dummy and bounds:
            passed = self._words[start]
            if not self.inspector.symbols.owner(passed) or not passed:
                return row | {"value": "an array that is passed"}
            return row | {"value": f"at {self.inspector.symbols.name(passed)}", "address": passed}
        shown = range(start, start + min(size, PREVIEWED * step), step)
        values = [describe(self._words[at : at + step], variable.type) for at in shown]
        return row | {"value": ", ".join(values) + ", …" * (size > PREVIEWED * step)}

    def _memory(self, first: int = 0, count: int = 0) -> Json:
        rows = []
        for address in range(first, min(first + count, len(self._words))):
            owner, word = self.inspector.symbols.owner(address), self._words[address]
            rows.append(
                {
                    "address": address,
                    "name": owner.name(address) if owner else "",
                    "scope": owner.scope if owner else "",
                    "octal": octal(word),
                    "value": describe([word], owner.type) if owner else describe([word]),
                    "changed": word != self._before[address],
                }
            )
        return {"kind": "memory", "total": len(self._words), "first": first, "rows": rows}

    def _calls(self) -> Json:
        frames = [
            {
                "unit": location.unit,
                "file": location.file,
                "line": location.line,
                "text": location.text.strip(),
                "arguments": [term(argument) for argument in arguments],
            }
            for location, arguments in self.inspector.stack()
        ]
        return {"kind": "calls", "frames": frames}

    def _tape(self, first: int = 0, count: int = 0, name: str | None = None) -> Json:
        reels = self.inspector.reels()
        reel = next((reel for reel in reels if reel.name == name), reels[0] if reels else None)
        machine = self.inspector.job.machine
        return {
            "kind": "tape",
            "names": [reel.name for reel in reels],
            "reel": reel and reel._asdict(),
            "first": first,
            "rows": tape.records(machine, reel.name, first, count) if reel else [],
        }

    # Results of moves

    def write(self, write: Write) -> Json:
        owner = self.inspector.symbols.owner(write.address)
        old, new = (describe([w], owner.type) if owner else describe([w]) for w in write[3:])
        place = (
            None if write.statement is None else self.inspector.listing.locations[write.statement]
        )
        return {
            "position": write.position,
            "statement": write.statement,
            "name": self.inspector.symbols.name(write.address),
            "old": old,
            "new": new,
            "place": place and {**place._asdict(), "text": place.text.strip()},
        }

    def stop(self, stop: Stop) -> Json:
        if stop.write:
            self.inspector.chosen = stop.write.address
        write = stop.write and self.write(stop.write)
        return {"reason": stop.reason, "write": write, "trouble": stop.message}


def term(shown: Term) -> Json:
    bits = None if shown.word is None else read_word(shown.word).bits
    return {"text": shown.text, "value": shown.value, "bits": bits, "address": shown.address}
