"""Seeded programs in which any one branch can be made to go another way.

All jumps go forwards, and each routine is called from one place, so no statement runs twice. Every
TYPE prints its own number. Only the main program's first lines assign, so a changed branch changes
no other's condition.
"""

import random
from dataclasses import dataclass, field

NAMES = ["IA", "IB", "IC", "ID"]
RELATIONS = [".LT.", ".LE.", ".EQ.", ".NE.", ".GE.", ".GT."]


@dataclass(eq=False)
class Statement:
    label: int
    text: str = ""
    other_texts: list[str] = field(default_factory=list)  # with each other choice of way
    ways: list["Statement | None"] = field(default_factory=list)  # None is to leave the routine
    callee: list["Statement"] = field(default_factory=list)


class BranchingProgram:
    """`nested` programs jump only round whole blocks, as IF-THEN would."""

    HEADING = ()

    def __init__(self, seed, nested):
        self.chance, self.nested = random.Random(seed), nested
        self.values = [self.chance.randint(-2, 3) for _ in NAMES]
        self.units, self.labels, self.first_lines = [], 0, []
        self.unit(14, 0)

    def source(self, changed=None, text=""):
        """With `statements` by line."""
        lines, self.statements = [], {}
        for number, unit in enumerate(self.units):
            heading = [f"SUBROUTINE S{number}(*)"] if number else []
            heading += [*self.HEADING, f"COMMON {','.join(NAMES)}", "KF(N)=N*N-IA"]
            if not number:
                heading += [f"{n}={v}" for n, v in zip(NAMES, self.values, strict=True)]
                heading += self.first_lines
            lines += [f"      {line}" for line in heading]
            for statement in unit:
                lines.append(
                    f"{statement.label:<6}{text if statement is changed else statement.text}"
                )
                self.statements[len(lines)] = statement
            lines += ["9999  FORMAT(' LINE',I4)", "      END"]
        return "\n".join(lines) + "\n"

    def unit(self, length, depth):
        unit = [Statement(label) for label in range(self.labels + 1, self.labels + length + 1)]
        self.labels += length
        self.units.append(unit)
        self.block(unit, 0, length - 1, depth)
        unit[-1].text, unit[-1].ways = "CONTINUE", [None]
        return unit

    def block(self, unit, start, end, depth):
        chance, at = self.chance, start
        while at < end:
            statement, following = unit[at], unit[at + 1]
            statement.ways = [following]
            last = end if self.nested else len(unit) - 1
            targets = [chance.randint(at + 1, min(last, at + 6)) for _ in "123"]
            kind, at = chance.random(), at + 1
            if kind < 0.3:
                statement.text = f"TYPE 9999,{statement.label}"
            elif kind < 0.4:
                self.guard(statement, f"TYPE 9999,{statement.label}")
            elif kind < 0.52 and depth < 2:
                number = len(self.units)
                statement.callee = self.unit(6, depth + 1)
                back = following if self.nested else unit[targets[0]]
                statement.text = f"CALL S{number}(${back.label})"
                statement.ways.append(back)
            elif kind < 0.6 and depth:
                self.guard(
                    statement, "RETURN" if self.nested else chance.choice(["RETURN", "RETURN 1"])
                )
                statement.ways.append(None)
            elif kind < 0.85 or self.nested:
                self.guard(statement, f"GOTO {unit[targets[0]].label}")
                statement.ways.append(unit[targets[0]])
                if self.nested:
                    self.block(unit, at, targets[0], depth)
                    at = targets[0]
            else:
                self.choose(statement, [unit[target] for target in targets])

    def number(self):
        name = self.chance.choice(NAMES)
        return self.chance.choice([name, name, f"KF({name})", f"{name}-1"])

    def test(self):
        return f"{self.number()}{self.chance.choice(RELATIONS)}{self.chance.randint(0, 2)}"

    def guard(self, statement, action, keyword="IF"):
        chance, tests = self.chance, [self.test(), self.test()]
        test = chance.choice([tests[0], tests[0], ".AND.".join(tests), ".OR.".join(tests)])
        statement.text, statement.other_texts = (
            f"{keyword}({test}){action}",
            [f"{keyword}(.NOT.({test})){action}"],
        )

    def choose(self, statement, ways):
        labels = ",".join(str(way.label) for way in ways)
        if self.chance.random() < 0.5:
            statement.text, statement.ways = f"IF({self.number()}){labels}", ways
        else:
            statement.text = f"GOTO({labels}),{self.number()}"
            statement.ways += ways
        statement.other_texts = [f"GOTO {way.label}" for way in dict.fromkeys(statement.ways)]


class BlockProgram(BranchingProgram):
    """FORTRAN 77: nested block IFs, with tests of strings that share their words."""

    HEADING = ("CHARACTER SA*3,SB*4", "COMMON/S/SA,SB")

    def __init__(self, seed):
        super().__init__(seed, nested=True)
        self.first_lines = ["SA='ab'", f"SB='{self.chance.choice(['ab', 'ba', 'cab'])}'"]

    def block(self, unit, start, end, depth):
        chance, at = self.chance, start
        while at < end:
            if end - at < 3 or chance.random() < 0.3:
                unit[at].text, at = f"TYPE 9999,{unit[at].label}", at + 1
                continue
            last = chance.randint(at + 2, end - 1)
            clauses = [at, *(n for n in range(at + 2, last - 1, 2) if chance.random() < 0.4)]
            for clause, following in zip(clauses, [*clauses[1:], last], strict=True):
                if clause > at and following == last and chance.random() < 0.5:
                    unit[clause].text = "ELSE"
                else:
                    self.guard(unit[clause], "THEN", "IF" if clause == at else "ELSE IF")
                self.block(unit, clause + 1, following, depth)
            unit[last].text, at = "END IF", last + 1

    def test(self):
        if self.chance.random() < 0.5:
            return super().test()
        left = self.chance.choice(["SA", "SB", "SB(2:)", "SA(:1)//SB"])
        return f"{left}{self.chance.choice(RELATIONS)}{self.chance.choice(['SA', repr('ab')])}"
