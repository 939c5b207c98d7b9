"""A debugger for one job."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.inspector import causes, tape
from pyadvent.inspector.authored import Written, authored
from pyadvent.inspector.explanation import Explanation, explain
from pyadvent.inspector.listing import Line, Listing
from pyadvent.inspector.meanings import Meanings
from pyadvent.inspector.motion import Motion
from pyadvent.inspector.odds import Odds, rolling
from pyadvent.inspector.readings import Readings, Term, parse_string, parse_word, read_word
from pyadvent.inspector.replay import ReplayCopy
from pyadvent.inspector.stops import MAX_STOPS, Stop, Stops, Write
from pyadvent.inspector.strings import Datum
from pyadvent.inspector.symbols import Span, Symbols
from pyadvent.inspector.why import origins, questions
from pyadvent.inspector.why.analysis import Analysis
from pyadvent.inspector.why.reasons import Reason, Reasons, Value
from pyadvent.inspector.why.turns import with_turn
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.job.tasks import Task, complete
from pyadvent.machine.faults import Location

Word = str | int | Span


class Frame(NamedTuple):
    location: Location
    arguments: list[Term]


class Inspector:
    """Moves the job itself, so `job.peek`, `job.output` and `job.link()` follow it.

    A *word* is an address, or a FORTRAN name such as `LOC` or `GETIN.A(2)`, read as the routine
    that is running reads it. A CHARACTER name stands for its own characters, in however many words.
    A method whose name ends in `ing` returns a `Task`, for a host that must stay responsive; the
    others block until they are done.
    """

    def __init__(self, job: Job) -> None:
        self.listing = Listing(job.program)
        self.authored = authored(job.program, self.listing)
        self.symbols = Symbols(job.program, self.listing)
        self.meanings = Meanings(
            job.program, self.listing, self.symbols, lambda address: self.job.machine.read(address)
        )
        self._analysis = Analysis(job.program, self.listing, self.meanings, self.authored)
        self.forget()
        self.attach(job)

    def attach(self, job: Job) -> None:
        """Follow another job of the same program, with the same stops."""
        self.job = job
        self._replay_copy = ReplayCopy(job)
        self.caption = ""  # it was written for the previous game

    def forget(self) -> None:
        """Clear the stops, the pinned watches, the chosen word and the caption."""
        self.stops = Stops(self.listing, self.symbols)
        self.pins: list[tuple[str, str]] = []  # routine and expression
        self.chosen: int | None = None
        self.chosen_character: int | None = None  # says which, if strings share the chosen word
        self.caption = ""  # for whoever opens a link to this moment
        self.shows_fortran = False  # likewise, of a world: in place of the author's lines

    @property
    def motion(self) -> Motion:
        return Motion(self.job, self.stops, self._replay_copy)

    # Where it stands

    @property
    def location(self) -> Location:
        """The statement that is about to run, or is waiting, or has ended the program."""
        return self.listing.locations[self.job.machine.calls[-1]]

    @property
    def written(self) -> Written | None:
        """The line of a world file that is about to run, or that called what is running."""
        if not (self.authored and self.job.running):
            return None
        return next(filter(None, map(self.authored.written, self.job.machine.calls[::-1])), None)

    def stack(self) -> list[Frame]:
        """The calls under way, innermost first."""
        frames = []
        for index in reversed(self.job.machine.calls):
            location = self.listing.locations[index]
            entries = self.listing.units[location.unit].entries
            names = dict.fromkeys(d.name for e in entries for d in e.dummies if d and not d.routine)
            frames.append(Frame(location, [self.value(name, location.unit) for name in names]))
        return frames

    def explain(self) -> Explanation:
        """The values of the present statement's sub-expressions. The job does not move."""
        return complete(self.explaining())

    def explaining(self) -> Task[Explanation]:
        machine = self.job.machine
        statement = self.listing.statements[machine.calls[-1]]
        explanation = explain(statement, machine.read, self.meanings)
        if explanation.is_complete:
            return explanation
        results = yield from self.finding_results()
        return explain(statement, self.job.machine.read, self.meanings, results)

    def finding_results(self) -> Task[dict[tree.Expression, Datum]]:
        """What the parts of the present statement come to when it is run, on the replay copy."""
        return questions.finding_results(self._analysis, self.job, self._replay_copy)

    def reels(self) -> list[tape.DiskFile]:
        return tape.files_used(self.job.machine)

    # Moving

    def send(self, line: str) -> Stop:
        """Type a line, and run until a stop or the end of the turn."""
        self.job.begin(line)
        return self.resume()

    def step_into(self, line: str) -> Stop:
        """Type a line, and stand before the first statement after the one that reads it."""
        self.job.begin(line)
        return complete(self.motion.forward((), statements=0))

    def step(self, *, back: bool = False) -> Stop:
        return complete(self.moving("step", back=back))

    def step_line(self, *, back: bool = False) -> Stop:
        """One line of a world file. The wait at the end of a turn is a step too."""
        return complete(self.moving_by_line("step", back=back))

    def over(self, *, back: bool = False) -> Stop:
        return complete(self.moving("over", back=back))

    def out(self, *, back: bool = False) -> Stop:
        return complete(self.moving("out", back=back))

    def resume(self, *, back: bool = False) -> Stop:
        """To a breakpoint or a watchpoint, or else to that end of history."""
        return complete(self.moving("resume", back=back))

    def run_to(self, file: str, line: int, *, back: bool = False) -> Stop:
        return complete(self.running_to(file, line, back=back))

    def moving(self, move: str, *, back: bool = False) -> Task[Stop]:
        if move == "step":
            return self.motion.step_back() if back else self.motion.step()
        units = [self.listing.locations[index].unit for index in self.job.machine.calls]
        within = {"over": units, "out": units[:-1], "resume": []}[move]
        return self._toward(self.listing.within(set(within)), back)

    def moving_by_line(self, move: str, *, back: bool = False) -> Task[Stop]:
        """A world's lines call nothing, so "over" is a step, and "out" leaves the rule."""
        if self.authored is None:
            raise Error("This program has no world file whose lines can be stepped.")
        if move == "resume":
            return self.moving(move, back=back)
        steps = self.authored.steps_outside(self.written if move == "out" else None)
        return self.motion.step_back_to(steps) if back else self.motion.step_to(steps)

    def running_to(self, file: str, line: int, *, back: bool = False) -> Task[Stop]:
        places = self.places(file, line)
        return self._toward({n for each in places for n in self.listing.starting_at(each)}, back)

    def places(self, file: str, line: int) -> list[Line]:
        """Where the FORTRAN for a line starts. A world's line may have been compiled to several."""
        if self.authored and self.authored.is_file(file):
            return list(map(self.authored.place, self.authored.steps_from(line)))
        return [self.listing.executable(file, line)]

    def _toward(self, targets: Collection[int], back: bool) -> Task[Stop]:
        return self.motion.backward(targets) if back else self.motion.forward(targets)

    def go_to_turn(self, turn: int) -> None:
        """To its end or, if it has never ended, to its start."""
        complete(self.going_to_turn(turn))

    def going_to_turn(self, turn: int) -> Task[None]:
        return self.motion.go_to_turn(turn)

    def go_to(self, position: Position) -> None:
        """To a moment, such as that of a `Reason`."""
        complete(self.going_to(position))

    def going_to(self, position: Position) -> Task[None]:
        copy = yield from with_turn(self.job, self._replay_copy, position.turn)
        yield from copy.seeking(*position)
        self.job.set_state(copy.get_state())

    # Stops and watches

    def break_at(self, file: str, line: int, condition: str = "") -> Line:
        """Stop before that statement whenever the condition, such as `LOC.EQ.19`, holds."""
        places = [self.stops.set_breakpoint(*each, condition) for each in self.places(file, line)]
        if self.authored and self.authored.is_file(file):
            return self.authored.line_at(places[0]) or places[0]
        return places[0]

    def watch(self, word: Word) -> Span:
        """Stop at each store into a word or an array: after it, or before it when going back."""
        span = self.span(word)
        self.stops.set_watchpoint(span)
        return span

    def pin(self, expression: str, unit: str | None = None) -> None:
        """Keep an expression among the `watches`."""
        unit = unit or self.location.unit
        pin = unit, self.symbols.check(expression, unit).text
        if pin not in self.pins:
            if len(self.pins) >= MAX_STOPS:
                raise Error(f"There can be at most {MAX_STOPS} pinned watches.")
            self.pins.append(pin)

    def watches(self) -> list[Term]:
        return [self.value(text, unit) for unit, text in self.pins]

    # Words

    def span(self, word: Word, unit: str | None = None) -> Span:
        read = self.job.machine.read
        if isinstance(word, Span):
            return word
        if isinstance(word, str):
            return self.symbols.span(word, unit or self.location.unit, read)
        read(word)
        return Span(self.symbols.name(word), word)

    def choose(self, word: Word) -> None:
        """Keep it on show in the panel."""
        span = self.span(word)
        self.chosen, self.chosen_character = span.address, span.characters and span.characters.at

    def value(self, expression: str, unit: str | None = None) -> Term:
        machine, unit = self.job.machine, unit or self.location.unit
        return self.meanings.value(expression, unit, machine.read, machine.calls)

    def meaning(self, expression: str, unit: str | None = None) -> str | None:
        """What its value stands for, such as a room's name, if the program's notes tell."""
        return self.value(expression, unit).meaning

    def read(self, word: str | int) -> Readings:
        return read_word(self.job.machine.read(self.span(word).address))

    def words(self, word: Word) -> list[Readings]:
        """Each word that a string, or any other variable, lies in."""
        span = self.span(word)
        return [self.read(span.address + offset) for offset in range(span.words)]

    def change(self, word: Word, text: str, form: str | None = None) -> None:
        """Deposit a word, written in decimal or another form of `Readings`, or assign a string.

        The journal keeps it.
        """
        span, read = self.span(word), self.job.machine.read
        if not span.characters or form not in (None, "text"):
            self.job.deposit(span.address, parse_word(text, form or "decimal"))
            return
        string = span.characters._replace(length=span.element)
        after = string.holding(parse_string(text, string.length), read)
        for address in string.addresses:
            if after(address) != read(address):
                self.job.deposit(address, after(address))

    def move_to(self, what: str | int, where: str | int) -> None:
        """Move a thing or the "player" to a room, "here", "carried" or "nowhere", with every word
        that must agree. The journal keeps it."""
        from pyadvent.inspector.relocation import Mover

        mover = Mover(self.job)
        mover.move(mover.find(what, where))

    # Causes

    def why(self, turn: int, offset: int) -> Reasons:
        """The branches that decided the character at an offset in a turn's output, nearest first.

        A turn that was taken back by a fault goes by the number that it would have had.
        """
        return complete(self.finding_reasons(turn, offset))

    def finding_reasons(self, turn: int, offset: int) -> Task[Reasons]:
        return questions.finding_reasons(self._analysis, self.job, self._replay_copy, turn, offset)

    def origin(self, value: Value) -> Reason:
        """The statement that wrote a reason's value, in whatever turn. It must have an address."""
        return complete(self.finding_origin(value))

    def finding_origin(self, value: Value) -> Task[Reason]:
        return origins.finding_origin(self._analysis, self.job, self._replay_copy, value)

    def preparing(self) -> Task[None]:
        """For idle time: work that the first `why` would otherwise have to do."""
        return questions.preparing(self._analysis, self.job, self._replay_copy)

    def history(self, word: Word, most: int = 20) -> list[Write]:
        """The latest stores into a word, the newest first."""
        return complete(self.recalling(word, most))

    def recalling(self, word: Word, most: int) -> Task[list[Write]]:
        span, copy = self.span(word), self._replay_copy.synced()
        return causes.writes(copy, self.listing, span, self.job.position, most)

    def go_to_writer(self, word: Word) -> Write | None:
        """Stand before the statement that last wrote a word. None, and no move, if none has."""
        return complete(self.finding_writer(word))

    def finding_writer(self, word: Word) -> Task[Write | None]:
        return self.motion.go_to_writer(self.span(word))

    def go_to_printer(self, turn: int, offset: int) -> None:
        """Stand before the statement that printed the character at an offset in a turn's output."""
        complete(self.finding_printer(turn, offset))

    def finding_printer(self, turn: int, offset: int) -> Task[None]:
        return self.motion.go_to_printer(turn, offset)

    def heat(self) -> Counter[Line]:
        """How often each statement runs in this turn."""
        return complete(self.counting())

    def counting(self) -> Task[Counter[Line]]:
        job, copy = self.job, self._replay_copy.synced()
        runs = yield from causes.count_runs(copy, job.position, job.machine.count)
        job.adopt_checkpoints(copy)  # the next step back can start from them
        lines: Counter[Line] = Counter()
        for index, times in runs.items():
            lines[Line(*self.listing.locations[index][1:3])] += times
        return lines

    def odds(self, turn: int) -> dict[str, float]:
        """A turn's replies under other states of the dice, with their shares, likeliest first."""
        return complete(self.rolling(turn)).shares

    def rolling(self, turn: int) -> Task[Odds]:
        """Its progress is the number of trials that are done."""
        return rolling(self.job, self.meanings, turn)
