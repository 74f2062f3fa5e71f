"""The proof of the worst chance that a user's learner fails."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution
from minimax.core.proof import Cells, Proof
from minimax.evaluation.players.table import Recorded
from minimax.statistical.iid.proof import Cover


@dataclass(frozen=True)
class ScoredPac(Proof):
    """The learner, the `distribution` that is worst for it, and the cells that bound the rest."""

    method = "scored pac"
    learner: Recorded  # a play has a chance for each whole output
    distribution: Distribution
    covers: tuple[Cover, ...]  # for each target, the splits that cut its distributions into pieces
    pieces: tuple[Cells, ...]  # the cells of each piece in turn


PROOFS: tuple[type[Proof], ...] = (ScoredPac,)
