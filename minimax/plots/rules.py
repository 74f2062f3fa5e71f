"""What is played after a sample: a trial's rule as a map, and a rule for two outcomes as curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from minimax.core.proof import Moment
from minimax.export.strategy_rows.trials import Trial
from minimax.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CURVES = 8
_LOTTERY = (0.15, 0.15, 0.15)


def draw_trial(ax: Axes, trial: Trial) -> None:
    """A cell for each pair of counts, in its action's colour, or dark where lots are drawn."""
    colours = np.vstack([canvas.colours(len(trial.actions)), _LOTTERY])
    choices = [play.index(1) if 1 in play else -1 for play in trial.plays]
    picture = colours[choices][trial.cells.T]
    ax.imshow(picture, origin="lower", aspect="auto", interpolation="auto")

    patch = canvas.matplotlib("patches").Patch
    handles = [
        patch(color=colour, label=f"choose {canvas.text(action)}")
        for action, colour in zip(trial.actions, colours)
    ]
    if -1 in choices:
        handles.append(patch(color=_LOTTERY, label="draw lots"))
    ax.legend(handles=handles, **canvas.BELOW)
    ax.set(xlabel="successes in arm 0", ylabel="successes in arm 1", box_aspect=1)
    canvas.whole_ticks(ax)
    ax.locator_params("y", integer=True)


def counts_of_two(own: Sequence[Moment]) -> dict[int, Moment]:
    """The plays by the second count, if each state is the counts of two outcomes and else none."""
    by_count = {}
    for moment in own:
        state = moment.state
        if moment.round is not None or not isinstance(state, Mapping) or len(state) != 2:
            return {}
        by_count[int(list(state.values())[1] or 0)] = moment
    played = {name for moment in own for name, entry in moment.play.items() if entry}
    return by_count if len(played) <= _MOST_CURVES and len(by_count) == len(own) > 1 else {}


def draw_counts(ax: Axes, by_count: Mapping[int, Moment], is_point: bool) -> None:
    counts, moments = zip(*sorted(by_count.items()))
    for name in dict.fromkeys(name for moment in moments for name in moment.play):
        heights = [canvas.drawable_or_zero(moment.play.get(name, 0)) for moment in moments]
        if is_point or any(heights):
            canvas.curve(ax, counts, heights, canvas.text(name), dots=True)
    _, counted = moments[0].state
    ax.set(xlabel=f"count of {canvas.text(counted)}", ylabel="value" if is_point else "chance")
    canvas.whole_ticks(ax)
    canvas.legend_below(ax)
