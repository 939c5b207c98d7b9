"""`pyadvent mcp`: let a language model play, over stdio."""

import argparse
import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from importlib.util import find_spec

from pyadvent.bots import Env
from pyadvent.bots.tools import GameTools
from pyadvent.cli import options
from pyadvent.cli.preparing import prepare
from pyadvent.cli.stopping import on_stop
from pyadvent.cli.terminal import warn
from pyadvent.errors import Error
from pyadvent.job.starting import find_program
from pyadvent.programs import catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "program",
        nargs="?",
        default=catalogue.DEFAULT,
        metavar="PROGRAM",
        help="a name from `pyadvent list`, a world or a source file (%(default)s)",
    )
    add("--seed", type=options.seed, metavar="N", help="make every game this one")
    add("--english", action="store_true", help="let a cave take sentences, as worlds do")
    add("--hints", action="store_true", help="allow the tool `hint`: the guide's help")
    add("--why", action="store_true", help="allow the tool `why`: the source that decided a reply")


def run(arguments: argparse.Namespace) -> int:
    if find_spec("mcp") is None:
        raise Error("This needs the extra `mcp`. In pyadvent's folder: pip install '.[mcp]'")
    from pyadvent.bots.mcp import make_server

    program = prepare(find_program(arguments.program))
    env = Env(program, arguments.seed, english=arguments.english)
    tools = GameTools(env, is_fixed=arguments.seed is not None, report=warn)
    server = make_server(env, tools, hints=arguments.hints, why=arguments.why)
    if sys.stdin.isatty():
        warn("Waiting for an MCP client on stdin. Add this command to the client's settings.")
    _serve(server.run_stdio_async, tools.leave)
    return 0


def _serve(serving: Callable[[], Awaitable[None]], on_end: Callable[[], None]) -> None:
    """Until the client goes away, or a signal ends the process."""

    def stop(number: int) -> None:
        try:
            on_end()
        finally:
            os._exit(128 + number)  # the SDK's thread that reads stdin cannot be stopped

    async def serve() -> None:
        between_calls = asyncio.get_running_loop().call_soon_threadsafe
        with on_stop(lambda number, _: between_calls(stop, number)):
            await serving()

    try:
        asyncio.run(serve())
    except* BrokenPipeError:
        pass  # the client has gone without waiting for a reply
    finally:
        on_end()
