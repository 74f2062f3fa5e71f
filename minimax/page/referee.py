"""The *referee* of a finite online game, as a table.

It knows in each state which outcomes are allowed, how the regret grows, and how much is to come.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from minimax.base.numbers import Indices, common_denominator
from minimax.core import display
from minimax.core.problem import Problem
from minimax.core.table import is_split
from minimax.numerics.machines.machine import machine_of
from minimax.online.full_information.gaps import OUT
from minimax.online.other_regrets_oblivious.proof import SequencePlays
from minimax.page.embedding import (
    MOST_ROUNDS,
    Json,
    as_float,
    as_scale,
)
from minimax.page.machines import Move, Moves
from minimax.page.players import Players

_PLAIN = 10**4  # with a larger common denominator, totals are shown as decimals
_EXACT_TOTAL = 2**53  # the script adds whole numbers up to this without rounding


class Referee:
    """The regret grows by ``base[action][outcome]``, and by an extra that depends on the state."""

    def __init__(self, players: Players) -> None:
        self.players, question, table = players, players.question, players.table
        self.machine = None
        self.base = [[cell * table.unit for cell in row] for row in table.loss]
        self.unit = table.unit  # of every extra
        if question.regret is not None and not question.partial_feedback:
            self.machine = machine_of(players.problem, question.regret, question.n, players.budget)
            self.unit = self.machine.unit
            if not is_split(players.problem):
                self.base = [[c * self.unit for c in row] for row in self.machine.loss.tolist()]

    def data(self) -> Json:
        players, table = self.players, self.players.table
        sign = -1 if isinstance(players.problem, Problem) and players.problem.gains else 1
        # A table's columns were shifted, and these are the user's own numbers again.
        losses, comparators = (
            [
                [sign * (c * table.unit + shift) for c, shift in zip(row, table.shifts)]
                for row in rows
            ]
            for rows in (table.loss, table.reference)
        )
        cells = list(itertools.chain(*self.base, *losses, *comparators, [self.unit]))
        denominator = common_denominator(cells)
        largest = max(map(abs, cells))
        if self.machine is not None:
            largest = max(largest, self.machine.largest * self.unit)
        is_exact = denominator <= _PLAIN and 2 * MOST_ROUNDS * largest * denominator < _EXACT_TOTAL

        def amount(number: Fraction) -> float:
            return int(number * denominator) if is_exact else as_float(number)

        return {
            "denominator": denominator if is_exact else None,
            "scale": as_scale(players.question.span(players.budget) or table.unit),
            "losses": [list(map(amount, row)) for row in losses],
            "comparators": [
                {"name": name, "losses": list(map(amount, row))}
                for name, row in zip(players.names.comparators, comparators)
            ],
            "base": [list(map(amount, row)) for row in self.base],
            "referee": self._table(functools.cache(lambda units: amount(units * self.unit))),
        }

    def _table(self, amount: Callable[[int], float]) -> Json:
        """What is known in a state is the regret to come, and the extra of each allowed event."""
        players, machine = self.players, self.machine
        sight, memory = players.sees_outcomes, players.gaps()
        if machine is not None:
            sight, memory = players.machine_states(machine.successor)
        every = sight.moves(players.actions, players.outcomes)

        def extras(state: Any, t: int) -> dict[int, int]:
            if machine is None:
                return {z: -step.leader_loss for z, step in players.steps(state, t).items()}
            allowed, rows = machine.allowed(state), machine.extra[state].tolist()
            by_event = list(itertools.chain(*rows))
            return {event: by_event[event] for event, (_, z) in every.items() if allowed[z]}

        def visit(state: object, moves: Moves) -> tuple[Hashable, dict[int, Move]] | None:
            if not (extra := extras(state, len(moves))):
                return None
            row = tuple(amount(extra[e]) if e in extra else None for e in range(sight.count))
            return (self._to_come(players.history(moves, sight)), row), {e: every[e] for e in extra}

        # First without the values, which are dear, so that a large game is refused at once.
        players.explorer.table(sight, memory, lambda state, moves: (None, every))
        # Under a cap on the gaps, a value is sharpest after the history that kept them small.
        return players.explorer.table(sight, memory, visit, _spread if machine is None else None)

    def _to_come(self, history: list[object]) -> str | None:
        value = self.players.strategies.value
        if value is None or isinstance(self.players.solution._proof, SequencePlays):
            return None
        lower, upper = value(history)
        if lower == upper:
            return display.short(lower)
        if (number := display.to_digits(lower, upper, 6, 3)) is not None:
            return f"{number:g}"
        return " to ".join(display.ends(lower, upper))


def _spread(gaps: Indices) -> float:
    return sum(math.inf if gap == OUT else gap for gap in gaps)
