"""Plays the strategies of a convex game with i.i.d. data."""

from __future__ import annotations

import functools
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.errors import CertificateError, LimitError
from minimax.base.numbers import Histogram
from minimax.convex.iid.dirichlet import finite_prior
from minimax.convex.iid.orbits import orbit_prior
from minimax.convex.iid.proof import ConvexSample, DirichletRule
from minimax.convex.sequential.play import learner_of
from minimax.core.convex import ConvexProblem
from minimax.core.families import family_of, point_of
from minimax.core.method import Player
from minimax.core.proof import Play, Prior, Strategies, entry
from minimax.core.question import Question


def strategies(
    question: Question, proof: ConvexSample | DirichletRule, limits: Limits
) -> Strategies:
    if isinstance(proof, ConvexSample):
        learner = learner_of(question, functools.partial(entry, proof.points))
        return Strategies(learner, prior=lambda: proof.prior, ignores_order=True)

    problem, n, strength = question.problem, question.n, proof.strength
    family = family_of(problem._program) if isinstance(problem, ConvexProblem) else None
    # A certificate may be loaded and played without being checked.
    if family is None or strength < 0 or (n > 0 and strength == 0):
        raise CertificateError("Strategies: the proof holds no Dirichlet prior for this game.")
    k = len(problem.outcomes)

    def posterior_mean(counts: Histogram) -> Play:
        mean = [Fraction(1, k)] * k
        if n > 0:
            mean = [(count + strength / k) / (n + strength) for count in counts]
        return point_of(mean, family.corners, family.dimension)

    prior = functools.partial(_listed_prior, question, strength, limits)
    return Strategies(learner_of(question, posterior_mean), prior=prior, ignores_order=True)


def _listed_prior(question: Question, strength: Fraction, limits: Limits) -> Prior:
    """A finite prior with the Dirichlet prior's Bayes value."""
    k, n = len(question.problem.outcomes), question.n
    with limits.start("the prior") as budget:
        prior = finite_prior(k, n, strength, budget) or orbit_prior(k, n, strength, budget)
    if prior is None:
        raise LimitError(
            f"The prior is the symmetric Dirichlet distribution with parameter {strength / k}. "
            "A finite prior with the same Bayes value is too long to list. Use a smaller n."
        )
    return prior


PLAYER = Player(strategies)
