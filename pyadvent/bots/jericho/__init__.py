"""Stands in for the package `jericho`, so that an agent written for it needs only new imports."""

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
