"""How the test run uses the machine, and what it reports."""

import os
from collections import Counter

import pytest

# Tests start many Pythons, and each would otherwise compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """The whole suite takes a process for each core, and one to use the time that others wait.

    Tests that are named run in this process.
    """
    is_whole = config.args_source is pytest.Config.ArgsSource.TESTPATHS
    return (os.cpu_count() or 1) + 1 if is_whole else 0


def pytest_terminal_summary(terminalreporter):
    """Say what was left untested, with one line for each cause."""
    skipped = terminalreporter.stats.get("skipped", [])
    causes = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for cause, count in causes.most_common():
        terminalreporter.line(f"Skipped {count}: {cause}")
