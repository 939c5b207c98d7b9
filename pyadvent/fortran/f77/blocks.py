"""That block IFs and loops of all kinds nest, and that no jump leads into one.

Once a unit's blocks are in doubt, after an error in their order or in a statement that may have
been part of one, no more is said of them: it would only repeat that error.
"""

import operator
from dataclasses import dataclass

from pyadvent.fortran import keywords, limits, tree
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.symbols import Mention
from pyadvent.fortran.tokens import Tokens


@dataclass(slots=True, eq=False)
class _Block:
    """A loop, or one branch of an IF."""

    mention: Mention
    is_loop: bool
    label: int = 0  # on which a loop ends; 0 if on an END DO
    action: tree.Do | tree.DoWhile | None = None
    else_line: int = 0  # if it is an ELSE's branch
    is_left: bool = False  # by a jump

    @property
    def line(self) -> int:
        return _line(self.mention.tokens)

    @property
    def title(self) -> str:
        return f"the {'DO' if self.is_loop else 'IF'} on line {self.line}"

    @property
    def ending(self) -> str:
        return "END DO" if self.is_loop else "END IF"


def _line(tokens: Tokens) -> int:
    return tokens.card.lines[0].number


class Blocks(Labels):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.in_doubt = False
        self._open: list[_Block] = []
        self._homes: dict[int, tuple[_Block, ...]] = {}  # the blocks round each label
        self._jumps: dict[tuple[int, tuple[_Block, ...]], Mention] = {}  # the first of each
        self._invented = tree.LARGEST_LABEL

    @property
    def enclosure(self) -> str | None:
        if self.in_doubt or not self._open:
            return None
        return "a DO loop" if self._open[-1].is_loop else "a block IF"

    def target(self, tokens: Tokens) -> int:
        start = tokens.start
        label = super().target(tokens)
        self._jumps.setdefault((label, tuple(self._open)), Mention(tokens, tokens.since(start)))
        return label

    def arrive(self, keyword: str, mention: Mention) -> None:
        """Ends the block that this statement ends. An END DO is inside its own, but no other is."""
        if keyword == "ENDIF":
            self._close("END IF", mention, is_loop=False)
        elif keyword in ("ELSE", "ELSEIF"):
            self._branch(keywords.BLOCK_PARTS[keyword], mention)
        elif keyword == keywords.FAULTY:
            self.in_doubt = True
        if mention.tokens.label is not None:
            self._homes[mention.tokens.label] = tuple(self._open)
        if keyword == "ENDDO":
            self._end_do(mention)

    def begin_if(self, mention: Mention) -> None:
        self._push(_Block(mention, is_loop=False), "block IFs", limits.IF_DEPTH)

    def begin_unlabelled_loop(self, mention: Mention) -> None:
        self._push(_Block(mention, is_loop=True), "DO loops", limits.DO_DEPTH)

    def _open_loop(self, label: int, mention: Mention) -> None:
        if self._kinds.get(label) == "":
            self._push(_Block(mention, True, label), "DO loops", limits.DO_DEPTH)
        else:
            self.in_doubt = True

    def _push(self, block: _Block, plural: str, most: int) -> None:
        if sum(other.is_loop == block.is_loop for other in self._open) < most:
            self._open.append(block)
        elif not self.in_doubt:
            self.in_doubt = True
            raise Mistake(f"{plural} may nest at most {most} deep", block.mention.span)

    def await_end(self, action: tree.Do | tree.DoWhile) -> None:
        """The loop that has just begun without a label is to have that of its END DO."""
        if self._open:
            self._open[-1].action = action

    def _branch(self, name: str, mention: Mention) -> None:
        """ELSE or ELSE IF."""
        if block := self._close(name, mention, is_loop=False):
            if block.else_line:
                message = f"{name} cannot follow the ELSE on line {block.else_line}"
                self._complain(mention.diagnose(f"{message}: is an END IF missing?"))
            line = _line(mention.tokens) if name == "ELSE" else 0
            self._open.append(_Block(block.mention, is_loop=False, else_line=line))

    def _end_do(self, mention: Mention) -> None:
        tokens = mention.tokens
        if self._open and self._open[-1].label and self._open[-1].label == tokens.label:
            return  # `reach` ends it
        block = self._close("END DO", mention, is_loop=True)
        if block and block.label:
            self._complain(mention.diagnose(f"{block.title} ends on label {block.label}, not here"))
        elif block and block.action:
            if tokens.label is None:
                self._invented += 1
                tokens.label = self._invented
            block.action.label = tokens.label

    def _close(self, name: str, mention: Mention, is_loop: bool) -> _Block | None:
        if all(block.is_loop != is_loop for block in self._open):
            opener = "DO" if is_loop else "IF ... THEN"
            self._complain(mention.diagnose(f"this {name} has no {opener}"))
            return None
        while (block := self._open.pop()).is_loop != is_loop:
            ending = f"label {block.label}" if block.label else f"the {block.ending}"
            message = f"expected {ending} of {block.title} before this {name}"
            self._complain(mention.diagnose(message))
        return block

    def reach(self, label: int) -> bool:
        self._passed.add(label)
        blocks = self._open
        outermost = next((n for n, each in enumerate(blocks) if each.label == label), len(blocks))
        ended = blocks[outermost:] if label else []
        del blocks[len(blocks) - len(ended) :]
        for block in ended:
            if block.label != label:
                what = "loop" if block.is_loop else "block IF"
                message = f"this {what} runs past label {label}, where the loop round it ends"
                self._complain(block.mention.diagnose(message))
        return bool(ended)

    def finish(self) -> None:
        if self._open and not self._open[-1].label:  # or its label is missing, which is reported
            block = self._open[-1]
            what = "DO" if block.is_loop else "IF"
            self._complain(block.mention.diagnose(f"this {what} has no {block.ending}"))
        if self.in_doubt:
            return
        entries = []
        for (label, path), mention in self._jumps.items():
            home = self._homes.get(label, path)
            shared = sum(map(operator.is_, path, home))
            for block in path[shared:]:
                block.is_left = True
            entries.append((home[shared:], mention))
        for entered, mention in entries:
            # FORTRAN IV let a program leave a loop and come back, and DEC kept that.
            first = next((each for each in entered if not (each.is_loop and each.is_left)), None)
            if first:
                part = "loop" if first.is_loop else "block"
                message = f"this jumps into the {part} of {first.title}"
                self.report.add(mention.diagnose(message, "warning"))

    def _complain(self, diagnostic: Diagnostic) -> None:
        if not self.in_doubt:
            self.report.add(diagnostic)
        self.in_doubt = True
