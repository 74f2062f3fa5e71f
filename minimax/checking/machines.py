"""What the checks of other regrets share: a proof's table of states, and its rows of weights."""

from __future__ import annotations

import numpy as np

from minimax.base.arrays import Array, Bools, Exacts, Integers
from minimax.base.budget import Budget
from minimax.checking.basics import require
from minimax.checking.regrets import RowRules
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED

_MOVE_BYTES = 50  # an increase, and a share of the state that it belongs to
_BATCH_NUMBERS = 2**16  # of next states that are made between two checks of the limits


def increases_along(rules: RowRules, successor: Integers, budget: Budget) -> Exacts:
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
    budget.require(count * len(rules.start), "numbers of states", _MOVE_BYTES)

    increases = np.zeros((count, decisions, outcomes), dtype=object)
    meaning = np.zeros((count, len(rules.start)), dtype=object)  # of each number that is `known`
    known = np.zeros(count, dtype=bool)
    meaning[0], known[0] = rules.start, True
    batch = max(1, _BATCH_NUMBERS // (increases[0].size * len(rules.start)))
    done = 0
    while done < count:
        budget.check()
        require(known[done], "States", "a state follows no earlier state")
        part = slice(done, done + known[done : done + batch].cumprod().sum())
        increase, following, allowed = rules.steps(meaning[part])
        table, _ = np.broadcast_arrays(successor.array[part].astype(np.int64), following[..., 0])
        alike = (allowed == (table != FORBIDDEN)).all()
        require(alike, "States", "the table does not forbid the same outcomes as the rules")
        increases[part] = np.where(allowed, increase, 0)

        numbers = table[table >= 0]
        reached = np.broadcast_to(following, (*table.shape, len(rules.start)))[table >= 0]
        is_new = ~known[numbers]
        meaning[numbers[is_new]], known[numbers] = reached[is_new], True
        agree = (meaning[numbers] == reached).all()
        require(agree, "States", "one number stands for two different states")
        done = part.stop
    return increases


def learner_weights(weights: Array) -> Exacts:
    """``[..., decision]`` in Python integers, each row of which is in proportion to a play."""
    weights = weights.astype(object)
    require((weights >= 0).all(), "Learner", "a weight is negative")
    require((weights > 0).any(axis=-1).all(), "Learner", "a play has no weight")
    return weights


def adversary_weights(weights: Array, allowed: Bools) -> Exacts:
    """``[..., outcome]`` in Python integers. A row is all 0 just where no outcome is allowed."""
    weights = weights.astype(object)
    require((weights >= 0).all(), "Adversary", "a weight is negative")
    require(((weights == 0) | allowed).all(), "Adversary", "it plays a forbidden outcome")
    plays = (weights > 0).any(axis=-1) | ~allowed.any(axis=-1)
    require(plays.all(), "Adversary", "a play has no weight")
    return weights
