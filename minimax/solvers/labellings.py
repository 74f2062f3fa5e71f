"""All binary labellings of m points under the 0-1 loss, with an improper learner, without listing them.

**V^iid.** The notes' prior draws a labelling uniformly and makes the points equally likely. A learner must
guess at an unseen point, so the Bayes risk is ``m g(1/m)``, with ``g(p) = p (1 - p)^n / 2``. A majority vote
with fair ties has excess risk ``sum_x phi(a_x, b_x)``, where a >= b are the masses of the two labels at x, A
and B are their counts, and ``phi = (a - b) (Pr[B > A] + Pr[B = A] / 2)``. If phi lies below the tangent
``g(1/m) + g'(1/m) (a + b - 1/m)`` on the whole triangle, then summing over x gives

    V^iid = (1 - 1/m)^n / 2.

That inequality is false for small m, so it is proved afresh for each (m, n). In a realizable game b is 0.

**V^seq.** While there are unseen points, the adversary shows a new one with a random label, or with the wrong
label against a deterministic learner. That costs 1/2 or 1 a round, and some labelling makes no error. Guessing
costs no more than that. In a realizable game a point that was seen costs nothing afterwards.
"""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from minimax.model.claim import Claim
from minimax.model.proofs.labellings import FreshPoints, MajorityVote
from minimax.model.solution import Solution, solved
from minimax.model.supervised import SupervisedProblem
from minimax.model.table import Table
from minimax.numerics.budget import Budget
from minimax.numerics.histograms import histograms


def _points(claim: Claim) -> int | None:
    problem = claim.problem
    applies = isinstance(problem, SupervisedProblem) and problem._is_all_binary_functions
    return len(problem.outcomes) // 2 if applies and not claim.options.distributions else None


def online(claim: Claim) -> Solution | None:
    """V^seq, or ``None`` where the argument does not apply."""
    m = _points(claim)
    if m is None or (claim.n > m and not claim.options.realizable):
        return None
    value = Fraction(min(claim.n, m), claim.n * (2 if claim.options.randomized else 1))
    return solved(claim, value, value, FreshPoints())


def statistical(claim: Claim, budget: Budget) -> Solution | None:
    """V^iid, or ``None`` where the argument does not apply or its inequality was not proved."""
    from minimax.numerics.polynomials import Polynomials  # these load SciPy, which V^seq does without
    from minimax.solvers.sample.risk import Risk
    from minimax.solvers.sample.space import require_room

    m, n = _points(claim), claim.n
    if m is None or not claim.options.randomized or m <= n:
        return None
    # One point's outcomes: its rarer label, if that can occur, its commoner label, and any other point.
    k = 2 if claim.options.realizable else 3
    require_room(k, 2, n, budget)
    loss = ((1, 0, 0)[-k:], (0, 1, 0)[-k:])
    table = Table(loss, loss[:1], Fraction(1), (0, 0), (0,) * k)
    lead = histograms(k, n) @ np.array([-1, 1, 0][-k:])
    vote = np.array([[Fraction(1 + s, 2), Fraction(1 - s, 2)] for s in np.sign(lead).tolist()])
    phi = Risk(table, n, [0]).exact(vote)

    p = Fraction(1, m)
    g = p * (1 - p) ** n / 2
    slope = ((1 - p) ** n - (n * p * (1 - p) ** (n - 1) if n else 0)) / 2
    mass = (n + 1 - histograms(k, n + 1)[:, -1]).astype(object)  # a + b, times the degree
    numerators = phi.numerators[:, 0] * slope.denominator - mass * slope.numerator * phi.denominator // (n + 1)
    excess = Polynomials(numerators[:, None], phi.denominator * slope.denominator, k, n + 1)
    proof = excess.at_most(g - slope * p, [(0, (Fraction(0), p, 1 - p)[-k:])], budget, 60 * (len(mass) + 200))
    return None if proof.upper is None else solved(claim, m * g, m * g, MajorityVote(proof.tree.cells()[0]))
