"""Plays the strategies for a notion of regret. A history leads to a state, which has a row."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from minimax.base.arrays import Ints
from minimax.base.budget import Budget, Limits
from minimax.base.numbers import Distribution
from minimax.core.method import Player
from minimax.core.proof import History, Moment, Strategies
from minimax.numerics.machines.machine import machine_of
from minimax.online.other_regrets import induction
from minimax.online.other_regrets.following import Follower, Move, Path, chances, extended
from minimax.online.other_regrets.proof import StatePlays
from minimax.online.questions import SeqQuestion


def strategies(question: SeqQuestion, proof: StatePlays, limits: Limits) -> Strategies:
    player = _Player(question, proof, limits)
    adversary = player.adversary if question.randomized else player.reply
    return Strategies(player.learner, adversary, value=player.value, moments=player.moments)


class _Player:
    def __init__(self, question: SeqQuestion, proof: StatePlays, limits: Limits) -> None:
        self._question, self._proof, self._limits = question, proof, limits
        successor = proof.successor.array.astype(np.int64, copy=False)
        self._follower = Follower(question.problem, question.n, successor)
        self._layers = induction.layers_of(successor, question.n, Budget(self._limits))
        self._first_rows = [0, *itertools.accumulate(map(len, self._layers))]

    def _row(self, moves: Sequence[Move]) -> int:
        state, t = self._follower.state(moves), len(moves)
        return self._first_rows[t] + int(np.searchsorted(self._layers[t], state))

    def learner(self, history: History) -> object:
        row = self._row(self._follower.learner_moves(history))
        return self._follower.play(self._proof.learner.array[row])

    def adversary(self, history: History) -> Distribution:
        return chances(self._proof.adversary.array[self._row(self._follower.moves(history)), 0])

    def reply(self, history: History, decision: object) -> Distribution:
        row = self._row(self._follower.moves(history))
        return chances(self._proof.adversary.array[row, self._follower.decision(decision)])

    @cached_property
    def _solved(self) -> tuple[Follower, list[Ints], induction.Induction]:
        """The game solved again, in the same way, since a proof holds no values."""
        question, bits, budget = self._question, self._proof.bits, Budget(self._limits)
        machine = machine_of(question.problem, question.notion, question.n, budget)
        layers = induction.layers_of(machine.successor, question.n, budget)
        if not question.randomized:
            found = induction.without_coin(machine, layers, budget)
        elif bits == induction.FLOAT_BITS:
            found = induction.in_floats(machine, layers, budget)
        else:
            found = induction.in_rationals(machine, layers, bits, budget)
        return Follower(question.problem, question.n + 1, machine.least_successor), layers, found

    def value(self, history: History) -> tuple[Fraction, Fraction]:
        follower, layers, found = self._solved
        moves = follower.learner_moves(history)
        state, t = follower.state(moves), len(moves)
        if t == self._question.n:
            return Fraction(0), Fraction(0)
        return found.to_come(t, int(layers[t].searchsorted(state)))

    def moments(self, budget: Budget) -> Iterator[Moment]:
        """Both plays in each round and state in which the game goes on."""
        follower, proof = self._follower, self._proof
        for player in ("learner", "adversary"):
            for t, row, path in self._states(budget):
                weights = proof.learner.array[row]
                # A deterministic learner's adversary is shown with its reply to the learner's play.
                reply = 0 if self._question.randomized else int(weights.argmax())
                answer = proof.adversary.array[row, reply]
                if not answer.any():
                    continue
                if player == "learner":
                    yield Moment(player, t, follower.text(path), follower.named_play(weights))
                else:
                    yield Moment(player, t, follower.text(path), follower.named_outcomes(answer))

    def _states(self, budget: Budget) -> Iterator[tuple[int, int, Path]]:
        """Each round and row, with a history that leads there."""
        paths: dict[int, Path] = {0: ()}
        for t, layer in enumerate(self._layers):
            following: dict[int, Path] = {}
            for row, state in enumerate(budget.watch(layer.tolist()), self._first_rows[t]):
                yield t + 1, row, paths[state]
                for move, after in self._follower.steps(state):
                    if after not in following:
                        following[after] = extended(paths[state], move)
            paths = following


PLAYER = Player(strategies)
