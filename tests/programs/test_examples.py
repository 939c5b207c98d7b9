"""The teaching programs say what is true, and Nim cannot be beaten but by perfect play."""

import math
import random
import re

import pytest

import pyadvent


@pytest.mark.parametrize("name", ["packed-text", "real-bits"])
def test_an_empty_line_stops(name):
    job = pyadvent.start(name)
    job.send("")
    assert job.finished


def test_packed_text():
    job = pyadvent.start("packed-text")
    reply = job.send("xyzzy")
    assert "X    Y    Z    Z    Y\nOCTAL CODES   130  131  132  132  131\n" in reply
    assert " 542633255262\n" in reply
    assert "IT IS NEGATIVE" in reply
    assert "IT IS NEGATIVE" not in job.send("42")


def test_bit_masks():
    assert pyadvent.start("bit-masks").output.splitlines() == [
        "START WITH NONE  000 000  -    -    -    -    -    -",
        "TAKE THREE       010 011  -    BIRD -    -    LAMP KEYS",
        "DROP THE KEYS    010 010  -    BIRD -    -    LAMP -",
        "SWAP BIRD, GOLD  100 010  GOLD -    -    -    LAMP -",
        "THE LOWEST BIT   000 010  -    -    -    -    LAMP -",
    ]


def test_overflow():
    output = pyadvent.start("overflow").output
    assert f"{2**35 - 1}  377777777777\n         {-(2**35)}  400000000000\n" in output
    assert f"14{math.factorial(14) % 2**35:18}   8.717829E+10\n14! DOES NOT FIT" in output


def test_real_bits():
    job = pyadvent.start("real-bits")
    reply = job.send("0.1")
    assert " 175631463146\nFRACTION IN BINARY .110011001100110011001100110\n" in reply
    assert "0.799999997 TIMES 2 TO THE   -3" in reply
    assert " 576400000000\nWHICH IS MINUS     201400000000\n" in job.send("-1")


def play_nim(choose):
    """`choose` is given the legal moves, and those among them that win."""
    job = pyadvent.start("nim")
    while not job.finished:
        heaps = [coins.count("O") for coins in re.findall(r"HEAP \d:(.*)", job.output)]
        odd = heaps[0] ^ heaps[1] ^ heaps[2]
        moves = [(n, taken) for n, heap in enumerate(heaps) for taken in range(1, heap + 1)]
        heap, taken = choose(moves, [(n, t) for n, t in moves if heaps[n] - t == heaps[n] ^ odd])
        job.send(f"{heap + 1} {taken}")
    return job.output.splitlines()[-1]


def test_nim_loses_to_perfect_play():
    assert play_nim(lambda moves, winning: winning[0]) == "YOU WIN."


@pytest.mark.parametrize("seed", range(10))
def test_nim_wins_after_a_slip(seed):
    chance = random.Random(seed)
    assert play_nim(lambda moves, good: chance.choice(sorted({*moves} - {*good}))) == "I WIN."


@pytest.mark.parametrize("line", ["", "what", "4 1", "1 4", "1 0", "-1 1"])
def test_nim_asks_again_after_an_illegal_move(line):
    assert pyadvent.start("nim").send(line).startswith("WHICH HEAP")
