"""The worker's one door into Python: JSON requests in, plain data out.

A request is `{"id", "method": "AREA.FUNCTION", "params": {...}}`. An area is a module of this
package, imported on first use, and its `__all__` lists the functions that the page may call.
The reply is `{"id", "result"}` or `{"id", "error": {"kind", "message"}}`, where `kind` is the
name of the error's class.
"""

import json
from importlib import import_module
from typing import Any

from pyadvent.errors import Error


def handle(request_text: str) -> str:
    """Answer one request. A bug of ours is not caught: it rises to the worker."""
    request = json.loads(request_text)
    reply: dict[str, Any] = {"id": request["id"]}
    try:
        reply["result"] = _call(request["method"], request.get("params") or {})
    except Error as error:
        reply["error"] = {"kind": type(error).__name__, "message": str(error)}
    return json.dumps(reply, separators=(",", ":"))


def _call(method: str, params: dict[str, Any]) -> object:
    area_name, _, name = method.partition(".")
    area = import_module(f"{__name__}.{area_name}")
    if name not in area.__all__:
        raise LookupError(f"{method} is not open to the page")
    return getattr(area, name)(**params)
