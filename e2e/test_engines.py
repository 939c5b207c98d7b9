"""A long computation moves to the browser's WebAssembly."""

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player

# 30 million statements: three times what a turn may run in Python. Then it prints a table.
SUMS = """\
    1 ACCEPT *, N
      X = 0
      K = 0
      DO 2 I = 1, N
      X = X + 0.1
    2 K = MOD(K*7 + I, 1000003)
      DO 4 I = 1, N/100000
    4 TYPE *, I
      TYPE 3, K, X
    3 FORMAT(' SUMS', I8, F12.1)
      GOTO 1
      END
"""
TRIPS = "15000000"


def sums_game():
    """A link to its prompt, and what CPython prints for TRIPS."""
    job = pyadvent.start(pyadvent.Program("sums", [("sums.for", SUMS)]), budget=pyadvent.UNLIMITED)
    return job.link(), job.send(TRIPS).splitlines()[-1]


def test_a_turn_too_long_for_python_ends_and_is_kept_and_an_endless_one_is_stopped(new_page):
    link, sums = sums_game()
    player = Player(new_page(**NARROW)).visit(f"/#{link}")
    player.play(TRIPS)
    expect(player.last_turn).to_contain_text(sums)

    player.reload()
    expect(player.last_turn).to_contain_text(sums)
    player.enter("30000000000")
    expect(player.alert).to_contain_text("endless loop")
    player.play("3")
    expect(player.last_turn).to_contain_text("SUMS 66 0.3")
