"""Seeded FORTRAN programs that always end, but are otherwise as tangled as can be."""

import random

EDGES = [0, 1, 2, 3, 7, 100, 2**17, 2**30 - 1, 2**30, 2**34, 2**35 - 1]
RELATIONS = [".LT.", ".LE.", ".EQ.", ".NE.", ".GE.", ".GT."]
CONNECTIVES = [".AND.", ".OR.", ".XOR.", ".EQV."]
SCALARS = ["IA", "IB", "IC", "ID", "KOM", "JP", "JQ"]


def random_program(seed):
    chance = random.Random(seed)
    count = chance.randint(0, 3)
    units = [Unit(chance, number, count) for number in range(count + 1)]
    return "".join(line + "\n" for unit in units for line in unit.lines)


class Unit:
    """Unit 0 is the main program, odd ones are functions, and each calls only later ones."""

    def __init__(self, chance, number, last):
        self.chance = chance
        self.number = number
        self.functions = [n for n in range(number + 1, last + 1) if n % 2]
        self.subroutines = [n for n in range(number + 1, last + 1) if not n % 2]
        self.lines = []
        self.labels = 10
        self.indexes = []
        self.scalars = SCALARS
        self.formulas = []
        if number:
            self.add(
                f"FUNCTION N{number}(JP,JQ,LV)"
                if number % 2
                else f"SUBROUTINE N{number}(JP,JQ,LV,*)"
            )
        self.add("COMMON KOM,KA(8),KB(-1:2,3),KC(8),LIFE")
        self.add("DIMENSION LV(4),LOCAL(8)")
        self.scalars = [*SCALARS, "MX"]
        for name in ("MF", "MG"):
            self.add(f"{name}(MX)={self.integer(2)}")
            self.formulas.append(name)
        self.scalars = SCALARS
        for name in SCALARS[:4]:
            self.add(f"{name}={self.constant()}")
        self.block(chance.randint(3, 7) if number else chance.randint(6, 16), [], 0)
        if number % 2:
            self.add(f"N{number}={self.integer(2)}")
        self.add("FORMAT(1X,I13)", 1)
        self.add("END")

    def add(self, text, label=""):
        pieces = [text[at : at + 60] for at in range(0, len(text), 60)]
        self.lines += [f"{label:<6}{pieces[0]}", *(f"     +{piece}" for piece in pieces[1:])]

    def label(self):
        self.labels += 1
        return self.labels

    def constant(self):
        number = (
            self.chance.choice(EDGES) if self.chance.random() < 0.4 else self.chance.randint(0, 9)
        )
        return self.chance.choice([str(number)] * 4 + [f"(-{number})", '"400000000000'])

    def element(self, depth):
        chance = self.chance
        small = chance.choice([f"MOD({self.integer(depth - 1)},3)", f"MOD({self.scalar()},3)", "1"])
        return chance.choice(
            [f"KA({small}+3)", f"KC({small})", f"KB({small},2)", f"LV(IABS({small})+1)"]
        )

    def scalar(self):
        return self.chance.choice(self.scalars + self.indexes * 2)

    def arguments(self, depth):
        choose = self.chance.choice
        scalars = [choose([self.scalar(), self.element(0), self.integer(depth - 1)]) for _ in "12"]
        return ",".join([*scalars, choose(["LOCAL", "KA(3)", "KC", "LV"])])

    def integer(self, depth):
        chance = self.chance
        if depth <= 0:
            return self.scalar() if chance.random() < 0.7 else self.constant()
        kind = chance.choice("+++--**//&&&eemfffsssrl")
        if kind == "e":
            return self.element(depth)
        if kind == "f" and self.functions and chance.random() < 0.5:
            return f"N{chance.choice(self.functions)}({self.arguments(depth)})"
        a, b = self.integer(depth - 1), self.integer(chance.randint(0, depth - 1))
        if kind in "+-*/":
            return f"({a}{kind}{b})"
        if kind == "&":
            return f"(0+({a}{chance.choice(CONNECTIVES)}{b}))"
        if kind == "s" and self.formulas:
            return f"{chance.choice(self.formulas)}({a})"
        if kind == "l":
            return f"(0-({self.condition(depth - 1)}))"
        return chance.choice([f"IABS({a})", f"MIN0({a},{b})", f"MOD({a},7)", f"(-{a})"])

    def condition(self, depth):
        chance = self.chance
        if depth > 0 and chance.random() < 0.4:
            a, b = self.condition(depth - 1), self.condition(depth - 1)
            return chance.choice([f"({a}{chance.choice(CONNECTIVES)}{b})", f"(.NOT.{a})"])
        if chance.random() < 0.1:
            return f"({chance.choice(['X*1.5', 'X', '0.0'])}{chance.choice(RELATIONS)}Y)"
        return f"({self.integer(depth)}{chance.choice(RELATIONS)}{self.integer(0)})"

    def block(self, length, onward, depth):
        """`onward` are labels further on, in the blocks round this one."""
        chance = self.chance
        labels = [self.label() for _ in range(length)]
        for at, label in enumerate(labels):
            ahead = labels[at + 1 : at + 5] + onward
            kind = chance.random()
            if kind < 0.2 and depth < 3:
                self.loop(label, ahead, depth)
            elif kind < 0.3:
                self.add("LIFE=LIFE+1", label)
                self.add(
                    f"IF(LIFE.LT.40.AND.{self.condition(0)})GOTO {chance.choice(labels[: at + 1])}"
                )
            elif kind < 0.55 and ahead:
                self.add(self.jump(ahead), label)
            else:
                guard = f"IF{self.condition(2)}" if chance.random() < 0.3 else ""
                self.add(guard + self.action(ahead), label)

    def loop(self, label, onward, depth):
        chance = self.chance
        index, end = chance.choice([f"I{depth}"] * 5 + [f"KI{depth}"]), self.label()
        first, last = (chance.choice(["1", "4", f"MOD({self.integer(1)},4)"]) for _ in "12")
        step = chance.choice(["", "", "", ",2", ",-1", f",MOD({self.scalar()},2)*3+1"])
        self.add(f"DO {end} {index}={first},{last}{step}", label)
        self.indexes.append(index)
        self.block(chance.randint(1, 4), [end, end, *onward[:3]], depth + 1)
        if chance.random() < 0.15:
            self.add(f"{index}={index}+1")
        self.add(chance.choice(["CONTINUE", f"IA={self.integer(1)}"]), end)
        self.indexes.pop()

    def jump(self, labels):
        a, b, c = (self.chance.choice(labels) for _ in "123")
        return self.chance.choice(
            [f"IF{self.condition(1)}GOTO {a}"] * 5
            + [
                f"GOTO {a}",
                f"IF({self.integer(1)}){a},{b},{c}",
                f"GOTO({a},{b},{c}),MOD({self.scalar()},5)",
            ]
        )

    def action(self, ahead):
        chance = self.chance
        kind = chance.random()
        if kind < 0.15 and self.subroutines and ahead:
            callee = chance.choice(self.subroutines)
            return f"CALL N{callee}({self.arguments(2)},${chance.choice(ahead)})"
        if kind < 0.25:
            items = [self.integer(2), "(KA(IO),IO=2,MOD(IA,5))", "(IO,KC(IO),IO=3,1,-1)"]
            return f"TYPE 1,{self.integer(1)},{chance.choice(items)}"
        if kind < 0.33:
            return chance.choice(
                [
                    f"X=Y*0.3+{self.integer(1)}",
                    "Y=(X-Y)/7.0",
                    "IB=-X/3.0",
                    "X=X*X+Y",
                    "Y=X",
                    "Y=Y*0.5-1E-8",
                ]
            )
        if kind < 0.37 and self.number and not self.number % 2:
            return chance.choice(["RETURN", "RETURN 1"])
        return f"{chance.choice([*SCALARS, self.element(1), self.element(2)])}={self.integer(3)}"
