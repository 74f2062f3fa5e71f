import pickle
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.measures import naive

P = mm.problems


def on_trees(game, n, **options):
    return mm.verify(mm.rademacher(game, n, kind="sequential", **options))


@pytest.mark.parametrize("seed", range(12))
def test_the_value_and_the_tree_against_the_definition(seed):
    rows = naive.random_rows(seed, functions=3 + seed % 4)
    n = 1 + seed % 4
    found = on_trees(mm.Problem(rows, gains=seed % 2 == 1), n)
    assert found == naive.on_worst_tree(rows, n) == naive.on_tree(rows, [0, 1, 2], found.witness, n)


@pytest.mark.parametrize(
    "game", [P.experts(3), P.experts(4), P.thresholds(4).to_table()], ids=["three", "four", "class"]
)
def test_the_tree_is_carried_through_symmetries(game):
    rows = [row for d, row in zip(game.decisions, game.loss) if d in game.reference]
    found = on_trees(game, 6)
    assert found == naive.on_tree(rows, game.outcomes, found.witness, 6)


def test_three_experts():
    found = on_trees(P.experts(3), 4)
    assert found == F(17, 64)
    assert pickle.loads(pickle.dumps(found)).witness.point == found.witness.point


def test_the_table_lists_the_tree():
    found = on_trees(P.thresholds(3), 2, of="hypotheses")
    rows = [(row["state"], *list(row)[3:]) for row in found.table()]
    assert rows == [("start", "1"), ("after -", "2"), ("after +", "0")]


def test_an_oversized_job_is_refused_with_its_size():
    with pytest.raises(mm.LimitError, match=r"about [\d,e]+ states"):
        mm.rademacher(mm.Problem(naive.random_rows(0, 8, 8)), 500, kind="sequential")
