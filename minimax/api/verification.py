"""Loading a certificate, and checking a solution.

Each method has one function that takes a question and a proof, decides for itself whether the
proof speaks of that question, and returns the two bounds that it establishes. Nothing is searched
for: every check is one pass over what the certificate holds.
"""

from __future__ import annotations

import os
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.errors import CertificateError, InputError
from minimax.base.numbers import flag
from minimax.certificates import files as certificates
from minimax.checking.basics import require
from minimax.core import display
from minimax.routes import route_of
from minimax.solution import Solution, solution_of


def load(path: str | os.PathLike[str], *, check: bool = True) -> Solution:
    """Read a certificate, and check it as `verify` does. Loading runs no code.

    The cost is linear in the size of the file, whose format is in ``docs/certificates.md``.

    Parameters
    ----------
    path
        A file that `Solution.save` wrote, in this release or an earlier one.
    check
        ``False`` skips the check. The solution then prints and exports as unchecked.

    Returns
    -------
    Solution
        With the bounds that the file claims, and its strategies.

    Raises
    ------
    CertificateError
        If the proof fails, or the file is damaged or comes from a newer version.
    InputError
        If the file cannot be opened.
    LimitError
        If it is larger than 1 GiB.

    Examples
    --------
    >>> import tempfile, minimax as mm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     mm.matrix_game([[0, 3], [1, 0]], gains=False).save(f"{folder}/proof.json")
    ...     print(mm.load(f"{folder}/proof.json"))
    3/4
    """
    solution = _read(path, Budget())
    return verify(solution) if flag(check, "check") else solution


def _read(path: str | os.PathLike[str], budget: Budget) -> Solution:
    question, claimed = certificates.read(path, budget)
    return replace(solution_of(question, claimed, Limits()), checked=False)


def verify(
    solution: Solution | str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: bool = False,
) -> Solution:
    """Check a solution, or the certificate at a path.

    Both bounds are derived again from the problem and the two strategies, in exact or ball
    arithmetic. The cost is one pass over the strategies. ``docs/proofs.md`` lists what is trusted.

    Parameters
    ----------
    solution
        A `Solution`, or the path of a certificate.
    time_limit, memory_limit
        In seconds of wall-clock time, and in bytes. By default there is no limit.
    progress
        Show a progress bar on standard error.

    Returns
    -------
    Solution
        The solution that was checked.

    Raises
    ------
    CertificateError
        Naming the step that failed.
    InputError
        If the file cannot be opened.
    LimitError
        If the check does not fit the limits. That says nothing about the proof.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.verify(mm.seq_value(mm.problems.experts(3), 4)))
    9/32
    """
    with Limits.read(time_limit, memory_limit, progress).start("checking") as budget:
        if not isinstance(solution, Solution):
            solution = _read(solution, budget)
        lower, upper = _proved_bounds(solution, budget)
    require(solution.lower <= lower, "Lower bound", _overclaim(solution.lower, lower, display.DOWN))
    require(solution.upper >= upper, "Upper bound", _overclaim(solution.upper, upper, display.UP))
    return solution if solution.checked else replace(solution, checked=True)


def _proved_bounds(solution: Solution, budget: Budget) -> tuple[Fraction, Fraction]:
    question = solution._question
    proof = solution._proof_within(budget)
    checker = route_of(proof).checker
    applies = isinstance(question, checker.questions)
    require(applies, "Claim", f"the method {proof.method!r} does not apply to this kind of value")
    unknown = question.added_options - checker.options
    require(not unknown, "Claim", f"the method {proof.method!r} knows nothing of {sorted(unknown)}")
    try:
        lower, upper = checker.check(question, proof, budget)
    except (LookupError, ArithmeticError, InputError) as error:
        raise CertificateError(
            f"Shape: a part of the proof is missing or out of range ({error})."
        ) from None
    require(lower <= upper, "Bounds", "the check's own lower bound is above its upper bound")
    return lower, upper


def _overclaim(claimed: Fraction, proved: Fraction, outwards: int) -> str:
    digits = 45  # more than any tolerance that a solver reaches
    claim, proof = (display.decimal(end, digits, outwards) for end in (claimed, proved))
    return f"the claim is {claim}, but the proof gives only {proof}"
