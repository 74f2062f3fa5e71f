"""The loss of a play at each atom of a prior, and the best play against a posterior.

A posterior is given by masses that need not sum to 1, and a cost is the loss weighted by them.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, common_denominator
from minimax.checking.basics import check_distribution, dot, require, whole_numbers
from minimax.checking.game import game_of
from minimax.convex.closed_forms.check_family import brier_loss, check_family
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.families import point_of
from minimax.core.proof import Play
from minimax.core.question import Question
from minimax.decision.bayes.parameters import Point, losses_at
from minimax.decision.bayes.posterior import Laws, Masses
from minimax.decision.bayes.questions import AnyBayesQuestion, BayesRuleQuestion


class Loss(Protocol):
    def best(self, masses: Masses) -> Play:
        """A play of least cost."""

    def cost(self, masses: Masses, play: Play) -> Fraction:
        """The sum over the atoms of the mass times the play's loss."""

    def check(self, play: Play) -> None:
        """Reject what is no play."""


class Actions:
    """A play is a distribution over the actions of each context, and the losses add up."""

    def __init__(
        self, rows: Sequence[Sequence[Fraction]], contexts: Sequence[Sequence[int]] | None = None
    ) -> None:
        """`rows` is ``[atom][action]``. By default the actions are all in one context."""
        numerators, self._scale = whole_numbers(itertools.chain.from_iterable(rows))
        self._rows = np.array(numerators, dtype=object).reshape(len(rows), -1)
        self._contexts = contexts or [range(len(rows[0]))]
        self._evenly = functools.cache(self._shared_among)

    def best(self, masses: Masses) -> Play:
        """Actions that tie share the chance equally."""
        scores = self._scores(masses).tolist()
        ties = []
        for actions in self._contexts:
            least = min(scores[a] for a in actions)
            ties.append(tuple(a for a in actions if scores[a] == least))
        return self._evenly(tuple(ties))

    def cost(self, masses: Masses, play: Play) -> Fraction:
        weights, common = whole_numbers(play)
        return Fraction(dot(weights, self._scores(masses)), common * self._scale)

    def check(self, play: Play) -> None:
        require(len(play) == self._rows.shape[1], "Learner", "a play has the wrong length")
        for actions in self._contexts:
            check_distribution([play[a] for a in actions], len(actions), "Learner")

    def _scores(self, masses: Masses) -> Exacts:
        return np.array(list(masses.values()), dtype=object) @ self._rows[list(masses)]

    def _shared_among(self, ties: tuple[Indices, ...]) -> Play:
        chance_of = {a: Fraction(1, len(tied)) for tied in ties for a in tied}
        return tuple(chance_of.get(a, Fraction(0)) for a in range(self._rows.shape[1]))


class Estimates:
    """A play estimates some chances, and loses the sum of its errors to the power 1 or 2."""

    def __init__(self, truths: Sequence[Point], power: int) -> None:
        self._scale = common_denominator(itertools.chain.from_iterable(truths))
        self._truths = [[int(chance * self._scale) for chance in truth] for truth in truths]
        self._power = power

    def best(self, masses: Masses) -> Play:
        """The posterior mean for the square loss, and a posterior median for the absolute loss."""
        total, weights = sum(masses.values()), list(masses.values())
        estimates = []
        for values in zip(*(self._truths[atom] for atom in masses)):
            if self._power == 2:
                estimates.append(Fraction(dot(values, weights), total * self._scale))
                continue
            rising, in_order = zip(*sorted(zip(values, weights)))
            below = itertools.accumulate(in_order)
            median = next(value for value, mass in zip(rising, below) if 2 * mass >= total)
            estimates.append(Fraction(median, self._scale))
        return tuple(estimates)

    def cost(self, masses: Masses, play: Play) -> Fraction:
        numerators, common = whole_numbers(play)
        total = sum(
            mass * abs(estimate * self._scale - truth * common) ** self._power
            for atom, mass in masses.items()
            for estimate, truth in zip(numerators, self._truths[atom])
        )
        return Fraction(total, (common * self._scale) ** self._power)

    def check(self, play: Play) -> None:
        require(len(play) == len(self._truths[0]), "Rule", "an estimate has the wrong length")
        require(all(0 <= chance <= 1 for chance in play), "Rule", "an estimate is no chance")


class Brier:
    """A convex game whose excess risk is a multiple of the squared distance from P."""

    def __init__(self, problem: ConvexProblem, truths: Sequence[Point], budget: Budget) -> None:
        self._corners, self._unit = check_family(problem._program, brier_loss, budget)
        self._dimension = problem.dimension
        self._distance = Estimates(truths, power=2)

    def best(self, masses: Masses) -> Play:
        return point_of(self._distance.best(masses), self._corners, self._dimension)

    def cost(self, masses: Masses, play: Play) -> Fraction:
        return self._unit * self._distance.cost(masses, self._chances(play))

    def check(self, play: Play) -> None:
        require(len(play) == self._dimension, "Point", "it has the wrong number of coordinates")
        check_distribution(self._chances(play), len(self._corners), "Point")

    def _chances(self, point: Play) -> Distribution:
        """A corner that has no coordinate is the origin, and takes the chance that is left."""
        by_corner = (*point, 1 - sum(point, Fraction(0)))
        return tuple(by_corner[corner] for corner in self._corners)


class Atoms(NamedTuple):
    """Some parameters, as the law of the data under each, and the loss at each."""

    laws: list[Laws]
    loss: Loss


def atoms_of(question: AnyBayesQuestion, budget: Budget) -> tuple[list[Fraction], Atoms]:
    """The weights and the atoms of a question's prior."""
    weights = [weight for weight, _ in question.prior]
    points = [point for _, point in question.prior]
    if not isinstance(question, BayesRuleQuestion):
        return weights, at_distributions(question, points, budget)
    problem = question.problem
    if isinstance(problem, DecisionProblem):
        places = [place for place, weight in enumerate(question.weights) if weight]
        return [question.weights[place] for place in places], at_parameters(problem, places)
    if isinstance(problem, EstimationProblem):
        return weights, at_chances(problem, points)
    rows = [losses_at(problem, rates)[0] for rates in budget.watch(points)]
    return weights, Atoms(list(map(coins, points)), Actions(rows))


def at_distributions(question: Question, points: Sequence[Distribution], budget: Budget) -> Atoms:
    """The law of a draw and each action's excess risk, at each of these distributions."""
    laws: list[Laws] = [(point,) for point in points]
    if isinstance(question.problem, ConvexProblem):
        return Atoms(laws, Brier(question.problem, points, budget))
    game = game_of(question, budget, listed=False)
    contexts = [actions for actions, _ in game.contexts]
    rows = []
    for point in budget.watch(points):
        chances, common = whole_numbers(point)
        risks = [dot(chances, row) for row in game.loss]
        # Exactly one action of the first context is played, so those pay for the comparator.
        least = game.best(chances)
        for a in contexts[0]:
            risks[a] -= least
        rows.append([game.unit * risk / common for risk in risks])
    return Atoms(laws, Actions(rows, contexts))


def at_parameters(problem: DecisionProblem, places: Sequence[int]) -> Atoms:
    """The parameters with these positions."""
    rows = [[row[place] for row in problem.loss] for place in places]
    if problem.regret:
        rows = [[loss - best for loss in row] for row, best in zip(rows, map(min, rows))]
    return Atoms([(problem.likelihood[place],) for place in places], Actions(rows))


def at_chances(problem: EstimationProblem, points: Sequence[Point]) -> Atoms:
    laws = [coins(point) if problem.symbols == 2 else (point,) for point in points]
    return Atoms(laws, Estimates(points, problem._power))


def coins(rates: Point) -> Laws:
    return tuple((1 - rate, rate) for rate in rates)
