"""A game as tools for a language model: text in, text out. `mcp.py` serves them.

A tool's docstring is its description, so it speaks to the model. The tools tell only what a player
of the page could see, apart from `hint` and `why`, which the operator must allow.
"""

import re
from collections import Counter
from collections.abc import Callable

from pyadvent.bots.env import Env
from pyadvent.errors import Error
from pyadvent.inspector import Inspector
from pyadvent.job.job import Job
from pyadvent.machine.carriage import without_marks
from pyadvent.machine.faults import Fault
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.exits import map_text
from pyadvent.shell.questions import without_prompt
from pyadvent.shell.replies import Replies

MAX_REPLY = 20_000  # characters, so that a program that prints on and on cannot flood the model
WAY_ON = "Use undo or new_game."


class GameTools:
    """`report` gets a line on each game that was played, once it is left."""

    def __init__(self, env: Env, *, is_fixed: bool, report: Callable[[str], object]) -> None:
        self._env, self._is_fixed, self._report = env, is_fixed, report
        self._begin()

    def _begin(self) -> None:
        self._undo_points: list[int] = []  # the turn before each command: SUSPEND takes two
        self._uses: Counter[str] = Counter()
        self._replies = Replies(self._job)
        self._mapmaker: Mapmaker | None = None
        self._inspector: Inspector | None = None

    def new_game(self, seed: int | None = None) -> str:
        """Start a game from the beginning, in place of any other, and read its opening.

        A seed repeats a game's luck. Leave it out unless you were given one.
        """
        env = self._env
        if not self._is_fixed:
            env.seed(seed)
        elif seed not in (None, env.episode_seed):
            raise Error("The operator has chosen the game, so give no seed.")
        self.leave()
        env.reset()
        self._begin()
        return self._paper(self._job.output)

    def command(self, text: str) -> str:
        """Type one command, or an answer to the game's question, and read the reply.

        A remark in square brackets at the end is not the game's: it gives a change of score, or
        says that the game is over.
        """
        env, turn = self._env, self._job.turn
        if env.done:
            raise Error(f"The game is over. {WAY_ON}")
        try:
            printed, reward, *_ = env.step(text)
        except Fault as fault:  # its own message quotes the source
            raise Error(f"The program failed on that line: {fault.reason}") from None
        self._uses["commands"] += 1
        if self._job.turn != turn:
            self._undo_points.append(turn)
        return self._paper(printed, reward)

    def undo(self) -> str:
        """Take back the last command, even one that ended the game."""
        job = self._job
        if not self._undo_points:
            raise Error("There is nothing to undo.")
        last = self._undo_points.pop()
        typed = job.turns[last + 1].typed
        job.cut_back(last)
        self._uses["undo"] += 1
        return f'[Took back "{typed}". Before it, the game had said:]\n{self._paper(job.output)}'

    def status(self) -> str:
        """Where you are, what you carry, your score and the game's last reply. It costs no turn."""
        job, view = self._job, self._job.view
        lines = [f"Game: {job.program.title}", f"Turn: {job.turn}"]
        if view and view.room is not None and view.alive:
            lines.append(f"Place: {view.here or 'too dark to tell'}")
            lines.append(f"Carrying: {', '.join(t.name for t in view.carried) or 'nothing'}")
        if score := self._score():
            lines.append(f"Score: {score}")
        return "\n".join([*lines, "Last reply:", self._paper(job.output)])

    def map(self) -> str:
        """The places that you have been, their known and untried exits, and what you left there.

        It costs no turn.
        """
        self._mapmaker = self._mapmaker or Mapmaker(self._job)
        return map_text(self._mapmaker.chart())

    def link(self) -> str:
        """A URL at which a person can see this game so far, and play on. Pass it on exactly."""
        return self._env.link()

    def hint(self, topic: str = "") -> str:
        """A nudge on what is most in your way. Ask again for a clue, and then for the answer.

        The topic may be "list", a number from that list, "progress", or "win" to learn whether
        full marks are still within reach.
        """
        reply = self._replies.hint(topic, "hint")  # which can take turns back
        self._undo_points = [turn for turn in self._undo_points if turn < self._job.turn]
        self._uses["hint"] += 1
        return reply

    def why(self, text: str = "") -> str:
        """The statements of the program that decided to print something, with their values.

        Give a few words of one printed line. With none, it explains the last reply's first line.
        """
        self._inspector = self._inspector or Inspector(self._job)
        turn, offset = _last_printed(self._job, text)
        reasons = self._inspector.why(turn, offset)
        self._uses["why"] += 1
        lines = [f"{each.location.file}:{each.location.line}: {each}" for each in reasons]
        source = reasons.source
        heading = f"Printed in turn {turn} by {source.location.file}:{source.location.line}: "
        because = ["Because, nearest first:", *lines] if lines else ["No branch decided it."]
        return "\n".join([heading + str(source), *because, *filter(None, [reasons.limit])])

    def leave(self) -> None:
        """Report the game, unless nothing was typed in it."""
        if not self._uses["commands"]:
            return
        try:
            link = self._env.link()
        except Error as error:
            link = str(error)
        facts = {"seed": self._env.episode_seed, "score": self._score(), **self._uses}
        listed = ", ".join(f"{name} {value}" for name, value in facts.items() if value is not None)
        self._report(f"{self._job.program.title}: {listed}. {link}")

    @property
    def _job(self) -> Job:
        return self._env.job

    def _score(self) -> str | None:
        score, most = self._env.get_score(), self._env.get_max_score()
        return f"{score} of {most}" if most else None

    def _paper(self, printed: str, reward: int = 0) -> str:
        env = self._env
        paper = without_marks(without_prompt(printed)).strip("\n").rstrip()
        remarks = []
        if len(paper) > MAX_REPLY:
            remarks.append(f"{len(paper) - MAX_REPLY:,} more characters were printed.")
        if reward or (env.done and self._score()):
            remarks.append(f"Score {self._score()}" + (f" ({reward:+})." if reward else "."))
        if env.done:
            remarks.append("You have won." if env.victory() else f"The game is over. {WAY_ON}")
        remark = f"\n\n[{' '.join(remarks)}]" if remarks else ""
        return (paper[:MAX_REPLY] + remark).lstrip("\n") or "[Nothing was printed.]"


def _last_printed(job: Job, text: str) -> tuple[int, int]:
    """The turn and offset at which these words were last printed, however they were wrapped."""
    pattern = re.compile(r"\s+".join(map(re.escape, text.split())) or r"\S", re.IGNORECASE)
    for turn in range(job.turn, -1, -1):
        if found := pattern.search(job.turns[turn].output):
            return turn, found.start()
    raise Error("The game has not printed that. Give a few words exactly as it printed them.")
