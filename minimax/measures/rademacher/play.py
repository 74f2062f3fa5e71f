"""Gives the sample or the distribution that attains a Rademacher complexity."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.errors import InputError
from minimax.core.columns import column_names
from minimax.core.method import Player
from minimax.core.proof import History, Moment, Strategies
from minimax.measures.questions import RademacherQuestion
from minimax.measures.rademacher.proof import GivenData, WorstDistribution, WorstSample


def no_learner(history: History) -> None:
    raise InputError("A Rademacher complexity has no learner. Its `witness` attains it.")


def strategies(
    question: RademacherQuestion, proof: GivenData | WorstSample | WorstDistribution, limits: Limits
) -> Strategies:
    names = column_names(question.points)
    chances = proof.distribution if isinstance(proof, WorstDistribution) else question.distribution
    if chances is not None:
        drawn = Moment("adversary", None, "chance", dict(zip(names, chances)))
        return Strategies(no_learner, witness=chances, moments=lambda budget: [drawn])
    counts = proof.counts if isinstance(proof, WorstSample) else question.counts or ()
    sample = tuple(point for point, count in zip(question.points, counts) for _ in range(count))
    shares = [Fraction(count, question.n) for count in counts]
    chosen = Moment("adversary", None, "share of the sample", dict(zip(names, shares)))
    return Strategies(no_learner, witness=sample, moments=lambda budget: [chosen])


PLAYER = Player(strategies)
