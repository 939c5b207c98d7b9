"""Seeded FORTRAN programs that always end, but are otherwise as tangled as can be.

They mix INTEGER, REAL and DOUBLE PRECISION, overlay them by EQUIVALENCE, read, and call through
ENTRYs. Most overflow, and a few end in a fault. Those for FORTRAN 77 add its blocks and loops, and
strings that overlap.
"""

import random

from pyadvent.rules import DEFAULT

EDGES = [0, 1, 2, 3, 7, 100, 2**17, 2**30 - 1, 2**30, 2**34, 2**35 - 1]
REAL_CONSTANTS = ["0.0", "0.3", "1.5", "7.0", "1E-8", "1E30", "1E-30", "(-2.5)"]
DOUBLE_CONSTANTS = ["0D0", "0.1D0", "3D0", "1D25", "(-1D-25)"]
RELATIONS = [".LT.", ".LE.", ".EQ.", ".NE.", ".GE.", ".GT."]
CONNECTIVES = [".AND.", ".OR.", ".XOR.", ".EQV."]
SCALARS = ["IA", "IB", "IC", "ID", "KOM", "JP", "JQ", "KE", "KF"]
REALS = ["X", "Y", "RP", "RC"]
DOUBLES = ["DA", "DP", "DC"]
DECLARATIONS = [
    "COMMON KOM,KA(8),KB(-1:2,3),KC(8),LIFE/R/RC,RA(-2:2),DC",
    "DOUBLE PRECISION DA,DP,DC,DV(-2:2)",
    "LOGICAL LA",
    "DIMENSION LV(4),LOCAL(8),KD(2)",
    "EQUIVALENCE(KE,XE),(LOCAL(3),KF),(DA,KD(1))",
]
TEXT_DECLARATIONS = [
    "CHARACTER SA*7,SB*3,SC*6,SD,SV(-2:2)*4,SF*4,SX*3,TF*{},TG*2",
    "COMMON/S/SB,SD,SV,KT,SC",
    "DIMENSION KS(2)",
    "DOUBLE PRECISION DI0,DI1,DI2",
    "EQUIVALENCE(SA,KS)",
]
LITERALS = ["'A'", "'b'", "' '", "'AB'", "'AB  '", "'~Z0 abcde'", "'HELLO'"]
TEXT_FUNCTION = """\
      CHARACTER*(*) FUNCTION TF(SP,JP)
      CHARACTER SP*(*),SB*3,TG*2
      COMMON/S/SB
      SB=SB(2:)//CHAR(JP)
      TF=SP//SB
      RETURN
      ENTRY TG(SP)
      TG=SP(2:)
      END
"""


def random_program(seed, rules=DEFAULT):
    chance = random.Random(seed)
    count = chance.randint(0, 3)
    kind = Unit77 if rules.accepts_fortran_77 else Unit
    units = [kind(chance, number, count, rules) for number in range(count + 1)]
    return "".join(line + "\n" for unit in units for line in unit.lines) + kind.last_units


def random_lines(seed):
    """What is typed at such a program: a number to a line, and now and then a word."""
    chance = random.Random(seed)
    while True:
        yield "X" if chance.random() < 0.03 else str(chance.randint(-9, 9))


class Unit:
    """Unit 0 is the main program, odd ones are functions, and each calls only later ones.

    Unit 1 is named N1, and its ENTRY is M1.
    """

    dummies = "LV,RP,DP"  # after JP and JQ
    last_units = ""

    def __init__(self, chance, number, last, rules):
        self.rules = rules
        self.chance = chance
        self.number = number
        self.functions = [n for n in range(number + 1, last + 1) if n % 2]
        self.subroutines = [n for n in range(number + 1, last + 1) if not n % 2]
        self.lines = []
        self.labels = 10
        self.indexes = []
        self.scalars = SCALARS
        self.formulas = []
        kind, label = ("FUNCTION", "") if number % 2 else ("SUBROUTINE", ",*")
        if number:
            self.add(f"{kind} N{number}(JP,JQ,{self.dummies}{label})")
        self.declare()
        self.scalars = [*SCALARS, "MX"]
        for name in ("MF", "MG"):
            self.add(f"{name}(MX)={self.integer(2)}")
            self.formulas.append(name)
        self.scalars = SCALARS
        self.add("RF(Z)=Z*Z-X")
        if not number:
            self.add("CALL ERRSET(1000)")
        for name in SCALARS[:4]:
            self.add(f"{name}={self.constant()}")
        self.add(f"X={chance.choice(REAL_CONSTANTS)}")
        self.block(chance.randint(2, 4) if number else chance.randint(6, 16), [], 0)
        if number:
            self.add(f"ENTRY M{number}(JQ,JP,{self.dummies}{label})")
            self.block(chance.randint(1, 4), [], 0)
        if number % 2:
            self.add(f"{self.routine([number])}={self.integer(2)}")
        self.add("FORMAT(1X,I13)", 1)
        self.add("END")

    def declare(self):
        for declaration in DECLARATIONS:
            self.add(declaration)

    def add(self, text, label=""):
        pieces = [text[at : at + 60] for at in range(0, len(text), 60)]
        self.lines += [f"{label:<6}{pieces[0]}", *(f"     +{piece}" for piece in pieces[1:])]

    def label(self):
        self.labels += 1
        return self.labels

    def routine(self, numbers):
        return f"{self.chance.choice('NNM')}{self.chance.choice(numbers)}"

    def constant(self):
        number = (
            self.chance.choice(EDGES) if self.chance.random() < 0.4 else self.chance.randint(0, 9)
        )
        return self.chance.choice([str(number)] * 4 + [f"(-{number})", '"400000000000'])

    def small(self, depth):
        """From -2 to 2."""
        operand = self.integer(depth - 1) if self.chance.random() < 0.5 else self.scalar()
        return f"MOD({operand},3)" if self.chance.random() < 0.7 else "1"

    def element(self, depth):
        small = self.small(depth)
        return self.chance.choice(
            [f"KA({small}+3)", f"KC({small})", f"KB({small},2)", f"LV(IABS({small})+1)", "KD(2)"]
        )

    def scalar(self):
        return self.chance.choice(self.scalars + self.indexes * 2)

    def arguments(self, depth):
        choose = self.chance.choice
        scalars = [choose([self.scalar(), self.element(0), self.integer(depth - 1)]) for _ in "12"]
        if (
            self.rules.do_tests_before_stepping
        ):  # to change an index there could be to loop for ever
            scalars = [f"({each})" if each in self.indexes else each for each in scalars]
        array = choose(["LOCAL", "KA(3)", "KC", "LV"])
        return ",".join([*scalars, array, self.real(choose([0, 1])), self.double(choose([0, 1]))])

    def integer(self, depth):
        chance = self.chance
        if depth <= 0:
            return self.scalar() if chance.random() < 0.7 else self.constant()
        kind = chance.choice("+++--**//&&&eemfffsssrl")
        if kind == "e":
            return self.element(depth)
        if kind == "f" and self.functions and chance.random() < 0.5:
            return f"{self.routine(self.functions)}({self.arguments(depth)})"
        if kind == "r":
            real, double = self.real(depth - 1), self.double(depth - 1)
            return chance.choice([f"IFIX({real})", f"IDINT({double})"])
        a, b = self.integer(depth - 1), self.integer(chance.randint(0, depth - 1))
        if kind in "+-*/":
            return f"({a}{kind}{b})"
        if kind == "&":
            return f"(0+({a}{chance.choice(CONNECTIVES)}{b}))"
        if kind == "s" and self.formulas:
            return f"{chance.choice(self.formulas)}({a})"
        if kind == "l":
            return f"(0-({self.condition(depth - 1)}))"
        return chance.choice(
            [f"IABS({a})", f"MIN0({a},{b})", f"MOD({a},7)", f"MOD({a},{b})", f"(-{a})"]
        )

    def real(self, depth):
        chance = self.chance
        if depth <= 0:
            return chance.choice([*REALS, *REALS, "RA(1)", *REAL_CONSTANTS])
        a, b = self.real(depth - 1), self.real(chance.randint(0, depth - 1))
        kind = chance.choice("++--**//eidxl")
        if kind in "+-*/":
            return f"({a}{kind}{b})"
        if kind == "e":
            return f"RA({self.small(depth)})"
        if kind == "i":
            return f"({a}+FLOAT({self.integer(depth - 1)}))"
        if kind == "d":
            return f"SNGL({self.double(depth - 1)})"
        if kind == "x":
            # XE has an integer's bits, so it is seldom normalised.
            return chance.choice([f"(XE*{a})", "(-XE)", "ABS(XE)", f"AMIN1(XE,{a})"])
        formula = [f"RF({a})"] if self.scalars is SCALARS else []
        return chance.choice([f"(-{a})", f"SQRT({a})", f"AMAX1({a},{b})", f"({a}**2)", *formula])

    def double(self, depth):
        chance = self.chance
        if depth <= 0:
            return chance.choice([*DOUBLES, *DOUBLES, *DOUBLE_CONSTANTS])
        a, sign = self.double(depth - 1), chance.choice("+-*/")
        b = chance.choice([self.double, self.double, self.real, self.integer])(depth - 1)
        return chance.choice([f"({a}{sign}{b})"] * 4 + [f"(-{a})", f"DV({self.small(depth)})"])

    def condition(self, depth):
        chance = self.chance
        if depth > 0 and chance.random() < 0.4:
            a, b = self.condition(depth - 1), self.condition(depth - 1)
            return chance.choice([f"({a}{chance.choice(CONNECTIVES)}{b})"] * 3 + [f"(.NOT.{a})"])
        kind, relation = chance.random(), chance.choice(RELATIONS)
        if kind < 0.15:
            return f"({self.real(depth)}{relation}{chance.choice([self.real(0), 'XE'])})"
        if kind < 0.2:
            return f"({self.double(depth)}{relation}{self.double(0)})"
        if kind < 0.25:
            return "(LA)"
        if kind < 0.26:
            return f"(KC({self.scalar()}){relation}0)"  # anywhere in memory, or outside it
        return f"({self.integer(depth)}{relation}{self.integer(0)})"

    def block(self, length, onward, depth):
        """`onward` are labels further on, in the blocks round this one."""
        chance = self.chance
        labels = [self.label() for _ in range(length)]
        for at, label in enumerate(labels):
            ahead = labels[at + 1 : at + 5] + onward
            kind = chance.random()
            if kind < 0.2 and depth < 3:
                self.nested(label, ahead, depth)
            elif kind < 0.3:
                self.add("LIFE=LIFE+1", label)
                self.add(
                    f"IF(LIFE.LT.40.AND.{self.condition(0)})GOTO {chance.choice(labels[: at + 1])}"
                )
            elif kind < 0.5 and ahead:
                self.add(self.jump(ahead), label)
            else:
                guard = f"IF{self.condition(2)}" if chance.random() < 0.3 else ""
                self.add(guard + self.action(ahead), label)

    def nested(self, label, onward, depth):
        if self.chance.random() < 0.1:
            self.real_loop(f"X{depth}", label, onward, depth)
        else:
            self.loop(label, onward, depth)

    def real_loop(self, index, label, onward, depth):
        end = self.label()
        bounds = self.chance.choice(["0.1,0.3,0.1", "1.,0.", "1.,0.,-.5", "1.,2.,.7-IABS(LIM/3)"])
        self.add(f"DO {end} {index}={bounds}", label)
        self.block(self.chance.randint(1, 2), [end, *onward[:3]], depth + 1)
        self.add(f"Y=Y+{index}", end)

    def loop(self, label, onward, depth):
        chance = self.chance
        index, end = chance.choice([f"I{depth}"] * 5 + [f"KI{depth}"]), self.label()
        first, last = (chance.choice(["1", "4", "LIM", f"MOD({self.integer(1)},4)"]) for _ in "12")
        step = chance.choice(["", "", "", ",2", ",-1", f",MOD({self.scalar()},2)*3+1"])
        self.add(f"DO {end} {index}={first},{last}{step}", label)
        self.indexes.append(index)
        self.block(chance.randint(1, 4), [end, end, *onward[:3]], depth + 1)
        if chance.random() < 0.15 and step in ("", ",2"):
            self.add(f"{index}={index}+1")
        if chance.random() < 0.3:
            self.add(f"LIM=MOD({self.scalar()},5)")
        self.add(chance.choice(["CONTINUE", f"IA={self.integer(1)}"]), end)
        self.indexes.pop()

    def jump(self, labels):
        chance = self.chance
        a, b, c = (chance.choice(labels) for _ in "123")
        number = chance.choice([self.integer, self.integer, self.real, self.double])(1)
        return chance.choice(
            [f"IF{self.condition(1)}GOTO {a}"] * 5
            + [
                f"GOTO {a}",
                f"IF({number}){a},{b},{c}",
                f"GOTO({a},{b},{c}),MOD({self.scalar()},5)",
            ]
        )

    def action(self, ahead):
        chance = self.chance
        kind = chance.random()
        if kind < 0.15 and self.subroutines and ahead:
            callee = self.routine(self.subroutines)
            return f"CALL {callee}({self.arguments(2)},${chance.choice(ahead)})"
        if kind < 0.25:
            items = [self.integer(2), "(KA(IO),IO=2,MOD(IA,5))", "(IO,KC(IO),IO=3,1,-1)"]
            return f"TYPE 1,{self.integer(1)},{chance.choice(items)}"
        if kind < 0.32:
            return self.read(ahead)
        if kind < 0.47:
            target = chance.choice([*REALS, "XE", f"RA({self.small(1)})"])
            return f"{target}={chance.choice([self.real] * 4 + [self.integer, self.double])(2)}"
        if kind < 0.54:
            target = chance.choice([*DOUBLES, f"DV({self.small(1)})"])
            return f"{target}={chance.choice([self.double] * 3 + [self.integer, self.real])(2)}"
        if kind < 0.6:
            return f"LA={self.condition(2)}"
        if kind < 0.62:
            return f"CALL OVERFL({chance.choice(SCALARS)})"
        if kind < 0.65 and self.number and not self.number % 2:
            return chance.choice(["RETURN", "RETURN 1"])
        return f"{chance.choice([*SCALARS, self.element(1), self.element(2)])}={self.integer(3)}"

    def read(self, ahead):
        chance = self.chance
        items = [*SCALARS, *REALS, *DOUBLES, self.element(1), "KD", "(KA(IO),IO=2,MOD(IA,5))"]
        error = f",ERR={chance.choice(ahead)}" if ahead and chance.random() < 0.7 else ""
        return f"READ(5,*{error})" + ",".join(chance.sample(items, chance.randint(1, 3)))


class Unit77(Unit):
    """A substring can be empty, and can run past its variable unless that is a dummy."""

    dummies = "LV,RP,DP,SP"
    last_units = TEXT_FUNCTION

    def declare(self):
        super().declare()
        for declaration in TEXT_DECLARATIONS:
            self.add(declaration.format(self.chance.choice([1, 6])))
        self.add("CHARACTER*(*) SP" if self.number else "CHARACTER*5 SP")
        self.add("DATA SA/'abcdefg'/")
        self.add(f"SF(SX,MY)={self.chance.choice(['SX', 'SX(2:)'])}//CHAR(MY)//SX")

    def arguments(self, depth):
        text = self.chance.choice([self.text_place(0), f"{self.text(depth - 1)}//SD"])
        return f"{super().arguments(depth)},{text}"

    def text_place(self, depth):
        chance, small = self.chance, self.small(depth)
        if chance.random() < 0.15:
            return chance.choice(["SP", "SP(2:)", "SP(:LEN(SP)/2)"])
        name = chance.choice(["SA", "SB", "SC", "SD", f"SV({self.small(depth)})"])
        first = f"MOD({self.scalar()},3)"
        parts = [f"{small}+2:", f":{small}+1", f"{small}+3:{first}+4", f"{first}+2:{first}+2"]
        parts += [f"{first}:{first}+6", "2:3", "1:1"]
        return f"{name}({chance.choice(parts)})" if chance.random() < 0.6 else name

    def text(self, depth):
        chance = self.chance
        kind = chance.choice("pppl" if depth <= 0 else "ppp//cfs")
        if kind == "p":
            return self.text_place(depth)
        if kind == "l":
            return chance.choice(LITERALS)
        a, number = self.text(depth - 1), self.integer(depth - 1)
        if kind == "/":
            return chance.choice(["{}//{}", "({}//{})"]).format(a, self.text(depth - 1))
        if kind == "f":
            return chance.choice([f"TF({a},{number})", f"TG({a})"])
        return f"CHAR({number})" if kind == "c" else f"SF({a},{number})"

    def integer(self, depth):
        chance = self.chance
        if depth <= 0 or chance.random() < 0.75:
            return super().integer(depth)
        if chance.random() < 0.6:
            a, b = self.text(depth - 1), self.text(0)
            return chance.choice([f"ICHAR({a})", f"LEN({a})", f"INDEX({a},{b})", "KT", "KS(2)"])
        a, b = super().integer(depth - 1), self.scalar()
        name = chance.choice(["IAND", "IOR", "IEOR", "ISHFT", "IBSET", "MAX"])
        return chance.choice([f"{name}({a},{b})"] * 3 + [f"NOT({a})", f"NINT({self.real(0)})"])

    def condition(self, depth):
        chance = self.chance
        if chance.random() < 0.8:
            return super().condition(depth)
        a, b = self.text(depth), self.text(0)
        return chance.choice([f"({a}{chance.choice(RELATIONS)}{b})"] * 3 + [f"(LLE({a},{b}))"])

    def action(self, ahead):
        if self.chance.random() < 0.75:
            return super().action(ahead)
        return f"{self.text_place(1)}={self.text(2)}"

    def nested(self, label, onward, depth):
        chance = self.chance
        kind = chance.random()
        if kind < 0.4:
            super().nested(label, onward, depth)
        elif kind < 0.45:
            self.real_loop(f"DI{depth}", label, onward, depth)
        elif kind < 0.6:
            end = self.label()
            self.add(f"KW{depth}=0", label)
            self.add(f"DO WHILE(KW{depth}.LT.3.AND.(KW{depth}.EQ.0.OR.{self.condition(1)}))")
            self.add(f"KW{depth}=KW{depth}+1")
            self.block(chance.randint(1, 3), [end, *onward[:3]], depth + 1)
            self.add("END DO", end)
        else:
            end = self.label()
            clauses = [f"ELSE IF{self.condition(1)}THEN" for _ in range(chance.randint(0, 2))]
            self.add(f"IF{self.condition(2)}THEN", label)
            for clause in [*clauses, *["ELSE"] * chance.randint(0, 1), None]:
                self.block(chance.randint(0, 3), [end, *onward[:3]], depth + 1)
                self.add(clause or "END IF", "" if clause else end)
