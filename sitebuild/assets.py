"""The site's `assets/` folder, in which each path holds a hash of the file's content."""

from pathlib import Path

from sitebuild.cache import digest


class Assets:
    def __init__(self, site: Path) -> None:
        self.folder = site / "assets"

    def add(self, name: str, content: bytes) -> str:
        """Store a file and return its path. The hash names a folder: a wheel must keep its name."""
        path = f"{digest([content])}/{name}"
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(content)
        return path

    def add_file(self, file: Path) -> str:
        return self.add(file.name, file.read_bytes())

    def size(self, path: str) -> int:
        return (self.folder / path).stat().st_size
