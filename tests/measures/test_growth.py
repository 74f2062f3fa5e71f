import itertools
import random
from fractions import Fraction as F

import networkx as nx
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.measures.colouring import fewest_colours, members
from tests import naive

P = mm.problems


def labellings(rows, points):
    return len({tuple(f[x] for x in points) for f in rows})


def naive_sequential(rows, n):
    if not rows or not n:
        return int(bool(rows))
    return max(
        sum(naive_sequential([f for f in rows if f[x] == y], n - 1) for y in (0, 1))
        for x in range(len(rows[0]))
    )


def leaves(tree, rows, depth):
    assert rows and depth >= 0
    if tree is None:
        return 1
    parts = [(below, [f for f in rows if f[tree.point] == y]) for y, below in tree.branches.items()]
    return sum(leaves(below, part, depth - 1) for below, part in parts)


def random_rows(seed, functions, points, values):
    draw = random.Random(seed)
    return [[draw.randrange(values) for _ in range(points)] for _ in range(functions)]


@pytest.mark.parametrize("labels", [2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_growth_against_the_definition(seed, labels):
    rows = naive.random_class(seed, points=6, labels=labels, size=1 + 3 * seed).hypotheses
    for n in range(8):
        found = mm.growth(rows, n)
        samples = itertools.combinations_with_replacement(range(6), n)
        assert (
            found == max(labellings(rows, xs) for xs in samples) == labellings(rows, found.witness)
        )
        assert len(found.witness) <= n


@pytest.mark.parametrize("seed", range(8))
def test_sequential_growth_against_the_definition(seed):
    draw = random.Random(seed)
    rows = [[int(draw.random() < 0.25) for _ in range(5)] for _ in range(1 + 3 * seed)]
    for n in range(5):
        found = mm.growth(rows, n, sequential=True)
        assert found == naive_sequential(rows, n) == leaves(found.witness, rows, n)


def test_a_class_that_meets_sauers_bound_is_quick():
    assert mm.growth(P.thresholds(127), 7) == 8
    assert mm.growth(P.thresholds(127), 7, sequential=True) == 128
    singletons = [[int(x == f) for x in range(60)] for f in range(60)]
    assert mm.growth(singletons, 9, sequential=True) == 10
    assert (
        mm.growth(P.all_functions(99), 70)
        == mm.growth(P.all_functions(99), 70, sequential=True)
        == 2**70
    )


def test_sequential_growth_needs_two_labels():
    with pytest.raises(mm.InputError, match="3 labels"):
        mm.growth([[0, 1, 2]], 2, sequential=True)


def test_too_many_sets_of_points_are_refused():
    rows = random_rows(0, 300, 60, 3)
    with pytest.raises(mm.LimitError, match="at least 50,063,860 sets of 6 points"):
        mm.growth(rows, 6)
    with pytest.raises(mm.LimitError, match="at least 50,063,860 sets of 6 points"):
        mm.covering_number(rows, 6, 0)


def naive_cover(rows, xs, radius):
    """Whole values need only centres on the grid of halves."""
    centres = itertools.product([F(twice, 2) for twice in range(9)], repeat=len(xs))
    balls = {
        frozenset(
            i
            for i, g in enumerate(rows)
            if all(abs(g[x] - c) <= radius for x, c in zip(xs, centre))
        )
        for centre in centres
    }
    unions = {frozenset()}
    for size in itertools.count(1):
        unions = {union | ball for union in unions for ball in balls}
        if frozenset(range(len(rows))) in unions:
            return size


@pytest.mark.parametrize("radius", [0, F(1, 2), 1], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_covering_number_against_the_definition(seed, radius):
    rows = random_rows(seed, 4 + seed, 3, 5)
    for n in range(3):
        found = mm.covering_number(mm.Problem(rows), n, radius)
        assert found == max(
            naive_cover(rows, xs, radius) for xs in itertools.combinations(range(3), n)
        )
        points, centres = found.witness.points, found.witness.centres
        assert len(centres) == found == naive_cover(rows, points, radius)
        for g in rows:
            assert any(all(abs(g[x] - c) <= radius for x, c in zip(points, own)) for own in centres)


@pytest.mark.parametrize(
    ("graph", "colours"),
    [
        (nx.cycle_graph(7), 3),
        (nx.petersen_graph(), 3),
        (nx.mycielski_graph(4), 4),
        (nx.wheel_graph(6), 4),
    ],
    ids=["odd cycle", "Petersen", "Groetzsch", "wheel"],
)
def test_graphs_that_need_more_colours_than_a_clique(graph, colours):
    neighbours = [sum(1 << u for u in graph[v]) for v in sorted(graph)]
    classes = fewest_colours(neighbours, 0, Budget())
    assert len(classes) == colours and sum(classes) == 2 ** len(graph) - 1
    assert not any(neighbours[v] & own for own in classes for v in members(own))


def test_a_radius_is_not_negative():
    with pytest.raises(mm.InputError, match="radius"):
        mm.covering_number([[0], [1]], 1, -1)
