"""Choosing the dialect of a program that names none."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pyadvent.fortran.check import keep, read
from pyadvent.fortran.diagnostics import Diagnostic, Report, SourceError, feature_of_77
from pyadvent.fortran.source import Source
from pyadvent.rules import DEFAULT, F77, Rules


class Choice(NamedTuple):
    rules: Rules
    cause: Diagnostic | None = None  # the error that the default dialect gives, if it was left

    @property
    def reason(self) -> str:
        """Such as `cave.for:12 has CHARACTER`. It is empty if the default was kept."""
        if not self.cause:
            return ""
        feature = feature_of_77(self.cause.message)
        what = f"has {feature}" if feature else f"does not compile as {DEFAULT.dialect}"
        return f"{self.cause.file}:{self.cause.line} {what}"


class _Trial(Report):
    """Stops at the first thing that only FORTRAN 77 has."""

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic.severity == "error" and feature_of_77(diagnostic.message):
            raise SourceError([diagnostic])
        super().add(diagnostic)


def choose(
    sources: Sequence[Source],
    includes: Mapping[str, str] = MappingProxyType({}),
    needs_main: bool = True,
) -> Choice:
    """The default for any program that compiles in it. It raises nothing, whatever the source.

    Otherwise FORTRAN 77 is chosen if an error names one of its features, or if it takes errors away
    and adds none. The `check` that follows does not read a correct program again.
    """
    errors = _errors(sources, includes, DEFAULT, _Trial(), needs_main)
    if not errors:
        return Choice(DEFAULT)
    if feature_of_77(errors[0].message):
        return Choice(F77, errors[0])
    later = _errors(sources, includes, F77, Report(), needs_main)
    lines = {(error.file, error.line) for error in later}
    cured = [error for error in errors if error.line and (error.file, error.line) not in lines]
    if cured and lines <= {(error.file, error.line) for error in errors}:
        return Choice(F77, cured[0])
    return Choice(DEFAULT)


def _errors(
    sources: Sequence[Source],
    includes: Mapping[str, str],
    rules: Rules,
    report: Report,
    needs_main: bool,
) -> list[Diagnostic]:
    try:
        program = read(sources, includes, rules, report, needs_main)
    except SourceError as error:
        return [each for each in error.diagnostics if each.severity == "error"]
    if needs_main:
        keep(sources, includes, program)
    return []
