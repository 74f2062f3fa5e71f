"""The conditions on a saddle point, as polynomials in its unknowns.

Each condition is a number that must be at least 0, and some must be exactly 0. They come in order:

1. For each atom, and each outcome that may occur with its comparator: the value less the slope.
2. For each histogram and each action: its score, less that of the action at its context's rest.

They are written once, in sums and products, so the same lines give floats, balls, balls with their
derivatives, and the polynomials themselves. Losses are shares of the table's largest entry.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, arb_mat, fmpq

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, orderings
from minimax.checking.game import Game
from minimax.checking.histograms import plus
from minimax.statistical.algebraic.proof import Saddle

Element = Any  # of any ring that holds the fractions
Constant = Callable[[Fraction], Element]


def exactly(value: Fraction) -> fmpq:
    """A fraction that balls and FLINT's polynomials can compute with."""
    return fmpq(value.numerator, value.denominator)


def as_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def ends(ball: arb) -> tuple[Fraction, Fraction]:
    middle, radius = as_fraction(ball.mid().fmpq()), as_fraction(ball.rad().fmpq())
    return middle - radius, middle + radius


class Point(NamedTuple):
    """A saddle's entries, by their meaning."""

    value: Element
    weights: Sequence[Element]
    atoms: list[Sequence[Element]]
    learner: dict[Histogram, Sequence[Element]]


class System:
    """The conditions of one saddle.

    Attributes
    ----------
    listed
        The saddle's entries.
    distributions
        The entries of each distribution: the weights, each atom, and each play in each context.
    slopes, scores
        The position among the conditions of each (atom, outcome), and each (histogram, action).
    equations
        The conditions that must be 0: those of the outcomes and the actions that have a chance.
    """

    def __init__(self, game: Game, n: int, saddle: Saddle, budget: Budget) -> None:
        self.game, self.n, self.saddle, self.budget = game, n, saddle, budget
        self.samples = sorted(saddle.learner)
        self.listed = [saddle.value, *(weight for weight, _ in saddle.prior)]
        for _, atom in saddle.prior:
            self.listed += atom
        for h in self.samples:
            self.listed += saddle.learner[h]

        self.places = self.point(range(len(self.listed)))
        self.distributions = [self.places.weights, *self.places.atoms]
        for play in self.places.learner.values():
            self.distributions += [[play[a] for a in actions] for actions, _ in game.contexts]

        slopes = [(i, z) for i, f in enumerate(saddle.comparators) for z in game.face(f)]
        scores = [(h, a) for h in self.samples for a in range(len(game.loss))]
        self.slopes = {pair: place for place, pair in enumerate(slopes)}
        self.scores = {pair: place for place, pair in enumerate(scores, len(slopes))}
        self.equations = [self.slopes[i, z] for i, z in slopes if saddle.prior[i][1][z]]
        self.equations += [self.scores[h, a] for h, a in scores if saddle.learner[h][a]]

    def point(self, entries: Sequence[Element]) -> Point:
        count, k, actions = len(self.saddle.prior), self.game.outcome_count, len(self.game.loss)
        first_play = 1 + count + count * k
        atoms = [entries[start : start + k] for start in range(1 + count, first_play, k)]
        plays = [entries[at : at + actions] for at in range(first_play, len(entries), actions)]
        return Point(entries[0], entries[1 : 1 + count], atoms, dict(zip(self.samples, plays)))

    def entries(self, unknowns: Sequence[Element], constant: Constant = exactly) -> list[Element]:
        """Every entry, where the unknowns have these values."""
        entries = [constant(entry) for entry in self.listed]
        for place, unknown in zip(self.saddle.unknowns, unknowns):
            entries[place] = unknown
        for rest, places in zip(self.saddle.rests, self.distributions):
            others = [entries[place] for place in places if place != rest]
            entries[rest] = constant(Fraction(1)) - sum(others)
        return entries

    def coefficients(self, point: Point, constant: Constant = exactly) -> dict[Histogram, Element]:
        """The Bernstein coefficients of the learner's expected loss, by histograms of n + 1."""
        share = constant(Fraction(1, (self.n + 1) * self.game.largest))
        totals: dict[Histogram, Element] = {}
        for h, play in self.budget.watch(point.learner.items()):
            for z in range(self.game.outcome_count):
                longer = plus(h, z)
                cost = sum(q * row[z] for q, row in zip(play, self.game.loss) if row[z])
                totals[longer] = totals.get(longer, 0) + cost * longer[z]
        return {longer: total * share for longer, total in totals.items()}

    def conditions(
        self, unknowns: Sequence[Element], constant: Constant = exactly
    ) -> list[Element]:
        game, n = self.game, self.n
        point = self.point(self.entries(unknowns, constant))
        coefficients = self.coefficients(point, constant)
        unit, share = constant(Fraction(1, game.largest)), constant(Fraction(1, n + 1))
        zero = point.value * 0

        conditions = []
        scores = dict.fromkeys(self.scores, zero)
        for i, (weight, atom) in enumerate(zip(point.weights, point.atoms)):
            chances = self._chances(i, atom)
            f = self.saddle.comparators[i]
            mean = _dot(atom, game.reference[f])
            for z in game.face(f):
                own = sum(p * coefficients[plus(h, z)] for h, p in self.budget.watch(chances))
                comparators = (mean * n + game.reference[f][z]) * share * unit
                conditions.append(point.value - own + comparators)
            costs = [weight * _dot(atom, row) * unit for row in game.loss]
            for h, chance in self.budget.watch(chances):
                for a, cost in enumerate(costs):
                    scores[h, a] = scores[h, a] + chance * cost

        rests = set(self.saddle.rests)
        for h, play in self.places.learner.items():
            played = {game.action_context[a]: a for a, place in enumerate(play) if place in rests}
            for a, context in enumerate(game.action_context):
                is_rest = a == played[context]  # a ball less itself would not be exactly 0
                conditions.append(zero if is_rest else scores[h, a] - scores[h, played[context]])
        return conditions

    def _chances(self, i: int, atom: Sequence[Element]) -> list[tuple[Histogram, Element]]:
        """The histograms that an atom can draw, each with its chance."""
        _, listed = self.saddle.prior[i]
        powers: list[list[Element]] = [[1] for _ in atom]
        for _ in self.budget.watch(range(self.n)):
            for row, p in zip(powers, atom):
                row.append(row[-1] * p)
        drawn = [h for h in self.samples if all(p or not count for p, count in zip(listed, h))]
        return [
            (h, math.prod(map(list.__getitem__, powers, h)) * orderings(h))
            for h in self.budget.watch(drawn)
        ]

    def jacobian(self, unknowns: Sequence[arb], rows: Sequence[int]) -> arb_mat:
        """The derivatives of some conditions, enclosed over all the points of these balls."""
        size = len(unknowns)
        axes = [arb_mat([[int(i == j) for j in range(size)]]) for i in range(size)]
        conditions = self.conditions([_Jet(*pair) for pair in zip(unknowns, axes)])
        return arb_mat([conditions[row].gradient.entries() for row in rows])


def _dot(atom: Sequence[Element], row: Sequence[int]) -> Element:
    return sum(p * loss for p, loss in zip(atom, row) if loss)


@dataclass(slots=True)
class _Jet:
    """A ball with its gradient, which follows the sum and product rules."""

    value: arb
    gradient: arb_mat

    def __add__(self, other: Element) -> _Jet:
        if isinstance(other, _Jet):
            return _Jet(self.value + other.value, self.gradient + other.gradient)
        return _Jet(self.value + other, self.gradient)

    def __mul__(self, other: Element) -> _Jet:
        if isinstance(other, _Jet):
            gradient = self.gradient * other.value + other.gradient * self.value
            return _Jet(self.value * other.value, gradient)
        return _Jet(self.value * other, self.gradient * other)

    def __sub__(self, other: Element) -> _Jet:
        return self + other * -1

    def __rsub__(self, other: Element) -> _Jet:
        return self * -1 + other

    __radd__ = __add__
    __rmul__ = __mul__
