"""The smallest table that is known to have the same V^iid, and the record of the way to it."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.budget import Budget
from minimax.core.reduction import Reduction
from minimax.core.table import Table
from minimax.numerics.reduction import unreduced, with_symmetries
from minimax.statistical.iid import method_choice, relaxation
from minimax.statistical.iid.dominance import Mixtures, without_dominated
from minimax.statistical.iid.proof import Sample, Substituted
from minimax.statistical.iid.substitutes import Substitutes, without_interior
from minimax.statistical.iid.variables import merged_evenly, require_cells
from minimax.statistical.questions import IidQuestion


@dataclass(frozen=True)
class Reduced:
    """What is left after three steps, each of which speaks of the table that the last one left."""

    table: Table
    actions: Mixtures  # first the dominated rows go
    comparators: Mixtures
    substitutes: Substitutes  # then the interior outcomes
    reduction: Reduction  # and then equal rows and columns merge

    def proof(self, rest: Sample) -> Sample | Substituted:
        """The proof for the user's game, from one for this table."""
        if self.actions or self.comparators or self.substitutes:
            return Substituted(self.substitutes, rest, self.actions, self.comparators)
        return rest


def reduced(question: IidQuestion, budget: Budget) -> Reduced:
    """The question's table made small. It is refused if even that is too large for the memory."""
    table, actions, comparators = without_dominated(question.table_within(budget), budget)
    if question.distributions:
        # Equal columns can tell the listed distributions apart, and a symmetry can leave the list.
        require_cells(table, question.n, budget)
        return Reduced(table, actions, comparators, {}, unreduced(table))

    substitutes: Substitutes = {}
    if not question.realizable:
        table, substitutes = without_interior(table, budget)
    reduction = merged_evenly(table, budget)
    small = table.reduced(reduction)
    if method_choice.suits_squares(len(small.face(0)), question.n):
        relaxation.require_room(small, question.n, budget)
    else:
        require_cells(small, question.n, budget)
    reduction = with_symmetries(table, reduction, budget)
    return Reduced(small, actions, comparators, substitutes, reduction)
