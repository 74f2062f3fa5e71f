"""Any notion of regret as arrays over its reachable states."""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from minimax.base.arrays import Array, Bools, Ints
from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem, finite
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED, Notion, Transitions
from minimax.core.supervised import SupervisedProblem
from minimax.numerics.integers import integers
from minimax.numerics.machines.automata import AUTOMATA, Automaton

_BATCH_CELLS = 2**18  # numbers of next states that are made at once
_KEY_BYTES = 150  # a state's entry in a dictionary, apart from its numbers
_WORD_BYTES = 8
_MOVE_WORK = 5e-7  # seconds to make a next state, and to look up its number


@dataclass(frozen=True, eq=False)
class RegretMachine:
    """The start is state 0. An increase is ``(loss + extra[state]) * unit``.

    If `shared`, the decision's axis of `extra` and `successor` has length 1.
    """

    unit: Fraction
    loss: Array  # [decision, outcome], of int64 or of Python integers, like `extra`
    extra: Array  # [state, decision, outcome]; 0 where the outcome is forbidden
    successor: Ints  # [state, decision, outcome]: a state, FORBIDDEN or UNLISTED
    keeps_growing: bool = False  # whether each round tends to have more states than the last

    @property
    def shared(self) -> bool:
        """Whether a decision matters only through `loss`, so that all states share one matrix."""
        return self.successor.shape[1] == 1

    @cached_property
    def least_successor(self) -> Ints:
        """`successor`, with a decision's axis of length 1 if it makes no difference."""
        if (self.successor == self.successor[:, :1]).all():
            return self.successor[:, :1]
        return self.successor

    @cached_property
    def largest(self) -> int:
        """A bound on the size of an increase, in units, and at least 1."""
        return max(1, int(np.abs(self.loss).max()) + int(np.abs(self.extra).max()))

    def increases(self, states: Ints | int) -> Array:
        """``[state, decision, outcome]``, in units."""
        return self.loss + self.extra[states]

    def allowed(self, states: Ints | int) -> Bools:
        """``[state, outcome]``. Where no outcome is allowed, the game is over."""
        return self.successor[states, 0] != FORBIDDEN

    def move(self, state: int, decision: int, outcome: int) -> tuple[int, int]:
        """The increase in units, and the next state, which may be FORBIDDEN or UNLISTED."""
        place = (state, 0 if self.shared else decision, outcome)
        return int(self.loss[decision, outcome] + self.extra[place]), int(self.successor[place])


def plain_table(problem: AnyProblem) -> Problem:
    """A finite problem, with a row for each whole decision."""
    game = finite(problem)
    return game.to_table() if isinstance(game, SupervisedProblem) else game


def machine_of(problem: AnyProblem, notion: Notion, rounds: int, budget: Budget) -> RegretMachine:
    """The states of a settled notion in which one of so many rounds can be played."""
    if notion.transitions is not None:
        return from_transitions(notion.transitions, rounds, budget)
    automaton = AUTOMATA[notion.name](plain_table(problem), notion, rounds, None, budget)
    return explore(automaton, rounds, budget)


def from_transitions(table: Transitions, rounds: int | None, budget: Budget) -> RegretMachine:
    """A user's table. Whether its states share a matrix is read from the arrays."""
    successor = table.successor.array.astype(np.int64)
    _require_rounds(successor, rounds, budget)
    allowed = successor != FORBIDDEN
    increase = integers(table.increase.array, growth=8) * allowed
    unit = Fraction(1, table.denominator)

    # Each outcome's column, less its first entry, in the first state that allows the outcome.
    relative = increase - increase[:, :1]
    outcomes = np.arange(successor.shape[2])
    loss = relative[allowed[:, 0].argmax(axis=0), :, outcomes].T
    if (successor == successor[:, :1]).all() and (relative == loss * allowed).all():
        return RegretMachine(unit, loss, increase[:, :1], successor[:, :1])
    return RegretMachine(unit, 0 * loss, increase, successor)


def _require_rounds(successor: Ints, rounds: int | None, budget: Budget) -> None:
    """Refuse a table that was made for a shorter game."""
    seen = np.zeros(len(successor), dtype=bool)
    level = np.zeros(1, dtype=np.int64)
    for depth in itertools.count(1):
        if depth == rounds or not len(level):
            return
        budget.check()
        seen[level] = True
        reached = np.unique(successor[level])
        if reached[0] == UNLISTED:
            raise InputError(
                f"The table of this user-defined regret ends after round {depth}. "
                "Pass the Regret itself."
            )
        reached = reached[reached >= 0]
        level = reached[~seen[reached]]


def explore(automaton: Automaton, rounds: int | None, budget: Budget) -> RegretMachine:
    """Number an automaton's states breadth first, for so many rounds or until none is new."""
    level = automaton.start()[None]
    number = {_keys(level)[0]: 0}
    batch = max(1, _BATCH_CELLS // (level.size * automaton.loss.size))
    extras, successors = [], []
    for depth in itertools.count(1):
        found = []
        for first in range(0, len(level), batch):
            extra, following, allowed = automaton.step(level[first : first + batch])
            budget.spend(extra.size * _MOVE_WORK)
            allowed = np.broadcast_to(allowed, extra.shape)
            successor = np.where(allowed, UNLISTED, FORBIDDEN)
            if depth != rounds:
                successor[allowed], new = _numbered(following[allowed], number)
                found.append(new)
            extras.append(extra * allowed)
            successors.append(successor)
        if not sum(map(len, found)):
            break
        level = np.concatenate(found)
        expected = len(number)
        if rounds is not None and automaton.keeps_growing:
            expected += len(level) * (rounds - depth - 1)
        # A state has its numbers, and two tables of moves, which are copied when they are joined.
        words = level.shape[1] + 4 * successors[0][0].size
        budget.require(expected, "states", _KEY_BYTES + _WORD_BYTES * words)
    extra, successor = np.concatenate(extras), np.concatenate(successors)
    return RegretMachine(automaton.unit, automaton.loss, extra, successor, automaton.keeps_growing)


def _numbered(states: Array, number: dict[Hashable, int]) -> tuple[Array, Array]:
    """Each state's number, and the states that were new to `number`, in the order of theirs."""
    known = len(number)
    numbers = np.array([number.setdefault(key, len(number)) for key in _keys(states)], np.int64)
    new = np.empty((len(number) - known, states.shape[1]), states.dtype)
    is_new = numbers >= known
    new[numbers[is_new] - known] = states[is_new]
    return numbers, new


def _keys(states: Array) -> list[Hashable]:
    if states.dtype == object:
        return list(map(tuple, states.tolist()))
    row_as_bytes = np.dtype((np.void, states.itemsize * states.shape[1]))
    return list(np.ascontiguousarray(states).view(row_as_bytes).ravel().tolist())
