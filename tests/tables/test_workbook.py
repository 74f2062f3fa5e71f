import datetime
from fractions import Fraction as F

import openpyxl
import pandas as pd
import pytest
import xlwt
from odf import opendocument, table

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
def test_a_sheet_is_chosen_by_name_or_asked_for(suffix, tmp_path):
    path = write(tmp_path / f"book.{suffix}", About=[["Read me"]], Trips=ROWS, Other=[[7]])
    with pytest.raises(mm.InputError, match=r"Say sheet='Trips' .*, or sheet='Other' "):
        mm.read_table(path)
    assert mm.read_table(write(tmp_path / f"one.{suffix}", About=[["Read me"]], Trips=ROWS)) == GAME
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


def test_a_sheet_that_is_named_for_gains_must_be_told(tmp_path):
    with pytest.raises(mm.InputError, match=r"'Profits' in .* speaks of gains"):
        mm.read_table(write(tmp_path / "book.xlsx", Profits=ROWS))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.date(2026, 1, 2), "looks like a date"),
        ("=1+1", "no saved result"),
        ("#DIV/0!", "'#DIV/0!', a spreadsheet's error"),
    ],
    ids=["date", "formula", "error"],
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


def test_a_column_of_unsaved_formulas_does_not_vanish(tmp_path):
    path = write(tmp_path / "book.xlsx", Sheet=[[1, 2, "=A1"], [3, 4, "=A2"]])
    with pytest.raises(mm.InputError, match=r"C1 .* is '=A1', a formula with no saved result"):
        mm.read_table(path)


def marked(path, hide=False, money=False):
    """A workbook of `ROWS`, with a fourth row and column that are hidden, or with a currency."""
    rows = [[*row, x] for row, x in zip([*ROWS, ["old", 8, 9]], ["icy", 5, 6, 7])] if hide else ROWS
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(write(path, Other=[["Read me"]], Sheet=rows))
        sheet = book["Sheet"]
        sheet.row_dimensions[4].hidden = hide
        sheet.column_dimensions.group("D", "F", hidden=hide)
        sheet["C3"].number_format = '"£"0.00' if money else "[$-409]0"
    elif path.suffix == ".xls":
        book = xlwt.Workbook()
        sheet, style = book.add_sheet("Sheet"), xlwt.easyxf(num_format_str="$0" if money else "0")
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                sheet.write(i, j, cell, style)
        sheet.row(3).hidden = sheet.col(3).hidden = hide
    else:
        book = opendocument.load(write(path, Sheet=rows))
        sheet, lines = (
            book.getElementsByType(table.Table)[0],
            book.getElementsByType(table.TableRow),
        )
        if hide:
            lines[3].setAttribute("visibility", "filter")
            sheet.insertBefore(table.TableColumn(numbercolumnsrepeated=3), lines[0])
            sheet.insertBefore(table.TableColumn(visibility="collapse"), lines[0])
        if money:
            lines[2].lastChild.setAttribute("currency", "EUR")
    book.save(path)
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_hidden_lines_are_asked_about(suffix, tmp_path):
    path = marked(tmp_path / f"book.{suffix}", hide=True)
    advice = "'old' on line 4 is hidden.*'icy' is hidden. Say rows='walk,bus' columns='dry,wet'"
    with pytest.raises(mm.InputError, match=advice):
        mm.read_table(path)
    assert mm.read_table(path, rows="walk,bus", columns="dry,wet") == GAME
    assert mm.read_table(path, cells="A1:C3") == GAME
    assert mm.read_table(path, rows="all", columns="all").loss[2] == (8, 9, 7)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_currency_on_show_is_money(suffix, tmp_path):
    assert mm.read_table(marked(tmp_path / f"plain.{suffix}")) == GAME
    with pytest.raises(mm.InputError, match="are money"):
        mm.read_table(marked(tmp_path / f"book.{suffix}", money=True))
