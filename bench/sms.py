"""SMS on loopback, with two workers: turn 300 against turn 3, and 200 numbers playing at once.

It uses SQLite, or the empty database at PYADVENT_DATABASE_URL.
"""

import os
import tempfile
import time
from statistics import median, quantiles

from pyadvent_server.sms.phone import Phone
from tests.server.live import serving
from tests.server.sms.crowd import play_together
from tests.server.sms.texting import CLOCK, TOKEN, WIN

SAMPLES = 100
NUMBERS, TURNS = 200, 10


def turn_seconds(port: int, turns: tuple[int, ...]) -> list[float]:
    """The median time of each of these turns of a winning game, taken alternately."""
    phones = {turn: Phone(f"+1303{turn:03}0100", TOKEN, port) for turn in turns}
    for turn, phone in phones.items():
        for line in ["hello", *WIN[: turn - 1]]:
            phone.send(line)
    samples: dict[int, list[float]] = {turn: [] for turn in turns}
    for _ in range(SAMPLES):
        for turn, phone in phones.items():
            started = time.perf_counter()
            phone.send(WIN[turn - 1])
            samples[turn].append(time.perf_counter() - started)
        for phone in phones.values():
            phone.send("UNDO")
    return [median(samples[turn]) for turn in turns]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        url = os.environ.get("PYADVENT_DATABASE_URL") or f"sqlite:///{home}/server.db"
        settings = {"twilio_auth_token": TOKEN, "sms_clock": CLOCK, "sms_burst": 10_000}
        settings["sms_segments_per_day"] = 10**6
        with serving(home, "--workers", 2, database_url=url, **settings) as live:
            early, late = turn_seconds(live.port, (3, 300))
            print(f"Turn 3 {early * 1e3:.1f} ms, turn 300 {late * 1e3:.1f} ms: {late / early:.2f}x")
            started = time.perf_counter()
            waits = play_together(live, url, NUMBERS, TURNS)
            rate = len(waits) / (time.perf_counter() - started)
    print(f"{NUMBERS} numbers at once, {TURNS} turns each: none lost or repeated")
    print(
        f"{len(waits):,} requests, {rate:.0f} a second; wait: median {median(waits):.2f} s,"
        f" 99th percentile {quantiles(waits, n=100)[-1]:.2f} s, longest {max(waits):.2f} s"
    )


if __name__ == "__main__":
    main()
