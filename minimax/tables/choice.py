"""Labels as users type them, and the choice of a sheet's rows and columns."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import listed
from minimax.core.gains import warn
from minimax.core.labels import Label, label, label_text
from minimax.tables.grid import IsEntry, Sheet
from minimax.tables.layout import REMARKS

Choice = str | Iterable[object] | None  # labels, ranges such as "Small:Large", or "all"


class Matcher:
    """Finds the label that a user means, in any letter case and spacing if that is unambiguous."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._labels = labels
        self._exact = defaultdict(list)
        self._loose = defaultdict(list)
        for i, item in enumerate(labels):
            self._exact[label_text(item)].append(i)
            self._loose[_folded(label_text(item))].append(i)

    def find(self, item: object, where: str) -> int | None:
        text = label_text(label(item, where)).strip()
        for found in (self._exact.get(text, []), self._loose.get(_folded(text), [])):
            if len(found) == 1:
                return found[0]
        return None

    def position(self, item: object, where: str | Keyword) -> int:
        found = self.find(item, str(where))
        if found is None:
            labels = show(tuple(self._labels))
            raise InputError(
                Message(where, f" has {show(item)}, which is not among the labels {labels}.")
            )
        return found


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).casefold().split())


def order(given: Sequence[Label] | None, wanted: Sequence[Label], name: str) -> list[int]:
    """For each wanted label, its position among those that the file `name` gives."""
    if given is None:
        return list(range(len(wanted)))
    matcher = Matcher(wanted)
    found = [matcher.position(item, name) for item in given]
    if sorted(found) != list(range(len(wanted))):
        raise InputError(
            f"{name} has the labels {show(given)}, but it needs each of {show(tuple(wanted))}."
        )
    return sorted(range(len(found)), key=found.__getitem__)


def chosen(sheet: Sheet, rows: Choice, columns: Choice) -> Sheet:
    """The part of a sheet that the user chose. An axis without labels counts from 0."""
    if rows is not None:
        labels = sheet.down or range(len(sheet.cells))
        sheet = sheet.with_rows(_positions(rows, labels, "rows"))
    if columns is not None:
        labels = sheet.across or range(len(sheet.cells[0]))
        sheet = sheet.with_columns(_positions(columns, labels, "columns"))
    return sheet


def _positions(choice: Choice, labels: Sequence[Label], argument: str) -> list[int]:
    keyword = Keyword(argument)
    items = [choice] if isinstance(choice, str) else listed(choice, argument)
    if not items:
        raise InputError(Message(keyword, " is empty. Give at least one label."))
    matcher = Matcher(labels)
    positions: dict[int, None] = {}  # a set that keeps its order
    for item in items:
        for i in _positions_of(item, matcher, len(labels), keyword):
            if i in positions:
                raise InputError(Message(keyword, f" has {show(labels[i])} twice."))
            positions[i] = None
    return list(positions)


def _positions_of(item: object, matcher: Matcher, count: int, keyword: Keyword) -> Sequence[int]:
    """What one item of a choice stands for. "all" is every line, and otherwise a label wins."""
    if not isinstance(item, str):
        return [matcher.position(item, keyword)]
    if item == "all":
        return range(count)
    if ":" not in item or matcher.find(item, keyword.name) is not None:
        return [matcher.position(item, keyword)]
    first, _, last = item.partition(":")
    start = matcher.position(first, keyword) if first else 0
    end = matcher.position(last, keyword) if last else count - 1
    if end < start:
        raise InputError(Message(keyword, f" has {show(item)}, but {show(last)} comes first."))
    return range(start, end + 1)


def without_remarks(sheet: Sheet, is_entry: IsEntry) -> Sheet:
    """Leave out, with a warning, each column of words in a table that has labels."""
    if sheet.across is None:
        return sheet
    remarks = [j for j in range(len(sheet.across)) if _holds_remarks(sheet, j, is_entry)]
    kept = sorted(set(range(len(sheet.across))) - set(remarks))
    if not remarks or not kept:
        return sheet
    for j in remarks:
        warn(
            f"{sheet.name}: the column {show(sheet.across[j])} holds no numbers, so it was left "
            "out. To choose for yourself, give ",
            Keyword("columns"),
            ".",
        )
    return sheet.with_columns(kept)


def _holds_remarks(sheet: Sheet, j: int, is_entry: IsEntry) -> bool:
    assert sheet.across is not None
    if any(is_entry(row[j]) for row in sheet.cells):
        return False
    if REMARKS.fullmatch(label_text(sheet.across[j])):
        return True
    # Cells such as "5 kg", "?" or a lone "x" are damaged entries, which must be refused.
    filled = [row[j] for row in sheet.cells if row[j]]
    words = [
        cell for cell in filled if re.search(r"[^\W\d]{2}", cell) and not re.search(r"\d", cell)
    ]
    return len(sheet.cells) > 1 and 2 * len(words) > len(filled)
