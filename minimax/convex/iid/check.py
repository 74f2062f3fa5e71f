"""Checks a convex game with i.i.d. data.

The upper bound is the worst excess risk of the proof's learner. The lower bound is the least mean
excess risk that any learner has under the proof's prior.
"""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram
from minimax.checking.basics import Bounds, check_distribution, require, whole_numbers
from minimax.checking.histograms import chances, check_histograms
from minimax.convex.closed_forms.check_family import brier_loss, check_family
from minimax.convex.iid.proof import ConvexSample, DirichletRule
from minimax.convex.iid.risks import check_allowed, sample_sizes, worst_risk
from minimax.convex.sets.enclosures import DecisionSet, decision_set, frequencies, program_of
from minimax.core.algebraic import Algebraic
from minimax.core.method import Checker
from minimax.core.proof import Prior, entry
from minimax.core.question import Question
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import IidQuestion


def check(question: Question, proof: ConvexSample | DirichletRule, budget: Budget) -> Bounds:
    does_not_apply = f"the method {proof.method!r} does not apply to this game"
    if isinstance(proof, DirichletRule):
        require(isinstance(question, IidQuestion), "Claim", does_not_apply)
        require(not question.distributions, "Claim", does_not_apply)
        return _dirichlet_bounds(question, proof, budget)

    require(question.iid_data, "Claim", does_not_apply)
    with decision_set(question, proof.walls, budget) as game:
        check_histograms(proof.points, game.k, sample_sizes(question), budget=budget)
        return _bayes_value(question, game, proof), _worst_case(question, game, proof)


def _worst_case(question: Question, game: DecisionSet, proof: ConvexSample) -> Fraction:
    losses = {}
    for h, point in proof.points.items():
        losses[h] = [high for _, high in game.losses(point, needed=[True] * game.k)]
    return worst_risk(question, game, losses, proof.ceiling)


def _bayes_value(question: Question, game: DecisionSet, proof: ConvexSample) -> Fraction:
    """The least mean loss of a learner under the prior, less the mean loss of the comparators."""
    # The length is compared too, so each atom has its comparator.
    check_distribution([weight for weight, _ in proof.prior], len(proof.comparators), "Prior")
    comparators_loss = Fraction(0)
    for (weight, point), comparator in zip(proof.prior, proof.comparators):
        check_allowed(question, point)
        comparators_loss += weight * game.at_most(comparator, point)

    sizes = sample_sizes(question)
    learners_loss = Fraction(0)
    for size in sizes:
        joint, common = _joint_chances(proof.prior, size, game)
        # After h, no point does better than the least loss under the next outcome's posterior.
        total = Fraction(0)
        for h, row in joint.items():
            if any(row):
                total += sum(row) * game.at_least(entry(proof.floors, h), frequencies(row))
        learners_loss += total / common
    return learners_loss / len(sizes) - comparators_loss


def _joint_chances(
    prior: Prior, size: int, game: DecisionSet
) -> tuple[dict[Histogram, list[int]], int]:
    """``[h][z]``: the chance of the sample h and then of z, as integers over one denominator."""
    k, budget = game.k, game.budget
    tables = []
    factors = []  # [atom * k + z]: what turns an entry of the atom's table into a joint chance
    for weight, point in prior:
        table, scale = chances(point, size, budget=budget)
        tables.append(table)
        factors += [weight * chance / scale for chance in point]
    numerators, common = whole_numbers(factors)

    joint: dict[Histogram, list[int]] = {}
    for atom, table in enumerate(tables):
        for h, chance in budget.watch(table.items()):
            row = joint.setdefault(h, [0] * k)
            for z in range(k):
                row[z] += chance * numerators[atom * k + z]
    return joint, common


def _dirichlet_bounds(question: Question, proof: DirichletRule, budget: Budget) -> Bounds:
    """Brier's loss, where the excess risk of a point w is its squared distance from P."""
    _, unit = check_family(program_of(question), brier_loss, budget)
    k = len(question.problem.outcomes)
    lower, upper = squared_distance_bounds(k, question.n, proof.strength)
    is_right = proof.algebraic in (None, constant_risk_value(unit * Fraction(k - 1, k), question.n))
    require(is_right, "Polynomial", "it is not that of the closed form")
    return unit * lower, unit * upper


def constant_risk_value(at_vertex: Fraction, n: int) -> Algebraic:
    """``at_vertex / (1 + √n)^2``: the risk at the strength √n, where it is the same for every P.

    The two `squared_distance_bounds` meet there, so this is the value.
    """
    if n == 1:
        return Algebraic.of(at_vertex / 4)
    share = at_vertex / (n - 1) ** 2
    return Algebraic.surd(share * (n + 1), -2 * share, n)


def squared_distance_bounds(k: int, n: int, strength: Fraction) -> Bounds:
    """Bounds on the minimax mean of ``|w - P|^2``, after n draws from a distribution on k things.

    The rule adds a = strength / k to each count. Under the prior Dirichlet(a, ..., a) that is the
    posterior mean of P, which no learner beats. So its mean risk under the prior is a lower bound.
    """
    # Without data the rule plays the uniform point, and strength 0 is the prior on the vertices.
    require(strength > 0 or (strength == 0 and n == 0), "Prior", "its strength is not positive")

    def risk(squared_length: Fraction) -> Fraction:
        """The rule's variance plus its squared bias, which depend on P only through ``|P|^2``."""
        from_uniform = squared_length - Fraction(1, k)
        if n == 0:
            return from_uniform
        return (n * (1 - squared_length) + strength**2 * from_uniform) / (n + strength) ** 2

    # The risk is affine in |P|^2, which runs from 1/k at the uniform P to 1 at a vertex.
    worst = max(risk(Fraction(1, k)), risk(Fraction(1)))
    mean_squared_length = (strength / k + 1) / (strength + 1)  # the prior's second moments
    return risk(mean_squared_length), worst


CHECKER = Checker(check, (SeqQuestion, IidQuestion))
