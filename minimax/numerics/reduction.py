"""Merging the equal rows and equal columns of a table."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.reduction import Reduction
from minimax.core.table import TABLE_ADVICE, Table, numbered
from minimax.numerics.symmetry import Matcher


def unreduced(table: Table) -> Reduction:
    """The reduction that keeps everything."""
    return Reduction(
        actions=tuple(range(len(table.loss))),
        comparators=tuple(range(len(table.reference))),
        classes=tuple(range(table.outcome_count)),
        symmetries=(),
    )


def merged(table: Table, budget: Budget | None = None) -> Reduction:
    """Merge what is equal. This is sound if the learner sees the outcome and P is not confined."""
    budget = budget or Budget()
    actions = zip(table.action_context, table.loss)
    comparators = zip(table.reference, table.fits or table.reference)
    columns = zip(table.outcome_context, *table.loss, *table.reference, *(table.fits or ()))
    return Reduction(
        actions=_distinct(budget.watch(actions, TABLE_ADVICE)),
        comparators=_distinct(budget.watch(comparators, TABLE_ADVICE)),
        classes=numbered(budget.watch(columns, TABLE_ADVICE)),
        symmetries=(),
    )


def with_symmetries(table: Table, reduction: Reduction, budget: Budget | None = None) -> Reduction:
    """The same reduction, with generators of the symmetries of what it leaves."""
    generators = Matcher(table.reduced(reduction), budget).generators()
    return replace(reduction, symmetries=tuple(generators))


def _distinct(items: Iterable[Hashable]) -> Indices:
    """The position of the first of each group of equal items."""
    first: dict[Hashable, int] = {}
    for position, item in enumerate(items):
        first.setdefault(item, position)
    return tuple(first.values())
