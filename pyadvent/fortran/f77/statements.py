"""Block IF, DO WHILE and END DO."""

from collections.abc import Iterable

from pyadvent.fortran import tree
from pyadvent.fortran.diagnostics import Mistake, too_modern
from pyadvent.fortran.f77.blocks import Blocks
from pyadvent.fortran.f77.symbols import UnitScope77
from pyadvent.fortran.keywords import BLOCK_IF
from pyadvent.fortran.statements import Statements, as_truth
from pyadvent.fortran.symbols import Mention
from pyadvent.fortran.tokens import Tokens
from pyadvent.fortran.transfers import loop_control

_LAST_WORDS = {"THEN": "ends its statement", "ELSE": "stands alone"}


def is_block_if(tokens: Tokens) -> bool:
    """For an IF, even one with a mistake in its condition. `IF(L)X=THEN` is not."""
    text = tokens.text
    if not text.endswith("THEN"):
        return False
    return text.endswith(")THEN") or tokens.token != "(" or tokens.look_ahead(3)[1] == len(text)


class Statements77(Statements):
    scope: UnitScope77
    labels: Blocks

    def __init__(self, scope: UnitScope77, labels: Blocks) -> None:
        super().__init__(scope, labels)
        self._rules |= {
            BLOCK_IF: lambda: tree.BlockIf(self._then()),
            "ELSEIF": lambda: tree.ElseIf(self._then()),
            "ELSE": tree.Else,
            "ENDIF": tree.EndIf,
            "ENDDO": tree.EndDo,
        }

    def _action(self, keyword: str) -> tree.Action:
        action = super()._action(keyword)
        if isinstance(action, tree.Transfer):
            self._refuse_assumed_sizes(action.items)
        return action

    def _assignment(self) -> tree.Action:
        """Blanks mean nothing, but `IF (L) THEN X=1` is never meant to assign to THENX."""
        tokens = self.tokens
        if tokens.token.startswith(tuple(_LAST_WORDS)) and tokens.token not in self.scope.variables:
            word = tokens.as_written(tokens.start)[0].split()[0].upper()
            if word in _LAST_WORDS and word != tokens.token:
                message = f"{word} {_LAST_WORDS[word]}: put this on the next line"
                raise Mistake(message, (tokens.start, tokens.end))
        return super()._assignment()

    def _if(self) -> tree.Action:
        tokens = self.tokens
        if tokens.text.endswith(")") and tokens.look_ahead(tokens.end)[1] == len(tokens.text):
            self._condition()
            raise tokens.expected("THEN or a statement")
        return super()._if()

    def _then(self) -> tree.Expression:
        """then = "(" expression ")" "THEN" """
        condition = as_truth(self._condition())
        self.tokens.expect("THEN", "THEN")
        return condition

    def _do(self) -> tree.Action:
        """do = "DO" [ label [ "," ] ] ( loop-control | "WHILE" "(" expression ")" )"""
        tokens, label = self.tokens, 0
        if tokens.at_digit:
            label = self.labels.begin_loop(tokens)
            tokens.accept(",")
        else:
            self.labels.begin_unlabelled_loop(Mention(tokens, (0, len("DO"))))
        if not tokens.token and not label:
            advice = "write DO WHILE (.TRUE.)"
            raise Mistake(too_modern("DO alone", "Fortran 90", advice), (0, len("DO")))
        action: tree.Do | tree.DoWhile
        if tokens.accept_keyword("WHILE("):
            tokens.seek(tokens.start - 1)
            action = tree.DoWhile(label, as_truth(self._condition()))
        else:
            action = tree.Do(label, loop_control(self.parser))
        if not label:
            self.labels.await_end(action)
        return action

    def _call(self) -> tree.Action:
        call = super()._call()
        assert isinstance(call, tree.Call)
        self.scope.check_arguments(call.routine.name, call.arguments)
        return call

    def _refuse_assumed_sizes(self, items: Iterable[tree.Expression | tree.ImpliedDo]) -> None:
        for item in items:
            if isinstance(item, tree.ImpliedDo):
                self._refuse_assumed_sizes(item.items)
            elif isinstance(item, tree.Reference) and item.text in self.scope.assumed_size:
                message = f"the size of {item.text} is not known here: use an implied DO"
                raise Mistake(message, item.text)
