"""Stands in for the package `jericho`, so that an agent written for it needs only new imports.

Of Jericho 2, it has `load_bindings` and the methods at the end of `FrotzEnv`. It lacks
`extract_objs`, `verb_usage_count`, `BINDINGS_DICT` and `UNRECOGNIZED_REGEXPS`. Where Jericho gives
NumPy's arrays, it gives lists. An object's `attr` is the bits of its state, and it has no
`properties`.
"""

from pyadvent.bots.jericho import defines, template_action_generator, util
from pyadvent.bots.jericho.frotz_env import FrotzEnv, UnsupportedGameWarning, load_bindings
from pyadvent.bots.objects import DictionaryWord
from pyadvent.bots.objects import GameObject as ZObject
from pyadvent.bots.templates import TemplateActionGenerator

__version__ = "3.3.1"  # of the interface that this follows. Agents check it

__all__ = [
    "DictionaryWord",
    "FrotzEnv",
    "TemplateActionGenerator",
    "UnsupportedGameWarning",
    "ZObject",
    "defines",
    "load_bindings",
    "template_action_generator",
    "util",
]
