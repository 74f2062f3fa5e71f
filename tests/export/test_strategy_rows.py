from fractions import Fraction as F

import pandas as pd
import pytest

import minimax as mm
from minimax.core.estimation import EstimationProblem
from minimax.export.strategy_rows import STATE_COLUMNS
from tests.samples import SAMPLES

P = mm.problems
WALK = mm.Problem([[0, 3], [1, 0]], decisions=["walk", "ride"], outcomes=["dry", "wet"])


def plays(row):
    return tuple(value for key, value in row.items() if key not in STATE_COLUMNS)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_of_solution_has_a_table(name):
    solution = SAMPLES[name]()
    rows = solution.table()
    assert len(pd.DataFrame(rows)) == len(rows) > 0
    distinct = {
        (row["player"], row.get("round"), *list(row.items())[-len(plays(row)) :]) for row in rows
    }
    assert len(distinct) == len(rows)
    if not isinstance(solution.problem, mm.ConvexProblem | EstimationProblem):
        assert all(sum(plays(row)).denominator == 1 <= sum(plays(row)) for row in rows)


def test_a_sample_has_a_row_for_its_counts_and_equal_plays_merge():
    rows = mm.iid_value(P.prediction(), 7).table()
    assert rows == [
        {"player": "learner", "state": "0=7..4, 1=0..3", "0": 1, "1": 0},
        {"player": "learner", "state": "0=3..0, 1=4..7", "0": 0, "1": 1},
    ]


def test_an_online_game_has_a_row_for_each_round_and_gaps():
    solution = mm.seq_value(WALK, 3)
    rows = {(row["player"], row["round"], row["state"]): row for row in solution.table()}
    after_dry = rows["learner", 2, "walk=0, ride=1"]
    assert (after_dry["walk"], after_dry["ride"]) == solution.learner(["dry"])
    (after_wet,) = [
        row for key, row in rows.items() if key[:2] == ("adversary", 2) and "walk=3" in key[2]
    ]
    assert plays(after_wet) == solution.adversary([("walk", "wet")])


def test_partial_feedback_lists_only_histories_that_can_occur():
    solution = mm.seq_value(P.apple_tasting(), 2)
    second = [row for row in solution.table() if row["player"] == "learner" and row["round"] == 2]
    assert sum(row["state"].count("after") for row in second) == 3


def test_a_matrix_game_has_one_row_for_each_player():
    assert mm.matrix_game(WALK).table() == [
        {"player": "learner", "walk": F(1, 4), "ride": F(3, 4)},
        {"player": "adversary", "dry": F(3, 4), "wet": F(1, 4)},
    ]


def test_labels_that_read_alike_get_columns_of_their_own():
    game = mm.Problem([[0, 1, 1], [1, 0, 1], [1, 1, 0]], decisions=[1, "1", "state"])
    assert list(mm.matrix_game(game).table()[0]) == ["player", "1", "'1'", "'state'"]


def test_a_table_that_cannot_fit_is_refused_and_a_notebook_still_shows_the_value():
    solution = mm.iid_value(P.all_functions(200), 20)
    with pytest.raises(mm.LimitError, match="rows"):
        solution.table()
    assert "call table()" in solution._repr_html_()
