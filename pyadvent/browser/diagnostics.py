"""Errors and warnings in a program or a world, as the page's editors get them."""

from typing import Literal, TypedDict

from pyadvent.fortran.diagnostics import Diagnostic


class Problem(TypedDict):
    """Lines and columns count from 1. Line 0 stands for the whole file."""

    file: str
    line: int
    column: int
    length: int
    severity: Literal["error", "warning"]
    message: str


def describe_problem(diagnostic: Diagnostic) -> Problem:
    return {
        "file": diagnostic.file,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "length": diagnostic.length,
        "severity": "error" if diagnostic.severity == "error" else "warning",
        "message": diagnostic.message,
    }
