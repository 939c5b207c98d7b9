"""What a message does to a game, and the reply. Nothing here knows the number or the database."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.guide import Guide
from pyadvent.job import saves
from pyadvent.job.job import UNLIMITED, Budget, Job, Runaway
from pyadvent.job.restoring import freeze, restore
from pyadvent.job.starting import start
from pyadvent.machine.carriage import without_marks
from pyadvent.machine.faults import Fault
from pyadvent.programs.program import Program
from pyadvent.shell import reading
from pyadvent.shell.questions import without_prompt
from pyadvent.shell.replies import Replies
from pyadvent.shell.vocabulary import may_have_word, word_in
from pyadvent_server.sms import texts, words

# Twilio waits 15 seconds in all for a reply. This budget is spent in about one.
TURN_BUDGET = Budget(statements=2_000_000, characters=50_000)
MAX_OUTPUT = 4000  # characters of one turn, so that no reply is more than three messages
ENOUGH_OUTPUT = 2000  # characters, after which a text's other commands would be played unseen

COMMANDS = (
    "UNDO takes back a turn, RESET starts again, LINK goes on in a browser,"
    " FORGET erases your data."
)
STAND_IN_HINTS = {"HELP": "for tips", "INFO": "for rules", "QUIT": "to resign"}
SUSPENDED = "(Suspended. Send any text to go on.)"
OVER = "(The game is over. RESET starts again, and UNDO takes back a turn.)"
CUT_SHORT = "... (LINK shows the rest.)"
NO_OUTPUT = "(Nothing was printed.)"
TAKEN_BACK = "(Taken back.)"
MAP_IS_DRAWN = "(LINK opens it in a browser, drawn.)"
NOT_PLAYED = "Your game is as it was."
OPTED_IN = "(That was no turn. Answer questions with Y or N.)"  # Twilio may take YES for START.
NO_MORE_TEXTS = "We only text in reply, so no more will come. Your game is kept: FORGET erases it."


class Game(NamedTuple):
    save: bytes
    earlier: bytes | None = None  # the game that RESET replaced, which UNDO can bring back
    checkpoint: bytes | None = None


class Outcome(NamedTuple):
    reply: str
    game: Game | None = None  # None if it has not changed


class Conversation:
    def __init__(self, program: Program, clock: datetime | None = None) -> None:
        """Runs the program once, so that no player waits for it to compile."""
        self._start = partial(start, program, clock=clock)
        self._menu = _menu(self._start())
        self._welcome = f"{program.manifest.notice}\n\n{self._menu}".lstrip()

    def answer(self, game: Game | None, body: str) -> Outcome:
        word = words.keyword(body)
        if word in words.OPT_OUT and word not in words.STAND_INS:  # QUIT is the game's word too.
            return Outcome(NO_MORE_TEXTS)
        if game is None:
            job = self._start()
            return Outcome(f"{self._welcome}\n\n{_last_output(job)}", _frozen(job, None))
        if word == "RESET":
            return self._reset(game)
        if word == "MENU" or word in words.HELP:
            return Outcome(self._menu)
        # The shell's words read the paper of earlier turns, which only a replay gives.
        checkpoint = None if may_have_word(body) else game.checkpoint
        try:
            job = restore(game.save, cap=UNLIMITED, checkpoint=checkpoint)
        except Error as error:
            return Outcome(f"Your game is kept, but cannot be opened. {error} RESET starts again.")
        job.budget = TURN_BUDGET
        if job.restore_notice:
            return Outcome(f"({job.restore_notice})\n{_last_output(job)}", _frozen(job, game.save))
        try:
            return _undo(job, game) if word == "UNDO" else self._play(job, game, body)
        except Runaway:
            return Outcome(f"That line ran for too long. {NOT_PLAYED}")
        except Fault as fault:
            return Outcome(f"That line made the program fail: {fault.reason}\n{NOT_PLAYED}")
        except Error as error:
            return Outcome(f"{error} {NOT_PLAYED}")

    def _play(self, job: Job, game: Game, body: str) -> Outcome:
        """A message is played whole or, if a part of it raises an error, not at all."""
        if words.keyword(body) in words.OPT_IN:
            return Outcome(f"{_last_output(job)}\n{OPTED_IN}")
        if not (body.strip() or job.finished):
            return Outcome(_last_output(job))
        if job.resumable:
            job.restart()
            return Outcome(_last_output(job), _frozen(job, game.earlier))
        before, replies, said = (job.history, job.annotations), Replies(job), []
        line = job.tidy(words.line_for(body))
        step = reading.read(job, line, english=not words.is_verbatim(body))
        while step.kind != "restart":
            if step.kind == "command" and step.typed != line:  # one of several
                said.append(f"> {step.text}")
            said.append(_take(step, job, replies))
            if not step.rest:
                changed = before != (job.history, job.annotations)
                return Outcome(
                    _cut("\n".join(said)), _frozen(job, game.earlier) if changed else None
                )
            if sum(map(len, said)) > ENOUGH_OUTPUT:
                step = reading.drop(step.rest)
            else:
                step = reading.read_on(job, step.rest, played=step.kind == "command")
        return self._reset(_frozen(job, game.earlier))

    def _reset(self, game: Game) -> Outcome:
        job = self._start()
        # After two RESETs in a row, UNDO should still bring back the game that had turns.
        earlier = game.save if _has_turns(game.save) else game.earlier
        remark = "(A new game. UNDO brings back the last one.)" if earlier else "(A new game.)"
        return Outcome(f"{remark}\n{_last_output(job)}", _frozen(job, earlier))


def _take(step: reading.Step, job: Job, replies: Replies) -> str:
    match step.kind:
        case "command" if job.finished:
            return OVER
        case "command":
            job.send(step.text)
        case "undo":
            job.undo()
            return f"{TAKEN_BACK}\n{_last_output(job)}"
        case "hint":
            turn, reply = job.turn, replies.hint(step.text)
            if job.turn != turn:
                return f"(Back at turn {job.turn}.)\n{_last_output(job)}"
            return words.with_stand_ins(reply)
        case "exits":
            return replies.exits()
        case "map":
            return f"{replies.map()}\n{MAP_IS_DRAWN}"
        case _:
            return f"({step.text})"
    return _last_output(job)


def _undo(job: Job, game: Game) -> Outcome:
    if job.turn > 0:
        job.undo()
        return Outcome(f"{TAKEN_BACK}\n{_last_output(job)}", _frozen(job, game.earlier))
    if game.earlier is None:
        return Outcome("There is nothing to undo.")
    output = _last_output(restore(game.earlier, cap=UNLIMITED))
    return Outcome(f"(Back in your last game.)\n{output}", Game(game.earlier))


def _last_output(job: Job) -> str:
    """What was last printed and, if the program asks for no more, how to go on."""
    paper = without_marks(without_prompt(job.output))
    text = _cut(words.with_stand_ins(texts.unwrap(paper)) or NO_OUTPUT)
    if job.finished:
        return f"{text}\n{SUSPENDED if job.resumable else OVER}"
    return text


def _cut(text: str) -> str:
    """The last line stays if it is ours, since it says how to go on."""
    paper, _, last = text.rpartition("\n")
    if last in (OVER, SUSPENDED):
        return f"{_cut(paper)}\n{last}" if paper else last
    return text[:MAX_OUTPUT] + CUT_SHORT if len(text) > MAX_OUTPUT else text


def _menu(job: Job) -> str:
    view = job.view
    hints = [
        f"{words.STAND_INS[word]} {purpose}"
        for word, purpose in STAND_IN_HINTS.items()
        if view and view.lookup(word)
    ]
    stand_ins = f" Text {', '.join(hints)}." if hints else ""
    hint = "HINT helps, " if word_in(job, "hint") and Guide(job).has_hints else ""
    return f"{hint}{COMMANDS}{stand_ins} Answer questions with Y or N. MENU repeats this."


def _frozen(job: Job, earlier: bytes | None) -> Game:
    save, checkpoint = freeze(job)
    return Game(save, earlier, checkpoint)


def _has_turns(save: bytes) -> bool:
    try:
        return len(saves.read(save).turns) > 1
    except Error:  # A later release may have written it.
        return True
