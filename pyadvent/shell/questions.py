"""Whether a game has asked its player something.

It is told from the paper alone. So a question that is only a taunt looks like a real one, as it
does to the player, and offering YES and NO gives nothing away.
"""

import re

from pyadvent.job.job import Job

_OPEN_ENDED = re.compile(r"\W*(WHAT|WHERE|WHICH|WHO|WHY|HOW)\b", re.IGNORECASE)
_INSISTS = re.compile(r"\b(YES OR NO|ANSWER THE QUESTION)\b", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"[.!?]+\W*\s|\n\s*\n")
_LONGEST_SENTENCE = 300


def asks_anything(job: Job) -> bool:
    return _asks(_last_sentence(job.present.output))


def asks_yes_or_no(job: Job) -> bool:
    return job.waiting == "line" and is_yes_or_no(job.present.output)


def is_yes_or_no(paper: str) -> bool:
    sentence = _last_sentence(paper)
    return _asks(sentence) and not _OPEN_ENDED.match(sentence)


def without_prompt(paper: str) -> str:
    """Less a game's own `>`, for a shell that shows where to type in its own way."""
    before, end, last = paper.rpartition("\n")
    return before + end if last.strip() == ">" else paper


def _asks(sentence: str) -> bool:
    return sentence.endswith("?") or bool(_INSISTS.search(sentence))


def _last_sentence(paper: str) -> str:
    return _SENTENCE_BREAK.split(without_prompt(paper[-_LONGEST_SENTENCE:]).rstrip())[-1]
