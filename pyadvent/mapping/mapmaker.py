"""Keeps a chart in step with a job's journal, at no cost to the job until it is asked.

It keeps an observation for each turn. The present one is read from the job itself, and any that it
has missed are replayed on a copy. Going back needs no replay: the chart is rebuilt from the earlier
observations.
"""

from __future__ import annotations

from collections.abc import Generator

from pyadvent.errors import Error
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal
from pyadvent.mapping.atlas import atlas
from pyadvent.mapping.chart import Chart
from pyadvent.mapping.observations import NOWHERE, Observation, Observer
from pyadvent.mapping.plans import plan_for
from pyadvent.mapping.prose import plain, reply
from pyadvent.programs.lens import DIRECTIONS


class Mapmaker:
    """Raises Error if the program has no lens that tells the room."""

    def __init__(self, job: Job) -> None:
        view = job.view
        if view is None or "room" not in job.program.manifest.lens:
            raise Error("This program does not say which room its player is in, so it has no map.")
        self.job = job
        self._view = view
        self._observer = Observer(view)
        self._journal = Journal()  # the history that the observations were made of
        self._observations: list[Observation] = []
        self._plan = plan_for(job.program)
        self._chart = Chart(view, self._plan)
        self._charted = 0  # how many of the observations the chart has taken in
        self._replay: Job | None = None

    def chart(self) -> Chart:
        """What has been explored, up to the last whole turn. A later call may add to it."""
        for _ in self.charting():
            pass
        return self._chart

    def charting(self) -> Generator[float, None, Chart]:
        """`chart`, yielding the fraction that is done. If it is closed early, its work is kept."""
        job = self.job
        whole_turns = job.turn + (not job.running)
        del self._observations[job.turns.shared(self._journal) :]
        self._journal = job.turns
        if self._charted > min(whole_turns, len(self._observations)):
            self._chart, self._charted = Chart(self._view, self._plan), 0
        for turn in range(self._charted, whole_turns):
            if turn == len(self._observations):
                source = job
                if turn < job.turn:
                    source = self._replay_with(turn)
                    for _ in source.seeking(turn):
                        yield turn / whole_turns
                before = self._observations[-1] if turn else NOWHERE
                self._observations.append(self._observer.observe(source, before))
            self._chart.add(self._observations[turn])
            self._charted += 1
            yield self._charted / whole_turns
        self._replay = None  # its checkpoints may no longer be the job's, and are large
        return self._chart

    def atlas(self) -> Chart:
        """Every room and passage, explored or not. It has no things, and no `here`."""
        return atlas(self._view, self._plan)

    def surprise(self) -> str | None:
        """Why a player on a known way would stop after the last turn, wherever it led."""
        chart, job = self.chart(), self.job
        if job.waiting != "line" or chart.observation.room is None:
            return "you cannot go on"
        if chart.question_open:
            return "the game has asked a question"
        if chart.observation.dark:
            return "it is dark"
        if job.turn and chart.observation.carried != self._observations[job.turn - 1].carried:
            return "you do not have the same things"
        if chart.things_changed:
            return "things are not as you left them"
        # A world's lens lists no descriptions, but a move in a world prints nothing else.
        described = self._view.descriptions()
        if described and _lines(job.output) - described - self._repeated_lines():
            return "something has happened"
        return None

    def command(self, word: str) -> str:
        """What a walk types for a motion: a direction's short form, if the program has one.

        The caves comment on the tenth WEST, and a comment would stop the walk.
        """
        short = DIRECTIONS.get(word.lower())
        known = short and self._view.lookup(short)
        return known.text if known and known.direction == word.lower() else word

    def _repr_svg_(self) -> str:
        return self.chart()._repr_svg_()

    def _repeated_lines(self) -> set[str]:
        """Lines about a carried thing that the previous move printed too, such as the bear's."""
        turn = self.job.turn
        earlier = next((at for at in reversed(range(turn)) if self._observations[at].move), None)
        words = [thing.word for thing in self._observations[turn].carried if thing.word]
        said = _lines(self.job.turns[earlier].output) if earlier else ()
        return {line for line in said if any(f" {word}" in line for word in words)}

    def _replay_with(self, turn: int) -> Job:
        """A copy of the job that has the same history as far as this turn."""
        if self._replay is None or self._replay.turns.shared(self._journal) <= turn:
            self._replay = self.job.copy()
        return self._replay


def _lines(paper: str) -> set[str]:
    return set(map(plain, reply(paper).splitlines())) - {""}
