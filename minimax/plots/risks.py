"""A learner's risk over the distributions, with the least favourable prior."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.errors import InputError, show
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import ContinuousProblem, StatisticalProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.labels import Label
from minimax.core.problem import Problem, as_given
from minimax.core.table import dot
from minimax.decision.questions import DecisionQuestion
from minimax.plots import canvas
from minimax.plots.marks import NAMES, finish, height_name, levels, mark, value_text
from minimax.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_LINE_STEPS, _TRIANGLE_STEPS = 600, 90  # along an edge: about one for each pixel, and for each five
_SAME_DOT = 0.005  # atoms that are closer than this cannot be told apart on the page
_MOST_SLICES = 6  # more curves than this cannot be followed
_CORNERS = np.array([[0, 0], [1, 0], [0.5, math.sqrt(3) / 2]])


def has_risk(solution: object) -> bool:
    return isinstance(solution, Solution) and solution.kind in NAMES


def risk(solution: Solution, *, ax: Axes | None = None) -> Axes:
    """A learner's excess risk, or a rule's risk against the parameter, with the prior marked.

    Two outcomes give a curve and three a triangle, where outcomes that act alike count as one. With
    more, or in a realizable game, there is a slice through each of the prior's heaviest atoms. A
    list of allowed distributions gives a bar for each. The cost is the number of samples' counts
    times a few thousand. The heights are floats, and prove nothing.

    In a statistical problem, one rate gives a curve, two give a map, and more give slices. Finitely
    many parameters get a bar each. To compare two rules' curves, draw both on the same `ax`.

    Parameters
    ----------
    solution
        From `iid_value`, `minimax_risk`, `worst_risk` or `bayes_risk`.
    ax
        The axes to draw on. By default those of a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    InputError
        For any other solution.

    Examples
    --------
    >>> import minimax as mm
    >>> mm.plots.risk(mm.iid_value(mm.problems.prediction(), 1)).get_xlabel()
    'P(1)'
    """
    if not has_risk(solution):
        raise InputError(
            f"solution is {show(solution)}, but this plot needs an iid_value, a minimax_risk, a "
            "worst_risk or a bayes_risk. For an online game, use plots.strategy."
        )
    canvas.drawable(solution.upper)
    ax = canvas.axes(ax)
    question = solution._question
    if isinstance(question, DecisionQuestion):
        from minimax.plots import parameters  # it loads the solvers

        problem = question.problem
        if isinstance(problem, DecisionProblem):
            parameters.draw_finite(ax, solution, question, problem)
            return ax
        if isinstance(problem, ContinuousProblem) and problem._boxes:
            parameters.draw_rates(ax, parameters.RuleRisk(solution, question, problem))
            return ax
    groups = _alike(solution)
    if question.distributions:
        _bars(ax, solution)
    elif question.realizable or len(groups) not in (2, 3):
        _slices(ax, solution)
    elif len(groups) == 2:
        _curve(ax, solution, groups)
    else:
        _triangle(ax, solution, groups)
    return ax


def _heights(solution: Solution, points: Floats) -> Floats:
    """The risk at ``points[point, outcome]``. The imports are late since they load solvers."""
    question = solution._question
    if isinstance(question, DecisionQuestion) and isinstance(question.problem, ContinuousProblem):
        from minimax.plots.parameters import RuleRisk

        return RuleRisk(solution, question, question.problem).heights(0, points[:, None])
    problem = solution.problem
    if solution.kind == "risk" and isinstance(problem, Problem):  # its rule ignores the sample
        play = solution.learner(problem.outcomes[:1] * solution.n)
        means = [dot(play, column) for column in zip(*as_given(problem))]
        return points @ np.array([canvas.drawable(Fraction(mean)) for mean in means])
    from minimax.plots.curves import excess_risk

    return excess_risk(solution, points)


def _outcomes(solution: Solution) -> tuple[Label, ...]:
    problem: object = solution.problem
    if isinstance(problem, StatisticalProblem):
        return problem.observations
    return solution.problem.outcomes


def _alike(solution: Solution) -> list[list[int]]:
    """The outcomes, in groups that the optimal learner does not tell apart."""
    question, k = solution._question, len(_outcomes(solution))
    merges = solution.kind == "iid" and question.randomized and not question.realizable
    if k <= 3 or not merges or isinstance(solution.problem, ConvexProblem):
        return [[z] for z in range(k)]
    table, groups = question.table, dict[tuple[int, ...], list[int]]()
    for z, column in enumerate(zip(table.outcome_context, *table.loss, *table.reference)):
        groups.setdefault(column, []).append(z)
    return list(groups.values())


def _name(solution: Solution, group: list[int]) -> str:
    return " or ".join(canvas.text(_outcomes(solution)[z]) for z in group)


def _atoms(solution: Solution, groups: list[list[int]]) -> tuple[Floats, Floats]:
    """The weights, heaviest first, and ``atoms[atom, group]``. Those that overlap are one."""
    dots: dict[tuple[float, ...], float] = {}
    for weight, atom in sorted(solution.prior or (), reverse=True):
        point = tuple(float(sum(atom[z] for z in group)) for group in groups)
        place = next((known for known in dots if math.dist(known, point) < _SAME_DOT), point)
        dots[place] = dots.get(place, 0) + float(weight)
    return np.array(list(dots.values())), np.array(list(dots)).reshape(-1, len(groups))


def _on_outcomes(points: Floats, groups: list[list[int]]) -> Floats:
    """Distributions over the groups, as distributions over the first outcome of each."""
    full = np.zeros((len(points), sum(map(len, groups))))
    full[:, [group[0] for group in groups]] = points
    return full


def _curve(ax: Axes, solution: Solution, groups: list[list[int]]) -> None:
    shares = np.linspace(0, 1, _LINE_STEPS + 1)
    weights, atoms = _atoms(solution, groups)
    points = np.vstack([np.column_stack([1 - shares, shares]), atoms])
    heights, at_atoms = np.split(_heights(solution, _on_outcomes(points, groups)), [len(shares)])
    canvas.curve(ax, shares, heights, NAMES[solution.kind][0])
    mark(ax, solution, atoms[:, 1], at_atoms, weights)
    ax.set_xlim(0, 1)
    finish(ax, solution, f"P({_name(solution, groups[1])})")


def _triangle(ax: Axes, solution: Solution, groups: list[list[int]]) -> None:
    steps = _TRIANGLE_STEPS
    counts = [(a, b, steps - a - b) for a in range(steps + 1) for b in range(steps + 1 - a)]
    points = np.array(counts) / steps
    heights = _heights(solution, _on_outcomes(points, groups))
    x, y = (points @ _CORNERS).T
    shades = ax.tricontourf(x, y, heights, levels=levels(solution, heights))
    ax.figure.colorbar(shades, ax=ax, label=height_name(solution), shrink=0.8)
    weights, atoms = _atoms(solution, groups)
    x, y = (atoms @ _CORNERS).T
    mark(ax, solution, x, y, weights)
    for group, corner, rise in zip(groups, _CORNERS, (-14, -14, 7)):
        name = _name(solution, group)
        ax.annotate(name, corner, (0, rise), textcoords="offset points", ha="center")
    canvas.set_title(ax, solution, f"n = {solution.n}, {value_text(solution)}", pad=24)
    ax.set_aspect("equal")
    ax.set_axis_off()
    if len(weights):
        canvas.legend_below(ax, drop=0.05)


def _slices(ax: Axes, solution: Solution) -> None:
    """Through each heavy atom, the line on which its two likeliest outcomes trade their chance."""
    k = len(_outcomes(solution))
    weights, atoms = _atoms(solution, [[z] for z in range(k)])
    if not len(atoms):  # a deterministic learner has no prior
        atoms = np.full((1, k), 1 / k)
    atoms = atoms[:_MOST_SLICES]
    shares = np.linspace(0, 1, _LINE_STEPS // 4 + 1)
    slices, names, places = [], [], []
    for atom in atoms:
        ranked = np.argsort(-atom, kind="stable")
        first, second = ranked[0], ranked[min(1, k - 1)]
        if not solution._question.realizable or atom[second]:
            first, second = sorted((first, second))
        else:
            second = first  # the only outcome that is known to be allowed
        pair = atom[list({first, second})].sum()
        points = np.tile(atom, (len(shares), 1))
        points[:, [first, second]] = 0
        points[:, first] += pair * (1 - shares)
        points[:, second] += pair * shares
        slices.append(points)
        names.append(f"{_name(solution, [first])} to {_name(solution, [second])}")
        places.append(atom[second] / pair)
    *lines, at_atoms = np.split(
        _heights(solution, np.vstack([*slices, atoms])), len(shares) * np.arange(1, len(atoms) + 1)
    )
    for heights, name in zip(lines, names):
        canvas.curve(ax, shares, heights, f"from {name}")
    mark(ax, solution, np.array(places), at_atoms, weights[: len(atoms)])
    ax.set_xlim(0, 1)
    finish(ax, solution, "slices: two outcomes trade their chance, and the rest stay fixed")


def _bars(ax: Axes, solution: Solution) -> None:
    allowed = solution._question.distributions or ()
    heights = _heights(solution, np.array(allowed, dtype=float))
    ax.bar(range(len(allowed)), heights, color=canvas.INK)
    prior = solution.prior or ()
    places = np.array([allowed.index(atom) for _, atom in prior], dtype=int)
    weights = np.array([weight for weight, _ in prior], dtype=float)
    mark(ax, solution, places.astype(float), heights[places], weights)
    canvas.whole_ticks(ax)
    finish(ax, solution, "allowed distribution, by position")
