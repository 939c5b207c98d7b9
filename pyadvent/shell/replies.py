"""HINT, EXITS and MAP as text, for the shells that have no panels."""

from functools import cached_property

from pyadvent.guide import Guide
from pyadvent.guide.text import answer
from pyadvent.job.job import Job
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.exits import exits_text

LEADS_LISTED = 5  # places


class Replies:
    """It follows its job. Each reply raises Error if the program has no such help."""

    def __init__(self, job: Job) -> None:
        self.job = job

    def hint(self, topic: str, name: str = "HINT") -> str:
        """`name` is how the shell spells the word. It changes what is saved, and may go back."""
        return answer(self._guide, topic, name)

    def exits(self) -> str:
        return exits_text(self._mapmaker.chart())

    def map(self) -> str:
        chart = self._mapmaker.chart()
        untried: dict[str, list[str]] = {}
        for lead in chart.leads():
            untried.setdefault(lead.place.title, []).append(lead.word)
        nearest = [f"{name}: {', '.join(words)}" for name, words in untried.items()]
        count = len(chart.places)
        mapped = f"Your map has {count} {'place' if count == 1 else 'places'}."
        if not nearest:
            return mapped
        return "\n".join([f"{mapped} The nearest ways not yet tried:", *nearest[:LEADS_LISTED]])

    @cached_property
    def _guide(self) -> Guide:
        return Guide(self.job)

    @cached_property
    def _mapmaker(self) -> Mapmaker:
        return Mapmaker(self.job)
