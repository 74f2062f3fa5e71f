"""Values against n."""

from __future__ import annotations

import math
import numbers
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np

from minimax.base.errors import InputError, show
from minimax.core.interval import UNCHECKED
from minimax.export import scales
from minimax.export.records import Record, Results, by_series, records
from minimax.plots import canvas
from minimax.routes import QUESTIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STEEPEST = 10  # a larger exponent leaves the range of floats
_VISIBLE = 1e-3  # an interval is drawn when it is wider than this share of its value
# A regret or an excess risk usually falls as 1 / sqrt(n), but not with these words in its setting.
_USUAL_RATE = -0.5
_USUAL_KINDS = ("seq", "iid", "worst_regret", "worst_risk", "forced_regret")
_OTHER_RATES = ("realizable", "deterministic", "regret budget", "allowed distributions")


class _Curve:
    """The values of one game and setting, in floats."""

    def __init__(self, series: Sequence[Record]) -> None:
        self.first = series[0]
        self.ends: dict[int, tuple[float, float]] = {}
        self.cut_short: dict[int, tuple[float, float]] = {}  # by a limit
        for record in series:
            if isinstance(record.n, tuple):
                raise InputError(
                    f"results has n = {record.n}, but this plot needs each n to be one number."
                )
            if record.bounds is not None:
                ends = canvas.drawable(record.bounds.lower), canvas.drawable(record.bounds.upper)
                (self.cut_short if record.status == "limit" else self.ends)[record.n] = ends
        self.is_checked = all(record.status != "unchecked" for record in series)
        self.ns = sorted(self.ends)
        self.heights = [sum(self.ends[n]) / 2 for n in self.ns]

    @property
    def has_usual_rate(self) -> bool:
        setting = self.first.options.partition("learner ")[0]  # a learner's name may hold anything
        return self.first.kind in _USUAL_KINDS and not any(word in setting for word in _OTHER_RATES)


def values(
    results: Results,
    *,
    rate: float | Literal["auto"] | None = "auto",
    scale: scales.Scale | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Values against n, with a curve for each game, kind and setting. The cost is one pass.

    An interval that is wide enough to see gets a bar. A row that hit a limit is only a marked bar.

    Parameters
    ----------
    results
        Anything that `to_csv` takes.
    rate
        Also draw ``n ** rate``, as a rate of the unscaled value, through the first curve's last
        point. By default that is -1/2, for the first regret or excess risk that may have this
        rate: a realizable game, for one, gets no guide.
    scale
        As in `to_csv`.
    ax
        The axes to draw on. By default those of a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    InputError
        For a bad argument, or if there is no value.

    Examples
    --------
    >>> import minimax as mm
    >>> ax = mm.plots.values(mm.sweep("experts:2", [1, 2, 3]), scale="total")
    >>> ax.lines[0].get_ydata().tolist()
    [0.5, 0.5, 0.75]
    """
    is_exponent = isinstance(rate, numbers.Real) and abs(rate) <= _STEEPEST
    if not (is_exponent or rate is None or (isinstance(rate, str) and rate == "auto")):
        raise InputError(f"rate is {show(rate)}, but it must be an exponent such as -0.5, or None.")
    found = [record for record in records(results, scale) if record.bounds is not None]
    if not found:
        raise InputError("results has no finished value, but a plot needs at least one.")
    curves = [_Curve(list(series.values())) for series in by_series(found)]
    ax = canvas.axes(ax)
    for curve, name in zip(curves, _names(curves)):
        _draw(ax, curve, name)

    unit = found[0].scale
    ends = [item for curve in curves for item in (curve.ends | curve.cut_short).items()]
    ns = sorted({n for n, _ in ends})
    if rate is not None and unit != scales.CUSTOM:
        guided = [curve for curve in curves if rate != "auto" or curve.has_usual_rate]
        exponent = _USUAL_RATE if rate == "auto" else float(rate)
        _guide(ax, guided, ns, exponent + scales.SCALES[unit] / 2)

    canvas.whole_ticks(ax)
    # A value that was scaled to tend to a constant would look flat on a logarithmic axis.
    is_positive = ns[0] > 0 and min(low for _, (low, _) in ends) > 0
    if is_positive and len(ns) > 1 and unit in ("per_round", "total"):
        _logarithmic(ax)
    ax.set(xlabel="n", ylabel=scales.heading(unit, all(record.online for record in found)))
    ax.legend(frameon=False, handlelength=3)
    ax.grid(alpha=0.25)
    return ax


def _names(curves: Sequence[_Curve]) -> list[str]:
    """Each curve's game, kind and setting. Several games with no name are numbered."""
    firsts = [curve.first for curve in curves]
    games: dict[Hashable, int] = {}
    places = [games.setdefault(first.game and first.game[0], len(games) + 1) for first in firsts]
    is_mixed = not all(first.online for first in firsts)
    names = []
    for curve, first, place in zip(curves, firsts, places):
        game = first.problem if first.is_named else f"game {place}" * (len(games) > 1)
        kind = canvas.title_of(first.kind)
        if is_mixed and first.online and first.scale == "per_round":
            kind += QUESTIONS[first.kind].unit()
        setting = first.options.removeprefix("adaptive adversary").strip(", ")
        name = ", ".join(filter(None, [canvas.text(game), kind, canvas.text(setting)]))
        names.append(name if curve.is_checked else name + UNCHECKED)
    return names


def _draw(ax: Axes, curve: _Curve, name: str) -> None:
    line = canvas.curve(ax, curve.ns, curve.heights, name, dots=True)
    for n, (low, high) in curve.ends.items():
        if not math.isclose(low, high, rel_tol=_VISIBLE):
            ax.vlines(n, low, high, color=line.get_color(), linewidth=3, alpha=0.5)
    if curve.cut_short:
        lows, highs = np.array(list(curve.cut_short.values())).T
        label = f"{line.get_label()}: proved before a limit"
        bars, colour = [0 * lows, highs - lows], line.get_color()
        ax.errorbar(list(curve.cut_short), lows, bars, fmt="none", c=colour, capsize=4, label=label)


def _guide(ax: Axes, curves: Sequence[_Curve], ns: Sequence[int], exponent: float) -> None:
    """Draw n to this power through the last point of the first of these curves."""
    positive = [n for n in ns if n]
    if len(positive) < 2 or not curves or not curves[0].ns:
        return
    last, height = curves[0].ns[-1], curves[0].heights[-1]
    if last and height > 0:
        span = np.geomspace(positive[0], positive[-1], 50)
        label = canvas.unique(ax, f"rate $n^{{{exponent:g}}}$")
        heights = height * (span / last) ** exponent
        ax.plot(span, heights, color="gray", linewidth=0.8, zorder=1, label=label)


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
