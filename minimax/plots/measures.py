"""The values of a game against n, with the complexities that bound them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from minimax.core.interval import Interval
from minimax.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# What is drawn: its name in the legend, and the factor with which it bounds a value.
_CURVES = {
    "V^iid": (canvas.title_of("iid"), 1),
    "V^seq": (canvas.title_of("seq"), 1),
    "Rad^iid": (r"$2\,\mathrm{Rad}^{\mathrm{iid}}$", 2),
    "Rad^worst": (r"$2\,\mathrm{Rad}^{\mathrm{worst}}$", 2),
    "Rad^seq": (r"$2\,\mathrm{Rad}^{\mathrm{seq}}$", 2),
}
_FORMULAS = {
    "M(|F|)": (r"$2\,M(|F|)$, Massart", 2),
    "M(N_0)": (r"$2\,M(N_0)$", 2),
    "M(growth)": (r"$2\,M(\mathrm{growth})$", 2),
    "sqrt(Ldim/8n)": (r"$\sqrt{\mathrm{Ldim}/8n}$", 1),
}
# The formulas get thin lines and marks, which leave the computed curves in front.
_FORMULA_LOOKS = [("black", "1"), ("tab:brown", "2"), ("tab:cyan", "3"), ("tab:gray", "4")]


def chain(ax: Axes, values: Mapping[str, Mapping[int, Interval]], title: str) -> None:
    """Draw the columns of ``minimax measures``. A value that is not exact gets its interval."""

    def ends(name: str, factor: int) -> tuple[list[int], list[float], list[float]]:
        own = values.get(name, {})
        ns = sorted(own)
        lows = [canvas.drawable(factor * own[n].lower) for n in ns]
        return ns, lows, [canvas.drawable(factor * own[n].upper) for n in ns]

    for name, (label, factor) in _CURVES.items():
        ns, lows, highs = ends(name, factor)
        if ns:
            middles = [(low + high) / 2 for low, high in zip(lows, highs)]
            line = canvas.curve(ax, ns, middles, label, dots=True)
            ax.vlines(ns, lows, highs, color=line.get_color(), linewidth=3, alpha=0.5)
    for (name, (label, factor)), (colour, marker) in zip(_FORMULAS.items(), _FORMULA_LOOKS):
        ns, lows, _ = ends(name, factor)
        if ns:
            ax.plot(ns, lows, color=colour, lw=0.7, marker=marker, ms=11, label=label, zorder=1)
    ax.set(xlabel="n", ylabel="value per round", title=canvas.text(title))
    ax.set_ylim(bottom=min(0, ax.dataLim.ymin))
    canvas.whole_ticks(ax)
    ax.grid(alpha=0.25)
    ax.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
