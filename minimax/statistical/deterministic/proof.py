"""The proof of V^iid for a deterministic learner."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.base.numbers import Distribution, Histogram, Indices
from minimax.core.proof import Proof
from minimax.statistical.iid.proof import Cover


@dataclass(frozen=True)
class Assignment(Proof):
    """A deterministic learner with its worst risk, and a bad distribution for every other."""

    method = "assignment"
    learner: Mapping[Histogram, Indices]  # how many of the orderings go to each action
    covers: tuple[Cover, ...]
    distributions: tuple[Distribution, ...]
    refutations: Indices  # for every learner in lexicographic order, a position in `distributions`


PROOFS: tuple[type[Proof], ...] = (Assignment,)
