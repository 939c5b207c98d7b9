"""Games played through the MCP SDK's own client."""

import asyncio
import json
import os
import signal
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters, stdio_client

import pyadvent
from pyadvent.bots import Env
from pyadvent.bots.mcp import make_server
from pyadvent.bots.tools import MAX_REPLY, GameTools
from pyadvent.cli import main
from tests.bots.test_stopping import hanging_up

ALWAYS = {"new_game", "command", "undo", "status", "link"}


class Refused(str):
    pass


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    (content,) = result.content
    return Refused(content.text) if result.is_error else content.text


def play(program, *calls, seed=7, hints=False, why=False):
    """The reply to each call. A str is a command, and a tuple is a tool with its arguments."""
    env = Env(program, seed)
    tools = GameTools(env, is_fixed=seed is not None, report=print)

    async def session():
        async with Client(make_server(env, tools, hints=hints, why=why)) as client:
            named = [("command", {"text": c}) if isinstance(c, str) else c for c in calls]
            return [await call(client, tool, **arguments) for tool, arguments in named]

    return asyncio.run(session())


def test_a_game_is_won_over_stdio_and_reported_to_the_operator(tmp_path):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "pyadvent", "mcp", "garden"], env=dict(os.environ)
    )

    async def session(log):
        async with Client(stdio_client(command, errlog=log)) as client:
            assert "The Garden" in client.instructions
            assert {tool.name for tool in (await client.list_tools()).tools} == ALWAYS | {"map"}
            assert "Front porch" in await call(client, "new_game")
            lines = ("n", "n", "n", "take the diamond", "e")
            # A model may send several calls at once, and means them in order.
            replies = await asyncio.gather(*(call(client, "command", text=t) for t in lines))
            assert replies[-2].endswith("[Score 20 of 50 (+20).]")
            assert replies[-1].endswith("[Score 20 of 50. You have won.]")
            return await call(client, "link")

    with (tmp_path / "log").open("w") as log:
        link = asyncio.run(session(log))
    assert "You have won!" in pyadvent.restore(link).output
    report = (tmp_path / "log").read_text()
    assert report.endswith(f"score 20 of 50, commands 5. {link}\n")
    assert report.count("\n") == 1


@pytest.mark.parametrize(("number", "status"), [(signal.SIGHUP, 129), (None, 0)])
def test_a_game_is_reported_however_an_older_client_ends_it(number, status):
    command, pipe = [sys.executable, "-m", "pyadvent", "mcp", "garden"], subprocess.PIPE
    with hanging_up(print):  # the server would inherit the deafness of nohup
        server = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    with server:

        def send(method, **rest):
            message = {"jsonrpc": "2.0", "method": method, **rest}
            print(json.dumps(message), file=server.stdin, flush=True)

        client = {"capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        send("initialize", id=1, params={"protocolVersion": "2024-11-05", **client})
        assert json.loads(server.stdout.readline())["result"]["protocolVersion"] == "2024-11-05"
        send("notifications/initialized")
        send("tools/call", id=2, params={"name": "command", "arguments": {"text": "n"}})
        assert "flower" in server.stdout.readline()
        if number:
            server.send_signal(number)
        else:
            server.stdout.close()
            send("ping", id=3)
            server.stdin.close()
        assert server.wait(30) == status
        (report,) = server.stderr.read().splitlines()
    assert "commands 1. http" in report


def test_hints_and_reasons_need_the_operators_leave():
    calls = ("no", ("hint", {}), ("why", {"text": "small brick  building"}), "hint")
    _, hint, why, typed = play("cave", *calls)
    assert isinstance(hint, Refused)
    assert isinstance(why, Refused)
    assert "Nudge" not in typed
    _, hint, why, _ = play("cave", *calls, hints=True, why=True)
    assert "Nudge:" in hint
    assert why.startswith("Printed in turn 1 by ")
    assert "LOC = 1 · End of road" in why


def test_why_refuses_words_that_were_not_printed():
    (why,) = play("cave", ("why", {"text": "pitch (dark"}), why=True)
    assert isinstance(why, Refused)
    assert "has not printed that" in why


def test_status_and_map_tell_only_what_the_player_knows():
    *_, status, chart = play("cave", "no", "in", "get lamp", "xyzzy", ("status", {}), ("map", {}))
    assert "Place: too dark to tell\nCarrying: brass lantern\nScore: 32 of 350" in status
    assert "Known: IN to Inside building." in chart
    assert "Last seen: set of keys, small bottle, tasty food." in chart
    assert "debris" not in (status + chart).lower()


def test_the_map_numbers_rooms_of_one_name():
    *_, chart = play("cave", "no", "forest", *["n", "forest"] * 4, ("map", {}))
    assert "\nForest (1)" in chart
    assert "\nForest (2)" in chart
    assert chart.count("(you are here)") == 1


def test_undo_takes_back_one_command_even_the_last_of_a_game():
    undo = ("undo", {})
    replies = play("cave", undo, "no", "quit", "y", "look", undo, "no", "suspend", "y", undo, "no")
    assert "nothing to undo" in replies[0]
    assert replies[3].endswith("The game is over. Use undo or new_game.]")
    assert isinstance(replies[4], Refused)
    assert replies[5].endswith("DO YOU REALLY WANT TO QUIT NOW?")
    assert replies[9].endswith(replies[7])
    assert replies[6] == replies[10] == "OK"


def test_a_seed_is_the_models_to_choose_only_if_the_operator_has_not():
    calls = [("new_game", {"seed": 3}), ("link", {})]
    refusal, link = play("cave", *calls)
    assert "The operator has chosen" in refusal
    assert pyadvent.restore(link).seed == 7
    assert pyadvent.restore(play("cave", *calls, seed=None)[1]).seed == 3
    assert isinstance(play("cave", ("new_game", {"seed": -5}), seed=None)[0], Refused)


@pytest.mark.parametrize("text", ["in\nout", "x" * 200, "北"])
def test_a_line_that_cannot_be_typed_is_refused_with_its_cause(text):
    refusal, status = play("cave", text, ("status", {}))
    assert isinstance(refusal, Refused)
    assert "teletype" in refusal
    assert "Turn: 0" in status


def test_a_program_without_a_lens_is_cut_short_and_keeps_its_source(tmp_path):
    source = tmp_path / "flood.for"
    source.write_text(
        "      DIMENSION SECRET(1)\n    1 ACCEPT *, N\n      X = SECRET(N)\n      DO 2 I=1,5000\n"
        "    2 TYPE *, I\n      GOTO 1\n      END\n"
    )
    flood, fault, chart = play(source, "1", "999999", ("map", {}))
    assert MAX_REPLY < len(flood) < MAX_REPLY + 100
    assert flood.endswith("more characters were printed.]")
    assert "The program failed" in fault
    assert "X = " not in fault
    assert isinstance(chart, Refused)


def test_without_the_extra_the_command_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr("pyadvent.cli.mcp.find_spec", lambda name: None)
    assert main(["mcp"]) == 1
    assert "'.[mcp]'" in capsys.readouterr().err
