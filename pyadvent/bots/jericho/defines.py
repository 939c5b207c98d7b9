"""As `jericho.defines`, with the words of our games."""

from pyadvent.bots.templates import (
    BASIC_ACTIONS,
    ILLEGAL_ACTIONS,
    NO_EFFECT_ACTIONS,
    TemplateAction,
)
from pyadvent.programs.lens import DIRECTIONS

__all__ = ["ABBRV_DICT", "BASIC_ACTIONS", "ILLEGAL_ACTIONS", "NO_EFFECT_ACTIONS", "TemplateAction"]

ABBRV_DICT = {short.lower(): direction for direction, short in DIRECTIONS.items()} | {
    **{word[0]: word for word in ("inventory", "look", "quit", "yes")},
    **{"g": "again", "x": "examine", "z": "wait"},
}
