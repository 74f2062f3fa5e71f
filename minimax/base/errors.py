"""The errors that the package raises on purpose."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol


@dataclass(frozen=True)
class Keyword:
    """An argument that a message names, such as ``time_limit`` or ``realizable=True``."""

    name: str
    value: bool | str | None = None

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value!r}"


class Message(str):
    """A text that knows which of its parts name arguments, so the command can spell them as flags.

    >>> message = Message("Raise ", Keyword("time_limit"), ".")
    >>> message, message.spelled(lambda keyword: "--" + keyword.name)
    ('Raise time_limit.', 'Raise --time_limit.')
    """

    parts: tuple[str | Keyword, ...]

    def __new__(cls, *parts: str | Keyword) -> Message:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def spelled(self, spell: Callable[[Keyword], str]) -> str:
        return "".join(_spelled(part, spell) for part in self.parts)


def _spelled(part: str | Keyword, spell: Callable[[Keyword], str]) -> str:
    if isinstance(part, Keyword):
        return spell(part)
    if isinstance(part, Message):
        return part.spelled(spell)
    return part


class Bounded(Protocol):
    """The ends of a proved interval. A `Solution` has them."""

    @property
    def lower(self) -> Fraction: ...

    @property
    def upper(self) -> Fraction: ...


class MinimaxError(Exception):
    """The base of every error of this package.

    Examples
    --------
    >>> import minimax as mm
    >>> try:
    ...     mm.Problem([])
    ... except mm.MinimaxError as error:
    ...     print(error)
    loss is empty, but it needs at least one row and one column.
    """

    @property
    def message(self) -> Message:
        """The error's text, with the arguments that it names."""
        if self.args and isinstance(self.args[0], Message):
            return self.args[0]
        return Message(str(self))


class InputError(MinimaxError, ValueError):
    """An argument or a file breaks a rule. The message names the place.

    Examples
    --------
    >>> import minimax as mm
    >>> mm.seq_value(mm.problems.prediction(), 0)
    Traceback (most recent call last):
    minimax.base.errors.InputError: n is 0, but it must be a whole number of at least 1.
    """


class CertificateError(MinimaxError):
    """A certificate is damaged, or does not prove what it claims. The message names the step.

    Examples
    --------
    >>> import dataclasses, minimax as mm
    >>> mm.verify(dataclasses.replace(mm.matrix_game([[1]], gains=False), upper=0))
    Traceback (most recent call last):
    minimax.base.errors.CertificateError: Upper bound: the claim is 0, but the proof gives only 1.
    """


class LimitError(MinimaxError):
    """A job is past a limit of time, memory, size or precision.

    Parameters
    ----------
    message
        Which limit it is, and a way forward.
    partial
        The best proved `Solution` so far, or ``None``. It is kept as the attribute ``partial``.

    Examples
    --------
    >>> import minimax as mm
    >>> try:
    ...     mm.seq_value(mm.problems.log_loss(), 1, tol=0)  # the value is ln 2
    ... except mm.LimitError as error:
    ...     print(f"{error.partial:.6f}")
    0.693147
    """

    def __init__(self, message: str, partial: Bounded | None = None) -> None:
        super().__init__(message)
        self.partial = partial


class _Short(reprlib.Repr):
    def repr_Fraction(self, value: object, level: int) -> str:
        text = str(value)
        return text if len(text) <= self.maxother else text[: self.maxother] + "..."


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxtuple = _SHORT.maxlist = 12


def show(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        return _SHORT.repr(value)
    except ValueError:
        return "<a very long number>"
