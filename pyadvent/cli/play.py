"""`pyadvent play`: choose the game. `console.py` plays it."""

import argparse
import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from pyadvent.cli.console import Console
from pyadvent.cli.options import OWN_DISK, add_machine_options
from pyadvent.cli.preparing import prepare
from pyadvent.cli.terminal import decode_input_as_utf8, warn
from pyadvent.errors import Error
from pyadvent.job import frames, saves, store
from pyadvent.job.backups import prune_backups
from pyadvent.job.job import CAP, UNLIMITED, Budget, Job
from pyadvent.job.restoring import Replay, program_of
from pyadvent.job.starting import find_program, latest
from pyadvent.machine.io.units import is_teletype
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Folder
from pyadvent.programs.home import read_whole
from pyadvent.programs.program import Program

GAMES_OFFERED = 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what",
        nargs="*",
        default=[catalogue.DEFAULT],
        metavar="GAME",
        help="a name from `pyadvent list` (default: cave), a save, a link, a world or FORTRAN",
    )
    parser.add_argument(
        "--english", action="store_true", help="understand sentences, such as `pick up the lamp`"
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--new", action="store_true", help="start a new game, without asking")
    choice.add_argument("--resume", action="store_true", help="go on with your latest game")
    add_machine_options(parser)
    parser.set_defaults(refuse=parser.error)


def run(arguments: argparse.Namespace) -> int:
    decode_input_as_utf8()
    prune_backups()
    first, *others = arguments.what
    chosen = arguments.clock is not None or arguments.seed is not None
    save = None if others else save_named(first)
    if chosen and (save is not None or arguments.resume):
        arguments.refuse("a saved game has its own clock and seed")
    if save is not None:
        return play_save(save, arguments)
    own_disk = arguments.disk or arguments.assigned
    if own_disk and first.lower() in catalogue.names() and not Path(first).exists():
        arguments.refuse(OWN_DISK)

    def load(dialect: str | None = arguments.dialect) -> Program:
        if others or own_disk:
            program = Program.from_paths(arguments.what, arguments.disk, arguments.assigned)
        else:
            program = find_program(first)
        return program.in_dialect(dialect)

    program = load()
    folder = program.disk if isinstance(program.disk, Folder) else None
    check_units(folder, program)
    if not (chosen or arguments.new):
        games = store.unfinished_games(program, arguments.dialect)
        game = latest_game(games, program) if arguments.resume else offer_games(games)
        if game and (job := resume(game, strictly=arguments.resume)):
            own_choice = None if program.edition else job.program.manifest.dialect or None
            again = partial(load, arguments.dialect or own_choice)
            return Console(job, again, game, arguments.english, folder).play_restored()
    prepare(program)
    if program.edition is None:
        for warning in program.image.warnings:
            warn(warning)
    job = Job(program, clock=arguments.clock, seed=arguments.seed)
    return Console(job, load, None, arguments.english).play()


def play_save(data: bytes | str, arguments: argparse.Namespace) -> int:
    """It may be a stranger's, so it sees no folder or file of the host but those that are named."""
    save = saves.read(data)
    if arguments.dialect not in (None, save.rules.dialect):
        arguments.refuse(f"that game was played in {save.rules.dialect}, and stays in it")
    if (arguments.disk or arguments.assigned) and isinstance(save.program, saves.Edition):
        arguments.refuse(OWN_DISK)
    if arguments.assigned and not arguments.disk:
        arguments.refuse("a saved game takes --file only with --disk")
    folder = Folder(Path(arguments.disk), arguments.assigned) if arguments.disk else None
    own = isinstance(data, bytes) and store.is_own(Path(arguments.what[0]), data)
    job = replay(save, UNLIMITED) if own else open_save(data)
    program = job.program
    check_units(folder, program)

    def load() -> Program:
        if folder is None:
            return latest(program)
        disk = Folder(folder.path, arguments.assigned)
        again = Program(program.name, program.files, disk, program.includes, program.manifest)
        return again.under(program.newest_rules)

    return Console(job, load, None, arguments.english, folder).play_restored()


def check_units(folder: Folder | None, program: Program) -> None:
    """A save could not say that a unit had been taken from the teletype."""
    for unit in folder.units if folder else ():
        if is_teletype(unit, program.rules):
            raise Error(f"In a game, unit {unit} is the teletype. `pyadvent run` can assign it.")


def replay(save: saves.Save, cap: Budget) -> Job:
    return Replay(save, cap, prepare(program_of(save).under(save.rules))).finish()


def save_named(word: str) -> bytes | str | None:
    """The save that a word of the command line stands for, if it does stand for one."""
    if word.lower() in catalogue.names():
        return None
    if not os.path.isfile(word):  # noqa: PTH113  (Path raises on a name as long as a link)
        bare = word.startswith(frames.LINK_START) and "." not in word and "/" not in word
        return word if bare or "#" in word or "://" in word else None
    data = read_whole(Path(word), frames.MAX_BYTES)
    text = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    linked = text.startswith((frames.LINK_START.encode(), b"#pyadvent", b"http://", b"https://"))
    return data if linked or data.startswith(frames.MAGIC) or word.endswith(store.SUFFIX) else None


def open_save(data: bytes | str) -> Job:
    """The cap guards against a hostile save. An honest one can pass it too, so a terminal asks."""
    save = saves.read(data)
    try:
        return replay(save, CAP)
    except frames.OversizeSave as refusal:
        if not sys.stdin.isatty():
            raise
        warn(str(refusal))
        if ask("Replay it with no limit? Ctrl-C gives up. [y/N] ") not in ("y", "yes"):
            raise Error("The save is unchanged.") from None
    return replay(save, UNLIMITED)


def ask(question: str) -> str:
    """The end of input is a no."""
    print(question, end="", file=sys.stderr, flush=True)
    return (sys.stdin.readline() or "n").strip().lower()


def latest_game(games: Iterator[store.StoredGame], program: Program) -> store.StoredGame:
    for game in games:
        return game
    raise Error(f"There is no game of {program.name} to resume.")


def offer_games(unfinished: Iterator[store.StoredGame]) -> store.StoredGame | None:
    """A pipe is never asked, since its first line is meant for the game."""
    if not sys.stdin.isatty():
        return None
    games = list(islice(unfinished, GAMES_OFFERED))
    if not games:
        return None
    labels = [f"Turn {len(g.save.turns) - 1}, {g.modified:%d %b %Y %H:%M}" for g in games]
    if len(games) == 1:
        question = f"Resume your game ({labels[0]})? [Y/n] "
    else:
        warn("\n".join(f"{number}. {label}" for number, label in enumerate(labels, 1)))
        question = f"Resume the first of these games? [Y/n/1-{len(games)}] "
    answers = {str(number): game for number, game in enumerate(games, 1)}
    answers |= dict.fromkeys(("", "y", "yes"), games[0])
    while True:
        answer = ask(question)
        if answer in answers or answer in ("n", "no", "new"):
            return answers.get(answer)


def resume(game: store.StoredGame, strictly: bool) -> Job | None:
    """A broken autosave must not keep the player from playing."""
    try:
        return replay(game.save, UNLIMITED)
    except Error as error:
        if strictly:
            raise
        warn(f"{error}\nThat game is kept in {game.path}. Here is a new one.")
        return None
