"""The output folder. A run never writes into that of another."""

import itertools
import json
import re
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.evaluation import report
from pyadvent.evaluation.records import Record
from pyadvent.evaluation.suite import Suite
from pyadvent.evaluation.summary import Summary, summarise
from pyadvent.programs.home import write_whole

PARENT = Path("evals")


def check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        problem = "is not empty" if folder.is_dir() else "is a file"
        raise Error(f"{folder} {problem}. Give --out a new folder, so that nothing is overwritten.")


class Results:
    def __init__(self, suite: Suite, folder: Path | None) -> None:
        self.folder = folder or _new_folder(suite.agent)
        self.logs = self.folder / "logs"
        self.episodes = self.folder / "episodes.jsonl"
        self.report = self.folder / "report.html"
        self.records: list[Record] = []
        self._suite = suite
        check_unused(self.folder)
        self.logs.mkdir(parents=True)  # of two runs that start together, only one can

    def add(self, record: Record) -> None:
        """It is in the file at once, whatever becomes of the run."""
        self.records.append(record)
        with self.episodes.open("ab") as file:
            file.write(_line(record))

    def finish(self) -> Summary:
        """Put the episodes in the suite's order, and write the summary and the report."""
        games = [game.name for game in self._suite.games]
        self.records.sort(key=lambda record: (games.index(record["game"]), record["seed"]))
        summary = summarise(self._suite, self.records)
        write_whole(self.episodes, b"".join(map(_line, self.records)))
        write_whole(self.folder / "summary.json", f"{json.dumps(summary, indent=2)}\n".encode())
        write_whole(self.report, report.render(summary, self.records).encode(errors="replace"))
        if not any(self.logs.iterdir()):
            self.logs.rmdir()
        return summary


def file_name(text: str) -> str:
    return re.sub(r"\W+", "-", text)[-80:].strip("-")


def _new_folder(agent: str) -> Path:
    name = file_name(Path(agent).name.replace(".py", "")) or "agent"
    PARENT.mkdir(exist_ok=True)
    for number in itertools.count(1):
        try:
            (folder := PARENT / f"{name}-{number}").mkdir()
            break
        except FileExistsError:
            continue
    return folder


def _line(record: Record) -> bytes:
    return f"{json.dumps(record)}\n".encode()
