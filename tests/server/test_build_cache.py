import os

from sitebuild import cache


def test_the_clean_up_deletes_only_what_builds_made_and_no_longer_use(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)
    scratch = []
    used = cache.cached("runtime", [b"used"], lambda folder: scratch.append(folder.parent))
    cache.cached("runtime", [b"unused"], lambda folder: (folder / "file").touch())
    names = ["photos", "serde-0123456789abcdef", f"package-{'0' * 64}"]
    others = [tmp_path / name for name in names]
    for folder in [*others, *scratch]:  # A build that is killed leaves its scratch folder.
        folder.mkdir()
    for folder in tmp_path.iterdir():
        os.utime(folder, (0, 0))

    assert cache.cached("runtime", [b"used"], make=None) == used
    cache.forget_unused()
    assert set(tmp_path.iterdir()) == {used, *others}
