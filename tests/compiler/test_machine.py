"""Slices, faults, tracing and images, on compiled programs."""

import pytest

from pyadvent import Error
from pyadvent.compiler import listing, load_image
from pyadvent.fortran.source import Source
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Status
from tests.compiler.running import compiled, finish, fortran, machine_for, printed

DOUBLING = "".join(f"SUBROUTINE S{n}\nCALL S{n + 1}\nCALL S{n + 1}\nEND\n" for n in range(35))

ENDLESS = {
    "goto": "1 GOTO 1\nEND",
    "do": "DO 1 I=1,34000000000\n1 K=1\nEND",
    "nested do": "DO 1 I=1,999999\nDO 1 J=1,99999\n1 K=1\nEND",
    "in a function": "K=F(1)\nEND\nFUNCTION F(I)\n1 IF(I)1,1,1\nEND",
    "two ways into a loop": "IF(K)1,2,2\n1 K=1\n2 K=2\nGOTO 1\nEND",
    "calls that double": f"CALL S0\nEND\n{DOUBLING}SUBROUTINE S35\nEND",
    "long encodes": "DIMENSION L(200)\n1 ENCODE(1000,2,L)\n2 FORMAT(999X)\nGOTO 1\nEND",
    "long output lists": "DIMENSION L(9999)\n1 WRITE(20)L\nREWIND 20\nGOTO 1\nEND",
}


@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_run_comes_back_after_each_slice(name):
    machine = machine_for(compiled(fortran(ENDLESS[name])))
    for _ in range(3):
        before = machine.work
        assert machine.run(1000) is Status.RUNNING
        assert 0 < machine.work - before < 300_000


FAULTS = {
    "K=-99999\nJ=L(K)": "L(-99999) is outside the program's memory; the array is L(0:9)",
    "K=999999\nL(K+1)=1": "L(1000000) is outside the program's memory; the array is L(0:9)",
    "L(1)=-2000\nJ=L(L(1))": "L(-2000) is outside the program's memory; the array is L(0:9)",
    "K=99999\nTYPE *,(L(I),I=1,K)": "outside the program's memory",
    "K=99999\nREAD(5,*)(L(I),I=1,K)": "outside the program's memory",
    "K=0\nDO 1 I=1,2,K\n1 CONTINUE": "the step of this DO is zero",
    "K=0\nCALL NOSUCH": "NOSUCH is called, but it is defined nowhere",
    "K=5\nGOTO K\nASSIGN 1 TO K\n1 CONTINUE": "K holds no label that was ASSIGNed to it",
    "K=9999999\nTYPE *,((L(I),I=1,999),J=1,K)": "this output list has more than 1048576 words",
}


@pytest.mark.parametrize("statements", FAULTS)
@pytest.mark.parametrize("way", ["run", "trace"])
def test_a_fault_names_its_line_and_its_callers(statements, way):
    source = f"CALL A\nEND\nSUBROUTINE A\nDIMENSION L(0:9)\n{statements}\nEND"
    machine = machine_for(compiled(fortran(source)))
    with pytest.raises(Fault) as raised:
        finish(machine, advance=lambda machine: getattr(machine, way)(1_000_000))
    assert FAULTS[statements] in raised.value.reason
    assert [(place.unit, place.line) for place in raised.value.calls] == [("A", 6), ("MAIN.", 1)]


def test_a_fault_after_a_wait_still_knows_its_callers():
    source = "CALL A\nEND\nSUBROUTINE A\nDIMENSION L(1)\nACCEPT *,K\nL(K)=0\nEND"
    with pytest.raises(Fault) as raised:
        printed(source, ["-5000"])
    assert str(raised.value).splitlines() == [
        "t.for:6: error in A: L(-5000) is outside the program's memory; the array is L(1)",
        "  \tL(K)=0",
        "called from MAIN. at t.for:1",
        "  \tCALL A",
    ]


def test_recursion_is_a_fault_only_when_it_happens():
    source = """
        ACCEPT *,K
        CALL A(K)
        TYPE *,K
        END
        SUBROUTINE A(K)
        IF(K.GT.0)CALL B(K)
        END
        SUBROUTINE B(K)
        IF(K.GT.1)CALL A(K)
        END
    """
    assert printed(source, ["1"]) == ["1"]
    with pytest.raises(Fault, match="A is called while it is running"):
        printed(source, ["2"])


def test_an_observer_sees_each_statement_and_store():
    image = compiled(
        fortran("DIMENSION L(2)\nDO 1 I=1,2\n1 CALL S(L(I))\nEND\nSUBROUTINE S(K)\nK=5\nEND")
    )
    machine, seen = machine_for(image), []
    names = {v.address: v.name for unit in image.variables.values() for v in unit.values()}

    class Observer:
        def statement(self, index):
            seen.append([image.statements[each].line for each in machine.calls])
            return machine.count == 4

        def wrote(self, address, count):
            seen.append(names[address])

    assert machine.trace(100, Observer()) is Status.RUNNING
    assert seen == [[2], "I", [3], "K", [3, 6], "K", [3, 7], "L", "I", [3]]


def test_a_restart_keeps_the_variables():
    machine = machine_for(compiled(fortran("DATA K/5/\nK=K+1\nTYPE *,K\nEND")))
    assert finish(machine).split() == ["6"]
    machine.restart()
    assert finish(machine).split() == ["7"]


def test_a_loaded_image_runs_and_traces_like_its_original():
    text = fortran("DO 1 I=1,50\n1 K=K+I\nTYPE *,K\nEND")
    data = compiled(text).to_bytes()
    machine = machine_for(load_image(data, [Source("t.for", text)]))
    machine.trace(10)
    assert finish(machine).split() == ["1275"]
    with pytest.raises(Error, match="damaged"):
        load_image(data[:50], [])


def test_a_counted_loop_is_a_bare_for_with_no_checks():
    text = fortran("DIMENSION L(9)\nDO 1 I=1,9\n1 L(I)=I+1\nEND")
    lines = [line.strip() for line in listing([Source("t.for", text)]).splitlines()]
    body = lines[lines.index("for I_0 in range(I_0, 10):") + 1 : lines.index("else:")]
    assert len(body) == 1
    assert " if " not in body[0]


def test_only_the_index_of_a_running_loop_cannot_be_written():
    source = "DO 1 I=1,2\nCALL ASK\n1 K=K+1\nCALL ASK\nEND\nSUBROUTINE ASK\nACCEPT *,N\nEND"
    image = compiled(fortran(source))
    index, total = (image.variables["MAIN."][name].address for name in "IK")
    machine = machine_for(image)
    machine.write(index, 7)  # The DO has yet to run.
    finish(machine)
    with pytest.raises(Error, match=r"index of the DO at t\.for:1\."):
        machine.write(index, 7)
    machine.write(total, 40)
    machine.devices.teletype.type_line("0")
    finish(machine, ["0"])
    assert (machine.read(index), machine.read(total)) == (3, 42)
    machine.write(index, 7)
    assert machine.read(index) == 7
