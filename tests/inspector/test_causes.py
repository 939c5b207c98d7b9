import pytest

import pyadvent
from bench.inspector import history_bytes
from pyadvent.inspector import Inspector


def test_a_words_history_newest_first_with_changes_by_hand(sums):
    sums.go_to_turn(2)
    sums.change("TOTAL", "100")
    sums.job.send("1")
    history = sums.history("TOTAL")
    assert [(write.position.turn, write.old, write.new) for write in history] == [
        (3, 100, 101),
        (2, 100, 100),
        (2, 4, 13),
        (1, 0, 4),
    ]
    assert [write.statement is None for write in history] == [False, True, False, False]
    assert sums.history("TOTAL", 2) == history[:2]


def test_the_last_writer_of_a_word_that_was_read_is_its_accept(sums):
    assert sums.go_to_writer("N").new == 4
    assert (sums.location.line, sums.job.turn, sums.job.peek("N")) == (3, 2, 3)


def test_a_word_that_was_never_written_has_no_writer(sums):
    assert sums.go_to_writer(sums.job.machine.size - 1) is None
    assert not sums.job.in_past


def test_a_writer_far_back_in_the_cave(cave):
    inspector = cave(150)
    write = inspector.go_to_writer("EVERY")
    assert (write.position.turn, inspector.location.unit) == (0, "RESET")
    assert inspector.explain().workings[-1].result.value == "5"


def test_a_printed_line_leads_to_its_type_through_a_function_in_the_list(sums):
    sums.go_to_printer(2, sums.job.turns[2].output.index("TOTAL"))
    assert (sums.job.turn, sums.location.line, sums.location.last_line) == (2, 7, 8)
    assert sums.job.output == ""
    with pytest.raises(pyadvent.Error, match="did not print"):
        sums.go_to_printer(1, 500)


def test_every_line_of_a_game_leads_to_the_statement_that_prints_it(cave):
    inspector = cave(6)
    job = inspector.job
    for number, turn in enumerate(list(job.turns)):
        for line in filter(str.strip, turn.output.splitlines()):
            inspector.go_to_printer(number, turn.output.index(line))
            assert "TYPE" in inspector.location.text
            assert line not in job.output
            inspector.step()
            assert line in job.output


def test_heat_counts_the_whole_turn_wherever_in_it_the_job_stands(sums):
    heat = sums.heat()
    assert (heat["t.for", 17], heat["t.for", 22], heat["t.for", 3]) == (2, 2, 1)
    assert heat.total() == 15
    sums.run_to("t.for", 16, back=True)
    assert sums.heat() == heat
    sums.go_to_turn(3)
    sums.step_into("1")
    sums.over()
    assert sums.heat() == {("t.for", 5): 1}


def test_asking_changes_nothing_and_a_link_keeps_the_moment(sums):
    sums.run_to("t.for", 17, back=True)
    link = sums.job.link()
    sums.heat(), sums.history("K"), sums.explain(), sums.stack()
    assert sums.job.link() == link
    assert Inspector(pyadvent.restore(link)).stack() == sums.stack()


def test_the_history_of_five_thousand_turns_is_within_its_bound():
    assert history_bytes(5000) < 32 * 2**20
