"""What comes out: strategies, totals, files, and what a limit leaves."""

import re
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure

import minimax as mm
from minimax.cli import workers
from minimax.online.partial_feedback import solve as partial_feedback
from minimax.statistical.iid import solve as iid


@pytest.fixture(autouse=True)
def walk(run):
    Path("walk.csv").write_text("decision,dry,wet\nwalk,0,3\nride,1,0\n")


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_show_prints_the_rule_and_the_prior_by_label(run):
    shown = lines(run("iid walk.csv -n 1 --show"))
    assert "player state walk ride" in shown
    assert "learner dry=1, wet=0 16/25 9/25" in shown
    assert "weight dry wet" in shown


def test_json_carries_the_strategies_in_full(run):
    (found,) = run("iid walk.csv -n 3 --show --json")
    solution = mm.iid_value(mm.read_table("walk.csv"), 3)
    assert [F(row["ride"]) for row in found["strategies"]] == [
        row["ride"] for row in solution.table()
    ]
    assert [(F(atom["weight"]), F(atom["distribution"]["wet"])) for atom in found["prior"]] == [
        (weight, wet) for weight, (_, wet) in solution.prior
    ]
    assert re.search(r"/\d{9}", str(found["strategies"]))
    assert not re.search(r"\d{9}", run("iid walk.csv -n 3 --show").split("Strategies")[1])


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("seq walk.csv -n 1", "learner 1"),
        ("seq walk.csv -n 2 --deterministic", "adversary 2"),
        ("seq bandit:2 -n 2", "learner 2"),
        ("compare walk.csv -n 1", "Strategies for V^iid"),
        ("pac thresholds:2 -n 1 --epsilon 1/4", "weight"),
        ("verify proof.json", "adversary 1"),
    ],
)
def test_every_command_with_strategies_shows_them(run, line, wanted):
    run("seq walk.csv -n 1 --save proof.json")
    assert any(shown.startswith(wanted) for shown in lines(run(f"{line} --show")))
    assert "'player': 'learner'" in str(run(f"{line} --show --json"))


def test_exact_values_that_are_irrational(run):
    shown = lines(run("iid prediction -n 1,3 --exact --latex v.tex --csv v.csv --save v{n}.json"))
    assert shown[2:] == ["1 1/8", "3 (6√3 − 9)/16 (0.08701905284)"]
    assert r"$\frac{6\sqrt{3} - 9}{16}$" in Path("v.tex").read_text()
    assert pd.read_csv("v.csv")["polynomial"][1] == "(-27, 288, 256)"
    assert "(6√3 − 9)/16" in run("verify v3.json")
    for command in ("iid", "sweep --kind iid"):
        (row,) = run(f"{command} prediction -n 3 --exact --json")
        assert (row["polynomial"], row["exact"]) == ([-27, 288, 256], None)


@pytest.fixture
def stalls(monkeypatch):
    """Makes V^iid stall at n = 2 with the given slack above its value."""
    real = iid.SOLVER

    def stall(slack):
        def solve(question, width, budget):
            *_, last = real.solve(question, width, budget)
            yield replace(last, upper=last.upper + F(slack) * (question.n == 2))

        monkeypatch.setattr(iid, "SOLVER", replace(real, solve=solve))

    return stall


@pytest.mark.parametrize(
    ("slack", "iid_status", "compare_status"),
    [("1e-6", 0, 0), ("1e-2", 3, 0), ("1", 3, 3)],
    ids=["short of the aim", "too wide to return", "too wide to decide"],
)
def test_without_a_tolerance_a_wide_interval_is_marked(
    run, stalls, slack, iid_status, compare_status
):
    stalls(slack)
    for command in ("iid", "sweep --kind iid"):
        run(f"{command} walk.csv -n 2,1", iid_status)
        assert ["wide" in line for line in lines(run.out)[2:]] == [True, False]
    rows = run("compare walk.csv -n 2,1 --json", compare_status)
    assert [row["iid"].get("wide") for row in rows] == [True, None]
    assert rows[0]["verdict"] == ("undecided" if compare_status else "proved")


def test_a_tolerance_that_is_missed_ends_the_command(run, stalls):
    stalls("1e-6")
    run("iid walk.csv -n 1,2,3 --tol 1e-8 --csv rows.csv", 3)
    _, stopped = lines(run.out)[2:]
    assert stopped.startswith("2 in [0.") and stopped.endswith("] (proved before a limit)")
    assert list(pd.read_csv("rows.csv")["status"]) == ["ok", "limit"]
    run("sweep walk.csv --kind iid -n 2 --tol 1e-8", 3)
    assert "(proved before a limit)" in run.out
    (row,) = run("compare walk.csv -n 2,1 --tol 1e-8 --json", 3)
    assert (row["iid"]["status"], row["verdict"]) == ("limit", "proved")


def test_a_heading_says_per_round_and_a_long_fraction_has_its_decimal(run):
    assert lines(run("seq walk.csv -n 4 --save proof.json"))[::2] == [
        "n V^seq per round total regret",
        "4 81/256 (0.31640625) 81/64",
    ]
    assert "per round" in run("verify proof.json") and "per round" in run("sweep walk.csv -n 1")
    assert "V^seq per round" in run("compare walk.csv -n 1")
    assert lines(run("iid prediction -n 1 --scale total"))[0] == "n V^iid n * V^iid"


@pytest.mark.slow
def test_several_processes_give_what_one_gives(run):
    line = "compare walk.csv -n 1-3 --show --json"
    assert run(f"{line} --jobs 2") == run(line)
    assert "--memory-limit" in run("iid experts:5 -n 1,900 --tol 0.1 --jobs 2", 3)
    assert lines(run.out)[2].startswith("1 ")


def test_finished_rows_reach_the_files_after_a_limit(run):
    run("seq bandit:2 -n 1,2,60 --csv rows.csv --latex rows.tex --plot rows.svg", 3)
    assert list(pd.read_csv("rows.csv")["exact"]) == ["1/2", "3/8"]
    assert "$3/8$" in Path("rows.tex").read_text()
    assert Path("rows.svg").exists()


@pytest.mark.parametrize("command", ["seq", "sweep"])
def test_finished_rows_reach_the_file_after_ctrl_c(run, monkeypatch, command):
    real = partial_feedback.SOLVER

    def interrupted(question, *rest):
        if question.n == 3:
            raise KeyboardInterrupt
        return real.solve(question, *rest)

    monkeypatch.setattr(partial_feedback, "SOLVER", replace(real, solve=interrupted))
    assert run(f"{command} bandit:2 -n 1-3 --csv rows.csv", 130) == "minimax: interrupted.\n"
    assert "3/8" in run.out
    assert list(pd.read_csv("rows.csv")["exact"]) == ["1/2", "3/8"]


def test_compare_writes_its_values_in_the_order_that_it_prints_them(run):
    run("compare prediction -n 2,1 --csv rows.csv")
    rows = pd.read_csv("rows.csv")
    assert list(zip(rows["n"], rows["kind"])) == [(2, "iid"), (2, "seq"), (1, "iid"), (1, "seq")]


def test_with_no_result_an_old_file_stays(run):
    Path("rows.csv").write_text("old")
    run("seq bandit:2 -n 60 --csv rows.csv", 3)
    assert Path("rows.csv").read_text() == "old"


@pytest.mark.parametrize(
    "line",
    [
        "seq g1.csv -n 1 --save g{n}.csv",
        "seq g1.csv -n 1-2 --efg g{n}.csv",
        "seq g1.csv -n 1 --csv link.csv",
        "seq walk.csv -n 1 --feedback g1.csv --latex ./g1.csv",
        "iid walk.csv -n 1 --distributions weather.csv --save weather.csv",
        "seq walk.csv -n 1-2 --save out{n} --csv out2",
        "solve g1.csv --losses --save g{n}.csv",
        "sweep walk.csv g1.csv -n 1 --csv g1.csv",
        "sweep walk.csv -n 1 --output out --csv out",
    ],
)
def test_no_file_of_the_command_is_overwritten(run, line):
    table = Path("walk.csv").read_text()
    Path("g1.csv").write_text(table)
    Path("weather.csv").write_text("dry,wet\n1/2,1/2\n")
    Path("link.csv").symlink_to("g1.csv")
    assert "would overwrite" in run(line, 2)
    assert Path("g1.csv").read_text() == table


def test_a_picture_that_fails_midway_costs_neither_the_old_one_nor_the_table(run, monkeypatch):
    def fail(figure, stream, **_):
        stream.write(b"half")
        raise RuntimeError("'xelatex' not found\nand a long log")

    monkeypatch.setattr(Figure, "savefig", fail)
    Path("old.pgf").write_text("old")
    errors = run("seq walk.csv -n 1-2 --plot old.pgf --csv rows.csv", 2)
    assert "Cannot draw old.pgf: 'xelatex' not found." in errors
    assert Path("old.pgf").read_text() == "old"
    assert len(pd.read_csv("rows.csv")) == 2


def test_values_past_the_range_of_floats(run):
    Path("huge.csv").write_text("0,1e400\n1e400,0\n")
    (row,) = run("sweep huge.csv -n 1 --json")
    assert (row["value"], F(row["exact"])) == (None, F(10**400, 2))
    assert "bug" not in run("seq huge.csv -n 1-2 --plot huge.png", 2)


def test_a_sweep_for_a_paper(run):
    text = run(
        "sweep experts:2 experts:3 -n 1,4 --scale sqrt --output rows.csv --csv scaled.csv "
        "--latex rows.tex --wide --digits 3 --plot rows.pdf"
    )
    assert lines(text)[0] == "problem n total regret / sqrt(n)"
    assert lines(text)[3] == "experts:2 4 3/8"
    assert r"4 & $0.375$ & $0.562$ \\" in Path("rows.tex").read_text()
    assert pd.read_csv("rows.csv")["exact"][1] == "3/16"
    assert pd.read_csv("scaled.csv")["exact"][1] == "3/8"
    assert Path("rows.pdf").read_bytes().startswith(b"%PDF")


def test_seq_takes_a_scale(run):
    assert lines(run("seq experts:2 -n 4 --scale sqrt"))[2] == "4 3/16 3/4 3/8"
    (row,) = run("seq experts:2 -n 4 --scale total --json")
    assert (row["exact"], row["scale"]) == ("3/4", "total")


def test_a_sweep_spells_its_reasons_as_flags_and_ignores_a_default(run):
    run("sweep bandit:3 -n 60", 3)
    assert "--memory-limit" in run.out
    assert "1/8" in run("sweep prediction -n 1 --kind iid --adversary adaptive")


def test_there_are_no_more_workers_than_the_system_takes(monkeypatch):
    assert workers.count(10**12, tasks=5) == 5
    monkeypatch.setattr("sys.platform", "linux")
    assert workers.count(64, tasks=100) == 64
    monkeypatch.setattr("sys.platform", "win32")
    assert workers.count(64, tasks=100) == 61
