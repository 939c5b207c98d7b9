"""Compare's requests, for `web/compare/`. None of them touches the open game."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from pyadvent.browser import playground
from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.compare import files, play, replies, texts
from pyadvent.errors import Error
from pyadvent.job import chance, saves
from pyadvent.programs import catalogue
from pyadvent.programs.manifest import Manifest
from pyadvent.programs.program import Program

REPLY_CHARACTERS = 4000  # shown of one reply


class InCatalogue(TypedDict):
    kind: Literal["catalogue"]
    name: str


class OpenGame(TypedDict):
    kind: Literal["game"]


class Drafted(TypedDict):
    """What is in a draft, or the program that it is a copy of."""

    kind: Literal["draft", "original"]
    edited: playground.Edited


Side = InCatalogue | OpenGame | Drafted


class Listing(TypedDict):
    """Some files as one text. `starts` gives the line of it, from 0, at which each begins."""

    names: list[str]
    lines: list[str]
    numbers: list[int]
    starts: dict[str, int]


class FilePair(TypedDict):
    """`count` is of its changes, and is 1 for a binary file that differs."""

    part: files.Part
    form: files.Form
    left: Listing
    right: Listing
    changes: list[texts.Change]
    routines: list[str]  # in which each change begins, if it is FORTRAN
    count: int
    isIdentical: bool


class Script(TypedDict):
    commands: str
    clock: str
    seed: int | None


class Scripts(TypedDict):
    """The open game's lines, and those that a manifest suggests."""

    game: Script | None
    suggested: Script | None
    usual: Script


class Contents(TypedDict):
    titles: tuple[str, str]
    pairs: list[FilePair]
    scripts: Scripts


class Reply(TypedDict):
    """`pieces` are its text, cut so that every second one is what the other side did not print."""

    pieces: list[str]
    state: play.State
    message: str
    canGoOn: bool


class Exchange(TypedDict):
    typed: str | None
    replies: tuple[Reply | None, Reply | None]
    differs: bool


class Played(TypedDict):
    exchanges: list[Exchange]
    firstDifference: int | None
    unplayed: int


class GameAt(TypedDict):
    """`files` are the user's files that the save does not hold."""

    save: bytes
    fragment: str
    files: dict[str, bytes]


class _State:
    games: play.SideBySide | None = None
    lines = 0

    def __init__(self) -> None:
        # The two that were last compared, so that a draft is compiled once for all its plays.
        self.programs: list[tuple[Side, Program]] = []


@task
def contents(session: Session, left: Side, right: Side) -> Task[int, Contents]:
    one, other = _program(session, left), _program(session, right)
    session.state(_State).programs = [(left, one), (right, other)]
    pairs = []
    for pair in files.compare(one, other):
        pairs.append(_describe_pair(pair))
        yield len(pairs)
    scripts = _scripts(session, one, other)
    return Contents(titles=_titles(one, other), pairs=pairs, scripts=scripts)


@task
def play_both(session: Session, left: Side, right: Side, script: Script) -> Task[int, None]:
    """Its progress is the turn. `played` gives the replies, even if this was cancelled."""
    state = session.state(_State)
    state.games = None
    lines = _lines_of(script["commands"])
    clock, seed = chance.choose(Manifest(), script["clock"], script["seed"])
    programs = _program(session, left), _program(session, right)
    state.games, state.lines = (
        play.SideBySide(*programs, play.Script(lines, clock, seed)),
        len(lines),
    )
    yield from state.games.playing()


@request
def played(session: Session) -> Played | None:
    state = session.state(_State)
    if (games := state.games) is None:
        return None
    return Played(
        exchanges=[_describe_exchange(exchange) for exchange in games.exchanges],
        firstDifference=games.first_difference,
        unplayed=state.lines - max(len(games.exchanges) - 1, 0),
    )


@task
def game_at(session: Session, side: int, turn: int) -> Task[int, GameAt]:
    if (games := session.state(_State).games) is None:
        raise Error("Play the commands again first.")
    job = yield from games.game_at(side, turn)
    save = saves.write(job.journal())
    return GameAt(save=save, fragment=saves.to_link(save), files=job.unopened_files)


@request
def forget(session: Session) -> None:
    state = session.state(_State)
    state.games, state.programs = None, []


def _program(session: Session, side: Side) -> Program:
    if side["kind"] == "catalogue":
        return catalogue.load(side["name"])
    if side["kind"] == "game":
        return session.job.program
    for known, program in session.state(_State).programs:
        if known == side:
            return program
    if side["kind"] == "draft":
        return playground.program_of(session, side["edited"])
    if original := playground.original_of(session, side["edited"]):
        return original
    raise Error(f"The original of {side['edited']['name']} is not here.")


def _titles(one: Program, other: Program) -> tuple[str, str]:
    """With their dialects if those differ for a program of the user's, since no file shows that."""
    if (one.edition and other.edition) or one.rules.dialect == other.rules.dialect:
        return one.title, other.title
    return f"{one.title} ({one.rules.dialect})", f"{other.title} ({other.rules.dialect})"


def _lines_of(commands: str) -> list[str]:
    """An empty line is typed too, unless it is at the end."""
    return commands.removeprefix("\ufeff").rstrip().splitlines()


def _scripts(session: Session, left: Program, right: Program) -> Scripts:
    """The game's lines are the usual ones, unless it is a bystander to a pair of versions."""
    clock = play.usual_clock(left, right)
    names = {left.name, right.name}
    known = (catalogue.entry(each.name).previous for each in (right, left) if each.edition)
    advice = sorted(filter(None, known), key=lambda previous: previous.name not in names)
    suggested = _describe_script(play.Script(advice[0].commands, clock)) if advice else None
    game = None
    if session.has_job and (script := play.script_of(session.job)).lines:
        game = _describe_script(script)
    are_versions = bool(advice) and advice[0].name in names
    is_bystander = game is not None and are_versions and session.job.program.name not in names
    usual = suggested if is_bystander else game or suggested
    return Scripts(
        game=game, suggested=suggested, usual=usual or _describe_script(play.Script([], clock))
    )


def _describe_script(script: play.Script) -> Script:
    commands = "".join(f"{line}\n" for line in script.lines)
    return Script(commands=commands, clock=chance.write_clock(script.clock), seed=script.seed)


def _describe_pair(pair: files.Pair) -> FilePair:
    left, right, changes = found = pair.difference or texts.Difference([], [], [])
    return FilePair(
        part=pair.part,
        form=pair.form,
        left=_listing(pair.left, left),
        right=_listing(pair.right, right),
        changes=changes,
        routines=texts.routines(found) if pair.form == "fortran" else [],
        count=pair.changes,
        isIdentical=pair.is_identical,
    )


def _listing(names: list[str], lines: Sequence[texts.Line]) -> Listing:
    starts: dict[str, int] = {}
    for index, line in enumerate(lines):
        starts.setdefault(line.file, index)
    shown, numbers = [line.shown for line in lines], [line.number for line in lines]
    return Listing(names=names, lines=shown, numbers=numbers, starts=starts)


def _describe_exchange(exchange: play.Exchange) -> Exchange:
    shown = [_shown(reply.printed if reply else []) for reply in exchange.replies]
    marked = replies.differences(*shown) if exchange.differs else ([], [])

    def describe(side: int) -> Reply | None:
        if (reply := exchange.replies[side]) is None:
            return None
        return Reply(
            pieces=replies.pieces(shown[side], marked[side]),
            state=reply.state,
            message=reply.message,
            canGoOn=reply.turn is not None,
        )

    described = describe(0), describe(1)
    return Exchange(typed=exchange.typed, replies=described, differs=exchange.differs)


def _shown(printed: list[str]) -> str:
    text = "\n".join(printed)
    if (more := len(text) - REPLY_CHARACTERS) > 0:
        return f"{text[:REPLY_CHARACTERS]}\n… and {more:,} more characters"
    return text
