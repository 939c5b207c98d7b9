"""What became of the last command. It is worked out only on request, so that `step` stays quick."""

from __future__ import annotations

import re
from typing import TypedDict

from pyadvent.errors import Error
from pyadvent.guide.data import data_for
from pyadvent.guide.milestones import Milestones
from pyadvent.job.job import Job
from pyadvent.programs.lens_data import MESSAGES
from pyadvent.shell.questions import without_prompt

# A world's English answers nearly every bad line itself. Its program has this for the rest.
_WORLD_COMPLAINT = r"Sorry, I don't understand that\. Try HELP\."


class Details(TypedDict):
    """Each is None if nothing that is known of the program tells it."""

    understood: bool | None
    question: bool | None
    died: bool | None
    milestones: list[str] | None


class DetailsReader:
    """It follows its job, and only reads."""

    def __init__(self, job: Job) -> None:
        self._job, self._view = job, job.view
        self.milestones = Milestones(job)
        data, lens = data_for(job.program), job.program.lens
        self._parsed = data.parsed
        complaints = [_WORLD_COMPLAINT] if job.program.is_world else list(data.complaints)
        if lens and (numbers := data.messages.get("puzzled")):
            texts = lens.static.texts(MESSAGES)
            complaints += [re.escape(texts[number]) for number in numbers if number in texts]
        self._complaint = re.compile("|".join(complaints), re.IGNORECASE) if complaints else None
        self._knows_death = bool(lens and (lens.alive or lens.survived or lens.over_pauses))

    def read(self, turned_away: bool) -> Details:
        """A line that was `turned_away` never reached the program."""
        view, milestones = self._view, self.milestones
        return {
            "understood": False if turned_away else self._understood(),
            "question": view.asking if view else None,
            "died": not view.alive if view and self._knows_death else None,
            "milestones": milestones.reached() if milestones.titles else None,
        }

    def _understood(self) -> bool | None:
        job = self._job
        if self._complaint is None or job.turn == 0:
            return None
        event, paper = job.present.event, without_prompt(job.present.output)
        if event.kind != "line":
            return True
        if not (event.text.strip() or paper.strip()):  # the program only asks again
            return False
        if any(self._complaint.fullmatch(" ".join(line.split())) for line in paper.splitlines()):
            return False
        try:
            return not self._parsed or job.peek(self._parsed) < 0
        except Error:  # it does not fit a copy of the program that has been edited
            return None
