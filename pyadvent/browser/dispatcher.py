"""Answer the page's messages. The page's side is `web/worker/client.ts`.

| Message | Does | Reply |
|---|---|---|
| `{"method", "params"}` | Calls a request | `{"result"}` |
| `{"method", "params", "seconds"}` | Starts a task, and runs it so long | that, or `{"progress"}` |
| `{"seconds"}` | Runs the task so much longer | the same |
| `{}` | Cancels the task | `{"result": null}` |

Any of them may get `{"error": {"kind", "message"}}`, where `kind` is the name of the error's
class. A reply repeats its message's `id`. Bytes travel beside the JSON as attachments, and
`{"$bytes": N}` stands for the Nth.
"""

import json
from collections.abc import Generator, Sequence
from importlib import import_module
from time import monotonic
from typing import Any

from pyadvent.browser.protocol import HANDLERS, Task
from pyadvent.browser.session import Session
from pyadvent.errors import Error, NotDownloaded

_BYTES = "$bytes"


class Dispatcher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._task: Task[object, object] | None = None

    def handle(self, text: str, attachments: Sequence[bytes] = ()) -> tuple[str, list[bytes]]:
        """Answer one message. A bug of ours is not caught: it rises to the worker."""
        message = decode(text, attachments)
        try:
            reply = self._answer(message)
        except (Error, NotDownloaded) as error:
            reply = {"error": {"kind": type(error).__name__, "message": str(error)}}
        return encode({"id": message["id"], **reply})

    def _answer(self, message: dict[str, Any]) -> dict[str, object]:
        method = message.get("method")
        if method is None:
            return self._run_slice(message["seconds"]) if "seconds" in message else self._cancel()
        import_module(f"{__package__}.{method.partition('.')[0]}")
        handler = HANDLERS[method]
        result = handler.function(self._session, **message["params"])
        if not handler.is_task:
            return {"result": result}
        assert isinstance(result, Generator)
        self._cancel()  # There is none, unless a bug kept its progress from the page.
        self._task = result
        return self._run_slice(message["seconds"])

    def _run_slice(self, seconds: float) -> dict[str, object]:
        task, self._task = self._task, None  # If it raises, it is over.
        assert task is not None
        deadline = monotonic() + seconds
        try:
            progress = next(task)
            while monotonic() < deadline:
                progress = next(task)
        except StopIteration as end:
            return {"result": end.value}
        self._task = task
        return {"progress": progress}

    def _cancel(self) -> dict[str, object]:
        task, self._task = self._task, None
        if task is not None:
            task.close()
        return {"result": None}


def encode(message: object) -> tuple[str, list[bytes]]:
    attachments: list[bytes] = []

    def attach(value: object) -> dict[str, int]:
        if not isinstance(value, bytes):
            raise TypeError(f"A {type(value).__name__} cannot be sent to the page.")
        attachments.append(value)
        return {_BYTES: len(attachments) - 1}

    return json.dumps(message, separators=(",", ":"), default=attach), attachments


def decode(text: str, attachments: Sequence[bytes]) -> Any:
    def detach(value: dict[str, object]) -> object:
        number = value.get(_BYTES)
        return attachments[number] if isinstance(number, int) else value

    return json.loads(text, object_hook=detach if attachments else None)
