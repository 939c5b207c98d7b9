"""A game in a terminal or a pipe. Paper goes to stdout, and our own remarks to stderr."""

import contextlib
import os
import shlex
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pyadvent.cli.options import advice_on_files
from pyadvent.cli.terminal import harmless, interrupts_deferred, read_line, show, warn
from pyadvent.errors import Error
from pyadvent.job import saves, store
from pyadvent.job.address import page_address
from pyadvent.job.backups import Backups
from pyadvent.job.copying import FileCopier
from pyadvent.job.job import Job, Runaway
from pyadvent.job.restoring import opens_within_cap
from pyadvent.machine.carriage import without_marks
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.programs.folder import Folder
from pyadvent.programs.home import write_whole
from pyadvent.programs.program import Program
from pyadvent.shell import reading
from pyadvent.shell.vocabulary import word_in

if TYPE_CHECKING:
    from pyadvent.shell.replies import Replies

PROMPT = "> "
TURNS_RECALLED = 3
WIDTH = 72  # of our own prose, as of the cave's
WAY_TO_FILES = "`pyadvent play SAVE --disk DIR` writes a save's files, or an autosave's, to DIR."
HELP = """\
/undo         take back the last line
/hint         get a nudge; ask again for more. Also /hint list, progress or win
/save [FILE]  write the game to a file
/link         show a link to this moment
/resume       go on after SUSPEND
/new          start a new game; this one stays autosaved
/english      turn plain English on or off, in a cave: sentences, AGAIN, EXITS, TAKE ALL
/eof          tell the program that its input has ended
/quit         leave, as Ctrl-D does; every turn is autosaved
Ctrl-C stops a turn that runs too long. // sends a line that starts with /."""
# What to type for a word of the shell while plain English is off.
SLASHED = {"undo": "/undo", "hint": "/hint", "restart": "/new"}


class Console:
    def __init__(
        self,
        job: Job,
        load: Callable[[], Program],
        resumed: store.StoredGame | None = None,
        english: bool = False,
        folder: Folder | None = None,
    ) -> None:
        """`load` gives the program for a new game, with its disk as it is by then.

        A restored game uses files of the host only if it is given a `folder`.
        """
        self._load = load
        self._english = english
        self._take_over(job, resumed, folder)
        self._interactive = sys.stdin.isatty()
        self._editing = self._interactive and sys.stdout.isatty()
        self._prompt = ""  # the program's own: an unfinished last line, which readline must draw
        self._leaving = self._faulted = self._unsaved = False
        self._commands: dict[str, Callable[[str], object]] = {
            "/undo": lambda _: self._undo(),
            "/hint": lambda topic: self._hint(topic, "/hint"),
            "/save": self._save,
            "/link": lambda _: self._link(),
            "/resume": lambda _: self._resume(),
            "/new": lambda _: self._new(),
            "/english": lambda _: self._toggle_english(),
            "/eof": lambda _: self._turn(self.job.end_input),
            "/quit": lambda _: self._quit(),
            "/help": lambda _: warn(HELP),
        }
        if self._editing:
            with contextlib.suppress(ImportError):  # Windows edits lines by itself
                import readline  # noqa: F401

    def _take_over(
        self, job: Job, resumed: store.StoredGame | None = None, folder: Folder | None = None
    ) -> None:
        self.job = job
        self._kept_replies: Replies | None = None
        self._resumed = resumed is not None
        self._autosave = store.AutosaveFile(job, resumed)
        self._backups = Backups(self._autosave.game)
        self._uncopied: set[str] = set()  # written files that the user knows to be in no folder
        self._copier: FileCopier | None = None
        devices = job.machine.devices
        if folder is not None:
            # The replay must not see the folder: a file that it found missing may exist by now.
            devices.disk.give(folder)
            self._copier = FileCopier(folder, devices, self._backups, restored=True)
            if resumed:
                self._copier.find_earlier_copies()
        elif isinstance(job.program.disk, Folder):
            self._copier = FileCopier(job.program.disk, devices, self._backups)

    def play(self) -> int:
        return self._session(self._open)

    def play_restored(self) -> int:
        return self._session(self._recall)

    def _session(self, begin: Callable[[], None]) -> int:
        self._greet()
        broken_off = True
        try:
            begin()
            status = self._loop()
            broken_off = False
        finally:
            self._leave_game(broken_off=broken_off)
        return status

    def _leave_game(self, *, broken_off: bool = False) -> None:
        if self._copier is None:
            return
        job = self.job
        with interrupts_deferred():
            notices = self._copier.after_turn(last=True)
            if (job.finished and not job.resumable) or not (self._resumed or self._autosave.path):
                self._backups.discard()  # nobody can resume the game, and so undo
        for notice in notices + self._copier.incomplete() * broken_off:
            warn(notice)

    def _recall(self) -> None:
        job = self.job
        job.finish()
        earlier, recalled = job.turns[:-TURNS_RECALLED], job.turns[-TURNS_RECALLED:]
        prompt = earlier[-1].output.rpartition("\n")[2] if earlier else ""
        self._print(prompt)
        for turn in recalled:
            if turn.typed is not None:
                self._print(f"{'' if prompt else PROMPT}{turn.typed}\n")
            self._print(turn.output)
            prompt = turn.output.rpartition("\n")[2]
        if job.restore_notice:
            warn(job.restore_notice)
        if job.resumable:
            self._resume()
        elif job.finished:
            warn("This game has ended. /undo goes back into it, and /new starts another.")

    def _greet(self) -> None:
        if self._interactive:
            warn(f"{self.job.program.title}. /help lists /undo, /hint, /save, /link and more.")

    def _open(self) -> None:
        try:
            self._print(self.job.finish())
        except Fault as fault:
            self._print_stopped()
            show(self._prompt and f"{self._prompt}\n")
            advice = advice_on_files(fault, self.job.program)
            raise Error("\n".join([str(fault), *advice])) from None
        except Runaway as runaway:
            raise Runaway(f"{runaway} `pyadvent run` lets a program take its time.") from None
        self._after_turn()

    def _loop(self) -> int:
        while not self._leaving:
            try:
                line = self._read()
            except EOFError:
                break
            job, before = self.job, self.job.turn
            try:
                self._obey(job.tidy(line))
            except KeyboardInterrupt:
                if not self._interactive:
                    raise
                self._stop(job, before)
            except Fault as fault:
                self._faulted = True
                warn(f"{fault}\nThe game stands where it stood before that line.")
            except Error as error:
                warn(str(error))
        show(self._prompt)
        if self._autosave.path and (self._interactive or self._uncopied):
            warn(f"Autosaved in {self._autosave.path}")
        return 1 if self._faulted and not self._interactive else 0

    def _stop(self, job: Job, before: int) -> None:
        """Takes back a turn after Ctrl-C, which may also come while its output is printed."""
        if job is not self.job or job.turns[0].last_count is None:
            raise KeyboardInterrupt  # in the opening of a new game, with no line to go back to
        last = min(before, len(job.turns) - 1)
        with interrupts_deferred():
            job.cut_back(last)
            if self._autosave.path:
                self._update_autosave()
            self._restore_files()
        where = "stands where it stood before that line" if last == before else "has gone back"
        warn(f"\nStopped. The game {where}.")

    def _restore_files(self) -> None:
        for notice in self._copier.after_undo(self.job) if self._copier else ():
            warn(notice)

    def _read(self) -> str:
        if not self._editing:
            return read_line(MAX_RECORD)
        # After a /command or a stopped turn, the program's own question still stands.
        standing = without_marks(self.job.output).rpartition("\n")[2] if self.job.waiting else ""
        prompt, self._prompt = self._prompt or standing or PROMPT, ""
        try:
            return input(harmless(prompt))
        except (EOFError, KeyboardInterrupt):
            show("\n")
            raise EOFError from None

    def _obey(self, line: str) -> None:
        word, _, rest = line.strip().partition(" ")
        if command := self._commands.get(word.lower()):
            command(rest.strip())
        elif line.startswith("//"):
            self._command(line[1:])
        elif word[:1] == "/" and word[1:].isalpha() and self.job.program.manifest.kind == "game":
            warn(f"There is no command {word}.\n{HELP}")
        else:
            self._play(line)

    def _play(self, line: str) -> None:
        step = reading.read(self.job, line, self._english)
        while True:
            if step.kind == "command" and step.typed != line:
                warn(f"{PROMPT}{step.typed}")
            self._take(step)
            if not step.rest:
                break
            step = reading.read_on(self.job, step.rest, played=step.kind == "command")

    def _take(self, step: reading.Step) -> None:
        match step.kind:
            case "command":
                self._command(step.text)
            case "answer":
                _say(step.text)
            case "undo":
                self._undo()
            case "hint":
                self._hint(step.text, "HINT")
            case "exits":
                _say(self._replies.exits())
            case "map":
                _say(f"{self._replies.map()}\nThe page draws it: /link opens this game there.")
            case "restart":
                warn(
                    "A new game. The last one stays autosaved." if self.job.turn else "A new game."
                )
                self._new()

    def _command(self, line: str) -> None:
        if self.job.finished:
            way_on = "/resume goes on" if self.job.resumable else "/undo goes back"
            raise Error(f"The program has ended. {way_on}, and /quit leaves.")
        missed = word_in(self.job, line)
        self._turn(lambda: self._send(line))
        if missed:
            way = f"Type {SLASHED[missed]}" if missed in SLASHED else "/english adds it"
            warn(f"This game has no word {missed.upper()}. {way}.")

    @property
    def _replies(self) -> "Replies":
        from pyadvent.shell.replies import Replies

        self._kept_replies = self._kept_replies or Replies(self.job)
        return self._kept_replies

    def _hint(self, topic: str, name: str) -> None:
        before = self.job.turn
        reply = self._replies.hint(topic, name)
        with interrupts_deferred():
            self._update_autosave()
            if self.job.turn != before:
                self._restore_files()
        _say(reply)

    def _send(self, line: str) -> str:
        job, before = self.job, self.job.turn
        paper = job.send(line)
        if job.turn != before and (sent := job.translation(job.present)):
            warn(f"({sent})")
        return paper

    def _toggle_english(self) -> None:
        if self.job.program.is_world:
            raise Error("A world always takes plain English.")
        if not self.job.use_english(not self._english) and not self._english:
            raise Error("Plain English is for the caves. This program's words are not known.")
        self._english = not self._english
        warn(f"Plain English is {'on' if self._english else 'off'}.")

    def _turn(self, play: Callable[[], str]) -> None:
        before = self.job.turn
        try:
            paper = play()
        except Fault:
            self._print_stopped()
            raise
        if self.job.turn == before:
            self._print(paper)
            return
        self._update_autosave()
        self._print(paper)
        self._after_turn()

    def _after_turn(self) -> None:
        job = self.job
        notices = [] if job.program.for_players else list(job.notices)
        if self._copier:
            with interrupts_deferred():
                notices += self._copier.after_turn()
        elif job.program.edition is None:
            for name in sorted(job.machine.devices.disk.written.keys() - self._uncopied):
                self._uncopied.add(name)
                notices.append(f"{name} is written within this game only. {WAY_TO_FILES}")
        for notice in notices:
            warn(notice)
        if job.resumable:
            warn("Suspended. /resume goes on, with the clock moved on; so does your next visit.")
        elif job.finished:
            view = job.view if self._interactive and job.program.is_world else None
            if view and not view.alive:
                warn("UNDO takes that back, /new starts again, and /quit leaves.")
            else:
                self._leaving = True

    def _update_autosave(self) -> None:
        try:
            with interrupts_deferred():
                self._autosave.update()
        except Error as error:
            if not self._unsaved:
                warn(f"{error} Play goes on without autosave: use /save or /link.")
            self._unsaved = True

    def _print(self, paper: str) -> None:
        paper = without_marks(paper)
        if self._editing:
            lines, end, self._prompt = (self._prompt + paper).rpartition("\n")
            paper = lines + end
        show(paper)

    def _print_stopped(self) -> None:
        if self.job.stopped:
            self._print(self.job.stopped.output)

    def _undo(self) -> None:
        remark = reading.taking_back(self.job)
        with interrupts_deferred():
            self.job.undo()
            self._update_autosave()
            self._restore_files()
        warn(remark)
        self._print(self.job.output)

    def _save(self, name: str) -> None:
        """It replaces no file but another save, and with no name it replaces nothing."""
        name = os.path.expanduser(name.strip("\"'"))  # noqa: PTH111  (Path's can raise)
        path = Path(name) if name else store.unused_name(self.job)
        if not store.may_replace(path):
            raise Error(f"{path} exists and is not a save. Choose another name.")
        write_whole(path, save := saves.write(self.job.journal()))
        store.mark_as_own(save)
        warn(f"Saved. `pyadvent play {shlex.quote(str(path))}` opens it.")
        self._list_files()
        if not opens_within_cap(self.job):
            warn("Its replay is so long that, elsewhere, whoever opens it is asked first.")

    def _link(self) -> None:
        if not opens_within_cap(self.job):
            raise Error("This game's replay is too long for a link. /save writes it to a file.")
        show(f"{page_address()}#{self.job.link()}\n")
        warn("`pyadvent play LINK` opens it, and so does the page of `pyadvent serve`.")
        self._list_files()

    def _list_files(self) -> None:
        if names := self.job.journal().file_names:
            warn(f"It holds {', '.join(names)}.")

    def _resume(self) -> None:
        if not self.job.resumable:
            raise Error("The game is not suspended.")
        self._turn(self.job.restart)

    def _new(self) -> None:
        self._leave_game()
        job = Job(self._load())
        with interrupts_deferred():
            self._take_over(job)
        self._open()

    def _quit(self) -> None:
        self._leaving = True


def _say(text: str) -> None:
    warn("\n".join(textwrap.fill(line, WIDTH) for line in text.split("\n")))
