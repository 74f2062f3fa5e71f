"""A learner's strategy: what it plays in each state."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import whole
from minimax.core.convex import ConvexProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.supervised import SupervisedProblem
from minimax.decision.questions import DecisionQuestion
from minimax.export.strategy_rows.names import Names
from minimax.export.strategy_rows.sheets import GLANCE
from minimax.export.strategy_rows.trials import as_trial
from minimax.export.strategy_rows.walks import moments
from minimax.plots import canvas, grids, rules
from minimax.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Gaps = tuple[Fraction, ...]

_MOST_PIES = 400  # beyond this a pie is too small to read, and a blend of colours is drawn
_COLOURS = np.array([[0.84, 0.33, 0.1], [0.0, 0.45, 0.74], [0.2, 0.65, 0.35], [0.7, 0.7, 0.7]])
_DIRECTIONS = np.array([[0, 1], [-math.sqrt(3) / 2, -0.5], [math.sqrt(3) / 2, -0.5]])


def strategy(solution: Solution, *, round: int | None = None, ax: Axes | None = None) -> Axes:
    """The learner's strategy. The cost is one play for each state that is drawn.

    With full information and two comparators, it is the chance of the first, by round and by its
    lead. With three, it is one round's plays, by how far each comparator is ahead. A trial's
    rule is a map of one arm's successes against the other's, and a rule for a sample of two
    outcomes has a curve for each decision. Any other learner gets a row for each of its first
    states: with a column for each point if it predicts labels, and otherwise as bars.

    Parameters
    ----------
    solution
        Any solution.
    round
        The round to draw for three comparators or in rows, from 1. By default three comparators
        get the middle one, and the rows start at the first.
    ax
        The axes to draw on. By default those of a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    InputError
        For a bad argument.
    LimitError
        If the strategy does not fit the limits of the call that made the solution.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.plots.strategy(mm.seq_value(mm.problems.experts(3), 6), round=3).get_title())
    experts:3
    Optimal learner in round 3 of 6
    """
    if not isinstance(solution, Solution):
        raise InputError(f"solution is {show(solution)}, but it must be one Solution.")
    if round is not None and whole(round, "round", 1) > solution.n:
        raise InputError(f"round is {round}, but the game ends after n = {solution.n}.")
    problem, by_gaps = solution.problem, solution._strategies.gaps is not None
    ax = canvas.axes(ax)
    with solution._limits.start("the picture") as budget:
        if trial := as_trial(solution._question, solution._strategies):
            rules.draw_trial(ax, trial)
            canvas.set_title(ax, solution, f"The rule, n = {solution.n}")
        elif by_gaps and isinstance(problem, Problem) and len(problem.reference) == 2 and not round:
            _two_comparators(ax, solution, problem, budget)
        elif by_gaps and isinstance(problem, Problem) and len(problem.reference) == 3:
            _three_comparators(ax, solution, problem, round or solution.n // 2 + 1, budget)
        else:
            _states(ax, solution, round, budget)
    return ax


def _layers(problem: Problem, budget: Budget) -> Iterator[dict[Gaps, tuple[Label, ...]]]:
    """Before each round, every vector of gaps behind the leader, with a history that gives it."""
    rows = [problem.loss[problem.decisions.index(f)] for f in problem.reference]
    moves = dict(zip(zip(*rows), problem.outcomes))
    layer: dict[Gaps, tuple[Label, ...]] = {(Fraction(0),) * len(rows): ()}
    while True:
        yield layer
        following = {}
        for gaps, history in budget.watch(layer.items()):
            for losses, outcome in moves.items():
                totals = [gap + loss for gap, loss in zip(gaps, losses)]
                following[tuple(total - min(totals) for total in totals)] = (*history, outcome)
        layer = following


def _two_comparators(ax: Axes, solution: Solution, problem: Problem, budget: Budget) -> None:
    first = problem.decisions.index(problem.reference[0])
    boxes, chances = [], []
    for t, layer in zip(range(1, solution.n + 1), _layers(problem, budget)):
        leads = {canvas.drawable(gaps[1] - gaps[0]): history for gaps, history in layer.items()}
        # As tall as a box can be without covering its neighbour.
        height = min((b - a for a, b in itertools.pairwise(sorted(leads))), default=math.inf)
        for lead, history in budget.watch(leads.items()):
            boxes.append((t, lead, height))
            chances.append(float(solution.learner(history)[first]))
    tallest = max((height for _, _, height in boxes if height < math.inf), default=1)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    polygons = [(t, lead) + corners * (1, min(height, tallest)) for t, lead, height in boxes]
    shades = canvas.matplotlib("collections").PolyCollection(
        polygons, array=chances, cmap="coolwarm"
    )
    shades.set(clim=(0, 1), edgecolor="face")
    ax.add_collection(shades)
    ax.autoscale_view()
    names = [canvas.text(f) for f in problem.reference]
    ax.figure.colorbar(shades, ax=ax, label=f"chance of playing {names[0]}")
    canvas.whole_ticks(ax)
    ax.set(xlabel="round", ylabel=f"lead of {names[0]} over {names[1]}")
    canvas.set_title(ax, solution, f"Optimal learner, n = {solution.n}")


def _three_comparators(
    ax: Axes, solution: Solution, problem: Problem, round: int, budget: Budget
) -> None:
    """A state lies further in a comparator's direction, the further that one is ahead."""
    layer = next(itertools.islice(_layers(problem, budget), round - 1, None))
    members = [problem.decisions.index(f) for f in problem.reference]
    plays = [solution.learner(history) for history in budget.watch(layer.values())]
    chances = np.array([[play[d] for d in members] for play in plays], dtype=float)
    chances = np.column_stack([chances, np.maximum(0, 1 - chances.sum(axis=1))])  # [state, colour]
    places = -np.array([[canvas.drawable(gap) for gap in gaps] for gaps in layer]) @ _DIRECTIONS
    reach = np.linalg.norm(places, axis=1).max() or 1.0
    if len(places) <= _MOST_PIES:
        _pies(ax, places, chances, reach)
    else:
        ax.scatter(
            places[:, 0],
            places[:, 1],
            s=40_000 / len(places),
            c=np.clip(chances @ _COLOURS, 0, 1),
            lw=0,
        )

    names = [canvas.text(f) for f in problem.reference]
    for name, direction in zip(names, _DIRECTIONS):
        tip = 1.25 * reach * direction
        ax.plot([0, tip[0]], [0, tip[1]], color="gray", linewidth=0.6, zorder=0)
        side = "bottom" if direction[1] > 0 else "top"
        ax.text(tip[0], tip[1], f"{name} leads", ha="center", va=side, fontsize=9)
    if len(problem.decisions) > len(members):
        names.append("another decision")
    patch = canvas.matplotlib("patches").Patch
    handles = [patch(color=colour, label=f"plays {name}") for name, colour in zip(names, _COLOURS)]
    extent = f"gaps up to {float(max(map(max, layer))):.3g}"
    ax.legend(handles=handles, title=extent, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    ax.set(xlim=(-1.4 * reach, 1.4 * reach), ylim=(-1.15 * reach, 1.55 * reach), aspect="equal")
    canvas.set_title(ax, solution, f"Optimal learner in round {round} of {solution.n}")
    ax.set_axis_off()


def _pies(ax: Axes, places: Floats, chances: Floats, reach: float) -> None:
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    radius = 0.45 * np.min(distances, where=distances > 0, initial=reach / 2)
    radius = max(radius, reach / 40)  # overlapping pies are better than invisible ones
    wedge = canvas.matplotlib("patches").Wedge
    for place, shares in zip(places, chances):
        ends = 90 + 360 * np.cumsum([0, *shares])  # in degrees, from the top
        for start, end, colour in zip(ends, ends[1:], _COLOURS):
            if end - start > 0.1:
                ax.add_patch(wedge(place, radius, start, end, facecolor=colour))


def _states(ax: Axes, solution: Solution, round: int | None, budget: Budget) -> None:
    """The plays as curves over the counts of two outcomes, or else state by state."""
    question, problem = solution._question, solution._question.problem
    every, is_whole = moments(question, solution._strategies, budget, None if round else GLANCE)
    own = [moment for moment in every if moment.player == "learner"]
    own = [moment for moment in own if round is None or moment.round in (None, round)]
    if not own:
        raise InputError(f"solution is {show(solution)}, which has no learner's play to draw.")
    is_point = isinstance(problem, ConvexProblem | EstimationProblem)
    player = "The rule" if isinstance(question, DecisionQuestion) else "The learner"
    title = f"{player}, n = {solution.n}"
    if by_count := rules.counts_of_two(own):
        rules.draw_counts(ax, by_count, is_point)
    else:
        shown = grids.label_rows(ax, own)
        if isinstance(problem, SupervisedProblem) and Names(question).is_pointwise:
            grids.draw_points(ax, shown, problem)
        else:
            grids.draw_bars(ax, shown, is_point)
        if len(shown) < len(own):
            title += f", first {len(shown)}" + (f" of {len(own)} states" if is_whole else " states")
    canvas.set_title(ax, solution, title)
