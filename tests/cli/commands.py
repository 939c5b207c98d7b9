import io
from typing import NamedTuple
from unittest import mock

from pyadvent.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def pyadvent_command(*words, typed=b""):
    """Run a command in this process, with `typed` piped in."""
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode() if isinstance(typed, str) else typed))
    stdout, stderr = io.StringIO(), io.StringIO()
    with mock.patch.multiple("sys", stdin=stdin, stdout=stdout, stderr=stderr):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
    return Result(status, stdout.getvalue(), stderr.getvalue())
