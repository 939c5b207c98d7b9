"""Let programs play: in Python (`Env`, `gym`), or over a socket (`server`, `botbasic`)."""

from pyadvent.bots.env import Env, EnvState
from pyadvent.bots.objects import DictionaryWord, GameObject

__all__ = ["DictionaryWord", "Env", "EnvState", "GameObject"]
