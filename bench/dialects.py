"""The kernels' run time in each dialect, as a ratio to f66's: `python -m bench.dialects`.

Times are CPU seconds, the least of several rounds in which the dialects take turns.
"""

import time
from datetime import datetime
from pathlib import Path

from pyadvent.compiler import compile_program
from pyadvent.fortran.source import Source
from pyadvent.machine.machine import Machine, Status
from pyadvent.rules import DIALECTS

ROUNDS = 9


def measure(kernel: Path) -> dict[str, float]:
    sources = [Source(kernel.name, kernel.read_text())]
    images = {name: compile_program(sources, rules=rules) for name, rules in DIALECTS.items()}
    times: dict[str, list[float]] = {name: [] for name in images}
    for _ in range(ROUNDS):
        for name, image in images.items():
            machine = Machine(image, disk={}, clock=datetime(1977, 6, 4, 12))
            start = time.process_time()
            while machine.run(100_000) is not Status.FINISHED:
                pass
            times[name].append(time.process_time() - start)
    return {name: min(each) for name, each in times.items()}


def main() -> None:
    for kernel in sorted(Path(__file__).parent.glob("kernels/*.for")):
        best = measure(kernel)
        ratios = "  ".join(f"{name} {each / best['f66']:.2f}" for name, each in best.items())
        print(f"{kernel.stem:8}{best['f66'] * 1000:5.0f} ms  {ratios}")


if __name__ == "__main__":
    main()
