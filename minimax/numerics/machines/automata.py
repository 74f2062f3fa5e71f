"""The built-in notions of regret, as steps of whole arrays of states.

Each compares the learner with the cheapest of several *rivals*: comparators, sequences of them, or
maps of decisions. Only the *gaps*, each rival's loss less the least, matter for the future, so they
are the state. The regret grows by the learner's loss less the *rise* of that least loss.

Losses are integers here. Adding a constant to a column changes no regret, so each column is shifted
until its best comparator loses 0. Only a budget needs the losses as they were.

Gaps grow without bound, so a game with no horizon needs a `Cut` to have finitely many states.
"""

from __future__ import annotations

import abc
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.numbers import common_denominator
from minimax.core.problem import Problem
from minimax.core.regrets.notion import Notion
from minimax.numerics.integers import INT64_SAFE

_NO_DECISION = -1  # the last decision, before the first round
_CELL_BYTES = 50  # an entry as a Python integer


@dataclass(frozen=True)
class Cut:
    """What becomes of a rival that falls more than `gap` behind.

    If it is *dropped*, the learner has fewer rivals, and the regret of every history can only fall.
    Otherwise it is forgiven all but `gap`, and the regret of every history can only rise.
    """

    gap: int
    drops: bool


class Steps(NamedTuple):
    """The moves from some states. The decision's axis has length 1 if nothing depends on it."""

    extra: Array  # [state, decision, outcome]: the increase in regret, less the learner's loss
    following: Array  # [state, decision, outcome, number]: the next state
    allowed: Array | bool = True  # [state, decision, outcome]


class Automaton(abc.ABC):
    """A built-in notion for one problem. A state is a row of integers.

    Attributes
    ----------
    unit
        What 1 stands for in the user's losses.
    loss
        ``[decision, outcome]``, shifted.
    rivals
        ``[outcome, comparator]``: the comparators' part of `loss`.
    keeps_growing
        Whether each round tends to bring more new states than the last.
    max_gap_step
        The most that one comparator can gain on another in a round.
    """

    def __init__(
        self, problem: Problem, notion: Notion, rounds: int | None, cut: Cut | None, budget: Budget
    ) -> None:
        self._rounds, self._cut, self._budget = rounds, cut, budget
        self._parameter = notion.parameter or Fraction(0)
        cells = [cell for row in problem.loss for cell in row]
        if notion.name == "switching":
            cells.append(self._parameter)
        scale = common_denominator(cells)
        budget.require(len(cells), "cells", _CELL_BYTES + scale.bit_length() // 8)
        whole = [cell.numerator * (scale // cell.denominator) for cell in budget.watch(cells)]
        table = np.array(whole, dtype=object)[: len(problem.loss) * len(problem.outcomes)]
        table = table.reshape(len(problem.loss), -1)

        chosen = set(problem.reference)
        comparators = [d for d, label in enumerate(problem.decisions) if label in chosen]
        least = table[comparators].min(axis=0)
        table = table - least
        if notion.name != "budget":
            least = 0 * least
        cost = whole[table.size :]  # of a switch, if there is one
        common = math.gcd(*table.flat, *least, *cost) or 1
        self.unit = Fraction(common, scale)

        # No number in a step is above a gap, or a total, plus a few entries.
        largest = max(np.abs(table).max() + least.max(), *cost, common) // common
        kind = np.int64 if self._reach(largest) + 4 * largest < INT64_SAFE else object
        self.loss: Array = (table // common).astype(kind)
        self._least: Array = (least // common).astype(kind)  # [outcome]: a budget's shift
        self.rivals: Array = self.loss[comparators].T
        self.max_gap_step = int(self.rivals.max())
        self.keeps_growing = cut is None and notion.name != "budget"

    def _reach(self, largest: int) -> int:
        """A bound on the numbers in a state, if no entry is above `largest`."""
        if self._cut is not None:
            return self._cut.gap + 1
        return (self._rounds or 0) * largest

    @abc.abstractmethod
    def start(self) -> Array:
        """The state before the first round."""

    @abc.abstractmethod
    def step(self, states: Array) -> Steps:
        """The moves from ``states[state, number]``."""

    def _zeros(self, width: int) -> Array:
        self._budget.require(width * self.loss.size, "numbers in one step", _CELL_BYTES)
        return np.zeros(width, dtype=self.loss.dtype)

    def _gaps(self, costs: Array) -> tuple[Array, Array]:
        """The least of the rivals' costs along the last axis, and their gaps."""
        rise = costs.min(axis=-1)
        gaps = costs - rise[..., None]
        if self._cut is None:
            return rise, gaps
        # A dropped rival is put so far behind that one round cannot bring it within the cut.
        gaps[gaps > self._cut.gap] = self._cut.gap + self._cut.drops * (self.max_gap_step + 1)
        return rise, gaps


class External(Automaton):
    """The rivals are the comparators."""

    def start(self) -> Array:
        return self._zeros(self.rivals.shape[1])

    def step(self, states: Array) -> Steps:
        rise, gaps = self._gaps(states[:, None, None] + self.rivals)
        return Steps(-rise, gaps)


class Tracking(Automaton):
    """Rival (j, f) is the best sequence that has switched at most j times, and will play f next."""

    def start(self) -> Array:
        switches = int(self._parameter)
        if self._rounds is not None:
            switches = min(switches, self._rounds)  # more could not be used
        return self._zeros((switches + 1) * self.rivals.shape[1])

    def step(self, states: Array) -> Steps:
        outcomes, comparators = self.rivals.shape
        before = states.reshape(len(states), 1, -1, comparators)
        costs = before + self.rivals[:, None]  # [state, outcome, j, f]
        by_switching = costs[:, :, :-1].min(axis=-1, keepdims=True)
        costs[:, :, 1:] = np.minimum(costs[:, :, 1:], by_switching)
        rise, gaps = self._gaps(costs.reshape(len(states), 1, outcomes, -1))
        return Steps(-rise, gaps)


class Budgeted(External):
    """The state is each comparator's total loss. All totals past the limit are alike."""

    def _reach(self, largest: int) -> int:
        return self._parameter // self.unit + 1

    def step(self, states: Array) -> Steps:
        limit = self._parameter // self.unit
        totals = states[:, None, None] + (self.rivals + self._least[:, None])
        best = totals.min(axis=-1)
        rise = best - states.min(axis=-1)[:, None, None] - self._least  # in the shifted losses
        return Steps(-rise, np.minimum(totals, limit + 1), best <= limit)


class Switching(Automaton):
    """The state is the comparators' gaps, followed by the last decision."""

    def start(self) -> Array:
        state = self._zeros(self.rivals.shape[1] + 1)
        state[-1] = _NO_DECISION
        return state

    def step(self, states: Array) -> Steps:
        rise, gaps = self._gaps(states[:, None, None, :-1] + self.rivals)
        decision = np.arange(len(self.loss))[:, None]  # [decision, outcome]
        last = states[:, -1, None, None]
        changes = (last != decision) & (last != _NO_DECISION)
        following = np.empty((len(states), *self.loss.shape, states.shape[1]), states.dtype)
        following[..., :-1] = gaps
        following[..., -1] = decision
        cost = int(self._parameter / self.unit)
        return Steps(changes.astype(states.dtype) * cost - rise, following)


class Swap(Automaton):
    """Rival (d, e) plays e in the rounds in which the learner played d. Each d has its own gaps."""

    def start(self) -> Array:
        return self._zeros(len(self.loss) ** 2)

    def step(self, states: Array) -> Steps:
        decisions, outcomes = self.loss.shape
        before = states.reshape(len(states), decisions, decisions)  # [state, d, e]
        rise, gaps = self._gaps(before[:, :, None] + self.rivals)  # [state, d, outcome, e]
        following = np.empty((*rise.shape, decisions, decisions), states.dtype)
        following[...] = before[:, None, None]
        for d in range(decisions):
            following[:, d, :, d] = gaps[:, d]
        return Steps(-rise, following.reshape(len(states), decisions, outcomes, -1))


class Internal(Swap):
    """Rival (d, e) follows the learner, but plays e in place of d."""

    def step(self, states: Array) -> Steps:
        decisions, outcomes = self.loss.shape
        # [decision, outcome, d, e]
        paid = np.empty((decisions, outcomes, decisions, decisions), states.dtype)
        paid[...] = self.loss[:, :, None, None]
        for d in range(decisions):
            paid[d, :, d] = self.rivals
        rise, gaps = self._gaps(states[:, None, None] + paid.reshape(decisions, outcomes, -1))
        return Steps(-rise, gaps)


AUTOMATA: dict[str, type[Automaton]] = {
    "usual": External,
    "pseudo": External,  # whose value is the same under full information, for a fixed horizon
    "tracking": Tracking,
    "budget": Budgeted,
    "switching": Switching,
    "swap": Swap,
    "internal": Internal,
}
