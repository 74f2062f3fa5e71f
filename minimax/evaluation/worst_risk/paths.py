"""The worst sequence of outcomes under full information, for finite and convex games alike.

With loss(h, z) for the learner's loss after the history h, and best(c) for the comparator's loss on
the counts c, the total regret still to come is

    R(h) = max over z of  loss(h, z) + R(h, z),      R(h) = -best(counts of h) after n rounds.

Both terms depend on h only through its key, so R is computed once for each key.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, Indices
from minimax.evaluation.players.tabulation import Tabulation
from minimax.evaluation.worst_risk.keys import plus
from minimax.numerics.induction import backward

Exact = Fraction | int


class WorstPath(NamedTuple):
    regret: Exact  # in total
    sequence: Indices  # among the worst, the first in lexicographic order


def worst_path(
    table: Tabulation,
    losses: Callable[[Indices], Sequence[Exact]],
    best: Callable[[Histogram], Exact],
    budget: Budget,
) -> WorstPath:
    """``losses(key)`` has the learner's loss on each outcome."""
    keys, n = table.keys, len(table.layers)
    outcomes = range(keys.size)
    choices: dict[Indices, int] = {}

    @functools.cache
    def ending(counts: Histogram) -> Exact:
        budget.check(advice="Use a smaller n")
        return -best(counts)

    def step(t: int, later: dict[Indices, Exact]) -> dict[Indices, Exact]:
        now = {}
        for key in budget.watch(table.layers[t]):
            if t + 1 == n:
                counts = keys.counts(key)
                to_come = [ending(plus(counts, z)) for z in outcomes]
            else:
                to_come = [later[keys.extended(key, z)] for z in outcomes]
            totals = [loss + rest for loss, rest in zip(losses(key), to_come)]
            choices[key] = max(outcomes, key=totals.__getitem__)
            now[key] = totals[choices[key]]
        return now

    nothing: dict[Indices, Exact] = {}
    regret = backward(n, nothing, step, budget)[keys.start]
    sequence, key = [], keys.start
    for _ in range(n):
        sequence.append(choices[key])
        key = keys.extended(key, choices[key])
    return WorstPath(regret, tuple(sequence))
