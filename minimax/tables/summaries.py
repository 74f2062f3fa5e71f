"""Rows and columns that summarise the others, such as totals, and so are no part of the game.

A line (a row or a column) is a summary when its label says so and its numbers agree.
"""

from __future__ import annotations

import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from minimax.base.errors import Keyword, show
from minimax.core.gains import warn
from minimax.core.labels import Label
from minimax.tables.cells import Numbers
from minimax.tables.grid import Sheet

_WORDS = {
    "total": r"(sub|grand)?tot(al|als|ale|aal|aux)|sums?|summe|somme|suma|gesamt|overall|σ",
    "mean": r"means?|averages?|avg|moyenne|mittel(wert)?|durchschnitt|m[eé]dia|promedio|laplace"
    r"|expect(ed|ation)|emv|ev",
    "median": r"median",
    "extreme": r"best|worst|(row|col)?(max|min)(imum|ima|imin|imax)?|highest|lowest",
    "probabilities": r"prob(s|a|abilit\w+|abilidad\w*)?|priors?|chances?|likelihoods?"
    r"|weights?|wahrscheinlichkeit\w*|pr?",
}
_KINDS = {kind: re.compile(words) for kind, words in _WORDS.items()}
# A line that keeps such a label, although its numbers disagree, is worth a look. Other words, such
# as "average" and "worst", often name real decisions and outcomes.
_RARELY_REAL = re.compile(r"\b(total|sum|mean|probabilit\w+|expected|emv|regret)\b", re.IGNORECASE)

_FLOAT_NOISE = Fraction(1, 10**12)  # relative; a spreadsheet computes with 15 digits
# Rounding may move a summary by this share of the largest number in it: 1/3 may be shown as 0.3,
# but 1/2 not as 1.
_COARSEST_ROUNDING = Fraction(1, 20)
_PROBABILITY_SLACK = Fraction(1, 50)  # six shares of 0.17 sum to 1.02
_PERCENT_SLACK = 1  # three shares of 33 sum to 99

Line = Sequence[str]


def without_summaries(sheet: Sheet, numbers: Numbers, *, rows: bool, columns: bool) -> Sheet:
    """Leave out, with a warning, the summaries among the `rows` and the `columns`."""
    down = _Axis(sheet.down, lambda i: sheet.cells[i], len(sheet.cells), numbers)
    across = _Axis(
        sheet.across, lambda j: [row[j] for row in sheet.cells], len(sheet.cells[0]), numbers
    )
    result = sheet
    if rows and down.claims:
        kept, doubts = _sift(sheet.name, "row", down, down.summaries(across))
        result = replace(result.with_rows(kept), doubts=result.doubts + doubts)
    if columns and across.claims:
        kept, doubts = _sift(sheet.name, "column", across, across.summaries(down))
        result = replace(result.with_columns(kept), doubts=result.doubts + doubts)
    return result


def _sift(name: str, noun: str, axis: _Axis, found: set[int]) -> tuple[list[int], tuple[str, ...]]:
    """Warn of each summary. Returns the lines that stay, and the doubts about them."""
    doubts = []
    for i in axis.claims:
        shown = show(axis.labels[i])
        if i in found:
            warn(
                f"{name}: the {noun} {shown} is a summary by its label and its numbers, so it was "
                "left out. To keep it, say ",
                Keyword(noun + "s", "all"),
                ".",
            )
        elif _RARELY_REAL.search(str(axis.labels[i])):
            doubts.append(f"the {noun} {shown} is part of the game: its numbers are no summary")
    return [i for i in range(axis.count) if i not in found], tuple(doubts)


def _claimed_kinds(item: Label) -> set[str]:
    words = re.findall(r"[^\W\d_]+", str(item).lower())
    return {kind for kind, pattern in _KINDS.items() if any(map(pattern.fullmatch, words))}


class _Axis:
    """The rows of a sheet, or its columns."""

    def __init__(
        self,
        labels: Sequence[Label] | None,
        line: Callable[[int], Line],
        count: int,
        numbers: Numbers,
    ) -> None:
        self.labels = labels or ()
        self.count = count
        self._line = line
        self._numbers = numbers
        # What the label of each line says that it is, for those that say anything.
        self.claims = {
            i: kinds for i, item in enumerate(self.labels) if (kinds := _claimed_kinds(item))
        }

    def values(self, i: int, places: Sequence[int]) -> list[Fraction] | None:
        """The numbers at some places of a line, or ``None`` if one is missing."""
        line = self._line(i)
        values = [self._numbers.value(line[place]) for place in places]
        present = [value for value in values if value is not None]
        return present if len(present) == len(values) else None

    def bases(self, without: set[int]) -> list[list[int]]:
        """The sets of lines that a summary may be taken over.

        They are the lines that claim nothing, or else all of them, since "Average" may be a real
        outcome. A summary needs at least two.
        """
        everything = [i for i in range(self.count) if i not in without]
        plain = [i for i in everything if i not in self.claims]
        candidates = [plain, everything]
        if without:
            candidates.append([i for i in everything if i < max(without)])  # those before it
        return [base for base in candidates if len(base) > 1]

    def summaries(self, other: _Axis) -> set[int]:
        found: set[int] = set()
        for i, kinds in self.claims.items():
            if len(found) + 1 == self.count:
                break  # something must be left
            is_distribution = "probabilities" in kinds and self._holds_probabilities(i, other)
            bases = self.bases(without=found | {i})
            if is_distribution or any(self._agrees(i, base, other) for base in bases):
                found.add(i)
        return found

    def _holds_probabilities(self, i: int, other: _Axis) -> bool:
        filled = [place for place, cell in enumerate(self._line(i)) if cell]
        for places in (filled, *other.bases(set())):
            if _as_probabilities(self.values(i, places)) is not None:
                return True
        return False

    def _agrees(self, i: int, base: list[int], other: _Axis) -> bool:
        """Whether line i is, in every place, one statistic of the lines in `base`."""
        # Where two summaries cross, the cell is often empty.
        places = [j for j in range(other.count) if j not in other.claims] or range(other.count)
        shown = self.values(i, places)
        if shown is None:
            return False
        if len(shown) == 1 and "total" not in self.claims[i]:
            return False  # one number is easily the best or the mean by chance

        def is_everywhere(statistic: Callable[[list[Fraction]], Fraction]) -> bool:
            for place, value in zip(places, shown):
                parts = other.values(place, base)
                if parts is None:
                    return False
                exact = statistic(parts)
                is_copied = statistic in (max, min)  # and so it is not rounded
                if value != exact and (is_copied or not _shows(value, exact, parts)):
                    return False
            return True

        return any(map(is_everywhere, _statistics(self.claims[i], other.weights(base))))

    def weights(self, places: Sequence[int]) -> list[Fraction] | None:
        """The probabilities that some line of this axis gives to these places."""
        for i, kinds in self.claims.items():
            if "probabilities" in kinds and (found := _as_probabilities(self.values(i, places))):
                return found
        return None


def _statistics(
    kinds: set[str], weights: list[Fraction] | None
) -> list[Callable[[list[Fraction]], Fraction]]:
    """What a line with such a label may hold. The best is a maximum or a minimum."""
    found: list[Callable[[list[Fraction]], Fraction]] = []
    if "total" in kinds:
        found.append(lambda parts: sum(parts, Fraction(0)))
    if "mean" in kinds:
        found.append(statistics.mean)
    if "mean" in kinds and weights is not None:
        found.append(lambda parts: sum((w * x for w, x in zip(weights, parts)), Fraction(0)))
    if "median" in kinds:
        found.append(statistics.median)
    if "extreme" in kinds:
        found += [max, min]
    return found


def _as_probabilities(values: list[Fraction] | None) -> list[Fraction] | None:
    """The values as shares of 1, if they sum to 1 or to 100. A 0-1 loss may do so by chance."""
    if not values or min(values) < 0:
        return None
    if sum(value > 0 for value in values) < 2:
        return None
    total = sum(values, Fraction(0))
    if abs(total - 1) <= _PROBABILITY_SLACK and max(values) < 1:
        return values
    if abs(total - 100) <= _PERCENT_SLACK and max(values) < 100:
        return [value / 100 for value in values]
    return None


def _shows(shown: Fraction, exact: Fraction, parts: list[Fraction]) -> bool:
    """Whether `shown` is `exact`, up to rounding in its last digit."""
    size = max(map(abs, parts))
    error = abs(shown - exact)
    if error <= _FLOAT_NOISE * size:
        return True
    places = next((d for d in range(16) if 10**d % shown.denominator == 0), None)
    return places is not None and error < min(Fraction(1, 10**places), _COARSEST_ROUNDING * size)
