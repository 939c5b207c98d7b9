"""How each map tool's time grows when a map has ten times the cells: `python -m bench.chisel`.

Each tool runs in this process, from file to file, so start-up does not flatter the ratio. The
small map is run ten times for each run of the large, so that both see the same noise.
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from pyadvent.cli import pen2map, rndpen, txt2pen

ROUNDS = 7
Tool = Callable[[Sequence[str]], int]


def warren(width: int, height: int) -> str:
    """A txt map of furnished rooms, 20 cells square, each with a door to the next."""
    across, down = width // 20, height // 20
    lines = ["define m monster monster_demon_imp", "define l light"]
    markers = [chr(0x4E00 + index) for index in range(across * down)]
    lines += (f"define {marker} room {number}" for number, marker in enumerate(markers, 1))
    for row in range(down):
        lines.append(("####..." if row else "").ljust(20, "#") * across + "#")
        names = markers[row * across : (row + 1) * across]
        lines.append("".join(f"#{name}   m   l".ljust(20) for name in names) + "#")
        lines.append("#".ljust(20) + "|".ljust(20) * (across - 1) + "#")
        lines += ["#".ljust(20) * across + "#"] * 17
    return "\n".join([*lines, "#" * (20 * across + 1)])


def hall(width: int, height: int) -> str:
    """A txt map of one room."""
    rows = [f"#{' ' if row else '1':{width - 2}}#" for row in range(height - 2)]
    return "\n".join(["define 1 room 1", "#" * width, *rows, "#" * width])


def compare(title: str, tool: Tool, small: list[str], large: list[str]) -> None:
    def seconds(words: list[str], runs: int) -> float:
        start = time.process_time()
        for _ in range(runs):
            if tool(words):
                raise SystemExit(f"{title} failed")
        return (time.process_time() - start) / runs

    rounds = [(seconds(small, 10), seconds(large, 1)) for _ in range(ROUNDS)]
    short, long = map(min, zip(*rounds, strict=True))
    print(f"{title:18} {short * 1000:7.1f} ms {long * 1000:7.1f} ms {long / short:6.1f}x")


def main() -> None:
    sizes = (120, 80), (480, 200)
    print(f"{'':18} {'120x80':>10} {'480x200':>10}")
    with tempfile.TemporaryDirectory() as folder:
        stems = [str(Path(folder, name)) for name in ("small", "large")]

        def convert(title: str, tool: Tool, source: str, result: str) -> None:
            compare(title, tool, *([stem + source, "-o", stem + result] for stem in stems))

        for draw in warren, hall:
            for stem, size in zip(stems, sizes, strict=True):
                Path(stem + ".txt").write_text(draw(*size), encoding="utf-8")
            convert(f"txt2pen, {draw.__name__}", txt2pen.main, ".txt", ".pen")
            convert(f"pen2map, {draw.__name__}", pen2map.main, ".pen", ".map")
        settings = (
            [f"-x{width}", f"-y{height}", f"-e{width * height // 32}", "-o", stem + ".pen"]
            for stem, (width, height) in zip(stems, sizes, strict=True)
        )
        compare("rndpen", rndpen.main, *settings)


if __name__ == "__main__":
    main()
