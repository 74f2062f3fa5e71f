"""The check that removing some outcomes leaves V^iid of a randomised learner as it is.

A removed outcome has a *substitute*: a distribution over the kept outcomes. Its *surplus* for a row
is the row's loss on it, less the row's mean loss on the substitute. Suppose that every decision
and every comparator has the same surplus. A learner that redraws each removed outcome sees a sample
from some P' on the kept outcomes, and its excess risk under P is that under P'. So an upper bound
for the smaller game holds for the whole one. A lower bound holds since nature only gains choices.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.checking.basics import check_distribution, dot, require
from minimax.checking.game import Game
from minimax.core.question import Question


def without_interior(
    question: Question, full: Game, substitutes: Mapping[int, Distribution], budget: Budget
) -> Game:
    """The game on the outcomes that are kept, once each substitute is checked."""
    # P' might not be allowed.
    require(not question.distributions, "Substitute", "P is confined, so no outcome may go")
    require(not question.realizable, "Substitute", "P is realizable, so no outcome may go")
    require(
        set(substitutes) <= set(range(full.outcome_count)), "Substitute", "there is no such outcome"
    )

    actions, comparators = range(len(full.loss)), range(len(full.reference))
    kept = tuple(z for z in range(full.outcome_count) if z not in substitutes)
    game = full.part(tuple(actions), tuple(comparators), kept)
    for z, substitute in budget.watch(substitutes.items()):
        check_distribution(substitute, len(kept), "Substitute")
        # A decision takes one action in each context, so its surplus is the sum of theirs.
        of_decisions: list[Fraction | int] = []
        for own, _ in full.contexts:
            surpluses = {full.loss[a][z] - dot(substitute, game.loss[a]) for a in own}
            require(len(surpluses) == 1, "Substitute", "it favours one decision over another")
            of_decisions += surpluses
        surpluses = {full.reference[f][z] - dot(substitute, game.reference[f]) for f in comparators}
        require(surpluses == {sum(of_decisions)}, "Substitute", "it changes a comparator's lead")
    return game
