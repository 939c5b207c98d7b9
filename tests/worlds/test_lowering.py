"""What the reader makes into rules, played: timers, characters, visits, and Adventure's lamp."""

import re

from tests.worlds.samples import say, start
from tests.worlds.test_language import REFERENCE

ROW = "map:\n  A-b-c\nverb jump\n"


def replies(job, *lines):
    return [say(job, line) for line in lines]


def turns_with(words, job, *lines):
    return [turn for turn, reply in enumerate(replies(job, *lines), 1) if words in reply]


def test_a_timer_gives_its_whole_time_wherever_it_is_started():
    starters = {
        "bell": "at start", "gong": "on entering A", "drum": "after jumping",
        "horn": "every turn\n  once", "lute": "on entering b",
    }  # fmt: skip
    text = ROW + "at start\n  start early\n  start late\ntimer early: 1\n  start harp\n"
    text += "".join(f"{starter}\n  start {name}\n" for name, starter in starters.items())
    names = [*starters, "harp", "tuba"]
    text += "".join(f"timer {name}: 3 turns\n  say: {name}\n  start {name}\n" for name in names)
    said = replies(start(text + "timer late: 1\n  start tuba"), "jump", "east", *["wait"] * 5)
    turns = {name: [n for n, reply in enumerate(said, 1) if name in reply] for name in names}
    expected = {name: [4, 7] for name in names} | {"bell": [3, 6], "gong": [3, 6], "lute": [5]}
    assert turns == expected


def test_a_timer_started_on_entering_is_as_long_however_the_player_came():
    job = start(
        ROW + "timer fuse: 2\n  say: Bang.\non entering b\n  start fuse\nafter jumping\n  set up\n"
        "every turn\n  if up is set\n    clear up\n    move player to b\n"
    )
    lines = "jump", "wait", "wait", "west", "east", "wait", "wait", "jump", "wait", "wait"
    assert turns_with("Bang.", job, *lines) == [3, 7, 10]


def test_a_character_walks_its_round_and_waits_at_a_shut_way():
    job = start(
        ROW + "room b\n  shut east\nafter jumping\n  open b east\n"
        "character guard\n  in A\n  walks A, A, b, c, b\n"
    )
    assert turns_with("The guard goes east.", job, "wait", "wait", "wait") == [2]
    assert "guard" in say(job, "east")
    assert say(job, "jump").endswith("The guard goes east.")
    assert say(job, "wait").endswith("The guard arrives from the east.")
    assert say(job, "wait").endswith("The guard goes west.")


def test_a_character_wanders_only_in_its_rooms():
    job = start(
        ROW + "character some rats\n  in b\n  wanders b, c\nevery turn if rats are in A\n  lose"
    )
    seen = " ".join(replies(job, "east", *["wait"] * 30))
    assert "The rats go east." in seen and "The rats arrive from the east." in seen
    assert not job.finished


def test_a_character_follows_only_from_the_players_room_and_answers():
    job = start(
        ROW + "after jumping\n  set fed\nitem old bone\ncharacter dog\n  in b\n"
        "  follows if fed is set\n  about anything: Eh?\n  about bone, food if c is visited: Yap\n"
    )
    assert turns_with("follows you", job, "e", "w", "jump", "e", "w", "e") == [5, 6]
    assert say(job, "ask dog about food") == "Eh?"
    assert say(job, "e", "ask dog about the old bone") == "Yap"


def test_first_visits_a_timers_count_and_followers_with_a_light_or_in_hand():
    job = start(
        ROW + "room b\n  dark\n  text: Moss.\non entering b unless b is visited: New.\n"
        "on entering c\n  move player to A\non entering A if c is visited: Back.\n"
        "timer fuse: 3\nafter jumping\n  start fuse\n  say: Just {fuse} left.\n"
        "character firefly\n  in A\n  lit\n  follows\ncharacter flea\n  carried\n  follows\n"
    )
    assert say(job, "jump").endswith("Just 3 left.")
    assert say(job, "e").endswith("The firefly follows you. Room b Moss. You see a firefly. New.")
    assert turns_with("New.", job, "w", "e") == [] and say(job, "e").endswith("Back.")
    assert "flea" in say(job, "inventory")


def test_rules_of_leaving_and_going_can_take_a_follower_away():
    job = start(
        ROW + "character dog\n  in A\n  follows\ncharacter cat\n  in A\n  follows\n"
        "on leaving A\n  remove cat\nafter going if dog is here\n  say: Gulp.\n  remove dog\n"
    )
    assert say(job, "e").endswith("The dog follows you. Gulp.")
    assert "You see" not in say(job, "look")


def test_the_references_lamp_dims_warns_takes_batteries_and_dies():
    lamp = re.search(r"\n(counter power.*?)```", REFERENCE, re.S)[1].replace("330", "33")
    job = start(ROW + "room A\n  dark\n" + lamp.replace("in Vault", "in c").replace("2500", "5"))
    assert turns_with("getting dim", job, "light lamp", "wait", "wait", "wait") == [3]
    assert "dull orange" in say(job, "x lamp")
    assert "fresh batteries" in say(job, "e", "e")
    assert turns_with("run out", job, "w", "w", *["wait"] * 30) == [31]
    assert "pitch dark" in say(job, "look") and "no power" in say(job, "light lamp")
