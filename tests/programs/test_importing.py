import io
import tarfile
import zipfile

import pytest

import pyadvent
from pyadvent.cli import main
from pyadvent.programs import catalogue, importing
from tests.programs.catalogues import SOURCE, TEXT, own_catalogue
from tests.server.live import serving_folder

BOTH = {"x/one": SOURCE, "../two": TEXT, "README": b"hello"}


@pytest.fixture(autouse=True)
def relic(tmp_path, empty_home):
    with own_catalogue(tmp_path / "catalogue"):
        yield catalogue.entry("relic")


@pytest.fixture
def tape(tmp_path, monkeypatch):
    """The publisher's folder, served on loopback."""
    folder = tmp_path / "site" / "tape"
    folder.mkdir(parents=True)
    with serving_folder(folder.parent) as publisher:
        monkeypatch.setenv("PYADVENT_MIRROR", publisher.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(files, mode="w:gz"):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=mode) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def test_a_missing_program_says_what_to_download():
    with pytest.raises(pyadvent.MissingProgram, match="pyadvent import relic") as caught:
        pyadvent.start("relic")
    assert [file.url.rpartition("/")[2] for file in caught.value.files] == ["relic.for", "text"]


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data,
        lambda data: data.replace(b"\n", b"\r\n") + b"\0\0\0",
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data.rstrip(b"\n"),
        lambda data: data + b"\n\x1a",
    ],
)
def test_files_are_known_whatever_their_names_and_line_ends(change):
    found = importing.import_files((name, change(data)) for name, data in BOTH.items())
    assert set(found.files.values()) == {SOURCE, TEXT}
    assert pyadvent.start("relic").output.split() == ["1977"]


@pytest.mark.parametrize(
    "pack",
    [zipped, tarred, lambda f: tarred(f, "w"), lambda f: zipped({"inner.tgz": tarred(f)})],
)
def test_archives_are_searched_and_not_unpacked(pack, tmp_path, empty_home, relic, capsys):
    (tmp_path / "download").write_bytes(pack(BOTH))
    assert main(["import", str(tmp_path / "download")]) == 0
    assert "relic: ready" in capsys.readouterr().out
    kept = {path.name for path in empty_home.rglob("*") if path.is_file()}
    assert kept == {file.sha256 for file in relic.files}


def test_a_folder_is_searched_past_a_broken_archive(tmp_path, capsys):
    (tmp_path / "old" / "deep").mkdir(parents=True)
    (tmp_path / "old" / "broken.zip").write_bytes(zipped(BOTH)[:60])
    (tmp_path / "old" / "deep" / "one").write_bytes(SOURCE)
    assert main(["import", str(tmp_path / "old")]) == 0
    assert "relic: still needs text" in capsys.readouterr().out


def test_finding_nothing_is_an_error(tmp_path, capsys):
    (tmp_path / "edited.for").write_bytes(SOURCE + b"C\n")
    (tmp_path / "broken.zip").write_bytes(zipped(BOTH)[:60])
    for name, message in [("edited.for", "no historic"), ("broken.zip", "damaged"), ("x", "relic")]:
        assert main(["import", str(tmp_path / name)]) == 1
        assert message in capsys.readouterr().err


def test_a_bomb_is_refused(monkeypatch):
    monkeypatch.setattr(importing, "MAX_ARCHIVE_BYTES", 10_000)
    with pytest.raises(pyadvent.Error, match="unpacks to more than"):
        importing.import_files([("bomb.tgz", tarred({"zeros": bytes(20_000)}))])


def test_a_stored_file_that_has_rotted_is_missing_again(relic):
    importing.import_files(BOTH.items())
    catalogue.imported_path(relic.files[0].sha256).write_bytes(b"\tEND\n")
    assert relic.missing == relic.files[:1]


def test_a_download_shows_progress_and_makes_the_program_ready(tape, capsys):
    (tape / "relic.for").write_bytes(SOURCE)
    (tape / "text").write_bytes(TEXT)
    main(["list"])
    assert "not imported" in capsys.readouterr().out
    assert main(["import", "relic"]) == 0
    assert f"relic.for: {len(SOURCE)} of {len(SOURCE)} bytes" in capsys.readouterr().err
    main(["list"])
    assert capsys.readouterr().out.split()[:2] == ["relic", "imported"]


def test_a_download_is_checked_by_hash(tape, relic, capsys):
    assert main(["import", "relic"]) == 1
    assert "404" in capsys.readouterr().err
    (tape / "relic.for").write_bytes(b"<html>Sign in to this network</html>")
    assert main(["import", "relic"]) == 1
    assert "not the historic file" in capsys.readouterr().err
    assert relic.missing == relic.files


def test_with_no_network_it_says_how_to_import(tmp_path, monkeypatch, capsys):
    with serving_folder(tmp_path) as publisher:
        monkeypatch.setenv("PYADVENT_MIRROR", publisher.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert main(["import", "relic"]) == 1
    message = capsys.readouterr().err
    assert "refused" in message
    assert "pyadvent import PATH" in message


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_cannot_hide_its_size_in_a_name(form):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", format=form) as tar:
        tar.addfile(tarfile.TarInfo("x" * 2**21))
    with pytest.raises(pyadvent.Error, match="damaged"):
        importing.import_files([("names.tgz", packed.getvalue())])
