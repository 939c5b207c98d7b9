"""What a notebook shows for a map and for a job."""

from xml.etree.ElementTree import fromstring

import pyadvent
from pyadvent.job.drawing import MAX_OUTPUT, TURNS_SHOWN
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.drawing import CELL, RED, _route


def played(*lines):
    job = pyadvent.start("cave", clock="1977-06-04T12:00")
    for line in lines:
        job.send(line)
    return job


def test_a_map_has_the_places_that_were_seen_and_marks_the_players():
    picture = fromstring(Mapmaker(played("no", "east", "xyzzy", "xyzzy"))._repr_svg_())
    texts = [text.text for text in picture.findall(".//{*}text")]
    assert {"End of road", "Inside building", "Darkness", "XYZZY"} <= set(texts)
    assert "EAST" not in texts  # its arrow points east
    assert "Debris room" not in texts
    (here,) = picture.findall(f".//*[@stroke='{RED}']")
    assert picture[list(picture).index(here) + 1].text == "Inside building"


def test_a_map_before_the_game_and_a_whole_one_are_pictures_too():
    mapmaker = Mapmaker(played())
    assert "Nowhere yet" in "".join(fromstring(mapmaker._repr_svg_()).itertext())
    atlas = mapmaker.atlas()
    assert len(fromstring(atlas._repr_svg_()).findall("{*}rect")) == len(atlas.places) + 1


def test_a_places_name_stays_text():
    chart = Mapmaker(played("no")).chart()
    chart.here.name = "<b>&amp;\x07"
    assert fromstring(chart._repr_svg_()).findall("{*}text")[0].text == "<b>&amp;"


def test_a_passage_bends_round_a_box_and_the_way_back_bends_alike():
    a, b, c = ((CELL[0] * (column + 0.5), CELL[1] / 2) for column in range(3))
    assert _route(a, c, {a, c})[1] == b
    assert _route(a, c, {a, b, c})[1] == _route(c, a, {a, b, c})[1] != b


def test_a_job_shows_its_last_turns_and_its_status_as_text():
    job = played("no", "east", *["look"] * TURNS_SHOWN, "<b>&")
    paper, status = fromstring(job._repr_html_())
    assert "".join(paper.itertext()).endswith(f"> <b>&\n{job.output}".rstrip("\n"))
    assert "WELCOME" not in "".join(paper.itertext())
    assert status.text == "Colossal Cave · turn 11 · Inside building · score 32 of 350"


def test_a_job_in_the_past_does_not_show_its_future():
    job = played("no", "east")
    job.seek(1)
    assert "END OF A ROAD" in job._repr_html_()
    assert "INSIDE" not in job._repr_html_()


def test_a_long_output_shows_its_end(tmp_path):
    source = tmp_path / "count.for"
    source.write_text("      DO 1 I=1,5000\n    1 TYPE *, I\n      END\n")
    paper, status = fromstring(pyadvent.start(source)._repr_html_())
    text = "".join(paper.itertext())
    assert len(text) < MAX_OUTPUT + 100
    assert "5000" in text
    assert status.text.endswith("ended")
