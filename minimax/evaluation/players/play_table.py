"""Plays a player's table."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Ints
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, Indices, histogram, point_mass
from minimax.core.histories import Histories
from minimax.core.labels import label_text
from minimax.core.proof import History, Play, Strategies
from minimax.evaluation.players.table import UNKNOWN, PlayerTable, Recorded

_MOST_EXCHANGES = 10**8  # that are tried for the order's effect, which takes about a second


def state_after(machine: PlayerTable, events: Indices, history: History) -> int:
    """The state after the events of a history, which must have a play."""
    following, state = machine.following.array, 0
    for event in events:
        state = int(following[state, event])
        if state < 0:
            break
    if state < 0 or not machine.denominators.array[state]:
        raise _cannot_occur(history)
    return state


def _cannot_occur(history: History) -> InputError:
    return InputError(f"The history {show(history)} cannot occur in this game with this player.")


def play_in(machine: PlayerTable, state: int) -> Play:
    below = int(machine.denominators.array[state])
    return tuple(Fraction(above, below) for above in machine.numerators.array[state].tolist())


def learner_of(learner: PlayerTable | Recorded, histories: Histories) -> Strategies:
    """Strategies that have only the learner."""
    if isinstance(learner, PlayerTable):
        return _machine_of(learner, histories)
    if learner.machine is not None:
        return _machine_of(learner.machine, histories)

    def play(sample: History) -> object:
        key = histories.learner(sample)
        if learner.ignores_order:
            key = histogram(key, len(histories.events))
        if key not in learner.plays:
            raise _cannot_occur(sample)
        return histories.shaped(learner.plays[key])

    return Strategies(play, ignores_order=learner.ignores_order)


def against_distribution(learner: Strategies, point: Distribution | None) -> Strategies:
    """A learner, with the distribution that is worst for it. Only a damaged proof has none."""
    if point is None:
        return learner
    return replace(learner, prior=lambda: ((Fraction(1), point),), witness=point)


def against_sequence(learner: Strategies, sequence: Indices, histories: Histories) -> Strategies:
    """A learner, with the sequence that is worst for it."""
    outcomes = histories.problem.outcomes

    def adversary(history: History) -> Distribution:
        played = len(histories.adversary(history))
        if played >= len(sequence):
            raise InputError(f"The worst sequence ends the game after {played} rounds or fewer.")
        return point_mass(sequence[played], len(outcomes))

    return replace(learner, adversary=adversary, witness=tuple(outcomes[z] for z in sequence))


def _machine_of(machine: PlayerTable, histories: Histories) -> Strategies:
    """The table as a machine, whose states are shown as counts or histories if they are such."""

    def learner(history: History) -> object:
        state = state_after(machine, histories.learner(history), history)
        return histories.shaped(play_in(machine, state))

    following = machine.following.array.astype(np.int64)
    if _are_counts(following):
        return Strategies(learner, ignores_order=True)
    targets = following[following >= 0]
    if targets.all() and len(np.unique(targets)) == len(targets):  # each state has one history
        return Strategies(learner)
    any_order = not histories.events.partial and "regret" not in histories.question.options
    ignores_order = any_order and _commutes(following)
    return Strategies(learner, ignores_order=ignores_order, state=state_names(machine, histories))


def state_names(machine: PlayerTable, histories: Histories) -> Callable[[History], str]:
    """Names the state after a history by a shortest history that leads there."""

    @functools.cache
    def origins() -> dict[int, tuple[int, int]]:
        found, queue = {0: (UNKNOWN, UNKNOWN)}, [0]
        for state in queue:
            for event, following in enumerate(machine.following.array[state].tolist()):
                if following >= 0 and following not in found:
                    found[following] = (state, event)
                    queue.append(following)
        return found

    def name(history: History) -> str:
        state, backwards = state_after(machine, histories.events.read(history), history), []
        while state:
            state, event = origins()[state]
            backwards.append(label_text(histories.events.labels[event]))
        return "as after " + ", ".join(reversed(backwards)) if backwards else "as at the start"

    return name


def _are_counts(following: Ints) -> bool:
    """Whether two histories lead to one state just when they have the same counts."""
    counts_of = {0: (0,) * following.shape[1]}
    state_of = {counts_of[0]: 0}
    queue = [0]
    for state in queue:
        before = counts_of[state]
        for event, target in enumerate(following[state].tolist()):
            if target < 0:
                continue
            if target not in counts_of:
                queue.append(target)
            counts = (*before[:event], before[event] + 1, *before[event + 1 :])
            if counts_of.setdefault(target, counts) != counts:
                return False
            if state_of.setdefault(counts, target) != target:
                return False
    return True


def _commutes(following: Ints) -> bool:
    """Whether two events are known to lead to one state in either order, wherever both are listed.

    Any reordering is a chain of such exchanges, so the player then ignores order.
    """
    if following.size * following.shape[1] > _MOST_EXCHANGES:
        return False
    for event, once in enumerate(following.T):
        first = np.where(once[:, None] < 0, UNKNOWN, following[once])  # [state, the other event]
        second = np.where(following < 0, UNKNOWN, following[following, event])
        if ((first != second) & (first >= 0) & (second >= 0)).any():
            return False
    return True
