"""Plays an estimator, and lists its prior in the user's parameters."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.errors import CertificateError
from minimax.base.limits import PRIOR_ATOMS
from minimax.base.numbers import Distribution
from minimax.core.estimation import EstimationProblem
from minimax.core.method import Player
from minimax.core.proof import Prior, Strategies, orbit
from minimax.decision.estimation import dirichlet
from minimax.decision.estimation.proof import DirichletEstimator, Estimator
from minimax.decision.questions import DecisionQuestion, RiskQuestion
from minimax.decision.rules.play import rule_strategies


def strategies(
    question: DecisionQuestion, proof: Estimator | DirichletEstimator, limits: Limits
) -> Strategies:
    if isinstance(proof, DirichletEstimator):
        return dirichlet.strategies(question, proof, limits)
    problem, prior = question.problem_as(EstimationProblem), proof.prior
    # A certificate may be loaded and played without being checked.
    if not prior or any(len(distribution) != problem.symbols for _, distribution in prior):
        raise CertificateError("Strategies: the prior is empty, or an atom has the wrong length.")
    played = rule_strategies(question, proof.rule, problem._in_parameters(prior))
    if proof.symmetric and isinstance(question, RiskQuestion):
        return replace(played, prior=lambda: problem._in_parameters(_rearranged(prior)))
    return played


def _rearranged(prior: Prior) -> Prior:
    """The prior with each atom's weight shared equally among its rearrangements."""
    weights: dict[Distribution, Fraction] = {}
    for weight, atom in prior:
        images = orbit(atom, _neighbours, PRIOR_ATOMS - len(weights))
        for image in images:
            weights[image] = weights.get(image, Fraction(0)) + weight / len(images)
    return tuple((weight, atom) for atom, weight in sorted(weights.items(), reverse=True))


def _neighbours(p: Distribution) -> list[Distribution]:
    """A swap and a rotation, which between them reach every rearrangement."""
    return [(p[1], p[0], *p[2:]), (*p[1:], p[0])]


PLAYER = Player(strategies)
