import shutil
import subprocess
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.core.interval import Interval
from minimax.export.latex import escaped
from minimax.export.records import Record
from tests import naive


def body(table):
    lines = [line for line in table.splitlines() if line.endswith(r" \\")]
    return [line.removesuffix(r" \\").split(" & ") for line in lines]


@pytest.mark.parametrize(
    ("lower", "upper", "digits", "cell"),
    [
        ("1/3", "1/3", 4, "$0.3333$"),
        ("1/4", "1/4", 4, "$0.2500$"),
        ("0.123451", "0.123459", 4, "$0.1235$"),
        ("0.02625", "0.02654", 4, "$0.026$"),
        ("0.09", "0.11", 4, "$0.10$"),
        ("0.07", "0.16", 4, r"$[0.07,\ 0.16]$"),
        ("0.99996", "1.00004", 4, "$1.0000$"),
        ("-0.00001", "0.00001", 3, "$0.000$"),
        ("-2/3", "-2/3", 2, "$-0.67$"),
        ("12345.6", "12345.7", 0, "$12346$"),
        ("1/3", "1/3", 40, "$0." + "3" * 40 + "$"),
        ("1", "3", 2, r"$[1,\ 3]$"),
    ],
)
def test_only_proved_digits_are_written(lower, upper, digits, cell):
    record = Record("game", "seq", "", 1, Interval(F(lower), F(upper)))
    assert body(mm.to_latex([record], digits=digits))[1][-1] == cell


def test_a_wide_table_has_a_line_for_each_n_and_a_column_for_each_game():
    rows = mm.sweep(["experts:2", "bandit:3"], [60, 1])
    assert body(mm.to_latex(rows, wide=True, scale="total", digits=2)) == [
        ["$n$", "experts:2", "bandit:3"],
        ["1", "$0.50$", "$0.67$"],
        ["60", "$3.08$", "-- (limit)"],
    ]


def test_a_wide_table_tells_its_columns_apart_and_drops_no_value():
    solutions = [
        mm.iid_value(naive.BIT, 3),
        mm.seq_value(naive.BIT, 3),
        mm.seq_value(naive.BIT, 3, randomized=False),
        mm.seq_value(mm.Problem([[0, 2], [2, 0]]), 3),
    ]
    header, line = body(mm.to_latex({"bits": solutions}, wide=True))
    assert line == ["3", "$0.087019$", "$1/4$", "$2/3$", "$1/2$"]
    assert len(set(header)) == 5
    assert "iid" in header[1]
    assert "deterministic" in header[3]


@pytest.mark.parametrize("wide", [False, True], ids=["long", "wide"])
@pytest.mark.parametrize("digits", [None, 2])
def test_a_row_that_hit_a_limit_shows_its_interval_and_a_mark(wide, digits):
    record = Record("game", "seq", "", 1, Interval(F("0.1234"), F("0.1251")))
    row = record.stopped_by(mm.LimitError("too slow")).row()
    assert body(mm.to_latex([row], wide=wide, digits=digits))[1][-1] == r"$[0.123,\ 0.126]$ (limit)"


@pytest.mark.parametrize("wide", [False, True], ids=["long", "wide"])
def test_a_value_per_round_says_so(wide):
    solution = mm.seq_value(naive.BIT, 2)
    assert "per round" in mm.to_latex(solution, wide=wide)
    assert "per round" not in mm.to_latex(solution, wide=wide, scale="total")
    assert "per round" not in mm.to_latex(mm.iid_value(naive.BIT, 1), wide=wide)


def test_a_game_of_the_catalogue_is_headed_by_its_name():
    solutions = [mm.seq_value(mm.problems.experts(k), 1) for k in (2, 3)]
    assert body(mm.to_latex(solutions, wide=True))[0] == ["$n$", "experts:2", "experts:3"]


def test_greek_and_signs_become_commands():
    assert escaped("ε ≤ 1 marché") == r"\ensuremath{\varepsilon} \ensuremath{\leq} 1 marché"
    assert "U+96E8" in escaped("雨") and "雨" in escaped("雨")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_compiles_any_name(tmp_path):
    codes = [*range(0x500), *range(0x2000, 0x2300), 0x96E8, 0xDCE9, 0xFEFF, 0x1F600]
    names = ["".join(map(chr, codes[i : i + 32])) for i in range(0, len(codes), 32)]
    solution = mm.seq_value(mm.Problem([[0, 10**400], [1, 0]]), 2)
    results = dict.fromkeys([*names, "[a]", "*", "x²³"], solution)
    mm.to_latex(results, tmp_path / "long.tex")
    few = dict.fromkeys(["ε ≤ 1", "[b]", "雨"], mm.seq_value(naive.BIT, 2))
    mm.to_latex(few, tmp_path / "wide.tex", wide=True, scale="sqrt", digits=3)
    mm.to_latex(few, tmp_path / "root.tex", scale=lambda n: n**0.25)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\begin{document}\input{long}\input{wide}\input{root}\end{document}"
    )
    run = subprocess.run(
        ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"],
        cwd=tmp_path,
        capture_output=True,
    )
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-1000:]
