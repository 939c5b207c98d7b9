"""Watch a job run, forwards and backwards, down to the bit.

    inspector   the `Inspector`, which ties the rest to one job
    replay      tracing through recorded turns, and the replay copy
    stops       breakpoints and watchpoints, and the observer that detects them
    motion      going forwards and backwards until something stops it
    causes      who wrote a word, who printed a line, and what ran
    why         the reasons for a printed line, and the origins of their values
    listing     the source: its statements, routines and labels
    symbols     names for addresses, and values for names
    strings     where CHARACTER values lie in words
    readings    a word as bits, text, octal and so on
    explanation a statement's sub-expressions
    tape        the disk files that the program has used
    dialects    which dialect is in force, and why
    playground  edited copies of a program
    tours       captioned moments, chained and shared
    exhibits    what a link carries beside the game

Nothing is recorded as a game is played. Every question about the past is answered by replaying it.
"""

from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.readings import parse_word, read_word

__all__ = ["Inspector", "parse_word", "read_word"]
