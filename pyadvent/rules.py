"""Every choice on which compilers, or our own releases, differ.

A save names the row that it was played under, and replays under that row for ever. So a released
row never changes: a change in what programs do is a new field, off by default, and a new row that
sets it. Code asks the record what to do, and never which row or dialect it is.
"""

from typing import NamedTuple

from pyadvent.errors import Error


class Rules(NamedTuple):
    name: str

    # The language.

    # All of FORTRAN 77 is accepted, with DEC's DO WHILE, END DO and bit functions.
    accepts_fortran_77: bool = False
    # Names are distinct past six characters, and may hold _ and $.
    has_long_names: bool = False
    # A program's own function replaces a standard intrinsic only where it is declared EXTERNAL.
    external_is_own: bool = False
    # A**B**C is (A**B)**C.
    groups_powers_from_left: bool = False
    # DATA stores a constant's bits, whatever the variable's type.
    data_converts_nothing: bool = False
    # A real constant keeps all its digits where a double is wanted.
    widens_real_constants: bool = False

    # Arithmetic and control.

    # Every operand is evaluated, with its notices and faults, even where the result ignores it.
    evaluates_every_operand: bool = False
    # No result is left too small or too large for a word, even if an operand was not normalised.
    limits_every_real: bool = False
    # An integer power that overflows gives the largest word.
    saturates_integer_powers: bool = False
    # Real constants, and integers made real, are cut to 27 bits and not rounded.
    truncates_to_real: bool = False
    # A DO's index ends on its last value, and its limit is read again at each trip.
    do_tests_before_stepping: bool = False
    # A DO counts its trips first, and may make none.
    do_may_not_run: bool = False
    # Arguments are copied back in the other order.
    copies_back_in_reverse: bool = False
    # Scalars are passed by address, not copied in and back.
    passes_scalars_by_address: bool = False

    # Input and output.

    # OPEN and CLOSE know a keyword by six characters, and honour it or refuse it by name.
    checks_open_keywords: bool = False
    # A binary transfer follows the layout that its file has, or is an error.
    checks_binary_layout: bool = False
    # ENCODE leaves zero bits past its count.
    encode_clears_rest: bool = False
    # Too large a real is read as the largest, with a notice.
    reads_huge_real_as_largest: bool = False
    # An empty record that a program wrote reads back as a record.
    keeps_empty_records: bool = False
    # List-directed and NAMELIST output have DEC's layout.
    lists_as_dec_does: bool = False
    # Carriage control + overprints, and 1 starts a page.
    overprints_and_pages: bool = False
    # Ew.dEe and BLANK='NULL' are known as FORTRAN 77's, and not misread or merely warned of.
    recognises_77_io: bool = False
    # NAMELIST output is in fields of fixed widths and ends in a lone $; blanks may follow a count.
    namelists_as_lib40: bool = False
    # A NUL prints as nothing.
    drops_nul: bool = False
    # $ joins its record only to one that begins with +.
    dollar_needs_plus: bool = False
    # A real's field keeps a place for the sign before one for a leading zero. A negative real that
    # rounds to zero keeps its sign, and Ew.0 is allowed.
    writes_reals_as_lib40: bool = False
    # Blanks in a numeric field are ignored, unless BZ says otherwise.
    ignores_blanks: bool = False
    # A comma ends a numeric or logical input field early.
    comma_ends_field: bool = False
    # Typed lines keep their case.
    keeps_typed_case: bool = False
    # Units, files and OPEN's defaults are those of FORTRAN 77.
    opens_as_fortran_77: bool = False
    # IOSTAT= gives FOROTS's number for an error, where otherwise it gives 1.
    numbers_io_errors: bool = False
    # ERR= catches the end of a file, in a READ that has neither END= nor IOSTAT=.
    err_catches_end: bool = False
    # To read a direct-access record that was never written is an error.
    refuses_unwritten_records: bool = False
    # DATE gives ten characters, as in "17-Aug-66 ".
    dates_in_mixed_case: bool = False

    @property
    def dialect(self) -> str:
        """What users call it."""
        return self.name.partition("-")[0]


FIRST = Rules("f66-1")
"""The rules of every save in format 1."""

_F66_2 = Rules(
    "f66-2",
    checks_open_keywords=True,
    evaluates_every_operand=True,
    checks_binary_layout=True,
    limits_every_real=True,
)

DEFAULT = _F66_2._replace(
    name="f66-3",
    widens_real_constants=True,
    saturates_integer_powers=True,
    encode_clears_rest=True,
    reads_huge_real_as_largest=True,
    keeps_empty_records=True,
    lists_as_dec_does=True,
    overprints_and_pages=True,
    recognises_77_io=True,
)

F40 = DEFAULT._replace(
    name="f40-1",
    groups_powers_from_left=True,
    data_converts_nothing=True,
    truncates_to_real=True,
    do_tests_before_stepping=True,
    copies_back_in_reverse=True,
    namelists_as_lib40=True,
    drops_nul=True,
    dollar_needs_plus=True,
    writes_reals_as_lib40=True,
)

F77 = DEFAULT._replace(
    name="f77-1",
    accepts_fortran_77=True,
    has_long_names=True,
    external_is_own=True,
    do_may_not_run=True,
    passes_scalars_by_address=True,
    ignores_blanks=True,
    comma_ends_field=True,
    keeps_typed_case=True,
    opens_as_fortran_77=True,
    numbers_io_errors=True,
    err_catches_end=True,
    refuses_unwritten_records=True,
    dates_in_mixed_case=True,
)

TABLE = {rules.name: rules for rules in (FIRST, _F66_2, DEFAULT, F40, F77)}

DIALECTS = {rules.dialect: rules for rules in (DEFAULT, F40, F77)}
"""The row under which a new game of each dialect is played."""


class UnknownRules(Error):
    """The table has no such row."""


def named(name: str) -> Rules:
    if name not in TABLE:
        raise UnknownRules(f"There are no rules {name!a}. There are {', '.join(TABLE)}.")
    return TABLE[name]


def of_dialect(dialect: str) -> Rules:
    if dialect.lower() not in DIALECTS:
        raise UnknownRules(f"There is no dialect {dialect!a}. There are {', '.join(DIALECTS)}.")
    return DIALECTS[dialect.lower()]
