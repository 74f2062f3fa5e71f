"""Searches for the cells that `peaks` checks, and for a learner whose risk they can bound."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import arb, ctx

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.checking.histograms import histograms, plus
from minimax.core.proof import Cells, Step
from minimax.statistical.algebraic import saddles
from minimax.statistical.algebraic.centring import centred
from minimax.statistical.algebraic.check import MOST_BITS
from minimax.statistical.algebraic.peaks import Cell, first_cells
from minimax.statistical.algebraic.proof import Removals, Root
from minimax.statistical.algebraic.system import System, exactly

_BITS = 640  # of the unknowns. Resultants of the sizes that are tried cancel far fewer.
_CENTRINGS = 6  # each with the points at which the learners before it failed
_ROUNDING = 1 / 50  # the share of the margin by which a free chance may move to a simple fraction
_HALF = Fraction(1, 2)
_OFF_CENTRE = Fraction(499, 1024)  # so that a simple atom does not land on the wall
_SHORTEST = 1e-5  # a cell that fails with no longer edge lies on a ridge, or beside a further peak
_MOST_COEFFICIENTS = 10**6  # in all the cells of one comparator: a few seconds' work
_LEAST_COST = 100  # a cell takes as long as if it had at least so many coefficients


@dataclass(frozen=True)
class Candidate:
    """A saddle whose conditions and cells hold, unless its digits deceive."""

    system: System
    equations: tuple[int, ...]  # the conditions that isolate it
    surplus: tuple[int, ...]  # the others that seem to be 0
    proof: Root  # all but the proof that those conditions are 0


def candidate_of(guess: System, removals: Removals) -> Candidate | None:
    """Centres the learner, and refines the saddle, until cells bound the risk."""
    game, budget = guess.game, guess.budget
    bits = min(MOST_BITS, _BITS + math.ceil(game.unit * game.largest).bit_length())
    cuts: list[tuple[int, Floats]] = []
    for _ in range(_CENTRINGS):
        if (central := centred(guess, cuts)) is None:
            return None
        system, margin = central
        system, equations, surplus = saddles.squared(system, margin * _ROUNDING)
        precise = saddles.refined(system, equations, bits)
        if precise is None or min(precise.listed[1:]) < 0:
            return None

        covers = []
        with ctx.workprec(2 * bits):
            point = precise.point([arb(exactly(entry)) for entry in precise.listed])
            for f, first in enumerate(first_cells(precise, point, {*equations, *surplus})):
                if (found := cover(first, budget)) is None:
                    return None
                if isinstance(found, tuple):
                    covers.append(found)
                else:
                    cuts.append((f, found @ np.eye(game.outcome_count)[list(game.face(f))]))
        if len(covers) == len(game.reference):
            proof = Root(removals, precise.saddle, bits, None, None, tuple(covers))
            return Candidate(precise, tuple(equations), tuple(surplus), proof)
    return None


def cover(first: Sequence[Cell], budget: Budget) -> Cells | Floats | None:
    """Steps after which no cell fails. Or else a point with too high a risk, if one is found."""
    steps: list[Step] = []
    stack = list(reversed(first))
    while stack:
        cell = stack.pop()
        failing = cell.failing()
        if failing is None:
            steps.append(None)
            continue
        corners = np.array([[float(p) for p in vertex.chances] for vertex in cell.vertices])
        if max(failing) == cell.degree or np.ptp(corners, axis=0).max() < _SHORTEST:
            return np.array(failing) @ corners / cell.degree
        if len(steps) * (_LEAST_COST + len(cell.floors)) > _MOST_COEFFICIENTS:
            return None
        i, j, t = _wide_angle(cell) or _longest_edge(cell, corners)
        steps.append((i, j, t))
        stack += reversed(cell.halves(i, j, t, budget))
    return tuple(steps)


def _wide_angle(cell: Cell) -> tuple[int, int, Fraction] | None:
    """A split that halves an angle at an atom A, if the coefficient of A^(N-2) u u' fails.

    Such coefficients are a quadratic form in the edges from A, so no shorter edge would mend it.
    """
    k = len(cell.vertices)
    places = histograms(k, cell.degree)
    for a, atom in enumerate(cell.vertices):
        if not atom.level or cell.degree < 2:
            continue
        most = plus((0,) * k, a, cell.degree - 2)
        form = [[cell.floors[places[plus(plus(most, i), j)]] for j in range(k)] for i in range(k)]
        others = [i for i in range(k) if i != a and form[i][i] > 0]
        lengths = {i: math.sqrt(form[i][i]) for i in others}
        pairs = itertools.combinations(others, 2)
        cosines = {(i, j): form[i][j] / lengths[i] / lengths[j] for i, j in pairs}
        if cosines and min(cosines.values()) < 0:
            i, j = min(cosines, key=cosines.__getitem__)
            return i, j, Fraction(1 + round(62 * lengths[i] / (lengths[i] + lengths[j])), 64)
    return None


def _longest_edge(cell: Cell, corners: Floats) -> tuple[int, int, Fraction]:
    edges = itertools.combinations(range(len(corners)), 2)
    i, j = max(edges, key=lambda edge: ((corners[edge[0]] - corners[edge[1]]) ** 2).sum())
    return i, j, _OFF_CENTRE if cell.atoms else _HALF
