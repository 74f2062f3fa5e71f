"""The data with which ``sample.js`` shows each learner's risk along some lines, with the prior."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.limits import power
from minimax.core.columns import column_names
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import ContinuousProblem
from minimax.core.decisions.counts import how_many
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.labels import label_text
from minimax.core.question import Question
from minimax.decision.bayes.risk import risk_at
from minimax.decision.finite.solve import parameters_of
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rules import exact
from minimax.page.embedding import (
    Entry,
    Json,
    as_float,
    as_scale,
    beyond_floats,
    too_large,
    written,
)
from minimax.page.lines import Line, Point, as_rates, holds, lines_of, number_text
from minimax.page.sample import observations_of, reads_order, sample_count
from minimax.plots.curves import excess_risk
from minimax.plots.marks import height_name
from minimax.plots.parameters import RuleRisk
from minimax.solution import Solution

_MOST_ATOMS = 12
_MOST_POINTS = 10_000
# An exact risk has a term for each sample. Past so many in all, floats serve where there are any.
_QUICK_TERMS, _MOST_TERMS = 20_000, 500_000
_TERMS_PER_POINT = 10  # the time that a risk takes before its first term


def risk_data(question: Question, entries: Sequence[Entry], budget: Budget) -> Json:
    solution = entries[0].solution
    problem: object = question.problem
    has_rates = isinstance(problem, ContinuousProblem) and bool(problem._boxes)
    prior = sorted(solution.prior or (), key=lambda pair: -pair[0])
    heaviest = [(weight, as_rates(a) if has_rates else a) for weight, a in prior[:_MOST_ATOMS]]
    lines, across = lines_of(question, [atom for _, atom in heaviest])

    is_finite = isinstance(problem, DecisionProblem)  # then None may be a parameter's name
    every = (p for line in lines for p in line.points if p is not None or is_finite)
    points = list(dict.fromkeys(every))
    if len(points) > _MOST_POINTS:
        raise too_large(f"the risks at up to {_MOST_POINTS:,} points")
    value = as_float((solution.lower + solution.upper) / 2)
    found = [_risks(entry.solution, points, budget) for entry in entries]
    risks = [dict(zip(points, heights)) for heights, _ in found]
    describe = functools.partial(_point_text, question, has_rates)
    atoms = [
        {"weight": written(weight), "text": describe(atom), "at": places}
        for weight, atom in heaviest
        if (places := _places(atom, lines))
    ]
    # A slider's own place says all, unless the point has several coordinates that it hides.
    says_point = bool(question.distributions) or (
        bool(lines[0].name) and not (across and has_rates)
    )
    is_pac = question.plays_labellings
    sizes = [abs(height) for height in risks[0].values() if height is not None]
    return {
        "name": "chance of failure" if is_pac else height_name(solution),
        "value": value,
        "valueText": f"{solution:.4g}",
        "scale": as_scale(max(abs(solution.upper), Fraction(max(sizes, default=0)))),
        "isExact": all(is_exact for _, is_exact in found),
        "across": across,
        "lines": [_line_data(line, risks, describe if says_point else None) for line in lines],
        "atoms": atoms,
        "atomCount": len(prior),
    }


def _line_data(
    line: Line, risks: Sequence[dict[object, float | None]], describe: Callable[[Any], str] | None
) -> Json:
    numbers = [place for place in line.places if isinstance(place, Fraction)]
    return {
        "name": line.name,
        "axis": line.axis,
        "x": [float(place) for place in numbers] or None,
        "places": list(map(number_text, numbers)) or line.places,
        "outside": [i for i, point in enumerate(line.points) if numbers and point is None],
        "texts": describe and [point and describe(point) for point in line.points],
        "risks": [[own.get(point) for point in line.points] for own in risks],
    }


def _places(atom: object, lines: Sequence[Line]) -> list[tuple[int, int]]:
    """Each line that holds the atom, with its position there."""
    return [(j, line.points.index(atom)) for j, line in enumerate(lines) if atom in line.points]


def _point_text(question: Question, has_rates: bool, point: Any) -> str:
    if isinstance(question.problem, DecisionProblem):
        return label_text(point)
    if has_rates:
        return ", ".join(map(number_text, point))
    chances = zip(column_names(observations_of(question)), point)
    return ", ".join(f"{name}: {number_text(chance)}" for name, chance in chances if chance)


def _risks(
    solution: Solution, points: Sequence[Any], budget: Budget
) -> tuple[list[float | None], bool]:
    """The risk at each point, which is None if it is infinite, and whether it was found exactly."""
    question = solution._question
    problem: object = question.problem
    if isinstance(question, DecisionQuestion) and isinstance(problem, DecisionProblem):
        losses = exact.risks(
            parameters_of(question, budget), solution._strategies.rule or (), budget
        )
        return [as_float(-loss if question.in_gains else loss) for loss in losses], True

    terms = sum(_TERMS_PER_POINT + _terms(solution, point) for point in points)
    if isinstance(problem, ConvexProblem) or terms > _QUICK_TERMS:
        try:
            if (heights := _in_floats(solution, points)) is not None:
                return [as_float(Fraction(y)) if math.isfinite(y) else None for y in heights], False
        except (InputError, OverflowError):  # a loss is beyond floats
            raise beyond_floats() from None
    if terms > _MOST_TERMS:
        raise too_large(
            f"exact risks of up to {_MOST_TERMS:,} terms, one for each point and sample"
        )
    risks = (risk_at(question, solution._strategies, p, budget) for p in budget.watch(points))
    return [as_float(risk.lower) for risk in risks], True


def _terms(solution: Solution, point: Point) -> int:
    """The samples that can occur at a point, and that the learner tells apart."""
    question = solution._question
    if isinstance(question, DecisionQuestion):
        return sample_count(question, in_order=False) if solution._strategies.rule else 1
    possible = sum(map(bool, point))
    return (
        power(possible, question.n) if reads_order(solution) else how_many((question.n,), possible)
    )


def _in_floats(solution: Solution, points: Sequence[Point]) -> Floats | None:
    """The risks as the plots find them, if there is a plot of this kind of risk."""
    question = solution._question
    if not isinstance(question, DecisionQuestion):
        return None if question.plays_labellings else excess_risk(solution, np.array(points, float))
    if isinstance(question.problem, ContinuousProblem):
        return _of_a_rule(RuleRisk(solution, question, question.problem), points)
    return None


def _of_a_rule(risk: RuleRisk, points: Sequence[Point]) -> Floats:
    """Where regions of rates overlap, it is the worst of their risks."""
    given = np.array(points, dtype=float)
    if not risk.problem._boxes:
        return risk.heights(0, given[:, None])
    worst = np.full(len(points), -np.inf)
    for number, box in enumerate(risk.problem._boxes):
        if inside := [i for i, rates in enumerate(points) if holds(box, rates)]:
            heights = risk.sign * risk.at_rates(number, given[inside])
            worst[inside] = np.maximum(worst[inside], heights)
    return risk.sign * worst
