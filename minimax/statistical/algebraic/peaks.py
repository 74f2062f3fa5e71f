"""The check that a learner's risk is nowhere above the value, though it touches it at the atoms.

The Bernstein coefficients of ``v - R_f`` must be at least 0 on each leaf of a tree of cells. No
rounding could show that where the two touch. So as soon as a cell holds just one atom A, it is
split *at* A, which becomes a vertex of each part. The coefficient of A^(N-1) u is then the mean,
over an outcome z drawn from the vertex u, of the value less the slope at A towards z. That is
exactly 0 if u draws only *level* outcomes, whose slopes the equations make equal to the value. Such
coefficients are skipped. For all others the cells carry lower bounds, in whole numbers.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from flint import arb

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Histogram
from minimax.checking import cells, histograms
from minimax.checking.basics import dot, require
from minimax.core.proof import Cells
from minimax.statistical.algebraic.system import Point, System, ends, exactly

SCALE = 2**64  # coefficients are rounded down to multiples of 1 / SCALE

Balls = tuple[arb, ...]


@dataclass(frozen=True)
class Vertex:
    chances: Balls  # of the outcomes of the comparator's face
    level: frozenset[int] = frozenset()  # if it is an atom, the level ones among those outcomes

    @property
    def support(self) -> set[int]:
        return {z for z, chance in enumerate(self.chances) if not chance.is_zero()}


@dataclass(frozen=True)
class Cell:
    degree: int
    floors: Exacts  # at most the coefficients times SCALE, in the order of `histograms.histograms`
    vertices: tuple[Vertex, ...]
    atoms: tuple[tuple[Vertex, Balls], ...]  # those inside, each with its weights on the vertices

    def failing(self) -> Histogram | None:
        """The coefficient with the least floor, among those that may be below 0."""
        places = histograms.histograms(len(self.vertices), self.degree)
        floors = self.floors.copy()
        for i, vertex in enumerate(self.vertices):
            if not vertex.level:
                continue
            nearly_all = histograms.plus((0,) * len(self.vertices), i, self.degree - 1)
            for j, other in enumerate(self.vertices):
                if other.support <= vertex.level:
                    floors[places[histograms.plus(nearly_all, j)]] = 0
        return list(places)[floors.argmin()] if floors.min() < 0 else None

    def halves(self, i: int, j: int, t: Fraction, budget: Budget) -> list[Cell]:
        """The cells on the two sides of ``(1 - t) v_i + t v_j``, each split at a lone atom."""
        first = self._part(i, j, arb(exactly(t)), budget)
        second = self._part(j, i, arb(exactly(1 - t)), budget)
        return [*first.around_atom(budget), *second.around_atom(budget)]

    def around_atom(self, budget: Budget) -> Iterator[Cell]:
        """If it holds one atom, the parts in which that replaces each vertex. Otherwise itself."""
        if len(self.atoms) != 1:
            yield self
            return
        ((atom, weights),) = self.atoms
        used = [j for j, weight in enumerate(weights) if not weight.is_zero()]
        for j in used:
            # Vertex j takes in the others one at a time, and so arrives at their weighted mean.
            cell, mass = replace(self, atoms=()), weights[j]
            for i in used:
                if i != j:
                    cell = cell._part(i, j, mass / (mass + weights[i]), budget)
                    mass += weights[i]
            yield replace(cell, vertices=_put(cell.vertices, j, atom))

    def _part(self, i: int, j: int, t: arb, budget: Budget) -> Cell:
        """The part in which ``(1 - t) v_i + t v_j`` replaces vertex j."""
        chances = zip(self.vertices[i].chances, self.vertices[j].chances)
        vertex = Vertex(tuple((1 - t) * a + t * b for a, b in chances))
        inside = []
        for atom, weights in self.atoms:
            moved = _put(_put(weights, j, weights[j] / t), i, weights[i] - weights[j] * (1 - t) / t)
            # An atom that may lie outside is forgotten, which only leaves more to be proved.
            if moved[i].is_zero() or moved[i] > 0:
                inside.append((atom, moved))
        floors = split_floors(self.floors, len(self.vertices), self.degree, i, j, t, budget)
        return Cell(self.degree, floors, _put(self.vertices, j, vertex), tuple(inside))


def split_floors(
    floors: Exacts, k: int, degree: int, i: int, j: int, t: arb, budget: Budget
) -> Exacts:
    """Floors under the coefficients of a part, which hold for every t in a ball.

    They are computed at a fraction near t. Each of `degree` draws then differs with a chance of
    at most the distance to t, which changes a mean by at most the range of what is averaged.
    """
    low, high = ends(t)
    near = Fraction(min(max(0, math.floor(low * SCALE)), SCALE), SCALE)
    distance = max(high - near, near - low)
    allowance = math.ceil(degree * distance * (floors.max() - floors.min()))
    part = cells.part(cells.Cell(floors, 1, ((),) * k), degree, i, j, near, budget)
    return part.values // part.scale - allowance


def _put(items: tuple, place: int, item: object) -> tuple:
    return (*items[:place], item, *items[place + 1 :])


def first_cells(system: System, point: Point, zeros: Collection[int]) -> Iterator[list[Cell]]:
    """For each comparator, the cells that its tree starts from. `zeros` are proved conditions."""
    game, degree = system.game, system.n + 1
    coefficients = system.coefficients(point)
    for f, row in enumerate(game.reference):
        face = game.face(f)
        floors = []
        for counts in system.budget.watch(histograms.histograms(len(face), degree, system.budget)):
            count_of = dict(zip(face, counts))
            h = tuple(count_of.get(z, 0) for z in range(game.outcome_count))
            comparators = exactly(Fraction(dot(h, row), degree * game.largest))
            low, _ = ends(point.value - coefficients[h] + comparators)
            floors.append(math.floor(low * SCALE))
        corners = tuple(Vertex(tuple(arb(int(y == z)) for y in face)) for z in face)
        atoms = tuple((atom, atom.chances) for atom in _peaks(system, point, zeros, f))
        whole = Cell(degree, np.array(floors, dtype=object), corners, atoms)
        yield list(whole.around_atom(system.budget))


def _peaks(system: System, point: Point, zeros: Collection[int], f: int) -> Iterator[Vertex]:
    """The atoms where the risk against f is the value: f loses there what their own one does."""
    game, face = system.game, system.game.face(f)
    for i, own in enumerate(system.saddle.comparators):
        alike = [z for z in game.face(own) if game.reference[own][z] == game.reference[f][z]]
        level = {z for z in alike if z in face and system.slopes[i, z] in zeros}
        _, listed = system.saddle.prior[i]
        if all(z in level for z, chance in enumerate(listed) if chance):
            chances = tuple(arb(point.atoms[i][z]) for z in face)
            yield Vertex(chances, frozenset(map(face.index, level)))


def check_cover(first: Sequence[Cell], steps: Cells, budget: Budget) -> None:
    """The steps, in preorder, lead from the first cells to leaves where nothing fails."""
    stack = list(reversed(first))
    for step in budget.watch(steps):
        require(stack, "Cells", "there are more steps than cells")
        cell = stack.pop()
        if step is None:
            require(
                cell.failing() is None, "Upper bound", "the risk may exceed the value in a cell"
            )
            continue
        i, j, t = step
        corners = range(len(cell.vertices))
        require(i in corners and j in corners and i != j, "Cells", "a step names no edge")
        require(t is not None and 0 < t < 1, "Cells", "a split lies outside its edge")
        stack += reversed(cell.halves(i, j, t or Fraction(0), budget))
    require(not stack, "Cells", "they do not cover the simplex")
