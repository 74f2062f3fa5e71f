"""Proves the tangent inequality for one m and n."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.table import Table
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.histograms import histograms
from minimax.numerics.integers import over_common
from minimax.statistical.iid.risk import Risk
from minimax.statistical.iid.variables import require_room
from minimax.statistical.no_free_lunch.proof import MajorityVote
from minimax.statistical.questions import IidQuestion

# Where the inequality holds, under ten cells have proved it at every size that was tried.
_MOST_CELLS = 60
_HELD_CELLS = 4
_CELL_OVERHEAD = 200  # what `Polynomials.at_most` charges for a cell, beside its coefficients


def solve(question: IidQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """The exact value, or nothing where the tangent inequality is not proved."""
    m, n = len(question.problem.outcomes) // 2, question.n
    # The vertices are b, a and the other points. A realizable game has only the last two.
    k = 2 if question.realizable else 3
    require_room(k, 2, n, budget)

    p = Fraction(1, m)
    g = p * (1 - p) ** n / 2
    slope = (1 - p) ** n / 2
    if n > 0:
        slope -= n * p * (1 - p) ** (n - 1) / 2

    excess = _above_line(_phi(k, n, budget), g - slope * p, slope, budget)
    touching = (Fraction(0), p, 1 - p)[-k:]  # the prior's own masses, where equality holds
    work = _MOST_CELLS * (len(excess.numerators) + _CELL_OVERHEAD)
    found = excess.at_most(Fraction(0), [(0, touching)], budget, work)
    if found.upper is not None:
        (cells,) = found.tree.cells(budget)
        yield Proved(m * g, m * g, MajorityVote(cells))


def _phi(k: int, n: int, budget: Budget) -> Polynomials:
    """The vote's excess risk at one point, as that of a game with two actions."""
    agree, overrule = (1, 0, 0)[-k:], (0, 1, 0)[-k:]  # the loss at each vertex
    table = Table(
        loss=(agree, overrule),
        reference=(agree,),
        unit=Fraction(1),
        action_context=(0, 0),
        outcome_context=(0,) * k,
    )
    lead = histograms(k, n, budget=budget) @ np.array((-1, 1, 0)[-k:])  # A - B
    half = Fraction(1, 2)
    plays = np.array([[0, 1], [half, half], [1, 0]], dtype=object)  # behind, level and ahead
    return Risk(table, n, [0]).exact(plays[np.sign(lead) + 1], budget)


def _above_line(
    phi: Polynomials, intercept: Fraction, slope: Fraction, budget: Budget
) -> Polynomials:
    """``phi(a, b) - intercept - slope (a + b)``."""
    (start, rise), common = over_common([intercept, slope])
    # The numbers are long, and the search holds a few cells of them at a time.
    budget.require(_HELD_CELLS * len(phi.numerators), "coefficients", 40 + common.bit_length() / 8)
    # A coefficient of a + b is the share of the draws that fall on this point.
    here = phi.degree - histograms(phi.k, phi.degree)[:, -1]
    numerators = np.empty_like(phi.numerators)
    for row, draws in budget.watch(enumerate(here.tolist())):
        line = start * phi.denominator + rise * (draws * phi.denominator // phi.degree)
        numerators[row, 0] = phi.numerators[row, 0] * common - line
    return Polynomials(numerators, phi.denominator * common, phi.k, phi.degree)


SOLVER = Solver(solve)
