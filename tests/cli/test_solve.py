import re
from pathlib import Path

import pandas as pd
import pytest


@pytest.mark.parametrize(
    ("flags", "value", "rows"),
    [
        ("--gains --deterministic", "7", {"Small": "1"}),
        ("--gains --deterministic --regret", "6", {"Medium": "1"}),
        ("--losses --deterministic", "9", {"Small": "1"}),
        ("--gains --regret", "39/8", {"Medium": "13/16", "Large": "3/16"}),
        ("--gains --deterministic --rows Medium,Large", "4", {"Medium": "1"}),
        ("--gains --deterministic --columns High", "20", {"Large": "1"}),
    ],
)
def test_criteria(run, flags, value, rows):
    found = run(f"solve plans.csv {flags} --json")
    assert list(found) == ["lower", "upper", "exact", "rows", "columns"]
    assert (found["lower"], found["upper"], found["exact"]) == (value, value, value)
    assert found["rows"] == rows


def test_both_strategies_are_given_by_label(run):
    assert run("solve plans.csv --gains --regret --json")["columns"] == {
        "Low": "3/8",
        "High": "5/8",
    }
    text = " ".join(run("solve plans.csv --gains --regret --deterministic").split())
    assert text.startswith("Value: 6, the least regret") and "Savage" in text
    assert "Medium 1" in text and "High 1" in text and "Small" not in text


def test_it_insists_on_gains_or_losses(run):
    assert "--gains" in run("solve plans.csv", 2)
    assert not run.out
    with pytest.raises(SystemExit, match="2"):
        run("solve plans.csv --gains --losses")


def test_a_game_file_and_the_catalogue_settle_it(run):
    Path("game.nfg").write_text('NFG 1 R "g" { "A" "B" } { 2 2 }\n\n0 0 1 -1 3 -3 0 0\n')
    assert run("solve game.nfg --json")["exact"] == "3/4"
    assert run("solve prediction --json")["exact"] == "1/2"
    assert "not a table" in run("solve square_loss", 2)


def test_a_sheet_of_a_workbook(run):
    plans = pd.read_csv("plans.csv", index_col=0)
    with pd.ExcelWriter("book.xlsx") as book:
        plans.to_excel(book, sheet_name="Old")
        (plans * 2).to_excel(book, sheet_name="New")
    assert run("solve book.xlsx --gains --sheet New --json")["exact"] == "14"
    assert "overwrite" in run("solve book.xlsx#New --gains --save book.xlsx", 2)


def test_its_certificate_verifies(run):
    run("solve plans.csv --gains --regret --deterministic --save proof.json")
    assert run("verify proof.json --json")["exact"] == "6"


def test_a_long_fraction_has_its_decimal(run):
    Path("stall.csv").write_text("Plan,Low,High\nTea,1000,7000\nIce,9000,-4000\n")
    assert run("solve stall.csv --gains").startswith("Value: 67000/19 (3526.315789), ")


@pytest.mark.parametrize("command", ["solve t.csv", "compare t.csv -n 1"])
def test_advice_can_be_pasted(run, command):
    Path("t.csv").write_text("Sky,Chance,Bake 5,-5 (it's cold)\ndry,1/2,3,0\nwet,1/2,0,1\n")
    readings = run(f"{command} --gains", 2).partition(" Say ")[2].split(", or ")
    assert len(readings) == 3
    for reading in readings:
        flags = re.split(" if | to ", reading)[0]
        run(f"{command} --gains {flags}")


def test_every_command_asks_about_gains(run):
    assert "--gains if more is better, or --losses" in run("compare stall.csv -n 1", 2)


def test_the_cells_and_the_encoding_can_be_given(run):
    Path("t.csv").write_bytes("1;2\nПлан;Сухо;Дождь\nЗонт;1;2\nПешком;0;5\n".encode("koi8-r"))
    found = run("solve t.csv --losses --deterministic --encoding koi8-r --cells A2:C4 --json")
    assert (found["exact"], found["rows"]) == ("2", {"Зонт": "1"})


@pytest.mark.parametrize(
    "arguments",
    [
        "plans.csv --prior 0.6,2/5",
        "plans.csv --prior 60%,40%",
        "belief.csv --prior belief",
        "belief.csv --prior Belief --rows Small:Large",
        "across.csv --prior Belief --transpose",
    ],
)
def test_a_prior_gives_the_bayes_choice(run, arguments):
    Path("belief.csv").write_text(Path("plans.csv").read_text() + "Belief,60,40\n")
    pd.read_csv("belief.csv", index_col=0).T.to_csv("across.csv")
    assert run(f"solve {arguments} --gains --json") == {
        **dict.fromkeys(["lower", "upper", "exact"], "8"),
        "rows": {"Medium": "1"},
        "columns": {"Low": "3/5", "High": "2/5"},
        "expected": {"Small": "39/5", "Medium": "8", "Large": "22/5"},
        "perfect_information": "21/5",
    }


def test_the_value_of_information_is_the_least_expected_regret(run):
    text = run("solve plans.csv --losses --prior 1/2,1/2 --regret --save proof.json")
    assert " ".join(text.split()).startswith(
        "Value: 11/2, the least expected regret under the prior. Bayes choice: Large. "
        "Value of perfect information: 11/2."
    )
    assert "Small 13/2 Medium 15/2 Large 11/2" in " ".join(text.split())
    assert run("verify proof.json --json")["exact"] == "11/2"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("plans.csv --gains --prior 0.5,0.4", "sums to 9/10"),
        ("plans.csv --gains --prior 1", "for each of ('Low', 'High')"),
        ("plans.csv --gains --prior Odds", "--prior has 'Odds', which is not among"),
        ("plans.csv --gains --prior High", "--transpose"),
        ("prediction --prior Odds", "must be numbers"),
    ],
    ids=["sum", "length", "label", "column", "catalogue"],
)
def test_a_bad_prior_is_refused(run, arguments, cause):
    assert cause in run(f"solve {arguments}", 2)


def test_a_class_takes_feedback_by_name(run):
    found = run("seq thresholds.csv --class --feedback bandit --realizable -n 1 --json")
    assert found == run("seq thresholds:3 --feedback bandit --realizable -n 1 --json")
