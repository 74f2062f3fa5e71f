"""Text to a grid of cells: CSV with any separator, columns aligned by spaces, and Markdown."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from minimax.base.errors import InputError, show
from minimax.tables.cells import is_amount
from minimax.tables.grid import Grid, Row, check_size
from minimax.tables.options import Doubt, Options, bad_option

# Where two split a file equally well, the earlier wins: it is rarer inside a cell.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}

_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t;,| ])"?[;,]*(?=\n)', re.IGNORECASE)  # as in Excel
# A line that is only drawn, such as |---|--:| or the fence around a block of code in Markdown.
_RULE = re.compile(r"^(?=.*(?:---|===|:-|-:)|\| ?-.*\|)[-=:+| \t]+$|^```\w*$", re.MULTILINE)
_SPLIT_MONEY = re.compile(r"[$£]\d{1,3}\t\d{3}(?![\d%/])")  # an unquoted $1,200
_PHRASE = re.compile(r"(?<!\S)[^\W\d]\S*( [^\W\d]\S*)+")
_BARRED = re.compile(r"^[ \t]*\|(.*?)(\|[ \t]*)?$", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*\*|__|`)([^|]+?)\1")

# The separator is judged on the last lines of the table, which have no titles. This is plenty.
_SAMPLE_LINES = 30
_SAMPLE_LINE_LENGTH = 4000
_WIDEST_PADDING = 8  # separators to a cell, on average, in a file that is aligned by spaces


def split_text(text: str, name: str, options: Options) -> Grid:
    """The rows of a text. Unless the options give the separator, the text must show it."""
    check_size(text.count("\n") + max(map(text.count, "\t;,|")) // 2)  # before any slow step
    separator = None if options.separator is None else _named_separator(options.separator)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator = separator or declared[1]
        text = text[declared.end() :]
    if any("|" in rule or "+" in rule for rule in _RULE.findall(text)):
        # In Markdown, the outer bars and bold type are no part of any cell.
        text = _BARRED.sub(lambda line: _EMPHASIS.sub(r"\2", line[1]), _RULE.sub("", text))
        separator = separator or "|"
    lines = list(io.StringIO(_RULE.sub("", text)))
    if separator is None:
        area = options.area()
        table = lines[area[0].start - 1 : area[0].stop - 1] if area else lines
        separator = _shown_separator(table, name)

    if separator == " ":
        lines = _with_phrases_quoted(lines)

    rows: list[Row] = []
    cell_count = 0
    check_size(max((line.count(separator) for line in lines), default=0) // _WIDEST_PADDING)
    try:
        for number, cells in enumerate(_reader(lines, separator), 1):
            cell_count += len(cells)
            check_size(cell_count)
            rows.append(Row(number, [cell.strip() for cell in cells]))
            _check_quotes(rows[-1], separator, name)
    except csv.Error as error:
        raise InputError(
            f"{name} cannot be split into cells from line {len(rows) + 1} on ({error}). "
            "Check its quotes and its longest entries."
        ) from None
    rows = [row for row in rows if any(row.cells)]
    if separator == " ":
        for row, following in itertools.pairwise(rows):
            # In aligned columns, an indented header shows that its first cell is empty.
            if lines[row.line - 1].startswith(" ") and len(row.cells) == len(following.cells) - 1:
                row.cells.insert(0, "")
    spelled = SEPARATORS[separator] + "s" if separator in SEPARATORS else repr(separator)
    return Grid(name, separator=separator, notes=(f"separated by {spelled}",)).with_rows(rows)


def _with_phrases_quoted(lines: list[str]) -> list[str]:
    """Where wider gaps align the columns, words with one space between them are one label."""
    quoted = [_PHRASE.sub(r'"\g<0>"', line) if "  " in line.strip() else line for line in lines]
    table = [line for line in quoted if "  " in line.strip()]
    if not table or any('"' in line for line in lines):
        return lines
    header, *widths = (len(next(_reader([line[:_SAMPLE_LINE_LENGTH]], " "))) for line in table)
    is_rectangle = len(set(widths)) == 1 and widths[0] - header in (0, 1)
    return quoted if is_rectangle else lines


def _named_separator(given: object) -> str:
    """The separator that the user gave, as a character or by its name."""
    names = {name: character for character, name in SEPARATORS.items()} | {r"\t": "\t"}
    character = names.get(str(given).lower().removesuffix("s"), str(given))
    if len(character) != 1 or character.isalnum() or character in '"\r\n\0':
        raise bad_option("separator", given, f"it must be a character or one of {', '.join(names)}")
    return character


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _check_quotes(row: Row, separator: str, name: str) -> None:
    """Refuse money that lacks its quotes, and a quote that has swallowed the next row."""
    if separator == "," and (split := _SPLIT_MONEY.search("\t".join(row.cells[1:]))):
        money = split[0].replace("\t", ",")
        raise InputError(f"{name}, line {row.line}: a comma splits {money}. Put it in quotes.")
    for cell in (cell for cell in row.cells if "\n" in cell):
        # In prose, a comma is followed by a space and a letter.
        swallowed = len(re.findall(re.escape(separator) + r"(?! [^\W\d])", cell))
        if swallowed >= max(1, len(row.cells) - 1):
            raise InputError(
                f"{name}, line {row.line}: a quote opens before {show(cell.splitlines()[0])} and "
                "does not close in that row, so it swallows the next. Close it or remove it."
            )


def _shown_separator(lines: list[str], name: str) -> str:
    """The separator that turns the most lines into rows of numbers.

    Commas and spaces also occur inside labels and numbers. If they tie, or if there are no numbers,
    the one that gives the most lines the same length wins.
    """
    lines = [line for line in lines if line.strip("\t ;,|\n") and not line.startswith("# ")]
    # Each line is split by itself, so that a stray quote spoils no other.
    sample = [line[:_SAMPLE_LINE_LENGTH] for line in lines[-_SAMPLE_LINES:]]
    numeric, even = {}, {}
    for mark in SEPARATORS:
        rows = [next(_reader([line], mark)) for line in sample]
        numeric[mark] = sum(map(_is_row_of_numbers, rows))
        even[mark] = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        if mark in "\t;|" and numeric[mark] and even[mark] == len(sample):
            return mark  # even if some entries are damaged
    tied = [mark for mark in SEPARATORS if numeric[mark] == max(numeric.values())]
    if numeric[tied[0]] and tied != [",", " "]:
        return tied[0]
    if numeric[","] and even[","] == even[" "]:
        question = f"{name} has lines such as {show(sample[-1].strip())}, which split in two ways."
        raise Doubt(question, {f"for {x}s": {"separator": x} for x in ("comma", "space")})
    best = max(tied, key=lambda mark: even[mark])
    return best if numeric[best] or 2 * even[best] >= max(1, len(sample)) else ","


def _is_row_of_numbers(cells: list[str]) -> bool:
    """Whether some cell after the first is a number, and none is a broken run of figures."""
    figures = [cell.strip() for cell in cells[1:] if re.search(r"\d", cell)]
    numbers = {cell for cell in figures if is_amount(cell) and not cell.endswith(",")}
    return bool(numbers) and all(cell in numbers or re.search(r"[^\W\d]", cell) for cell in figures)
