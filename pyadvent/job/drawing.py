"""A job as HTML, for a notebook: its last turns on paper, and a status line."""

from html import escape

from pyadvent.errors import Error
from pyadvent.job.journal import Journal
from pyadvent.machine.carriage import without_marks
from pyadvent.machine.machine import Machine, Status
from pyadvent.programs.program import Program

TURNS_SHOWN = 8
MAX_OUTPUT = 4000  # characters of one turn

# Colours are set throughout, so that it reads the same in a dark notebook.
_FRAME = "max-width:46rem;border:1px solid #cfc4a8;border-radius:6px;overflow:hidden"
_PAPER = (
    "margin:0;padding:.8em 1em;background:#f6efdc;color:#2b2620;font:13px/1.4 monospace;"
    "white-space:pre-wrap;overflow-wrap:anywhere;border:0"
)
_STATUS = "padding:.45em 1em;background:#2b2620;color:#f6efdc;font:13px/1.4 sans-serif"
_TYPED = "color:#a3301f;font-weight:bold"
_REMARK = "color:#6f6655;font-style:italic"


def html(program: Program, turns: Journal, machine: Machine) -> str:
    first = max(len(turns) - TURNS_SHOWN, 0)
    paper = [_span(_REMARK, f"Turns before {first} are not shown.\n\n")] if first else []
    prompted = False  # the program has left its own prompt on the line
    for turn in turns[first:]:
        if turn.typed is not None:
            paper.append(_span(_TYPED, f"{'' if prompted else '> '}{turn.typed}\n"))
        output = without_marks(turn.output)
        if len(output) > MAX_OUTPUT:
            paper.append(_span(_REMARK, f"{len(output) - MAX_OUTPUT:,} characters, and then:\n"))
        paper.append(escape(output[-MAX_OUTPUT:]))
        prompted = bool(output.rpartition("\n")[2])
    text = "".join(paper).strip("\n")
    status = escape(
        " · ".join([program.title, f"turn {len(turns) - 1}", *_state(program, machine)])
    )
    return (
        f'<div style="{_FRAME}"><pre style="{_PAPER}">{text}</pre>'
        f'<div style="{_STATUS}">{status}</div></div>'
    )


def _state(program: Program, machine: Machine) -> list[str]:
    parts = []
    try:
        view = program.lens and program.lens.view(machine)
    except Error:  # An edited program's lens may not fit it.
        view = None
    if view and view.here:
        parts.append(view.here)
    if view and view.score is not None:
        parts.append(f"score {view.score}" + (f" of {view.max_score}" if view.max_score else ""))
    return parts + ["ended"] * (machine.status is Status.FINISHED)


def _span(style: str, text: str) -> str:
    return f'<span style="{style}">{escape(text)}</span>'
