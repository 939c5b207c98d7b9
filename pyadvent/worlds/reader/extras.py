"""Reads hints and scripts, which are no part of the game itself."""

from pyadvent.worlds.model import All, Condition, Hint, Script, Step
from pyadvent.worlds.reader.conditions import ConditionReader, check_certain
from pyadvent.worlds.reader.effects import ENDINGS
from pyadvent.worlds.reader.keywords import HINT, SCRIPT
from pyadvent.worlds.reader.outline import Entry, Mistake, expected, whole_number
from pyadvent.worlds.reader.scope import OUTSIDE, Scope

MAX_SEED = 2**31 - 2  # RAN works modulo 2**31 - 1
MAX_SCORE = 10**10 - 1


# hint: QUESTION
def read_hint(scope: Scope, conditions: ConditionReader, entry: Entry) -> None:
    outline = scope.outline
    errors = len(outline.report.errors)
    parts: list[Condition] = []
    steps: list[str] = []
    for line in HINT.entries(outline, entry.below)[0]:
        with outline.noting():
            if line.key == "say":
                steps += filter(None, [outline.prose(line)])
                continue
            condition, rest = conditions.branch(line, OUTSIDE)
            assert condition
            if rest.rest.text or outline.has_lines(line):
                raise Mistake(line.keyword, "a hint's 'if' stands alone, level with each 'say'")
            check_certain(condition, line.rest, "a hint can't depend on chance")
            parts.append(condition)
    if not (question := outline.typeable(outline.short(entry.rest))):
        raise expected(entry.rest, "a question, as in 'hint: How do I get in?'")
    if not steps and len(outline.report.errors) == errors:
        raise Mistake(entry.rest, "this hint says nothing: indent a 'say' for each step")
    condition = parts[0] if len(parts) == 1 else All(tuple(parts))
    scope.world.hints.append(Hint(question, condition, tuple(steps), entry.line))


# script: NAME
def read_script(scope: Scope, entry: Entry) -> None:
    outline = scope.outline
    name = outline.typeable(outline.short(entry.rest.without_colon())) or f"line {entry.line}"
    script = Script(name, (), line=entry.line)
    steps: list[Step] = []
    for line in SCRIPT.entries(outline, entry.below)[0]:
        with outline.noting():
            if line.key == ">":
                if not (command := outline.typeable(outline.short(line.rest))):
                    raise expected(line.rest, "a command")
                replies = filter(None, (outline.typeable(outline.whole(at)) for at in line.below))
                steps.append(Step(command, tuple(replies), line.line))
                continue
            topic = "an ending" if line.key in ENDINGS else f"a {line.key}"
            scope.once((entry.line, topic), line.keyword, f"this script already has {topic}")
            if line.key in ENDINGS:
                outline.check_alone(line)
                script = script._replace(ending=ENDINGS[line.key])
            elif line.key == "seed":
                seed = whole_number(outline.value(line), "a seed", 0, MAX_SEED)
                script = script._replace(seed=seed)
            else:
                score = whole_number(outline.value(line), "a score", -MAX_SCORE, MAX_SCORE)
                script = script._replace(score=score)
    scope.world.scripts.append(script._replace(steps=tuple(steps)))
