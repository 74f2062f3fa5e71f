"""The proof for a game with partial feedback. Its table of plays also holds a user's learner."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.base.numbers import Distribution, Indices
from minimax.core.proof import Play, Proof

OUT = -1  # the gap of a comparator that can no longer get ahead


@dataclass(frozen=True)
class Tabulated:
    """A learner's plays, by the events so far or, if it ignores their order, by their histogram."""

    ignores_order: bool
    plays: Mapping[Indices, Play]


@dataclass(frozen=True)
class SequenceForm(Proof):
    """Both behaviour strategies of a game with partial feedback.

    The adversary's key is a pair. First comes the past: the learner's events if the adversary is
    adaptive, and its own outcomes if it is oblivious. Then come the comparators' gaps behind the
    leader and, under a budget, the leader's total. Where it has no entry, it plays the first
    outcome that is allowed.

    For pseudo-regret it first draws a `comparator`. All the others are then out from the start.
    """

    method = "sequence form"
    learner: Tabulated
    adversary: Mapping[tuple[Indices, Indices], Distribution]
    comparator: Distribution | None = None


PROOFS: tuple[type[Proof], ...] = (SequenceForm,)
