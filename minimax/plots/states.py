"""A small game's states as boxes, with arrows between them."""

from __future__ import annotations

import statistics
import textwrap
from collections import Counter
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from minimax.base.errors import InputError
from minimax.core import display
from minimax.core.labels import label_text
from minimax.export.graph import game_graph
from minimax.export.strategy_rows.names import Names
from minimax.export.strategy_rows.states import number_text
from minimax.plots import canvas
from minimax.solution import Solution

if TYPE_CHECKING:
    import networkx
    from matplotlib.axes import Axes

Places = dict[Hashable, tuple[float, float]]

_MOST_ROUNDS, _MOST_IN_A_ROUND = 16, 64  # beyond these the boxes cannot be read on any page
_FONT = 8.0  # points, on a figure that is sized to fit
_CHARACTER, _LINE = 0.66, 1.45  # a character's greatest width and a line's height, in font sizes
_BOX_WIDTH, _BOX_HEIGHT = 0.6, 0.84  # as shares of the distance to the next box
_MOST_LABELS = 12  # with more lines than this between two rounds, no label shows which is its own
_MARGIN = 1.1  # inches, for the title and the ticks
_LEAST_WIDTH = 36  # font sizes, which the title and the key need


def graph(solution: Solution, *, ax: Axes | None = None) -> Axes:
    """A small `game_graph`, at the cost of building it.

    A box is a state before a round. It shows the regret to come, the comparators' gaps or the last
    round's moves, and both players' plays, and a key below says which number is which. A line is
    as thick as it is likely. Under partial feedback, only histories that can occur are drawn.

    Parameters
    ----------
    solution
        As for `game_graph`.
    ax
        The axes to draw on, to which the text is fitted. By default the figure fits the text.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    InputError
        As for `game_graph`, and beyond 16 rounds or 64 states in a round.

    Examples
    --------
    >>> import minimax as mm
    >>> ax = mm.plots.graph(mm.seq_value(mm.problems.prediction(), 3))
    >>> ax.texts[0].get_text()
    '3/4'
    """
    if isinstance(solution, Solution) and solution.n > _MOST_ROUNDS:
        raise _unreadable()
    game = game_graph(solution)
    layers = _layers(game, solution)
    tallest = max(map(len, layers))
    if tallest > _MOST_IN_A_ROUND:
        raise _unreadable()
    names = Names(solution._question)
    texts = {node: _lines(game.nodes[node], solution, names) for layer in layers for node in layer}

    # The size of one box with its surroundings, in font sizes.
    widest = max(len(line) for lines in texts.values() for line in lines)
    across = (widest + 1) * _CHARACTER / _BOX_WIDTH
    down = (max(map(len, texts.values())) + 0.5) * _LINE / _BOX_HEIGHT
    across = max(across, _LEAST_WIDTH / len(layers))
    key = _key(names, int(len(layers) * across / _CHARACTER))
    below = (len(key) + 1) * _LINE / down  # the key's height, in boxes
    needed = len(layers) * across, (tallest + below) * down
    ax = canvas.axes(ax, (needed[0] * _FONT / 72 + _MARGIN, needed[1] * _FONT / 72 + _MARGIN))
    room = np.array(ax.get_window_extent().size) * 72 / ax.figure.dpi  # in points
    if ax.figure.get_layout_engine() is not None and len(ax.figure.axes) == 1:
        room = np.array(ax.figure.bbox.size) * 72 / ax.figure.dpi - 72 * _MARGIN
    font = min(1.25 * _FONT, room[0] / needed[0], room[1] / needed[1])

    places = _places(game, layers, tallest)
    for node, lines in texts.items():
        _box(ax, places[node], lines, font)
    letter = font / room[0] * len(layers), font / room[1] * (tallest + below)
    _edges(ax, game, places, letter, font)
    ax.text(0.5, -tallest / 2 - below, canvas.text("\n".join(key)), size=font, va="bottom")
    ax.set(xlim=(0.5, len(layers) + 0.5), ylim=(-tallest / 2 - below, tallest / 2), yticks=[])
    rounds = range(1, len(layers) + 1)
    ax.set_xticks(rounds, [f"round {t}" for t in rounds], size=min(_FONT, 1.5 * font))
    ax.xaxis.tick_top()
    canvas.set_title(ax, solution, "Regret to come")
    ax.spines[["left", "right", "bottom"]].set_visible(False)
    return ax


def _unreadable() -> InputError:
    return InputError(
        f"A graph with more than {_MOST_ROUNDS} rounds, or {_MOST_IN_A_ROUND} states in a round, "
        "cannot be read. Use a smaller n, or plots.strategy."
    )


def _layers(game: networkx.DiGraph, solution: Solution) -> list[list[Hashable]]:
    """The states before each round. After the last, nothing is left to show."""
    every_edge = not solution._question.partial_feedback
    layers = [[game.graph["root"]]]
    while len(layers) < solution.n:
        edges = game.out_edges(layers[-1], data="probability")
        layers.append(list(dict.fromkeys(child for _, child, p in edges if p or every_edge)))
    return layers


def _places(game: networkx.DiGraph, layers: list[list[Hashable]], tallest: int) -> Places:
    """Each state level with its parents, as far as its neighbours allow."""
    places: Places = {}

    def level(node: Hashable) -> float:
        parents = [places[parent][1] for parent in game.predecessors(node) if parent in places]
        return statistics.fmean(parents or [0])

    for t, layer in enumerate(layers, 1):
        spacing = min(2, tallest / len(layer))
        for i, node in enumerate(sorted(layer, key=level)):
            places[node] = (t, spacing * (i - (len(layer) - 1) / 2))
    return places


def _lines(state: Mapping[str, Any], solution: Solution, names: Names) -> list[str]:
    lines = [_number(state["value"])]
    if solution._question.partial_feedback and state["history"]:
        decision, outcome = state["history"][-1]
        lines.append(f"after {label_text(decision)} against {label_text(outcome)}")
    lines.append("gaps " + " ".join(map(number_text, state["gaps"])))
    play = names.play(state["learner"])
    lines.append("learner " + " ".join(_number(play[name]) for name in _entries(names)))
    lines.append("adversary " + " ".join(map(_number, state["adversary"])))
    return lines


def _entries(names: Names) -> list[str]:
    return [name for name in names.actions if name not in names.implied]


def _key(names: Names, width: int) -> list[str]:
    """The lines that say what each number in a box is."""
    learner = "predicting (point -> label)" if names.is_pointwise else "playing"
    sentences = [
        "In bold: the total regret still to come.",
        f"gaps: how far behind the leader is each of {', '.join(names.comparators)}.",
        f"learner: the chances of {learner} {', '.join(_entries(names))}.",
        f"adversary: the chances of {', '.join(names.outcomes)}.",
    ]
    return [
        line for text in sentences for line in textwrap.wrap(text, width, subsequent_indent="   ")
    ]


def _number(value: Fraction) -> str:
    short = max(abs(value.numerator), value.denominator) < 1000
    return str(value) if short else display.decimal(value, 3)


def _box(ax: Axes, place: tuple[float, float], lines: list[str], font: float) -> None:
    x, y = place
    corner = x - _BOX_WIDTH / 2, y - _BOX_HEIGHT / 2
    rectangle = canvas.matplotlib("patches").Rectangle
    ax.add_patch(rectangle(corner, _BOX_WIDTH, _BOX_HEIGHT, fc="#fdf0d5", ec=canvas.INK, zorder=2))
    for i, line in enumerate(lines):
        height = y + _BOX_HEIGHT * ((len(lines) - 1) / 2 - i) / (len(lines) + 0.5)
        weight = "normal" if i else "bold"
        ax.text(x, height, canvas.text(line), ha="center", va="center", size=font, weight=weight)


def _edges(
    ax: Axes, game: networkx.DiGraph, places: Places, letter: tuple[float, float], font: float
) -> None:
    """Draw the graph's edges with their labels.

    `letter` is one font size in the units of each axis. A label with no room is left out.
    """
    taken: list[tuple[float, float, float]] = []  # each label's centre and width
    edges = [edge for edge in game.edges(data=True) if edge[0] in places and edge[1] in places]
    likely = Counter(places[parent][0] for parent, _, edge in edges if edge["probability"])
    for parent, child, edge in sorted(edges, key=lambda edge: -edge[2]["probability"]):
        (t, start), (_, end), chance = places[parent], places[child], float(edge["probability"])
        left, right = t + _BOX_WIDTH / 2, t + 1 - _BOX_WIDTH / 2
        style = "-" if chance else ":"
        ax.plot([left, right], [start, end], style, color=canvas.INK, lw=0.5 + 3 * chance, zorder=1)
        in_the_box = "decision" in edge
        if in_the_box or not chance or likely[t] > _MOST_LABELS:
            continue
        label = ", ".join(map(label_text, edge["outcomes"]))
        width, height = len(label) * _CHARACTER * letter[0], _LINE * letter[1]
        for share in (0.35, 0.5, 0.65):
            x, y = left + share * (right - left), start + share * (end - start)
            fits = left <= x - width / 2 and x + width / 2 <= right
            if fits and not any(
                abs(x - a) < (width + other) / 2 and abs(y - b) < height for a, b, other in taken
            ):
                taken.append((x, y, width))
                behind = {"facecolor": "white", "edgecolor": "none", "pad": 0.4}
                ax.text(x, y, canvas.text(label), size=font, ha="center", va="center", bbox=behind)
                break
