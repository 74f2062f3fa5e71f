"""From a path to a grid of cells, whatever the file's format."""

from __future__ import annotations

import os
import unicodedata
from dataclasses import replace
from pathlib import Path

from minimax.base.errors import InputError, Keyword, LimitError, Message, show
from minimax.base.limits import TABLE_BYTES
from minimax.base.writing import FilePath, checked_path
from minimax.tables import delimited, workbook
from minimax.tables.grid import Grid, without_empty_columns

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16le": "UTF-16",
    "utf-16be": "UTF-16",
    "windows-1252": "Windows-1252",
}
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def file_and_sheet(path: FilePath) -> tuple[Path, str | None]:
    """Split ``book.xlsx#Sheet``, unless a file has that very name."""
    whole = checked_path(path)
    file, mark, sheet = str(whole).rpartition("#")
    if mark and file.lower().endswith(_WORKBOOK_SUFFIXES) and not os.path.exists(whole):
        return Path(file), sheet
    return whole, None


def printable(path: FilePath) -> str:
    """A file's name for a message. Bytes of it that are not UTF-8 could not be printed."""
    return os.fspath(path).encode(errors="backslashreplace").decode()


def read_bytes(path: FilePath) -> bytes:
    name = printable(path)
    try:
        with open(path, "rb") as stream:
            data = stream.read(TABLE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(f"Cannot read {name}: no file can have this name.") from error
    if len(data) > TABLE_BYTES:
        raise LimitError(
            f"{name} is larger than {TABLE_BYTES:,} bytes, which is the limit for a table."
        )
    if not data:
        raise InputError(f"{name} is empty. It needs at least one row and one column.")
    return data


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text of a file, with plain line ends, and the name of its encoding."""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    encoding = _ENCODINGS.get(decoded.original_encoding or "")
    if encoding is None or decoded.contains_replacement_characters or "\0" in text:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV.")
    text = text.lstrip("\ufeff").rstrip("\x1a")  # a second byte order mark, and DOS's end of file
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text), encoding


def read_grid(path: FilePath, sheet: str | None = None, separator: str | None = None) -> Grid:
    """The cells of a text file or of one sheet of a workbook."""
    separator = delimited.named_separator(separator)
    file, sheet_in_path = file_and_sheet(path)
    name = printable(file)
    if sheet_in_path is not None:
        if sheet not in (None, sheet_in_path):
            raise InputError(f"{printable(path)} names one sheet, and {show(sheet)} is another.")
        sheet = sheet_in_path

    data = read_bytes(file)
    if workbook.is_workbook(data):
        grid = workbook.read_sheet(data, name, sheet)
    elif sheet is not None:
        raise InputError(Message(f"{name} is no workbook, so leave out ", Keyword("sheet"), "."))
    else:
        text, encoding = decode(data, name)
        grid = delimited.split_text(text, name, separator)
        if encoding != "UTF-8":
            grid = replace(grid, notes=(f"in {encoding}", *grid.notes))
    if not grid.rows:
        raise InputError(f"{grid.name} is empty. It needs at least one row and one column.")
    return replace(grid, rows=without_empty_columns(grid.rows))
