import io
from pathlib import Path

import pytest

from pyadvent.chisel import read_txt, write_pen
from pyadvent.cli import pen2map, rndpen, txt2pen
from tests.chisel import sealed
from tests.chisel.maps import KEEP, TWO

PEN = write_pen(read_txt(TWO))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("two.txt").write_text(TWO)
    Path("two.pen").write_text(PEN)
    Path("tiny.ss").write_text("define floor textures/sheet/moss\n")

    def run(command, words, stdin="", status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        assert command.main(words.split()) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("words", ["two.txt", "-", "", "-i two.txt -o -", "-V -d -i -"])
def test_txt2pen_writes_only_the_pen(run, words):
    out, err = run(txt2pen, words, TWO)
    assert (out, bool(err)) == (PEN, "-V" in words)


def test_automatic_lights_by_either_flag(run):
    paper = run(txt2pen, "-l two.txt").out
    assert paper == run(txt2pen, "-a -i two.txt").out
    assert run(txt2pen, "-a -f 1 two.txt").out.count("ON MID") > paper.count("ON MID") > 0


@pytest.mark.parametrize(
    ("command", "short", "long"),
    [
        (txt2pen, "-a -f 1 -I . two.txt", "--autolights --freq 1 --include . two.txt"),
        (txt2pen, "-d -V -i two.txt", "--debug --verbose --inputfile two.txt"),
        (pen2map, "-t -i two.pen -o -", "--txt --inputfile two.pen --outputfile -"),
        (pen2map, "-c -i two.pen", "-c --inputfile=two.pen"),
        (pen2map, "-y tiny.ss two.pen", "--style tiny.ss two.pen"),
        (pen2map, "-g deathmatch two.pen", "--gametype deathmatch two.pen"),
        (pen2map, "-s -m -O -e two.pen", "--statistics --map --optimize --comments two.pen"),
        (pen2map, "-b -p -q -f two.pen", "--autobeams --pitch --visportals --floor two.pen"),
        (pen2map, "-C -P two.pen", "--candlelights --pillarlights two.pen"),
        (pen2map, "-E -F two.pen", "--ceilinglights --floorlights two.pen"),
    ],
)
def test_chisels_long_options(run, command, short, long):
    assert run(command, long) == run(command, short)


def test_includes_are_found_on_the_path_or_beside_the_map(run):
    for folder, number in ("maps", 5), ("common", 6):
        Path(folder).mkdir()
        Path(folder, "names").write_text(f"define 1 room {number}")
    Path("maps/a.txt").write_text("include names\n###\n#1#\n###")
    assert run(txt2pen, "maps/a.txt").out.startswith("ROOM 5\n")
    assert run(txt2pen, "-I common maps/a.txt").out.startswith("ROOM 6\n")


@pytest.mark.parametrize(
    ("words", "styled", "commented"),
    [
        ("-c tiny.ss two.pen", True, False),
        ("-ctiny.ss -e -m -", True, True),
        ("-c -i two.pen", False, True),
        ("-bpqfOci two.pen -y tiny.ss -P -F -E -C -g deathmatch", True, True),
    ],
)
def test_dash_c_depends_on_dash_i(run, words, styled, commented):
    out, err = run(pen2map, words, PEN)
    sealed.check(out)
    assert ("sheet/moss" in out, "//" in out, err) == (styled, commented, "")


def test_light_flags_choose_kinds(run):
    pen = write_pen(read_txt(KEEP))
    counts = [run(pen2map, words, pen).out.count('"light"') for words in ("", "-P", "-F -E")]
    assert counts == [3, 1, 2]


def test_statistics_never_mix_with_the_map(run):
    statistics = run(pen2map, "-s two.pen").out
    assert statistics.startswith("rooms: 2\n")
    assert run(pen2map, "-s -i two.pen -o two.map").out == statistics
    assert run(pen2map, "-s -m two.pen") == (Path("two.map").read_text(), statistics)


def test_a_random_map_is_drawn(run):
    pen = run(rndpen, "-s 3 -a 5 -b 10 -c 5 -d 10 -e 20 -x 30 -y 30").out
    drawing = run(pen2map, "-t -", pen).out
    assert 20 < len(drawing.splitlines()) <= 30
    assert set("# \n") < set(drawing) <= set("# \n.-|=")


@pytest.mark.parametrize(
    ("command", "words", "message"),
    [
        (txt2pen, "gone.txt", "gone.txt: No such file"),
        (txt2pen, "two.txt -o gone/a.pen", "gone/a.pen: No such file"),
        (txt2pen, "two.txt -o ./two.txt", "two.txt is the input"),
        (txt2pen, "-o two.pen -", "<stdin>:1:1: there is no map here"),
        (pen2map, "two.txt", "two.txt:1:1: expected ROOM, not 'define'"),
        (rndpen, "-y 5", "a corridor is 7 cells wide: raise -y"),
    ],
)
def test_a_fault_writes_nothing_but_its_message(run, command, words, message):
    out, err = run(command, words, status=1)
    assert out == "" and err.startswith(message)
    assert (Path("two.txt").read_text(), Path("two.pen").read_text()) == (TWO, PEN)


def test_the_output_replaces_no_file_that_is_read(run):
    Path("head.h").write_text("define x light\n")
    Path("uses.txt").write_text(f"include head.h\n{TWO}")
    assert "is the input" in run(txt2pen, "uses.txt -o head.h", status=1).err
    assert "is the input" in run(pen2map, "-c tiny.ss two.pen -o tiny.ss", status=1).err
    assert Path("head.h").read_text() == "define x light\n"
    assert Path("tiny.ss").read_text() == "define floor textures/sheet/moss\n"


def test_a_full_disk_leaves_the_old_output(run, monkeypatch):
    def fill(descriptor):
        raise OSError(28, "No space left on device")

    Path("two.map").write_text("old")
    monkeypatch.setattr("os.fsync", fill)
    assert "No space" in run(pen2map, "two.pen -o two.map", status=1).err
    assert Path("two.map").read_text() == "old"


@pytest.mark.parametrize("span", ["6 3 6 0", "6 3 6 9"])
def test_a_door_that_runs_out_of_its_wall_is_an_error(run, span):
    pen = PEN.replace("DOOR 6 3 6 2", f"DOOR {span}")
    assert "<stdin>:7:9: this door is not in a wall" in run(pen2map, "-t -", pen, status=1).err


def test_a_closed_stdin_is_empty(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", None)
    assert pen2map.main(["-"]) == 1
    assert "<stdin>:1:1: expected ROOM" in capsys.readouterr().err


def test_an_include_with_an_impossible_name_is_an_error_at_its_place(run):
    assert "<stdin>:1:9: cannot find" in run(txt2pen, "-", f"include {'a' * 999}\n", status=1).err
