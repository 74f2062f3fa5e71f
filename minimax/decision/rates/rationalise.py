"""An attempt to prove that a risk is a rational number.

Simple points at which the rule's risk is near its top give an exact lower bound: the value of the
game against them, or a user's rule's largest risk among them. `boxes.exact` then tries to prove
that an exact rule stays at or below it.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from flint import fmpq

from minimax.base.arrays import Exacts
from minimax.core.decisions.counts import Runs, plays_of, runs_of
from minimax.decision.rates.model import Model, Point
from minimax.decision.rates.proof import Cover, RateRisk
from minimax.decision.rules import exact
from minimax.decision.rules.groups import as_groups
from minimax.numerics.bernstein.box.bernstein import times_affine
from minimax.numerics.bernstein.box.exact import at_most, parts
from minimax.numerics.rounding import rounded, simplest

Exact = tuple[Fraction, RateRisk]  # a scaled value, and its proof

# These only trade the chance of success against the time that a failure wastes.
_LATTICES = (12, 12, 4, 2)  # for 1, 2, 3 and 4 samples, the denominator of points that are tried
_MOST_POINTS = 24
_PLAIN_CHANCES = 60  # the denominator to which a rule is rounded, in case it has halves or thirds
_NOISE = 1e-12  # in a risk that is computed in floats


def simple_equilibrium(
    model: Model, rule: Runs, near: Sequence[Point], low: Fraction, width: float
) -> Exact | None:
    """The exact value, given that it is at least `low` and `rule` is within `width` of it."""
    points = _candidates(model, rule, near, float(low) - width, width)
    if not points:
        return None
    parameters = [_parameter(model, point) for point in points]
    for found in exact.equilibria(parameters, model.budget):
        if found.upper < low:
            return None
    plain = runs_of(rounded(play, _PLAIN_CHANCES) for play in model.budget.watch(plays_of(rule)))
    for candidate in (plain, found.rule):
        covers = _covers(model, candidate, found.lower, points, parameters)
        if covers is not None:
            weights = exact.without_needless(parameters, found, model.budget)
            return found.lower, RateRisk(candidate, model.atoms(weights, points), covers, True)
    return None


def simple_worst_case(
    model: Model, rule: Runs, near: Sequence[Point], low: Fraction, width: float
) -> Exact | None:
    """The exact worst risk of a user's rule, which is at least `low`, if a simple point has it."""
    points = _candidates(model, rule, near, float(low) - _NOISE, width)
    if not points:
        return None
    parameters = [_parameter(model, point) for point in points]
    risks = exact.risks(parameters, rule, model.budget)
    covers = _covers(model, rule, max(risks), points, parameters)
    if covers is None:
        return None
    prior = model.atoms((Fraction(1),), [points[risks.index(max(risks))]])
    return max(risks), RateRisk(rule, prior, covers, True)


def _candidates(
    model: Model, rule: Runs, near: Sequence[Point], least: float, width: float
) -> list[Point]:
    """Simple points at which the rule's risk is at least `least`, the simplest first."""
    radius = Fraction(math.sqrt(width))  # a peak's height is flat to the second order
    points = {
        Point(piece, tuple(_simplest_near(t, radius) for t in place)) for piece, place in near
    }
    if model.k <= len(_LATTICES):
        steps = _LATTICES[model.k - 1]
        ticks = [Fraction(i, steps) for i in range(steps + 1)]
        for i, piece in enumerate(model.pieces):
            axes = [ticks if low < high else ticks[:1] for low, high in piece.box]
            points.update(Point(i, place) for place in itertools.product(*axes))
    high: list[Point] = []
    for i, root in enumerate(model.coefficients(model.floats(rule))):
        own = [point for point in points if point.piece == i]
        if own:
            places = np.array([point.place for point in own], dtype=float)
            high += itertools.compress(own, model.climber.values(root, places) >= least)
    high.sort(key=lambda point: (max(t.denominator for t in point.place), point))
    return high[:_MOST_POINTS]


def _simplest_near(t: Fraction, radius: Fraction) -> Fraction:
    return simplest(max(Fraction(0), t - radius), min(Fraction(1), t + radius))


def _parameter(model: Model, point: Point) -> exact.Parameter:
    laws = [(1 - rate, rate) for rate in model.rates(point)]
    return exact.Parameter.of(model.losses(point), laws, model.sizes, model.budget)


def _covers(
    model: Model,
    rule: Runs,
    value: Fraction,
    points: Sequence[Point],
    parameters: Sequence[exact.Parameter],
) -> tuple[Cover, ...] | None:
    """Cells which prove that the rule's risk is nowhere above `value`."""
    highest, _ = model.peaks(model.coefficients(model.floats(rule)), points)[0]
    if highest > value + _NOISE:
        return None
    risks = exact.risks(parameters, rule, model.budget)
    touching = [point for point, risk in zip(points, risks) if risk == value]
    covers = []
    for i in range(len(model.pieces)):
        peaks = [tuple(map(_flint, place)) for piece, place in touching if piece == i]
        proof = at_most(_coefficients(model, i, rule), _flint(value), peaks, model.budget)
        if proof is None:
            return None
        steps, tangents = proof
        covers.append(Cover(steps, {j: tuple(map(_fraction, at)) for j, at in tangents.items()}))
    return tuple(covers)


def _coefficients(model: Model, piece: int, rule: Runs) -> Exacts:
    """As `Model.coefficients`, for one piece and exactly."""
    _, box, loss = model.pieces[piece]
    groups, plays = as_groups(rule)
    means = [
        [
            _flint(sum(q * term for q, term in zip(play, column)))
            for play in model.budget.watch(plays)
        ]
        for column in zip(*loss)
    ]
    terms = np.array(means, dtype=object)[:, groups]
    root = times_affine(terms.reshape(-1, *model.shape), model.budget)
    for axis, (low, high) in enumerate(box):
        if high < 1:
            root, _ = parts(root, axis, _flint(high), model.budget)
        if low > 0:
            _, root = parts(root, axis, _flint(low / high), model.budget)
    return root


def _flint(number: Fraction | int) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def _fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))
