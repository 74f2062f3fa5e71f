"""Plays the strategies of an online convex game."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from minimax.base.budget import Limits
from minimax.base.numbers import Distribution, Histogram, histogram
from minimax.convex.sequential.proof import ConvexRecursion
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.proof import Play, Strategies, entry
from minimax.core.question import Question


def learner_of(
    question: Question, point_after: Callable[[Histogram], Play]
) -> Callable[[Sequence[Label]], Play]:
    """A rule on histograms, as a learner that reads histories in the user's labels."""
    histories = Histories(question)
    k = len(question.problem.outcomes)

    def learner(history: Sequence[Label]) -> Play:
        return point_after(histogram(histories.learner(history), k))

    return learner


def strategies(question: Question, proof: ConvexRecursion, limits: Limits) -> Strategies:
    histories = Histories(question)
    k = len(question.problem.outcomes)

    def adversary(history: Sequence[object], *decision: object) -> Distribution:
        """The adversary's chances. It ignores the learner's point, which the history fixes."""
        outcomes = [z for _, z in histories.adversary(history)]
        weights, _ = entry(proof.floors, histogram(outcomes, k))
        return weights

    learner = learner_of(question, functools.partial(entry, proof.points))
    return Strategies(learner, adversary, ignores_order=True)


PLAYER = Player(strategies)
