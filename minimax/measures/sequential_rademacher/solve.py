"""The recursion of this package's lesson, in integers: with r rounds left, 2^r W_r is whole."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Integers, Ints
from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.measures.functions import Columns
from minimax.measures.questions import RademacherQuestion
from minimax.measures.sequential_rademacher.proof import WorstTree, signed_columns
from minimax.numerics.induction import backward
from minimax.numerics.integers import INT64_SAFE
from minimax.online.full_information.proof import Recursion, Round
from minimax.online.full_information.states import START, Layers
from minimax.online.full_information.symmetries import Reduced

_INTEGER_BYTES = 48  # a Python integer without its digits, and the reference to it


def solve(question: RademacherQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    columns, n = Columns.of(question.functions, budget), question.n
    game = Reduced.of(signed_columns(columns, n).table_within(budget), budget)
    value = _total(game, n, budget) * game.table.unit * columns.unit / n
    yield Proved(value, value, functools.partial(_proof, game, n))


def _proof(game: Reduced, n: int, budget: Budget) -> WorstTree:
    """Solve once more, and this time keep every round."""
    rounds: list[Round] = []
    _total(game, n, budget, rounds)
    recursion = Recursion(
        game.reduction,
        game.blocks,
        game.moves,
        cap=None,
        learner=(),
        adversary=tuple(reversed(rounds)),
        by_pairs=game.by_pairs,
    )
    return WorstTree(recursion)


def _total(game: Reduced, n: int, budget: Budget, kept: list[Round] | None = None) -> Fraction:
    """W_n(0) in the table's units. The rounds go into `kept`, the last one first."""
    layers = Layers(game, [n], None, True, budget, advice="Use a smaller n, or fewer functions")
    states = layers.states
    budget.require(len(states), "states", states.bytes_each + _INTEGER_BYTES + n / 7)
    if kept is not None:
        each = _INTEGER_BYTES + n / 7 + 4 * len(game.table.reference)
        budget.require(layers.count, "states for the tree", each)
    pairs = np.array(game.reduction.classes, dtype=np.int32).reshape(-1, 2)
    ranges = [max(column) for column in zip(*game.table.reference)]

    def step(t: int, values: Array) -> Array:
        """From 2^(r - 1) W_(r - 1) to 2^r W_r, by the number of the state."""
        rounds_left, layer = n - t, layers.layers[t]
        if 2 * rounds_left * max(1, *ranges) << rounds_left >= INT64_SAFE:
            values = values.astype(object, copy=False)
        if replacements := layers.replacements[t]:
            values[replacements.successors] = values[replacements.states]

        def worth(plus: int, minus: int) -> Array:
            # The two outcomes were shifted by a total of the column's range, which is added back.
            rise = ranges[plus] - states.leader_losses[plus, layer].astype(values.dtype)
            rise -= states.leader_losses[minus, layer]
            later = values[states.successors[plus, layer]] + values[states.successors[minus, layer]]
            return (rise << (rounds_left - 1)) + later

        best, choice = worth(*pairs[0]), np.zeros(len(layer), dtype=np.int64)
        for column in budget.watch(range(1, len(pairs))):
            challenger = worth(*pairs[column])
            is_better = challenger > best
            np.copyto(best, challenger, where=is_better)
            choice[is_better] = column
        values[layer] = best
        if kept is not None:
            kept.append(_round(layers, layer, best, 2**rounds_left, pairs[choice]))
        return values

    values = backward(n, np.zeros(len(states), dtype=np.int64), step, budget)
    return Fraction(values.item(START), 2**n)


def _round(layers: Layers, layer: Ints, values: Array, denominator: int, drawn: Array) -> Round:
    order = layers.states.in_order(layer)
    return Round(
        gaps=Integers(layers.states.gaps[:, layer[order]].T),
        values=Integers(values[order]),
        denominator=denominator,
        weights=Integers(np.ones((len(layer), 2), dtype=np.int8)),
        totals=Integers(np.full(len(layer), 2, dtype=np.int8)),
        outcomes=Integers(drawn[order]),
    )


SOLVER = Solver(solve)
