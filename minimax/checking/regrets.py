"""The checker's own reading of the notions of regret. It shares no code with the solvers'.

A notion is given by `Rules`: a start state, and the moves from any state. A built-in notion is
rebuilt from its name. Its state holds the *gaps* of the learner's rivals: what each has lost, less
the least of these. So the least rises by ``min(gap + loss)`` in a round, and the regret by the
learner's loss less that rise. A user's notion is its table, whose states are numbers.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from minimax.base.budget import Budget
from minimax.base.limits import check_cells
from minimax.checking.basics import require
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED, Notion, Transitions
from minimax.core.supervised import SupervisedProblem

Gaps = tuple[int | None, ...]  # None for a rival that is out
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


def rules_of(problem: AnyProblem, notion: Notion, rounds: int | None, budget: Budget) -> Rules:
    """The rules of a settled notion, for so many rounds or, with ``None``, for all."""
    if notion.transitions is not None:
        return Listed(notion.transitions)
    return BUILT_IN[notion.name](problem, notion.parameter or Fraction(0), rounds, budget)


class Listed(Rules):
    """A user's table, whose shape and ranges the question has checked."""

    def __init__(self, table: Transitions) -> None:
        self._table = table
        self.start = 0
        self.unit = Fraction(1, table.denominator)
        self.shape = (table.successor.shape[1], table.successor.shape[2])

    def moves(self, state: int) -> list[list[Move]]:
        require(state != UNLISTED, "Regret", "its table ends before the game does")
        increases = self._table.increase.array[state].tolist()
        successors = self._table.successor.array[state].tolist()
        return [
            [None if after == FORBIDDEN else (increase, after) for increase, after in zip(*rows)]
            for rows in zip(increases, successors)
        ]


class External(Rules):
    """The rivals are the comparators. The other built-in notions start from this one.

    Attributes
    ----------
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
        loss, reference = _tables(problem)
        denominators = {cell.denominator for row in budget.watch(loss) for cell in row}
        scale = parameter.denominator
        for denominator in budget.watch(denominators):
            scale = math.lcm(scale, denominator)
        self.unit = Fraction(1, scale)
        self.shape = (len(loss), len(loss[0]))
        self.loss = [[int(cell * scale) for cell in row] for row in budget.watch(loss)]
        # [outcome][comparator]
        self.columns = [[int(cell * scale) for cell in z] for z in budget.watch(zip(*reference))]
        self._parameter = parameter
        self.start = self._first_state(rounds, budget)

    def _first_state(self, rounds: int | None, budget: Budget) -> Hashable:
        return (0,) * len(self.columns[0])

    def moves(self, state: Any) -> list[list[Move]]:
        return self._for_all_decisions([self._gaps(_added(state, z)) for z in self.columns])

    def _for_all_decisions(self, after: Sequence[tuple[int, Hashable] | None]) -> list[list[Move]]:
        """The moves, given each outcome's rise and next state."""
        return [
            [step and (loss - step[0], step[1]) for loss, step in zip(row, after)]
            for row in self.loss
        ]

    def _gaps(self, costs: Sequence[int | None]) -> tuple[int, Gaps]:
        """The least of the rivals' costs, and their gaps."""
        least = _least(costs)
        assert least is not None  # the leader has the gap 0, and is never out
        gaps = [None if cost is None else cost - least for cost in costs]
        if self.cut is not None:
            beyond = None if self.drops else self.cut
            gaps = [beyond if gap is None or gap > self.cut else gap for gap in gaps]
        return least, tuple(gaps)


class Tracking(External):
    """Rival (j, f) is the best sequence with at most j switches, counting one to f, played next."""

    def _first_state(self, rounds: int | None, budget: Budget) -> Hashable:
        switches = int(self._parameter)
        if rounds is not None:
            switches = min(switches, rounds)  # there is one chance to switch in each round
        rivals = (switches + 1) * len(self.columns[0])
        budget.require(rivals * len(self.columns), "gaps", _GAP_BYTES)
        return (0,) * rivals

    def moves(self, state: Gaps) -> list[list[Move]]:
        after = []
        for column in self.columns:
            costs: list[int | None] = []
            with_fewer_switches = None
            for first in range(0, len(state), len(column)):
                staying = _added(state[first : first + len(column)], column)
                costs += [_least((cost, with_fewer_switches)) for cost in staying]
                with_fewer_switches = _least(staying)
            after.append(self._gaps(costs))
        return self._for_all_decisions(after)


class Budgeted(External):
    """The state is each comparator's total loss, or ``None`` once that is past the limit.

    No loss is negative, so such a comparator stays behind one that keeps the promise.
    """

    def moves(self, state: Gaps) -> list[list[Move]]:
        limit, best = int(self._parameter / self.unit), _least(state)
        assert best is not None
        after: list[tuple[int, Hashable] | None] = []
        for column in self.columns:
            totals = _added(state, column)
            kept = tuple(None if total is None or total > limit else total for total in totals)
            least = _least(kept)
            after.append(None if least is None else (least - best, kept))
        return self._for_all_decisions(after)


class Switching(External):
    """The state is the comparators' gaps, and the last decision."""

    def _first_state(self, rounds: int | None, budget: Budget) -> Hashable:
        return (0,) * len(self.columns[0]), None

    def moves(self, state: tuple[Gaps, int | None]) -> list[list[Move]]:
        gaps, last = state
        cost = int(self._parameter / self.unit)
        after = [self._gaps(_added(gaps, column)) for column in self.columns]
        moves: list[list[Move]] = []
        for d, row in enumerate(self.loss):
            fee = 0 if last in (None, d) else cost
            moves.append([(loss + fee - rise, (new, d)) for loss, (rise, new) in zip(row, after)])
        return moves


class Swap(External):
    """The best map picks each decision's image apart, so each decision has gaps of its own."""

    def _first_state(self, rounds: int | None, budget: Budget) -> Hashable:
        return ((0,) * len(self.loss),) * len(self.loss)

    def moves(self, state: tuple[Gaps, ...]) -> list[list[Move]]:
        moves: list[list[Move]] = []
        for d, row in enumerate(self.loss):
            moves.append([])
            for loss, column in zip(row, self.columns):
                rise, gaps = self._gaps(_added(state[d], column))
                moves[d].append((loss - rise, (*state[:d], gaps, *state[d + 1 :])))
        return moves


class Internal(External):
    """Rival (d, e), at place ``d K + e``, plays e in place of d, and otherwise as the learner."""

    def _first_state(self, rounds: int | None, budget: Budget) -> Hashable:
        rivals = len(self.loss) ** 2
        budget.require(rivals * math.prod(self.shape), "gaps", _GAP_BYTES)
        return (0,) * rivals

    def moves(self, state: Gaps) -> list[list[Move]]:
        count = len(self.loss)
        moves: list[list[Move]] = []
        for d, row in enumerate(self.loss):
            moves.append([])
            for loss, column in zip(row, self.columns):
                paid = [loss] * len(state)
                paid[d * count : (d + 1) * count] = column
                rise, gaps = self._gaps(_added(state, paid))
                moves[d].append((loss - rise, gaps))
        return moves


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


def _tables(problem: AnyProblem) -> tuple[_Losses, _Losses]:
    """The losses of the whole decisions, and of the comparators."""
    if isinstance(problem, Problem):
        chosen = set(problem.reference)
        return problem.loss, [row for d, row in zip(problem.decisions, problem.loss) if d in chosen]
    assert isinstance(problem, SupervisedProblem)
    check_cells("This class", len(problem._outputs), len(problem.outcomes))
    cost_of = dict(zip(problem.labels, problem.loss))
    rows = {f: [cost for guess in f for cost in cost_of[guess]] for f in problem._outputs}
    return [rows[f] for f in problem._outputs], [rows[f] for f in problem.hypotheses]


def _added(gaps: Gaps, losses: Sequence[int]) -> list[int | None]:
    return [None if gap is None else gap + loss for gap, loss in zip(gaps, losses)]


def _least(costs: Iterable[int | None]) -> int | None:
    return min([cost for cost in costs if cost is not None], default=None)
