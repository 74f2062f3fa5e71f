"""Checks that the game is one whose value is a theorem, and evaluates the theorem in balls.

The lesson in ``__init__`` proves that the strategies attain these values. Each formula here differs
from the solver's.
"""

from __future__ import annotations

from flint import arb

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.convex.closed_forms.check_family import brier_loss, check_family, log_loss
from minimax.convex.closed_forms.proof import MaximumLikelihood, Shrinkage
from minimax.convex.sets.enclosures import program_of
from minimax.convex.sets.formulas import ends
from minimax.convex.sets.precision import precise
from minimax.core.method import Checker
from minimax.online.questions import SeqQuestion


def check(question: SeqQuestion, proof: MaximumLikelihood | Shrinkage, budget: Budget) -> Bounds:
    does_not_apply = f"the method {proof.method!r} does not apply to this game"
    require(not question.iid_data, "Claim", does_not_apply)

    if isinstance(proof, MaximumLikelihood):
        read, regret = log_loss, _log_regret
    else:
        read, regret = brier_loss, _brier_regret
    corners, scale = check_family(program_of(question), read, budget)
    require(corners == proof.corners, "Learner", "it gives an outcome the wrong coordinate")
    with precise():
        lower, upper = ends(regret(len(corners), question.n, budget) / question.n)
    return scale * lower, scale * upper


def _log_regret(k: int, n: int, budget: Budget) -> arb:
    """The logarithm of ``C(k, n) = sum_j binom(k - 2 + j, j) n (n - 1) ... (n - j + 1) / n^j``.

    By its definition, ``C(k, n) n^n / n!`` is the coefficient of x^n in ``(sum_h h^h x^h / h!)^k``.
    That series is ``1 / (1 - T)``, where ``T = x exp(T)``. By Lagrange's inversion the coefficient
    is that of T^n in ``exp(n T) / (1 - T)^(k - 1)``, and multiplying out gives the sum.
    """
    total = term = arb(1)
    for j in budget.watch(range(n)):
        term = term * ((k - 1 + j) * (n - j)) / ((j + 1) * n)
        total += term
    return total.log()


def _brier_regret(k: int, n: int, budget: Budget) -> arb:
    """W_0(0), where ``W_t(h) = a |h|^2 + b``. At the end it is minus the least loss in hindsight.

    After t rounds, the play ``p = a h + (1 - t a) / k`` makes ``|p - e_z|^2 + W_{t+1}(h + e_z)``
    the same for every z, namely ``(a + a^2) |h|^2 + b + 1 + a - (1 - t a)^2 / k``.
    """
    a, b = 1 / arb(n), arb(-n)
    for t in budget.watch(reversed(range(n))):
        uniform_share = 1 - t * a
        b += 1 + a - uniform_share * uniform_share / k
        a += a * a
    return b


CHECKER = Checker(check, (SeqQuestion,))
