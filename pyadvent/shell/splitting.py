"""Cuts the first command off a line that has several.

A full stop or THEN always parts two commands. A comma or AND does so unless the words make one
command as they stand, as in `No, thanks` or `take the salt and pepper`.
"""

import re

from pyadvent.english import grammar
from pyadvent.english.vocabulary import Vocabulary
from pyadvent.job.job import Job
from pyadvent.shell import everything
from pyadvent.shell.vocabulary import view_of, word_in

_TITLES = "".join(rf"(?<!\b{title})" for title in ("mr", "mrs", "ms", "dr", "st"))
_STOP = re.compile(rf"{_TITLES}\.|[;!?]|(?:\band +)?\bthen\b", re.IGNORECASE)
_JOINT = re.compile(r"(?:,|\band\b)(?: *(?:,|and\b))*", re.IGNORECASE)
_COURTESY = re.compile(r"\W*((please|thanks|thank you|ok|okay|now)\b\W*)*", re.IGNORECASE)


def split(job: Job, line: str) -> list[str]:
    """The first command, and then the rest of the line in parts that may need splitting too."""
    sentences = [part.strip(" ,") for part in _STOP.split(line) if not _COURTESY.fullmatch(part)]
    if not sentences:
        return [line]
    first, *others = sentences
    commands = [*_split_sentence(job, first), *others]
    return commands if commands[1:] or _STOP.match(line) else [line]


def _split_sentence(job: Job, sentence: str) -> list[str]:
    """The first command is the longest that can be made of the first parts."""
    joints = [
        (sentence[: joint.start()].strip(), sentence[joint.end() :].strip())
        for joint in _JOINT.finditer(sentence)
    ]
    joints = [parts for parts in joints if not any(map(_COURTESY.fullmatch, parts))]
    if not joints or _is_one_command(job, sentence):
        return [sentence]
    whole = (parts for parts in reversed(joints) if _is_one_command(job, parts[0]))
    first, rest = next(whole, joints[0])
    if _starts_command(job, _JOINT.split(rest)[0]):
        return [first, rest]
    # In "take the lamp and the keys", the verb serves for both.
    command = grammar.parse(first)
    if command is None or not _starts_command(job, first) or everything.is_meant(job, first):
        return [sentence]
    has_one_thing = command.words and not {*command.words} & {*grammar.PREPOSITIONS}
    if command.verb == "GO" or not has_one_thing:
        return [first, rest]
    return [first, f"{command.verb.lower()} {rest}"]


def _is_one_command(job: Job, text: str) -> bool:
    assert job.interpreter is not None
    if everything.is_meant(job, text):
        return True
    sent = job.interpreter(text, job.machine)
    return isinstance(sent, str) and sent != text


def _starts_command(job: Job, text: str) -> bool:
    """Rather than name another thing."""
    command, cave = grammar.parse(text), Vocabulary(view_of(job))
    if command is None or command.verb.isupper() or word_in(job, text):
        return True
    if cave.kind(command.verb) == "thing":  # "water the plant" is a command, and "bird cage" not
        return bool(command.words) and cave.is_verb(command.verb)
    return bool(cave.kind(command.verb)) and not cave.thing((command.verb, *command.words))
