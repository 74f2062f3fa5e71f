"""What every picture needs: axes, safe text, and numbers that fit a float."""

from __future__ import annotations

import itertools
from fractions import Fraction
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from minimax.base.arrays import Floats
from minimax.base.errors import InputError, show
from minimax.base.extras import optional
from minimax.core import display
from minimax.core.labels import Label, label_text
from minimax.problems.names import name_of
from minimax.routes import QUESTIONS
from minimax.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

SIZE = (6.4, 4.4)  # inches
MARK = "#d1495b"
INK = "#5b7c99"
BELOW: dict[str, Any] = {  # the place of a legend
    "frameon": False,
    "loc": "upper center",
    "bbox_to_anchor": (0.5, -0.14),
    "ncols": 3,
}

# Each further curve has other dashes and another hollow marker, so that one that coincides with an
# earlier one hides neither. The two lengths have no common factor, so no pair soon comes again.
_DASHES = ["-", (0, (4, 3)), (0, (1, 2)), (0, (7, 2, 1, 2)), (0, (2, 5))]
_MARKERS = [("o", 4), ("s", 7), ("x", 5), ("D", 8), ("+", 8), ("^", 9), ("v", 9)]
_MOST_MARKERS = 40  # on one curve

_LARGEST = Fraction(10) ** 150  # matplotlib multiplies coordinates, and floats end near 1e308
_MATHEMATICS = {"seq": r"$V^{\mathrm{seq}}$", "iid": r"$V^{\mathrm{iid}}$"}


def matplotlib(module: str) -> ModuleType:
    return optional(f"matplotlib.{module}", "plot")


def axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The user's axes, or those of a new figure."""
    if ax is None:
        return matplotlib("pyplot").subplots(figsize=size, layout="constrained")[1]
    if not isinstance(ax, matplotlib("axes").Axes):
        raise InputError(f"ax is {show(ax)}, but it must be one matplotlib Axes, or None.")
    return ax


def text(item: Label) -> str:
    """A label that matplotlib will not read as mathematics."""
    return label_text(item).replace("$", r"\$")


def title_of(kind: str) -> str:
    if kind in _MATHEMATICS:
        return _MATHEMATICS[kind]
    return QUESTIONS[kind].title if kind in QUESTIONS else text(kind)


def drawable(number: Fraction) -> float:
    if number and not 1 / _LARGEST < abs(number) < _LARGEST:
        raise InputError(
            f"The picture would show {display.decimal(number, 3)}, but it can show only numbers "
            "between 1e-150 and 1e150 in size. Rescale the losses."
        )
    return float(number)


def drawable_or_zero(number: Fraction | int) -> float:
    """A number beside others of about 1, where one that is too small for a float may be 0."""
    return float(number) if -1 <= number <= 1 else drawable(Fraction(number))


def set_title(ax: Axes, solution: Solution, words: str, pad: float | None = None) -> None:
    """Head a solution's picture, with the game's name if it is in the catalogue."""
    name = name_of(solution.problem)
    ax.set_title((text(f"{name}\n") if name else "") + words + solution._caveat, pad=pad, wrap=True)


def colours(count: int) -> Floats:
    """``[item, (red, green, blue)]``, with no colour twice."""
    maps = matplotlib("cm")
    shades = maps.tab10(range(count)) if count <= 10 else maps.turbo(np.linspace(0, 1, count))
    return np.asarray(shades)[:, :3]


def unique(ax: Axes, label: str) -> str:
    """A legend's entry that nothing on these axes has yet."""
    label = " " + label if label.startswith("_") else label  # matplotlib would hide it
    _, taken = ax.get_legend_handles_labels()
    numbered = (f"{label} ({number})" for number in itertools.count(2))
    return next(entry for entry in itertools.chain([label], numbered) if entry not in taken)


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, label: str, dots: bool = False) -> Line2D:
    """Draw a curve with its own look and its own entry in the legend."""
    earlier = sum(line.get_gid() == "curve" for line in ax.lines)
    (line,) = ax.plot(x, y, ls=_DASHES[earlier % len(_DASHES)], label=unique(ax, label))
    line.set_gid("curve")
    if dots:
        marker, size = _MARKERS[earlier % len(_MARKERS)]
        line.set(marker=marker, markersize=size, markevery=1 + np.size(x) // _MOST_MARKERS)
        line.set_fillstyle("none" if earlier else "full")
    return line


def whole_ticks(ax: Axes) -> None:
    ax.xaxis.set_major_locator(matplotlib("ticker").MaxNLocator(integer=True, min_n_ticks=1))


def legend_below(ax: Axes, drop: float = 0.14, columns: int = 3) -> None:
    """Put a legend below the axes, by the share `drop` of their height."""
    ax.legend(**BELOW | {"bbox_to_anchor": (0.5, -drop), "ncols": columns})
