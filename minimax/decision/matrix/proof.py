"""The proof for one matrix game."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution
from minimax.core.proof import Proof


@dataclass(frozen=True)
class Equilibrium(Proof):
    """The two strategies of a matrix game: a distribution on the rows, and one on the columns.

    A deterministic learner's is all on one row, and the adversary's is then a worst case for it.
    """

    method = "equilibrium"
    learner: Distribution
    adversary: Distribution


PROOFS: tuple[type[Proof], ...] = (Equilibrium,)
