"""The guide: hints, the next command, progress and whether a game can still be won.

It reads a game through its lens and its paper, and never changes its turns. See docs/guide.md.
"""

from pyadvent.guide.guide import Guide

__all__ = ["Guide"]
