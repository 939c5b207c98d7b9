"""A machine between two runs: its words, its devices and its place in the program.

Private scalars, the lowest addresses, live in closure cells, which Python reaches nearly as
quickly as locals. Their words in `memory` are unused. A REAL there can be held as a float.

*Fuel* is how many statements are left of the slice. Fast code counts statements by using it up.

A long run can move to WebAssembly (`machine.wasm`). The words and the slots then stay in the
module's memory from one slice to the next, so whatever uses `_memory` or `_cells` must first call
`_fetch_state`. They are always back once the program waits or ends.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import datetime
from enum import Enum
from operator import attrgetter
from types import CellType
from typing import TYPE_CHECKING, Any

from pyadvent.errors import Error
from pyadvent.machine.devices import Devices
from pyadvent.machine.image import Image
from pyadvent.machine.reals import to_word
from pyadvent.machine.snapshot import Pages, Snapshot, page_slices, paged
from pyadvent.machine.words import wrap

if TYPE_CHECKING:
    from pyadvent.machine.wasm.tiering import Tiering

_CONTENTS = attrgetter("cell_contents")


class Status(Enum):
    RUNNING = "running"
    LINE = "line"
    PAUSE = "pause"
    FINISHED = "finished"


# To look a member up takes as long as two calls, and each turn would do so four times.
RUNNING, LINE, FINISHED = Status.RUNNING, Status.LINE, Status.FINISHED


class Core:
    """The part of a `Machine` that can be read, changed, saved and restored."""

    def __init__(
        self, image: Image[Any], *, disk: Mapping[str, bytes], clock: datetime, seed: int | None
    ) -> None:
        contents = image.contents
        self.image = image
        self.status = Status.RUNNING
        self.pause_text = ""
        self.size = len(contents.memory)
        self._memory = list(contents.memory)
        self._pages: Pages = ()  # of the last snapshot that was taken or restored
        self._private = contents.private
        self.devices = Devices(
            self._memory, contents.formats, disk=disk, clock=clock, seed=seed, rules=image.rules
        )
        temporaries = [0] * (contents.slots - contents.private)
        self._cells = [CellType(word) for word in self._memory[: self._private] + temporaries]
        self._fuel, self._charge = self._make_fuel()
        self._work_at_empty = 0  # what `work` will be when the fuel is gone
        self._charged = 0
        self._node = contents.start
        self._stack: list[int] = []
        self._unwound: list[int] = []  # the part of the stack that was Python's, innermost first
        self._tiering: Tiering | None = None

    @property
    def count(self) -> int:
        """How many statements have begun."""
        fuel: int = self._fuel.cell_contents
        return self._work_at_empty - fuel - self._charged

    @property
    def is_running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def work(self) -> int:
        """The count, plus the time that input and output took, measured in statements."""
        fuel: int = self._fuel.cell_contents
        return self._work_at_empty - fuel

    @property
    def calls(self) -> list[int]:
        """The statements under way, outermost first. The last is about to run, or waiting."""
        statements = self.image.contents.node_statements
        return [statements[node] for node in (*self._stack, self._node)]

    def read(self, address: int) -> int:
        if self._tiering:  # lenses read many words, so this saves a call
            self._tiering.leave()
        if 0 <= address < self._private:
            word: int = self._cells[address].cell_contents
            return to_word(word) if type(word) is float else word
        if not 0 <= address < self.size:
            raise Error(f"there is no word {address}: this program has {self.size} words")
        return self._memory[address]

    def temporary(self, slot: int) -> Any:
        """What one of the compiler's own slots holds. A REAL is given as its word."""
        self._fetch_state()
        held = self._cells[slot].cell_contents
        return to_word(held) if type(held) is float else held

    def write(self, address: int, word: int) -> None:
        self.read(address)
        self._refuse_running_index(address)
        if address < self._private:
            self._cells[address].cell_contents = wrap(word)
        else:
            self._memory[address] = wrap(word)

    def _refuse_running_index(self, address: int) -> None:
        """A loop's code relies on the range of its index, and may count its trips by it."""
        under_way = [] if self.status is Status.FINISHED else self.calls
        for index, do, last in self.image.contents.loops:
            if index == address and any(do < statement <= last for statement in under_way):
                place = self.image.statements[do]
                raise Error(
                    f"That word is the index of the DO at {place.file}:{place.line}. "
                    "FORTRAN does not let it change while the loop runs."
                )

    def words(self) -> list[int]:
        self._fetch_state()
        words = self._memory.copy()
        words[: self._private] = self.private_words()
        return words

    def private_words(self) -> list[int]:
        """The first words of memory. The rest can be read in `devices.memory`."""
        self._fetch_state()
        held = list(map(_CONTENTS, self._cells[: self._private]))
        if type(sum(held)) is int:  # which is the quickest way to see that none is a float
            return held
        return [to_word(each) if type(each) is float else each for each in held]

    def snapshot(self) -> Snapshot:
        self._fetch_state()
        cells = [cell.cell_contents for cell in self._cells]
        cells[self._private :] = _unshared(cells[self._private :])
        self._pages = paged(self._memory, self._pages)
        return Snapshot(
            self._pages,
            cells,
            self._node,
            tuple(self._stack),
            self.status.value,
            self.pause_text,
            self.count,
            self._charged,
            self.devices.snapshot(),
        )

    def restore(self, snapshot: Snapshot) -> None:
        self._fetch_state()
        memory, self._pages = self._memory, snapshot.pages
        for part, page in zip(page_slices(self.size), snapshot.pages, strict=True):
            memory[part] = page
        held = snapshot.cells[: self._private] + _unshared(snapshot.cells[self._private :])
        for cell, contents in zip(self._cells, held, strict=True):
            cell.cell_contents = contents
        self._node, self._stack[:] = snapshot.node, snapshot.stack
        self._unwound.clear()  # which an interrupt can leave
        self.status, self.pause_text = Status(snapshot.status), snapshot.pause_text
        self._work_at_empty = snapshot.statements + snapshot.charged
        self._charged, self._fuel.cell_contents = snapshot.charged, 0
        self.devices.restore(snapshot.devices)

    def restart(self) -> None:
        """As when a core image is run: from the top, with every variable kept."""
        self._node, self.status = self.image.contents.start, Status.RUNNING
        self._stack.clear()
        self.devices.restart()

    def _fetch_state(self) -> None:
        if self._tiering:
            self._tiering.leave()

    def _make_fuel(self) -> tuple[CellType, Callable[[int], None]]:
        """Its cell, and `charge`. That is a closure because `cell_contents` takes twice as long."""
        fuel = 0

        def charge(statements: int) -> None:
            """Uses up some of the slice, and leaves the count as it is."""
            nonlocal fuel
            fuel -= statements
            self._charged += statements

        assert charge.__closure__
        return charge.__closure__[charge.__code__.co_freevars.index("fuel")], charge


def _unshared(temporaries: list[Any]) -> list[Any]:
    """A temporary can hold an output list that is still growing."""
    return [each.copy() if type(each) is list else each for each in temporaries]
