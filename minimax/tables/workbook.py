"""One sheet of an xlsx, xls or ods workbook as a grid. Formulas give their saved results.

Calamine reads the values of all three. It does not tell what is hidden, what is shown as money, or
which formulas have no result, so that comes from a reader for each format.
"""

from __future__ import annotations

import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from minimax.base.errors import InputError, LimitError, MinimaxError, show
from minimax.base.limits import TABLE_BYTES
from minimax.tables.cells import is_amount
from minimax.tables.grid import MOST_CELLS, Grid, Row, Stored, check_size
from minimax.tables.options import Doubt, bad_option, column_index

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

SIGNATURES = _ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # with which a workbook starts
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}%s"

# A cell takes about 8 times as many bytes in XML as in a CSV file.
_UNPACKED_BYTES = 8 * TABLE_BYTES
# Calamine fills the whole rectangle around a sheet's cells, at 32 bytes each: 0.5 GB here.
_SPANNED_CELLS = 8 * MOST_CELLS
_LAST_CELL = re.compile(r'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_SHEET_HEAD_BYTES = 4096  # a sheet declares its last cell within its first few tags


class _Markup(NamedTuple):
    hidden: set[tuple[str, int]]  # as in a `Grid`
    formats: set[str]  # of the numbers, which may show a currency
    formulas: dict[tuple[int, int], str]


def read_sheet(data: bytes, name: str, wanted: str | None) -> Grid:
    """The sheet that is `wanted`, or else the only visible one that holds numbers."""
    from python_calamine import CalamineWorkbook

    try:
        read_markup = _xls if data.startswith(_XLS) else _ods if _is_ods(data, name) else _xlsx
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        title = _only_sheet(book, name) if wanted is None else _named_sheet(book, wanted, name)
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        check_size(sheet.height * sheet.width)
        hidden, formats, formulas = read_markup(data, title)
    except (MinimaxError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in Calamine's Rust code is no `Exception`
        raise InputError(
            f"{name} is not text, nor a workbook that can be opened ({error}). "
            "It may be damaged, too large or locked by a password. Save the table alone, as CSV."
        ) from error

    lines: dict[int, dict[int, str]] = defaultdict(dict)
    for (line, j), formula in formulas.items():  # a saved result then takes its place
        lines[line][j] = formula
    top, left = sheet.start or (0, 0)
    for line, row in enumerate(sheet.to_python(preserve_errors=True, empty_as_none=True), top + 1):
        lines[line] |= {j: _text(value) for j, value in enumerate(row, left) if value is not None}
    columns = sorted(set().union(*lines.values()))
    check_size(len(lines) * len(columns))
    rows = [Row(line, [lines[line].get(j, "") for j in columns]) for line in sorted(lines)]
    # The dollar sign in a format such as [$-409] only names a language.
    titles = (title, *(text.replace("[$-", "") for text in formats))
    notes = (f"from the sheet {title!r}",)
    return Grid(name, [], columns, hidden=hidden, titles=titles, notes=notes).with_rows(rows)


def _is_ods(data: bytes, name: str) -> bool:
    """Which kind an archive is. A small one can unpack to more than the memory holds."""
    advice = "which is past the limit. Copy the table to a workbook of its own."
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _UNPACKED_BYTES:
            raise LimitError(f"{name} unpacks to more than {_UNPACKED_BYTES:,} bytes, {advice}")
        for part in archive.infolist():
            with archive.open(part) as stream:
                last = _LAST_CELL.search(stream.read(_SHEET_HEAD_BYTES).decode("latin-1"))
            if last and (column_index(last[1]) + 1) * int(last[2]) > _SPANNED_CELLS:
                raise LimitError(f"A sheet of {name} reaches to {last[1]}{last[2]}, {advice}")
        return "content.xml" in archive.namelist()


def _only_sheet(book: CalamineWorkbook, name: str) -> str:
    """The visible sheet that holds numbers or, as for a table of signals, that holds anything."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    has_numbers = {}
    for sheet in book.sheets_metadata:
        if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            content = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            if content.height > 0:
                values = itertools.chain.from_iterable(content.iter_rows())
                has_numbers[sheet.name] = any(is_amount(_text(value)) for value in values)
    titles = [title for title, found in has_numbers.items() if found] or list(has_numbers)
    if len(titles) > 1:
        question = f"{name} has several sheets that could hold the table."
        raise Doubt(question, {f"for {show(title)}": {"sheet": title} for title in titles})
    return (titles or book.sheet_names)[0]


def _named_sheet(book: CalamineWorkbook, wanted: object, name: str) -> str:
    """A sheet by its name, in any letter case, or else by its number from 1, given as text."""
    titles = {str(number): title for number, title in enumerate(book.sheet_names, 1)}
    titles |= {title.casefold(): title for title in book.sheet_names}
    if not isinstance(wanted, str) or wanted.casefold() not in titles:
        raise bad_option("sheet", wanted, f"{name} has the sheets {show(book.sheet_names)}")
    return titles[wanted.casefold()]


def _text(value: object) -> str:
    """A cell as a CSV file would hold it. A float keeps its printed digits."""
    from python_calamine import CellError

    if isinstance(value, int | float):
        return Stored(repr(value + 0).removesuffix(".0"))  # adding 0 turns TRUE into 1
    text = value.value if isinstance(value, CellError) else str(value)
    return unicodedata.normalize("NFC", text).strip()


def _xlsx(data: bytes, title: str) -> _Markup:
    from openpyxl.reader.excel import ExcelReader

    class OneSheet(ExcelReader):  # since another sheet may take minutes to load
        def read_worksheets(self) -> None:
            self.parser.sheets = [sheet for sheet in self.parser.sheets if sheet.name == title]
            super().read_worksheets()

    reader = OneSheet(io.BytesIO(data), keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # of what would be lost if we saved the file
        reader.read()
    sheet = reader.wb[title]
    hidden = {("row", line) for line, row in sheet.row_dimensions.items() if row.hidden}
    for span in (span for span in sheet.column_dimensions.values() if span.hidden):
        hidden |= {("column", j) for j in range(span.min - 1, span.max)}
    cells = sheet._cells.values()  # `iter_rows` would make a cell for every empty place too
    formulas = {
        (cell.row, cell.column - 1): cell.value if isinstance(cell.value, str) else "={...}"
        for cell in cells
        if cell.data_type == "f"
    }
    return _Markup(hidden, {x.number_format for x in cells if x.value is not None}, formulas)


def _xls(data: bytes, title: str) -> _Markup:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    sheet = book.sheet_by_name(title)
    hidden = {("row", i + 1) for i, row in sheet.rowinfo_map.items() if row.hidden}
    hidden |= {("column", j) for j, column in sheet.colinfo_map.items() if column.hidden}
    styles = {book.xf_list[x.xf_index] for row in sheet.get_rows() for x in row if x.value}
    return _Markup(hidden, {book.format_map[x.format_key].format_str for x in styles}, {})


def _ods(data: bytes, title: str) -> _Markup:
    content = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("content.xml"))
    tables = content.iter(_ODS % ("table", "table"))
    table = next(table for table in tables if table.get(_ODS % ("table", "name")) == title)
    hidden: set[tuple[str, int]] = set()
    for noun, end in (("row", 1), ("column", 0)):
        for line in table.iter(_ODS % ("table", f"table-{noun}")):
            start, end = end, end + int(line.get(_ODS % ("table", f"number-{noun}s-repeated"), 1))
            if line.get(_ODS % ("table", "visibility"), "visible") != "visible":
                hidden |= {(noun, place) for place in range(start, min(end, MOST_CELLS))}
    return _Markup(hidden, {x.get(_ODS % ("office", "currency"), "") for x in table.iter()}, {})
