"""Checks a risk over boxes of rates, in integers.

The lower bound is a sum over the counts, with each binomial chance rounded down. The upper bound is
in `check_cover`. If the proof says ``exact``, nothing is rounded.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, check_distribution, dot, require
from minimax.core.decisions.base import Box
from minimax.core.decisions.rates import Affine, RateProblem
from minimax.core.method import Checker
from minimax.decision.questions import DecisionQuestion, RiskQuestion, WorstRuleQuestion
from minimax.decision.rates.check_cover import largest_risk
from minimax.decision.rates.proof import Atom, RateRisk
from minimax.decision.rules.check import Law, check_rule, least_bayes_risk, least_risk, require_room

_BITS = 90  # of a rounded chance. A million such errors are far below a solver's own.


def check(question: DecisionQuestion, proof: RateRisk, budget: Budget) -> Bounds:
    problem = question.problem_as(RateProblem)
    sizes = question.sizes
    check_rule(proof.rule, math.prod(n + 1 for n in sizes), len(problem.actions), budget)
    weights = [atom.weight for atom in proof.prior]
    check_distribution(weights, len(weights), "Prior")
    losses = [_losses(problem, atom) for atom in budget.watch(proof.prior)]
    laws = [_law(atom.rates, sizes, proof, budget) for atom in proof.prior]
    if isinstance(question, WorstRuleQuestion):
        risks = [least_risk(proof.rule, row, law, budget) for row, law in zip(losses, laws)]
        lower = Fraction(dot(weights, risks))
    else:
        lower = least_bayes_risk(weights, losses, laws, budget)
    del laws

    pieces: list[tuple[Box, Sequence[Affine]] | None] = []
    for box, loss in problem.regions:
        if not problem.regret:
            pieces.append((box, loss))
            continue
        # Regret is the largest, over the actions, of the loss less that action's. An action that
        # another beats throughout the box never gives the largest.
        for best in budget.watch(loss):
            excess = [tuple(a - b for a, b in zip(row, best)) for row in loss]
            is_beaten = any(_is_below_zero(row, box) for row in excess)
            pieces.append(None if is_beaten else (box, excess))
    require(len(proof.covers) == len(pieces), "Cells", "there is not one cover for each piece")
    upper = max(
        largest_risk(proof, sizes, *piece, cover, budget)
        for piece, cover in zip(pieces, proof.covers)
        if piece
    )
    if problem.gains and not problem.regret:
        return -upper, -lower
    return lower, upper


def _is_below_zero(row: Affine, box: Box) -> bool:
    """Whether an affine function is nowhere positive on a box, and somewhere negative."""
    ends = [(slope * low, slope * high) for slope, (low, high) in zip(row[1:], box)]
    return row[0] + sum(map(max, ends)) <= 0 and row[0] + sum(map(min, ends)) < 0


def _losses(problem: RateProblem, atom: Atom) -> list[Fraction]:
    """Each action's loss at an atom, which must be an allowed parameter."""
    require(0 <= atom.region < len(problem.regions), "Prior", "an atom names no region")
    box, loss = problem.regions[atom.region]
    require(len(atom.rates) == len(box), "Prior", "an atom does not have a rate for each sample")
    inside = all(low <= rate <= high for rate, (low, high) in zip(atom.rates, box))
    require(inside, "Prior", "an atom lies outside its region")
    losses = [row[0] + dot(row[1:], atom.rates) for row in loss]
    best = min(losses) if problem.regret else 0
    return [loss - best for loss in losses]


def _law(rates: Sequence[Fraction], sizes: Sequence[int], proof: RateRisk, budget: Budget) -> Law:
    bits = [n * rate.denominator.bit_length() for rate, n in zip(rates, sizes)]
    require_room(8, max(bits), budget)  # the few numbers of one step
    kept = sum(bits) if proof.exact else _BITS * len(sizes)
    require_room(len(proof.prior) * math.prod(n + 1 for n in sizes), kept, budget)
    own = [_binomial(rate, n, proof.exact, budget) for rate, n in zip(rates, sizes)]
    return functools.reduce(functools.partial(_independent, budget=budget), own)


def _independent(first: Law, second: Law, budget: Budget) -> Law:
    rows = [chance * second.chances for chance in budget.watch(first.chances)]
    return Law(np.concatenate(rows), first.total * second.total)


def _binomial(rate: Fraction, n: int, exact: bool, budget: Budget) -> Law:
    success, failure = rate.numerator, rate.denominator - rate.numerator
    if failure == 0:
        return Law(np.array([0] * n + [1], dtype=object), 1)
    total, term, chances = rate.denominator**n, failure**n, []
    for x in budget.watch(range(n + 1)):
        chances.append(term if exact else (term << _BITS) // total)
        term = term * (n - x) * success // ((x + 1) * failure)  # the next term, with no remainder
    return Law(np.array(chances, dtype=object), total if exact else 2**_BITS)


CHECKER = Checker(check, (RiskQuestion, WorstRuleQuestion))
