"""The cells' floors lie under the true coefficients."""

from fractions import Fraction as F

import numpy as np
import pytest
from flint import arb, ctx, fmpq

from minimax.base.budget import Budget
from minimax.checking.game import game_of
from minimax.statistical.algebraic.peaks import SCALE, Cell, Vertex, first_cells, split_floors
from minimax.statistical.algebraic.proof import Saddle
from minimax.statistical.algebraic.system import System
from minimax.statistical.questions import IidQuestion
from tests.naive import BIT

BUDGET = Budget()


def floors(*values):
    return np.array(values, dtype=object)


def test_a_split_rounds_down():
    halves = split_floors(floors(-1, 0), 2, 1, 0, 1, arb(0.5), BUDGET)
    assert halves.tolist() == [-1, 0]


def test_a_split_holds_for_every_point_of_its_ball():
    # Both draws fall on the vertex with the coefficient 0 with the chance (1 - t)^2, or t^2.
    t = arb(0.5, 2**-10)
    rising = split_floors(floors(2**30, 2**30, 0), 2, 2, 0, 1, t, BUDGET)
    assert rising[0] <= 2**30 * (1 - F(1, 2) ** 2 - F(1, 2**10))
    t = arb(1 - 2**-10, 2**-10)
    falling = split_floors(floors(0, 2**30, 2**30), 2, 2, 0, 1, t, BUDGET)
    assert falling[0] <= 0


def test_the_first_floors_round_down_from_the_lower_end():
    game = game_of(IidQuestion(BIT, 0), BUDGET)
    saddle = Saddle(F(0), (), (), {(0, 0): (F(1), F(0))}, (0,), ())
    system = System(game, 0, saddle, BUDGET)
    with ctx.workprec(200):
        value = arb(fmpq(1, 2 * SCALE), fmpq(1, SCALE))
        point = system.point([value, fmpq(1), fmpq(0)])
        (cell,), _ = first_cells(system, point, set())
    assert cell.floors.tolist() == [-1, -1]


SKIPPED = {
    "at the atom": ((0, 0, -1), {0}, None),
    "towards a level outcome": ((0, -1, 0), {0, 1}, None),
    "towards another outcome": ((0, -1, 0), {0}, (1, 1)),
    "two steps from the atom": ((-1, 0, 0), {0, 1}, (0, 2)),
    "at a vertex that is no atom": ((0, 0, -1), set(), (2, 0)),
}


@pytest.mark.parametrize(("values", "level", "failing"), SKIPPED.values(), ids=SKIPPED)
def test_only_what_the_equations_make_0_is_skipped(values, level, failing):
    vertices = Vertex((arb(1), arb(0)), frozenset(level)), Vertex((arb(0), arb(1)))
    assert Cell(2, floors(*values), vertices, ()).failing() == failing


def test_an_atom_that_may_lie_beyond_a_wall_is_no_vertex():
    corners = Vertex((arb(1), arb(0))), Vertex((arb(0), arb(1)))
    near_wall = Vertex((arb(0.5, 1e-9), arb(0.5, 1e-9)), frozenset({0, 1}))
    cell = Cell(2, floors(0, 0, 0), corners, ((near_wall, near_wall.chances),))
    assert [part.vertices.count(near_wall) for part in cell.halves(0, 1, F(1, 2), BUDGET)] == [0, 0]


def test_the_allowance_of_a_split_rounds_up():
    # The new coefficient is 2 (1 - t), which is below 1 for most of this ball.
    assert split_floors(floors(0, 2), 2, 1, 0, 1, arb(0.5 + 2**-21, 2**-21), BUDGET)[0] == 0
