"""Telling what kind of statement a squeezed text is.

`DO10I=1,5` is a loop and `DO10I=1.5` an assignment, so the shape `name [(...)] = ...` is looked
for first. Anything else begins with its keyword.
"""

from pyadvent.fortran.diagnostics import Mistake, needs_77, too_modern
from pyadvent.fortran.tokens import Tokens
from pyadvent.machine.variables import Type

ASSIGNMENT = "="
BLOCK_IF = "IF ... THEN"
FAULTY = ""  # stands for the keyword of a statement whose error has been reported
TYPES = {
    "INTEGER": Type.INTEGER,
    "REAL": Type.REAL,
    "LOGICAL": Type.LOGICAL,
    "DOUBLEPRECISION": Type.DOUBLE,
    "COMPLEX": Type.COMPLEX,
    "CHARACTER": Type.CHARACTER,
}
HEADINGS = {
    kind.replace(" ", ""): kind for kind in ("PROGRAM", "SUBROUTINE", "FUNCTION", "BLOCK DATA")
}
SPECIFICATIONS = frozenset(
    {*TYPES, "IMPLICIT", "DIMENSION", "COMMON", "EQUIVALENCE", "EXTERNAL", "PARAMETER", "NAMELIST"}
    | {"IMPLICITNONE", "INTRINSIC", "SAVE"}
)
NOT_EXECUTABLE = frozenset({*HEADINGS, *SPECIFICATIONS, "FORMAT", "DATA", "ENTRY", "INCLUDE"})
_TRANSFERS = frozenset(
    {"READ", "WRITE", "TYPE", "PRINT", "PUNCH", "ACCEPT", "REREAD", "ENCODE", "DECODE"}
)
POSITIONS = frozenset(
    {"REWIND", "BACKSPACE", "ENDFILE", "UNLOAD", "SKIPRECORD", "SKIPFILE", "BACKFILE"}
)
_OTHERS = (
    *("ASSIGN", "CALL", "CONTINUE", "DO", "GOTO", "IF", "PAUSE", "RETURN", "STOP", "END"),
    *("OPEN", "CLOSE", "FIND", "DEFINEFILE"),
)
BLOCK_PARTS = {"ELSEIF": "ELSE IF", "ELSE": "ELSE", "ENDIF": "END IF", "ENDDO": "END DO"}
_ONLY_77 = {  # keyword: how to name it
    **BLOCK_PARTS,
    **{keyword: keyword for keyword in ("CHARACTER", "SAVE", "INTRINSIC", "INQUIRE")},
    "IMPLICITNONE": "IMPLICIT NONE",
}
_F90, _VAX = "Fortran 90", "VAX FORTRAN"
_LATER = {  # keyword: how to name it, its standard, what to write instead
    "EXIT": ("EXIT", _F90, "use GOTO"),
    "CYCLE": ("CYCLE", _F90, "use GOTO"),
    "SELECTCASE": ("SELECT CASE", _F90, "use a computed GOTO"),
    "MODULE": ("MODULE", _F90, ""),
    "USE": ("USE", _F90, ""),
    "DOUBLECOMPLEX": ("DOUBLE COMPLEX", _VAX, ""),
    "BYTE": ("BYTE", _VAX, "use INTEGER or CHARACTER"),
    "STRUCTURE": ("STRUCTURE", _VAX, ""),
    "ENDSTRUCTURE": ("END STRUCTURE", _VAX, ""),
    "RECORD": ("RECORD", _VAX, ""),
    "CONTAINS": ("CONTAINS", _F90, ""),
    "INTERFACE": ("INTERFACE", _F90, ""),
    "ALLOCATE": ("ALLOCATE", _F90, ""),
    "RECURSIVE": ("RECURSIVE", _F90, ""),
}
_ALL = sorted({*NOT_EXECUTABLE, *_TRANSFERS, *POSITIONS, *_OTHERS, *_ONLY_77})
_BY_INITIALS: dict[str, list[str]] = {}
for _keyword in sorted([*_ALL, *_LATER], key=len, reverse=True):
    _BY_INITIALS.setdefault(_keyword[:2], []).append(_keyword)


def classify(tokens: Tokens, start: int = 0, previous: str = "END") -> str:
    """The keyword of the statement that begins at `start`, leaving the cursor after it.

    A typed FUNCTION counts as FUNCTION, with the cursor before its type. `previous` is the
    keyword of the statement before.
    """
    text = tokens.text
    if text.find("=", start) >= 0 and _is_assignment(tokens, start):
        return ASSIGNMENT
    for keyword in _BY_INITIALS.get(text[start : start + 2], ()):
        if text.startswith(keyword, start):
            break
    else:
        raise _unknown(tokens, start)
    after = start + len(keyword)
    if keyword in _LATER:
        raise Mistake(too_modern(*_LATER[keyword]), (start, after))
    if keyword in _ONLY_77 and not tokens.rules.accepts_fortran_77:
        raise Mistake(needs_77(_ONLY_77[keyword]), (start, after))
    if keyword == "IF" and text.endswith(")THEN") and not tokens.rules.accepts_fortran_77:
        raise Mistake(needs_77(BLOCK_IF), (len(text) - len("THEN"), len(text)))
    if keyword == "END" and after < len(text) and not text.startswith(tuple(HEADINGS), after):
        raise _unknown(tokens, start)
    is_doubtful = keyword == "DO" and text[after : after + 1].isalpha() and "=" not in text
    if is_doubtful and not text.startswith("WHILE(", after):
        raise _unknown(tokens, start)
    tokens.seek(after)
    if keyword == "FUNCTION" or (keyword in TYPES and _is_function_heading(tokens, previous)):
        tokens.seek(start)
        return "FUNCTION"
    return keyword


def _is_assignment(tokens: Tokens, start: int) -> bool:
    tokens.seek(start)
    if not tokens.at_name:
        return False
    text, name, end = tokens.text, tokens.token, tokens.end
    if text.startswith("(", end):
        _, end = tokens.look_ahead(end + 1)
        if text.startswith("(", end):  # an element's substring
            _, end = tokens.look_ahead(end + 1)
    elif name.startswith("PARAMETER") and name[9:10] not in "_$":
        return False
    if not text.startswith("=", end):
        return False
    return not name.startswith("DO") or "," not in tokens.look_ahead(end)[0]


def _is_function_heading(tokens: Tokens, previous: str) -> bool:
    """`REAL FUNCTION F(X)` is a heading, but `REAL FUNCTIONS(9)` declares an array."""
    if tokens.rules.has_long_names and (previous in HEADINGS or previous in SPECIFICATIONS):
        return False
    heading = tokens.text[tokens.start :]
    if heading.startswith("*("):
        heading = tokens.text[tokens.look_ahead(tokens.start + 2)[1] :]
    name, bracket, dummies = heading.lstrip("*0123456789").partition("(")
    if not name.startswith("FUNCTION") or name == "FUNCTION" or name[8] in "_$" or "," in name:
        return False
    return not bracket or not dummies[:1].isdigit()


def _unknown(tokens: Tokens, start: int) -> Mistake:
    tokens.seek(start)
    if tokens.at_digit and not start:
        return tokens.expected(
            "a statement (a label goes in columns 1-5, a continuation mark in 6)"
        )
    if not tokens.at_name:
        return tokens.expected("a statement")
    if tokens.next_character in ("_", "$"):
        tokens.advance()
        return tokens.expected("'='")
    span = (start, tokens.end)
    if "=" in tokens.text and tokens.text.count("(") > tokens.text.count(")"):
        return Mistake("expected a ')' for each '(' in this statement", span)
    from difflib import get_close_matches  # a slow import, and only an error needs it

    written = tokens.as_written(start)[0].upper().split()[0].partition("(")[0]
    known = [each for each in _ALL if tokens.rules.accepts_fortran_77 or each not in _ONLY_77]
    guesses = get_close_matches(written, known, n=1, cutoff=0.74)
    hint = f": did you mean {guesses[0]}?" if guesses else ""
    return Mistake(f"expected a keyword or an assignment{hint}", span)
