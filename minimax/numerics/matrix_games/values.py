"""The exact values that the games of a batch look up."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats, Ints
from minimax.numerics.integers import Short, ratio, wrapped


class Exact:
    """Fractions over one `denominator`, each of which is a few times `size` for each round at most.

    Attributes
    ----------
    floats
        The values divided by `size`, within four roundings, and 2^-1074 for underflow.
    residues
        The numerators modulo 2^64. They are kept only while the denominator is below `Short.LIMIT`.
    """

    def __init__(self, count: int, size: int) -> None:
        self.size = size
        self.denominator = 1
        self.floats = np.zeros(count)
        self.residues = np.zeros(count, dtype=np.int64)
        self._long: Exacts = np.zeros(count, dtype=object)  # the numerators, unless they are short
        self._short = False

    def put(self, places: Ints, numerators: Exacts | Short) -> None:
        """Set some values. Those that are read together must be put in the same form."""
        self._short = isinstance(numerators, Short)
        if isinstance(numerators, Short):
            # Two roundings in `Short.floats`, one in the conversion and one in the division.
            self.floats[places] = numerators.floats / float(self.denominator * self.size)
            self.residues[places] = numerators.residues
            return
        self._long[places] = numerators
        self.floats[places] = ratio(numerators, self.denominator * self.size)
        if self.denominator < Short.LIMIT:
            self.residues[places] = wrapped(numerators)

    def numerators(self, places: Ints) -> Exacts:
        """Some numerators, as Python integers."""
        if not self._short:
            return self._long.take(places)
        # Six roundings of a number below 2^110 are less than the 2^62 that `Short` allows.
        estimates = self.floats.take(places) * float(self.denominator * self.size)
        return Short(estimates, self.residues.take(places)).long()

    def copy(self, targets: Ints, sources: Ints) -> None:
        self.floats[targets] = self.floats[sources]
        self.residues[targets] = self.residues[sources]
        if not self._short:
            self._long[targets] = self._long[sources]

    def release(self, places: Ints) -> None:
        """Free the memory of numerators that will not be read again."""
        self._long[places] = 0


class Payoffs(NamedTuple):
    """The vector ``w = values[places] - shift`` of each game. No shift is larger than the size."""

    values: Exact
    places: Ints  # [outcome, game]
    shift: Array  # [outcome, game]

    def of(self, games: Ints) -> Payoffs:
        return Payoffs(self.values, self.places[:, games], self.shift[:, games])

    def floats(self) -> Floats:
        """w over the size. A value is at most |w| + 1, so the error is below ``5 u (|w| + 2)``."""
        return shifted(self.values.floats, self.places, self.shift, self.values.size)

    def numerators(self) -> Exacts:
        """w times the denominator, as Python integers."""
        shift = self.shift.astype(object) * self.values.denominator
        return self.values.numerators(self.places) - shift

    def residues(self) -> tuple[Ints, np.int64]:
        """The numerators and the denominator, modulo 2^64."""
        denominator = np.int64((self.values.denominator + 2**63) % 2**64 - 2**63)
        shift = wrapped(self.shift) * denominator
        return self.values.residues.take(self.places) - shift, denominator


def shifted(values: Floats, places: Ints, shift: Array, size: int) -> Floats:
    """``values[places] - shift / size`` in floats. This adds an error of ``3 u + u |result|``."""
    result = values.take(places, mode="clip")  # the quickest mode
    if size == 1:
        result -= shift
    else:
        result -= ratio(shift, size)
    return result
