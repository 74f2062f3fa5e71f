import copy
import functools
import itertools
import pickle
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive

P = mm.problems
DIMENSIONS = [mm.vc_dimension, mm.littlestone_dimension, mm.natarajan_dimension, mm.ds_dimension]
NO_CLASSES = {
    "none": None,
    "a number": 3,
    "text": "01",
    "empty": [],
    "ragged": [[0], [0, 1]],
    "a float": [[0.5]],
    "a table": P.prediction(),
}
randomized_dimension = functools.partial(mm.littlestone_dimension, randomized=True)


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
    assert [dimension(P.all_functions(200)) for dimension in DIMENSIONS[:3]] == [200] * 3
    assert (mm.ds_dimension(P.all_functions(5)), randomized_dimension(P.all_functions(5))) == (
        5,
        2.5,
    )
    assert [dimension(P.thresholds(40)) for dimension in DIMENSIONS] == [1, 5, 1, 1]


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_limits(dimension):
    draw = random.Random(0)
    rows = [[draw.randrange(2) for _ in range(20)] for _ in range(50)]
    with pytest.raises(mm.LimitError, match=r"time_limit.*smaller class"):
        dimension(rows, time_limit=1e-9)
    with pytest.raises(mm.LimitError, match=r"memory_limit.*smaller class"):
        dimension(rows, memory_limit=10)


@pytest.mark.parametrize("dimension", DIMENSIONS)
@pytest.mark.parametrize("given", NO_CLASSES.values(), ids=NO_CLASSES)
def test_what_is_no_class(dimension, given):
    with pytest.raises(mm.InputError):
        dimension(given)


@pytest.mark.parametrize("dimension", [mm.vc_dimension, randomized_dimension], ids=["VC", "RL"])
def test_some_dimensions_need_two_labels(dimension):
    with pytest.raises(mm.InputError, match="3 labels"):
        dimension([[0, 1, 2]])


def naive_randomized(rows):
    halves = ([[f for f in rows if f[x] == y] for y in (0, 1)] for x in range(len(rows[0])))
    return max((F(1 + sum(map(naive_randomized, two)), 2) for two in halves if all(two)), default=0)


def mean_depth(tree, rows):
    assert rows
    if tree is None:
        return 0
    parts = [(below, [f for f in rows if f[tree.point] == y]) for y, below in tree.branches.items()]
    return 1 + F(sum(mean_depth(*part) for part in parts), 2)


@pytest.mark.parametrize("seed", range(6))
def test_randomized_dimension_against_the_definition(seed):
    rows = naive.random_class(seed, points=5, size=1 + 2 * seed).hypotheses
    found = randomized_dimension(rows)
    assert found == naive_randomized(rows) == mean_depth(found.witness, rows) / 2


def test_known_randomized_dimensions():
    intervals = [[int(a <= x < b) for x in range(4)] for a in range(4) for b in range(a, 5)]
    singletons = [[int(x == f) for x in range(4)] for f in range(4)]
    assert [*map(randomized_dimension, [intervals, singletons])] == [F(27, 16), F(7, 8)]


def test_too_many_sets_of_hypotheses_are_refused():
    with pytest.raises(mm.LimitError, match=r"at least [\d,]+ sets of hypotheses"):
        randomized_dimension([[int(x == f) for x in range(200)] for f in range(200)])


@pytest.mark.parametrize(
    "dimension", [mm.littlestone_dimension, randomized_dimension], ids=["Ldim", "RL"]
)
def test_a_copy_keeps_the_witness(dimension):
    found = dimension(P.thresholds(7))
    for twin in (copy.copy(found), copy.deepcopy(found), pickle.loads(pickle.dumps(found))):
        assert (twin, twin.witness.point) == (found, found.witness.point)


def subsets(size):
    return [xs for count in range(size + 1) for xs in itertools.combinations(range(size), count)]


def has_every_combination(rows, pairs):
    return set(itertools.product(*pairs.values())) <= {tuple(f[x] for x in pairs) for f in rows}


def is_pseudo_cube(labellings):
    def differences(f):
        return [[x for x in range(len(f)) if f[x] != g[x]] for g in labellings]

    return all([x] in differences(f) for f in labellings for x in range(len(f)))


@pytest.mark.parametrize("seed", range(8))
def test_natarajan_dimension_against_the_definition(seed):
    rows = naive.random_class(seed, points=4, labels=3, size=3 + 6 * seed).hypotheses
    found = mm.natarajan_dimension(rows)
    assert found == max(
        len(xs)
        for xs in subsets(4)
        for pairs in itertools.product([(0, 1), (0, 2), (1, 2)], repeat=len(xs))
        if has_every_combination(rows, dict(zip(xs, pairs)))
    )
    assert len(found.witness) == found and has_every_combination(rows, found.witness)
    assert found <= mm.ds_dimension(rows) <= mm.littlestone_dimension(rows)


@pytest.mark.parametrize("seed", range(10))
def test_ds_dimension_against_the_definition(seed):
    rows = naive.random_class(seed, points=3, labels=3, size=9).hypotheses
    found = mm.ds_dimension(rows)
    assert found == max(
        len(xs)
        for xs in subsets(3)
        for fs in subsets(len(rows))[1:]
        if is_pseudo_cube({tuple(rows[f][x] for x in xs) for f in fs})
    )
    points, labellings = found.witness.points, set(found.witness.labellings)
    assert len(points) == found and is_pseudo_cube(labellings)
    assert set() < labellings <= {tuple(f[x] for x in points) for f in rows}


def on_side(rows, x, threshold, sign, alpha):
    return tuple(g for g in rows if 2 * sign * (g[x] - threshold) >= alpha)


def fat_shatters(rows, thresholds, alpha):
    if not thresholds or not rows:
        return bool(rows)
    (x, s), *rest = thresholds
    return all(fat_shatters(on_side(rows, x, s, sign, alpha), rest, alpha) for sign in (-1, 1))


@functools.cache
def naive_sequential_fat(rows, alpha):
    sides = (
        [on_side(rows, x, F(twice, 2), sign, alpha) for sign in (-1, 1)]
        for x in range(len(rows[0]))
        for twice in range(7)
    )
    depths = (1 + min(naive_sequential_fat(g, alpha) for g in two) for two in sides if all(two))
    return max(depths, default=0)


def fat_depth(tree, rows, alpha):
    assert rows
    if tree is None:
        return 0
    return 1 + min(
        fat_depth(below, on_side(rows, tree.point, tree.threshold, sign, alpha), alpha)
        for sign, below in tree.branches.items()
    )


@pytest.mark.parametrize("alpha", [1, 2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_fat_shattering_against_the_definition(seed, alpha):
    draw = random.Random(seed)
    rows = [[draw.randrange(4) for _ in range(3)] for _ in range(4 + 6 * seed)]
    found = mm.fat_shattering(mm.Problem(rows), alpha)
    assert found == max(
        len(xs)
        for xs in subsets(3)
        for twice in itertools.product(range(1, 6), repeat=len(xs))
        if fat_shatters(rows, [(x, F(s, 2)) for x, s in zip(xs, twice)], alpha)
    )
    assert len(found.witness) == found and fat_shatters(rows, list(found.witness.items()), alpha)
    rows = tuple(map(tuple, rows[:8]))
    on_trees = mm.fat_shattering(rows, alpha, sequential=True)
    assert on_trees == naive_sequential_fat(rows, alpha) == fat_depth(on_trees.witness, rows, alpha)


def test_the_margin_is_not_strict():
    assert [mm.fat_shattering([[0.1], [0.3]], alpha) for alpha in (0.2, 0.21)] == [1, 0]


def test_a_binary_class_is_measured_only_where_its_coding_does_not_matter():
    game = P.thresholds(7)
    assert [mm.fat_shattering(game, alpha, sequential=True) for alpha in (1, 3)] == [3, 0]
    with pytest.raises(mm.InputError, match="count as 0 and 1, or as -1 and 1"):
        mm.fat_shattering(game, 2)
    assert mm.fat_shattering(game.hypotheses, 2) == 0
    assert mm.fat_shattering(mm.SupervisedProblem([[-1], [1]]), 2) == 1


@pytest.mark.parametrize("alpha", [0, -1, True, "wide"])
def test_a_margin_is_a_positive_number(alpha):
    with pytest.raises(mm.InputError, match="alpha"):
        mm.fat_shattering([[0], [1]], alpha)
