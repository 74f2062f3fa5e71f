"""The arguments and default tolerances that several questions share."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import Distribution, distribution, flag, listed
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.labels import aligned, by_label
from minimax.core.question import AnyProblem
from minimax.core.supervised import SupervisedProblem

ADVERSARIES = ("adaptive", "oblivious", "stochastic")

EXACT = Fraction(0)
FINE = Fraction(1, 10**9)  # what a search in floats reaches on a finite table
COARSE = Fraction(1, 10**6)  # what it reaches on the harder games

_USUAL_SPAN = 100  # of the losses, up to which a default width is absolute

REALIZABLE = Keyword("realizable", True)


def scaled(width: Fraction, problem: AnyProblem) -> Fraction:
    """A default width. It is absolute while no outcome's losses span over 100, and relative beyond.

    Only the span within a column counts, since a regret ignores a constant that is added to one.
    """
    assert not isinstance(problem, ConvexProblem)  # its solver has the default
    span = max(map(_span, zip(*problem.loss)))
    return width * max(Fraction(1), span / _USUAL_SPAN)


def _span(column: Sequence[Fraction]) -> Fraction:
    """The largest entry less the least, or 0 if that is plainly within the usual span."""
    # Fractions are slow to compare, so a long column is sifted by its entries' whole parts first.
    cells = {cell.as_integer_ratio() for cell in column}
    floors = {top // bottom for top, bottom in cells}
    ends = (min(floors), max(floors))
    if ends[1] - ends[0] < _USUAL_SPAN - 1:
        return Fraction(0)
    extremes = [Fraction(top, bottom) for top, bottom in cells if top // bottom in ends]
    return max(extremes) - min(extremes)


def read_problem(problem: object) -> AnyProblem:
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


def read_adversary(adversary: object) -> str:
    if not isinstance(adversary, str) or adversary not in ADVERSARIES:
        raise InputError(
            f"adversary is {show(adversary)}, but it must be one of {', '.join(ADVERSARIES)}."
        )
    return adversary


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
    if realizable:
        assert isinstance(problem, SupervisedProblem)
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
