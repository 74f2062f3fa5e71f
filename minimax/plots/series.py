"""Values against n."""

from __future__ import annotations

import math
import numbers
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from minimax.base.errors import InputError, show
from minimax.export.records import SCALES, Record, Results, records
from minimax.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

# What each scale adds to the exponent of a rate per round.
_EXPONENT = {"per_round": 0.0, "total": 1.0, "sqrt": 0.5}
_STEEPEST = 10  # a larger exponent leaves the range of floats
_VISIBLE = 1e-3  # an interval is drawn when it is wider than this share of its value


@dataclass
class _Curve:
    """The ends of the values, by n."""

    points: dict[int, tuple[float, float]] = field(default_factory=dict)

    @property
    def ns(self) -> list[int]:
        return sorted(self.points)

    @property
    def heights(self) -> list[float]:
        return [sum(self.points[n]) / 2 for n in self.ns]


def values(
    results: Results, *, rate: float | None = -0.5, scale: str | None = None, ax: Axes | None = None
) -> Axes:
    """Values against n, with a curve for each game, kind and setting. The cost is one pass.

    An interval that is wide enough to see gets a bar. A row that hit a limit is left out.

    Parameters
    ----------
    results
        Anything that `to_csv` takes.
    rate
        Also draw ``n ** rate``, as a rate per round, through the first curve's last point.
    scale
        ``"per_round"``, ``"total"``, or ``"sqrt"`` for the total over the square root of n. By
        default, the scale that a sweep's rows were given, and otherwise per round.
    ax
        The axes to draw on. By default those of a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    InputError
        For a bad argument, or if no value is finished.

    Examples
    --------
    >>> import minimax as mm
    >>> ax = mm.plots.values(mm.sweep("experts:2", [1, 2, 3]), scale="total")
    >>> ax.lines[0].get_ydata().tolist()
    [0.5, 0.5, 0.75]
    """
    if rate is not None and not (isinstance(rate, numbers.Real) and abs(rate) <= _STEEPEST):
        raise InputError(f"rate is {show(rate)}, but it must be an exponent such as -0.5, or None.")
    finished = [record for record in records(results, scale) if record.status == "ok"]
    if not finished:
        raise InputError("results has no finished value, but a plot needs at least one.")
    scale = finished[0].scale
    if any(record.scale != scale for record in finished):
        raise InputError("results are on different scales. Pass one scale for all.")
    curves = _curves(finished)
    ax = canvas.axes(ax)
    lines = [_draw(ax, curve) for curve in curves.values()]
    names = list(curves)

    first = next(iter(curves.values()))
    ns = [n for curve in curves.values() for n in curve.ns]
    if rate is not None and len(set(ns) - {0}) > 1 and first.ns[-1] and first.heights[-1] > 0:
        exponent = float(rate) + _EXPONENT[scale]
        span = np.geomspace(max(1, min(ns)), max(ns), 50)
        guide = first.heights[-1] * (span / first.ns[-1]) ** exponent
        lines += ax.plot(span, guide, "--", color="gray", linewidth=1, zorder=1)
        names.append(f"rate $n^{{{exponent:g}}}$")

    canvas.whole_ticks(ax)
    lowest = min(low for curve in curves.values() for low, _ in curve.points.values())
    # A total over the root of n tends to a constant, which a logarithmic axis would hide.
    if min(ns) > 0 and lowest > 0 and len(set(ns)) > 1 and scale != "sqrt":
        _logarithmic(ax)
    ax.set(xlabel="n", ylabel="value" if scale == "per_round" else SCALES[scale])
    ax.legend(lines, names, frameon=False)
    ax.grid(alpha=0.25)
    return ax


def _curves(finished: list[Record]) -> dict[str, _Curve]:
    """The curves, each named by whatever tells it from the others."""
    unnamed: dict[object, str] = {}
    curves: dict[tuple[str, str, str], _Curve] = {}
    for record in finished:
        assert record.bounds is not None
        name = record.problem
        if record.game is not None:
            name = unnamed.setdefault(record.game, f"game {len(unnamed) + 1}")
        setting = record.options.removeprefix("adaptive adversary").strip(", ")
        key = (canvas.text(name), canvas.title_of(record.kind), canvas.text(setting))
        ends = canvas.drawable(record.bounds.lower), canvas.drawable(record.bounds.upper)
        if isinstance(record.n, tuple):
            raise InputError(
                f"results has n = {record.n}, but this plot needs each n to be one number."
            )
        curves.setdefault(key, _Curve()).points[record.n] = ends
    one_unnamed_game = unnamed and len({name for name, _, _ in curves}) == 1
    start = 1 if one_unnamed_game else 0
    return {", ".join(filter(None, key[start:])): curve for key, curve in curves.items()}


def _draw(ax: Axes, curve: _Curve) -> Line2D:
    (line,) = ax.plot(curve.ns, curve.heights, marker="o", markersize=3.5)
    for n, (low, high) in curve.points.items():
        if not math.isclose(low, high, rel_tol=_VISIBLE):
            ax.vlines(n, low, high, color=line.get_color(), linewidth=3, alpha=0.5)
    return line


def _logarithmic(ax: Axes) -> None:
    ticker = canvas.matplotlib("ticker")
    ax.set(xscale="log", yscale="log")
    for axis in (ax.xaxis, ax.yaxis):
        low, high = axis.get_view_interval()
        if high < 3 * low:  # too short a range to hold several round numbers
            locator = ticker.MaxNLocator(6, integer=axis is ax.xaxis)
        elif high < 12 * low:
            locator = ticker.LogLocator(subs=range(1, 10))
        else:
            locator = ticker.LogLocator(subs=(1, 2, 5))
        axis.set(major_locator=locator, major_formatter="{x:g}")
        axis.set_minor_formatter(ticker.NullFormatter())
