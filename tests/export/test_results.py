import csv
import io
import math
from fractions import Fraction as F

import pandas as pd
import polars as pl
import pytest

import minimax as mm
from minimax.core.interval import Interval
from minimax.export.records import Record, records
from tests import naive


def test_names_stay_text_in_csv_and_latex():
    results = {"=1+1 \\input{x} $": [mm.iid_value(naive.BIT, n) for n in (1, 3)]}
    rows = list(csv.DictReader(io.StringIO(mm.to_csv(results))))
    assert [(row["problem"][:3], row["exact"]) for row in rows] == [("'=1", "1/8"), ("'=1", "")]
    latex = mm.to_latex(results)
    assert r"=1+1 \textbackslash{}input\{x\} \$" in latex
    assert "$[0.08701905" in latex


@pytest.mark.parametrize(
    "read",
    [
        pd.read_csv,
        lambda path: pd.read_csv(path, dtype=str),
        lambda path: pd.read_csv(path).convert_dtypes(),
        pl.read_csv,
    ],
)
@pytest.mark.parametrize(
    ("games", "horizons", "options"),
    [
        ({"=a": "bandit:2", "b": "bandit:3"}, [1, 5000], {}),
        ([naive.BIT], [1, 2], {"randomized": False}),  # names and bounds are read as integers
        (["bandit:3", mm.Problem([[1, 1]])], [60], {}),  # beside a gap, as floats
        (["prediction"], [1, 3], {"kind": "iid"}),  # no options, and one exact value
    ],
)
def test_a_file_that_was_read_back_gives_the_same_tables(games, horizons, options, read, tmp_path):
    rows = mm.sweep(games, horizons, output=tmp_path / "rows.csv", **options)
    frame = read(tmp_path / "rows.csv")
    for export in (mm.to_csv, mm.to_latex):
        assert sorted(export(frame).splitlines()) == sorted(export(rows).splitlines())


def test_a_bound_that_became_a_rounded_float_is_refused():
    (row,) = mm.sweep(["prediction"], [1])
    for bound in (0.1, 1e20):
        with pytest.raises(mm.InputError, match="dtype=str"):
            mm.to_latex([row | {"lower": bound, "upper": bound}])


def test_the_total_over_the_root_of_n_is_enclosed():
    for n in range(1, 10):
        solution = mm.seq_value(naive.BIT, n)
        (record,) = records(solution, "sqrt")
        assert record.bounds.lower**2 <= n * solution.exact**2 <= record.bounds.upper**2
        assert record.bounds.upper - record.bounds.lower < F(1, 10**29)
        assert (record.bounds.exact is not None) == (n in (1, 4, 9))


def test_a_negative_regret_is_scaled_outwards_too():
    solution = mm.seq_value(mm.Problem([[0], [1]], reference=[1]), 2)
    (record,) = records(solution, "sqrt")
    assert record.bounds.upper < 0
    assert record.bounds.upper**2 < 2 < record.bounds.lower**2


def test_totals_that_were_read_back_are_not_taken_for_values_per_round():
    rows = mm.sweep(["experts:2"], [3, 4])
    totals = pd.read_csv(io.StringIO(mm.to_csv(rows, scale="total")))
    assert list(totals["exact"]) == ["3/4", "3/4"]
    assert "Total regret" in mm.to_latex(totals)
    assert mm.to_csv(totals, scale="total") == mm.to_csv(rows, scale="total")
    assert mm.to_csv(totals, scale="per_round") == mm.to_csv(rows)


@pytest.mark.parametrize(
    ("scale", "factor", "heading"),
    [
        ("total", 4, r"$n\,\times$ value"),
        ("sqrt", 2, r"$\sqrt{n}\,\times$ value"),
        (lambda n: F(n, 3), F(4, 3), r"$f(n)\,\times$ value"),
    ],
    ids=["n", "root", "function"],
)
def test_a_value_on_a_sample_is_scaled(scale, factor, heading):
    solution = mm.minimax_risk(mm.problems.estimation("square"), 4)
    (row,) = csv.DictReader(io.StringIO(mm.to_csv(solution, scale=scale)))
    assert F(row["exact"]) == factor * F(1, 36)
    assert heading in mm.to_latex([row])


def test_a_rounded_factor_gives_no_exact_value_and_cannot_be_undone():
    for n in (2, 3, 5):  # the float of the root is above it at 2 and 5, and below it at 3
        (row,) = mm.sweep("experts:2", [n], scale=math.sqrt)
        value = mm.seq_value(naive.BIT, n).exact
        assert F(row["lower"]) ** 2 < n * value**2 < F(row["upper"]) ** 2
    with pytest.raises(mm.InputError, match="cannot be undone"):
        mm.to_csv([row], scale="total")


def test_sizes_that_differ_need_a_function():
    row = Record("trial", "risk", "", (2, 3), Interval(F(1), F(1))).row()
    assert records([row], sum)[0].bounds == 5
    with pytest.raises(mm.InputError, match="needs one n"):
        records([row], "sqrt")


def test_a_solution_that_was_not_checked_exports_as_such(tmp_path):
    mm.seq_value(naive.BIT, 2).save(tmp_path / "proof.json")
    claim = mm.load(tmp_path / "proof.json", check=False)
    (row,) = csv.DictReader(io.StringIO(mm.to_csv(claim, scale="total")))
    assert (row["status"], row["exact"], row["upper"]) == ("unchecked", "", "1/2")
    for text in (str(claim), repr(claim), str(claim.total), claim._repr_html_()):
        assert "(unchecked)" in text
    assert "$1/2$ (unchecked)" in mm.to_latex([row], wide=True)
    assert "unchecked" not in mm.to_latex(mm.load(tmp_path / "proof.json"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"results": 3}, "results has 3"),
        ({"results": "rows.csv"}, "results has 'rows.csv'"),
        ({"results": pd.DataFrame({"n": [1]})}, "rows of a sweep"),
        ({"path": 1}, "path is 1"),
        ({"scale": lambda n: "many"}, r"scale\(1\) is 'many'"),
        ({"scale": "all"}, "must be one of"),
        ({"digits": -1}, "digits is -1"),
        ({"digits": 10**9}, "at most 100"),
        ({"wide": "yes"}, "wide is"),
    ],
)
def test_a_wrong_argument_is_refused(arguments, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.to_latex(**{"results": mm.iid_value(naive.BIT, 1)} | arguments)
