"""Files that could be taken for another game, and what the command asks about them."""

from pathlib import Path

import pandas as pd
import pytest

import minimax as mm

PLANS = "Plan,Low,High\nA,10,50\nB,20,30\n"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        pytest.param(
            "Plan,Low,High\nA,$10,$50\nB,$20,$30\nOutlook,30%,70%", "--rows", id="percent"
        ),
        pytest.param(PLANS + "Odds,0.3,0.7", "--rows", id="odds"),
        pytest.param(PLANS + "Total all plans,35,80", "--rows", id="stale total"),
        pytest.param("Plan,Low,High,Std Dev\nA,10,50,9\nB,20,30,5", "--columns", id="spread"),
        pytest.param("Plan,ID,Low,High\nA,7,10,50\nB,3,20,30", "--columns", id="ID"),
        pytest.param("State \\ Decision,A,B\nLow,10,20\nHigh,50,30", "--transpose", id="corner"),
    ],
)
def test_a_doubt_is_asked_about_and_its_first_advice_gives_the_clean_game(run, text, advice):
    Path("table.csv").write_text(text)
    line = "solve table.csv --gains --deterministic"
    assert advice in run(line, 2)
    given = {"--rows": "--rows A:B", "--columns": "--columns Low:High"}.get(advice, advice)
    assert run(f"{line} {given} --json")["rows"] == {"B": "1"}


@pytest.mark.parametrize("corner", ["Money won", "ROI", "P&L", "netprofit", "Sales"])
def test_more_words_speak_of_gains(run, corner):
    Path("table.csv").write_text(PLANS.replace("Plan", corner))
    assert "--gains" in run("seq table.csv -n 1", 2)


def test_aligned_columns_may_have_labels_of_several_words(tmp_path):
    path = tmp_path / "table.txt"
    path.write_text("Plan  Low demand  High demand\nSmall plant  10  50\nBig plant    20  30\n")
    labels = {"decisions": ["Small plant", "Big plant"], "outcomes": ["Low demand", "High demand"]}
    assert mm.read_table(path) == mm.Problem([[10, 50], [20, 30]], **labels)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("pac umbrella.csv -n 1 --epsilon 1/4 --losses", "--agnostic"),
        ("pac umbrella.csv -n 1 --epsilon 1/4", "--agnostic"),
        ("dimensions stall.csv", "--class"),
        ("compare thresholds.csv -n 1", "--class"),
    ],
)
def test_a_table_is_not_taken_for_a_class_nor_a_class_for_a_table(run, line, advice):
    assert advice in run(line, 2)


def test_a_frames_column_of_names_is_not_taken_for_a_point(run):
    with pytest.raises(mm.InputError, match="index_col=0"):
        mm.SupervisedProblem(pd.read_csv("thresholds.csv"))
    assert mm.growth(pd.read_csv("thresholds.csv", index_col=0), 1) == 2
