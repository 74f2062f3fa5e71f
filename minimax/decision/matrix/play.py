"""Plays the strategies of a matrix game. The only history is the empty one."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.base.budget import Limits
from minimax.base.numbers import Distribution, point_mass
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.decision.matrix.proof import Equilibrium
from minimax.decision.questions import MatrixQuestion


def strategies(question: MatrixQuestion, proof: Equilibrium, limits: Limits) -> Strategies:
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


PLAYER = Player(strategies)
