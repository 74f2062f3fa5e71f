"""The proof for a stochastic adversary in a finite online game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.base.numbers import Histogram, Indices
from minimax.core.proof import Cells, Play, Prior, Proof


@dataclass(frozen=True)
class Simplex:
    """Outcomes whose projections span a simplex, and the cells that bound the regret on it."""

    outcomes: Indices
    cells: tuple[Cells, ...]  # a tree for each comparator


@dataclass(frozen=True)
class Stochastic(Proof):
    """A learner, the simplices that bound its regret, and a prior that bounds every learner's.

    The learner's keys are counts of the forms. Form 0 is the set of all outcomes, and the others
    are numbered as they first appear, action by action. Where the learner has no entry, it takes
    the first action of each context.
    """

    method = "counts"
    learner: Mapping[Histogram, Play]
    prior: Prior
    simplices: tuple[Simplex, ...]


PROOFS: tuple[type[Proof], ...] = (Stochastic,)
