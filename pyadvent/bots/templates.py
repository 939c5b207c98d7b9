"""A game's commands as Jericho's templates, such as `put OBJ in OBJ`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from pyadvent.bots.objects import dictionary, meaning
from pyadvent.programs.lens import DIRECTIONS, View

SLOT = "OBJ"
BASIC_ACTIONS = [*DIRECTIONS, "enter", "exit", "take all"]
NO_EFFECT_ACTIONS = ["examine", "x", "look", "l", "inventory", "i"]
# They are about the game, and not in it.
ILLEGAL_ACTIONS = [
    "again", "brief", "doors", "help", "hours", "info", "q", "quit", "restart", "restore", "save",
    "score", "superbri", "suspend", "verbose", "version",
]  # fmt: skip


class TemplateAction(NamedTuple):
    action: str
    template_id: int
    obj_ids: list[int]


def longest_word(view: View) -> int:
    return max((len(word.text) for word in view.vocabulary()), default=0)


def grammar(view: View, is_world: bool) -> str:
    """Templates with `;` between them. Synonyms have `/` between them, the plainest first."""
    meta = {word.word for word in dictionary(view) if word.is_meta}
    synonyms: dict[tuple[str, int] | None, list[str]] = {}
    templates = []
    for word in view.vocabulary():
        text = word.text.lower()
        if text in meta or word.kind not in ("motion", "verb"):
            continue
        if not is_world:
            synonyms.setdefault(meaning(word), []).append(text)
        elif word.kind == "motion" and text not in map(str.lower, DIRECTIONS.values()):
            templates.append(text)  # one may have blanks, and a world's patterns have its verbs
    longest = longest_word(view)
    for texts in synonyms.values():
        texts.sort(key=lambda text: (text not in DIRECTIONS, len(text) in (1, longest)))
        templates.append("/".join(texts))
        if (first := view.lookup(texts[0])) and first.kind == "verb":
            templates.append(f"{templates[-1]} {SLOT}")
    templates += [re.sub(r"\{.*?\}", SLOT, pattern) for pattern in view.commands()]
    return ";".join(dict.fromkeys(templates if is_world else [*templates, "yes", "no"]))


class TemplateActionGenerator:
    """Fills the templates of `Env.bindings` with the names of things."""

    def __init__(self, rom_bindings: Mapping[str, Any]) -> None:
        self.rom_bindings = rom_bindings
        first_synonyms = re.sub(r"/[^ ;]+", "", rom_bindings["grammar"]).split(";")
        useful = [
            template
            for template in filter(None, first_synonyms)
            if template.split()[0] not in ILLEGAL_ACTIONS and template not in NO_EFFECT_ACTIONS
        ]
        self.templates = list(dict.fromkeys(useful + BASIC_ACTIONS))

    def generate_actions(self, objs: Sequence[str]) -> list[str]:
        return [action for action, _, _ in self._filled(objs)]

    def generate_template_actions(
        self, objs: Sequence[str], obj_ids: Sequence[int]
    ) -> list[TemplateAction]:
        ids = dict(zip(objs, obj_ids, strict=True))
        return [
            TemplateAction(action, number, [ids[name] for name in names])
            for action, number, names in self._filled(objs)
        ]

    def _filled(self, objs: Sequence[str]) -> Iterator[tuple[str, int, tuple[str, ...]]]:
        for number, template in enumerate(self.templates):
            first, *texts = template.split(SLOT)
            for names in permutations(dict.fromkeys(objs), len(texts)):
                yield first + "".join(map(str.__add__, names, texts)), number, names
