import hashlib
import random

import pytest

from pyadvent.chisel import read_pen, write_pen
from pyadvent.chisel.doom import build_level
from pyadvent.chisel.generator import Settings, SettingsError, generate
from tests.chisel import sealed


def check(settings):
    plan = read_pen(write_pen(generate(settings)))
    assert sorted(plan.distances(1)) == list(plan.rooms) == list(range(1, len(plan.rooms) + 1))
    (west, south), (east, north) = plan.bounds()
    assert 1 <= west < east <= settings.width and 1 <= south < north <= settings.height
    assert all(len(room.walls) <= 8 and len(room.doors) <= 6 for room in plan.rooms.values())
    return plan


@pytest.mark.parametrize("seed", range(4))
def test_default_sizes(seed):
    plan = check(Settings(seed=seed))
    assert len(plan.rooms) > 30
    statuses = {door.status for room in plan.rooms.values() for door in room.doors}
    assert statuses == {"OPEN", "CLOSED", "SECRET"}
    sealed.check(build_level(plan).text())


def test_any_settings_in_range_give_a_map():
    chance = random.Random(3)
    for seed in range(150):
        lengths = [chance.randint(3, chance.choice((8, 40))) for _ in range(4)]
        total = chance.choice((0, 1, 20, 300))
        size = [chance.randint(7 if total else 3, 30) for _ in range(2)]
        check(Settings(*lengths, total, seed, *size))


def test_a_seed_keeps_its_map():
    first, second = (write_pen(generate(Settings(seed=seed))) for seed in (3, 4))
    assert first != second
    assert hashlib.sha256(first.encode()).hexdigest()[:12] == "0a67a009221f"


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (Settings(width=6), "raise -x to at least 7, or give -e 0"),
        (Settings(height=1001), "set -y"),
        (Settings(greatest_side=2), "raise -b to at least 3"),
        (Settings(total_corridor=-1), "raise -e"),
    ],
)
def test_impossible_settings_name_the_flag(settings, advice):
    with pytest.raises(SettingsError, match=advice):
        generate(settings)
