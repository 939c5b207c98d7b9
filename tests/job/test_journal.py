from random import Random

import pytest

from pyadvent.job.journal import BLOCK, Event, Journal, Turn


def turn(number):
    return Turn(Event("line", str(number)))


@pytest.mark.parametrize("seed", range(4))
def test_a_journal_behaves_as_a_list_that_is_copied_at_every_change(seed):
    random = Random(seed)
    values = [(Journal(), [])]
    for _ in range(200):
        journal, model = random.choice(values[-4:])
        place = random.choice([random.randint(0, len(model)), len(model) // BLOCK * BLOCK])
        roll = random.random()
        if roll < 0.7:
            for _ in range(random.choice([1, 1, BLOCK - 1, BLOCK])):
                new = turn(random.randrange(2))
                journal, model = journal.plus(new), [*model, new]
        elif roll < 0.85:
            journal, model = journal.first(place), model[:place]
        elif place < len(model):
            journal = journal.replaced(place, turn(2))
            model = [*model[:place], turn(2), *model[place + 1 :]]
        values.append((journal, model))

        other, other_model = random.choice(values)
        pairs = enumerate(zip(model, other_model, strict=False))
        shared = next((at for at, (a, b) in pairs if a != b), min(len(model), len(other_model)))
        assert journal.shared(other) == other.shared(journal) == shared
        assert (journal == other) == (model == other_model)
        assert journal[place:] == model[place:]
        assert journal[-3:] == model[-3:]
    assert all(list(journal) == model for journal, model in values)
    assert all(journal == Journal(model) for journal, model in values)


def test_turns_are_compared_by_value():
    one, other = (Journal(map(turn, range(200))) for _ in range(2))
    assert one[150] is not other[150]
    assert one.shared(other) == 200
    with pytest.raises(IndexError):
        one[200]
