"""The WebAssembly engine: control, faults, budgets, and when a run moves to it."""

import random
import subprocess
import sys

import pytest
import wasmtime

import pyadvent
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Status
from pyadvent.machine.wasm import engine, hosts, tiering
from pyadvent.rules import DEFAULT, F77
from tests.compiler.running import compiled, finish, fortran, in_wasm, machine_for, outcome

LOOP = "DO 1 I=1,{}\nDO 1 J=1,1000\n1 K=MOD(K*3+J,1009)\n"


def image_of(text, rules=DEFAULT):
    return compiled(fortran(text), rules)


def program(text):
    return pyadvent.Program("t", [("t.for", fortran(text))])


def in_python(machine):
    machine.engine = "python"
    return machine.run(100_000)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


# Control


def tangle(seed, count=40):
    """Jumps at random, so that loops overlap and have several ways in."""
    chance, lines = random.Random(seed), ["K=1"]
    for label in range(1, count + 1):
        a, b, c = (chance.randint(1, count) for _ in "abc")
        lines += [
            f"{label} K=MOD(K*17+{label},1009)",
            "N=N+1",
            "IF(N.GT.600)GOTO 99",
            chance.choice(
                [
                    f"IF(K.GT.500)GOTO {a}",
                    f"IF(MOD(K,3)-1){a},{b},{c}",
                    f"GOTO({a},{b},{c}),MOD(K,5)",
                    "IF(K.LT.200)TYPE *,K",
                    "CALL S(K)",
                    "L=L+K",
                ]
            ),
        ]
    routine = "SUBROUTINE S(K)\n1 K=K+1\nIF(MOD(K,4).NE.0)GOTO 1\nIF(K.LT.99)TYPE *,K\nEND"
    return "\n".join([*lines, "GOTO 1", "99 END", routine])


@pytest.mark.parametrize("seed", range(6))
def test_any_graph_of_jumps_runs_alike(seed):
    image, chance = image_of(tangle(seed)), random.Random(seed)

    def run(advance):
        machine = machine_for(image)
        return finish(machine, (), advance), machine.words(), machine.count, machine.work

    def switching(machine):
        machine.engine = chance.choice(["python", "wasm", "wasm"])
        return chance.choice([machine.run, machine.run, machine.trace])(chance.randint(0, 40))

    assert run(in_wasm) == run(switching) == run(lambda machine: machine.trace(10_000))


def test_a_run_stops_and_waits_deep_in_calls():
    levels = "".join(f"FUNCTION N{n}(K)\nN{n}=N{n + 1}(K)+1\nEND\n" for n in range(45))
    image = image_of(f"I=N0(1)\nTYPE *,I\nEND\n{levels}FUNCTION N45(K)\nACCEPT *,N45\nEND")
    machine = machine_for(image)
    assert in_wasm(machine) is Status.LINE
    assert len(machine.calls) == 47
    assert finish(machine, ["55"], in_wasm).split() == ["100"]


# Faults and notices


@pytest.mark.parametrize(
    "statement",
    ["L(K)=1", "J=L(-K)", "D(K)=1", "J=K*K*K+L(K)", "S(K:K)='A'", "J=M(K,K,K)"],
)
def test_a_fault_is_told_as_in_python(statement):
    image = image_of(
        f"""DIMENSION L(9)\nDO 1 I=1,3\n1 CALL T(L,(I/3)*30000000000+1,M)\nEND
        \nSUBROUTINE T(L,K,M)\nDIMENSION L(9),M(K,K,K)\nDOUBLE PRECISION D(2)\nCHARACTER S*9
        \nIF(K.EQ.1)RETURN\n{statement}\nEND""",
        F77,
    )
    told = []
    for name in ("python", "wasm"):
        machine = machine_for(image)
        machine.engine = name
        with pytest.raises(Fault) as caught:
            finish(machine)
        told.append((str(caught.value), machine.devices.notices.snapshot()))
    assert told[0] == told[1]


def test_overflows_keep_their_order_among_other_notices():
    image = image_of(
        "CALL ERRSET(5)\nK=2**34\nDO 1 I=1,9\nJ=K*I+K\nIF(I.EQ.2)J=K*4+K/L\n1 CONTINUE\nEND"
    )
    expected = outcome(image)
    assert expected.notices[2:5] == ["INTEGER OVERFLOW", "INTEGER DIVIDE CHECK", "INTEGER OVERFLOW"]
    assert outcome(image, (), in_wasm) == expected


def test_a_number_too_large_for_a_slot_stays_in_python():
    image = image_of("DO 1 X=0.,1E30,1.\nIF(X.GT.99.)STOP\n1 N=N+1\nEND", F77)
    assert outcome(image, (), in_wasm) == outcome(image)


def test_a_module_can_reach_nothing_but_its_memory():
    image = image_of("TYPE *,SIND(RAN(0))\nEND")
    binary = image.compiler().wasm(image.variables, image.rules).binary
    module = wasmtime.Module(wasmtime.Engine(), binary)
    assert module.imports == []
    limits = module.exports[0].type.limits
    assert limits.min == limits.max == 1


# Jobs


def test_an_endless_loop_meets_its_budget():
    job = pyadvent.start(program("ACCEPT *,K\n1 K=K+1\nIF(K.GT.9)GOTO 1\nEND"), engine="wasm")
    job.budget = pyadvent.Budget(statements=1_200_000)
    with pytest.raises(pyadvent.Runaway, match=r"run 1,2\d\d,\d\d\d statements"):
        job.send("99")
    job.send("1")
    assert job.finished and job.peek("K") == 2


@pytest.mark.parametrize("method", ["copy_in", "take_over", "_to_cells", "leave"])
def test_an_interrupt_takes_the_turn_back(method, monkeypatch):
    job = pyadvent.start(program("COMMON L\n1 ACCEPT *,K\nL=L+K\nTYPE *,L\nGOTO 1\nEND"))
    job.machine.engine = "wasm"
    job.send("1")
    original = getattr(engine.Engine, method)

    def interrupted(*arguments):
        monkeypatch.undo()
        original(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(engine.Engine, method, interrupted)
    with pytest.raises(KeyboardInterrupt):
        job.send("20")
    job.machine.engine = "python"
    assert job.send("300").split() == ["301"]


def test_an_unknown_engine_is_refused():
    with pytest.raises(pyadvent.Error, match="no engine 'c': there are python and wasm"):
        pyadvent.start(program("END"), engine="c")


# Moving by itself


@pytest.fixture
def free(monkeypatch):
    """With nothing to pay, the clock does not decide."""
    for cost in ("LOADING_HOST", "LOADING_COMPILER", "CHECKING", "COMPILING"):
        monkeypatch.setattr(tiering, cost, 0.0)


def places(machine, between=lambda: None):
    """Where each slice ran, up to a wait or the end: w for WebAssembly, and p for Python."""
    letters = ""
    while machine.run(20_000) is Status.RUNNING:
        letters += "w" if machine.in_wasm else "p"
        between()
    return letters


def test_a_long_computation_moves_with_only_its_busy_units(free):
    idle = "SUBROUTINE IDLE\n" + "K=1\n" * 60
    image = image_of(
        f"CALL IDLE\nCALL BUSY\nEND\n{idle}END\nSUBROUTINE BUSY\n{LOOP.format(400)}END"
    )
    machine = machine_for(image)
    assert places(machine, machine.words).lstrip("p") == "w" * 13
    assert engine.compiled_units(image) == {"BUSY"}
    assert machine.words() == outcome(image, (), in_python).words


def test_a_short_computation_does_not_pay(monkeypatch):
    monkeypatch.setattr(tiering, "LOADING_COMPILER", 60.0)
    assert "w" not in places(machine_for(image_of(LOOP.format(300) + "END")))


def test_each_turn_begins_in_python(free):
    machine = machine_for(image_of(f"9 ACCEPT *,N\n{LOOP.format('N')}GOTO 9\nEND"))
    found = []
    for line in ("300", "70"):
        machine.devices.teletype.type_line(line)
        found.append(places(machine))
    assert found[0].endswith("w") and found[1] == "pww"


def test_a_loop_that_needs_python_stays_there(free):
    image = image_of("DO 1 I=1,5000\nDO 2 J=1,50\n2 K=J\n1 X=SIND(X)\nEND")
    assert "w" not in places(machine_for(image))
    assert engine.compiled_units(image) == set()


def test_a_run_moves_back_when_it_comes_to_need_python(free):
    image = image_of(LOOP.format(200) + "DO 2 I=1,50000\n2 X=SIND(X)\nEND")
    assert places(machine_for(image)).lstrip("p").lstrip("w").startswith("pp")


def test_a_host_that_refuses_leaves_the_run_in_python(free, monkeypatch):
    compile_binary = hosts.compile_binary
    monkeypatch.setattr(hosts, "compile_binary", lambda binary: compile_binary(binary[:-1]))
    image = image_of(LOOP.format(200) + "END")
    assert "w" not in places(machine_for(image))
    with pytest.raises(pyadvent.Error, match="WebAssembly cannot be run here"):
        in_wasm(machine_for(image))


@pytest.mark.parametrize("missing", ["Tiering.__init__", "Compilation.wasm_needs"])
def test_a_page_that_is_offline_stays_in_python(free, missing, monkeypatch):
    def not_downloaded(*arguments):
        raise pyadvent.Error("The network is gone.")

    module = "machine.wasm.tiering" if "Tiering" in missing else "compiler.compilation"
    monkeypatch.setattr(f"pyadvent.{module}.{missing}", not_downloaded)
    assert set(places(machine_for(image_of(LOOP.format(200) + "END")))) == {"p"}


def test_without_the_extra_only_forcing_is_an_error(free, monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    assert "w" not in places(machine_for(image_of(LOOP.format(200) + "END")))
    with pytest.raises(pyadvent.Error, match=r"pyadvent\[wasm\]"):
        pyadvent.start(program("END"), engine="wasm")


def test_the_cave_imports_none_of_it_and_a_forced_run_ends_quietly():
    done = python(
        "import sys, pyadvent\n"
        "job = pyadvent.start('cave', seed=1)\n"
        "for line in ['no', *['in', 'out'] * 300]: job.send(line)\n"
        "print([name for name in sys.modules if 'wasm' in name])\n"
        "sys.kept = pyadvent.start(pyadvent.Program('t', [('t.for', '\\tEND')]), engine='wasm')"
    )
    assert (done.stdout, done.stderr) == ("[]\n", "")
