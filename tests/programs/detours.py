"""Side trips from the winning game, to rules that random play seldom reaches.

Each starts just before the first use of a command in the winning game, and ends with a numbered
message of the data file. A step such as LOC=140 sets a word of memory, to spare a long walk.
"""

from functools import cache

from pyadvent.programs import catalogue
from tests.job.games import inputs

DETOURS = {
    "cold water cracks the vase": ("DROP PILLOW", "FILL VASE", 145),
    "even over its pillow": ("DROP VASE", "FILL VASE, GET VASE", 25),
    "the vase is hurled": ("DROP VASE", "BREAK VASE", 198),
    "oil on the plant": ("CLIMB", "OIL PLANT", 112),
    "the hungry bear guards its chain": ("FEED BEAR", "UNLOCK CHAIN", 41),
    "the bear is the one enemy": ("FEED BEAR", "ATTACK", 165),
    "a fed bear gives up the axe": ("FEED BEAR", "THROW AXE, GET AXE, THROW FOOD, GET AXE", 54),
    "the chain is locked again": ("DROP KEYS", "LOCK CHAIN, LOCK", 34),
    "the chain needs its wall": ("DROP KEYS", "W, LOCK CHAIN", 173),
    "the bear breaks the bridge": ("DROP BEAR", "DROP BEAR, GET BEAR, CROSS", 162),
    "a dead bear": ("DROP BEAR", "DROP BEAR, GET BEAR, CROSS, YES, LOC=117, FEED BEAR", 110),
    "the troll is not hungry": ("THROW EGGS", "FEED TROLL", 182),
    "the toll is called back": (
        "CROSS",
        "LOC=92, GET EGGS, LOC=117, THROW EGGS, FEE, FIE, FOE, FOO, CROSS, CROSS",
        160,
    ),
    "a dead dragon is not hungry": ("GET RUG", "FEED DRAGON", 110),
    "nor worth fighting": ("GET RUG", "KILL DRAGON", 167),
    "the axe bounces off a dragon": ("KILL DRAGON", "NULL, " * 31 + "GET AXE, THROW AXE", 152),
    "a bird or a clam": ("DROP BIRD", "LOC=103, ATTACK, CLAM", 150),
    "the mirror is out of reach": ("KILL DRAGON", "LOC=109, BREAK MIRROR", 148),
    "the tablet": ("GET PYRAMID", "READ", 196),
    "the pirate's note": ("GET CHEST", "LOC=140, READ", 191),
    "batteries": ("GET SILVER", "LOC=140, DROP COINS, GET BATTERIES, POWER=31, NULL", 188),
    "no more batteries": ("GET SILVER", "LOC=140, DROP COINS, POWER=31, NULL, POWER=31, NULL", 189),
    "a lost treasure dims the lamp": (
        "DROP BIRD",
        "FEED SNAKE, UNSEEN=2, LOC=29" + ", NULL" * 6,
        183,
    ),
    "the grate at closing time": ("OFFICE", "LOC=130, GET KEYS, LOC=9, UNLOCK GRATE", 130),
    "the oyster's clue": ("BLAST", "NE, GET OYSTER, READ, YES, READ OYSTER", 194),
    "the wrong wall": ("BLAST", "NE, GET ROD, SW, DROP ROD, " * 2 + "NE, BLAST", 134),
    "eight things in the repository": (
        "OFFICE",
        "LOC=94, GET BOTTLE, LOC=95, FILL" + ", NULL" * 6 + ", SW, GET ROD, GET PILLOW, GET BIRD, "
        "NE, GET BOTTLE, GET OYSTER, GET LAMP, GET ROD",
        54,
    ),
}


def route(name):
    """The part of the winning game that comes first, and the detour's own steps."""
    before, steps, _ = DETOURS[name]
    script = inputs("woods-win")
    return script[: script.index(before)], steps.split(", ")


def deposit(job, name, word):
    image = job.program.image
    job.deposit(image.variables[image.main][name].address, int(word))


@cache
def message(number):
    """The last line of a numbered message."""
    text = catalogue.load("cave").disk["ADVENT.DAT"].decode().partition("\n-1\n6\n")[2]
    lines = text.partition("\n-1\n")[0].splitlines()
    return [line for line in lines if line.startswith(f"{number}\t")][-1].partition("\t")[2]
