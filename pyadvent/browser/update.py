"""Tell the page what has changed since it last heard, at a cost that does not grow with a game."""

from functools import lru_cache
from typing import Literal, TypedDict
from zlib import crc32

from pyadvent.errors import Error
from pyadvent.job import journal
from pyadvent.job.autosave import Autosave
from pyadvent.job.job import Job
from pyadvent.programs import program as programs
from pyadvent.programs.lens import Lens
from pyadvent.shell.questions import asks_yes_or_no, without_prompt

PAD = "N NE E SE S SW W NW UP DOWN IN OUT LOOK TAKE DROP"


class Turn(TypedDict):
    """One exchange on the paper. Turn 0 is the opening."""

    typed: str | None  # None if the turn began without a line
    sent: str | None  # the line as it reached the machine, if that differs
    text: str
    notices: tuple[str, ...]


class Status(TypedDict):
    """What the program's lens shows. Whatever it cannot tell is null."""

    room: str | None
    score: int | None
    maxScore: int | None
    carried: list[str]
    keys: list[str]  # those of PAD that the program knows
    readsSentences: bool  # by itself, with no plain English


class Program(TypedDict):
    name: str
    title: str
    credits: str
    hash: str
    own: bool  # the user's own program, which travels inside its saves
    isGame: bool  # it prints prose and understands the compass
    isWorld: bool
    keepsCase: bool  # it gets a line as it was typed, and not in capitals


class Game(TypedDict):
    """The game stands on `turn`. It is "midway" between two statements of a turn."""

    program: Program
    turn: int
    lastTurn: int
    waiting: Literal["line", "pause", "midway", "finished"]
    canResume: bool  # it stopped in order to be restarted later, as after Woods's SUSPEND
    asksYesOrNo: bool
    status: Status | None


class Update(TypedDict):
    """The paper keeps its first `keep` turns and gains `turns`. The autosave gains `piece`.

    If another saved game `began`, the piece is a whole save, and `files` are the user's files that
    it does not hold.
    """

    game: Game
    keep: int
    turns: list[Turn]
    began: Literal["game", "branch"] | None
    branchedAt: int | None
    piece: bytes
    files: dict[str, bytes]


class Reporter:
    """Remembers what the page has on its paper and in its autosave."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._program = _describe_program(job.program)
        self._autosave: Autosave | None = None
        self._branches = len(job.branches)
        self._shown = journal.Journal()

    def update(self) -> Update:
        job = self.job
        began: Literal["game", "branch"] | None = None
        branches, self._branches = job.branches[self._branches :], len(job.branches)
        if self._autosave is None or branches:
            began = "branch" if self._autosave else "game"
            self._autosave = Autosave(job)
        # A turn that has never ended may yet fault, and must not replace a good autosave.
        is_settled = job.pending is None or bool(job.pending.turn.changes)
        piece = self._autosave.take() if began or is_settled else b""
        shown, self._shown = self._shown, job.so_far
        keep = self._shown.shared(shown)
        return Update(
            game=self._describe_game(),
            keep=keep,
            turns=[describe_turn(turn, job) for turn in self._shown[keep:]],
            began=began,
            branchedAt=min(branches) if began == "branch" else None,
            piece=piece,
            files=job.unopened_files if began else {},
        )

    def _describe_game(self) -> Game:
        job = self.job
        asks = job.program.manifest.kind == "game" and asks_yes_or_no(job)
        return Game(
            program=self._program,
            turn=job.turn,
            lastTurn=len(job.turns) - 1,
            waiting="finished" if job.finished else job.waiting or "midway",
            canResume=_resumable(job),
            asksYesOrNo=asks,
            # A cave opens with a question, in no room. Its lens would hold up the first prompt.
            status=None if job.turn == 0 and (asks or job.running) else _status(job),
        )


def describe_turn(turn: journal.Turn, job: Job) -> Turn:
    is_game = job.program.manifest.kind == "game"
    return Turn(
        typed="^Z" if turn.event.kind == "end" else turn.typed,
        sent=job.translation(turn),
        text=without_prompt(turn.output) if is_game else turn.output,
        # The run-time system's remarks are for a program's author, not for a game's player.
        notices=() if job.program.for_players else turn.notices,
    )


def _describe_program(program: programs.Program) -> Program:
    return Program(
        name=program.name,
        title=program.title,
        credits=program.credits,
        hash=program.edition or f"{crc32(ascii(program.files).encode()):08x}",
        own=program.edition is None,
        isGame=program.manifest.kind == "game",
        isWorld=program.is_world,
        keepsCase=program.rules.keeps_typed_case,
    )


# An edited or a stranger's program may have a manifest that does not fit it. It plays all the same.


def _resumable(job: Job) -> bool:
    try:
        return job.resumable
    except Error:
        return False


@lru_cache(1)
def _keys(lens: Lens) -> list[str]:
    return [word for word in PAD.split() if lens.static.lookup(word)]


def _status(job: Job) -> Status | None:
    try:
        lens = job.program.lens
        if lens is None:
            return None
        view = lens.view(job.machine)
        return Status(
            room="In the dark" if view.dark else view.here,
            score=view.score,
            maxScore=view.max_score,
            carried=[thing.name for thing in view.carried],
            keys=_keys(lens),
            readsSentences=lens.sentences,
        )
    except Error:
        return None
