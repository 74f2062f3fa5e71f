"""The data with which ``sample.js`` shows each learner's risk along some lines, with the prior."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from minimax.base.budget import Budget
from minimax.core.columns import column_names
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import ContinuousProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.interval import Interval
from minimax.core.labels import label_text
from minimax.core.question import Question
from minimax.decision.bayes.risk import risk_at
from minimax.decision.questions import DecisionQuestion
from minimax.page.embedding import Entry, Json, as_float, as_scale, too_large, written
from minimax.page.lines import Line, as_rates, holds, lines_of, number_text
from minimax.page.sample import observations_of, reads_order, sample_count
from minimax.plots.curves import excess_risk
from minimax.plots.marks import height_name
from minimax.plots.parameters import RuleRisk
from minimax.solution import Solution

_MOST_ATOMS = 12
# An exact risk has a term for each sample. Past so many in all, floats serve where there are any.
_QUICK_TERMS, _MOST_TERMS = 20_000, 2_000_000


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
    found = [_risks(entry.solution, points, budget) for entry in entries]
    risks = [dict(zip(points, heights)) for heights, _ in found]
    describe = functools.partial(_point_text, question, has_rates)
    atoms = [
        {"weight": written(weight), "text": describe(atom), "at": places}
        for weight, atom in heaviest
        if (places := _places(atom, lines))
    ]
    # A slider's own place says all, unless the point has several coordinates that it hides.
    says_point = bool(question.distributions) or (bool(lines[0].name) and not across)
    is_pac = question.plays_labellings
    sizes = [abs(height) for height in risks[0].values() if height is not None]
    return {
        "name": "chance of failure" if is_pac else height_name(solution),
        "value": as_float((solution.lower + solution.upper) / 2),
        "valueText": f"{Interval(solution.lower, solution.upper):.4g}",
        "scale": as_scale(max(abs(solution.upper), Fraction(max(sizes, default=0)))),
        "isExact": all(is_exact for _, is_exact in found),
        "across": across,
        "lines": [_line_data(line, risks, describe if says_point else None) for line in lines],
        "atoms": atoms,
        "atomCount": len(prior),
    }


def _line_data(
    line: Line, risks: Sequence[dict[Any, float | None]], describe: Callable[[Any], str] | None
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


def _places(atom: Any, lines: Sequence[Line]) -> list[tuple[int, int]]:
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
    terms = len(points) * sample_count(question, reads_order(solution))
    is_rule = isinstance(question, DecisionQuestion)
    if isinstance(problem, ConvexProblem) or terms > _QUICK_TERMS:
        if isinstance(question, DecisionQuestion) and isinstance(problem, ContinuousProblem):
            return _of_a_rule(RuleRisk(solution, question, problem), points), False
        if not is_rule and not question.plays_labellings:
            return _finite(excess_risk(solution, np.array(points, dtype=float)).tolist()), False
    if terms > _MOST_TERMS:
        raise too_large(f"risks that take up to {_MOST_TERMS:,} terms in all")
    risks = (risk_at(question, solution._strategies, p, budget) for p in budget.watch(points))
    return [as_float(risk.lower) for risk in risks], True


def _of_a_rule(risk: RuleRisk, points: Sequence[Any]) -> list[float | None]:
    """Where regions of rates overlap, it is the worst of their risks."""
    given = np.array(points, dtype=float)
    if not risk.problem._boxes:
        return _finite(risk.heights(0, given[:, None]).tolist())
    worst = np.full(len(points), -np.inf)
    for number, box in enumerate(risk.problem._boxes):
        if inside := [i for i, rates in enumerate(points) if holds(box, rates)]:
            heights = risk.sign * risk.at_rates(number, given[inside])
            worst[inside] = np.maximum(worst[inside], heights)
    return _finite((risk.sign * worst).tolist())


def _finite(heights: Sequence[float]) -> list[float | None]:
    return [as_float(Fraction(height)) if math.isfinite(height) else None for height in heights]
