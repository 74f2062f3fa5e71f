"""The nodes of each round. The learner is asked only about histories that can occur."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from minimax.base.arrays import Array, Bools, Ints
from minimax.base.budget import Budget
from minimax.core.histories import ELSEWHERE
from minimax.core.regrets.notion import FORBIDDEN
from minimax.evaluation.players.explorer import ADVICE, Explorer
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.numerics.machines.machine import RegretMachine

NOWHERE = -1  # in place of the next node, where the game is over or a branch is never taken

_LAYER_BYTES = 600  # the headers of a layer's arrays
_NODE_BYTES = 24  # its two states and the adversary's choice
_BRANCH_BYTES = 4  # the number of the next node
_WORKING_BYTES = 80  # for each branch of the layer that is being made


@dataclass(frozen=True)
class Layer:
    """The nodes of one round."""

    learner: Ints  # [node]: the learner's state
    regret: Ints  # [node]: the regret's state
    following: Array  # [node, branch, outcome]: a node of the next layer, or NOWHERE


@dataclass(frozen=True)
class Graph:
    """If `branches`, there is a branch for each action. Otherwise all share one."""

    regret: RegretMachine
    layers: list[Layer]
    branches: bool
    # [branch, outcome]: false where the action is a prediction at another point than the outcome's
    applies: Bools

    def increases(self, states: Ints) -> Array:
        """``[state, action, outcome]``: the rise in regret, or 0 if the action does not apply."""
        return self.regret.increases(states) * self.applies

    @property
    def size(self) -> int:
        return sum(len(layer.learner) for layer in self.layers)


def has_branches(question: WorstRegretQuestion, regret: RegretMachine) -> bool:
    """Whether the next node can depend on the learner's decision."""
    return question.partial_feedback or not regret.shared


def graph_of(
    question: WorstRegretQuestion, learner: Explorer, regret: RegretMachine, budget: Budget
) -> Graph:
    n, branches = question.n, has_branches(question, regret)
    events = question.events
    actions, outcomes = regret.loss.shape
    rows = range(actions if branches else 1)
    seen = np.array([[events.seen(a, z) for z in range(outcomes)] for a in rows])
    applies = seen != ELSEWHERE
    each = _NODE_BYTES + _BRANCH_BYTES * seen.size
    may_end = bool((regret.successor == FORBIDDEN).any())

    layers: list[Layer] = []
    own, other = np.zeros(1, dtype=np.int64), np.zeros(1, dtype=np.int64)
    stored = 0
    learner.begin()
    for t in range(n):
        budget.check(t / n, ADVICE)
        budget.require(len(own) * seen.size, "moves in one round", _WORKING_BYTES, ADVICE)
        allowed = regret.allowed(other)  # [node, outcome]
        goes_on = allowed.any(axis=1)
        if not goes_on.any():
            break
        following = np.full((len(own), *seen.shape), NOWHERE, dtype=np.int32)
        layers.append(Layer(own, other, following))
        taken = np.zeros(following.shape[:2], dtype=bool)  # [node, branch]
        if branches:
            taken[goes_on] = learner.support(own[goes_on])
        else:
            learner.ask(own[goes_on])
            taken[goes_on] = True
        if t + 1 == n:
            break

        node, branch, outcome = np.nonzero(taken[:, :, None] & allowed[:, None] & applies)
        next_own = learner.after(own[node], seen[branch, outcome])
        next_other = regret.successor[other[node], 0 if regret.shared else branch, outcome]
        own, other, following[node, branch, outcome] = pairs(next_own, next_other)

        learner.end_round(n - 1)
        stored += len(own) + _LAYER_BYTES // each
        # Unless the game can end early, later rounds are taken to be as large as this one.
        to_come = 0 if may_end else (n - t - 2) * (len(own) + _LAYER_BYTES // each)
        budget.require(stored + to_come, "pairs of a round and a state", each, ADVICE)
    return Graph(regret, layers, branches, applies)


def pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct pairs, as their two parts, and the place among them of each given pair."""
    size = int(second.max()) + 1
    codes, places = np.unique(first * size + second, return_inverse=True)
    return codes // size, codes % size, places


def batches(count: int, cells_each: int, exact: bool, budget: Budget) -> Iterator[slice]:
    """Slices of so many nodes, each quick enough that the limits can be checked between them."""
    cells = 2**11 if exact else 2**18  # a long fraction is a hundred times slower than a float
    step = max(1, cells // cells_each)
    for start in budget.watch(range(0, count, step), ADVICE):
        yield slice(start, start + step)
