"""Which of several files are a program's sources. The others are there to be included or read."""

import re
from collections.abc import Mapping

from pyadvent.fortran.cards import has_end
from pyadvent.fortran.files import include_names
from pyadvent.fortran.source import FORTRAN_SUFFIXES
from pyadvent.programs.folder import decode
from pyadvent.programs.translation import WORLD_SUFFIXES

ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz")
_INCLUDE = re.compile(r"^[ \t0-9]+INCLUDE[ \t]*'([^'\n]*)'", re.IGNORECASE | re.MULTILINE)


def find_sources(files: Mapping[str, bytes]) -> list[str]:
    """By suffix, or else by an END statement, since the files of a tape often have no suffix."""

    def named(suffixes: str | tuple[str, ...]) -> list[str]:
        return [name for name in files if name.lower().endswith(suffixes)]

    fortran = named(FORTRAN_SUFFIXES)
    if not fortran and not named(".world"):
        others = named(WORLD_SUFFIXES + ARCHIVE_SUFFIXES)
        fortran = [name for name in files if name not in others and has_end(decode(files[name]))]
    if fortran:
        return [name for name, _ in not_included([(n, decode(files[n])) for n in fortran])]
    return [name for suffix in WORLD_SUFFIXES for name in named(suffix)][:1]


def included_by(text: str) -> list[str]:
    """The names, in capitals, that its INCLUDEs may mean. It need not compile."""
    return [name for literal in _INCLUDE.findall(text) for name in include_names(literal)]


def not_included(sources: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Less those that another INCLUDEs. DEC named both kinds .FOR, so a wildcard gives both.

    A file that includes itself, or a ring of them, is kept, so that the compiler reports it.
    """
    wanted = {name.upper(): included_by(text) for name, text in sources}
    unread, included = list(wanted.keys() - set().union(*wanted.values())), set[str]()
    while unread:
        found = set(wanted.get(unread.pop(), ())) - included
        included |= found
        unread += found
    return [source for source in sources if source[0].upper() not in included]
