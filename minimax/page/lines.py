"""The distributions or parameters that a reader can move through: points on some lines.

One rate or two outcomes give one line. Two rates or three outcomes give a grid of lines. Otherwise
the lines pass through the prior's heaviest atoms, and along each a single rate or chance moves.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.core import display
from minimax.core.columns import column_names
from minimax.core.decisions.base import Box, ContinuousProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.question import Question
from minimax.page.sample import observations_of

Point = tuple[Fraction, ...]  # a distribution, or a rate for each sample

_STEPS, _GRID_STEPS, _SLICE_STEPS = 100, 50, 20  # along a single line, a grid's side, and a slice
_MOST_SLICES = 60
_MOST_BOXES = 20  # whose ends are put on a slider


@dataclass(frozen=True)
class Line:
    name: str  # which of the lines it is
    axis: str  # what moves along it
    places: Sequence[Fraction | str]  # each point's place on that axis, or its name
    points: Sequence[object]  # as `Solution.risk` takes them, or None where the problem has none


def lines_of(question: Question, atoms: Sequence[Any]) -> tuple[list[Line], str | None]:
    """Lines that hold the `atoms`. If they make a grid, also what moves from line to line."""
    problem: object = question.problem
    if isinstance(problem, DecisionProblem):
        return [Line("", "Parameter", column_names(problem.parameters), problem.parameters)], None
    if allowed := question.distributions:
        names = [str(place + 1) for place in range(len(allowed))]
        return [Line("", "Allowed distribution", names, allowed)], None
    if isinstance(problem, ContinuousProblem) and problem._boxes:
        return _of_rates(problem._boxes, atoms)
    return _of_distributions(question, atoms)


def as_rates(atom: Point | Fraction) -> Point:
    """An atom as a tuple of rates, since a prior gives a single rate as a bare number."""
    return atom if isinstance(atom, tuple) else (atom,)


def holds(box: Box, rates: Point) -> bool:
    return all(low <= rate <= high for (low, high), rate in zip(box, rates))


def _steps(low: Fraction, high: Fraction, steps: int, also: Sequence[Fraction]) -> list[Fraction]:
    return sorted({low + (high - low) * Fraction(i, steps) for i in range(steps + 1)}.union(also))


def _chances(steps: int, also: Sequence[Fraction]) -> list[Fraction]:
    return _steps(Fraction(0), Fraction(1), steps, also)


def _of_rates(boxes: Sequence[Box], atoms: Sequence[Point]) -> tuple[list[Line], str | None]:
    arms = len(boxes[0])

    def axis(arm: int, steps: int) -> list[Fraction]:
        ends = [end for box in boxes for end in box[arm]]
        also = [*ends[: 2 * _MOST_BOXES], *(atom[arm] for atom in atoms)]
        return _steps(min(ends), max(ends), steps, also)

    def title(arm: int) -> str:
        return "Success rate" + (f" of arm {arm}" if arms > 1 else "")

    def line(name: str, through: Point, arm: int, steps: int) -> Line:
        places = axis(arm, steps)
        points = [(*through[:arm], rate, *through[arm + 1 :]) for rate in places]
        inside = [p if any(holds(box, p) for box in boxes) else None for p in points]
        return Line(name, title(arm), places, inside)

    if arms == 1:
        return [line("", (), 0, _STEPS)], None
    if arms == 2:
        grid = [line(number_text(rate), (rate,), 1, _GRID_STEPS) for rate in axis(0, _GRID_STEPS)]
        return [own for own in grid if any(own.points)], title(0)
    slices = [
        line(f"Move arm {arm}, from atom {number}", atom, arm, _SLICE_STEPS)
        for number, atom in enumerate(atoms, 1)
        for arm in range(min(arms, max(1, _MOST_SLICES // len(atoms))))
    ]
    return slices, None


def _of_distributions(question: Question, atoms: Sequence[Point]) -> tuple[list[Line], str | None]:
    names = column_names(observations_of(question))
    if question.realizable_data or len(names) not in (2, 3):
        return _slices(question, names, atoms), None
    if len(names) == 2:
        places = _chances(_STEPS, [atom[1] for atom in atoms])
        return [Line("", f"Chance of {names[1]}", places, [(1 - p, p) for p in places])], None

    # A chance of failure is dear, so it gets a coarser grid.
    steps = _SLICE_STEPS if question.plays_labellings else _GRID_STEPS
    shares = _chances(steps, [third / (second + third) for _, second, third in atoms if third])
    axis, grid = f"Share of {names[2]} in the rest", []
    for first in _chances(steps, [atom[0] for atom in atoms]):
        points = [(first, (1 - first) * (1 - share), (1 - first) * share) for share in shares]
        grid.append(Line(number_text(first), axis, shares, points))
    return grid, f"Chance of {names[0]}"


def _slices(question: Question, names: Sequence[str], atoms: Sequence[Point]) -> list[Line]:
    k = len(names)

    def allows(point: Sequence[Fraction]) -> bool:
        return not question.realizable_data or question.table.allows(point)

    starts = {f"atom {number}": atom for number, atom in enumerate(atoms, 1)}
    if not starts:  # a deterministic learner has no prior
        fitting = question.table.face(0) if question.realizable_data else range(k)
        starts["equal chances"] = tuple(Fraction(z in fitting, len(fitting)) for z in range(k))

    def slices(start: str, point: Point) -> list[Line]:
        """Lines on which one chance moves, the likeliest first, and the rest keep in proportion."""
        found = []
        for z in sorted(range(k), key=lambda z: -point[z]):
            if point[z] == 1:
                continue
            places = _chances(_SLICE_STEPS, [point[z]])
            points = [_with_chance(point, z, chance) for chance in places]
            if allows(points[len(points) // 2]):
                name = f"Move {names[z]}, from {start}"
                found.append(Line(name, f"Chance of {names[z]}", places, points))
        return found or [Line(f"At {start}", "Distribution", [start], [point])]

    # A chance of failure is dear, so each atom then gets a single line.
    each = 1 if question.plays_labellings else max(1, _MOST_SLICES // len(starts))
    return [line for start, point in starts.items() for line in slices(start, point)[:each]]


def _with_chance(point: Point, outcome: int, chance: Fraction) -> Point:
    rest = 1 - point[outcome]
    return tuple(chance if z == outcome else p * (1 - chance) / rest for z, p in enumerate(point))


def number_text(number: Fraction) -> str:
    """A place on a slider: a decimal, unless only a short fraction is exact."""
    text = display.decimal(number, 4)
    return text if Fraction(text) == number else display.short(number, 4)
