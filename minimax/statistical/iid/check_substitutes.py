"""The check that removing some rows and outcomes leaves V^iid of a randomised learner as it is.

A removed row has a *mixture* of kept rows that is nowhere larger. A learner loses nothing by
playing the mixture in place of such an action, and such a comparator is never the only best one.

A removed outcome has a *substitute*: a distribution over the kept outcomes. Its *surplus* for a row
is the row's loss on it, less the row's mean loss on the substitute. Suppose that every decision
and every comparator has the same surplus. A learner that redraws each removed outcome sees a sample
from some P' on the kept outcomes, and its excess risk under P is that under P'. So an upper bound
for the smaller game holds for the whole one. A lower bound holds since nature only gains choices.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, Rows
from minimax.checking.basics import check_distribution, dot, require
from minimax.checking.game import Game
from minimax.core.question import Question


def without_dominated(
    question: Question,
    full: Game,
    actions: Mapping[int, Distribution],
    comparators: Mapping[int, Distribution],
    budget: Budget,
) -> Game:
    """The game on the rows that are kept, once each mixture is checked."""
    # A comparator also allows the distributions that it fits.
    require(not (comparators and question.realizable), "Mixture", "no hypothesis may go")
    kept = _kept_rows(full.loss, full.action_context, actions, budget)
    rivals = _kept_rows(full.reference, [0] * len(full.reference), comparators, budget)
    return full.part(kept, rivals, tuple(range(full.outcome_count)))


def _kept_rows(
    rows: Rows, contexts: Sequence[int], mixtures: Mapping[int, Distribution], budget: Budget
) -> Indices:
    """The rows that stay, once each of the others is seen to be dominated within its context."""
    require(set(mixtures) <= set(range(len(rows))), "Mixture", "there is no such row")
    kept = tuple(i for i in range(len(rows)) if i not in mixtures)
    columns = list(zip(*(rows[i] for i in kept)))
    for row, mixture in budget.watch(mixtures.items()):
        check_distribution(mixture, len(kept), "Mixture")
        used = {contexts[i] for i, weight in zip(kept, mixture) if weight}
        require(used == {contexts[row]}, "Mixture", "it uses an action of another context")
        is_below = all(dot(mixture, column) <= own for column, own in zip(columns, rows[row]))
        require(is_below, "Mixture", "it is larger than its row somewhere")
    return kept


def without_interior(
    question: Question, full: Game, substitutes: Mapping[int, Distribution], budget: Budget
) -> Game:
    """The game on the outcomes that are kept, once each substitute is checked."""
    if not substitutes:
        return full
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
