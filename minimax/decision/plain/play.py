"""Plays a plain table's minimax rule. As in `iid_value`, it is a function of the sample."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.numbers import Distribution
from minimax.core.columns import column_names
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.problem import Problem
from minimax.core.proof import History, Moment, Strategies
from minimax.decision.plain.proof import PlainRisk
from minimax.decision.questions import RiskQuestion


def strategies(question: RiskQuestion, proof: PlainRisk, limits: Limits) -> Strategies:
    problem, histories = question.problem, Histories(question)
    assert isinstance(problem, Problem)

    def learner(sample: History) -> Distribution:
        histories.learner(sample)  # refuses what is no sample of n outcomes
        return proof.rule

    def moments(budget: Budget) -> Iterator[Moment]:
        play = dict(zip(column_names(problem.decisions), proof.rule))
        yield Moment("learner", None, "any sample", play)

    prior = ((Fraction(1), proof.distribution),)
    return Strategies(learner, prior=lambda: prior, ignores_order=True, moments=moments)


PLAYER = Player(strategies)
