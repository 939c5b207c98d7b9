"""The licences of all that the site carries, gathered from the packages themselves."""

from collections.abc import Iterator
from pathlib import Path

from sitebuild import ROOT, node
from sitebuild.archives import unzipped

CAVE_DATA = """\
The built-in cave reads advent.dat, the text and map of Will Crowther's and Don Woods's
Adventure. It comes unmodified from Brandon Rhodes's package `adventure`, which describes it as
a public domain work. None of that package's Python, which is under the Apache licence, is here."""


def write_notices(site: Path, wheels: list[Path]) -> None:
    sections = [
        _section("pyadvent", (ROOT / "LICENSE").read_text("utf-8")),
        _section("advent.dat", CAVE_DATA),
        (ROOT / "sitebuild" / "pyodide-notices.txt").read_text("utf-8"),
        *_of_wheels(wheels),
        *_of_npm_packages(),
    ]
    (site / "notices.txt").write_text("\n\n".join(sections), "utf-8")


def _of_wheels(wheels: list[Path]) -> Iterator[str]:
    for wheel in wheels:
        for name, content in unzipped(wheel).items():
            if "/LICENSE" in name:
                yield _section(f"{wheel.name.partition('-')[0]} ({name})", content.decode())


def _of_npm_packages() -> Iterator[str]:
    for name in node.page_packages():
        for licence in sorted((node.MODULES / name).glob("LICEN[CS]E*")):
            yield _section(name, licence.read_text("utf-8"))


def _section(title: str, text: str) -> str:
    return f"== {title} ==\n\n{text.strip()}\n"
