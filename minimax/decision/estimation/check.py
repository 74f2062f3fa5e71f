"""Checks an estimator.

The upper bound is the rule's worst risk. The lower bound is the prior's Bayes risk or, for a user's
rule, that rule's mean risk under the prior.

A *term* is some counts h and a symbol z whose chance is estimated. Unless the proof is marked
exact, numbers are kept short by rounding, always away from the value.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram
from minimax.checking import cells, histograms
from minimax.checking.basics import Bounds, check_distribution, require
from minimax.convex.iid.check import constant_risk_value, squared_distance_bounds
from minimax.core.estimation import ESTIMATE_SLACK, EstimationProblem
from minimax.core.method import Checker
from minimax.core.proof import Play
from minimax.decision.estimation.proof import DirichletEstimator, Estimator
from minimax.decision.questions import DecisionQuestion, RiskQuestion, WorstRuleQuestion

Masses = list[tuple[int, Fraction | int]]  # values of a chance, each with the mass on it

_BITS = 160  # binary places that rounding keeps, for losses of size 1
_NUMBER_BYTES = 200  # a rounded number, and the copies that are made of it


def check(
    question: DecisionQuestion, proof: Estimator | DirichletEstimator, budget: Budget
) -> Bounds:
    problem, (n,) = question.problem_as(EstimationProblem), question.sizes
    if isinstance(proof, DirichletEstimator):
        is_minimax = isinstance(question, RiskQuestion)
        require(is_minimax, "Claim", f"the method {proof.method!r} does not apply to a user's rule")
        return _dirichlet_bounds(problem, n, proof)
    game = _Game(problem, n, proof, budget)
    game.check_prior()
    if isinstance(question, RiskQuestion):
        return game.bayes_risk(), game.worst_risk()
    estimates = (estimate for _, play in budget.watch(proof.rule) for estimate in play)
    are_chances = all(-ESTIMATE_SLACK <= x <= 1 + ESTIMATE_SLACK for x in estimates)
    require(are_chances, "Rule", "an estimate lies outside [0, 1]")
    return sum((w * game.risk_at(p) for w, p in proof.prior), Fraction(0)), game.worst_risk()


def _dirichlet_bounds(problem: EstimationProblem, n: int, proof: DirichletEstimator) -> Bounds:
    """Bounds on the risk. It is the excess risk of Brier's loss, so that loss's bounds hold."""
    require(problem.loss == "square", "Claim", "the loss is not the square loss")
    require(problem.within == (0, 1), "Claim", "the Dirichlet prior leaves the range")
    require(proof.slack >= 0, "Prior", "its slack is negative")
    lower, upper = squared_distance_bounds(problem.symbols, n, proof.strength)
    # A coin's two chances have errors of the same size, and only one of them counts.
    share = Fraction(1, 2) if problem.symbols == 2 else Fraction(1)
    value = constant_risk_value(share * Fraction(problem.symbols - 1, problem.symbols), n)
    require(proof.algebraic in (None, value), "Polynomial", "it is not that of the closed form")
    return share * lower - proof.slack, share * upper


class _Game:
    def __init__(
        self, problem: EstimationProblem, n: int, proof: Estimator, budget: Budget
    ) -> None:
        self.n = n
        self.k = problem.symbols
        self.low, self.high = problem.within
        self.power = 2 if problem.loss == "square" else 1
        self.estimated = [1] if self.k == 2 else list(range(self.k))
        self.proof = proof
        self.budget = budget
        # A coin's estimate has no counterpart for the other side, and its range may be lopsided.
        require(not proof.symmetric or self.k > 2, "Claim", "a coin's proof cannot use symmetry")
        self.rule = self._read_rule()

    def _read_rule(self) -> dict[Histogram, Play]:
        runs, k, n = self.proof.rule, self.k, self.n
        require(all(length > 0 for length, _ in runs), "Rule", "a run of counts is empty")
        listed = sum(length for length, _ in runs)
        # Past 2^99 no table is that long, so the count need not be right there.
        expected = math.comb(n + k - 1, min(n, k - 1, 99))
        require(listed == expected, "Rule", "it does not have one estimate for all counts")
        fitting = all(len(play) == len(self.estimated) for _, play in runs)
        require(fitting, "Rule", "an estimate has the wrong length")

        falling = reversed(histograms.histograms(k, n, self.budget))
        plays = itertools.chain.from_iterable([play] * length for length, play in runs)
        rule = dict(self.budget.watch(zip(falling, plays)))
        if self.proof.symmetric:
            shared: dict[object, Fraction] = {}
            for h, play in self.budget.watch(rule.items()):
                for z, estimate in enumerate(play):
                    same = shared.setdefault(self._group(h, z), estimate) == estimate
                    require(same, "Rule", "it does not commute with renaming the symbols")
        return rule

    def _group(self, h: Histogram, z: int) -> object:
        """Equal for the terms that a renaming turns into each other, if renaming is in use."""
        if self.proof.symmetric:
            return tuple(sorted(h)), h[z]
        return h, z

    def check_prior(self) -> None:
        prior = self.proof.prior
        check_distribution([weight for weight, _ in prior], len(prior), "Prior")
        for _, p in self.budget.watch(prior):
            check_distribution(p, self.k, "Prior")
            require(self.low <= p[1], "Prior", "a rate lies below the range")
            require(p[1] <= self.high, "Prior", "a rate lies above the range")

    def risk_at(self, p: Distribution) -> Fraction:
        chances, common = histograms.chances(p, self.n, budget=self.budget)
        total = Fraction(0)
        for h, chance in self.budget.watch(chances.items()):
            errors = (estimate - p[z] for estimate, z in zip(self.rule[h], self.estimated))
            total += chance * sum(abs(error) ** self.power for error in errors)
        return total / common

    def bayes_risk(self) -> Fraction:
        """The sum, over groups of terms, of the least loss that one estimate can have.

        Under symmetry the prior is shared among rearrangements. The mean of a rule's renamings is
        then no worse than the rule, by convexity. It has one estimate for each group, and the same
        risk at an atom as at its rearrangements.
        """
        prior = self.proof.prior
        terms = len(self.rule) * len(self.estimated)
        self.budget.require(terms * len(prior), "joint chances", _NUMBER_BYTES)
        scale = math.lcm(*(p[z].denominator for _, p in prior for z in self.estimated))
        groups: dict[object, Masses] = {}
        for weight, p in prior:
            truths = [(z, int(p[z] * scale)) for z in self.estimated]
            for h, mass in self._joint_chances(weight, p):
                for z, truth in truths:
                    groups.setdefault(self._group(h, z), []).append((truth, mass))

        least = _least_square_loss if self.power == 2 else _least_absolute_loss
        total = Fraction(0)
        for masses in self.budget.watch(groups.values()):
            loss = least(masses)
            total += loss if self.proof.exact else math.floor(loss)
        return total / scale**self.power / 2**_BITS

    def _joint_chances(
        self, weight: Fraction, p: Distribution
    ) -> Iterator[tuple[Histogram, Fraction | int]]:
        """An atom's weight times the chance of each of the counts, times 2^_BITS.

        It may be rounded down. No loss is negative, so less mass can only lower the Bayes risk.
        """
        chances, common = histograms.chances(p, self.n, budget=self.budget)
        below = weight.denominator * common
        for h, chance in self.budget.watch(chances.items()):
            above = weight.numerator * chance << _BITS
            mass = Fraction(above, below) if self.proof.exact else above // below
            if mass:
                yield h, mass

    def worst_risk(self) -> Fraction:
        """The largest bound on a cell.

        Column 0 holds a polynomial f and the others polynomials g_t, with the risk at most
        ``f + sum_t max(g_t, 0)``. That rises with each, so their coefficients may be rounded up or
        folded. It is convex, so it is at most its largest value at a coefficient.
        """
        if self.low == self.high:
            return self.risk_at((1 - self.low, self.low))
        degree = self.n + self.power
        columns = self._square_risk() if self.power == 2 else self._absolute_risk()
        cell = cells.whole_simplex(columns, self.k)
        for i, j, t in self._cuts():
            cell = cells.part(cell, degree, i, j, t, self.budget)

        bits = None
        if not self.proof.exact:
            bits = _BITS + self.power * math.ceil(1 / (self.high - self.low)).bit_length()
        final = cells.leaves_of(cell, degree, self.proof.cells, bits, _tidied, budget=self.budget)
        return max(
            Fraction((values[:, 0] + np.maximum(values[:, 1:], 0).sum(axis=1)).max(), scale)
            for values, scale, _ in final
        )

    def _cuts(self) -> Iterator[tuple[int, int, Fraction]]:
        """From all distributions to those that the cells must cover, as `cells.part` takes them."""
        if self.proof.symmetric:
            # The distributions in falling order are the mixtures of the uniform ones on 0, ..., j.
            yield from ((j - 1, j, Fraction(1, j + 1)) for j in range(1, self.k))
        if self.high < 1:
            yield 0, 1, self.high
        if self.low > 0:
            yield 1, 0, (self.high - self.low) / self.high

    def _square_risk(self) -> Exacts:
        """The Bernstein coefficients of the rule's risk under square loss.

        ``(a - P_z)^2`` is the mean of ``(a - [y=z]) (a - [x=z])``, for two more draws y, x.
        """
        k, n, budget = self.k, self.n, self.budget
        budget.require(len(self.rule) * k * k, "polynomial coefficients", _NUMBER_BYTES)

        def products(h: Histogram, y: int) -> Exacts:
            errors = [a - (y == z) for a, z in zip(self.rule[h], self.estimated)]
            row = np.full(k, sum(error * a for error, a in zip(errors, self.rule[h])), dtype=object)
            row[self.estimated] -= errors
            return row  # [x]

        once = histograms.one_more_draw(k, n, products, budget=budget)
        places = histograms.histograms(k, n + 1, budget)
        twice = histograms.one_more_draw(k, n + 1, lambda h, x: once[places[h]][x], budget=budget)
        return np.array(twice, dtype=object)[:, None]

    def _absolute_risk(self) -> Exacts:
        """``|g| = -g + max(2 g, 0)``, for each term's ``g = Pr(h) (a - P_z)``.

        With one more draw y, g is the mean of ``a - [y=z]`` where the first n draws give h.
        """
        places = histograms.histograms(self.k, self.n + 1, self.budget)
        shape = len(places), 1 + len(self.rule) * len(self.estimated)
        self.budget.require(math.prod(shape), "polynomial coefficients", _NUMBER_BYTES)
        columns = np.zeros(shape, dtype=object)
        terms = ((h, z, a) for h, play in self.rule.items() for z, a in zip(self.estimated, play))
        for t, (h, z, a) in enumerate(self.budget.watch(terms), 1):
            for y in range(self.k):
                coefficient = (a - (y == z)) * Fraction(h[y] + 1, self.n + 1)
                row = places[histograms.plus(h, y)]
                columns[row, 0] -= coefficient
                columns[row, t] = 2 * coefficient
        return columns


def _tidied(values: Exacts) -> Exacts:
    """On a cell, a g_t with no negative coefficient joins f, and one with no positive one goes."""
    if values.shape[1] == 1:
        return values
    terms = values[:, 1:]
    never_negative = terms.min(axis=0) >= 0
    mixed = ~never_negative & (terms.max(axis=0) > 0)
    return np.column_stack([values[:, 0] + terms[:, never_negative].sum(axis=1), terms[:, mixed]])


def _least_square_loss(masses: Masses) -> Fraction:
    """The least weighted square loss of one estimate, which the mean attains."""
    total, first, second = (sum(mass * value**j for value, mass in masses) for j in range(3))
    return second - Fraction(first**2, total)


def _least_absolute_loss(masses: Masses) -> Fraction:
    """The least weighted absolute loss of one estimate, which a median attains."""
    masses = sorted(masses)
    running = list(itertools.accumulate(mass for _, mass in masses))
    median = next(value for (value, _), below in zip(masses, running) if 2 * below >= running[-1])
    return Fraction(sum(mass * abs(value - median) for value, mass in masses))


CHECKER = Checker(check, (RiskQuestion, WorstRuleQuestion))
