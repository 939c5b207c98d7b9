"""The dispatcher, and the client that is generated from the handlers."""

import subprocess
import sys
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

import pytest

from pyadvent.browser.dispatcher import decode, encode
from pyadvent.browser.protocol import Handler, Task
from sitebuild.protocol import UnsupportedType, generate
from tests.browser.client import Client, Refused


class Span(NamedTuple):
    first: int
    last: int


class Tree(TypedDict):
    """A node, with */ in its comment."""

    kind: Literal["leaf", "fork"]
    children: "list[Tree]"
    span: "NotRequired[Span | None]"


class Loose(TypedDict):
    anything: dict[str, Any]


def grow(session: object, files: dict[str, bytes], depth: int = 1) -> Task[float, Tree]:
    yield 0.5


def clear(session: object) -> None:
    pass


def peek(session: object) -> Loose:
    pass


def test_the_client_has_each_handlers_types():
    files = generate({"area.grow": Handler(grow, True), "area.clear": Handler(clear, False)}, [])
    requests, client = files["index.ts"].split("interface Requests")[1].split("interface Client")
    assert "clear(): Promise<void>;" in requests
    assert "grow" not in requests
    assert (
        "grow(params: { files: Readonly<Record<string, Uint8Array<ArrayBuffer>>>; depth?: number },"
        f' onProgress?: (progress: number) => void): Promise<import("./{__name__}").Tree>;'
    ) in client
    types = files[f"{__name__}.ts"].replace(f'import("./{__name__}").', "")
    assert types.split("\n\n")[1:] == [
        "/** A node, with * / in its comment. */\n"
        "export interface Tree {\n"
        '  readonly kind: "leaf" | "fork";\n'
        "  readonly children: ReadonlyArray<Tree>;\n"
        "  readonly span?: Span | null;\n"
        "}",
        "export type Span = readonly [first: number, last: number];\n",
    ]


def test_a_type_that_says_nothing_fails_the_build():
    with pytest.raises(UnsupportedType, match=r"area\.peek: Loose: typing\.Any cannot be sent"):
        generate({"area.peek": Handler(peek, False)}, [])


def test_an_error_for_the_user_is_a_reply_and_only_handlers_can_be_called():
    with pytest.raises(Refused) as refusal:
        Client().call("opening.start", name="zork")
    assert refusal.value.kind == "UnknownProgram"
    with pytest.raises(LookupError):
        Client().call("library.describe_entry")


def test_a_task_that_has_failed_makes_way_for_the_next():
    client = Client()
    client.call("opening.start", name="cave")
    with pytest.raises(Refused, match="nothing to undo"):
        client.call("game.undo")
    assert client.call("game.play", input={"kind": "continue"})["kind"] == "played"


def test_bytes_travel_beside_the_json_whatever_a_file_is_called():
    message = {"files": {"$bytes": b"\0\xff", "a.for": b""}, "texts": {"$bytes": "0"}}
    assert decode(*encode(message)) == message


def test_the_first_prompt_loads_no_panels_area():
    script = "import sys, pyadvent.browser.warm_up as w; w.warm_up(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pyadvent.browser.game" in loaded
    assert [name for name in loaded if "inspector" in name or "mapping" in name] == []
