"""Turns a line of plain English into the command that a world's program reads, such as TAKE COIN.

interpreter  a line → a command, or an answer that costs no turn
phrases      the ways to say each verb, and the readings of a line
scene        what the player's nouns mean, where the player stands
motions      lines that go somewhere
uses         when USE stands for another verb, and another verb for USE
unknown      what to say of a line that fits no phrase
spelling     slips of the fingers
commands     the other way round: an action → what a player would type

Every content word of a line is accounted for, or nothing is sent. No answer tells a thing that the
player has not seen from one that the world does not have.
"""

from pyadvent.worlds.english.commands import ALL, Commands
from pyadvent.worlds.english.interpreter import WorldInterpreter

__all__ = ["ALL", "Commands", "WorldInterpreter"]
