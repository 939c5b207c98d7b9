"""The inside of a save: a line of JSON, the journal with an event to a line, and then any files.

docs/saves.md has the format. Format 2 is written, and formats 1 and 2 are read.
"""

from pyadvent.job.frames import to_link
from pyadvent.job.saves.model import MAX_EVENTS, Edition, OwnProgram, Save, describe
from pyadvent.job.saves.reading import read, size_of
from pyadvent.job.saves.writing import write, write_appendix

__all__ = [
    "MAX_EVENTS",
    "Edition",
    "OwnProgram",
    "Save",
    "describe",
    "read",
    "size_of",
    "to_link",
    "write",
    "write_appendix",
]
