"""``--show`` and ``--strategies``."""

import os
import re
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest
from rich.cells import cell_len

import minimax as mm

LONG = "雨の日は歩く" * 12


def listing(text):
    return text[text.index("Strategies") :].splitlines()


@pytest.mark.parametrize("width", [None, 60], ids=["a pipe", "a terminal"])
@pytest.mark.parametrize(
    "line",
    [
        "seq experts:4 -n 5",
        "seq thresholds:7 -n 2 --realizable",
        "risk treatment_choice:0,0.05 -n 10 --tol 1e-3",
        "iid long.csv -n 2 --tol 1e-3",
    ],
)
def test_what_is_shown_fits(run, monkeypatch, line, width):
    Path("long.csv").write_text(f"decision,{LONG},wet\n{LONG},0,3\nride,1,0\n", encoding="utf-8")
    monkeypatch.setattr("shutil.get_terminal_size", lambda: os.terminal_size((width or 200, 24)))
    monkeypatch.setattr("sys.stdout.isatty", lambda: width is not None)
    lines = listing(run(f"{line} --show"))
    assert max(map(cell_len, lines)) <= (width or 100) and len(lines) < 110


def test_a_long_table_shows_its_start_and_a_file_holds_the_rest(run):
    shown = run("risk treatment_choice -n 45 --tol 1e-3 --show --strategies rule.txt")
    assert "--strategies FILE.txt" in shown and not re.search(
        r"(?m)^45 ", "\n".join(listing(shown))
    )
    rule = Path("rule.txt").read_text().partition("Prior")[0]
    assert re.findall(r"(?m)^(\d+) ", rule) == list(map(str, range(46)))
    assert "--strategies" not in run("risk treatment_choice -n 3 --tol 1e-3 --show")


def test_a_row_that_loses_some_states_says_so(run):
    shown = run("iid prediction:4 -n 6 --tol 0.1 --show")
    assert "..." in shown.split() and "only the start" in shown


def test_a_csv_file_has_a_row_for_each_state_and_labels_stay_text(run):
    Path("walk.csv").write_text("decision,dry,wet\nwalk,0,3\n=ride,1,0\n")
    run("iid walk.csv -n 1,3 --strategies rule.csv")
    frame = pd.read_csv("rule.csv", dtype=str).query("n == '3'")
    rows = mm.iid_value(mm.read_table("walk.csv"), 3).table(merged=False)
    assert list(map(F, frame["'=ride"])) == [row["=ride"] for row in rows]
    assert list(frame["count wet"]) == ["0", "1", "2", "3"]
    assert "would overwrite" in run("iid walk.csv -n 1 --strategies walk.csv", 2)


@pytest.mark.parametrize("problem", ["estimation:square", "treatment_choice"])
def test_a_statistical_problem_has_a_rule_and_counts(run, problem):
    shown = run(f"risk {problem} -n 2 --tol 1e-3 --show")
    assert "rule" in shown and "counts" in shown and not re.search("learner|state", shown)
