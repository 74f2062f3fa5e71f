"""A learner's first states, one to a row: as bars or, for a class, with a column for each point."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from minimax.base.arrays import Floats
from minimax.core.proof import Moment
from minimax.core.supervised import SupervisedProblem
from minimax.export.strategy_rows.states import states_text
from minimax.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LINES = 26  # of labels, that fit beside a picture
_LABEL_WIDTH = 50  # characters
_MOST_NUMBERED = 10  # with more columns than this, a cell has no room for its number


def label_rows(ax: Axes, own: Sequence[Moment]) -> Sequence[Moment]:
    """Name the first states in full along the axis, and return those for which there is room."""
    labels: list[list[str]] = []
    for moment in own:
        state = "" if moment.state is None else states_text([moment.state])
        label = state if moment.round is None else f"round {moment.round}: {state}"
        labels.append(textwrap.wrap(label, _LABEL_WIDTH, max_lines=_MOST_LINES))
        if len(labels) > 1 and len(labels) * max(map(len, labels)) > _MOST_LINES:
            labels.pop()
            break
    ax.set_yticks(range(len(labels)), [canvas.text("\n".join(lines)) for lines in labels], size=8)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    return own[: len(labels)]


def _column(shown: Sequence[Moment], name: str) -> Floats:
    return np.array([canvas.drawable_or_zero(moment.play.get(name, 0)) for moment in shown])


def draw_bars(ax: Axes, shown: Sequence[Moment], is_point: bool) -> None:
    """Chances that sum to 1 are stacked, and the coordinates of a point are dots."""
    played = (name for moment in shown for name, entry in moment.play.items() if entry or is_point)
    names, lefts = list(dict.fromkeys(played)), np.zeros(len(shown))
    for name, colour in zip(names, canvas.colours(len(names))):
        sizes = _column(shown, name)
        if is_point:
            dots = canvas.curve(ax, sizes, range(len(shown)), canvas.text(name), dots=True)
            dots.set_linestyle("")
        else:
            label = canvas.unique(ax, canvas.text(name))
            ax.barh(range(len(shown)), sizes, left=lefts, color=colour, label=label, ec="white")
            lefts = lefts + sizes
    ax.set_xlabel("value" if is_point else "chance")
    ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(names) // 16)


def draw_points(ax: Axes, shown: Sequence[Moment], problem: SupervisedProblem) -> None:
    """The chance of each label at each point. With two labels, the second one's says it all."""
    names = list(shown[0].play)
    ticks, axis, meaning = list(map(canvas.text, names)), "point -> label", "chance"
    if len(problem.labels) == 2:
        names, ticks, axis = names[1::2], list(map(canvas.text, problem.points)), "point"
        meaning = f"chance of predicting {canvas.text(problem.labels[1])}"
    chances = np.column_stack([_column(shown, name) for name in names])
    shades = ax.imshow(chances, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    ax.figure.colorbar(shades, ax=ax, label=meaning)
    is_roomy = len(names) <= _MOST_NUMBERED
    ax.set_xticks(range(len(names)), ticks, rotation=0 if max(map(len, ticks)) <= 3 else 90)
    ax.set_xlabel(axis)
    for (row, column), chance in np.ndenumerate(chances) if is_roomy else ():
        ink = "white" if chance > 0.6 else "black"
        ax.text(column, row, f"{chance:.2g}", ha="center", va="center", size=7, color=ink)
