"""Let programs play: in Python (`Env`, `gym`, `jericho`), or by a socket (`rpc`, `botbasic`)."""

from pyadvent.bots.env import Env, EnvState
from pyadvent.bots.objects import DictionaryWord, GameObject

__all__ = ["DictionaryWord", "Env", "EnvState", "GameObject"]
