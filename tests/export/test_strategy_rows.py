import itertools
import re
from collections import Counter
from fractions import Fraction as F

import pandas as pd
import pytest
from matplotlib.figure import Figure

import minimax as mm
from minimax.base.budget import Budget
from minimax.cli.fitting import fitted
from minimax.core.estimation import EstimationProblem
from minimax.export.strategy_rows import STATE_COLUMNS, sheets
from minimax.export.strategy_rows.states import most_ranges, states_text
from tests.samples import SAMPLES

P = mm.problems
TRIAL = P.treatment_choice((0, 0.05))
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


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
@pytest.mark.parametrize("proper", [False, True], ids=["improper", "proper"])
def test_a_class_with_feedback_lists_both_players(proper, adversary):
    game = P.thresholds(2, proper=proper).with_feedback("apple")
    solution = mm.seq_value(game, 2, adversary=adversary, realizable=True)
    rows = solution.table(merged=False)
    assert {(row["player"], row["round"]) for row in rows} == set(
        itertools.product(["learner", "adversary"], [1, 2])
    )
    first = solution.learner([])
    assert plays(rows[0]) == (first if proper else first[0] + first[1])
    with pytest.raises(mm.InputError, match="needs a table"):
        mm.game_graph(solution)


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


def readings(text):
    """Every state that a reader may take a text for, who reads two ranges as a rectangle."""
    for state in text.split(" | "):
        ranges = []
        for part in state.split(", "):
            ends = [None if end == "out" else F(end) for end in part.split("=")[1].split("..")]
            ranges.append(ends if len(ends) == 1 else range(int(min(ends)), int(max(ends)) + 1))
        yield from itertools.product(*ranges)


@pytest.mark.parametrize(
    "solve",
    [
        pytest.param(lambda: mm.minimax_risk(TRIAL, 10, tol=1e-4), id="trial"),
        pytest.param(lambda: mm.iid_value(P.prediction(3), 7, tol=1e-2), id="counts"),
        pytest.param(lambda: mm.seq_value(P.experts(3), 7, randomized=False), id="gaps"),
    ],
)
def test_a_merged_row_has_one_reading(solve):
    solution = solve()
    width = len(next(readings(solution.table()[0]["state"])))
    true = {}
    for row in solution.table(merged=False):
        turn, cells = (row.pop("player"), row.pop("round", None)), tuple(row.values())
        true[turn, cells[:width]] = cells[width:]
    read = [
        (((row["player"], row.get("round")), state), plays(row))
        for row in solution.table()
        for state in readings(row["state"])
    ]
    assert Counter(item for item in read if item[0] in true) == Counter(true.items())
    assert any(".." in row["state"] for row in solution.table())


def test_a_range_skips_no_gap_that_is_not_whole():
    states = [{"walk": gap} for gap in (0, 1, 2)]
    assert states_text(states, most_ranges(states)) == "walk=0..2"
    assert ".." not in states_text(states, most_ranges([*states, {"walk": F(1, 2)}]))


def test_unmerged_rows_have_a_column_of_numbers_for_each_count_or_gap():
    solution = mm.iid_value(WALK, 9)
    frame = pd.DataFrame(solution.table(merged=False))
    assert list(frame.select_dtypes("number")) == ["count dry", "count wet"]
    assert list(frame["ride"]) == [
        solution.learner(["wet"] * wet + ["dry"] * (9 - wet))[1] for wet in range(10)
    ]
    frame = pd.DataFrame(mm.seq_value(WALK, 3).table(merged=False))
    assert list(frame.select_dtypes("number")) == ["round", "gap walk", "gap ride"]


def test_a_state_and_a_play_never_share_a_column():
    problem = mm.DecisionProblem(
        [[0, 1], [1, 0]],
        [["3/4", "1/4"], ["1/4", "3/4"]],
        actions=["a", "b"],
        observations=["b", "a"],
    )
    first, _ = mm.minimax_risk(problem, 1).table(merged=False)
    assert first == {"player": "learner", "state b": 1, "state a": 0, "a": 1, "b": 0}


def sheets_of(solution, most=None):
    return sheets(solution._question, solution._strategies, Budget(), most)


@pytest.mark.parametrize("sizes", [(10, 10), (3, 7), (2, 0)], ids=str)
def test_the_cutoffs_of_a_trial_are_its_rule(sizes):
    solution = mm.minimax_risk(TRIAL, sizes, tol=1e-4)
    (sheet,) = sheets_of(solution)
    assert [row[0] for row in sheet.rows] == list(map(str, range(sizes[0] + 1)))
    for x, (_, old, new, *lots) in enumerate(sheet.rows):
        read = [(old, 1), (new, 0), *re.findall(r"at (.*?): 0 with chance ([^ ,]+)", "".join(lots))]
        chances = {}
        for counts, chance in read:
            for first, last in re.findall(r"(\d+)(?: to (\d+))?", counts):
                chances |= dict.fromkeys(range(int(first), int(last or first) + 1), F(chance))
        assert chances == {
            y: pytest.approx(solution.learner([(sizes[0] - x, x), (sizes[1] - y, y)])[0], abs=1e-6)
            for y in range(sizes[1] + 1)
        }


def test_a_rule_that_needs_only_the_difference_is_said_in_a_sentence():
    def key(rule):
        return sheets_of(mm.worst_risk(TRIAL, rule, (3, 4), tol=0.1))[0].key

    def by_lead(counts):
        lead = counts[1][1] - counts[0][1]
        return (F(1, 4), F(3, 4)) if lead == 1 else int(lead > 1)

    assert key(by_lead).endswith(
        ": at -3 to 0 choose 0; at 1 choose 0 with chance 1/4, else 1; at 2 to 4 choose 1."
    )
    assert "Only" not in key(lambda counts: int(counts[1][1] > 2))


def test_a_class_is_shown_under_its_own_names():
    game = mm.SupervisedProblem(
        [["no", "no"], ["no", "yes"], ["yes", "yes"]],
        points=["low", "high"],
        names=["never", "late", "always"],
    )
    solution = mm.seq_value(game, 2, realizable=True)
    learner, _ = sheets_of(solution)
    assert learner.header == ["player", "round", "state", "low", "high"] and "yes" in learner.key
    chances = [str(yes) for _, yes in solution.learner([("low", "no")])]
    assert ["learner", "2", "alive: never, late", *chances] in learner.rows


@pytest.mark.parametrize("game", [P.experts(3), P.apple_tasting()], ids=["gaps", "histories"])
def test_a_glance_walks_only_the_first_rounds(game):
    solution = mm.seq_value(game, 4)
    for start, whole in zip(sheets_of(solution, most=2), sheets_of(solution)):
        assert whole.is_whole and not start.is_whole
        assert start.rows == whole.rows[: len(start.rows)] != whole.rows


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_of_solution_is_shown_and_drawn(name):
    solution = SAMPLES[name]()
    assert len(solution.table(merged=False)) >= len(solution.table())
    for sheet in sheets_of(solution, most=500):
        lines, _ = fitted(sheet, 80)
        assert len(lines) > 2 and max(map(len, lines)) <= 80
    if any(row["player"] == "learner" for row in solution.table()):
        assert mm.plots.strategy(solution, ax=Figure().add_subplot()).has_data()
