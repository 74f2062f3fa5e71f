"""What the checks of other regrets share: a proof's table of states, and its rows of weights."""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np

from minimax.base.arrays import Array, Integers
from minimax.base.budget import Budget
from minimax.checking.basics import require
from minimax.checking.regrets import Rules
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED

_MOVE_BYTES = 50  # an increase, and a share of the state that it belongs to


def increases_along(rules: Rules, successor: Integers, budget: Budget) -> Array:
    """``[state, decision, outcome]``: the increases of a proof's states, in Python integers.

    A proof numbers its states, with 0 for the start. Following the rules along its table shows
    what each number stands for, and that all ways to a number lead to one and the same state.
    """
    decisions, outcomes = rules.shape
    fits = successor.shape[1:] in ((1, outcomes), (decisions, outcomes)) and successor.shape[0]
    require(fits, "States", "the table of successors has the wrong shape")
    count = successor.shape[0]
    in_range = int(successor.array.min()) >= UNLISTED and int(successor.array.max()) < count
    require(in_range, "States", "a successor is out of range")
    budget.require(count * decisions * outcomes, "moves", _MOVE_BYTES)

    table = np.broadcast_to(successor.array, (count, decisions, outcomes))
    increases = np.zeros(table.shape, dtype=object)
    meaning: dict[int, Hashable] = {0: rules.start}
    for state in budget.watch(range(count)):
        require(state in meaning, "States", "a state follows no earlier state")
        moves = [move for row in rules.moves(meaning[state]) for move in row]
        pairs = list(zip(moves, table[state].ravel().tolist()))
        alike = all((move is None) == (after == FORBIDDEN) for move, after in pairs)
        require(alike, "States", "the table does not forbid the same outcomes as the rules")
        listed = [(move[1], after) for move, after in pairs if move and after != UNLISTED]
        agree = all(meaning.setdefault(after, reached) == reached for reached, after in listed)
        require(agree, "States", "one number stands for two different states")
        increases[state].flat = [move[0] if move else 0 for move in moves]
    return increases


def learner_weights(weights: Array) -> Array:
    """``[..., decision]`` in Python integers, each row of which is in proportion to a play."""
    weights = weights.astype(object)
    require((weights >= 0).all(), "Learner", "a weight is negative")
    require((weights > 0).any(axis=-1).all(), "Learner", "a play has no weight")
    return weights


def adversary_weights(weights: Array, allowed: Array) -> Array:
    """The same for ``[..., outcome]``. A row is all 0 just where no outcome is allowed."""
    weights = weights.astype(object)
    require((weights >= 0).all(), "Adversary", "a weight is negative")
    require(((weights == 0) | allowed).all(), "Adversary", "it plays a forbidden outcome")
    plays = (weights > 0).any(axis=-1) | ~allowed.any(axis=-1)
    require(plays.all(), "Adversary", "a play has no weight")
    return weights
