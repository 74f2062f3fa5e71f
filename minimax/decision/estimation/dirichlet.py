"""Estimation under square loss with no bound on the chances, by the rule of constant risk.

The risk ``E |a - P|^2`` is the excess risk of Brier's loss, so this is the game of
`convex.iid.dirichlet`, which has the argument. The rule adds ``sqrt(n) / k`` to each count,
and its risk is ``(1 - 1/k) / (1 + sqrt(n))^2`` at every P. A coin's rate has half of that.

The least favourable prior is a Dirichlet distribution, and a finite one is listed in its place.
A Bayes risk depends on the prior only through its moments up to n + 2, and hardly at all on the
higher of those. So Gaussian quadrature with a few nodes comes within the proof's slack. With no
slack the moments must match exactly, which takes the longer prior of `finite_prior`.
"""

from __future__ import annotations

import bisect
import functools
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
from scipy import special

from minimax.base.budget import Budget, Limits
from minimax.base.errors import CertificateError, LimitError
from minimax.base.limits import power
from minimax.base.numbers import Histogram
from minimax.convex.iid.check import constant_risk_value
from minimax.convex.iid.dirichlet import constant_risk, finite_prior, strength_for
from minimax.core.algebraic import EXACT_WIDTH
from minimax.core.decisions.counts import every_count, how_many, read_counts, runs_of
from minimax.core.estimation import EstimationProblem, ParameterPrior
from minimax.core.proof import Moment, Play, Prior, Proved, Strategies
from minimax.decision.estimation import bayes
from minimax.decision.estimation.bayes import Atoms
from minimax.decision.estimation.proof import DirichletEstimator
from minimax.decision.estimation.space import Space
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rules.play import rule_strategies

_RULE_WIDTH = Fraction(1, 10**20)  # what cutting sqrt(n) costs at most, whatever the tolerance
# The slack is a power of 2 between these shares of the value. The first leaves seven digits, and a
# prior in floats could not use less than the second.
_MOST_SLACK = Fraction(1, 10**7)
_LEAST_SLACK = Fraction(1, 10**10)
_MOST_ESTIMATES = 300_000  # in a table of the rule, which then takes about a second to make
_MOST_CHANCES = 10**9  # atoms times counts times n, at which the exact Bayes risk takes a minute
_USED_SHARE = 0.9  # of the slack. The rest is for rounding the prior.


def solve(problem: EstimationProblem, n: int, tol: Fraction) -> Proved:
    """The closed form: a fraction if n is a square, and otherwise as exact as is asked."""
    half = (tol or EXACT_WIDTH) / 2
    scale = Fraction(len(problem._estimated), problem.symbols)  # 1/2 for a coin, and otherwise 1
    width = min(half, _RULE_WIDTH)
    found = constant_risk(problem.symbols, scale, n, width)

    slack = Fraction(1, 2 ** (1 // min(half, _MOST_SLACK * found.lower)).bit_length())
    if not found.width or slack < _LEAST_SLACK * found.lower:
        slack = Fraction(0)
    proof = DirichletEstimator(strength_for(scale, n, width), slack)
    if found.width and not tol:
        at_vertex = scale * Fraction(problem.symbols - 1, problem.symbols)
        proof = replace(proof, algebraic=constant_risk_value(at_vertex, n))
    return Proved(found.lower - slack, found.upper, proof)


def strategies(question: DecisionQuestion, proof: DirichletEstimator, limits: Limits) -> Strategies:
    problem, strength = question.problem_as(EstimationProblem), proof.strength
    # A certificate may be loaded and played without being checked.
    if strength < 0 or (question.n and not strength):
        raise CertificateError("Strategies: the proof holds no Dirichlet prior for this problem.")
    k, (n,) = problem.symbols, question.sizes

    def posterior_mean(counts: Histogram) -> Play:
        if n == 0:
            return (Fraction(1, k),) * len(problem._estimated)
        return tuple(estimate(counts[z]) for z in problem._estimated)

    @functools.cache
    def estimate(count: int) -> Fraction:
        return (count + strength / k) / (n + strength)

    def prior() -> ParameterPrior:
        return problem._in_parameters(_listed_prior(problem, n, proof, limits))

    if how_many((n,), k) * len(problem._estimated) <= _MOST_ESTIMATES:
        every = Budget(limits).watch(every_count((n,), k))
        rule = runs_of(posterior_mean(counts) for (counts,) in every)
        played = rule_strategies(question, rule, [(Fraction(1), None)])
        return replace(played, prior=prior)

    def learner(counts: object) -> Fraction | Play:
        return problem._shown(posterior_mean(*read_counts(counts, (n,), k)))

    def moments(budget: Budget) -> Iterator[Moment]:
        raise LimitError(
            f"The rule has more than {_MOST_ESTIMATES:,} estimates, which is the limit for a "
            "table. Call it on the counts that you need, or use a smaller n."
        )

    return Strategies(learner, prior=prior, moments=moments)


def _listed_prior(
    problem: EstimationProblem, n: int, proof: DirichletEstimator, limits: Limits
) -> Prior:
    k, prior = problem.symbols, None
    with limits.start("the prior") as budget:
        if proof.slack > 0 and n:
            prior = _within_slack(Space(problem, n, False, budget), proof)
        prior = prior or finite_prior(k, n, proof.strength, budget)
    if prior is None:
        raise LimitError(
            f"The prior is the symmetric Dirichlet distribution with parameter sqrt({n})/{k}. "
            "A finite prior with the same Bayes risk is too long to list. Use a smaller n."
        )
    return prior


def _within_slack(space: Space, proof: DirichletEstimator) -> Prior | None:
    """The quadrature with fewest nodes whose Bayes risk is proved to reach the lower bound."""
    k, n, strength = space.k, space.n, proof.strength
    # The Dirichlet prior's Bayes risk, as in `constant_risk`.
    at_vertex = Fraction(len(space.estimated) * (k - 1), k * k)
    value = at_vertex * strength / ((strength + 1) * (n + strength))
    floor = float(value) - _USED_SHARE * float(proof.slack)
    for nodes in space.budget.watch(range(2, n // 2 + 3)):
        if power(nodes, k - 1) * space.size * n > _MOST_CHANCES:
            break
        atoms = _quadrature(k, float(strength / k), nodes)
        if bayes.float_risk(space, atoms) >= floor:
            prior = bayes.as_prior(space, _without_the_lightest(space, atoms, floor))
            if bayes.proved_risk(space, prior) >= value - proof.slack:
                return prior
    return None


def _quadrature(k: int, each: float, nodes: int) -> Atoms:
    """A Dirichlet draw breaks a stick: each symbol in turn takes a Beta share of what is left."""
    weights, points = np.ones(1), np.ones((1, 1))
    for others in range(k - 1, 0, -1):
        roots, masses = special.roots_jacobi(nodes, others * each - 1, each - 1)  # on [-1, 1]
        shares = np.tile((roots + 1) / 2, len(weights))
        weights = np.outer(weights, masses / masses.sum()).ravel()
        points = points.repeat(nodes, axis=0)
        left = points[:, -1]
        points = np.column_stack([points[:, :-1], left * shares, left * (1 - shares)])
    return Atoms(weights, points)


def _without_the_lightest(space: Space, atoms: Atoms, floor: float) -> Atoms:
    """The prior without as many of its lightest atoms as leave a Bayes risk of `floor`."""
    lightest = np.argsort(atoms.weights)

    def too_many(count: int) -> bool:
        space.budget.check()
        return bayes.float_risk(space, atoms.without(lightest[:count])) < floor

    first_too_many = bisect.bisect(range(len(lightest)), False, lo=1, key=too_many)
    return atoms.without(lightest[: first_too_many - 1])
