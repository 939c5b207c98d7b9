"""Seeded programs with loops, in which a logical IF can be made to go the other way on one trip.

Every TYPE prints its own number and the indexes of the loops round it, so no line comes twice.
"""

import random
from itertools import count
from typing import NamedTuple

from tests.inspector.branching_programs import RELATIONS

INDEXES = ("I", "J")


class Line(NamedTuple):
    text: str
    indexes: tuple[str, ...] = ()  # of the loops round it
    test: str = ""  # if it is a logical IF
    label: int | str = ""


class LoopingProgram:
    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), count(1)
        self.lines = [Line(f"K={self.chance.randint(0, 3)}")]
        self.block(6, (), [], 0)
        self.lines += [Line("FORMAT(' LINE',3I4)", label=9999), Line("END")]

    def source(self, flipped=None, trip=None):
        """With the test on one line reversed, when the indexes have the values in `trip`."""
        text = ""
        for number, line in enumerate(self.lines, 1):
            test = line.test
            if number == flipped:
                when = ".AND.".join([".TRUE.", *(f"{name}.EQ.{n}" for name, n in trip.items())])
                test = f"({test}).XOR.\n     1 ({when})"
            text += f"{line.label:<6}{f'IF({test})' if test else ''}{line.text}\n"
        return text

    def block(self, length, indexes, exits, depth):
        """`exits` are the labels just after the loops round it."""
        for _ in range(length):
            kinds = [self.line, self.message, self.leave if exits else self.line]
            if depth < 3:
                kinds += [self.guarded, self.flagged, *[self.loop] * 2 * (len(indexes) < 2)]
            self.chance.choice(kinds)(indexes, exits, depth + 1)

    def test(self, action, indexes):
        chance = self.chance
        number = chance.choice(["K", *indexes, *indexes, "+".join(["K", *indexes])])
        test = f"{number}{chance.choice(RELATIONS)}{chance.randint(1, 3)}"
        self.lines.append(Line(action, indexes, test))

    def line(self, indexes, exits, depth, number=None):
        self.lines.append(
            Line(",".join(["TYPE 9999", number or str(next(self.numbers)), *indexes]))
        )

    def message(self, indexes, exits, depth):
        self.lines.append(Line(f"M={next(self.numbers)}"))
        for _ in "12":
            self.test(f"M={next(self.numbers)}", indexes)
        self.line(indexes, exits, depth, "M")

    def leave(self, indexes, exits, depth):
        self.test(f"GOTO {self.chance.choice(exits)}", indexes)

    def guarded(self, indexes, exits, depth):
        self.test(f"GOTO {(end := next(self.numbers))}", indexes)
        self.block(2, indexes, exits, depth)
        self.lines.append(Line("CONTINUE", label=end))

    def flagged(self, indexes, exits, depth):
        end = next(self.numbers)
        self.lines.append(Line(f"L{end}=0"))
        self.test(f"L{end}=1", indexes)
        self.lines.append(Line(f"GOTO {end}", indexes, f"L{end}.NE.1"))
        self.block(2, indexes, exits, depth)
        self.lines.append(Line("CONTINUE", label=end))

    def loop(self, indexes, exits, depth):
        """A DO, or a GOTO that jumps back."""
        index, label, after = INDEXES[len(indexes)], next(self.numbers), next(self.numbers)
        if is_do := self.chance.random() < 0.5:
            self.lines.append(Line(f"DO {label} {index}=1,3"))
        else:
            self.lines += [Line(f"{index}=0"), Line(f"{index}={index}+1", label=label)]
        self.block(3, inner := (*indexes, index), [*exits, after], depth)
        back = Line(f"GOTO {label}", inner, f"{index}.LT.3")
        self.lines += [Line("CONTINUE", label=label) if is_do else back]
        self.lines.append(Line("CONTINUE", label=after))


class WhileProgram(LoopingProgram):
    """The same with FORTRAN 77's blocks."""

    def block(self, length, indexes, exits, depth):
        if depth:
            super().block(length, indexes, exits, depth)
        else:
            for _ in "12":
                self.loop(indexes, exits, 1)

    def guarded(self, indexes, exits, depth):
        self.test("THEN", indexes)
        self.block(2, indexes, exits, depth)
        if self.chance.random() < 0.5:
            self.lines.append(Line("ELSE"))
            self.block(1, indexes, exits, depth)
        self.lines.append(Line("END IF"))

    def message(self, indexes, exits, depth):
        self.lines.append(Line(f"M={next(self.numbers)}"))
        for _ in "12":
            self.test("THEN", indexes)
            self.lines += [Line(f"M={next(self.numbers)}"), Line("END IF")]
        self.line(indexes, exits, depth, "M")

    def loop(self, indexes, exits, depth):
        index, after = INDEXES[len(indexes)], next(self.numbers)
        self.lines += [Line(f"{index}=0"), Line(f"DO WHILE({index}.LT.3)")]
        self.lines.append(Line(f"{index}={index}+1"))
        self.block(3, (*indexes, index), [*exits, after], depth)
        self.lines += [Line("END DO"), Line("CONTINUE", label=after)]
