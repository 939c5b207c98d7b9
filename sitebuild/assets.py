"""The site's `assets/` folder, in which a path stands for one content for ever."""

from pathlib import Path

from sitebuild.cache import digest


class Assets:
    def __init__(self, site: Path) -> None:
        self.folder = site / "assets"

    def add(self, name: str, content: bytes) -> str:
        """Store a file and return its path. The hash is a folder, as a wheel's name matters."""
        path = f"{digest([content])}/{name}"
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(content)
        return path

    def add_file(self, file: Path) -> str:
        return self.add(file.name, file.read_bytes())

    def size(self, path: str) -> int:
        return (self.folder / path).stat().st_size
