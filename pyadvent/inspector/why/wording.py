"""A recorded run of a statement, put as a `Reason`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pyadvent.compiler.ir import graph
from pyadvent.fortran import tree
from pyadvent.inspector.listing import Line
from pyadvent.inspector.meanings import Meanings
from pyadvent.inspector.readings import Term, describe_string
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.dice import DiceFinder, is_library_ran
from pyadvent.inspector.why.operands import LOGICAL_OPERATORS, Operand, Run
from pyadvent.inspector.why.reasons import Kind, Reason, Rule, Value
from pyadvent.job.journal import Position
from pyadvent.machine.variables import Type

_BLANKS = re.compile(r"('[^']*')|\s+")


class Wording:
    def __init__(
        self,
        dependence: Dependence,
        dice: DiceFinder,
        meanings: Meanings,
        rules: Mapping[Line, Rule],
    ) -> None:
        self._dependence, self._recording = dependence, dependence.recording
        self._dice, self._meanings, self._rules = dice, meanings, rules

    def branch(self, run: Run) -> Reason:
        outcomes = []
        if run.condition:
            outcomes.append("true" if run.action else "false")
        if way := self._way(run):
            outcomes.append(way)
        shown = run.operands if run.has_labels else []
        reason = self._reason("branch", run, ", ".join(outcomes), [run.condition, *shown])
        return reason._replace(dice=self._dice.of_test(run))

    def request(self, run: Run, selectors: list[Operand], printer: Run) -> Reason:
        reason = self._reason("output", run, "", [*selectors, *run.operands])
        text = self._rules.get(Line(*printer.statement.location[1:3]))
        return reason._replace(rule=reason.rule or text)

    def has_start(self, time: int) -> bool:
        """Whether the recording holds as much as `store` needs."""
        if isinstance(self._dependence.purpose(time), graph.Stepped):
            time = self._dependence.loop_start(time)
            if not self._dependence.opens_loop(time):
                return False
        step = self._recording.stores[time].step
        return step in self._recording.typed or self._dependence.run(step).is_whole

    def store(self, time: int, value: Value) -> Reason:
        """`value` is the one that it led to."""
        step, _, address, word = self._recording.stores[time]
        purpose, run = self._dependence.purpose(time), self._dependence.run(step)
        calls, read = [run.statement.index], self._recording.memory(time + 1)
        if address == value.pointer:
            name = self._meanings.stored(address, word).text
            text = value.characters and self._passed_text(time)
            term = Term(name, value.word, text or value.value, meaning=value.meaning)
        elif characters := value.characters:
            read = self._recording.memory(self._recording.time_after(step))
            term = self._meanings.stored_string(characters, characters.text(read), calls, read)
        else:
            term = self._meanings.stored(address, word, calls, read)
            if address != value.address and isinstance(run.action, tree.Call):
                term = Term(value.text, word, value.value, meaning=value.meaning)  # by the library
        name = term.text
        if isinstance(purpose, graph.PassedIn):
            passed = self._dependence.stored_value(time)
            return self._reason("argument", run, f"passed {term.shown} as {name}", passed)
        if isinstance(purpose, graph.Stepped):
            start = self._recording.stores[self._dependence.loop_start(time)].step
            run = self._dependence.run(start)
            return self._reason("assignment", run, f"{name} reached {term.shown}", run.operands)
        if _reads_unit(run.action):
            if step not in self._recording.typed:
                return self._reason("file", run, f"read {name} = {term.shown} from the file", [])
            reason = self._reason("typed", run, f"read {name} = {term.shown} as typed", [])
            position = self._recording.position(step)
            if position.turn == reason.turn and run.is_whole:
                return reason
            return reason._replace(position=position, typed=self._typed(position))
        used = [run.condition, *run.operands, *(run.target.operands if run.target else [])]
        if isinstance(run.action, tree.Call):  # of the library, whose arguments are its results
            used = [run.condition]
        return self._reason("assignment", run, f"{name} became {term.shown}", used)

    def _passed_text(self, time: int) -> str | None:
        """All of the string that was passed, of which a reason may have read a part."""
        texts = [each.words for each in self._dependence.stored_value(time)]
        return describe_string(texts[0]) if texts and isinstance(texts[0], str) else None

    def _reason(self, kind: Kind, run: Run, outcome: str, used: Iterable[Operand | None]) -> Reason:
        statement, position = run.statement, self._recording.position(run.steps[0])
        values = self._values(run, filter(None, used), True)
        return Reason(
            kind,
            statement.index,
            statement.location,
            position,
            self._typed(position),
            _one_line(statement.text),
            outcome,
            values,
            self._dice.of_run(run),
            self._rules.get(Line(*statement.location[1:3])),
        )

    def _typed(self, position: Position) -> str | None:
        return self._recording.journal[position.turn].typed

    def _way(self, run: Run) -> str:
        """Where a statement with several labels went."""
        nodes, decisions = self._recording.steps, self._dependence.source_map.decisions
        choices = [step for step in run.steps if decisions.get(nodes[step]) == "choice"]
        if not choices or choices[-1] + 1 == len(nodes):
            return ""
        target = nodes[choices[-1] + 1]
        label = self._dependence.listing.statements[target.statement].label
        return f"went to {label}" if target.begins else "went on"

    def _values(self, run: Run, operands: Iterable[Operand], decisive: bool) -> tuple[Value, ...]:
        values: dict[tuple[str, str], Value] = {}
        for operand in operands:
            is_test = operand is run.condition or operand.expression.type is Type.LOGICAL
            for value in self._each_value(run, operand, decisive, is_test):
                known = values.setdefault((value.text, value.value), value)
                if value.decisive and not known.decisive:
                    values[value.text, value.value] = value
        return tuple(values.values())

    def _each_value(
        self, run: Run, operand: Operand, decisive: bool, is_test: bool
    ) -> Iterator[Value]:
        """It, if it has a name, and then its operands. Of a test, only the sign matters."""
        expression = operand.expression
        is_named = isinstance(
            expression, tree.Reference | tree.FunctionCall | tree.StatementFunctionCall
        )
        if is_named and operand.words is not None:
            read = self._recording.memory(operand.time)
            place = operand.characters
            term = self._meanings.term(expression, operand.words, operand.address, read, place)
            yield Value(
                operand.text,
                term.value or "",
                operand.word,
                run.statement.index,
                operand.address,
                self._recording.moment(operand.step, operand.time),
                decisive,
                self._values(run, [operand.body], decisive) if operand.body else (),
                term.meaning,
                term.subject,
                place,
                operand.pointer,
            )
        if is_library_ran(expression):  # it ignores its argument
            return
        is_test &= operand.operator in LOGICAL_OPERATORS
        settling = operand.settling() if is_test and _are_truths(operand) else operand.operands
        for part in operand.operands:
            yield from self._each_value(run, part, decisive and part in settling, is_test)


def _reads_unit(action: tree.Action | None) -> bool:
    return (
        isinstance(action, tree.Transfer)
        and action.reads
        and not (action.buffer or action.internal)
    )


def _are_truths(operand: Operand) -> bool:
    return all(each.word in (0, -1) for each in operand.operands)


def _one_line(text: str) -> str:
    return _BLANKS.sub(lambda match: match[1] or " ", text).strip()
