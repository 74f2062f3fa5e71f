"""Entries far outside the range of floats, and jobs past their limits."""

import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.online.full_information.states import Layers
from minimax.online.full_information.symmetries import Reduced
from tests.naive import LOPSIDED
from tests.references import fraction_game, histogram_recursion

EXPONENTS = [5, 9, 14, 16, 18, 19, 30, 33, 89, 91, 100, 150, 300, 308, 316, 324, 400]


def reference(game, n):
    return histogram_recursion(game.loss, n, fraction_game, game.reference)


@pytest.mark.parametrize("exponent", [10, 89, 91, 100, 400])
def test_a_huge_comparator_that_is_never_played(exponent):
    huge = 10**exponent
    game = mm.Problem([[1, 4, 2], [3, 2, 3], [5, 3, 0], [5, 1, 4], [huge] * 3], reference=[4])
    assert mm.verify(mm.seq_value(game, 2)).exact == F(49, 19) - huge


@pytest.mark.parametrize("exponent", [20, 100, 400])
def test_rows_that_differ_far_below_the_precision_of_floats(exponent):
    base = [[1, 0, 0, 0]] * 4 + [[0, 1, 1, 1]]
    small = [[4, 0, 2, 4], [4, 5, 0, 5], [3, 1, 5, 3], [5, 3, 1, 1], [0, 0, 0, 0]]
    game = mm.Problem(
        [[a + F(s, 10**exponent) for a, s in zip(*rows)] for rows in zip(base, small)]
    )
    assert mm.verify(mm.seq_value(game, 3, time_limit=60)).total.exact == reference(game, 3)


def wild_game(draw):
    """Near ties or mixed sizes, perhaps with a row that is never played, at any scale."""
    rows, columns = draw.randint(2, 4), draw.randint(2, 4)

    def power():
        return F(10) ** (draw.choice([-1, 1]) * draw.choice(EXPONENTS))

    if draw.random() < 0.6:
        kinds = [[draw.randint(0, 1) for _ in range(columns)] for _ in range(2)]
        unit = power()
        table = [[a + unit * draw.randint(0, 5) for a in draw.choice(kinds)] for _ in range(rows)]
    else:
        sizes = [1, 1, power(), power()]
        table = [
            [draw.choice(sizes) * draw.randint(-2, 5) for _ in range(columns)] for _ in range(rows)
        ]
    if draw.random() < 0.5:
        table.append([10 ** draw.choice(EXPONENTS)] * columns)
    return mm.Problem(table, reference=draw.sample(range(len(table)), draw.randint(1, len(table))))


def solve_and_verify(seed):
    draw = random.Random(seed)
    game, n = wild_game(draw), draw.randint(1, 3)
    expected = reference(game, n)
    assert mm.verify(mm.seq_value(game, n)).total.exact == expected
    mm.verify(mm.seq_value(game, n, randomized=False))
    largest = max(abs(cell) for row in game.loss for cell in row) or 1
    for tol in (largest / 10**9, F(1, 10**9)):
        rough = mm.seq_value(game, n, tol=tol)
        assert rough.total.lower <= expected <= rough.total.upper <= rough.total.lower + n * tol
        mm.verify(rough)


@pytest.mark.parametrize("seed", range(20))
def test_wild_games(seed):
    solve_and_verify(seed)


@pytest.mark.slow
def test_many_wild_games():
    for seed in range(20, 500):
        solve_and_verify(seed)


def test_the_layers_of_a_long_game_count_as_memory():
    """There are only some hundred states, but each round lists its own."""
    game = Reduced.of(mm.seq_value(LOPSIDED, 1)._question.table, Budget())
    with pytest.raises(mm.LimitError, match="The job needs about"):
        Layers(game, [10**6], 200, False, Budget(Limits(memory=1e6)))


def test_a_growing_game_is_refused_from_its_first_rounds():
    with pytest.raises(mm.LimitError, match="The job needs about"):
        mm.seq_value(mm.problems.experts(6), 2000, memory_limit=1e9)


def test_many_comparators_with_symmetries_and_long_entries():
    """Such states are too long for an integer key."""
    first = [0, 10**30, 1, 0, 3]
    rows = [first[i:] + first[:i] for i in range(5)]
    game = mm.Problem(rows + [row[::-1] for row in rows])
    assert mm.verify(mm.seq_value(game, 3)).total.exact == reference(game, 3)


def test_long_arithmetic_gives_the_same_in_the_smallest_pieces(monkeypatch):
    monkeypatch.setattr("minimax.numerics.integers._PIECE_WORK", 1)
    for seed in range(4):
        solve_and_verify(seed)
