"""A nudge, a clue and an answer for the first thing that a way does. They name nothing unseen."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pyadvent.guide.hints import Hint
from pyadvent.solver.actions import ALL, Action
from pyadvent.solver.game import Game
from pyadvent.solver.state import ENDING, ROOM, State
from pyadvent.worlds.model import COMPASS
from pyadvent.worlds.verbs import SLOT

TITLE = "What next?"
GOAL = "win"

_WORD = re.compile(r"[a-z0-9]+")


def _plain(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


class Wording:
    """`paper` is all that the game has printed, and `visited` the rooms that it has been in."""

    def __init__(self, game: Game, state: State, paper: str, visited: set[int]) -> None:
        self._game, self._world, self._state = game, game.world, state
        self._paper, self._visited = _plain(paper), visited

    def hint(self, way: Sequence[Action]) -> Hint:
        state, passed = self._state, {self._state[ROOM]}
        for index, action in enumerate(way):
            room = state[ROOM]
            after = self._game.step(state, action) or state
            if action.verb != "go":
                return self._doing(action, room, state)
            is_new = after[ROOM] not in self._visited
            if is_new or after[ENDING] or after[ROOM] == room or index == len(way) - 1:
                return self._going(action, room, is_new=is_new)
            if after[ROOM] in passed:  # the way turns back, so being here was the point
                return self._returning(room)
            state = after
            passed.add(state[ROOM])
        return self._hint(
            "unknown",
            "The guide knows no way on from here.",
            "An earlier move may have been a mistake.",
            "Try what you have not tried yet, or UNDO some turns.",
        )

    def too_late(self) -> Hint:
        return self._hint(
            "lost",
            "The game can no longer be won.",
            "An earlier move closed off the last way to win.",
            "Take turns back with UNDO. Ask whether you can still win, to learn how many.",
        )

    def _going(self, action: Action, room: int, *, is_new: bool) -> Hint:
        word = action.direction
        answer = f"From {self._room(room)}, go {word.upper()}."
        if word.split()[0] not in COMPASS and not self._known([word]):
            answer = f"The way from {self._room(room)} takes a word that you have not met."
        return self._hint(
            f"go-{room}-{word}",
            "There is somewhere that you have not been." if is_new else "It is time to move on.",
            f"Try {'another' if is_new else 'a'} way out of {self._room(room)}.",
            answer,
        )

    def _returning(self, room: int) -> Hint:
        return self._hint(
            f"visit-{room}",
            "Somewhere that you have been is worth another visit.",
            "Just being there may be enough.",
            f"Go back to {self._room(room)}.",
        )

    def _doing(self, action: Action, room: int, state: State) -> Hint:
        key = f"{action.verb}-{action.item}-{action.other}"
        where = "here" if room == self._state[ROOM] else f"in {self._room(room)}"
        names = [self._item(item) for item in action.items]
        if None in names:
            return self._hint(
                key,
                "There is something that you have not noticed.",
                f"It is {where}.",
                f"Have a good LOOK {where}, and EXAMINE what you can.",
            )
        objects = [name or "" for name in names] + ["all"] * (action.item == ALL)
        if action.verb == "ask":
            topics = self._world.topics[action.other - 1] if action.other else ["anything"]
            objects.append(self._known(topics) or ("..." if action.other else "anything"))
        command = self._command(action.verb, objects).upper()
        answer = f"{command}." if where == "here" else f"Go to {self._room(room)}, and {command}."
        if action.verb == "wait":
            return self._hint(key, "Some things take time.", f"Be patient {where}.", answer)
        if not action.items:
            return self._hint(key, f"There is more to do {where}.", "It needs no tool.", answer)
        if action.verb == "take":
            nudge = "Something that you have seen is worth having."
            return self._hint(key, nudge, f"It is {where}.", answer)
        subject = action.items[-1]
        nudge = f"There is more to do {where}."
        if all(self._game.is_held(state, item) for item in action.items) and where == "here":
            nudge = "Think about what you have with you."
        article = "the " * bool(self._world.item(subject).article)
        return self._hint(key, nudge, f"It has to do with {article}{names[-1]}.", answer)

    def _command(self, verb: str, objects: list[str]) -> str:
        phrases = self._world.verbs[verb].phrases
        phrase = next(each for each in phrases if each.count(SLOT) == len(objects))
        return " ".join(objects.pop(0) if word == SLOT else word for word in phrase)

    def _hint(self, key: str, *rungs: str) -> Hint:
        return Hint(key, TITLE, rungs, GOAL, pressing=False)

    # Names

    def _known(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if _plain(name) in self._paper), None)

    def _item(self, number: int) -> str | None:
        """As much of its name as the paper has shown. The status line shows what is held."""
        item = self._world.item(number)
        if self._game.is_held(self._state, number) and self._game.is_present(self._state, number):
            return item.name
        if self._state[self._game.layout.states["hidden"][number]]:
            return None
        return self._known([item.name, item.name.split()[-1], *item.aliases])

    def _room(self, number: int) -> str:
        if number == self._state[ROOM]:
            return "here"
        return self._known([self._world.room(number).name]) or "a place that you could not see"
