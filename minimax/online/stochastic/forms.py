"""The forms of a game's signals, as the solver and the strategies see them."""

from __future__ import annotations

from minimax.base.numbers import Indices
from minimax.core.table import Table


class Forms:
    """The *forms* of a game: the sets of outcomes that give an action the same signal.

    The chance of a signal is P(form), so the counts of the forms seen so far say all that is known
    of P. Form 0 is always the set of all outcomes, which says nothing.

    `loss` and `reference` are the table's, less the first comparator's row and plus a constant.
    That changes no regret, keeps the span of the rows as small as it can be, and puts every entry
    between 0 and ``3 * table.largest``.
    """

    def __init__(self, table: Table) -> None:
        everything = tuple(range(table.outcome_count))
        self._numbers: dict[Indices, int] = {everything: 0}
        self.of_action: list[list[int]]  # the form of each of an action's signals
        self.of_event: list[int]  # the form of each item that a history may have
        if table.signals is None:
            self.of_event = self._numbered(everything)
            self.of_action = [self.of_event] * len(table.loss)
        else:
            self.of_action = [self._numbered(signals) for signals in table.signals]
            self.of_event = [form for forms in self.of_action for form in forms]
        self.sets = list(self._numbers)
        # The actions whose signals are counted. Each history must count once, so one context's.
        self.movers, _ = table.contexts[0]

        self.shift = shift = [2 * table.largest - cell for cell in table.reference[0]]
        self.reference = [[row[z] + shift[z] for z in everything] for row in table.reference]
        self.loss = [[0] * table.outcome_count for _ in table.loss]
        for actions, outcomes in table.contexts:
            for a in actions:
                for z in outcomes:
                    self.loss[a][z] = table.loss[a][z] + shift[z]

    def _numbered(self, signals: Indices) -> list[int]:
        """The form of each signal, given the signal of each outcome."""
        sets: list[list[int]] = [[] for _ in range(max(signals) + 1)]
        for outcome, signal in enumerate(signals):
            sets[signal].append(outcome)
        return [self._numbers.setdefault(tuple(form), len(self._numbers)) for form in sets]

    def renamed(self, outcomes: Indices) -> list[int]:
        """The form that each form becomes under a symmetry that takes z to ``outcomes[z]``."""
        return [self._numbers[tuple(sorted(outcomes[z] for z in form))] for form in self.sets]

    def projection(self, outcome: int) -> Indices:
        """All that matters of an outcome: the forms that hold it, and its losses."""
        members = [int(outcome in form) for form in self.sets]
        losses = [row[outcome] for row in self.loss + self.reference]
        return (*members, *losses)
