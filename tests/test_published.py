from fractions import Fraction as F

import pytest

import minimax as mm
from benchmarks import tables
from benchmarks.sections import growth

ROWS = tables.read(tables.DOCS)
TWO = tables.Series("Experts", "2", "experts:2", (1, 2, 3))


@pytest.mark.parametrize(
    "series", tables.SERIES, ids=lambda series: f"{series.table}, {series.column}"
)
def test_cheap_published_rows_are_reproduced(series):
    for n in (2, 3):
        fresh, saved = series.solve(n), ROWS[series.place(n)]
        assert F(saved["lower"]) <= fresh.upper and fresh.lower <= F(saved["upper"])


def test_the_page_shows_just_what_the_csv_holds(tmp_path):
    tables.write(ROWS, tmp_path)
    assert tables.read(tmp_path) == ROWS
    page = (tables.DOCS / "values.md").read_text(encoding="utf-8")
    assert (tmp_path / "values.md").read_text(encoding="utf-8") == page
    assert page.count(f" {tables.MARK} |") == sum(row["verified"] == "yes" for row in ROWS.values())


def test_only_what_was_checked_is_marked(monkeypatch):
    def verify(solution, **limits):
        if solution.n == 2:
            raise mm.LimitError("too slow")

    monkeypatch.setattr(mm, "verify", verify)
    assert [row["verified"] for row in tables.compute(TWO, set(), 60, 60)] == ["yes", "no", "no"]
    assert [row["n"] for row in tables.compute(TWO, {TWO.place(2)}, 60, 60)] == [1, 3]
    assert tables.compute(TWO, set(), 1e-9, 60) == []
    assert [row["n"] for row in tables.compute(TWO, set(), 60, 60, {TWO.place(3)})] == [1, 2]


def test_a_check_that_fails_stops_the_run(monkeypatch):
    def verify(solution, **limits):
        raise mm.CertificateError("wrong")

    monkeypatch.setattr(mm, "verify", verify)
    with pytest.raises(mm.CertificateError):
        tables.compute(TWO, set(), 60, 60)


def test_a_kept_row_gives_way_only_to_a_verified_one_that_agrees():
    place = TWO.place(1)
    kept = ROWS[place] | {"lower": "0", "upper": "1", "verified": "no"}
    rows = {place: kept}
    tables.merge(rows, kept | {"lower": "1/4"})
    assert rows[place] == kept
    with pytest.raises(SystemExit, match="does not meet"):
        tables.merge(rows, kept | {"lower": "2", "upper": "3", "verified": "yes"})
    tables.merge(rows, checked := kept | {"lower": "1/3", "verified": "yes"})
    assert rows[place] == checked


def test_a_benchmark_and_its_baseline_compute_the_same():
    job = next(growth.jobs())
    assert job.ours().total.exact == job.baseline()()
