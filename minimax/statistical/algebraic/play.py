"""Plays the listed strategies, which are as near the true ones as the interval is narrow."""

from __future__ import annotations

from minimax.base.budget import Limits
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.statistical.algebraic.proof import Root
from minimax.statistical.iid import play
from minimax.statistical.iid.proof import Sample, Substituted
from minimax.statistical.questions import IidQuestion


def strategies(question: IidQuestion, proof: Root, limits: Limits) -> Strategies:
    removals, saddle = proof.removals, proof.saddle
    sample = Sample(removals.reduction, saddle.learner, saddle.prior, covers=())
    as_iid = Substituted(removals.substitutes, sample, removals.actions, removals.comparators)
    return play.strategies(question, as_iid, limits)


PLAYER = Player(strategies)
