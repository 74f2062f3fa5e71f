"""Plays the strategies of a matrix game, whose only history is empty, or a table's minimax rule."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.errors import CertificateError
from minimax.base.numbers import Distribution, point_mass
from minimax.core.columns import column_names
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.problem import Problem
from minimax.core.proof import Moment, Strategies
from minimax.decision.matrix.proof import Equilibrium, PlainRisk
from minimax.decision.questions import MatrixQuestion, RiskQuestion


def strategies(
    question: MatrixQuestion | RiskQuestion, proof: Equilibrium | PlainRisk, limits: Limits
) -> Strategies:
    if isinstance(question, MatrixQuestion) and isinstance(proof, Equilibrium):
        return _played_once(question, proof)
    if isinstance(question, RiskQuestion) and isinstance(proof, PlainRisk):
        return _after_a_sample(question, proof)
    raise CertificateError("Strategies: the proof is not one for this question.")


def _played_once(question: MatrixQuestion, proof: Equilibrium) -> Strategies:
    histories = Histories(question)

    def learner(history: Sequence[Label]) -> Distribution:
        histories.learner(history)  # refuses any other history
        return proof.learner

    def adversary(history: Sequence[Label]) -> Distribution:
        histories.adversary(history)
        return proof.adversary

    def reply(history: Sequence[Label], decision: Label) -> Distribution:
        """The first of the worst columns for this decision."""
        histories.adversary(history)
        (chosen,) = histories.actions(decision)
        loss = question.problem.loss
        row = list(loss[chosen])
        if question.regret:
            row = [cell - min(column) for cell, column in zip(row, zip(*loss))]
        return point_mass(row.index(max(row)), len(row))

    return Strategies(learner, adversary if question.randomized else reply)


def _after_a_sample(question: RiskQuestion, proof: PlainRisk) -> Strategies:
    """As in `iid_value`, the rule is a function of the sample."""
    histories, names = Histories(question), column_names(question.problem_as(Problem).decisions)

    def learner(sample: Sequence[Label]) -> Distribution:
        histories.learner(sample)  # refuses what is no sample of n outcomes
        return proof.rule

    def moments(budget: Budget) -> list[Moment]:
        return [Moment("learner", None, "any sample", dict(zip(names, proof.rule)))]

    prior = ((Fraction(1), proof.distribution),)
    return Strategies(learner, prior=lambda: prior, ignores_order=True, moments=moments)


PLAYER = Player(strategies)
