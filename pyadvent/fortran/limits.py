"""How large a program may be. Each limit is far past what fitted a PDP-10's compiler."""

from pyadvent.machine.words import MEMORY_WORDS

SOURCE_CHARACTERS = 2_000_000  # all files and INCLUDEs; Woods's Adventure has 82,000
STATEMENT_LINES = 100  # DEC allowed 20
WATCH_CHARACTERS = STATEMENT_LINES * 66
INCLUDE_DEPTH = 8
DIMENSIONS = 15
CHARACTER_LENGTH = 5 * MEMORY_WORDS
CONSTANT_LENGTH = STATEMENT_LINES * 66  # of a CHARACTER constant: as long as a literal can be
CONSTANT_CHARACTERS = SOURCE_CHARACTERS  # of all CHARACTER PARAMETERs together
DATA_WORDS = 2 * MEMORY_WORDS  # stores by all DATA statements: enough to fill memory twice
DIAGNOSTICS = 100
COPIES = 100_000  # parts that the compiler writes out more than once: see its expansion.py
COPIES_PER_STATEMENT = 10  # and so many more for each statement

# These keep every later stage that recurses well inside Python's own limits.
NESTING = 64  # parentheses; an operator that waits for its right operand counts half
EXPRESSION_DEPTH = 100  # of the checked tree, with statement functions written out
EXPRESSION_NODES = 10_000  # likewise written out, which can double the size at each definition
DO_DEPTH = 50
IF_DEPTH = 50
IMPLIED_DO_DEPTH = 10
