import math
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.measures import naive

P = mm.problems
KINDS = ["worst", "iid", "sequential"]
INTERVALS = mm.SupervisedProblem(
    [[int(a <= x < b) for x in range(4)] for a in range(4) for b in range(a, 5)]
)
SINGLETONS = mm.SupervisedProblem([[int(x == f) for x in range(4)] for f in range(4)])


@pytest.mark.parametrize("seed", range(8))
def test_samples_against_the_definition(seed):
    rows = naive.random_rows(seed, functions=2 + seed % 3, points=4)
    rows = [[*row, 5, 1 - row[0]] for row in rows]  # a constant column, and a mirrored one
    game, n = mm.Problem(rows), 1 + seed % 4
    worst = mm.verify(mm.rademacher(game, n))
    assert worst == naive.on_worst_sample(rows, n) == naive.on_sample(rows, worst.witness)
    sample = [4, 5, 0, 2, 2][: n + 1]
    given = mm.verify(mm.rademacher(game, n + 1, sample=sample))
    assert given == naive.on_sample(rows, sample)
    assert given.witness == tuple(sorted(sample))
    chances = [F(count, 12) for count in (1, 0, 2, 3, 2, 4)]
    drawn = mm.verify(mm.rademacher(game, 2, distribution=chances))
    assert drawn == naive.on_distribution(rows, chances, 2)


@pytest.mark.parametrize("seed", range(6))
def test_the_worst_distribution_is_attained_and_not_beaten(seed):
    rows = naive.random_rows(seed, functions=5)
    found = mm.verify(mm.rademacher(mm.Problem(rows), 3, kind="iid"))
    assert found.upper - found.lower <= F(1, 10**6)
    assert found.lower == naive.on_distribution(rows, found.witness, 3)
    grid = [(F(a, 3), F(b, 3), F(3 - a - b, 3)) for a in range(4) for b in range(4 - a)]
    assert max(naive.on_distribution(rows, point, 3) for point in grid) <= found.upper


@pytest.mark.parametrize("tol", [1e-3, 1e-9, 1e-16])
def test_the_worst_distribution_to_any_width(tol):
    found = mm.verify(mm.rademacher(P.experts(3), 4, kind="iid", tol=tol))
    assert F(13, 54) == found.lower <= found.upper <= F(13, 54) + F(tol)


def test_an_interior_maximum_has_no_exact_proof():
    with pytest.raises(mm.LimitError, match="No exact value") as stopped:
        mm.rademacher(P.experts(3), 4, kind="iid", tol=0)
    assert stopped.value.partial.lower == F(13, 54)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("rows", "value"),
    [([[0, 1], [1, 0]], F(3, 16)), ([[0, 3], [1, 0]], F(9, 16)), ([[1, 2]], 0), ([[1], [1]], 0)],
    ids=["one bit", "lopsided", "one function", "twins"],
)
def test_known_values_of_tables(kind, rows, value):
    assert mm.verify(mm.rademacher(mm.Problem(rows), 4, kind=kind)).exact == value


@pytest.mark.parametrize(
    ("game", "worst", "sequential"),
    [
        (P.thresholds(7), F(1, 3), F(1, 2)),
        (INTERVALS, F(11, 24), F(1, 2)),
        (SINGLETONS, F(7, 24), F(1, 3)),
    ],
    ids=["thresholds", "intervals", "singletons"],
)
def test_known_values_of_classes(game, worst, sequential):
    for of, factor in [("losses", 1), ("hypotheses", 2)]:
        assert mm.rademacher(game, 3, of=of) == factor * worst
        assert mm.rademacher(game, 3, of=of, kind="sequential") == factor * sequential


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", [55, 62, 70])
@pytest.mark.parametrize("size", [1, 100, 10**30], ids=["small", "past int8", "past int64"])
def test_long_numbers_do_not_wrap(kind, n, size):
    mean_walk = F(sum(math.comb(n, j) * abs(n - 2 * j) for j in range(n + 1)), 2**n)
    game = mm.Problem([[0, size], [1, 0]])
    assert mm.verify(mm.rademacher(game, n, kind=kind)).exact == size * mean_walk / (2 * n)


def test_only_the_comparators_count_and_a_dominated_one_does():
    rows = [[2, 1], [5, 5], [90, 0]]
    assert mm.rademacher(mm.Problem(rows, reference=[0, 1]), 1) == 2


def test_more_labels_are_the_numbers_that_they_are():
    rows = [[0, 5], [2, 0], [5, 2]]
    game = mm.SupervisedProblem(rows, points=["left", "right"])
    found = mm.rademacher(game, 3, of="hypotheses", sample=["left", "right", "left"])
    assert found == naive.on_sample(rows, [0, 1, 0])


def test_few_functions_on_many_points_are_quick():
    game = mm.Problem([[0] * 60, list(range(60))])
    assert (
        0
        < mm.rademacher(game, 60, sample=range(60)).exact
        < mm.rademacher(game, 60, sample=[59] * 60)
    )


def test_it_has_a_table_but_no_learner():
    found = mm.rademacher(P.prediction(), 2)
    assert [row["player"] for row in found.table()] == ["adversary"]
    with pytest.raises(mm.InputError, match="no learner"):
        found.learner([])


REFUSALS = {
    "no of": (P.thresholds(2), {}, "factor of 2"),
    "unknown of": (P.thresholds(2), {"of": "labels"}, "'losses' or 'hypotheses'"),
    "hypotheses of a table": (P.prediction(), {"of": "hypotheses"}, "no hypotheses"),
    "words": (mm.SupervisedProblem([["a"], ["b"], ["c"]]), {"of": "hypotheses"}, "numbers"),
    "convex": (P.log_loss(), {}, "finitely many"),
    "unknown kind": (P.prediction(), {"kind": "best"}, "worst, iid, sequential"),
    "short sample": (P.prediction(), {"sample": [0]}, "1 item, but n is 2"),
    "unknown outcome": (P.prediction(), {"sample": [0, 7]}, "not among the outcomes"),
    "both": (P.prediction(), {"sample": [0, 1], "distribution": [1, 0]}, "not both"),
    "sample on trees": (P.prediction(), {"sample": [0, 1], "kind": "sequential"}, "leave out"),
    "law on trees": (P.prediction(), {"distribution": [1, 0], "kind": "sequential"}, "leave out"),
    "no distribution": (P.prediction(), {"distribution": [1, 1]}, "sum to 1"),
}


@pytest.mark.parametrize(("game", "options", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_question_gets_the_reason(game, options, reason):
    with pytest.raises(mm.InputError, match=reason):
        mm.rademacher(game, 2, **options)


@pytest.mark.parametrize(
    "options",
    [{}, {"kind": "iid"}, {"sample": range(40)}, {"distribution": [F(1, 40)] * 40}],
    ids=["worst", "iid", "sample", "distribution"],
)
def test_an_oversized_job_is_refused_with_its_size(options):
    with pytest.raises(mm.LimitError, match=r"about [\d,e]+ (samples|sums|terms)"):
        mm.rademacher(P.thresholds(40), 40, of="hypotheses", **options)


def test_too_many_terms_are_refused_even_if_they_fit_in_memory():
    with pytest.raises(mm.LimitError, match=r"about [\d,e]+ terms"):
        mm.rademacher(P.experts(3), 500)
