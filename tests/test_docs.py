"""The manual's examples run, its links lead somewhere, and it leaves nothing out.

Blocks fenced as `python` or `sh` are run. `console` and `py` blocks need a server or a person.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pyadvent.cli import COMMANDS
from pyadvent.programs import catalogue

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
RUNNERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-e", "-o", "pipefail", "-c"]}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


@pytest.mark.parametrize(
    ("page", "language"),
    [
        pytest.param(page, language, id=f"{page.stem}-{language}")
        for page in PAGES
        for language in RUNNERS
        if blocks(page, language)
    ],
)
def test_the_examples_of_a_page_run_in_order(page, language, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*RUNNERS[language], "\n".join(blocks(page, language))],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "PYADVENT_HOME": str(tmp_path / "home")},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_command_and_program_is_documented():
    assert [name for name in COMMANDS if f"pyadvent {name}" not in MANUAL] == []
    assert [name for name in catalogue.names() if f"`{name}`" not in MANUAL] == []
