"""A unit of FORTRAN 77, whose blocks are followed even through statements that have mistakes."""

import re

from pyadvent.fortran import keywords, tree
from pyadvent.fortran.declarations import Declarations
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.f77.blocks import Blocks
from pyadvent.fortran.f77.declarations import Declarations77
from pyadvent.fortran.f77.statements import Statements77, is_block_if
from pyadvent.fortran.f77.symbols import UnitScope77
from pyadvent.fortran.keywords import BLOCK_IF
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.statements import Statements
from pyadvent.fortran.symbols import Globals, Mention, UnitScope
from pyadvent.fortran.tokens import Tokens
from pyadvent.fortran.units import UnitReader

# Such as `IF (L)` with no THEN, `IF (L) THEN X=1`, `IF X=1 THEN` or `DO I=1.5`.
_MEANT_AS_BLOCK = re.compile(r"IF.*(?:TH[EN]|\)$)|DO|ELSE")


class UnitReader77(UnitReader):
    scope: UnitScope77
    _labels: Blocks

    def _make_parts(
        self, shared: Globals, first: Tokens
    ) -> tuple[UnitScope, Labels, Declarations, Statements]:
        scope, blocks = UnitScope77(shared, first), Blocks(shared.report)
        return scope, blocks, Declarations77(scope), Statements77(scope, blocks)

    def read_body(self, first_index: int) -> None:
        super().read_body(first_index)
        self._labels.finish()
        self.scope.finish(self.declared_well)

    def _action(self, parser: Statements, keyword: str, tokens: Tokens) -> tree.Action | None:
        blocks = self._labels
        mention = Mention(tokens, (0, len(keyword)))
        if keyword == "IF" and is_block_if(tokens):
            keyword = BLOCK_IF
        blocks.arrive(keyword, mention)
        is_last = keyword not in (BLOCK_IF, "DO", "END")  # or may be, in a loop
        if not is_last:
            self._reach(keyword, tokens)
        if keyword == BLOCK_IF:
            blocks.begin_if(mention)
        try:
            return self._parsed(parser, keyword, tokens)
        except Mistake:
            if keyword in ("IF", keywords.ASSIGNMENT) and _MEANT_AS_BLOCK.match(tokens.text):
                blocks.in_doubt = True
            raise
        finally:
            if is_last and tokens.label is not None:  # only now, as its jumps are from inside
                blocks.reach(tokens.label)
