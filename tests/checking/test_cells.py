import itertools
import math
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.checking import cells, histograms
from tests import naive

FREE = Budget()
HALF = F(1, 2)


def value(coefficients, degree, point):
    """The mean of the coefficient of the histogram, over all sequences of draws."""
    k, total = len(point), 0
    for draws in itertools.product(range(k), repeat=degree):
        place = histograms.histograms(k, degree)[tuple(map(draws.count, range(k)))]
        total += naive.likelihood(point, draws) * coefficients[place]
    return total


def drawn(size):
    draw = random.Random(size)
    return [F(draw.randint(-9, 9), draw.randint(1, 4)) for _ in range(size)]


@pytest.mark.parametrize(("k", "n"), [(1, 3), (2, 0), (3, 4), (5, 2)])
def test_histograms_are_in_lexicographic_order(k, n):
    every = [h for h in itertools.product(range(n + 1), repeat=k) if sum(h) == n]
    assert histograms.histograms(k, n) == {h: place for place, h in enumerate(every)}


def test_chances_leave_out_the_impossible():
    found = histograms.chances([F(1, 3), F(0), F(2, 3)], 2, budget=FREE)
    assert found == ({(2, 0, 0): 1, (1, 0, 1): 4, (0, 0, 2): 4}, 9)


def test_one_more_draw():
    point = F(1, 6), F(1, 3), F(1, 2)
    coefficients = histograms.one_more_draw(3, 2, lambda h, z: h[0] ** 2 * z, budget=FREE)
    squares = [h[0] ** 2 for h in histograms.histograms(3, 2)]
    assert value(coefficients, 3, point) == value(squares, 2, point) * naive.dot(point, range(3))


def test_each_cell_holds_the_same_polynomial():
    whole, inside = drawn(10), (F(1, 7), F(2, 7), F(4, 7))
    tree = (0, 2, F(1, 3)), (2, 1, HALF), None, None, None
    final = list(cells.leaves(whole, 3, 3, tree, located=True, budget=FREE))
    assert final[-1].vertices == ((F(2, 3), 0, F(1, 3)), (0, 1, 0), (0, 0, 1))
    for values, scale, vertices in final:
        point = [naive.dot(inside, coordinate) for coordinate in zip(*vertices)]
        assert value(values, 3, inside) == scale * value(whole, 3, point)


def test_a_fold_bounds_the_polynomial():
    whole = drawn(10)
    [(values, scale, _)] = cells.leaves(whole, 3, 3, ((0, 2, None), None), budget=FREE)
    for x, y, z in naive.grid(3, 4):
        assert scale * value(whole, 3, (x, y, z)) <= value(values, 3, (y, x + z))


def test_rounding_goes_up_and_gives_way_to_an_exact_maximum():
    # The chance of 5 heads in 15 tosses, over 7, peaks where the tree splits it.
    coefficients = [F(h == (10, 5), 7) for h in histograms.histograms(2, 15)]
    peak = math.comb(15, 5) * F(2**10, 7 * 3**15)
    tree = (0, 1, F(1, 3)), *[(0, 1, F(1, 999)), None] * 3, None, None
    assert cells.maximum(coefficients, 2, 15, tree, peak, budget=FREE) == peak
    assert 0 < cells.maximum(coefficients, 2, 15, tree, F(0), budget=FREE) - peak < F(1, 2**250)


def random_tree(draw, k, depth, moves=(HALF,)):
    if depth == 0 or k == 1:
        return (None,)
    t = draw.choice(moves)
    step = (*draw.sample(range(k), 2), t)
    if t is None:
        return step, *random_tree(draw, k - 1, depth - 1, moves)
    return step, *random_tree(draw, k, depth - 1, moves), *random_tree(draw, k, depth - 1, moves)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("spread", [F(1), F(1, 2**59), F(0)], ids=["apart", "near ties", "ties"])
def test_rough_bounds_do_not_change_the_maximum(seed, spread):
    draw, k, degree = random.Random(seed), 2 + seed % 3, 1 + seed % 5
    moves = (HALF,) * 6 + (None, F(1, 3)) * (seed % 2)
    tree = random_tree(draw, k, 6, moves)
    whole = [
        F(7 - 14 * (seed % 2), 3) + spread * c for c in drawn(len(histograms.histograms(k, degree)))
    ]
    final = cells.leaves(whole, k, degree, tree, budget=FREE)
    exact = max(F(cell.values.max(), cell.scale) for cell in final)
    assert cells.maximum(whole, k, degree, tree, F(-99), budget=FREE) == exact
    # Below the floor the bound need not be sharp, but it is still a bound.
    assert exact <= cells.maximum(whole, k, degree, tree, F(99), budget=FREE) <= exact + 1e-15


@pytest.mark.parametrize("t", [HALF, F(1, 3)], ids=["halved", "split elsewhere"])
def test_rough_cells_are_rounded_up_and_by_little(t):
    whole, tree = drawn(15), random_tree(random.Random(0), 3, 5, [t])
    exact = cells.leaves(whole, 3, 4, tree, located=True, budget=FREE)
    allowance = max(map(abs, whole)) * (5 * 4 + 1) / 2**61
    for rough, cell in zip(cells.rough_leaves(whole, 3, 4, tree, budget=FREE), exact, strict=True):
        assert rough.vertices == cell.vertices
        excess = rough.values * F(1, rough.scale) - cell.values * F(1, cell.scale)
        assert excess.min() >= 0 and excess.max() <= allowance


def test_the_largest_rough_coefficients_do_not_overflow():
    for sign in (1, -1):
        final = cells.rough_leaves([sign] * 3, 2, 2, ((0, 1, HALF), None, None), budget=FREE)
        assert {F(value, cell.scale) for cell in final for value in cell.values} == {sign}


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ((None, None), "more steps than cells"),
        (((0, 2, HALF), None, None), "names no edge of its cell"),
        (((-1, 0, HALF), None, None), "names no edge of its cell"),
        (((1, 1, HALF), None, None), "one vertex twice"),
        (((0, 1, None), None), "a fold is not allowed"),
        (((0, 1, F(0)), None, None), "outside its edge"),
        (((0, 1, F(3, 2)), None, None), "outside its edge"),
        (((0, 1, HALF), None), "do not cover"),
        ((), "do not cover"),
    ],
)
def test_a_damaged_tree(tree, message):
    with pytest.raises(mm.CertificateError, match=message):
        list(cells.leaves([0, 1, 0], 2, 2, tree, located=True, budget=FREE))


@pytest.mark.parametrize(
    ("keys", "sizes", "message"),
    [
        ([(0, 1)], [1], "or there is one too many"),
        ([(0, 1), (1, 0), (2, 0)], [1], "or there is one too many"),
        ([(0, 1), (1, 0)], range(10**9), "or there is one too many"),
        ([(0, 1), (2, 0)], [1], "another key has its place"),
    ],
)
def test_a_table_with_the_wrong_histograms(keys, sizes, message):
    with pytest.raises(mm.CertificateError, match=message):
        histograms.check_histograms(dict.fromkeys(keys), 2, sizes, budget=FREE)


@pytest.mark.parametrize(
    "work",
    [
        lambda budget: histograms.histograms(3, 777, budget),
        lambda budget: histograms.chances([HALF, HALF], 2, budget=budget),
        lambda budget: histograms.one_more_draw(2, 2, lambda h, z: z, budget=budget),
        lambda budget: cells.maximum([0, 1, 0], 2, 2, (None,), F(0), budget=budget),
    ],
)
def test_the_time_limit_is_kept(work):
    with pytest.raises(mm.LimitError, match="time_limit"):
        work(Budget(Limits(seconds=-1)))
