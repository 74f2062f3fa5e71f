"""What the pictures of a risk share: the prior's atoms, the value's line, and the words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from minimax.base.arrays import Floats
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.interval import Interval
from minimax.decision.questions import DecisionQuestion
from minimax.plots import canvas
from minimax.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# For each kind of solution that has a risk: what its curve and its marks are called.
NAMES = {
    "iid": ("optimal learner", "least favourable prior"),
    "worst_risk": ("learner", "worst distribution"),
    "risk": ("minimax rule", "least favourable prior"),
    "worst_rule": ("scored rule", "worst parameter"),
    "bayes": ("Bayes learner", "prior"),
    "bayes_rule": ("Bayes rule", "prior"),
}

# Heights are shown at least this share of the value to each side of it. Otherwise the axis of a
# constant risk would magnify the rounding.
_LEAST_REACH = 0.03
_SHADES = 14


def _around(solution: Solution) -> list[float]:
    return [float(solution) * (1 + side * _LEAST_REACH) for side in (-1, 1)]


def levels(solution: Solution, heights: Floats) -> Floats:
    """The borders between the shades of a map."""
    low, high = heights.min(), heights.max()
    if high - low < _LEAST_REACH * abs(float(solution)):
        low, high = sorted(_around(solution))
        return np.linspace(low, high, _SHADES)  # no border is at the value, which would speckle
    return canvas.matplotlib("ticker").MaxNLocator(_SHADES).tick_values(low, high)


def height_name(solution: Solution) -> str:
    question = solution._question
    if not isinstance(question, DecisionQuestion):
        return "excess risk"
    if isinstance(question.problem, StatisticalProblem):
        return question.problem._risk_name
    return "expected gain" if question.in_gains else "risk"


def mark(ax: Axes, solution: Solution, x: Floats, y: Floats, weights: Floats) -> None:
    if not len(weights):
        return
    label = canvas.unique(ax, NAMES[solution.kind][1])
    sizes = 12 + 220 * weights  # areas, in square points
    style: dict[str, Any] = {"edgecolors": "white", "zorder": 3, "clip_on": False, "label": label}
    if solution.kind == "worst_rule":  # it may share a picture with the minimax rule's prior
        sizes, style["marker"] = sizes / 3, "D"
    ax.scatter(x, y, sizes, canvas.MARK, **style)


def value_text(solution: Solution) -> str:
    return f"{canvas.title_of(solution.kind)} = {Interval(solution.lower, solution.upper):.4g}"


def finish(ax: Axes, solution: Solution, xlabel: str) -> None:
    dashes = ":" if solution.kind == "worst_rule" else "--"
    label = canvas.unique(ax, value_text(solution))
    ax.axhline(float(solution), linestyle=dashes, color="gray", linewidth=1, label=label, zorder=1)
    ax.update_datalim([(0, height) for height in _around(solution)], updatex=False)
    ax.autoscale_view()
    title = ", ".join([f"n = {solution.n}", *solution._question.setting()])
    ax.set(xlabel=xlabel, ylabel=height_name(solution))
    canvas.set_title(ax, solution, canvas.text(title))
    _, entries = ax.get_legend_handles_labels()
    canvas.legend_below(ax, columns=3 if len(entries) <= 3 else 2)
