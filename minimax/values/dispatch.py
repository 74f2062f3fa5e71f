"""The choice of a solver for a claim. A solver yields ever narrower solutions, and is imported when it is needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from minimax.model import display
from minimax.model.claim import Claim
from minimax.model.convex import ConvexProblem
from minimax.model.errors import LimitError
from minimax.model.solution import Solution
from minimax.numerics.budget import Budget, Limits
from minimax.solvers import labellings
from minimax.solvers.online import bounds
from minimax.values import requests


def solutions(claim: Claim, tol: Fraction, budget: Budget, learner: Any = None) -> Iterator[Solution]:
    iid_data = not claim.online or claim.options.adversary == "stochastic"
    if isinstance(claim.problem, ConvexProblem):
        from minimax.solvers.convex import rounds, sample, scoring

        if learner is not None:
            yield from scoring.solve(claim, learner, tol, budget)
        else:
            yield from (sample if iid_data else rounds).solve(claim, tol, budget)
    elif learner is not None:
        from minimax.solvers.scoring import finite

        yield from (finite.regret if claim.online else finite.risk)(claim, learner, tol, budget)
    elif not claim.online:
        from minimax.solvers.sample import deterministic, pac, values

        if claim.kind == "pac":
            yield from pac.solve(claim, tol, budget)
        elif separable := labellings.statistical(claim, budget):
            yield separable
        else:
            yield from (values if claim.options.randomized else deterministic).solve(claim, tol, budget)
    elif iid_data:
        from minimax.solvers.stochastic.values import solve as stochastic

        yield from stochastic(claim, tol, budget)
    elif claim.partial_feedback:
        from minimax.solvers.feedback.values import solve as sequence_form

        yield from sequence_form(claim, tol, budget)
    elif fresh := labellings.online(claim):
        yield fresh
    else:
        yield from (found[0] for found in bounds.solve([claim], tol, budget))


def answer(claim: Claim, tol: Any, limits: Limits, learner: Any = None) -> Solution:
    with limits.start(claim.describe()) as budget:
        width = requests.tolerance(tol, claim, budget)
        return _narrowest(solutions(claim, width, budget, learner), width)


def shares_work(claim: Claim) -> bool:
    """Whether one backward pass gives this value for many horizons."""
    plain = claim.kind == "seq" and claim.options.adversary != "stochastic" and not claim.partial_feedback
    return plain and not isinstance(claim.problem, ConvexProblem) and not labellings.online(claim)


def answers(claims: Sequence[Claim], tol: Any, limits: Limits) -> list[Solution]:
    """The solutions of claims that differ only in n and share their work."""
    with limits.start(claims[-1].describe()) as budget:
        *_, last = bounds.solve(claims, requests.tolerance(tol, claims[0], budget), budget)
    return last


def _narrowest(stream: Iterable[Solution], tol: Fraction) -> Solution:
    """A limit that strikes after `tol` is met has only cut short an attempt at an exact value."""
    best, reason = None, "Pass a larger tol."
    try:
        for solution in stream:
            best = solution if best is None or _width(solution) <= _width(best) else best
    except LimitError as error:
        if best is None:
            raise
        reason = str(error)
    if best is None:
        raise LimitError("The search in floats failed before anything was proved. Rescale or round the losses.")
    assert best.lower <= best.upper
    if _width(best) > tol:
        aim = f"A width of {display.decimal(tol, 2)} was not reached" if tol else "No exact value was proved"
        ends = ", ".join(display.ends(best.lower, best.upper))
        raise LimitError(f"{aim}: the value lies in [{ends}]. {reason}", best)
    return best


def _width(solution: Solution) -> Fraction:
    return solution.upper - solution.lower
