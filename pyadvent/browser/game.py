"""Play the open game. A turn runs in slices, so that the page can stop it.

A function that runs the machine answers with a step: `{"running": ...}` while the turn goes on,
and otherwise `{"update": ...}`, with `aside` for paper that is no turn and `trouble` for a turn
that was taken back.
"""

import time
from collections.abc import Callable

from pyadvent.browser.session import session
from pyadvent.browser.update import Json, describe_turn, encode, reporter
from pyadvent.errors import Error
from pyadvent.job import frames, saves
from pyadvent.job.job import Budget

__all__ = [
    "end_input",
    "resume",
    "run",
    "seek",
    "share",
    "state",
    "stop",
    "try_english",
    "type_line",
    "undo",
]

SLICE_SECONDS = 0.05
TAIL_CHARACTERS = 600  # of a turn that is still running
FAULTED_CHARACTERS = 20_000  # of a turn that ended in a fault


def state() -> Json:
    return reporter.update()


def type_line(line: str, hold: bool = False, budgets: int = 1, english: bool = False) -> Json:
    """Begin a turn and, unless a debugger is to `hold` it, run it."""
    job = session.job
    in_past = job.in_past
    line = job.tidy(line)
    job.use_english(english)
    answer = job.begin(line)
    if answer is not None:
        aside: Json = {"typed": line, "sent": None, "text": answer, "notices": []}
        return {"update": state(), "aside": aside}
    if in_past:
        session.branch()
    return {"held": True} if hold else run(budgets)


def try_english(line: str) -> Json | None:
    """Whether plain English would make another command of this line. None if `type_line`'s
    `english`, which is set afresh for each line, does not matter here."""
    job = session.job
    if job.use_english(False) or not job.use_english(True):
        return None
    assert job.interpreter
    sent = job.interpreter(line, job.machine)
    return {"translates": isinstance(sent, str) and sent != line}


def run(budgets: int = 1) -> Json:
    """Run a slice of the turn under way, which may do `budgets` times the usual work."""
    job = session.job
    usual = Budget()
    job.budget = Budget(usual.statements * budgets, usual.characters * budgets)
    deadline = time.monotonic() + SLICE_SECONDS
    try:
        while not job.advance():
            if message := job.over_budget:
                job.stop()
                return {"update": state(), "trouble": message, "overBudget": True}
            if time.monotonic() > deadline:
                return {"running": {"tail": job.present.output[-TAIL_CHARACTERS:]}}
    except Error as fault:
        step: Json = {"update": state(), "trouble": str(fault)}
        if stopped := job.stopped:
            printed = stopped._replace(output=stopped.output[-FAULTED_CHARACTERS:])
            step["aside"] = describe_turn(printed, job)
        return step
    finally:
        job.budget = usual
    return {"update": state()}


def stop() -> Json:
    session.job.stop()
    return state()


def resume(budgets: int = 1) -> Json:
    """Restart the core image with the clock moved on, as after SUSPEND."""
    _go_on_with(session.job.begin_restart)
    return run(budgets)


def end_input(budgets: int = 1) -> Json:
    """Type control-Z."""
    _go_on_with(session.job.begin_end_input)
    return run(budgets)


def undo() -> Json:
    _go_on_with(session.job.undo)
    return state()


def seek(turn: int) -> Json:
    """Look at the end of another turn. The later ones stay."""
    job = session.job
    # A turn that has never ended may never end, so it is only entered.
    unended = 0 <= turn < len(job.turns) and job.turns[turn].last_count is None
    job.seek(turn, job.turns[turn].first_count if unended else None)
    return state()


def share() -> Json:
    """This moment as a link's fragment and as a save, and the user's files that travel in it."""
    journal = session.job.journal()
    save = saves.write(journal)
    return {"fragment": frames.to_link(save), "save": encode(save), "files": journal.file_names}


def _go_on_with(action: Callable[[], None]) -> None:
    """If that replaces a future, the future stays among the saves."""
    in_past = session.job.in_past
    action()
    if in_past:
        session.branch()
