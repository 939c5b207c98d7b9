"""One program unit on its way through the two passes."""

import re

from pyadvent.fortran import keywords, tree
from pyadvent.fortran.data import DataSet, read_data
from pyadvent.fortran.declarations import Declarations
from pyadvent.fortran.diagnostics import Mistake, printable
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.statements import Statements
from pyadvent.fortran.symbols import Globals, Heading, Mention, UnitScope
from pyadvent.fortran.tokens import NAME_LENGTH, Tokens
from pyadvent.machine.faults import Location

UNNAMED_MAIN = "MAIN."
_SUBSCRIPTED = re.compile(r"[A-Z][A-Z0-9_$]*(?=\()")
_NAME = re.compile(r"[A-Z][A-Z0-9_$]*")
_LABELLED = {"FORMAT": "a FORMAT", "ELSE": "an ELSE", "ELSEIF": "an ELSE IF"}


class UnitReader:
    """`f77.units` extends it, and the four parts that `_make_parts` makes."""

    def __init__(self, keyword: str, first: Tokens, shared: Globals) -> None:
        self.report = shared.report
        self.kind = keywords.HEADINGS.get(keyword, "PROGRAM")
        self.name = UNNAMED_MAIN
        self.scope, self._labels, self._declarations, self._parser = self._make_parts(shared, first)
        self.mention = Mention(first, (0, len(first.text)))
        self.begins_well = keyword != keywords.FAULTY  # if not, it may be a mistyped routine
        self.declared_well = True  # if not, DATA is skipped: its errors would be false ones
        self.data: list[DataSet] = []
        self.statements: list[tree.Statement] = []
        self._body: list[tuple[str, Tokens]] = []
        # Arrays whose declaration has an error. Statements that use them are skipped.
        self._faulty_arrays: set[str] = set()
        self._faulty_texts: set[str] = set()  # likewise, what was to be CHARACTER
        self._starts = [0]  # of the entries
        if keyword not in keywords.HEADINGS:
            self.scope.headings.append(Heading(UNNAMED_MAIN, self.kind, (), self.mention))

    def _make_parts(
        self, shared: Globals, first: Tokens
    ) -> tuple[UnitScope, Labels, Declarations, Statements]:
        scope, labels = UnitScope(shared, first), Labels(shared.report)
        return scope, labels, Declarations(scope), Statements(scope, labels)

    @property
    def title(self) -> str:
        return "the main program" if self.kind == "PROGRAM" else f"{self.kind} {self.name}"

    def declare(self, keyword: str, tokens: Tokens) -> None:
        """The first pass: takes each statement in turn, and keeps actions and DATA for later."""
        if tokens.label is not None:
            kind = "a declaration" if keyword in keywords.NOT_EXECUTABLE else ""
            self._labels.define(tokens, _LABELLED.get(keyword, kind))
        try:
            if keyword in keywords.SPECIFICATIONS or keyword == "FORMAT":
                self._declarations.read(keyword, tokens)
            elif keyword in keywords.HEADINGS:
                self._declarations.heading(self.kind, tokens)
                self.name = self.scope.headings[0].name
            else:
                self._body.append((keyword, tokens))
                if keyword == "ENTRY":
                    self._entry(tokens)
                elif keyword == keywords.FAULTY and tokens.text.startswith("CHARACTER"):
                    self._note_faulty_names("CHARACTER", tokens)
        except Mistake as mistake:
            self.declared_well = False
            if keyword in ("DIMENSION", "COMMON", *keywords.TYPES):
                self._note_faulty_names(keyword, tokens)
            self.report.add(tokens.diagnose(mistake.message, mistake.span))

    def _note_faulty_names(self, keyword: str, tokens: Tokens) -> None:
        declaration = tokens.text.removeprefix(keyword)
        self._faulty_arrays.update(_SUBSCRIPTED.findall(declaration))
        if keyword == "CHARACTER":
            self.declared_well = False
            written = tokens.written.upper()
            self._faulty_texts.update(_NAME.findall(declaration), _NAME.findall(written))

    def _entry(self, tokens: Tokens) -> None:
        if self.kind not in ("SUBROUTINE", "FUNCTION"):
            raise Mistake("ENTRY belongs in a SUBROUTINE or a FUNCTION", (0, len("ENTRY")))
        self._declarations.heading(self.kind, tokens, entry=True)

    def read_body(self, first_index: int) -> None:
        """The second pass, once the whole program is declared."""
        errors = len(self.report.errors)
        self._declarations.finish()
        self.declared_well &= errors == len(self.report.errors)
        parser = self._parser
        before_actions = True
        cut = None if self.scope.rules.has_long_names else NAME_LENGTH
        faulty = {name for name in self._faulty_arrays if name[:cut] not in self.scope.bounds}
        texts = self._faulty_texts - self.scope.types.keys() - self.scope.constants.keys()
        for keyword, tokens in self._body:
            if keyword != "ENTRY" and (
                (faulty and faulty.intersection(_SUBSCRIPTED.findall(tokens.text)))
                or (texts and texts.intersection(_NAME.findall(tokens.written.upper())))
            ):
                keyword = keywords.FAULTY
            try:
                if keyword == "DATA":
                    self.data += read_data(tokens, self.scope)
                elif keyword == "ENTRY":
                    self._starts.append(len(self.statements))
                    if enclosure := self._labels.enclosure:
                        raise Mistake(f"ENTRY cannot stand inside {enclosure}", (0, len("ENTRY")))
                elif before_actions and self._defines_function(parser, keyword, tokens):
                    self._labels.redefine(tokens, "a statement function")
                    parser.statement_function(tokens, _location(self.name, tokens))
                else:
                    before_actions = before_actions and keyword == keywords.FAULTY
                    if action := self._action(parser, keyword, tokens):
                        index = first_index + len(self.statements)
                        location = _location(self.name, tokens)
                        text = tokens.as_written(0)[0] if tokens.origins else tokens.written
                        self.statements.append(
                            tree.Statement(index, tokens.label, action, location, text)
                        )
            except Mistake as mistake:
                self.report.add(tokens.diagnose(mistake.message, mistake.span))
        parser.finish()

    def _defines_function(self, parser: Statements, keyword: str, tokens: Tokens) -> bool:
        return keyword == keywords.ASSIGNMENT and parser.is_statement_function(tokens)

    def _action(self, parser: Statements, keyword: str, tokens: Tokens) -> tree.Action | None:
        self._reach(keyword, tokens)
        return self._parsed(parser, keyword, tokens)

    def _reach(self, keyword: str, tokens: Tokens) -> None:
        ends_loop = tokens.label is not None and self._labels.reach(tokens.label)
        if ends_loop and keyword in ("DO", "END", keywords.BLOCK_IF):
            self.report.add(tokens.card.diagnose_label(f"a DO loop cannot end on {keyword}"))

    def _parsed(self, parser: Statements, keyword: str, tokens: Tokens) -> tree.Action | None:
        if keyword == keywords.FAULTY:
            return None
        action = parser.action(keyword, tokens)
        if self.kind != "BLOCK DATA":
            return action
        if keyword != "END":
            raise Mistake("BLOCK DATA can hold only declarations and DATA", (0, len(tokens.text)))
        return None

    def unit(self) -> tree.Unit:
        """The checked unit, once storage is laid out."""
        scope, variables = self.scope, self.scope.variables
        entries = [
            tree.Entry(
                self.name if self.kind == "PROGRAM" else heading.name,
                tuple(variables[name] if name else None for name in heading.dummies),
                variables[heading.name] if self.kind == "FUNCTION" else None,
                start,
                _location(self.name, heading.mention.tokens),
                {
                    name: value
                    for name, (value, needed) in scope.entry_bounds.items()
                    if all(each in heading.dummies or each in scope.common for each in needed)
                },
            )
            for heading, start in zip(scope.headings, self._starts, strict=True)
            if self.kind != "BLOCK DATA"
        ]
        return tree.Unit(
            self.name,
            self.kind,
            variables,
            entries,
            self.statements,
            scope.functions,
            self._labels.lines,
            scope.constants,
        )


def _location(unit: str, tokens: Tokens) -> Location:
    card = tokens.card
    first = card.lines[0]
    return Location(unit, card.file, first.number, card.lines[-1].number, printable(first.source))
