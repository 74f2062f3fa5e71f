"""Checks a game that stops at random. A bound is V(start), moved by the worst residual over h."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import cast

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, dot, require
from minimax.checking.machines import adversary_weights, increases_along, learner_weights
from minimax.checking.regrets import External, RowRules, rules_of
from minimax.core.method import Checker
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED
from minimax.online.geometric.proof import FixedPoint, Side
from minimax.online.questions import GeometricQuestion


def check(question: GeometricQuestion, proof: FixedPoint, budget: Budget) -> Bounds:
    # Its rules are those of the usual regret, which here is larger.
    require(question.notion.name != "pseudo", "Claim", "this method does not prove pseudo-regret")
    lower = _lower(_Game(question, proof, proof.adversary, budget, drops=True), budget)
    upper = _upper(_Game(question, proof, proof.learner, budget, drops=False), budget)
    return lower, upper


class _Sorted(External):
    """The usual regret, with the gaps in rising order."""

    def _gaps(self, costs: Exacts) -> tuple[Exacts, Exacts]:
        rise, gaps = super()._gaps(costs)
        return rise, np.sort(gaps)

    def is_symmetric(self, budget: Budget) -> bool:
        """Whether relabelling the comparators, which are the decisions, leaves the game as it is.

        A constant that is added to a column changes no regret, so it is taken out first.
        """
        if self.loss.T.tolist() != self.rivals.tolist():
            return False
        columns = set(map(tuple, (self.loss - self.loss.min(axis=0)).T.tolist()))
        return all(
            (*column[:i], column[i + 1], column[i], *column[i + 2 :]) in columns
            for column in budget.watch(columns)
            for i in range(len(column) - 1)
        )


class _Game:
    """One player's game. Values and payoffs are whole multiples of ``1 / scale``."""

    def __init__(
        self,
        question: GeometricQuestion,
        proof: FixedPoint,
        side: Side,
        budget: Budget,
        drops: bool,
    ) -> None:
        rules = _rules(question, proof, drops, budget)
        self._increases = increases_along(rules, side.successor, budget)
        self._successor = side.successor.array.astype(np.int64)
        count = len(self._successor)
        require(side.values.shape == (count,), "Shape", "there is not one value for each state")
        choices = rules.shape[1] if drops else rules.shape[0]
        require(side.plays.shape == (count, choices), "Shape", "the plays have the wrong shape")
        self.plays, self.stop = side.plays.array, question.stop
        self.allowed = self._successor[:, 0] != FORBIDDEN  # [state, outcome]

        tail = Fraction(0)
        if UNLISTED in self._successor:
            require(proof.gap is not None, "States", "some are not listed, but none may be cut")
            tail = (
                _most_in_a_round(question, cast(External, rules))
                / question.stop
                * (-1 if drops else 1)
            )
        goes_on = 1 - question.stop
        parts = (rules.unit, side.unit, goes_on * side.unit, goes_on * tail)
        self.scale = math.lcm(*(part.denominator for part in parts))
        self._per_increase, per_value, per_later, tail_later = (int(x * self.scale) for x in parts)
        self.values = side.values.exact() * per_value
        # The last two entries are what UNLISTED and FORBIDDEN index.
        self._later = np.array([*side.values.exact() * per_later, tail_later, 0], dtype=object)

    def payoffs(self, state: int) -> Exacts:
        """``[decision, outcome]``."""
        return self._increases[state] * self._per_increase + self._later[self._successor[state]]


def _rules(question: GeometricQuestion, proof: FixedPoint, drops: bool, budget: Budget) -> RowRules:
    notion = question.notion
    rules = rules_of(question.problem, notion, None, budget)
    if proof.sorted:
        require(notion.name == "usual", "Symmetry", "only the usual regret's gaps can be sorted")
        rules = _Sorted(question.problem, Fraction(0), None, budget)
        require(rules.is_symmetric(budget), "Symmetry", "the comparators are not all alike")
    if proof.gap is not None:
        has_gaps = notion.name not in ("budget", "user")
        require(has_gaps, "States", "this notion of regret has no gaps to cut")
        require(proof.gap >= 0, "States", "the gap is negative")
        rules = cast(External, rules)
        rules.cut, rules.drops = proof.gap // rules.unit, drops
    return rules


def _most_in_a_round(question: GeometricQuestion, rules: External) -> Fraction:
    """A bound on an increase of either sign, since a rise lies within its column's range."""
    most = rules.span * rules.unit
    if question.notion.name == "switching":
        return most + (question.notion.parameter or 0)
    return most


def _upper(game: _Game, budget: Budget) -> Fraction:
    residual = Fraction(0)
    for state, allowed in enumerate(budget.watch(game.allowed)):
        q = learner_weights(game.plays[state])
        worst = max((dot(q, column) for column in game.payoffs(state).T[allowed]), default=0)
        residual = max(residual, Fraction(worst, sum(q)) - game.values[state])
    return Fraction(game.values[0] + residual / game.stop) / game.scale


def _lower(game: _Game, budget: Budget) -> Fraction:
    residual = Fraction(0)
    for state, allowed in enumerate(budget.watch(game.allowed)):
        p = adversary_weights(game.plays[state], allowed)
        best = min(dot(p, row) for row in game.payoffs(state))  # 0 if the game is over
        residual = max(residual, game.values[state] - Fraction(best, sum(p) or 1))
    return Fraction(game.values[0] - residual / game.stop) / game.scale


CHECKER = Checker(check, (GeometricQuestion,), options=frozenset({"regret"}))
