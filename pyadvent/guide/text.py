"""The guide in plain text, for the terminal and SMS."""

from __future__ import annotations

from collections.abc import Iterator

from pyadvent.guide.guide import Guide
from pyadvent.guide.progress import Progress, Treasure
from pyadvent.job.tasks import complete

_FILLERS = ("ABOUT", "AGAIN", "CAN", "FOR", "I", "ME", "PLEASE", "STILL", "WITH")
_NEXT = {"Clue": "a clue", "Answer": "the answer", "": "the next command"}


def answer(guide: Guide, words: str = "", name: str = "HINT") -> str:
    """The reply to a shell's word for a hint, `name`, followed by `words`.

    What was asked is kept with the game, and BACK takes turns back, so the shell should then save.
    """

    def spell(word: str) -> str:
        return f"{name} {word if name.isupper() else word.lower()}"

    wanted = " ".join(word for word in words.upper().rstrip("?").split() if word not in _FILLERS)
    if wanted in ("PROGRESS", "SCORE"):
        return "\n".join(_progress(guide.progress())) or "There is no progress to report."
    if wanted in ("WIN", "BACK"):
        return _verdict(guide, spell("BACK"), go_back=wanted == "BACK")
    if not guide.has_hints:
        return f"There are no hints for {guide.job.program.manifest.title}."
    puzzles = guide.puzzles()
    if not puzzles:
        return "The game has stopped, so nothing is in your way."
    named = [
        puzzle
        for number, puzzle in enumerate(puzzles, 1)
        if wanted == str(number) or (len(wanted) > 2 and wanted in puzzle.title.upper())
    ]
    if wanted and not named:
        listed = [f"{number}. {puzzle.title}" for number, puzzle in enumerate(puzzles, 1)]
        others = f"{spell('PROGRESS')} tells how far you are"
        if guide.judges:
            others += f", and {spell('WIN')} if you can still win"
        return "\n".join([*listed, f"{spell('1')} picks one. {others}."])

    ladder = guide.ask(named[0].key if named else None)
    assert ladder is not None
    hint, rung = ladder
    if ladder.wants_command:
        return _command(guide, hint.goal, spell("WIN"))
    title = hint.title if hint.title.endswith(("?", "!", ".")) else f"{hint.title}."
    lines = [f"{title} {hint.kinds[rung - 1]}: {hint.rungs[rung - 1]}"]
    if rung < len(hint.rungs) or guide.plans:
        more = f"; {spell('LIST')} for other help" if rung == 1 else ""
        lines.append(f"({name} again for {_NEXT[(*hint.kinds, '')[rung]]}{more}.)")
    return "\n".join(lines)


def _command(guide: Guide, goal: str | None, win: str) -> str:
    suggestion = complete(guide.suggesting(goal))
    if suggestion is None:
        return "There is no command to suggest." + (f" {win} tells why." if guide.lost else "")
    command, remark = suggestion
    return f"Next command: {command.upper()}" + (f"\n({remark})" if remark else "")


def _verdict(guide: Guide, back: str, *, go_back: bool) -> str:
    if not guide.judges:
        return "The guide cannot tell whether this game can be won."
    reason = guide.lost
    if reason is None and guide.job.finished and not guide.job.resumable:
        score, most = guide.progress()[:2]
        return "You have full marks." if most and score == most else "The game is over."
    if reason is None:
        return "As far as the guide can tell, full marks are still within reach."
    turn = guide.last_winnable()
    if turn is None:
        return f"Full marks are out of reach. {reason}"
    if go_back:
        guide.job.cut_back(turn)
        return f"Back at turn {turn}.\n{guide.job.output.strip()}"
    return f"Full marks are out of reach. {reason}\n({back} takes back every turn after {turn}.)"


def _progress(progress: Progress) -> Iterator[str]:
    if progress.score is not None:
        yield f"Score: {_out_of(progress.score, progress.max_score)}"
    for item in progress.items:
        yield f"  {item.name}: {_out_of(item.points, item.of)}"
    if progress.treasures:
        home = sum(treasure.standing == "home" for treasure in progress.treasures)
        seen = _out_of(len(progress.treasures), progress.treasures_in_all)
        yield f"Treasures: {seen} seen, {home} home"
        yield from (f"  {each.name}: {standing_of(each)}" for each in progress.treasures)
    if progress.lamp is not None:
        yield f"Lamp: {progress.lamp} {'turn' if progress.lamp == 1 else 'turns'} of light left"
    if progress.last_seen:
        yield "Last seen:"
        yield from (f"  {place}: {', '.join(things)}" for place, things in progress.last_seen)


def standing_of(treasure: Treasure) -> str:
    words = {"home": "home", "carried": "with you", "unknown": "whereabouts unknown"}
    return treasure.place or words[treasure.standing]


def _out_of(number: int, most: int | None) -> str:
    return f"{number} of {most}" if most else str(number)
