"""The checker's own reading of the notions of regret. It shares no code with the solvers'.

A notion is given by `Rules`: a start state, and the moves from any state. A built-in notion is
rebuilt from its name. Its state holds the *gaps* of the learner's rivals: what each has lost, less
the least of these. So the least rises by ``min(gap + loss)`` in a round, and the regret by the
learner's loss less that rise. A user's notion is its table, whose states are numbers.

Many states are moved at once, as the rows of an array of Python integers, which cannot overflow.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from minimax.base.arrays import Bools, Exacts
from minimax.base.budget import Budget
from minimax.base.limits import check_cells
from minimax.checking.basics import require
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem, finite
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED, Notion, Transitions
from minimax.core.supervised import SupervisedProblem

# The increase in regret, in units, and the next state. None if the outcome is forbidden.
Move = tuple[int, Hashable] | None

_GAP_BYTES = 40  # an integer, and the reference to it


class Rules:
    """A notion for one problem.

    Attributes
    ----------
    start
        The state before the first round.
    unit
        What an increase of 1 stands for.
    shape
        The numbers of decisions and of outcomes.
    """

    start: Hashable
    unit: Fraction
    shape: tuple[int, int]

    def moves(self, state: Any) -> list[list[Move]]:
        """``[decision][outcome]``. Whether a move is ``None`` never depends on the decision."""
        raise NotImplementedError


class Steps(NamedTuple):
    """The moves from some states. The decision's axis has length 1 if nothing depends on it."""

    increase: Exacts  # [state, decision, outcome], always with every decision
    following: Exacts  # [state, decision, outcome, number]
    allowed: Bools | bool = True  # [state, decision, outcome]


class RowRules(Rules):
    """Rules whose states are rows of integers."""

    start: tuple[int, ...]

    def steps(self, states: Exacts) -> Steps:
        """The moves from ``states[state, number]``."""
        raise NotImplementedError

    def moves(self, state: tuple[int, ...]) -> list[list[Move]]:
        increase, following, allowed = self.steps(np.array([state], dtype=object))
        after = np.broadcast_to(following[0], (*self.shape, len(state))).tolist()
        is_allowed = np.broadcast_to(allowed, increase.shape)[0, 0].tolist()
        return [
            [(cost, tuple(row)) if ok else None for cost, row, ok in zip(costs, rows, is_allowed)]
            for costs, rows in zip(increase[0].tolist(), after)
        ]


def rules_of(problem: AnyProblem, notion: Notion, rounds: int | None, budget: Budget) -> RowRules:
    """The rules of a settled notion, for so many rounds or, with ``None``, for all."""
    if notion.transitions is not None:
        return Listed(notion.transitions)
    return BUILT_IN[notion.name](problem, notion.parameter or Fraction(0), rounds, budget)


class Listed(RowRules):
    """A user's table, whose shape and ranges the question has checked."""

    def __init__(self, table: Transitions) -> None:
        self._table = table
        self.start = (0,)
        self.unit = Fraction(1, table.denominator)
        self.shape = (table.successor.shape[1], table.successor.shape[2])

    def steps(self, states: Exacts) -> Steps:
        rows = states[:, 0].astype(np.int64)
        require(UNLISTED not in rows, "Regret", "its table ends before the game does")
        successor = self._table.successor.exact(rows)
        return Steps(self._table.increase.exact(rows), successor[..., None], successor != FORBIDDEN)


class External(RowRules):
    """The rivals are the comparators. The other built-in notions start from this one.

    Attributes
    ----------
    loss, rivals
        ``[decision, outcome]`` and ``[outcome, comparator]``, in units.
    span
        The largest difference of two losses on one outcome, which bounds a gap's step.
    cut
        If it is set, a gap above it is lowered to it, or with `drops` the rival is out. A lower
        gap can only lower the later least losses, and a rival that is out can only raise them. So
        the regret of each history is at least the true one, or with `drops` at most the true one.
    """

    cut: int | None = None
    drops = False

    def __init__(
        self, problem: AnyProblem, parameter: Fraction, rounds: int | None, budget: Budget
    ) -> None:
        loss, reference = _tables(finite(problem))
        denominators = {cell.denominator for row in budget.watch(loss) for cell in row}
        scale = parameter.denominator
        for denominator in budget.watch(denominators):
            scale = math.lcm(scale, denominator)

        def whole(rows: _Losses) -> Exacts:
            return np.array([[int(x * scale) for x in row] for row in budget.watch(rows)], object)

        self.unit = Fraction(1, scale)
        self.shape = (len(loss), len(loss[0]))
        self.loss, self.rivals = whole(loss), whole(reference).T
        self.span: int = (self.loss.max(axis=0) - self.loss.min(axis=0)).max()
        self._parameter = parameter
        self.start = self._first_state(rounds, budget)

    def _first_state(self, rounds: int | None, budget: Budget) -> tuple[int, ...]:
        return (0,) * self.rivals.shape[1]

    def steps(self, states: Exacts) -> Steps:
        rise, gaps = self._gaps(states[:, None, None] + self.rivals)
        return Steps(self.loss - rise, gaps)

    def _gaps(self, costs: Exacts) -> tuple[Exacts, Exacts]:
        """The least of the rivals' costs along the last axis, and their gaps."""
        least = costs.min(axis=-1)
        gaps = costs - least[..., None]
        if self.cut is not None:
            # A rival that is out is kept so far behind that no round brings it back to the cut.
            gaps[gaps > self.cut] = self.cut + self.span + 1 if self.drops else self.cut
        return least, gaps


class Tracking(External):
    """Rival (j, f) is the best sequence with at most j switches, counting one to f, played next."""

    def _first_state(self, rounds: int | None, budget: Budget) -> tuple[int, ...]:
        switches = int(self._parameter)
        if rounds is not None:
            switches = min(switches, rounds)  # there is one chance to switch in each round
        budget.require((switches + 1) * self.rivals.size, "gaps", _GAP_BYTES)
        return (0,) * ((switches + 1) * self.rivals.shape[1])

    def steps(self, states: Exacts) -> Steps:
        outcomes, comparators = self.rivals.shape
        staying = states.reshape(len(states), 1, -1, comparators) + self.rivals[:, None]
        costs = staying.copy()  # [state, outcome, j, f]
        with_fewer_switches = staying[:, :, :-1].min(axis=3, keepdims=True)
        costs[:, :, 1:] = np.minimum(staying[:, :, 1:], with_fewer_switches)
        rise, gaps = self._gaps(costs.reshape(len(states), 1, outcomes, -1))
        return Steps(self.loss - rise, gaps)


class Budgeted(External):
    """The state is each comparator's total loss, or 1 more than the limit once it is past that.

    No loss is negative, so such a comparator stays behind one that keeps the promise.
    """

    def steps(self, states: Exacts) -> Steps:
        limit = int(self._parameter / self.unit)
        totals = states[:, None, None] + self.rivals
        least = totals.min(axis=-1)
        totals[totals > limit] = limit + 1
        rise = least - states.min(axis=1)[:, None, None]
        return Steps(self.loss - rise, totals, least <= limit)


class Switching(External):
    """The state is the comparators' gaps, and then the last decision, which at first is -1."""

    def _first_state(self, rounds: int | None, budget: Budget) -> tuple[int, ...]:
        return (0,) * self.rivals.shape[1] + (-1,)

    def steps(self, states: Exacts) -> Steps:
        rise, gaps = self._gaps(states[:, None, None, :-1] + self.rivals)
        decision, last = np.arange(len(self.loss))[:, None], states[:, -1, None, None]
        fee = ((last != -1) & (last != decision)).astype(object) * int(self._parameter / self.unit)
        following = np.empty((len(states), *self.shape, states.shape[1]), dtype=object)
        following[..., :-1], following[..., -1] = gaps, decision
        return Steps(self.loss + fee - rise, following)


class Swap(External):
    """The best map picks each decision's image apart, so each decision has gaps of its own."""

    def _first_state(self, rounds: int | None, budget: Budget) -> tuple[int, ...]:
        budget.require(len(self.loss) ** 2 * self.loss.size, "gaps", _GAP_BYTES)
        return (0,) * len(self.loss) ** 2

    def steps(self, states: Exacts) -> Steps:
        increase = np.empty((len(states), *self.shape), dtype=object)
        following = np.broadcast_to(
            states[:, None, None], (*increase.shape, states.shape[1])
        ).copy()
        for d, row in enumerate(self.loss):
            own = slice(d * len(self.loss), (d + 1) * len(self.loss))
            rise, following[:, d, :, own] = self._gaps(states[:, None, own] + self.rivals)
            increase[:, d] = row - rise
        return Steps(increase, following)


class Internal(Swap):
    """Rival (d, e), at place ``d K + e``, plays e in place of d, and otherwise as the learner."""

    def steps(self, states: Exacts) -> Steps:
        count = len(self.loss)
        paid = np.repeat(self.loss[:, :, None], count**2, axis=2)  # [decision, outcome, rival]
        for d in range(count):
            paid[d, :, d * count : (d + 1) * count] = self.rivals
        rise, gaps = self._gaps(states[:, None, None] + paid)
        return Steps(self.loss - rise, gaps)


# For "pseudo" these are the rules of the usual regret. A check must see for itself that they serve.
BUILT_IN: dict[str, type[External]] = {
    "usual": External,
    "pseudo": External,
    "tracking": Tracking,
    "budget": Budgeted,
    "switching": Switching,
    "swap": Swap,
    "internal": Internal,
}

_Losses = Sequence[Sequence[Fraction]]


def _tables(problem: Problem | SupervisedProblem) -> tuple[_Losses, _Losses]:
    """The losses of the whole decisions, and of the comparators."""
    if isinstance(problem, Problem):
        chosen = set(problem.reference)
        return problem.loss, [row for d, row in zip(problem.decisions, problem.loss) if d in chosen]
    check_cells("This class", len(problem._outputs), len(problem.outcomes))
    cost_of = dict(zip(problem.labels, problem.loss))
    rows = {f: [cost for guess in f for cost in cost_of[guess]] for f in problem._outputs}
    return [rows[f] for f in problem._outputs], [rows[f] for f in problem.hypotheses]
