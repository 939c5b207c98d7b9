"""A player's line, as the steps that a shell takes for it.

A shell calls `read`, takes that step, and then calls `read_on` for as long as a step has a `rest`.
Each command is read only when its time comes, since its meaning depends on how the game then
stands. A fault or a stop simply drops the rest.

A word that the program knows is never the shell's. So these words work only with plain English,
and only in a program whose lens lists its words.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyadvent.english.answers import Answer, Unclear
from pyadvent.english.caves import ANSWERS
from pyadvent.job import lines
from pyadvent.job.job import Job
from pyadvent.shell import questions
from pyadvent.shell.vocabulary import Word, has_words, view_of, word_in

ANSWER_FIRST = "The game has asked a question. Answer it first."
_MAY_BE_SEVERAL = re.compile(r"[.;!?,].*\w|\b(and|then|all|everything)\b", re.IGNORECASE)


class Step(NamedTuple):
    """`typed` is the part of the line that it stands for.

    command  send `text` to the job, which may still translate it
    answer   show `text`
    undo     take back a turn, and show `text`
    hint     ask the guide; `text` is what followed the word
    """

    kind: Literal["command", "answer", "undo", "exits", "hint", "map", "restart"]
    typed: str | None
    text: str = ""
    rest: tuple[str, ...] = ()


def read(job: Job, line: str, english: bool) -> Step:
    """The first step. It turns the job's own translation on or off to match. Raises LineRefused."""
    line = lines.check(job.tidy(line))
    english = (english or job.program.is_world) and has_words(job)
    job.use_english(english)
    if not english:
        return Step("command", line, line)
    return _read(job, line, ())


def read_on(job: Job, rest: Sequence[str], *, played: bool) -> Step:
    """The next step of a line, where the last one `played` a turn or did not.

    Commands stop at a question, a death or the program's end.
    """
    job.use_english()
    if word_in(job, rest[0]) in (None, "again") and _is_interrupted(job, played):
        return drop(rest)
    return _read(job, rest[0], tuple(rest[1:]))


def drop(rest: Sequence[str]) -> Step:
    """The last step of a line that is cut short."""
    return _refusal(None, "", rest)


def _is_interrupted(job: Job, played: bool) -> bool:
    """A question such as "Take what?" stops only the line that drew it."""
    asks = questions.asks_anything(job) if played else questions.asks_yes_or_no(job)
    return asks or job.waiting != "line" or not view_of(job).alive


def _read(job: Job, line: str, rest: tuple[str, ...]) -> Step:
    # A program with no translator reads sentences itself.
    may_be_several = job.interpreter and _MAY_BE_SEVERAL.search(line)
    if may_be_several:
        from pyadvent.shell import splitting

        line, *others = splitting.split(job, line)
        rest = (*others, *rest)
    if word := word_in(job, line):
        return _obey(job, word, line, rest)
    if job.waiting != "line":
        return Step("command", line, line)
    if may_be_several:
        from pyadvent.shell import everything

        try:
            plan = everything.plan(job, line)
        except Unclear as unclear:
            return _refusal(line, str(unclear), rest)
        if plan and not plan.commands and questions.asks_yes_or_no(job):
            return _refusal(line, ANSWER_FIRST, rest)
        if plan:
            if plan.remark or not plan.commands:
                return Step("answer", line, plan.remark, (*plan.commands, *rest))
            return _command(job, plan.commands[0], (*plan.commands[1:], *rest))
    return _command(job, line, rest)


def _obey(job: Job, word: Word, line: str, rest: tuple[str, ...]) -> Step:
    if word == "again":
        if questions.asks_yes_or_no(job):  # or a repeated N would be taken for NO
            return _refusal(line, ANSWER_FIRST, rest)
        if job.waiting != "line" or (last := _last_command(job)) is None:
            return _refusal(line, "There is nothing to repeat.", rest)
        return _command(job, last, rest)
    if word == "undo":
        if job.turn == 0:
            return _refusal(line, "There is nothing to undo.", rest)
        return Step("undo", line, taking_back(job), rest)
    if word == "exits":
        return Step("exits", line, rest=rest)
    # These take the player elsewhere, so they end the line.
    following = re.search(r"(?:hints?|clue)(.*)", line.lower())
    return Step(word, line, " ".join(re.findall("[a-z0-9]+", following[1])) if following else "")


def taking_back(job: Job) -> str:
    """What to say of the turn that is about to be undone."""
    typed = job.present.typed
    return f'Took back "{typed}".' if typed else "Took back a turn."


def _last_command(job: Job) -> str | None:
    """The last line that was no answer to a question."""
    turns = job.so_far
    for number in range(len(turns) - 1, 0, -1):
        turn = turns[number]
        sent = turn.event.text.strip()
        answers = sent.upper() in ANSWERS and questions.is_yes_or_no(turns[number - 1].output)
        if turn.event.kind == "line" and sent and not answers:
            # A world's words for its items are not the player's. A cave's "it" may have changed.
            return turn.typed if job.program.is_world else sent
    return None


def _command(job: Job, line: str, rest: tuple[str, ...]) -> Step:
    """What follows a command counts on it, so one that is not understood stops the line."""
    if rest and job.interpreter:
        sent = job.interpreter(line, job.machine)
        if isinstance(sent, Answer):
            return _refusal(line, " ".join(sent.text.split()), rest)
        first = sent.split()[0]
        if first.upper() not in ANSWERS and not view_of(job).lookup(first):
            return _refusal(line, f"The game has no word '{first.lower()}'.", rest)
    return Step("command", line, line, rest)


def _refusal(typed: str | None, reason: str, rest: Sequence[str]) -> Step:
    dropped = f"Not played: {'; '.join(rest)}." if rest else ""
    return Step("answer", typed, f"{reason} {dropped}".strip())
