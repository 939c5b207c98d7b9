"""The WebAssembly engine: control, faults, budgets, and when a run moves to it."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import wasmtime

import pyadvent
from pyadvent.errors import NotDownloaded
from pyadvent.job.restoring import Replay
from pyadvent.job.trials import Trials
from pyadvent.machine.faults import Fault
from pyadvent.machine.image import Image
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


@pytest.mark.parametrize("call", ["DATE(L(K))", "TIME(L(K))", "SETRAN(L(K))", "OVERFL(L(-K))"])
@pytest.mark.parametrize("advance", [in_python, in_wasm])
def test_a_routine_of_the_library_stays_within_memory(call, advance):
    machine = machine_for(image_of(f"DIMENSION L(9)\nK=999999\nCALL {call}\nEND"))
    with pytest.raises(Fault, match=r"999999\) is outside the program's memory"):
        finish(machine, (), advance)


@pytest.mark.parametrize("address", [-1, -5, 99_999])
def test_a_deposit_in_the_address_of_a_dummy_runs_alike(address):
    text = "DIMENSION L(9)\nCALL S(L)\nEND\nSUBROUTINE S(M)\nDIMENSION M(9)\nPAUSE\nM(1)=7\nEND"
    image, told = image_of(text), []
    for advance in (in_python, in_wasm):
        advance(machine := machine_for(image))
        machine.write(image.variables["S"]["M"].address, address)
        machine.devices.teletype.type_line("G")
        try:
            told.append((advance(machine), machine.words()))
        except Fault as fault:
            told.append(str(fault))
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


@pytest.mark.parametrize("name", ["python", "wasm"])
def test_the_choice_of_engine_lasts(name):
    job = pyadvent.start(program("1 ACCEPT *,K\nGOTO 1\nEND"), engine=name)
    state = job.get_state()
    job.send("1")
    job.undo()
    job.set_state(state)
    trials = Trials(job.program)
    trials.start_from(job, lambda machine: None)
    assert job.machine.engine == job.copy().machine.engine == trials.machine.engine == name


def test_threads_share_a_module():
    shared = program(f"ACCEPT *,K\n{LOOP.format(100)}TYPE *,K\nEND")

    def play(name):
        return [pyadvent.start(shared, engine=name).send(line) for line in "123"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, ["wasm"] * 4)) == [play("python")] * 4


def test_a_replay_takes_long_slices_in_a_module():
    job = pyadvent.start(program(LOOP.format(3000) + "END"), engine="wasm")
    replay = Replay(job.save())
    replay.job.machine.engine = "wasm"
    assert len(list(replay.running())) < 10
    assert replay.job.finished and replay.job.restore_notice is None


def test_an_unknown_engine_is_refused():
    with pytest.raises(pyadvent.Error, match="no engine 'c': there are python and wasm"):
        pyadvent.start(program("END"), engine="c")


# Moving by itself


@pytest.fixture
def free(monkeypatch):
    """With nothing to pay, the clock does not decide."""
    for cost in ("LOADING_HOST", "LOADING_COMPILER", "SAMPLING", "CHECKING", "COMPILING"):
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
    assert places(machine, machine.words) == "p" + "w" * 19
    assert engine.compiled_units(image) == {"BUSY"}
    assert machine.words() == outcome(image, (), in_python).words


def test_a_short_computation_does_not_pay(monkeypatch):
    monkeypatch.setattr(tiering, "SAMPLING", 60.0)
    assert "w" not in places(machine_for(image_of(LOOP.format(300) + "END")))


def test_each_turn_begins_in_python(free):
    machine = machine_for(image_of(f"9 ACCEPT *,N\n{LOOP.format('N')}GOTO 9\nEND"))
    machine.devices.teletype.type_line("300")
    assert places(machine).endswith("w")
    machine.devices.teletype.type_line("70")
    machine.run(machine.stride)
    assert not machine.in_wasm
    assert set(places(machine)) == {"w"}


def test_a_slice_is_cut_where_the_wait_ends_and_is_still_whole(free, monkeypatch):
    """The clock gives each statement a microsecond, so 10 ms are 10,000 statements."""
    machine, moves = machine_for(image_of(LOOP.format(300) + "END")), []
    monkeypatch.setattr(tiering, "perf_counter", lambda: machine.count / 1e6)
    monkeypatch.setattr(tiering, "COMPILING", 0.04 / len(machine.image.statements))
    take_over = engine.Engine.take_over
    monkeypatch.setattr(
        engine.Engine, "take_over", lambda self: moves.append(machine.count) or take_over(self)
    )
    machine.run(100_000)
    assert 40_000 < moves[0] < 50_000
    assert 100_000 <= machine.count < 102_000


def test_a_cached_program_is_not_stopped_early():
    image = image_of(f"{LOOP.format(40)}END")
    cached = Image.from_bytes(image.to_bytes(), lambda: pytest.fail("the compiler was loaded"))
    assert machine_for(cached).run(50_000) is Status.FINISHED


def test_a_very_long_unit_is_compiled_only_on_demand(free, monkeypatch):
    monkeypatch.setattr("pyadvent.compiler.wasm.module.LONGEST_UNIT", 3)
    image = image_of(LOOP.format(200) + "END")
    assert "w" not in places(machine_for(image))
    assert engine.compiled_units(image) == set()
    assert outcome(image, (), in_wasm) == outcome(image)


def test_a_module_that_has_paid_is_forgiven_its_failures(free):
    machine = machine_for(image_of(LOOP.format(2000) + "END"))
    machine.run(20_000)
    machine._tiering._patience = 60.0
    places(machine)
    assert machine._tiering._patience < 1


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


@pytest.mark.parametrize(
    "missing", ["Tiering.__init__", "Compilation.wasm_needs", "Compilation.wasm"]
)
def test_a_page_that_is_offline_stays_in_python(free, missing, monkeypatch):
    def not_downloaded(*arguments):
        raise NotDownloaded("The network is gone.")

    module = "machine.wasm.tiering" if "Tiering" in missing else "compiler.compilation"
    monkeypatch.setattr(f"pyadvent.{module}.{missing}", not_downloaded)
    assert set(places(machine_for(image_of(LOOP.format(200) + "END")))) == {"p"}


def test_without_the_extra_only_forcing_is_an_error(free, monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    assert "w" not in places(machine_for(image_of(LOOP.format(200) + "END")))
    with pytest.raises(pyadvent.Error, match=r"pip install '\.\[wasm\]'"):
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
