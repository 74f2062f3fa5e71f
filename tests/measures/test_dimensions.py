import itertools
import random

import pytest

import minimax as mm
from tests import naive

P = mm.problems
DIMENSIONS = [mm.vc_dimension, mm.littlestone_dimension]


def shatters(rows, points):
    return len({tuple(f[x] for x in points) for f in rows}) == 2 ** len(points)


def naive_littlestone(rows):
    depths = [0]
    for x in range(len(rows[0])):
        parts = [[f for f in rows if f[x] == y] for y in {f[x] for f in rows}]
        if len(parts) > 1:
            depths.append(1 + sorted(map(naive_littlestone, parts))[-2])
    return max(depths)


def depth(tree, rows):
    """Of a complete binary tree, every path of which some row must fit."""
    assert rows
    if tree is None:
        return 0
    left, right = (
        depth(below, [f for f in rows if f[tree.point] == y]) for y, below in tree.branches.items()
    )
    assert left == right
    return left + 1


@pytest.mark.parametrize("seed", range(8))
def test_vc_dimension_against_the_definition(seed):
    game = naive.random_class(seed, points=5, size=2 + 3 * seed)
    found = mm.vc_dimension(game)
    subsets = (xs for size in range(6) for xs in itertools.combinations(range(5), size))
    assert found == max(len(xs) for xs in subsets if shatters(game.hypotheses, xs))
    assert len(found.witness) == found and shatters(game.hypotheses, found.witness)


@pytest.mark.parametrize("labels", [2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_littlestone_dimension_against_the_definition(seed, labels):
    game = naive.random_class(seed, points=5, labels=labels, size=2 + 3 * seed)
    found = mm.littlestone_dimension(game)
    assert found == naive_littlestone(game.hypotheses) == depth(found.witness, game.hypotheses)
    assert mm.littlestone_dimension(game, memory_limit=2000) == found  # with hardly any memo


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_repeats_and_names_change_nothing(dimension):
    rows = naive.random_class(0, points=5, size=14).hypotheses
    disguised = [["ab"[y] for y in (*f[::-1], f[0], 0)] for f in rows * 2]
    assert dimension(disguised) == dimension(rows) > 1
    assert dimension([["a", "a"]]) == dimension([[0, 1]]) == 0


def test_dimensions_of_the_catalogue():
    assert [dimension(P.all_functions(200)) for dimension in DIMENSIONS] == [200, 200]
    assert [dimension(P.thresholds(100)) for dimension in DIMENSIONS] == [1, 6]


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_limits(dimension):
    draw = random.Random(0)
    rows = [[draw.randrange(2) for _ in range(20)] for _ in range(50)]
    with pytest.raises(mm.LimitError, match=r"time_limit.*smaller class"):
        dimension(rows, time_limit=1e-9)
    with pytest.raises(mm.LimitError, match=r"memory_limit.*smaller class"):
        dimension(rows, memory_limit=10)


@pytest.mark.parametrize("dimension", DIMENSIONS)
@pytest.mark.parametrize("given", [None, 3, "01", [], [[0], [0, 1]], [[0.5]], P.prediction()])
def test_what_is_no_class(dimension, given):
    with pytest.raises(mm.InputError):
        dimension(given)


def test_the_vc_dimension_needs_two_labels():
    with pytest.raises(mm.InputError, match="3 labels"):
        mm.vc_dimension([[0, 1, 2]])
