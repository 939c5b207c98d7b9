from pathlib import Path

from importlinter.cli import lint_imports


def test_imports_point_down_the_layers():
    settings = Path(__file__).parent.parent / "pyproject.toml"
    assert lint_imports(config_filename=str(settings), no_cache=True) == 0
