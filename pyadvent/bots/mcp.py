"""Serves `GameTools` by the Model Context Protocol. It needs the extra `mcp`."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import ParamSpec

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from pyadvent.bots.env import Env
from pyadvent.bots.tools import GameTools
from pyadvent.errors import Error

P = ParamSpec("P")


def make_server(env: Env, tools: GameTools, *, hints: bool, why: bool) -> MCPServer[None]:
    """A tool that is not allowed, or that this program cannot have, is not listed."""
    server: MCPServer[None] = MCPServer(
        "pyadvent",
        version=version("pyadvent"),
        instructions=_instructions(env),
        log_level="WARNING",
    )
    changing: list[Callable[..., str]] = [tools.new_game, tools.command, tools.undo]
    reading: list[Callable[..., str]] = [tools.status, tools.link]
    changing += [tools.hint] * hints
    reading += [tools.map] * ("room" in env.program.manifest.lens) + [tools.why] * why
    for tool in changing + reading:
        server.add_tool(
            _on_the_event_loop(tool),
            description=inspect.getdoc(tool),
            annotations=ToolAnnotations(
                read_only_hint=tool in reading,
                destructive_hint=tool == tools.new_game,
                open_world_hint=False,
            ),
            structured_output=False,
        )
    return server


def _instructions(env: Env) -> str:
    job, lens = env.job, env.program.lens
    text = f"You are playing {env.program.title}. Call new_game, and then command for each line."
    if lens is None:
        return text
    if job.interpreter or lens.sentences:
        return f"{text} Give one short order at a time, such as 'go north' or 'take the lamp'."
    return f"{text} It reads one or two words, such as 'north', 'get lamp', 'look' or 'inventory'."


def _on_the_event_loop(tool: Callable[P, str]) -> Callable[P, Awaitable[str]]:
    """The SDK gives a plain function a thread, so calls sent together would race for the game."""

    @functools.wraps(tool)
    async def call(*arguments: P.args, **named: P.kwargs) -> str:
        try:
            return tool(*arguments, **named)
        except Error as error:  # the SDK hides any other exception's message from the model
            raise ToolError(str(error)) from None

    return call
