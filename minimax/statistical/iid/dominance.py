"""Removes the dominated rows: those that are nowhere smaller than some mixture of the others.

A learner that plays the mixture in place of such an action loses nothing, and such a comparator is
never the only best one. So the value stays as it is. The smaller game is quicker to solve, a huge
row that nobody needs no longer sets the scale of the floats, and with fewer rows more outcomes turn
out to be interior. A table with a dominant row shrinks to a single entry.
"""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, Rows
from minimax.core.proof import spread
from minimax.core.table import Table
from minimax.numerics.integers import ratio
from minimax.numerics.linear import exact_lp

Mixtures = Mapping[int, Distribution]  # for a row that is removed, over the rows that are kept
Mixture = dict[Indices, Fraction]  # the weight of each row, which is named by its entries

# Keeping a row is always sound, so these only trade time against the chance of a smaller game.
_WITNESSES = 200  # random distributions, under which most rows that are needed show themselves
_CLEAR_LEAD = 1e-9  # more than rounding, among risks of size 1
_MOST_PAIRS = 10**7  # entries in all the comparisons of a doubtful row with another: about a second
_MOST_ENTRIES = 10**5  # in all the exact linear programs together: about a second too


def without_dominated(table: Table, budget: Budget) -> tuple[Table, Mixtures, Mixtures]:
    """The table on the rows that are kept, and the mixtures for the actions and the comparators."""
    found: dict[Rows, dict[Indices, Mixture]] = {}  # a plain table has the same rows twice

    def removable(rows: Rows, groups: Sequence[Sequence[int]]) -> Mixtures:
        """The rows that a mixture from their own group dominates."""
        weights_of = {}
        for group in groups:
            rivals = tuple(rows[i] for i in group)
            if rivals not in found:
                found[rivals] = _dominated(list(dict.fromkeys(rivals)), budget)
            position = dict(zip(rivals, group))
            for i in group:
                if mixture := found[rivals].get(rows[i]):
                    weights_of[i] = {position[row]: weight for row, weight in mixture.items()}
        place = {i: place for place, i in enumerate(_kept(range(len(rows)), weights_of))}
        return {
            i: spread(list(weights.values()), [place[row] for row in weights], len(place))
            for i, weights in budget.watch(weights_of.items())
        }

    actions = removable(table.loss, [own for own, _ in table.contexts])
    # In a realizable game each comparator also allows distributions of its own, so all must stay.
    comparators = {} if table.fits else removable(table.reference, [range(len(table.reference))])
    smaller = replace(
        table,
        loss=tuple(table.loss[a] for a in _kept(range(len(table.loss)), actions)),
        action_context=tuple(c for a, c in enumerate(table.action_context) if a not in actions),
        reference=tuple(row for f, row in enumerate(table.reference) if f not in comparators),
    )
    return smaller, actions, comparators


def _kept(positions: range, removed: Mapping[int, object]) -> list[int]:
    return [i for i in positions if i not in removed]


def _dominated(rows: list[Indices], budget: Budget) -> dict[Indices, Mixture]:
    """For each of some distinct rows that is dominated, a mixture of those that are not."""
    if len(rows) < 2:
        return {}
    least = tuple(map(min, *rows))
    if least in rows:
        return {row: {least: Fraction(1)} for row in rows if row != least}
    doubtful = _doubtful(rows)
    entries = len(doubtful) * len(rows) * len(rows[0])
    if entries > _MOST_PAIRS:
        return {}

    def mixture_below(row: Indices, others: list[Indices]) -> Mixture | None:
        for other in others:
            if all(map(operator.le, other, row)):
                return {other: Fraction(1)}
        if entries > _MOST_ENTRIES or len(others) < 2:
            return None
        return mixture_of(others, row, budget, equal=False)

    kept = list(rows)
    mixtures = {}
    for row in budget.watch(doubtful):
        others = [other for other in kept if other != row]
        if mixture := mixture_below(row, others):
            kept, mixtures[row] = others, mixture
    # A mixture may use a row that went later. Dominance is transitive, so there is another.
    for row, mixture in budget.watch(mixtures.items()):
        if mixture.keys() & mixtures.keys():
            mixtures[row] = mixture_below(row, kept) or {}
    return mixtures


def _doubtful(rows: list[Indices]) -> list[Indices]:
    """The rows that floats do not show to be the only best one under some distribution."""
    exact = np.array(rows, dtype=object)
    floats = ratio(exact, np.abs(exact).max())
    random = np.random.default_rng(0).exponential(size=(_WITNESSES, len(rows[0]))) ** 2
    # Each of the first rows also gets a witness that has much weight where the row does well.
    favourable = floats.max(axis=0) - floats[:_WITNESSES]
    risks = np.vstack([random, favourable]) @ floats.T  # [witness, row]
    leads = risks <= risks.min(axis=1, keepdims=True) + _CLEAR_LEAD
    is_needed = leads[leads.sum(axis=1) == 1].any(axis=0)
    return [row for row, needed in zip(rows, is_needed) if not needed]


def mixture_of(
    vectors: Sequence[Indices], target: Indices, budget: Budget, *, equal: bool
) -> Mixture | None:
    """Exact weights of vectors whose mean equals the target or, if not `equal`, is at most it."""
    program = exact_lp.ExactProgram(len(vectors), {})
    program.add(dict.fromkeys(range(len(vectors)), 1), 1, equal=True)
    for entries, bound in budget.watch(zip(zip(*vectors), target)):
        program.add({i: -entry for i, entry in enumerate(entries)}, -bound, equal=equal)
    solution = exact_lp.solve(program, budget)
    if solution is None:
        return None
    weights, _ = solution
    return {vector: weight for vector, weight in zip(vectors, weights) if weight}
