"""Play an author's commands again in an edited world, and keep them as a script."""

from typing import NotRequired, TypedDict

from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.browser.update import Turn
from pyadvent.browser.worlds import WorldSource, program_of
from pyadvent.compare import play, replies
from pyadvent.compare.recording import script_of
from pyadvent.errors import Error
from pyadvent.job import chance
from pyadvent.job.job import Job
from pyadvent.shell.questions import without_prompt


class Command(TypedDict):
    """With no `reply`, there is nothing to compare. One that has never been a turn, such as a slip
    of the keys, does not `count`: it is left out unless the world now understands it."""

    line: str
    reply: str | None
    counts: bool


class Replay(TypedDict):
    """Without a `seed`, it has the dice of the open game."""

    source: WorldSource
    opening: str | None
    commands: list[Command]
    seed: NotRequired[int]


class Change(TypedDict):
    """Every second piece of the `old` reply has gone. `new` are ranges of the present one."""

    old: list[str]
    new: list[tuple[int, int]]


class Revision(TypedDict):
    """A turn whose reply has changed, or a command after that turn that met with a `refusal`."""

    turn: int
    refusal: Turn | None
    change: Change | None


class Replayed(TypedDict):
    """The `unplayed` commands came after the end of the game."""

    played: int
    isCompared: bool
    revisions: list[Revision]
    unplayed: list[Command]


@task
def replay(session: Session, replay: Replay) -> Task[int, Replayed]:
    """Opens the new game once its commands are played. Raises SourceError."""
    program = program_of(replay["source"])
    commands = replay["commands"]
    if "seed" in replay:
        clock, seed = chance.choose(program.manifest, None, replay["seed"])
    else:
        clock, seed = session.job.clock, session.job.seed
        commands = yield from _made_whole(commands, session.job)
    player = play.Player(program, play.Script([], clock, seed))
    opening = yield from player.replying(None)
    assert opening
    if (job := player.job) is None or opening.turn is None:
        raise Error(opening.message)
    replayed = Replayed(
        played=0, isCompared=replay["opening"] is not None, revisions=[], unplayed=[]
    )
    if change := _change(replay["opening"], without_prompt(opening.text)):
        replayed["revisions"].append(Revision(turn=0, refusal=None, change=change))
    for command in commands:
        before = job.turn
        reply = yield from player.replying(command["line"])
        is_turn = job.turn > before
        if not (is_turn or command["counts"]):
            continue
        if reply is None:
            replayed["unplayed"].append(command)
            continue
        replayed["played"] += 1
        text = reply.message or without_prompt(reply.text)
        refusal = None if is_turn else Turn(typed=command["line"], sent=None, text=text, notices=())
        if (change := _change(command["reply"], text)) or refusal:
            replayed["revisions"].append(Revision(turn=job.turn, refusal=refusal, change=change))
    session.open(job)
    return replayed


@request
def script(session: Session, text: str) -> str:
    """The open game as a script, under a name that the world file `text` does not have."""
    return script_of(session.job, text)


def _made_whole(commands: list[Command], job: Job) -> Task[int, list[Command]]:
    """Those that are turns of this game, as `whole_commands` gives them."""
    turns = (yield from play.whole_commands(job))[::-1]
    whole = []
    for command in commands:
        is_next = turns and command["counts"] and command["line"] == turns[-1][0].typed
        line = turns.pop()[1] if is_next else command["line"]
        whole.append(Command(line=line, reply=command["reply"], counts=command["counts"]))
    return whole


def _change(old: str | None, new: str) -> Change | None:
    """Where the lines break makes no difference."""
    if old is None or old.split() == new.split():
        return None
    old = old.strip("\n")
    gone, added = replies.differences(old, new)
    return Change(old=replies.pieces(old, gone), new=added)
