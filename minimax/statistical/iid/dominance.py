"""Keeps huge rows that nobody needs from setting the scale of the floats.

A row is *dominated* if another is nowhere larger. Such an action is never needed, and such a
comparator is never the only best one. Yet an entry of 10^400 in it would turn every other loss into
a float 0. So the entries of dominated rows are cut down to a *cap*, the others' largest entry.

Those rows stay dominated, so every prior keeps its Bayes risk. A learner for the capped table hands
the chance of a capped action to the *heirs* that dominate it. That raises none of its coefficients,
and neither does restoring a comparator's row, so the same cells prove the same upper bound.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.numbers import Indices, Rows
from minimax.core.table import Table

_HARMLESS = 100  # rows up to this many times the cap cost two digits at most, and are left alone


@dataclass(frozen=True)
class Capped:
    table: Table
    heirs: dict[int, list[int]]  # for each action that was cut down, those that take its place

    def restored(self, learner: Array) -> Array:
        """An exact ``learner[histogram, action]`` that plays no action which was cut down.

        The heirs get equal parts, so a symmetric learner stays symmetric.
        """
        result = learner.copy()
        for action, heirs in self.heirs.items():
            result[:, heirs] += learner[:, [action]] / len(heirs)
            result[:, action] *= 0
        return result


def capped(table: Table, budget: Budget) -> Capped:
    """The table with its huge dominated rows cut down. It is the same table if there are none."""
    rivals = [[table.loss[a] for a in actions] for actions, _ in table.contexts]
    cap = max(1, *(_largest_undominated(rows, budget) for rows in (*rivals, table.reference)))
    if table.largest <= _HARMLESS * cap:
        return Capped(table, {})

    heirs = {}
    for actions, _ in table.contexts:
        kept = [a for a in actions if max(table.loss[a]) <= cap]
        for action in budget.watch(set(actions) - set(kept)):
            heirs[action] = [a for a in kept if _nowhere_larger(table.loss[a], table.loss[action])]

    def cut_down(rows: Rows) -> Rows:
        return tuple(tuple(min(entry, cap) for entry in row) for row in budget.watch(rows))

    smaller = replace(table, loss=cut_down(table.loss), reference=cut_down(table.reference))
    return Capped(smaller, heirs)


def _largest_undominated(rows: Sequence[Indices], budget: Budget) -> int:
    """The largest entry, in absolute value, of a row that no other dominates."""
    distinct = set(rows)
    for row in budget.watch(sorted(distinct, key=_size, reverse=True)):
        if not any(_nowhere_larger(other, row) for other in distinct if other is not row):
            return _size(row)
    return 0  # there are no rows


def _size(row: Indices) -> int:
    return max(map(abs, row))


def _nowhere_larger(row: Indices, other: Indices) -> bool:
    return all(map(operator.le, row, other))
