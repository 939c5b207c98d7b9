import shutil

import pytest

from pyadvent.machine.machine import Machine
from pyadvent.programs import catalogue
from pyadvent.programs.home import data_folder


@pytest.fixture(scope="session", autouse=True)
def scratch_data_folder(tmp_path_factory):
    """Tests see the historic files that were imported, and write nothing beside them."""
    imported = data_folder() / "imported"
    home = tmp_path_factory.mktemp("home")
    if imported.is_dir():
        shutil.copytree(imported, home / "imported")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYADVENT_HOME", str(home))
        yield home


@pytest.fixture(autouse=True)
def even_slices(request, monkeypatch):
    """Slices grow when a run moves to WebAssembly, and the clock decides when that is. Many tests
    count slices, so only those of the engines have that."""
    if request.path.stem not in ("test_engines", "test_wasm"):
        monkeypatch.setattr(Machine, "pace", 1)


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PYADVENT_HOME", str(tmp_path / "home"))
    for entry in catalogue.entries():
        if entry.historic:  # an earlier test may have loaded it from the other folder
            monkeypatch.setattr(entry, "_program", None)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def historic():
    """Gives a catalogue program by name, or skips the test if it has not been imported."""

    def load(name):
        if catalogue.entry(name).missing:
            pytest.skip(f"{name} has not been imported")
        return catalogue.load(name)

    return load
