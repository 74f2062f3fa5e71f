"""The proof of the worst risk of a user's learner."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from minimax.base.numbers import Distribution, Indices
from minimax.core.proof import Proof
from minimax.evaluation.players.table import Recorded
from minimax.online.stochastic.proof import Simplex
from minimax.statistical.iid.proof import Cover


@dataclass(frozen=True)
class Scored(Proof):
    """The learner, the `distribution` that is worst for it, and the `covers` that bound the rest.

    The other fields are filled only in a saved proof about an online learner, which
    `evaluation.migration` rewrites when it is loaded.
    """

    method = "scored"
    learner: Recorded
    distribution: Distribution | None
    covers: tuple[Cover, ...]
    sequence: Indices | None = None
    # An outcome for each key of the learner and histogram of outcomes, or the first if none is.
    replies: Mapping[tuple[Indices, Indices], int] = field(default_factory=dict)
    simplices: tuple[Simplex, ...] = ()


PROOFS: tuple[type[Proof], ...] = (Scored,)
