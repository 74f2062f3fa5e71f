"""The proof for a deterministic learner under partial feedback."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.base.numbers import Indices
from minimax.core.proof import Proof

RULED_OUT = -1  # the deficit of a hidden state that the signals so far cannot lead to


@dataclass(frozen=True)
class Deficits(Proof):
    """For each round, the regret still to come at each vector of deficits, in the table's units.

    A vector has an entry for each hidden state that the round can have, in increasing order.
    """

    method = "deficits"
    values: tuple[Mapping[Indices, int], ...]


PROOFS: tuple[type[Proof], ...] = (Deficits,)
