"""The errors that the package raises on purpose."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minimax.model.solution import Solution


class MinimaxError(Exception):
    """The base of every error of this package."""


class InputError(MinimaxError, ValueError):
    """An argument or a file breaks a rule. The message names the place."""


class CertificateError(MinimaxError):
    """A certificate is damaged, or does not prove what it claims."""


class LimitError(MinimaxError):
    """A job is past a limit of time, memory, size or precision.

    ``partial`` is the best proved `Solution` so far, or ``None``.
    """

    def __init__(self, message: str, partial: Solution | None = None) -> None:
        super().__init__(message)
        self.partial = partial


class _Short(reprlib.Repr):
    def repr_Fraction(self, value: object, level: int) -> str:
        return str(value) if len(str(value)) <= self.maxother else str(value)[: self.maxother] + "..."


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxtuple = _SHORT.maxlist = 12


def show(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        return _SHORT.repr(value)
    except ValueError:
        return "<a very long number>"
