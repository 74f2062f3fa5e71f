"""Plays the strategies of a game that stops at random. Each player follows its own smaller game.

Once a history has left the listed states, any play will do, and all choices are equally likely.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NoReturn

import numpy as np

from minimax.base.arrays import Array, Exacts
from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError
from minimax.base.limits import TABLE_CELLS
from minimax.base.numbers import Distribution
from minimax.core.columns import column_names
from minimax.core.method import Player
from minimax.core.proof import History, Moment, State, Strategies
from minimax.core.regrets.notion import UNLISTED
from minimax.numerics.machines.machine import plain_table
from minimax.online.geometric.proof import FixedPoint, Side
from minimax.online.other_regrets.following import Follower, Move, Path, chances, extended
from minimax.online.questions import GeometricQuestion

_Gaps = tuple[Fraction | None, ...]  # None for a comparator that was dropped


def strategies(question: GeometricQuestion, proof: FixedPoint, limits: Limits) -> Strategies:
    kind = _SortingPlayer if proof.sorted else _Player
    first = kind(question, proof, is_learner=True)
    second = kind(question, proof, is_learner=False)

    def learner(history: History) -> object:
        return first.follower.play(first.weights(first.follower.learner_moves(history)))

    def adversary(history: History) -> Distribution:
        return chances(second.weights(second.follower.moves(history)))

    def moments(budget: Budget) -> Iterator[Moment]:
        for state, weights in first.listing(budget):
            yield Moment("learner", None, state, first.follower.named_play(weights))
        for state, weights in second.listing(budget):
            yield Moment("adversary", None, state, second.follower.named_outcomes(weights))

    return Strategies(learner, adversary, value=_no_value, moments=moments)


def _no_value(history: History) -> NoReturn:
    raise InputError(
        "A game that stops at random has a proved value at its start only. "
        "value(history) needs a seq_value."
    )


class _Player:
    def __init__(self, question: GeometricQuestion, proof: FixedPoint, is_learner: bool) -> None:
        self._side: Side = proof.learner if is_learner else proof.adversary
        successor = self._side.successor.array.astype(np.int64)
        # A history may have any length that a list may have.
        self.follower = Follower(question.problem, TABLE_CELLS + 1, successor)

    def _play_in(self, state: int) -> Array:
        plays = self._side.plays.array
        if state == UNLISTED:
            return np.ones(plays.shape[1], dtype=np.int64)
        return plays[state]

    def weights(self, moves: Sequence[Move]) -> Array:
        return self._play_in(self.follower.state(moves))

    def listing(self, budget: Budget) -> Iterator[tuple[State, Array]]:
        """Each state in which the game goes on, by a shortest history, with its weights."""
        paths: dict[int, Path] = {0: ()}
        for state in budget.watch(range(len(self.follower.successor))):
            for move, after in self.follower.steps(state):
                if after not in paths:
                    paths[after] = extended(paths[state], move)
            if any(self.follower.steps(state)) or UNLISTED in self.follower.successor[state]:
                yield self.follower.text(paths[state]), self._play_in(state)


class _SortingPlayer(_Player):
    """The proof calls the leader comparator 0, and so on. This keeps the gaps, to translate."""

    def __init__(self, question: GeometricQuestion, proof: FixedPoint, is_learner: bool) -> None:
        super().__init__(question, proof, is_learner)
        self._is_learner, self._gap = is_learner, proof.gap
        problem = plain_table(question.problem)
        self._names = column_names(problem.decisions)
        self._columns = [tuple(loss - min(z) for loss in z) for z in zip(*problem.loss)]
        self._outcome_of = {column: z for z, column in enumerate(self._columns)}
        self._start: _Gaps = (Fraction(0),) * len(problem.decisions)

    def weights(self, moves: Sequence[Move]) -> Exacts:
        state, gaps = 0, self._start
        for _, z in moves:
            if state != UNLISTED:
                state, gaps = self._after(state, gaps, z)
        return self._translated(state, gaps)

    def listing(self, budget: Budget) -> Iterator[tuple[State, Exacts]]:
        found, seen = [(0, self._start)], {self._start}
        for state, gaps in budget.watch(found):
            yield dict(zip(self._names, gaps)), self._translated(state, gaps)
            for z in range(len(self._columns)):
                after, following = self._after(state, gaps, z)
                if after != UNLISTED and following not in seen:
                    seen.add(following)
                    found.append((after, following))

    def _after(self, state: int, gaps: _Gaps, z: int) -> tuple[int, _Gaps]:
        column = self._columns[z]
        in_order = self._outcome_of[tuple(column[f] for f in _ranking(gaps))]
        costs = [None if gap is None else gap + loss for gap, loss in zip(gaps, column)]
        least = min(cost for cost in costs if cost is not None)
        following = tuple(None if cost is None else self._cut(cost - least) for cost in costs)
        return int(self.follower.successor[state, 0, in_order]), following

    def _cut(self, gap: Fraction) -> Fraction | None:
        if self._gap is None or gap <= self._gap:
            return gap
        return self._gap if self._is_learner else None

    def _translated(self, state: int, gaps: _Gaps) -> Exacts:
        rank = np.argsort(_ranking(gaps))  # of each comparator
        play = self._play_in(state).astype(object)
        if self._is_learner:
            return play[rank]
        weights = np.zeros_like(play)
        for column, weight in zip(self._columns, play):
            weights[self._outcome_of[tuple(column[place] for place in rank)]] += weight
        return weights


def _ranking(gaps: _Gaps) -> list[int]:
    """The comparators, from the leader to the last."""
    return sorted(range(len(gaps)), key=lambda f: (gaps[f] is None, gaps[f] or 0))


PLAYER = Player(strategies)
