"""The picture that suits some solutions, for the command's ``--plot``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from minimax.export.scales import Scale
from minimax.export.strategy_rows.trials import as_trial
from minimax.plots.plays import strategy
from minimax.plots.risks import has_risk, risk
from minimax.plots.series import values
from minimax.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def picture(solutions: Sequence[Solution], ax: Axes, scale: Scale | None = None) -> Axes:
    """Several values against n, or one solution's risk or strategy. A trial gets both."""
    if len(solutions) != 1:
        return values(solutions, scale=scale, ax=ax)
    (solution,) = solutions
    if not has_risk(solution):
        return strategy(solution, ax=ax)
    figure = ax.get_figure(root=True)
    if figure and as_trial(solution._question, solution._strategies):
        ax.remove()
        figure.set_figwidth(1.8 * figure.get_figwidth())
        left, ax = figure.subplots(1, 2)
        strategy(solution, ax=left)
    return risk(solution, ax=ax)
