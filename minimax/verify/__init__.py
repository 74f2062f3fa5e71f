"""The certificate checker. It imports the model and nothing else, and shares no arithmetic with the solvers.

Each method of proof has one function, which takes a claim and a proof and returns the two bounds that the
proof establishes. Nothing is searched for: every check is one pass over what the certificate holds.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from minimax.model import display
from minimax.model.certificate import load
from minimax.model.claim import ADVERSARIES, Claim
from minimax.model.convex import ConvexProblem
from minimax.model.errors import CertificateError, InputError
from minimax.model.problem import Problem
from minimax.model.solution import Solution
from minimax.model.supervised import SupervisedProblem
from minimax.verify import convex, feedback, labellings, recursion, sample, scored, stochastic
from minimax.verify.basics import check_distribution, require

Check = Callable[[Claim, Any], tuple[Fraction, Fraction]]

_OPTIONS = {
    "seq": {"adversary", "randomized", "realizable"},
    "iid": {"randomized", "realizable"},
    "pac": {"epsilon"},
    "worst_regret": {"adversary"},
    "worst_risk": {"realizable"},
    "matrix": set(),
}


def verify(solution: Solution | str | os.PathLike[str]) -> Solution:
    """Check a solution, or the certificate at a path, and return the checked `Solution`.

    Both bounds are derived again from the problem and the two strategies, in exact or ball arithmetic.

    Raises
    ------
    CertificateError
        Naming the step that failed.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.verify(mm.seq_value(mm.problems.experts(3), 4)))
    9/32
    """
    if not isinstance(solution, Solution):
        solution = load(solution)
    claim, proof = solution._claim, solution._proof
    _check_claim(claim)
    checks = _methods(claim)
    require(proof.method in checks, "Claim", f"the method {proof.method!r} does not apply to this game")
    try:
        lower, upper = checks[proof.method](claim, proof)
    except (LookupError, ArithmeticError, InputError) as error:
        raise CertificateError(f"Shape: a part of the proof is missing or out of range ({error}).") from None
    for step, claimed, proved, side in (("Lower", solution.lower, lower, -1), ("Upper", solution.upper, upper, 1)):
        if side * claimed < side * proved:
            shown = [display.decimal(end, 45, side) for end in (claimed, proved)]
            raise CertificateError(f"{step} bound: the claim is {shown[0]}, but the proof gives only {shown[1]}.")
    return solution


def _check_claim(claim: Claim) -> None:
    options, problem = claim.options, claim.problem
    given = set(options) - ({"distributions"} if claim.kind in ("iid", "worst_risk") else set())
    require(given == _OPTIONS.get(claim.kind), "Claim", f"the options {sorted(given)} do not fit its kind")
    require(claim.n >= claim.online and options.adversary in (None, *ADVERSARIES), "Claim", "it has no meaning")
    if options.realizable or claim.kind == "pac":
        require(isinstance(problem, SupervisedProblem), "Claim", "only a hypothesis class can be realizable")
    if options.realizable:
        assert isinstance(problem, SupervisedProblem)
        right_is_best = all(column[y] == min(column) for y, column in enumerate(zip(*problem.loss)))
        require(right_is_best, "Claim", "in a realizable game no label may cost less than the right one")
    if options.distributions is not None:
        require(options.distributions, "Claim", "no distribution is allowed")
        for point in options.distributions:
            check_distribution(point, len(problem.outcomes), "Claim")
            require(not options.realizable or claim.table.allows(point), "Claim", "a distribution is not realizable")


def _methods(claim: Claim) -> dict[str, Check]:
    """The methods that can prove this claim."""
    options, is_convex = claim.options, isinstance(claim.problem, ConvexProblem)
    iid_data = not claim.online or options.adversary == "stochastic"
    if claim.kind == "matrix":
        return {"equilibrium": recursion.equilibrium} if isinstance(claim.problem, Problem) else {}
    if claim.kind.startswith("worst"):
        return {"scored convex": convex.scored} if is_convex else {"scored": scored.check}
    if is_convex:
        return {"convex sample": convex.sample} if iid_data else {"convex recursion": convex.recursion}
    if claim.kind == "pac":
        return {"pac": sample.pac}
    if claim.kind == "iid" and options.randomized:
        return {"sample": sample.randomized, "majority vote": labellings.majority_vote}
    if claim.kind == "iid":
        return {"assignment": sample.deterministic}
    if iid_data:
        return {"counts": stochastic.check} if options.randomized and not options.realizable else {}
    if claim.partial_feedback:
        return {"sequence form": feedback.check} if options.randomized else {}
    return {"recursion": recursion.check, "fresh points": labellings.fresh_points}
