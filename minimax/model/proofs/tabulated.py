"""Proofs whose learner is a table over whole histories: partial feedback, and a user's own learner."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.errors import InputError, show
from minimax.model.histories import Histories
from minimax.model.numbers import Distribution, histogram, point_mass
from minimax.model.proofs.base import Play, Proof, Strategies
from minimax.model.proofs.counts import Simplex
from minimax.model.proofs.recursion import advance
from minimax.model.proofs.sample import Cover
from minimax.model.table import Indices


@dataclass(frozen=True)
class Tabulated:
    """A learner's plays. A key is the sequence of events so far or, if order is ignored, their histogram."""

    ignores_order: bool
    plays: Mapping[Indices, Play]

    def key(self, events: Sequence[int], size: int) -> Indices:
        return histogram(events, size) if self.ignores_order else tuple(events)

    def extended(self, key: Indices, event: int) -> Indices:
        return (*key[:event], key[event] + 1, *key[event + 1 :]) if self.ignores_order else (*key, event)

    def play(self, histories: Histories, history: Sequence[Any]) -> Any:
        key = self.key(histories.learner(history), len(histories.events))
        if key not in self.plays:
            raise InputError(f"The history {show(history)} cannot occur in this game with this learner.")
        return histories.shaped(self.plays[key])


@dataclass(frozen=True)
class SequenceForm(Proof):
    """Both behaviour strategies of a game with partial feedback.

    The adversary's key is the gaps, after the learner's events if it is adaptive and its own outcomes if it is
    oblivious. Where it has no entry, it plays the first outcome.
    """

    method = "sequence form"
    learner: Tabulated
    adversary: Mapping[tuple[Indices, Indices], Distribution]

    def strategies(self, claim: Claim) -> Strategies:
        histories, table = Histories(claim), claim.table

        def adversary(history: Sequence[Any]) -> Distribution:
            rounds, gaps = histories.adversary(history), (0,) * len(table.reference)
            for t, (_, z) in enumerate(rounds, 1):
                gaps = advance(table, gaps, z, claim.n - t)[1]  # type: ignore[index]
            seen = _events(histories, rounds) if claim.options.adversary == "adaptive" else [z for _, z in rounds]
            return self.adversary.get((tuple(seen), gaps), point_mass(0, table.width))

        return Strategies(lambda history: self.learner.play(histories, history), adversary)


def _events(histories: Histories, rounds: list[tuple[Any, int]]) -> list[int]:
    return [histories.events.seen(histories.actions(decision)[0], z) for decision, z in rounds]


@dataclass(frozen=True)
class Worst(Proof):
    """A user's learner, with the `sequence` or the `distribution` that is worst for it."""

    learner: Tabulated
    sequence: Indices | None
    distribution: Distribution | None

    def strategies(self, claim: Claim) -> Strategies:
        histories, outcomes = Histories(claim), claim.problem.outcomes
        point, sequence = self.distribution, self.sequence

        def adversary(history: Sequence[Any]) -> Distribution:
            rounds = histories.adversary(history)
            return point_mass(sequence[len(rounds)] if sequence else self._reply(histories, rounds), len(outcomes))

        return Strategies(
            lambda history: self.learner.play(histories, history),
            None if point else adversary,
            (lambda: ((Fraction(1), point),)) if point else None,
            point or (sequence and tuple(outcomes[z] for z in sequence)),
            self.learner.ignores_order,
        )

    def _reply(self, histories: Histories, rounds: list[tuple[Any, int]]) -> int:
        raise NotImplementedError


@dataclass(frozen=True)
class Scored(Worst):
    """For a finite game. An adaptive adversary under partial feedback has `replies`, by the learner's key and the
    histogram of outcomes. A worst distribution comes with `covers` for a sample and `simplices` online."""

    method = "scored"
    replies: Mapping[tuple[Indices, Indices], int]
    covers: tuple[Cover, ...]
    simplices: tuple[Simplex, ...]

    def _reply(self, histories: Histories, rounds: list[tuple[Any, int]]) -> int:
        key = self.learner.key(_events(histories, rounds), len(histories.events))
        return self.replies.get((key, histogram((z for _, z in rounds), len(histories.problem.outcomes))), 0)
