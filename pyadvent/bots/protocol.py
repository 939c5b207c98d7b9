"""What both ends of Pybot's text RPC agree on. The protocol is described in docs/bots.md."""

from pyadvent.errors import Error

SEARCHED_PORTS = range(7000, 7011)
SUPER = "super"
NOT_YET = 0  # in place of a bot's port: wait a second, and begin again
EVENTS = {"move": 1, "fire": 2, "turn": 4, "reload": 8}  # the bits of `select`


class RequestError(Error):
    """A request that is answered by a line starting `error`."""
