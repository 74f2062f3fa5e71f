"""The arguments and default tolerances that several questions share."""

from __future__ import annotations

from fractions import Fraction
from typing import get_args

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import Distribution, distribution, flag, listed
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.labels import aligned, by_label
from minimax.core.question import Adversary, AnyProblem
from minimax.core.supervised import SupervisedProblem, refuse_feedback

ADVERSARIES: tuple[Adversary, ...] = get_args(Adversary)

EXACT = Fraction(0)
FINE = Fraction(1, 10**9)  # what a search in floats reaches on a finite table
COARSE = Fraction(1, 10**6)  # what it reaches on the harder games

REALIZABLE = Keyword("realizable", True)


def search_width(problem: AnyProblem) -> Fraction:
    """The usual width of a value that is searched for in floats."""
    return COARSE if isinstance(problem, ConvexProblem) else FINE


def read_problem(problem: object, takes_feedback: bool = False) -> AnyProblem:
    if not takes_feedback:
        refuse_feedback(problem, "this value")
    if isinstance(problem, StatisticalProblem):
        raise InputError(
            f"problem is {show(problem)}, a statistical decision problem, which has no such value. "
            "Its minimax risk is available: minimax_risk, or 'minimax risk'."
        )
    if not isinstance(problem, AnyProblem):
        raise InputError(
            f"problem is {show(problem)}, but it must be a Problem, a SupervisedProblem or a "
            "ConvexProblem. For a table of losses, pass Problem(table)."
        )
    return problem


def read_adversary(adversary: object) -> Adversary:
    for known in ADVERSARIES:
        if isinstance(adversary, str) and adversary == known:
            return known
    raise InputError(
        f"adversary is {show(adversary)}, but it must be one of {', '.join(ADVERSARIES)}."
    )


def read_realizable(problem: AnyProblem, realizable: object) -> bool:
    if not flag(realizable, "realizable"):
        return False
    if not isinstance(problem, SupervisedProblem):
        rule = " needs a SupervisedProblem. For other games, restrict the outcomes."
        raise InputError(Message(REALIZABLE, rule))
    # The solvers take a hypothesis that never errs to be the best one.
    for right, costs in enumerate(zip(*problem.loss)):
        if costs[right] > min(costs):
            rule = (
                " needs a loss under which no prediction costs less than the right label. "
                "Use such a loss, or realizable=False."
            )
            raise InputError(Message(REALIZABLE, rule))
    return True


def read_distributions(
    problem: AnyProblem, distributions: object, realizable: bool
) -> tuple[Distribution, ...] | None:
    """The distributions to which P is confined, or ``None`` if it is not."""
    if distributions is None:
        return None
    outcomes, points = problem.outcomes, []
    rows = aligned(distributions, "distributions", None, outcomes)
    for i, row in enumerate(listed(rows, "distributions")):
        where = f"distributions[{i}]"
        points.append(
            distribution(by_label(row, outcomes, "outcomes", where), len(outcomes), where)
        )
    if not points:
        raise InputError("distributions is empty. Give at least one, or None to allow them all.")
    if realizable and isinstance(problem, SupervisedProblem):
        for i, point in enumerate(points):
            if not _some_hypothesis_fits(problem, point):
                raise InputError(
                    f"distributions[{i}] is not realizable: every hypothesis errs under it. "
                    "Leave it out."
                )
    return tuple(points)


def _some_hypothesis_fits(problem: SupervisedProblem, point: Distribution) -> bool:
    possible = {outcome for outcome, chance in zip(problem.outcomes, point) if chance}
    return any(possible <= set(zip(problem.points, f)) for f in problem.hypotheses)
