"""`pyadvent bots`: Pybot's text RPC, on loopback."""

import argparse
import asyncio
import signal
import sys
from contextlib import suppress

from pyadvent.bots.env import Env
from pyadvent.bots.rpc.protocol import SEARCHED_PORTS
from pyadvent.bots.rpc.server import HOST, Limits, Server
from pyadvent.cli import options
from pyadvent.cli.preparing import prepare
from pyadvent.cli.serve import count, port
from pyadvent.cli.stopping import on_stop
from pyadvent.cli.terminal import harmless
from pyadvent.job.starting import find_program
from pyadvent.programs import catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    add, limits = parser.add_argument, Limits()
    add(
        "program",
        nargs="?",
        default=catalogue.DEFAULT,
        metavar="PROGRAM",
        help="a name from `pyadvent list`, a world, a Chisel map or a source file (%(default)s)",
    )
    add("--port", type=port, metavar="N", help="0 for any (the first free one of 7000 to 7010)")
    add("--seed", type=options.seed, metavar="N", help="give every bot this game")
    add("--clock", type=options.clock, metavar="T", help="or the game of this time")
    add("--bots", type=count, default=limits.bots, metavar="N", help="most at once (%(default)s)")
    add(
        "--idle",
        type=count,
        default=limits.idle_seconds,
        metavar="SECONDS",
        help="how long a bot may be silent (%(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    env = Env(prepare(find_program(arguments.program)), arguments.seed, clock=arguments.clock)
    ports = SEARCHED_PORTS if arguments.port is None else [arguments.port]
    server = Server(env, ports, Limits(bots=arguments.bots, idle_seconds=arguments.idle))
    title = harmless(env.program.title)
    # As for Ctrl-C, so that temporary files are removed.
    with suppress(KeyboardInterrupt), on_stop(signal.default_int_handler):
        print(f"Bots can play {title} at {HOST}:{server.port} (Ctrl-C stops the server)")
        sys.stdout.flush()
        asyncio.run(server.serve())
    return 0
