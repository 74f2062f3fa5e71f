"""The steps from each older format of a certificate to the next.

A step only rewrites. It checks nothing but what it needs in order to do so, and nothing rests on
it: the proof that it gives is checked like any other.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError
from minimax.base.limits import CERTIFICATE_BYTES
from minimax.base.numbers import Indices
from minimax.certificates.codec import Json, decode, encode
from minimax.certificates.packing import width_of
from minimax.online.full_information.proof import Recursion, Round

# A round in version 1: gaps -> (value, a probability for each action or outcome).
Layer = Mapping[Indices, tuple[Fraction, tuple[Fraction, ...]]]

_COPIES = 4  # of a number at once: as an integer, as bytes, as text, and read back


def to_version2(data: dict[str, Json], budget: Budget) -> dict[str, Json]:
    """The rounds of a recursion become arrays. Each value and probability stays just as it was."""
    proof = data.get("proof")
    if data.get("method") != Recursion.method or not isinstance(proof, dict):
        return data
    steps = _ToArrays(budget)
    rounds = {}
    for player in ("learner", "adversary"):
        layers = decode(tuple[Layer, ...], proof.get(player), f"the proof's {player}", budget)
        rounds[player] = [encode(steps.round(layer, player == "learner")) for layer in layers]
    return data | {"proof": proof | rounds}


class _ToArrays:
    """Common denominators can make a file far larger, so the growth is counted as it happens."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.bytes = 0

    def round(self, layer: Layer, is_learner: bool) -> Round:
        states = sorted(layer)
        plays = [layer[gaps][1] for gaps in states]
        if len(set(map(len, states))) != 1:
            raise InputError("a round has no state, or has states of different lengths.")
        if len(set(map(len, plays))) != 1:
            raise InputError("a round has plays of different lengths.")
        values, denominator = self._over_common([layer[gaps][0] for gaps in states])
        weights, totals = zip(*map(self._over_common, plays))
        outcomes = None if is_learner else Integers([list(range(len(plays[0])))] * len(plays))
        return Round(
            self._counted(states),
            self._counted(values),
            denominator,
            self._counted(weights),
            self._counted(totals),
            outcomes,
        )

    def _over_common(self, fractions: Sequence[Fraction]) -> tuple[list[int], int]:
        common = 1
        for denominator in {fraction.denominator for fraction in fractions}:
            common = math.lcm(common, denominator)
            self._require(len(fractions) * common.bit_length() // 8)
        numerators = [f.numerator * (common // f.denominator) for f in self.budget.watch(fractions)]
        return numerators, common

    def _counted(self, entries: Sequence[int] | Sequence[Sequence[int]]) -> Integers:
        """An array, in which each entry takes the room of the longest."""
        integers = Integers(entries)
        self.bytes += integers.array.size * width_of(integers)
        self._require(0)
        return integers

    def _require(self, more: int) -> None:
        self.budget.check()
        self.budget.require(self.bytes + more, "bytes of a certificate", _COPIES)
        if self.bytes + more > CERTIFICATE_BYTES:
            raise LimitError(
                f"In the present format this certificate has over {CERTIFICATE_BYTES:,} bytes, "
                "which is the limit."
            )
