"""How the test run uses the machine."""

import os

import pytest

# Tests start many Pythons, and each would otherwise compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """The whole suite takes a process for each core. Tests that are named run in this one."""
    return None if config.args_source is pytest.Config.ArgsSource.TESTPATHS else 0
