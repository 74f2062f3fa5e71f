"""Plays an estimator, and lists its prior in the user's parameters."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from minimax.base.budget import Limits
from minimax.base.errors import CertificateError
from minimax.base.limits import PRIOR_ATOMS
from minimax.base.numbers import Distribution
from minimax.core.estimation import EstimationProblem
from minimax.core.method import Player
from minimax.core.proof import Prior, Strategies, orbit
from minimax.decision.estimation.proof import Estimator
from minimax.decision.questions import DecisionQuestion, RiskQuestion
from minimax.decision.rules.play import rule_strategies


def strategies(question: DecisionQuestion, proof: Estimator, limits: Limits) -> Strategies:
    problem = question.problem
    # A certificate may be loaded and played without being checked.
    if not isinstance(problem, EstimationProblem) or not proof.prior:
        raise CertificateError("Strategies: the proof holds no estimator for this problem.")
    if any(len(distribution) != problem.symbols for _, distribution in proof.prior):
        raise CertificateError("Strategies: an atom of the prior has the wrong length.")
    played = rule_strategies(question, proof.rule, in_parameters(problem, proof.prior))
    if proof.symmetric and isinstance(question, RiskQuestion):
        return replace(played, prior=lambda: in_parameters(problem, _rearranged(proof.prior)))
    return played


def in_parameters(problem: EstimationProblem, prior: Prior) -> tuple[tuple[Fraction, Any], ...]:
    return tuple((weight, problem._parameter(distribution)) for weight, distribution in prior)


def _rearranged(prior: Prior) -> Prior:
    """With each atom's weight shared equally among its rearrangements."""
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
