"""`pyadvent play`: choose the game. `console.py` plays it."""

import argparse
import os
import sys
from itertools import islice
from pathlib import Path

from pyadvent.cli.console import Console
from pyadvent.cli.options import add_machine_options
from pyadvent.cli.terminal import decode_input_as_utf8, warn
from pyadvent.errors import Error
from pyadvent.job import frames, saves, store
from pyadvent.job.backups import prune_backups
from pyadvent.job.job import UNLIMITED, Job
from pyadvent.job.restoring import Replay
from pyadvent.job.starting import find_program, latest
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
        metavar="NAME|SAVE",
        help="a catalogue name (cave), a save file, a link, a world, or FORTRAN files",
    )
    add_machine_options(parser)
    parser.add_argument(
        "--english", action="store_true", help="let a cave take `pick up the lamp` and the like"
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--new", action="store_true", help="start a new game, without asking")
    choice.add_argument("--resume", action="store_true", help="resume the latest autosave")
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

    def load() -> Program:
        if others or arguments.disk:
            return Program.from_paths(arguments.what, arguments.disk)
        return find_program(first)

    program = load()
    if not (chosen or arguments.new):
        game = latest_game(program) if arguments.resume else offer_games(program)
        if game and (job := resume(game, strictly=arguments.resume)):
            folder = program.disk if isinstance(program.disk, Folder) else None
            return Console(job, load, game, arguments.english, folder).play_restored()
    if program.edition is None:
        for warning in program.image.warnings:
            warn(warning)
    job = Job(program, clock=arguments.clock, seed=arguments.seed)
    return Console(job, load, None, arguments.english).play()


def play_save(save: bytes | str, arguments: argparse.Namespace) -> int:
    """It may be a stranger's, so it sees no folder of the host but one that is named."""
    folder = Folder(Path(arguments.disk)) if arguments.disk else None
    own = isinstance(save, bytes) and store.is_own(Path(arguments.what[0]), save)
    job = Replay(save, UNLIMITED).finish() if own else open_save(save)
    program = job.program
    if folder is None:
        return Console(job, lambda: latest(program), None, arguments.english).play_restored()
    if program.edition is not None:
        arguments.refuse("a game of the catalogue has its own disk")

    def load() -> Program:
        disk = Folder(folder.path)
        return Program(program.name, program.files, disk, program.includes, program.manifest)

    return Console(job, load, None, arguments.english, folder).play_restored()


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
        return Replay(save).finish()
    except frames.OversizeSave as refusal:
        if not sys.stdin.isatty():
            raise
        warn(str(refusal))
        if ask("Replay it with no limit? Ctrl-C gives up. [y/N] ") not in ("y", "yes"):
            raise Error("The save is unchanged.") from None
    return Replay(save, UNLIMITED).finish()


def ask(question: str) -> str:
    """The end of input is a no."""
    print(question, end="", file=sys.stderr, flush=True)
    return (sys.stdin.readline() or "n").strip().lower()


def latest_game(program: Program) -> store.StoredGame:
    for game in store.unfinished_games(program):
        return game
    raise Error(f"There is no game of {program.name} to resume.")


def offer_games(program: Program) -> store.StoredGame | None:
    """A pipe is never asked, since its first line is meant for the game."""
    if not sys.stdin.isatty():
        return None
    games = list(islice(store.unfinished_games(program), GAMES_OFFERED))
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
        return Replay(game.save, UNLIMITED).finish()
    except Error as error:
        if strictly:
            raise
        warn(f"{error}\nThat game is kept in {game.path}. Here is a new one.")
        return None
