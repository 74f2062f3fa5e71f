import datetime
from fractions import Fraction as F

import openpyxl
import pandas as pd
import pytest
import xlwt

import minimax as mm

ROWS = [["Way", "dry", "wet"], ["walk", 0, 1.234], ["bus", "1/3", -2]]
GAME = mm.Problem([[0, "1.234"], ["1/3", -2]], decisions=["walk", "bus"], outcomes=["dry", "wet"])


def write(path, **sheets):
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    sheet.write(i, j, cell)
        book.save(path)
        return path
    engine = {".xlsx": "openpyxl", ".ods": "odf"}[path.suffix]
    with pd.ExcelWriter(path, engine=engine) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_sheet_is_chosen_by_name_or_announced(suffix, tmp_path):
    path = write(tmp_path / f"book.{suffix}", About=[["Read me"]], Trips=ROWS, Other=[[7]])
    with pytest.warns(UserWarning, match="'Trips' was read"):
        assert mm.read_table(path) == GAME
    assert mm.read_table(path, sheet="trips") == mm.read_table(f"{path}#Trips") == GAME
    assert mm.read_table(path, sheet="3").loss == ((7,),)
    with pytest.raises(mm.InputError, match="'About', 'Trips', 'Other'"):
        mm.read_table(path, sheet="Fares")


def test_signals_may_be_on_another_sheet(tmp_path):
    path = write(tmp_path / "book.xlsx", Trips=ROWS, Seen=[[0, 1], ["no", "no"]])
    game = mm.read_table(path, sheet="Trips", feedback=f"{path}#Seen")
    assert game.feedback == ((0, 1), ("no", "no"))


def test_the_decimal_mark_applies_only_to_typed_text(tmp_path):
    path = write(tmp_path / "book.xlsx", Sheet=[[1.234, "1.000,5", True]])
    assert mm.read_table(path).loss == ((F("1.234"), F("1000.5"), 1),)


def test_a_sheet_that_is_named_for_gains_warns(tmp_path):
    with pytest.warns(UserWarning, match="'Profits', but it was read as losses"):
        mm.read_table(write(tmp_path / "book.xlsx", Profits=ROWS))


@pytest.mark.parametrize(
    ("cell", "cause"), [(datetime.date(2026, 1, 2), "looks like a date"), ("=1+1", "is empty")]
)
def test_a_cell_without_a_number_is_named(cell, cause, tmp_path):
    path = write(tmp_path / "book.xlsx", Sheet=[[None] * 3, *ROWS, ["taxi", 1, cell]])
    with pytest.raises(mm.InputError, match=f"line 5: .*'taxi', column 'wet'.*{cause}"):
        mm.read_table(path)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_truncated_workbook_is_refused(suffix, tmp_path):
    path = write(tmp_path / f"book.{suffix}", Trips=ROWS)
    path.write_bytes(path.read_bytes()[:700])
    with pytest.raises(mm.InputError, match="nor a workbook"):
        mm.read_table(path)


def test_a_far_cell_is_refused_before_the_sheet_is_filled(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(mm.LimitError, match="XFD1048576"):
        mm.read_table(tmp_path / "book.xlsx")
