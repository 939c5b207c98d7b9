"""A unit's labels: that each is defined once, is of the right kind, and that loops nest."""

from pyadvent.fortran import limits
from pyadvent.fortran.diagnostics import Mistake, Report, needs_77
from pyadvent.fortran.symbols import Mention
from pyadvent.fortran.tokens import Tokens

_LABEL_DIGITS = 5


class Labels:
    """The first pass defines them all, so the second can check each use as it reads it."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.lines: dict[int, int] = {}
        self.assigned: set[int] = set()
        self.assigned_formats: dict[int, int] = {}  # label: index in the program's formats
        self._kinds: dict[int, str] = {}
        self._passed: set[int] = set()
        self._loops: list[tuple[int, Mention]] = []

    def define(self, tokens: Tokens, kind: str) -> None:
        """`kind` is what it labels: "a FORMAT", "a declaration" or "" for an action."""
        label = tokens.label
        if label == 0:
            self.report.add(tokens.card.diagnose_label("a label cannot be 0"))
        elif label in self.lines:
            message = f"label {label} is already used, on line {self.lines[label]}"
            self.report.add(tokens.card.diagnose_label(message))
        elif label is not None:
            self.lines[label] = tokens.card.lines[0].number
            self._kinds[label] = kind

    def redefine(self, tokens: Tokens, kind: str) -> None:
        """For a statement that looked like an action in the first pass."""
        if tokens.label in self._kinds:
            self._kinds[tokens.label] = kind

    def target(self, tokens: Tokens) -> int:
        """Reads the label of an executable statement."""
        return self._use(tokens, "")

    def assign(self, tokens: Tokens) -> int:
        """Reads the label that an ASSIGN gives to its variable."""
        start = tokens.start
        label = self._read(tokens)
        if self._kinds.get(label) == "a FORMAT":
            if not tokens.rules.accepts_fortran_77:
                raise Mistake(needs_77("an ASSIGN of a FORMAT's label"), tokens.since(start))
            return label
        tokens.seek(start)
        self.assigned.add(label)
        return self._use(tokens, "")

    def format(self, tokens: Tokens) -> int:
        return self._use(tokens, "a FORMAT")

    def _read(self, tokens: Tokens) -> int:
        start = tokens.start
        digits = tokens.digits("a label").lstrip("0") or "0"
        if len(digits) > _LABEL_DIGITS:
            raise Mistake("a label has at most five digits", tokens.since(start))
        return int(digits)

    def _use(self, tokens: Tokens, wanted: str) -> int:
        start = tokens.start
        label = self._read(tokens)
        kind = self._kinds.get(label)
        if kind is None:
            message = f"no statement in this program unit has the label {label}"
        elif kind == wanted:
            return label
        elif wanted:
            message = f"label {label}, on line {self.lines[label]}, is not on a FORMAT"
        else:
            problem = "no jump may reach" if "ELSE" in kind else "cannot be executed"
            message = f"label {label} is on {kind}, which {problem}"
        self.report.add(tokens.diagnose(message, tokens.since(start)))
        return label

    def begin_loop(self, tokens: Tokens) -> int:
        """Reads the label on which a DO ends."""
        start = tokens.start
        label = self._use(tokens, "")
        if label in self.lines and (label in self._passed or label == tokens.label):
            message = (
                f"a DO must end on a later statement, but {label} is on line {self.lines[label]}"
            )
            raise Mistake(message, tokens.since(start))
        self._open_loop(label, Mention(tokens, tokens.since(start)))
        return label

    def _open_loop(self, label: int, mention: Mention) -> None:
        if len(self._loops) == limits.DO_DEPTH:
            raise Mistake(f"DO loops may nest at most {limits.DO_DEPTH} deep", mention.span)
        if self._kinds.get(label) == "":
            self._loops.append((label, mention))

    def reach(self, label: int) -> bool:
        """Notes that the second pass has come to this label. True if a loop ends there."""
        self._passed.add(label)
        loops = self._loops
        outermost = next((n for n, (end, _) in enumerate(loops) if end == label), len(loops))
        ended = loops[outermost:]
        del loops[outermost:]
        for end, mention in ended:
            if end != label:
                message = f"this loop runs past label {label}, where the loop round it ends"
                self.report.add(mention.diagnose(message))
        return bool(ended)

    @property
    def enclosure(self) -> str | None:
        """What the second pass is inside, if anything."""
        return "a DO loop" if self._loops else None
