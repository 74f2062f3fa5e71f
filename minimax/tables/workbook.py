"""One sheet of an xlsx, xls or ods workbook as a grid. Formulas give their saved results."""

from __future__ import annotations

import contextlib
import io
import itertools
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from minimax.base.errors import InputError, Keyword, LimitError, Message, MinimaxError, show
from minimax.base.limits import TABLE_BYTES
from minimax.core.gains import warn
from minimax.tables.grid import MOST_CELLS, Grid, Row, Stored, check_size

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_ZIP = b"PK\x03\x04"  # xlsx and ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # xls

# A cell takes about 8 times as many bytes in XML as in a CSV file.
_UNPACKED_BYTES = 8 * TABLE_BYTES
# The library fills the whole rectangle around a sheet's cells, at 32 bytes each: 0.5 GB here.
_SPANNED_CELLS = 8 * MOST_CELLS
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_SHEET_HEAD_BYTES = 4096  # a sheet declares its last cell within its first few tags


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_sheet(data: bytes, name: str, wanted: str | None) -> Grid:
    """The sheet that is `wanted`, or else the first visible one that holds numbers."""
    from python_calamine import CalamineWorkbook

    with _refusing_damage(name):
        if data.startswith(_ZIP):
            _check_unpacked_size(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if wanted is None:
            title = _first_sheet(book, name)
        else:
            title = _named_sheet(book.sheet_names, wanted, name)
        sheet = book.get_sheet_by_name(title)
        check_size(sheet.height * sheet.width)
        values = sheet.to_python(skip_empty_area=True)

    top, _ = sheet.start or (0, 0)
    rows = [Row(line, [_text(value) for value in row]) for line, row in enumerate(values, top + 1)]
    rows = [row for row in rows if any(row.cells)]
    return Grid(name, rows, separator=None, notes=(f"from the sheet {title!r}",), titles=(title,))


@contextlib.contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (MinimaxError, KeyboardInterrupt, SystemExit, Warning):
        raise
    except BaseException as error:  # a panic in the library's Rust code is no `Exception`
        raise InputError(
            f"{name} is not text, nor a workbook that can be opened ({error}). "
            "It may be damaged, too large or locked by a password. Save the table alone, as CSV."
        ) from error


def _check_unpacked_size(data: bytes, name: str) -> None:
    """A small archive can unpack to more than the memory holds."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
            raise LimitError(
                f"{name} unpacks to more than {_UNPACKED_BYTES:,} bytes, which is the limit. "
                "Copy the table to a workbook of its own."
            )
        for part in parts:
            with archive.open(part) as stream:
                last = _LAST_CELL.search(stream.read(_SHEET_HEAD_BYTES))
            if last and _column_number(last[1]) * int(last[2]) > _SPANNED_CELLS:
                raise LimitError(
                    f"A sheet of {name} reaches to the cell {(last[1] + last[2]).decode()}, which "
                    "is past the limit. Copy the table to a workbook of its own."
                )


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _first_sheet(book: CalamineWorkbook, name: str) -> str:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    has_numbers = {}
    for sheet in book.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
            continue
        content = book.get_sheet_by_name(sheet.name)
        if content.height > 0:
            values = itertools.chain.from_iterable(content.iter_rows())
            has_numbers[sheet.name] = any(isinstance(value, int | float) for value in values)
    titles = list(has_numbers)
    if not titles:
        raise InputError(f"{name} is empty. It needs at least one row and one column.")
    first = next((title for title in titles if has_numbers[title]), titles[0])
    if len(titles) > 1:
        warn(
            f"{name} has the sheets {show(titles)}, and {show(first)} was read. Choose one with ",
            Keyword("sheet"),
            ".",
        )
    return first


def _named_sheet(titles: list[str], wanted: object, name: str) -> str:
    """A sheet by its name, in any letter case, or else by its number from 1, given as text."""
    if isinstance(wanted, str):
        numbered = {str(number): title for number, title in enumerate(titles, 1)}
        named = {title.casefold(): title for title in titles}
        title = (numbered | named).get(wanted.casefold())
        if title is not None:
            return title
    raise InputError(
        Message(Keyword("sheet"), f" is {show(wanted)}, but {name} has the sheets {show(titles)}.")
    )


def _text(value: object) -> str:
    """A cell as a CSV file would hold it. A float keeps its printed digits."""
    if isinstance(value, int | float):
        return Stored(repr(value + 0).removesuffix(".0"))  # adding 0 turns TRUE into 1
    return unicodedata.normalize("NFC", str(value)).strip()
