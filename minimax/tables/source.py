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
from minimax.tables.grid import Grid
from minimax.tables.options import Options, bad_option

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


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
    if len(data) > TABLE_BYTES:
        raise LimitError(f"{name} is larger than {TABLE_BYTES:,} bytes, the limit for a table.")
    if not data:
        raise InputError(f"{name} is empty.")
    return data


def decode(data: bytes, name: str, options: Options) -> tuple[str, str]:
    """The text of a file, with plain line ends, and the name of its encoding."""
    from bs4.dammit import UnicodeDammit

    if options.sheet is not None:
        raise bad_option("sheet", options.sheet, f"{name} is no workbook")
    if (encoding := options.encoding) is not None:
        try:
            text = data.decode(encoding)
        except (LookupError, TypeError, ValueError) as error:
            raise bad_option("encoding", encoding, f"it cannot read {name}: {error}") from None
    else:
        found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
        text, encoding = found.unicode_markup or "", found.original_encoding or "utf-8"
        if found.contains_replacement_characters or "\0" in text:
            advice = f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it so, or give "
            raise InputError(Message(advice, Keyword("encoding"), "."))
    text = text.lstrip("\ufeff").rstrip("\x1a")  # a byte order mark, and DOS's end of file
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text), encoding


def read_grid(path: FilePath, options: Options) -> Grid:
    """The cells of a text file or of one sheet of a workbook."""
    file, sheet = file_and_sheet(path)
    if sheet is not None:
        if options.sheet not in (None, sheet):
            raise bad_option("sheet", options.sheet, f"the path names the sheet {show(sheet)}")
        options = replace(options, sheet=sheet)
    name, data = printable(file), read_bytes(file)
    if data.startswith(workbook.SIGNATURES):
        grid = workbook.read_sheet(data, name, options.sheet)
    else:
        text, encoding = decode(data, name, options)
        grid = delimited.split_text(text, name, options)
        if encoding != "utf-8":
            note = Message(f"in {encoding} (", Keyword("encoding"), " gives another)")
            grid = replace(grid, notes=(note, *grid.notes))
    return replace(grid, titles=(file.stem, *grid.titles))
