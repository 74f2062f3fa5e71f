"""Keeps huge rows that no optimal learner needs from setting the scale of the floats.

The search runs on a table whose entries are cut down to a limit, and never takes an action that was
cut. A comparator that is cut only makes the regret look larger, so the upper bound holds for the
true table. The lower bound is proved with the true losses. So both bounds are true whichever rows
are cut, and they meet if those rows are not needed.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, Rows
from minimax.core.table import Table

_HARMLESS = 100  # rows up to this many times the limit cost two digits at most, and are left alone
# A row that is this many times the safest changes the value by about the reciprocal, if that.
# Keeping it would cost the floats more than leaving it out.
_DWARFING = 10**6


def cut_down(table: Table, n: int, budget: Budget) -> Table:
    """The table with its huge rows cut down, or the same table if there are none."""
    safest = max(min(_size(table.loss[a]) for a in actions) for actions, _ in table.contexts)
    safest = max(1, safest, -min(map(min, table.loss)))
    if table.largest <= _HARMLESS * safest:
        return table

    def is_needed(action: int) -> bool:
        """Whether no other action is better by as much as this one's signals can be worth."""
        rivals, _ = table.contexts[table.action_context[action]]
        for rival in rivals:
            tells_as_much = table.signals is None or table.signals[rival] == table.signals[action]
            worth = 0 if tells_as_much else 2 * safest * (n - 1)
            if _is_dominated(table.loss[action], [table.loss[rival]], worth):
                return False
        return _size(table.loss[action]) <= _DWARFING * safest

    sizes = [_size(row) for a, row in budget.watch(enumerate(table.loss)) if is_needed(a)]
    for row in budget.watch(table.reference):
        if not _is_dominated(row, table.reference):
            sizes.append(min(_size(row), _DWARFING * safest))
    limit = max(safest, *sizes)
    if table.largest <= _HARMLESS * limit:
        return table

    def cut(rows: Rows) -> Rows:
        return tuple(tuple(min(entry, limit) for entry in row) for row in budget.watch(rows))

    return replace(table, loss=cut(table.loss), reference=cut(table.reference))


def _size(row: Indices) -> int:
    return max(map(abs, row))


def _is_dominated(row: Indices, others: Iterable[Indices], margin: int = 0) -> bool:
    """Whether a different row is lower by at least the margin everywhere."""
    return any(
        other != row and all(low + margin <= high for low, high in zip(other, row))
        for other in others
    )
