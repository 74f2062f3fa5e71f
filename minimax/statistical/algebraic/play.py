"""Plays the listed strategies, which are as near the true ones as the interval is narrow."""

from __future__ import annotations

from minimax.base.budget import Limits
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.core.reduction import Reduction
from minimax.statistical.algebraic.proof import Root
from minimax.statistical.algebraic.removals import Shrinking
from minimax.statistical.iid import play
from minimax.statistical.iid.proof import Sample, Substituted
from minimax.statistical.questions import IidQuestion


def strategies(question: IidQuestion, proof: Root, limits: Limits) -> Strategies:
    """The learner draws a substitute for each outcome that was removed, as in `iid`."""
    table = question.table
    actions = Shrinking.of("action", len(table.loss), proof.removals)
    comparators = Shrinking.of("comparator", len(table.reference), proof.removals)
    outcomes = Shrinking.of("outcome", table.outcome_count, proof.removals)
    substitutes = {z: mix for z, mix in enumerate(outcomes.mixtures) if z not in outcomes.kept}
    reduction = Reduction(actions.kept, comparators.kept, tuple(range(len(outcomes.kept))), ())
    sample = Sample(reduction, proof.saddle.learner, proof.saddle.prior, covers=())
    return play.PLAYER.strategies(question, Substituted(substitutes, sample), limits)


PLAYER = Player(strategies)
