"""Checks the plays for a notion of regret, by two backward inductions.

The learner's plays against the worst allowed outcome bound the regret from above, and the
adversary's plays against the best decision bound it from below.
"""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from flint import fmpq

from minimax.base.arrays import Exacts, Ints
from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.checking.machines import adversary_weights, increases_along, learner_weights
from minimax.checking.regrets import rules_of
from minimax.core.method import Checker
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED
from minimax.online.other_regrets.proof import StatePlays
from minimax.online.questions import SeqQuestion

_MOST_BITS = 2**20  # more than the solver uses for any tol that can be written
# Payoffs between two checks of the budget. Exact ones may be long, so they go one state at a time.
_BATCH_CELLS = 2**12


def check(question: SeqQuestion, proof: StatePlays, budget: Budget) -> Bounds:
    is_other_game = question.partial_feedback or question.iid_data or question.realizable
    applies = question.regret is not None and not is_other_game
    require(applies, "Claim", f"the method {proof.method!r} does not apply to this game")
    require(proof.bits is None or 0 <= proof.bits <= _MOST_BITS, "Shape", "bits is out of range")

    rules = rules_of(question.problem, question.notion, question.n, budget)
    increases = increases_along(rules, proof.successor, budget)
    successor = proof.successor.array.astype(np.int64)
    # The lower bound on pseudo-regret needs an adversary that can draw all outcomes beforehand.
    if question.notion.name == "pseudo" or (
        question.adversary == "oblivious" and question.randomized
    ):
        require(successor.shape[1] == 1, "Adversary", "its states depend on the decisions")

    layers = _layers(successor, question.n, proof.learner.array.size, budget)
    rows = sum(map(len, layers))
    decisions, outcomes = rules.shape
    replies = 1 if question.randomized else decisions
    require(proof.learner.shape == (rows, decisions), "Learner", "its plays have the wrong shape")
    fits = proof.adversary.shape == (rows, replies, outcomes)
    require(fits, "Adversary", "its plays have the wrong shape")
    if not question.randomized:
        is_pure = ((proof.learner.array != 0).sum(axis=1) == 1).all()
        require(is_pure, "Learner", "a deterministic learner must choose one decision")

    lower, upper = _Inductions(proof, increases, successor, budget).bounds(layers)
    return lower * rules.unit / question.n, upper * rules.unit / question.n


def _layers(successor: Ints, n: int, most_rows: int, budget: Budget) -> list[Ints]:
    """The states that each round can have. They end early if the game is over in all of them."""
    layers, rows = [np.zeros(1, dtype=np.int64)], 1
    while len(layers) < n and rows <= most_rows:  # past that, the plays have the wrong shape
        budget.check()
        reached = np.unique(successor[layers[-1]])
        require(UNLISTED not in reached, "States", "the table ends before the game does")
        if (reached == FORBIDDEN).all():
            break
        layers.append(reached[reached != FORBIDDEN])
        rows += len(layers[-1])
    return layers


class _Inductions:
    """Values are whole multiples of ``1 / scale`` units, or exact ``fmpq`` with a scale of 1."""

    def __init__(
        self, proof: StatePlays, increases: Exacts, successor: Ints, budget: Budget
    ) -> None:
        self._proof, self._increases, self._successor = proof, increases, successor
        self._budget = budget
        self._is_exact = proof.bits is None
        self._scale = 2 ** (proof.bits or 0)

    def bounds(self, layers: list[Ints]) -> Bounds:
        # [state]. The last two entries stay 0, and are what UNLISTED and FORBIDDEN index.
        zero = fmpq(0) if self._is_exact else 0
        lower = np.full(len(self._successor) + 2, zero, dtype=object)
        upper = lower.copy()
        end = self._proof.learner.shape[0]
        for done, layer in enumerate(reversed(layers)):
            self._budget.check(done / len(layers))
            end -= len(layer)
            found = [
                self._round(layer[part], end + part, lower, upper) for part in self._parts(layer)
            ]
            lower[layer] = np.concatenate([low for low, _ in found])
            upper[layer] = np.concatenate([high for _, high in found])
        return self._fraction(lower[0]), self._fraction(upper[0])

    def _parts(self, layer: Ints) -> list[Ints]:
        size = 1
        if not self._is_exact:
            words = 1 + self._scale.bit_length() // 128
            size = max(1, _BATCH_CELLS // (self._increases[0].size * words))
        return np.split(np.arange(len(layer)), range(size, len(layer), size))

    def _round(
        self, states: Ints, rows: Ints, lower: Exacts, upper: Exacts
    ) -> tuple[Exacts, Exacts]:
        """Both bounds in some states, from the bounds a round later."""
        self._budget.check()
        successor = self._successor[states]
        allowed = successor[:, 0] != FORBIDDEN  # [state, outcome]
        q = learner_weights(self._proof.learner.array[rows])
        p = adversary_weights(self._proof.adversary.array[rows], allowed[:, None])
        increases = self._increases[states] * self._scale  # [state, decision, outcome]

        by_outcome = ((increases + upper[successor]) * q[:, :, None]).sum(axis=1)
        is_over = ~allowed.any(axis=1, keepdims=True)
        worst = np.where(allowed | is_over, by_outcome, by_outcome.min()).max(axis=1)
        # Where the game is over, every increase and later value above is 0, and so is p.
        by_decision = ((increases + lower[successor]) * p).sum(axis=2)
        low = self._divided_down(by_decision, np.maximum(p.sum(axis=2), 1)).min(axis=1)
        high = -self._divided_down(-worst, q.sum(axis=1))
        return low, high

    def _divided_down(self, sums: Exacts, totals: Exacts) -> Exacts:
        if self._is_exact:
            return sums / totals
        return sums // totals

    def _fraction(self, value: fmpq | int) -> Fraction:
        return Fraction(int(value.numerator), int(value.denominator) * self._scale)


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
