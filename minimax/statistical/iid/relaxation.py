"""The sample game as the semidefinite program of `numerics.sum_of_squares`.

The program finds the learner together with its squares, and its multipliers lead to the prior.
Values and widths are divided by the table's largest entry.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.reduction import Symmetry
from minimax.core.table import Table
from minimax.numerics import histograms as hist
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.sum_of_squares import search
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.numerics.sum_of_squares.program import Iterate, Learners, Program
from minimax.statistical.iid.priors import best_prior
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.restricted_game import Bracket, Guarantee
from minimax.statistical.iid.risk import Risk
from minimax.statistical.iid.samples import most_samples
from minimax.statistical.iid.squares import bits_for, proved_by
from minimax.statistical.iid.variables import Space

_ENTRY_BYTES = 80  # an entry of the learner's sparse matrix, in all the copies that are made
_PLAY_BYTES = 300  # a chance of the learner as a fraction, and its integer forms


def require_room(table: Table, n: int, budget: Budget) -> None:
    """Refuse a game whose program cannot fit in memory, even with symmetries."""
    search.require_room(len(table.face(0)), n + 1, 1, budget)
    each = len(table.loss) * (table.outcome_count * _ENTRY_BYTES + _PLAY_BYTES)
    budget.require(most_samples(table, n), "samples", each, search.ADVICE)


def by_squares(space: Space, width: Fraction, budget: Budget) -> Iterator[Bracket]:
    """Ever narrower intervals, down to `width` or until the squares can do no better."""
    game = _Game(space, float(width), budget)
    for gap in game.gaps():
        assert game.interval is not None  # each gap follows a proof
        yield game.interval
        reached = min(1.0, max(gap, game.width))
        budget.check(math.log(reached) / math.log(game.width / 2))  # the progress bar counts digits


class _Game(search.Search):
    def __init__(self, space: Space, width: float, budget: Budget) -> None:
        self.space = space
        self.risk = risk = Risk.of(space)
        search.require_room(risk.k, risk.degree, len(risk.comparators), budget)
        super().__init__(risk.k, risk.degree, space.size, width, budget)
        self.interval: Bracket | None = None

    def layouts(self, degree: int) -> list[Layout]:
        return layouts_of(self.space, self.risk, degree, self.budget)

    def program(self, layouts: Sequence[Layout]) -> Program:
        return program_of(self.space, self.risk, layouts, self.budget)

    def prove(self, program: Program, best: Iterate, last: Iterate) -> float:
        space, budget = self.space, self.budget
        learner = space.rounded(best.learner, bits_for(self.width))
        risks = self.risk.exact(learner[space.variable], budget)
        bounds, covers = [], []
        for piece, comparator in enumerate(space.comparators):
            own = replace(risks, numerators=risks.numerators[:, [piece]])
            factors = best.factors[program.blocks[piece]]
            bound, squares = proved_by(
                factors, own, program.layouts[piece], space.table.largest, self.width, budget
            )
            bounds.append(bound)
            covers.append(Cover(comparator, (None,), squares))
        upper = ProvedBound(max(bounds), Guarantee(learner, tuple(covers)))
        lower = best_prior(space, self.risk, program, last, float(upper.value), self.width, budget)
        self.interval = Bracket(lower, upper).within(self.interval)
        return float(self.interval.width)


def layouts_of(space: Space, risk: Risk, degree: int, budget: Budget) -> list[Layout]:
    """For each piece, its rows and blocks under the symmetries that keep its comparator."""
    known: dict[tuple[Indices, ...], Layout] = {}
    result = []
    for comparator, face in zip(risk.comparators, risk.faces.tolist()):
        vertex_of = {outcome: vertex for vertex, outcome in enumerate(face)}
        moves = _stabiliser(
            comparator, space.reduction.symmetries, space.table.outcome_count, budget
        )
        permutations = tuple(tuple(vertex_of[move[z]] for z in face) for move in moves)
        if permutations not in known:
            known[permutations] = Layout(risk.k, degree, permutations, budget)
        result.append(known[permutations])
    return result


def _stabiliser(
    comparator: int, symmetries: Sequence[Symmetry], width: int, budget: Budget
) -> list[Indices]:
    """Permutations of the outcomes that generate the symmetries which keep a comparator.

    By Schreier's lemma it is enough to go to another comparator by one fixed way, apply a
    generator, and come back by the fixed way of the comparator that is reached.
    """
    way_to = {comparator: np.arange(width)}
    waiting = [comparator]
    found = set()
    for here in budget.watch(waiting):
        for symmetry in symmetries:
            there = symmetry.comparators[here]
            way = np.array(symmetry.outcomes)[way_to[here]]
            if there in way_to:
                found.add(tuple(np.argsort(way_to[there])[way].tolist()))
            else:
                way_to[there] = way
                waiting.append(there)
    return sorted(found)


def program_of(space: Space, risk: Risk, layouts: Sequence[Layout], budget: Budget) -> Program:
    """The program whose rows are the coefficients of the excess risk, in the layouts' degree."""
    outcomes, degree = space.table.outcome_count, layouts[0].degree
    draws, matrix = space.coefficient_matrix(risk.float_loss, budget)
    while draws.n < degree:  # one more draw, on which nothing depends
        draws, elevation = draws.one_more_draw(np.ones((1, outcomes)), budget)
        matrix = elevation @ matrix

    positions, bases = [], []
    for layout, face, base in budget.watch(zip(layouts, risk.faces, risk.float_base)):
        positions.append(draws.on_face(face)[layout.leaders])
        bases.append(hist.histograms(risk.k, degree)[layout.leaders] @ base / degree)
    used, source = np.unique(np.concatenate(positions), return_inverse=True)
    return Program(layouts, np.concatenate(bases), Learners(matrix[used], source, space.totals))
