"""Choosing the dialect of a program that names none."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pyadvent.fortran.check import keep, read
from pyadvent.fortran.diagnostics import Diagnostic, Report, SourceError, feature_of_77
from pyadvent.fortran.source import Source
from pyadvent.rules import DEFAULT, F77, Rules

_MOST_ERRORS = 1000  # that are read past, in search of a feature


class Choice(NamedTuple):
    rules: Rules
    cause: Diagnostic | None = None  # what the default dialect says of it, if that was left

    @property
    def reason(self) -> str:
        """Such as `cave.for:12 has CHARACTER`. It is empty if the default was kept."""
        if not self.cause:
            return ""
        feature = feature_of_77(self.cause.message)
        what = f"has {feature}" if feature else f"does not compile as {DEFAULT.dialect}"
        return f"{self.cause.file}:{self.cause.line} {what}"


class _Trial(Report):
    """Stops at the first thing that only FORTRAN 77 has, and not for other errors."""

    def __init__(self) -> None:
        super().__init__(_MOST_ERRORS)

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic.severity == "error" and feature_of_77(diagnostic.message):
            raise SourceError([diagnostic])
        super().add(diagnostic)


def choose(
    sources: Sequence[Source],
    includes: Mapping[str, str] = MappingProxyType({}),
    needs_main: bool = True,
) -> Choice:
    """It raises nothing, whatever the source. The `check` that follows need not read it again.

    FORTRAN 77 is chosen if an error names one of its features. It is also chosen if it adds no
    error, and takes one away or supplies a missing routine.
    """
    trial = _Trial()
    found = _diagnostics(sources, includes, DEFAULT, trial, needs_main)
    errors = [each for each in found if each.severity == "error"]
    if errors and feature_of_77(errors[0].message):
        return Choice(F77, errors[0])
    calls = [each for each in found if feature_of_77(each.message)]
    if not errors and not calls:
        return Choice(DEFAULT)

    report = Report(_MOST_ERRORS)
    found = _diagnostics(sources, includes, F77, report, needs_main)
    lines = {(each.file, each.line) for each in found if each.severity == "error"}
    causes = [error for error in errors if error.line and (error.file, error.line) not in lines]
    causes += calls if report.undefined < trial.undefined else ()
    if causes and lines <= {(error.file, error.line) for error in errors}:
        return Choice(F77, causes[0])
    return Choice(DEFAULT)


def _diagnostics(
    sources: Sequence[Source],
    includes: Mapping[str, str],
    rules: Rules,
    report: Report,
    needs_main: bool,
) -> list[Diagnostic]:
    try:
        program = read(sources, includes, rules, report, needs_main)
    except SourceError as error:
        return error.diagnostics
    if needs_main:
        keep(sources, includes, program)
    return program.diagnostics
