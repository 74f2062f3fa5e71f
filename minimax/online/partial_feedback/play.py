"""Plays the strategies of a game with partial feedback, and any learner that is a table."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from minimax.base.budget import Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, Indices, histogram, point_mass
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.core.question import Question
from minimax.core.table import dot
from minimax.online.full_information.gaps import advance
from minimax.online.partial_feedback.proof import SequenceForm, Tabulated
from minimax.online.partial_feedback.tree import first_gaps


def key_of(learner: Tabulated, events: Sequence[int], event_count: int) -> Indices:
    """Where a learner's table holds its play after these events."""
    if learner.ignores_order:
        return histogram(events, event_count)
    return tuple(events)


def play_of(learner: Tabulated, histories: Histories, history: Sequence[Label]) -> Any:
    """A learner's play after a history in the user's labels, in the shape that users see."""
    key = key_of(learner, histories.learner(history), len(histories.events))
    if key not in learner.plays:
        raise InputError(
            f"The history {show(history)} cannot occur in this game with this learner."
        )
    return histories.shaped(learner.plays[key])


def events_seen(histories: Histories, rounds: Sequence[tuple[Label, int]]) -> list[int]:
    """What the learner saw in these rounds, each a decision with the position of its outcome."""
    return [histories.events.seen(histories.actions(decision)[0], z) for decision, z in rounds]


def strategies(question: Question, proof: SequenceForm, limits: Limits) -> Strategies:
    histories, table = Histories(question), question.table

    def play_at(gaps: Indices, rounds: Sequence[tuple[Label, int]]) -> Distribution:
        """The adversary's play after these rounds, if the game began with these gaps."""
        outcomes = [outcome for _, outcome in rounds]
        for t, outcome in enumerate(outcomes, 1):
            step = advance(table, gaps, outcome, question.n - t)
            assert step is not None  # only realizable games forbid an outcome
            _, gaps = step
        past = events_seen(histories, rounds) if question.adversary == "adaptive" else outcomes
        return proof.adversary.get((tuple(past), gaps), point_mass(0, table.outcome_count))

    def adversary(history: Sequence[Label]) -> Distribution:
        rounds = histories.adversary(history)
        if proof.comparator is None:
            return play_at((0,) * len(table.reference), rounds)
        # The comparator is secret, so average over it, given the outcomes so far.
        roots = first_gaps(len(table.reference), pseudo=True)[::-1]
        weights = list(proof.comparator)
        for t, (_, outcome) in enumerate(rounds):
            joint = [w * play_at(gaps, rounds[:t])[outcome] for w, gaps in zip(weights, roots)]
            if any(joint):
                weights = joint
        plays = [play_at(gaps, rounds) for gaps in roots]
        return tuple(dot(weights, chances) / sum(weights) for chances in zip(*plays))

    return Strategies(functools.partial(play_of, proof.learner, histories), adversary)


PLAYER = Player(strategies)
