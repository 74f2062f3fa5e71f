"""Recognises log loss and Brier's loss, however they are spelled and ordered.

Both are games on a simplex with one *corner* for each outcome. With d coordinates, corner i < d is
the i-th unit vector. Either those are all, and the coordinates sum to 1, or the origin is one more,
as for the interval [0, 1]. A point is a mixture p of the corners, so an affine function is known
by its values at them. Comparing those values sees through the spelling.

The checks do not trust this module. They have `convex.closed_forms.check_family`.
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from minimax.base.numbers import Indices
from minimax.core.expressions import ZERO, ConvexProgram, Expression, Term

Item = TypeVar("Item")


@dataclass(frozen=True)
class Family:
    """Up to a constant, outcome z costs `scale` times ``-ln p_c`` or ``|p - e_c|^2``.

    Here c is ``corners[z]``. The square loss on [0, 1] is Brier's with the scale 1/2.
    """

    loss: Literal["log", "brier"]
    scale: Fraction
    corners: Indices  # for each outcome
    dimension: int
    facets: Indices  # for each corner c, an inequality that says p_c >= 0


def point_of(chances: Sequence[Item], corners: Indices, dimension: int) -> tuple[Item, ...]:
    """The point that gives each outcome's corner its chance."""
    by_corner = dict(zip(corners, chances))
    return tuple(by_corner[corner] for corner in range(dimension))


class _Loss(NamedTuple):
    """What tells one outcome's loss from the others of its family."""

    corner: int
    scale: Fraction


@functools.lru_cache(maxsize=8)  # the routes, the solver and the strategies all ask
def family_of(program: ConvexProgram) -> Family | None:
    k, dimension = len(program.losses), program.dimension
    if k < 2 or k - dimension not in (0, 1) or not program.losses[0].terms:
        return None
    is_log = program.losses[0].terms[0].atom == "log"
    read = _as_log if is_log else _as_brier
    losses = []
    for loss in program.losses:
        found = read(loss, k)
        if found is None:
            return None
        losses.append(found)
    corners, scales = zip(*losses)
    facets = _facets(program, k)
    if facets is None or len(set(corners)) < k or len(set(scales)) > 1:
        return None
    return Family("log" if is_log else "brier", scales[0], corners, dimension, facets)


def _rates(function: Expression) -> dict[int, Fraction]:
    """The coefficients that are not 0. Most are the one shared zero, which is quick to tell."""
    return {i: rate for i, rate in enumerate(function.linear) if rate is not ZERO and rate}


def _values(function: Expression, k: int) -> dict[int, Fraction]:
    """An affine function's values at the corners, where they are not 0."""
    rates = _rates(function)
    if not function.constant:
        return rates
    values = ((corner, function.constant + rates.get(corner, 0)) for corner in range(k))
    return {corner: value for corner, value in values if value}


def _facets(program: ConvexProgram, k: int) -> Indices | None:
    """Each corner's inequality, if the constraints describe exactly the simplex."""
    if any(_values(equality, k) for equality in program.equalities):
        return None
    # An equality that holds at every corner is a multiple of "the sum is 1", or says nothing.
    if k == program.dimension and not any(equality.constant for equality in program.equalities):
        return None
    facets: dict[int, int] = {}
    for position, inequality in enumerate(program.inequalities):
        values = _values(inequality, k)
        if inequality.terms or any(value > 0 for value in values.values()):
            return None
        if len(values) == 1:
            facets.setdefault(min(values), position)
    if len(facets) < k:
        return None
    return tuple(facets[corner] for corner in range(k))


def _as_log(loss: Expression, k: int) -> _Loss | None:
    """The corner c and the scale, if the loss is a constant less ``scale * ln p_c``."""
    rates = _rates(loss)
    is_flat = not rates or (len(rates) == k and len(set(rates.values())) == 1)
    if not is_flat or len(loss.terms) != 1:
        return None
    (term,) = loss.terms
    if term.atom != "log" or term.weight > 0 or term.arguments[0].terms:
        return None
    values = _values(term.arguments[0], k)
    if len(values) != 1 or min(values.values()) < 0:
        return None
    return _Loss(min(values), -term.weight)


def _squared(term: Term) -> list[tuple[Fraction, Expression]] | None:
    """A term as weighted squares of affine functions. The square of a norm is a sum of them."""
    if term.atom != "square":
        return None
    weight, parts = term.weight, term.arguments
    inner = parts[0].terms
    if (
        len(inner) == 1
        and inner[0].atom == "norm"
        and not parts[0].constant
        and not _rates(parts[0])
    ):
        weight, parts = weight * inner[0].weight ** 2, inner[0].arguments
    if any(part.terms for part in parts):
        return None
    return [(weight, part) for part in parts]


def _as_brier(loss: Expression, k: int) -> _Loss | None:
    """The corner c and the scale, if the loss is a constant plus ``scale * |p - e_c|^2``.

    A quadratic on a simplex is known by its values at the corners, and by its bend along each edge.
    """
    # The loss is a constant plus ``linear · w + w · form · w``. The origin has no entries.
    linear = _rates(loss)
    form: dict[tuple[int, int], Fraction] = {}
    for term in loss.terms:
        squares = _squared(term)
        if squares is None:
            return None
        for weight, part in squares:
            rates = _rates(part)
            for i, rate in rates.items():
                linear[i] = linear.get(i, ZERO) + 2 * weight * part.constant * rate
            for i, j in itertools.product(rates, repeat=2):
                form[i, j] = form.get((i, j), ZERO) + weight * rates[i] * rates[j]

    diagonal = [form.get((i, i), ZERO) for i in range(k)]
    values = [linear.get(i, ZERO) + diagonal[i] for i in range(k)]
    least = min(values)
    rise = max(values) - least  # twice the scale
    if not rise or Counter(values)[least + rise] != k - 1:
        return None

    is_round = all(i == j for i, j in form) and diagonal == [rise / 2] * k  # the usual spelling
    edges = itertools.combinations(range(k), 2)
    bends = (diagonal[i] + diagonal[j] - 2 * form.get((i, j), ZERO) for i, j in edges)
    if not is_round and any(bend != rise for bend in bends):
        return None
    return _Loss(values.index(least), rise / 2)
