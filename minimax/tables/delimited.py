"""Text to a grid of cells: CSV with any separator, columns aligned by spaces, and Markdown."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.tables.cells import is_amount
from minimax.tables.grid import Grid, Row, check_size

# Where two split a file equally well, the earlier wins: it is rarer inside a cell.
SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}

_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t;,| ])"?[;,]*(?=\n)', re.IGNORECASE)  # as in Excel
# A line that is only drawn, such as |---|--:| or the fence around a block of code in Markdown.
_RULE = re.compile(r"^(?=.*(?:---|===|:-|-:)|\| ?-.*\|)[-=:+| \t]+$|^```\w*$", re.MULTILINE)
_LEFT_UNSPLIT = re.compile(r"[\t;|] *[-−]?\d+$")  # such as "A;700", cut from "A;700,00"
_EMPHASIS = re.compile(r"(\*\*|__|`)([^|]+?)\1")

# The separator is judged on the end of the file, which has no titles. This much is plenty.
_SAMPLE_LINES = 30
_SAMPLE_LINE_LENGTH = 4000
_SAMPLE_LENGTH = 10**6
_WIDEST_PADDING = 8  # separators to a cell, on average, in a file that is aligned by spaces


def named_separator(given: object) -> str | None:
    """The separator that the user gave, as a character or by its name."""
    if given is None:
        return None
    if isinstance(given, str):
        names = {name: character for character, name in SEPARATORS.items()} | {r"\t": "\t"}
        character = names.get(given.lower().removesuffix("s"), given)
        if len(character) == 1 and not character.isalnum() and character not in '"\r\n\0':
            return character
    raise InputError(
        Message(
            Keyword("separator"),
            f" is {show(given)}, but it must be one character, such as ';', "
            f"or one of {', '.join(SEPARATORS.values())}.",
        )
    )


def split_text(text: str, name: str, separator: str | None) -> Grid:
    """The rows of a text. Without a `separator`, the text itself must show it."""
    check_size(text.count("\n") + max(map(text.count, "\t;,|")) // 2)  # before any slow step
    if declared := _DECLARED_SEPARATOR.match(text):
        separator = separator or declared[1]
        text = text[declared.end() :]
    text = _without_drawing(text)
    separator = separator or _likeliest_separator(text)

    rows: list[Row] = []
    cell_count = 0
    last_line = 0
    try:
        for row in _split(text, separator):
            cell_count += len(row.cells)
            check_size(cell_count)
            _check_quotes(row, separator, name)
            last_line = row.line
            if any(row.cells):
                rows.append(row)
    except csv.Error as error:
        raise InputError(
            f"{name} cannot be split into cells from line {last_line + 1} on ({error}). "
            "Check its quotes and its longest entries."
        ) from None
    spelled = SEPARATORS[separator] + "s" if separator in SEPARATORS else repr(separator)
    return Grid(name, rows, separator, notes=(f"separated by {spelled}",))


def _without_drawing(text: str) -> str:
    """Empty the lines that are rules. In Markdown, the outer bars and bold type go too."""
    is_markdown = any("|" in rule or "+" in rule for rule in _RULE.findall(text))
    text = _RULE.sub("", text)
    if not is_markdown:
        return text
    lines = text.split("\n")
    for i, line in enumerate(lines):
        if line.lstrip().startswith("|"):
            lines[i] = _EMPHASIS.sub(r"\2", line.strip()[1:].removesuffix("|"))
    return "\n".join(lines)


def _split(text: str, separator: str) -> Iterator[Row]:
    indented: set[int] = set()

    def lines() -> Iterator[str]:
        for number, line in enumerate(io.StringIO(text), 1):
            check_size(line.count(separator) // _WIDEST_PADDING)
            if separator == " ":
                if line.startswith(" "):
                    indented.add(number)
                line = line.replace("\t", " ").replace("\xa0", " ").strip() + "\n"
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    first_line = 1  # of the row, which may span several
    for cells in reader:
        yield Row(first_line, [cell.strip() for cell in cells], first_line in indented)
        first_line = reader.line_num + 1


def _check_quotes(row: Row, separator: str, name: str) -> None:
    """A quoted cell may span lines. If it holds a whole row's separators, it swallowed a row."""
    for cell in row.cells:
        if "\n" not in cell:
            continue
        # In prose, a comma is followed by a space and a letter.
        swallowed = len(re.findall(re.escape(separator) + r"(?! [^\W\d])", cell))
        if swallowed >= max(1, len(row.cells) - 1):
            raise InputError(
                f"{name}, line {row.line}: a quote opens before {show(cell.splitlines()[0])} and "
                "does not close in that row, so it swallows the next. Close it or remove it."
            )


class _Fit(NamedTuple):
    """How well a separator splits some lines. The fields are compared in this order."""

    splits_most: bool
    share_of_numbers: float  # among the cells after the first of each row
    rows_split: int


def _likeliest_separator(text: str) -> str:
    """The separator that splits most of the last lines, and leaves the most cells as numbers."""
    padding = "\t ;,|"
    end = text.rstrip("\n" + padding)[-_SAMPLE_LENGTH:]
    lines = [line[:_SAMPLE_LINE_LENGTH] for line in end.split("\n") if line.strip(padding)]
    uncommented = [line for line in lines if not line.startswith("# ")]
    lines = (uncommented or lines)[-_SAMPLE_LINES:]

    fits = {separator: fit for separator in SEPARATORS if (fit := _fit(lines, separator))}
    spaces = fits.pop(" ", None)
    if not fits:
        if spaces:
            return " "
        return next((separator for separator in ";\t" if separator in text), ",")
    best = max(fits, key=lambda separator: fits[separator])
    if spaces is None or spaces.share_of_numbers <= fits[best].share_of_numbers:
        return best
    # Spaces also occur inside labels and prose. They win only where the other separator would
    # leave two numbers in one cell, or finds no number at all.
    last_cells = next(_split(lines[-1], best)).cells[1:]
    leaves_two_numbers = any(re.search(r"\d +[-−\d]", cell) for cell in last_cells)
    finds_nothing = not last_cells and fits[best].share_of_numbers == 0
    if leaves_two_numbers or (finds_nothing and spaces.splits_most):
        return " "
    return best


def _fit(lines: list[str], separator: str) -> _Fit | None:
    """``None`` if nothing speaks for this separator."""
    try:
        # Line by line, so that a stray quote spoils only its own.
        rows = [row.filled for line in lines for row in _split(line, separator)]
    except csv.Error:
        return None

    def is_number(cell: str) -> bool:
        # Cutting "1,5 100,5" at its commas leaves "5 100", which only looks like thousands.
        return is_amount(cell) and not (separator == "," and re.search(r"\d \d", cell))

    split = [row for row in rows if len(row) > 1]
    cells = []
    for first, *others in split:
        # A header would count against the true separator alone, since no other splits it.
        if any(is_number(cell) or cell[0].isdigit() for cell in others):
            cells += others
        if _LEFT_UNSPLIT.search(first):
            cells.append(first)  # it is no label, so it counts as an entry that is no number
    numbers = sum(map(is_number, cells))
    splits_most = 2 * len(split) >= len(rows)
    if not split or not (splits_most or numbers):
        return None
    return _Fit(splits_most, numbers / max(1, len(cells)), len(split))
