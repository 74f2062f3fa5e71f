"""Follows the adversary's states, and takes the best action in each."""

from __future__ import annotations

import functools
from collections.abc import Hashable
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.table import Table, dot, numbered
from minimax.evaluation.forced_regret.proof import Forced
from minimax.evaluation.players.audit import audited
from minimax.evaluation.players.explorer import ADVICE, Explorer
from minimax.evaluation.questions import ForcedQuestion
from minimax.evaluation.worst_regret.graph import batches, pairs
from minimax.evaluation.worst_regret.regrets import Usual

_MOVE_BYTES = 200  # a chance as a short fraction, with its places in arrays
_GAP_BYTES = 24  # a gap in the arrays that one step makes


def solve(question: ForcedQuestion, tol: Fraction, budget: Budget) -> list[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    game, n = question.table_within(budget), question.n
    adversary, regret = Explorer(question, budget), Usual(game, n)

    @functools.cache
    def response(state: int) -> tuple[Fraction, Indices]:
        return _best_response(game, adversary, state)

    # The nodes of a round: the adversary's state, the comparators' gaps, and the chance of both.
    states, gaps = np.zeros(1, dtype=np.int64), regret.start()[None]
    chances = np.array([Fraction(1)])
    total = Fraction(0)
    responses: dict[int, Indices] = {}
    for t in range(n):
        budget.check(t / n, ADVICE)
        budget.require(gaps.size * game.outcome_count, "gaps", _GAP_BYTES, ADVICE)
        node, outcome = np.nonzero(adversary.support(states))
        budget.require(len(node), "moves in one round", _MOVE_BYTES, ADVICE)
        for state, chance in budget.watch(zip(states.tolist(), chances), ADVICE):
            least, responses[state] = response(state)
            total += chance * least
        falls, following, _ = regret.step(gaps)  # a fall is minus the rise of the best loss
        moved = _moved(adversary, states[node], outcome, chances[node], budget)
        for part in batches(len(moved), 1, True, budget):
            total += dot(moved[part], falls[node[part], 0, outcome[part]].tolist())
        if t + 1 == n:
            break
        known: dict[Hashable, int] = {}
        numbers = np.array(numbered(map(tuple, following[node, 0, outcome].tolist()), known))
        distinct = np.array(list(known), dtype=gaps.dtype)
        states, numbers, places = pairs(adversary.after(states[node], outcome), numbers)
        gaps, chances = distinct[numbers], np.zeros(len(states), dtype=object)
        for part in batches(len(moved), 1, True, budget):
            np.add.at(chances, places[part], moved[part])
        adversary.end_round(n - 1)

    listed = tuple(responses.get(state, ()) for state in range(len(adversary)))
    value = total * game.unit / n
    return [Proved(value, value, Forced(audited(adversary), listed))]


def _best_response(game: Table, adversary: Explorer, state: int) -> tuple[Fraction, Indices]:
    """The least expected loss in a state, and the first action of each context that has it."""
    weights, denominator = adversary.weights(state)
    risks = [dot(weights, row) for row in game.loss]
    best = tuple(min(actions, key=risks.__getitem__) for actions, _ in game.contexts)
    return Fraction(sum(risks[action] for action in best), denominator), best


def _moved(
    adversary: Explorer, states: Ints, outcomes: Ints, chances: Exacts, budget: Budget
) -> Exacts:
    """The chance of each move, given that of the node from which it is made."""
    moved = np.empty(len(states), dtype=object)
    for i, (state, z) in budget.watch(enumerate(zip(states.tolist(), outcomes.tolist())), ADVICE):
        weights, denominator = adversary.weights(state)
        moved[i] = chances[i] * Fraction(weights[z], denominator)
    return moved


SOLVER = Solver(solve)
