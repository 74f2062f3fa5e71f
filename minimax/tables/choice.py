"""Labels as users type them, and choices of rows and columns."""

from __future__ import annotations

import csv
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import listed
from minimax.core.labels import Label, label, label_text
from minimax.tables.options import Choice

_LONGEST_LIST = 6  # labels that advice spells out one by one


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
            flaw = f" has {show(item)}, which is not among the labels {show(tuple(self._labels))}."
            raise InputError(Message(where, flaw))
        return found

    def labels(self, items: Iterable[object], where: str | Keyword) -> list[Label]:
        return [self._labels[self.position(item, where)] for item in items]


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).casefold().split())


def split_labels(text: str) -> list[str]:
    """Commas separate labels, except within quotes or brackets."""
    if "(" in text and '"' not in text:
        return re.split(r",(?![^(]*\))", text)  # a comma that no closing bracket is waiting for
    return next(csv.reader([re.sub("[\r\n]", " ", text)], skipinitialspace=True))


def positions(choice: Choice, labels: Sequence[Label], argument: str) -> list[int]:
    """The lines that a choice names, in its order."""
    if choice in ("all", ["all"]):
        return list(range(len(labels)))
    keyword, matcher = Keyword(argument), Matcher(labels)
    if not isinstance(choice, str):
        items = listed(choice, argument)
    else:
        items = split_labels(choice) if matcher.find(choice, argument) is None else [choice]
    if not items:
        raise InputError(Message(keyword, " is empty. Give at least one label."))
    found: dict[int, None] = {}  # a set that keeps its order
    for item in items:
        for i in _positions_of(item, matcher, len(labels), keyword):
            if i in found:
                raise InputError(Message(keyword, f" has {show(labels[i])} twice."))
            found[i] = None
    return list(found)


def _positions_of(item: object, matcher: Matcher, count: int, keyword: Keyword) -> Sequence[int]:
    """What one item of a choice stands for: a label if there is such a one, and else a range."""
    if not isinstance(item, str) or ":" not in item or matcher.find(item, keyword.name) is not None:
        return [matcher.position(item, keyword)]
    first, _, last = item.partition(":")
    start = matcher.position(first, keyword) if first else 0
    end = matcher.position(last, keyword) if last else count - 1
    if end < start:
        raise InputError(Message(keyword, f" has {show(item)}, but {show(last)} comes first."))
    return range(start, end + 1)


def runs(numbers: Sequence[int]) -> list[list[int]]:
    """Rising numbers, cut wherever one is skipped."""
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def choice_text(labels: Sequence[Label], kept: Sequence[int]) -> str:
    """A choice that names the `kept` lines, for Python and the command alike.

    >>> choice_text(["a", "b, c", "Total"], [0, 1]), choice_text(range(20), range(19))
    ('a,"b, c"', '0:18')
    """
    if len(kept) == len(labels):
        return "all"
    items = []
    for run in runs(kept):
        names = [re.sub("[\r\n]", " ", label_text(labels[i])) for i in run]
        is_range = len(kept) > _LONGEST_LIST and len(names) > 1 and ":" not in names[0]
        items += [f"{names[0]}:{names[-1]}"] if is_range else names
    if split_labels(",".join(items)) != items:
        items = ['"' + x.replace('"', '""') + '"' if re.search('[,"(]', x) else x for x in items]
    return ",".join(items)
