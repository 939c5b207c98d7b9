"""Small worlds and maps, and ways to play them."""

import textwrap
from functools import lru_cache

import pyadvent
from pyadvent import Program

TWO_ROOMS = """\
define 1 room 1
define 2 room 2
define s worldspawn
define g weapon 2
define i monster monster_demon_imp
define a ammo ammo_shells_large 16

#############
#1    #2  a #
# s a |   g #
#     |  i  #
#############
"""


@lru_cache(8)
def _program(text, name):
    """Compiling is half the time of these tests, and neighbours often play the same world."""
    return Program(name, [(name, textwrap.dedent(text))])


def start(text, name="test.world"):
    return pyadvent.start(_program(text, name), clock="1977-06-04T12:00")


def say(job, *lines):
    """The reply to the last line, as one line."""
    return [" ".join(job.send(line).split()) for line in lines][-1]
