"""The checker's own reading of a game's signals.

The *form* of a signal is the set of outcomes that would have given it, so its chance is P(form).
"""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, Rows
from minimax.checking.game import Game


@dataclass(frozen=True)
class FormGame:
    """A game with its forms, and with losses that are never negative."""

    sets: list[Indices]  # the forms as they first appear, after form 0: the set of all outcomes
    form_of: Rows  # [action][outcome]
    loss: Rows  # [action][outcome]
    reference: Rows  # [comparator][outcome]
    contexts: list[list[int]]  # the actions of each

    @property
    def width(self) -> int:
        """The number of outcomes."""
        return len(self.sets[0])

    def signals(self) -> dict[int, set[int]]:
        """The forms that may follow each action of the first context.

        There are several contexts only under full information, where the signal does not depend on
        the action. Each history must count once, so only one context's actions lead on.
        """
        return {action: set(self.form_of[action]) for action in self.contexts[0]}

    def projection(self, outcome: int) -> list[int]:
        """All that a regret knows of an outcome: the forms that hold it, and its losses."""
        members = [int(outcome in form) for form in self.sets]
        return members + [row[outcome] for row in self.loss + self.reference]


def form_game(game: Game, budget: Budget) -> FormGame:
    """Find the forms, and add a constant to each outcome's losses, which changes no regret."""
    outcomes = tuple(range(game.outcome_count))
    # Under full information the signal is the outcome itself.
    signals = game.signals or (outcomes,) * len(game.loss)
    numbers = {outcomes: 0}
    form_of = []
    for row in budget.watch(signals):
        giving: dict[int, list[int]] = {}  # the outcomes that give each signal
        for z in outcomes:
            giving.setdefault(row[z], []).append(z)
        forms = {}
        for signal, members in giving.items():
            forms[signal] = numbers.setdefault(tuple(members), len(numbers))
        form_of.append(tuple(forms[signal] for signal in row))

    # The first comparator now loses 2 * largest everywhere, and no entry is negative.
    shift = [2 * game.largest - cell for cell in game.reference[0]]
    reference = []
    for row in budget.watch(game.reference):
        reference.append(tuple(row[z] + shift[z] for z in outcomes))
    loss = []
    for row, context in budget.watch(zip(game.loss, game.action_context)):
        shifted = [0] * game.outcome_count  # outside its own context an action costs nothing
        for z in game.contexts[context][1]:
            shifted[z] = row[z] + shift[z]
        loss.append(tuple(shifted))
    contexts = [actions for actions, _ in game.contexts]
    return FormGame(list(numbers), tuple(form_of), tuple(loss), tuple(reference), contexts)
