"""Reading the numbers that tune a learner."""

from __future__ import annotations

import sys
from collections.abc import Callable
from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.base.numbers import Number, rational
from minimax.core.histories import require_function

Rate = Number | Callable[[int], Number]  # a number, or one for each round t = 1, 2, ...


def nonnegative(value: object, name: str) -> Fraction:
    number = rational(value, name)
    if number < 0:
        raise InputError(f"{name} is {show(value)}, but it must be at least 0.")
    return number


def probability(value: object, name: str) -> Fraction:
    number = rational(value, name)
    if not 0 <= number <= 1:
        raise InputError(f"{name} is {show(value)}, but it must be at least 0 and at most 1.")
    return number


def as_float(number: Fraction, name: str) -> float:
    if abs(number) > sys.float_info.max:
        raise InputError(f"{name} is too large for a float, in which this learner computes.")
    return float(number)


class Schedule:
    """A checked number for each round t = 1, 2, ..."""

    def __init__(
        self, given: Rate, name: str, read: Callable[[object, str], Fraction] = nonnegative
    ) -> None:
        self._name, self._read = name, read
        self._known: dict[int, Fraction] = {}
        self.fixed: Fraction | None = None
        if callable(given):
            require_function(given, name, "the round")
            self._function = given
        else:
            self.fixed = read(given, name)
        # What a round adds to the clock in a learner's state. With a fixed number the clock stands
        # still, so that the states of different rounds can be equal.
        self.tick = int(self.fixed is None)

    def __call__(self, t: int) -> Fraction:
        if self.fixed is not None:
            return self.fixed
        if t not in self._known:
            self._known[t] = self._asked_twice(t)
        return self._known[t]

    def in_floats(self, t: int) -> float:
        return as_float(self(t), self._name)

    def _asked_twice(self, t: int) -> Fraction:
        where = f"{self._name}({t})"
        first, second = self._function(t), self._function(t)
        number = self._read(first, where)
        if number != self._read(second, where):
            raise InputError(
                f"{where} is {show(first)} at one call and {show(second)} at another, "
                "but it must be a function of the round alone."
            )
        return number
