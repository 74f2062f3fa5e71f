"""The best response of an adversary who knows the node, by backward induction."""

from __future__ import annotations

import math
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.evaluation.worst_regret.graph import NOWHERE, Graph, batches
from minimax.evaluation.worst_regret.plays import Plays
from minimax.evaluation.worst_regret.proof import Replies
from minimax.numerics.induction import backward


def roundings(graph: Graph) -> int:
    """The most roundings that one increase meets in `best_response`.

    In each round they are those of a chance and of an increase as floats, the product, a sum over
    the actions, and at most two more sums. A maximum is exact.
    """
    return len(graph.layers) * (len(graph.regret.loss) + 5)


def best_response(graph: Graph, plays: Plays, budget: Budget) -> tuple[Fraction, list[Array]]:
    """The total regret in the regret's units, and each round's outcome at each node.

    Of equally bad outcomes the first is chosen. Where the game is over, the choice is NOWHERE.
    """
    regret, choices = graph.regret, []
    loss = plays.like(regret.loss)  # [action, outcome]
    own_loss = np.zeros((len(plays.chances), loss.shape[1]), dtype=loss.dtype)
    if not graph.branches:
        for part in batches(len(own_loss), loss.size, plays.exact, budget):
            own_loss[part] = (plays.chances[part, :, None] * loss).sum(axis=1)

    def totals(learner: Ints, state: Ints, to_come: Array) -> Array:
        """``[node, outcome]``, given ``to_come[node, branch, outcome]``."""
        if graph.branches:
            each = plays.like(graph.increases(state)) + to_come
            return (plays.chances[learner, :, None] * each).sum(axis=1)
        extra = plays.like(regret.extra[state, 0]) * plays.scale
        return own_loss[learner] + extra + to_come[:, 0]

    def step(t: int, later: Array) -> Array:
        layer = graph.layers[t]
        # The last entry, which NOWHERE points at, stays 0.
        values = np.zeros(len(layer.learner) + 1, dtype=loss.dtype)
        chosen = np.empty(len(layer.learner), dtype=np.int32)
        for part in batches(len(chosen), layer.following[0].size, plays.exact, budget):
            state = layer.regret[part]
            allowed = regret.allowed(state)
            options = totals(layer.learner[part], state, later[layer.following[part]])
            best = np.where(allowed, options, -math.inf).argmax(axis=1)
            goes_on = allowed.any(axis=1)
            values[:-1][part] = np.where(goes_on, options[np.arange(len(best)), best], 0)
            chosen[part] = np.where(goes_on, best, NOWHERE)
        choices.append(chosen)
        return values

    # The last layer's nodes may lead to a round in which no outcome is allowed, which has no layer.
    after_all = np.zeros(int(graph.layers[-1].following.max()) + 2, dtype=loss.dtype)
    values = backward(len(graph.layers), after_all, step, budget.quiet())
    return Fraction(values[0]) / plays.scale, choices[::-1]


def replies_of(graph: Graph, choices: list[Array], budget: Budget) -> Replies:
    """The choices at the nodes that they reach, numbered round by round."""
    outcomes: list[int] = []
    following: list[Indices] = []
    nodes = np.zeros(1, dtype=np.int64)
    for t, layer in enumerate(budget.watch(graph.layers)):
        chosen = choices[t][nodes]
        outcomes += chosen.tolist()
        children = layer.following[nodes, :, chosen]  # [node, branch]
        goes_on = np.zeros(children.shape, dtype=bool)
        if t + 1 < len(graph.layers):
            goes_on = (children != NOWHERE) & (choices[t + 1][children] != NOWHERE)
        nodes, places = np.unique(children[goes_on], return_inverse=True)
        positions = np.full(children.shape, NOWHERE)
        positions[goes_on] = len(outcomes) + places
        following += map(tuple, positions.tolist())
    return Replies(tuple(outcomes), tuple(following))
