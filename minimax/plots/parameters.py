"""A rule's risk against the parameter of a statistical problem. The heights prove nothing."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.errors import LimitError
from minimax.core.decisions.base import ContinuousProblem
from minimax.core.decisions.counts import Runs
from minimax.core.decisions.finite import DecisionProblem
from minimax.decision.finite.solve import parameters_of
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rules import exact
from minimax.decision.rules.groups import as_groups
from minimax.numerics import histograms as hist
from minimax.plots import canvas
from minimax.plots.marks import NAMES, finish, height_name, levels, mark, value_text
from minimax.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE_STEPS = 600  # about one for each pixel
_MOST_SQUARE_STEPS = 240
_CHANCES_AT_ONCE = 10**6
_MOST_NAMES = 24  # more parameters than this cannot all be named along the axis


def _rule(solution: Solution) -> Runs:
    rule = solution._strategies.rule
    if rule is None:
        raise LimitError("This rule has too many counts to be drawn. Use a smaller n.")
    return rule


class RuleRisk:
    """A solution's risk in floats, where the parameter is the chances of the observations."""

    def __init__(
        self, solution: Solution, question: DecisionQuestion, problem: ContinuousProblem
    ) -> None:
        self.solution, self.problem, self.sizes = solution, problem, question.sizes
        self.sign = -1 if question.in_gains else 1
        self.boxes = np.array(problem._boxes, dtype=float)  # [box, sample, end]
        self._groups, distinct = as_groups(_rule(solution))
        self._plays = np.array(distinct, dtype=float)

    def heights(self, box: int, chances: Floats) -> Floats:
        """The risk, in the user's units, at ``chances[point, sample, observation]`` in a box."""
        risks = []
        parts = min(len(chances), 1 + len(chances) * len(self._groups) // _CHANCES_AT_ONCE)
        with self.solution._limits.start("the risk") as budget:
            for part in budget.watch(np.array_split(chances, parts)):
                each = [hist.probabilities(part[:, i], n) for i, n in enumerate(self.sizes)]
                joint = functools.reduce(_joint, each)  # [point, counts]
                losses = self.problem._float_losses(self._plays, box, part)[:, self._groups]
                risks.append((joint * losses).sum(axis=1))
        return self.sign * np.concatenate(risks)

    def at_rates(self, box: int, rates: Floats) -> Floats:
        return self.heights(box, np.stack([1 - rates, rates], axis=-1))

    def worst_box(self, rates: Floats) -> tuple[int, float]:
        """The worst of the boxes that hold some rates, with its height there."""
        holds = ((self.boxes[..., 0] <= rates) & (rates <= self.boxes[..., 1])).all(axis=1)
        found = [
            (box, self.at_rates(box, rates[None])[0]) for box in np.flatnonzero(holds).tolist()
        ]
        return max(found, key=lambda pair: self.sign * pair[1])

    def surface(self, box: int, x: Floats, y: Floats) -> Floats:
        """The risk at ``[x, y]``. An action's chance on the grid is two products of matrices."""
        laws = [np.column_stack([1 - rates, rates]) for rates in (x, y)]
        first, second = (hist.probabilities(law, n) for law, n in zip(laws, self.sizes))
        table = self._plays.T[:, self._groups].reshape(-1, first.shape[1], second.shape[1])
        taken = first @ table @ second.T  # [action, x, y]
        points = np.stack(np.broadcast_arrays(laws[0][:, None], laws[1][None]), axis=2)
        losses = self.problem._float_losses(np.eye(len(taken)), box, points.reshape(-1, 2, 2))
        return self.sign * (taken * losses.T.reshape(taken.shape)).sum(axis=0)


def _joint(first: Floats, second: Floats) -> Floats:
    return (first[:, :, None] * second[:, None]).reshape(len(first), -1)


def _atoms(solution: Solution) -> tuple[Floats, Floats]:
    """The weights, and ``rates[atom, sample]``."""
    weights, parameters = zip(*solution.prior or ())
    rates = np.array(parameters, dtype=float).reshape(len(weights), -1)
    return np.array(weights, dtype=float), rates


def draw_rates(ax: Axes, risk: RuleRisk) -> None:
    is_flat = (risk.boxes[..., 0] == risk.boxes[..., 1]).any()
    if risk.problem.samples == 1:
        _curves(ax, risk)
    elif risk.problem.samples == 2 and not is_flat:
        _square(ax, risk)
    else:
        _slices(ax, risk)


def _curves(ax: Axes, risk: RuleRisk) -> None:
    solution, boxes = risk.solution, risk.boxes
    weights, atoms = _atoms(solution)
    first = None
    for box, ((low, high),) in enumerate(boxes):
        inside = atoms[(low <= atoms) & (atoms <= high)]
        rates = np.union1d(np.linspace(low, high, _LINE_STEPS + 1), inside)
        risks = risk.at_rates(box, rates[:, None])
        if first is None:
            first = line = canvas.curve(ax, rates, risks, NAMES[solution.kind][0])
        else:  # the boxes of one rule look alike
            (line,) = ax.plot(rates, risks, color=first.get_color(), ls=first.get_linestyle())
        line.set_marker("o" if low == high else "")
    at_atoms = np.array([risk.worst_box(rates)[1] for rates in atoms])
    mark(ax, solution, atoms[:, 0], at_atoms, weights)
    ax.margins(x=0)
    finish(ax, solution, "success rate")


def _square(ax: Axes, risk: RuleRisk) -> None:
    solution, boxes = risk.solution, risk.boxes
    # A ridge is about a standard deviation wide, and needs a few points across it.
    steps = min(_MOST_SQUARE_STEPS, 60 + 10 * math.isqrt(max(risk.sizes)))
    grids = [np.linspace(box[:, 0], box[:, 1], steps).T for box in boxes]  # [box][sample, step]
    surfaces = [risk.surface(box, *grid) for box, grid in enumerate(grids)]
    borders = levels(solution, np.array(surfaces))
    for (x, y), surface in zip(grids, surfaces):
        shades = ax.contourf(x, y, surface.T, levels=borders)
    ax.figure.colorbar(shades, ax=ax, label=height_name(solution))
    weights, atoms = _atoms(solution)
    mark(ax, solution, atoms[:, 0], atoms[:, 1], weights)
    ax.set(xlabel="success rate of arm 0", ylabel="success rate of arm 1")
    ax.set(xlim=(boxes[:, 0].min(), boxes[:, 0].max()), ylim=(boxes[:, 1].min(), boxes[:, 1].max()))
    ax.set_box_aspect(1)
    canvas.set_title(ax, solution, f"n = {solution.n}, {value_text(solution)}")
    canvas.legend_below(ax)


def _slices(ax: Axes, risk: RuleRisk) -> None:
    """Through the heaviest atom, one rate moves at a time."""
    solution, boxes = risk.solution, risk.boxes
    weights, atoms = _atoms(solution)
    centre = atoms[weights.argmax()]
    box, top = risk.worst_box(centre)
    for arm, (low, high) in enumerate(boxes[box]):
        moving = np.union1d(np.linspace(low, high, _LINE_STEPS // 4 + 1), centre[arm])
        rates = np.tile(centre, (len(moving), 1))
        rates[:, arm] = moving
        canvas.curve(ax, moving, risk.at_rates(box, rates), f"arm {arm}")
    mark(ax, solution, centre, np.full(len(centre), top), np.full(len(centre), weights.max()))
    ax.margins(x=0)
    finish(ax, solution, "one arm's success rate, with the others at the heaviest atom")


def draw_finite(
    ax: Axes, solution: Solution, question: DecisionQuestion, problem: DecisionProblem
) -> None:
    with solution._limits.start("the risk") as budget:
        risks = exact.risks(parameters_of(question, budget), _rule(solution), budget)
    tops = np.array([canvas.drawable_or_zero(risk) for risk in risks])
    tops *= -1 if question.in_gains else 1
    # A further rule's bars are narrower and in the next colour, so they hide no earlier ones.
    label, earlier = canvas.unique(ax, NAMES[solution.kind][0]), len(ax.containers)
    colour = f"C{earlier}" if earlier else canvas.INK
    ax.bar(range(len(tops)), tops, 0.8 / (1 + earlier), color=colour, alpha=0.7, label=label)
    weights, thetas = zip(*solution.prior or ())
    places = np.array([problem.parameters.index(theta) for theta in thetas])
    mark(ax, solution, places.astype(float), tops[places], np.array(weights, dtype=float))
    named = range(0, len(tops), math.ceil(len(tops) / _MOST_NAMES))
    ax.set_xticks(named, [canvas.text(problem.parameters[i]) for i in named])
    finish(ax, solution, "parameter")
