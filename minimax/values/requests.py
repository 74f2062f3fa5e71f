"""Validation: from a user's arguments to a claim, a tolerance and limits."""

from __future__ import annotations

import math
import numbers
import warnings
from fractions import Fraction
from typing import Any

from minimax.model.claim import ADVERSARIES, AnyProblem, Claim, Options
from minimax.model.convex import ConvexProblem
from minimax.model.errors import InputError, LimitError, show
from minimax.model.labels import aligned, is_frame, rectangle
from minimax.model.limits import HORIZON
from minimax.model.numbers import distribution, flag, listed, rational, whole
from minimax.model.problem import Problem
from minimax.model.supervised import SupervisedProblem
from minimax.numerics.budget import Budget, Limits


def limits(time_limit: Any, memory_limit: Any, progress: Any) -> Limits:
    def positive(value: Any, name: str) -> float:
        if value is None:
            return math.inf
        if isinstance(value, bool) or not isinstance(value, numbers.Real) or not float(value) > 0:
            raise InputError(f"{name} is {show(value)}, but it must be a positive number, or None for no limit.")
        return float(value)

    return Limits(
        positive(time_limit, "time_limit"), positive(memory_limit, "memory_limit"), flag(progress, "progress")
    )


def _problem(problem: Any) -> AnyProblem:
    if not isinstance(problem, AnyProblem):
        raise InputError(
            f"problem is {show(problem)}, but it must be a Problem, a SupervisedProblem or a ConvexProblem. "
            "For a table of losses, pass Problem(table)."
        )
    return problem


def horizon(n: Any, least: int) -> int:
    if (value := whole(n, "n", least)) > HORIZON:
        raise LimitError(f"n is {show(n)}, and the limit is {HORIZON:,}. Use a smaller n.")
    return value


def _realizable(problem: AnyProblem, realizable: Any) -> bool:
    if not flag(realizable, "realizable"):
        return False
    if not isinstance(problem, SupervisedProblem):
        raise InputError("realizable=True needs a SupervisedProblem. For other games, restrict the outcomes.")
    if any(column[y] > min(column) for y, column in enumerate(zip(*problem.loss))):
        raise InputError(
            "realizable=True needs a loss under which no prediction costs less than the right label. "
            "Use such a loss, or realizable=False."
        )
    return True


def online(
    kind: str, problem: Any, n: Any, adversary: Any = "adaptive", randomized: Any = True, realizable: Any = False
) -> Claim:
    problem = _problem(problem)
    if not isinstance(adversary, str) or adversary not in ADVERSARIES:
        raise InputError(f"adversary is {show(adversary)}, but it must be one of {', '.join(ADVERSARIES)}.")
    options = Options(adversary, flag(randomized, "randomized"), _realizable(problem, realizable))
    claim = Claim(problem, horizon(n, 1), kind, options if kind == "seq" else Options(adversary))
    if not randomized and (claim.partial_feedback or adversary == "stochastic"):
        raise InputError(
            "randomized=False needs full information and an adaptive or oblivious adversary. "
            "Otherwise, use randomized=True."
        )
    if realizable and adversary == "stochastic":
        raise InputError("realizable=True is available against an adaptive or oblivious adversary, and in iid_value.")
    return claim


def batch(
    kind: str, problem: Any, n: Any, randomized: Any = True, realizable: Any = False, distributions: Any = None
) -> Claim:
    problem, points = _problem(problem), None
    if distributions is not None:
        if is_frame(distributions):
            distributions = rectangle(aligned(distributions, "distributions", None, problem.outcomes), "distributions")
        given = enumerate(listed(distributions, "distributions"))
        points = tuple(distribution(point, len(problem.outcomes), f"distributions[{i}]") for i, point in given)
        if not points:
            raise InputError("distributions is empty. Give at least one, or None to allow them all.")
    randomized = flag(randomized, "randomized") if kind == "iid" else None
    claim = Claim(problem, horizon(n, 0), kind, Options(None, randomized, _realizable(problem, realizable), points))
    for i, point in enumerate(points or () if realizable else ()):
        if not claim.table.allows(point):
            raise InputError(f"distributions[{i}] is not realizable: every hypothesis errs under it. Leave it out.")
    return claim


def pac(problem: Any, n: Any, epsilon: Any) -> Claim:
    if not isinstance(_problem(problem), SupervisedProblem):
        raise InputError("The PAC value needs a SupervisedProblem. For other games, iid_value is available.")
    return Claim(problem, horizon(n, 0), "pac", Options(epsilon=threshold(epsilon)))


def threshold(epsilon: Any) -> Fraction:
    value = rational(epsilon, "epsilon")
    if value < 0:
        raise InputError(f"epsilon is {show(epsilon)}, but it must be at least 0.")
    near = value.limit_denominator(1000)
    if (
        not isinstance(epsilon, numbers.Rational)
        and near
        and 0 < abs(near - value) * near.denominator**2 < 1e-3 / near.denominator**0.5
    ):
        warnings.warn(
            f"epsilon is {epsilon}, which is nearly but not exactly {near}, and the PAC value can jump there. "
            f"If you mean {near}, pass the fraction: Fraction({near.numerator}, {near.denominator}) or '{near}'.",
            stacklevel=4,
        )
    return value


def learner(given: Any) -> Any:
    if not callable(given):
        raise InputError(f"learner is {show(given)}, but it must be a function of the history.")
    return given


def tolerance(tol: Any, claim: Claim, budget: Budget) -> Fraction:
    """The largest width that is accepted. 0 demands an exact value."""
    if tol is not None:
        if isinstance(tol, bool) or (value := rational(tol, "tol")) < 0:
            raise InputError(f"tol is {show(tol)}, but it must be a number of at least 0, or None for the default.")
        return value
    problem = claim.problem
    if isinstance(problem, ConvexProblem):
        from minimax.solvers.convex.rounds import span

        return Fraction(1, 10**6) * max(1, math.floor(span(claim, budget) / 100))
    if claim.kind == "pac":
        return Fraction(1, 10**6)
    if claim.online and claim.options.adversary != "stochastic":
        return Fraction(0)
    spread = max(map(max, problem.loss)) - min(map(min, problem.loss))
    return Fraction(1, 10**6 if claim.online else 10**9) * max(Fraction(1), spread / 100)


def matrix(payoff: Any) -> Claim:
    return Claim(payoff if isinstance(payoff, Problem) else Problem(payoff), 1, "matrix", Options())
