"""WebAssembly against Python, and against gfortran: `python -m bench.engines [--page]`.

Each kernel is called often enough to take Python over a second. Times are from source text to
result, so compiling is included. They are the least of several rounds in which the engines take
turns. `--page` measures in Chromium: in a worker as on CPython, and then in the page itself.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

import pyadvent
from pyadvent.compiler import compile_program
from pyadvent.machine.machine import Engine, Machine, Status
from pyadvent.programs import catalogue

KERNELS = Path(__file__).with_name("kernels")
PASSES = {"sieve": 50, "queens": 60, "calls": 90, "matmul": 25}
ENGINES: tuple[Engine | None, ...] = ("python", "wasm", None)
IN_PYODIDE = sys.platform == "emscripten"
ROUNDS = 3


def repeated(name: str, passes: int, first: str = "") -> str:
    """The kernel as a subroutine, under a main program that calls it again and again."""
    main = f"{first}      DO 1 I=1,{passes}\n    1 CALL KERNEL\n      END\n"
    return f"{main}      SUBROUTINE KERNEL\n{(KERNELS / f'{name}.for').read_text()}"


def answer(name: str, passes: int) -> list[str]:
    return (KERNELS / f"{name}.out").read_text().split() * passes


def least(*contenders: Callable[[], object]) -> list[float]:
    """Wall time, since wasmtime compiles on several threads."""

    def seconds(contender: Callable[[], object]) -> float:
        start = time.perf_counter()
        contender()
        return time.perf_counter() - start

    rounds = [list(map(seconds, contenders)) for _ in range(ROUNDS)]
    return [min(column) for column in zip(*rounds, strict=True)]


def run_kernel(name: str, passes: int, engine: Engine | None) -> None:
    program = pyadvent.Program(name, [(f"{name}.for", repeated(name, passes))])
    job = pyadvent.start(program, budget=pyadvent.UNLIMITED, engine=engine)
    assert job.output.split() == answer(name, passes)


def compare(name: str, work: Callable[[Engine | None], object]) -> float:
    python, wasm, either = least(*(partial(work, engine) for engine in ENGINES))
    print(
        f"{name:18}Python {python:5.2f} s; wasm {wasm * 1e3:5.0f} ms, {python / wasm:4.1f} times "
        f"as fast; left to choose {either * 1e3:5.0f} ms, {python / either:4.1f} times"
    )
    return python


def beside_gfortran(name: str, passes: int) -> None:
    """For each pass, in runs so long that compiling counts for little."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "kernel.for"), Path(folder, "kernel")
        source.write_text(repeated(name, passes))
        subprocess.run(["gfortran", "-O2", "-std=legacy", "-w", source, "-o", program], check=True)
        native = partial(subprocess.run, program, check=True, capture_output=True)
        ours, theirs = least(partial(run_kernel, name, passes, "wasm"), native)
    print(
        f"{name:18}a pass: wasm {ours / passes * 1e3:.2f} ms, "
        f"gfortran -O2 {theirs / passes * 1e3:.2f} ms: {ours / theirs:.1f} times its time"
    )


def build_dungeon(engine: Engine | None) -> None:
    dungeon = catalogue.load("dungeon")
    setup = dungeon._setup
    image = compile_program(setup.sources, setup.includes, dungeon.rules)
    clock = datetime.fromisoformat(setup.clock)
    machine = Machine(image, disk=setup.disk, clock=clock, engine=engine)
    while machine.run(machine.slice) is Status.RUNNING:
        pass
    assert all(machine.devices.disk.written[name] == dungeon.disk[name] for name in setup.makes)


def measure() -> dict[str, float]:
    """Gives each kernel's seconds in Python."""
    print(f"Python {sys.version.split()[0]} on {sys.platform}")
    start = time.perf_counter()
    run_kernel("sieve", 1, "wasm")
    print(f"Loading the back end, once, is left out below: {time.perf_counter() - start:.2f} s")
    in_python = {name: compare(name, partial(run_kernel, name, PASSES[name])) for name in PASSES}
    if not catalogue.entry("dungeon").missing:
        compare("Dungeon's set-up", build_dungeon)
    if not IN_PYODIDE and shutil.which("gfortran"):
        for name, passes in PASSES.items():
            beside_gfortran(name, 30 * passes)
    return in_python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--page", action="store_true", help="measure in Chromium")
    if parser.parse_args().page:
        from bench import engines_page

        engines_page.main()
    else:
        measure()


if __name__ == "__main__":
    main()
