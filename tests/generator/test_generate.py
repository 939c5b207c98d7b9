"""Generated worlds are sound, graded and the same everywhere."""

import ast
import hashlib
from itertools import pairwise, permutations
from pathlib import Path

import pytest

import pyadvent
from pyadvent import generator, worlds
from pyadvent.bots import Env
from pyadvent.cli import main
from pyadvent.generator import MAX_SIZE, VERSION, generate
from pyadvent.generator.draft import THEMES, table
from pyadvent.generator.proof import prove
from pyadvent.generator.writing import write

SIZES = range(1, MAX_SIZE + 1)
# Of seeds 0 to 19 at each size. Seeds are cited, so a change to these needs the next VERSION.
DIGESTS = {
    (1, 1): "24f3e54aaee324cf",
    (1, 3): "88f4f4423e2e9fb3",
    (1, 6): "6f73e34d171c8b97",
    (1, 10): "6ab7cf7b456eeaf1",
}


def program_of(text):
    return pyadvent.Program("edited", [("edited.world", text)])


@pytest.mark.parametrize("size", [1, 3, 6, 10])
def test_a_seed_keeps_its_world(size):
    texts = "".join(write(seed, size)[0] for seed in range(20))
    assert hashlib.sha256(texts.encode()).hexdigest()[:16] == DIGESTS[VERSION, size]


def test_only_the_dice_use_the_random_module():
    def imports(file):
        nodes = ast.walk(ast.parse(file.read_text()))
        return [
            ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)
        ]

    files = Path(generator.__file__).parent.glob("*.py")
    assert [file.name for file in files if "random" in " ".join(imports(file))] == ["dice.py"]


@pytest.mark.parametrize("size", SIZES)
def test_a_world_reads_without_a_warning(size):
    for seed in range(100, 103):
        text, commands, _ = write(seed, size)
        reading = worlds.read(text)
        [script] = reading.world.scripts
        assert list(reading.diagnostics) == []
        assert [step.command for step in script.steps] == commands
        assert (script.ending, script.score) == ("win", reading.world.max_score)


@pytest.mark.parametrize(("seed", "size"), [(0, 1), (1, 3), (2, 7)])
def test_an_agent_wins_by_the_walkthrough_and_is_never_shown_it(seed, size):
    world = generate(seed, size)
    env = Env(world.program)
    shown = [env.observation, env.step("help")[0]]
    for command in world.walkthrough:
        assert not env.done
        shown.append(env.step(command)[0])
    assert world.no_dead_ends and env.victory() and env.get_score() == env.get_max_score()
    assert "walkthrough" not in "".join([*shown, world.program.sources[0].text]).lower()


@pytest.mark.parametrize("theme", THEMES)
def test_any_props_can_be_in_one_world(theme):
    """No name is another's, nor made of its words."""

    def names(rows):
        for row in rows:
            if isinstance(row, list):
                yield row[0]
            elif isinstance(row, dict) and "name" in row:
                yield row["name"]
                yield from names([row.get("beater"), *row.get("parts", ())])
                yield from names([*row.get("tools", ()), *row.get("guards", ())])

    pools = table("props") | table(f"themes/{theme}")
    rows = [row for name in pools if not name.endswith("rooms") for row in pools[name]]
    words = [set(name.split()) for name in names(rows)]
    assert len(words) > 150
    assert [pair for pair in permutations(words, 2) if pair[0] <= pair[1]] == []


def test_each_size_is_larger_than_the_last():
    def totals(size):
        worlds = [write(seed, size) for seed in range(8)]
        return [
            sum(len(commands) for _, commands, _ in worlds),
            sum(len(draft.layout.rooms) for *_, draft in worlds),
            sum(len(draft.kinds) for *_, draft in worlds),
        ]

    for less, more in pairwise(map(totals, SIZES)):
        assert all(one < other for one, other in zip(less, more, strict=True))


def test_the_proof_refuses_a_walkthrough_that_does_not_win():
    text, commands, _ = write(0, 1)
    with pytest.raises(pyadvent.Error, match="does not win"):
        prove(program_of(text), commands[:-1])
    with pytest.raises(pyadvent.Error, match='ends before "look"'):
        prove(program_of(text), [*commands, "look"])


def test_the_proof_refuses_a_dead_end():
    text, commands, draft = write(0, 1)
    spoilt = f"{text}\ninstead of striking {draft.goal.name}\n  remove {draft.goal.name}\n"
    with pytest.raises(pyadvent.Error, match=r"can't be won after .*strike"):
        prove(program_of(spoilt), commands)


def test_a_search_that_is_cut_short_claims_nothing():
    text, commands, _ = write(0, 3)
    assert prove(program_of(text), commands, sweeping=1) is False


def test_a_seed_may_have_any_length():
    text = write(10**5000, 1)[0]
    assert worlds.read(text).sound and text != write(10**5000 + 1, 1)[0]


@pytest.mark.parametrize(
    ("seed", "size", "message"),
    [
        (-1, 1, "can't be negative"),
        (0, 0, "from 1 to 10"),
        (0, 11, "from 1 to 10"),
        ("1", 1, "seed must be a whole number, not str"),
        (1, True, "size must be a whole number, not bool"),
    ],
)
def test_bad_arguments(seed, size, message):
    with pytest.raises(pyadvent.Error, match=message):
        generate(seed, size)


def test_the_command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    command = ["world", "generate", "--seed", str(2**64), "--size", "2"]
    assert main(command) == 0
    text, errors = capsys.readouterr()
    assert text.startswith(
        f"# pyadvent world generate --size 2 --seed {2**64}\n# Generator version"
    )
    assert errors == ""
    assert main([*command, "-o", "new.world"]) == 0
    assert Path("new.world").read_text() == text
    assert main(["world", "check", "new.world"]) == 0
    assert "1 of 1 script passed" in capsys.readouterr().out
    assert main([*command, "-o", "new.world"]) == 1
    assert "new.world exists" in capsys.readouterr().err
