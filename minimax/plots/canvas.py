"""What every picture needs: axes, safe text, and numbers that fit a float."""

from __future__ import annotations

from fractions import Fraction
from types import ModuleType
from typing import TYPE_CHECKING

from minimax.base.errors import InputError, show
from minimax.base.extras import optional
from minimax.core import display
from minimax.core.labels import Label, label_text
from minimax.routes import QUESTIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIZE = (6.4, 4.4)  # inches
MARK = "#d1495b"
INK = "#5b7c99"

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


def whole_ticks(ax: Axes) -> None:
    ax.xaxis.set_major_locator(matplotlib("ticker").MaxNLocator(integer=True, min_n_ticks=1))


def legend_below(ax: Axes, drop: float = 0.14, columns: int = 3) -> None:
    """`drop` is the distance below the axes, as a share of their height."""
    ax.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -drop), ncols=columns)
