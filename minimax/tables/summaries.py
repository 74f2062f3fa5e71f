"""Which lines (rows and columns) of a sheet are the game, and which are totals, notes and the like.

If a line's label can only name a summary, it is left out when its numbers agree, and otherwise in
doubt. If the label only suggests one, it is in doubt when they agree, and otherwise in the game.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import mean, median

from minimax.base.errors import InputError, show
from minimax.tables.cells import decimal_mark, is_entry, number
from minimax.tables.choice import Matcher, choice_text, positions
from minimax.tables.grid import Axis, Sheet
from minimax.tables.layout import REMARKS, names_an_axis
from minimax.tables.options import Advice, Choice, Doubt, Options, cell_name

_OF = r"( (monetary|value|cost|losse?|profit|payoff|gain|revenue|utility|return|\d{4})s?)"
# For each kind of summary, the whole labels that can be nothing else. We cannot check the last
# kind, and "Mean" is there since it may also name an estimator or a state.
_NAMES = {
    "total": r"((sub|grand|row|column) ?)?(tot(al|als|ale|aal|aux)|sums?|s[ou]mme|suma|gesamt"
    rf"|итого|всего|合計|合计|σ)( g[eé]n[eé]ral| (of|for|all) .+|{_OF}*)",
    "mean": rf"(emv|laplace|equally likely|(row|column) (mean|average)){_OF}*|expected{_OF}+",
    "extreme": rf"(m(ax|in)im(in|ax)|wald|(row|col|column) ?(max|min)(imum|ima)?){_OF}*",
    "chances": r"(prior |state )?(prob(s|a|abilit\w+|abilidad\w*)?|priors?|chances?|likelihoods?"
    r"|wahrscheinlichkeit\w*|вероятность)( of .+)?",
    "other": r"(hurwicz|savage|criterion of).*|((m\w+|expected) )?(regret|opportunity loss)"
    r"( values?)?|eol|id|unnamed \d+|std? ?dev\w*"
    r"|evpi|means?|variance|std|sd|standard deviation|rank(ing)?|weighted (mean|average)"
    r"|probabilit\w+ (?!of ).+|\w+ criterion",
}
# These words suggest a summary, and so does any of the names above within a longer label.
_HINTS = {
    "total": r"all|overall",
    "mean": r"all|overall|means?|averages?|avg|moyenne|mittel(wert)?|durchschnitt|m[eé]dian?"
    r"|promedio|expected|ev",
    "extreme": r"best|worst|(max|min)(imum|ima)?|highest|lowest|(opt|pess)imist\w*",
    "chances": r"weights?|^pr?$|frequency|shares?|odds|forecasts?|beliefs?",
}

# A corner such as "State \ Decision" names the rows first.
_STATES_DOWN = re.compile(
    r"(state|outcome|event|scenario)[^\\]*\\ *(decision|action|alternative|choice)", re.IGNORECASE
)

_FLOAT_NOISE = Fraction(1, 10**12)  # relative; a spreadsheet computes with 15 digits
# Rounding may move a summary by this share of the largest number in it: 1/3 may be shown as 0.3,
# but 1/2 not as 1.
_COARSEST_ROUNDING = Fraction(1, 20)
_PROBABILITY_SLACK = Fraction(1, 50)  # six shares of 0.17 sum to 1.02

Statistic = Callable[[list[Fraction]], Fraction | int]


def select(sheet: Sheet, options: Options, summaries: bool = True) -> Sheet:
    """The lines that the user chose or, on an axis with no choice, those that are the game.

    Without `summaries`, only a hidden line is in doubt, and none is left out.
    """
    corner = next(filter(_STATES_DOWN.match, sheet.grid.titles), None)
    if summaries and corner and options.rows is None and not options.transpose:
        question = f"{sheet.grid.name}: {show(corner)} suggests that the rows are the states."
        readings: dict[str, Advice] = {
            "if the columns are the decisions": {"transpose": True},
            "if the rows are": {"rows": "all"},
        }
        raise Doubt(question, readings)
    kept = _chosen(sheet.rows, options.rows), _chosen(sheet.columns, options.columns)
    sheet = replace(sheet, decimal=options.decimal or decimal_mark(sheet.part(*kept)))
    rows, columns = _Lines(sheet, sheet.rows, kept[0]), _Lines(sheet, sheet.columns, kept[1])
    decisions = columns if options.transpose else rows
    for lines, other, choice in ((rows, columns, options.rows), (columns, rows, options.columns)):
        if choice is None:
            lines.judge(other, options, summaries, lines is decisions)
    game = sheet.part(rows.certain(), columns.certain())
    if game.cells and game.cells[0]:
        game.check_labels()  # first, since advice names lines by their labels
    if rows.doubts or columns.doubts:
        raise _doubt(sheet.grid.name, rows, columns, options.transpose)
    left_out = (*sheet.grid.left_out, *rows.left_out(), *columns.left_out())
    return replace(game, grid=replace(sheet.grid, left_out=left_out))


def _chosen(axis: Axis, choice: Choice) -> list[int]:
    return positions("all" if choice is None else choice, axis.labels, axis.noun + "s")


def _doubt(name: str, rows: _Lines, columns: _Lines, transposed: bool) -> Doubt:
    reasons = [f"{x.title(i)} {why}" for x in (rows, columns) for i, why in x.doubts.items()]
    question = f"{name}: {'; '.join(reasons[:3])}{'; and more' if len(reasons) > 3 else ''}."
    without: Advice = {}
    whole: Advice = {}
    for lines in (x for x in (rows, columns) if x.doubts):
        without[lines.axis.noun + "s"] = choice_text(lines.axis.labels, lines.certain())
        whole[lines.axis.noun + "s"] = choice_text(lines.axis.labels, lines.kept)
    readings = {"to leave it out": without, "to keep it": whole}
    if len(reasons) > 1:
        readings = {"to leave them out": without, "to keep them (or list those to keep)": whole}
    if not transposed and any("states" in why for why in columns.doubts.values()):
        readings = {"if the columns are the decisions": {"transpose": True}, **readings}
    return Doubt(question, {key: x for key, x in readings.items() if "" not in x.values()})


def _claims(label: str) -> tuple[set[str], set[str]]:
    """The kinds of summary that a label names for certain, and all those that it may name."""
    text = re.sub(r"^pr?[(\[].*", "probability", label.casefold())  # as in P(rain)
    text = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=\w) *[(\[].*", "", text)))  # no unit
    named = {kind for kind, names in _NAMES.items() if re.fullmatch(names, text)}
    hinted = {kind for kind, x in _HINTS.items() if re.search(rf"\b({x}|{_NAMES[kind]})\b", text)}
    return named, named | hinted


class _Lines:
    """The rows of a sheet or its columns, and what is known of each."""

    def __init__(self, sheet: Sheet, axis: Axis, kept: list[int]) -> None:
        self.sheet, self.axis, self.kept = sheet, axis, kept
        self.cells = sheet.cells if axis.noun == "row" else list(map(list, zip(*sheet.cells)))
        claims = {i: _claims(x) for i, x in enumerate(axis.labels) if isinstance(x, str)}
        self.named = {i: kinds for i, (kinds, _) in claims.items() if kinds}
        self.hinted = {i: kinds for i, (_, kinds) in claims.items() if kinds}
        self.doubts: dict[int, str] = {}

    def title(self, i: int) -> str:
        place = f" on line {self.axis.places[i]}" if self.axis.noun == "row" else ""
        return f"the {self.axis.noun} {show(self.axis.labels[i])}{place}"

    def certain(self) -> list[int]:
        return [i for i in self.kept if i not in self.doubts]

    def left_out(self) -> list[str]:
        return [self.title(i) for i in sorted(set(range(len(self.cells))) - set(self.kept))]

    def judge(self, other: _Lines, options: Options, summaries: bool, are_decisions: bool) -> None:
        """Leave out each line that is certainly no part of the game, and note each doubt."""
        prior = options.prior and Matcher(self.axis.labels).find(options.prior, "prior")
        dropped = set()
        for i, label in enumerate(self.axis.labels):
            if (self.axis.noun, self.axis.places[i]) in self.sheet.grid.hidden:
                self.doubts[i] = "is hidden"
            if not summaries:
                continue
            agrees = i in self.hinted and self._agrees(i, other)
            kinds = self.hinted[i] if agrees else self.named.get(i, set())
            is_remark = REMARKS.fullmatch(str(label)) and not all(map(is_entry, self.cells[i]))
            if ("chances" in kinds or i == prior) and not are_decisions:
                self.doubts[i] = f"holds probabilities, so the {other.axis.noun}s seem to be states"
            elif (agrees and i in self.named and "other" not in kinds) or is_remark or i == prior:
                self.doubts.pop(i, None)
                dropped.add(i)
            elif agrees:
                self.doubts[i] = "has the numbers of a summary, but could be part of the game"
            elif kinds:
                self.doubts[i] = "is named like a summary, but its numbers do not confirm that"
            elif flaw := self._flaw(i, other):
                self.doubts[i] = flaw
        self.kept = [i for i in self.kept if i not in dropped] or self.kept

    def _flaw(self, i: int, other: _Lines) -> str | None:
        """Why a line that names no summary could still be no part of the game."""
        label, line, is_row = str(self.axis.labels[i]), self.cells[i], self.axis.noun == "row"
        if not any(map(is_entry, line)):
            j = next((j for j, cell in enumerate(line) if cell), 0)
            places = self.axis.places[i], other.axis.places[j]
            cell = cell_name(*places) if is_row else cell_name(*reversed(places))
            return f"needs numbers, but {cell} is {show(line[j]) if line[j] else 'empty'}"
        if not label or REMARKS.fullmatch(label):
            return "holds numbers, but is not labelled as a part of the game"
        elsewhere = (cell for j, cells in enumerate(self.cells) if j != i for cell in cells)
        is_percent = len(line) > 1 and len(self.cells) > 1 and all("%" in cell for cell in line)
        if is_percent and not any("%" in cell for cell in elsewhere):
            return "holds percentages, and the rest of the table does not"
        # Beside row labels that only count, as those of pandas do, the true ones may come next.
        is_numbered = other.axis.is_named and all(isinstance(x, int) for x in other.axis.labels)
        if i == 0 and not is_row and is_numbered and names_an_axis(label):
            return "is named like a column of labels, but holds numbers"
        return None

    def values(self, i: int, places: Sequence[int]) -> list[Fraction]:
        """The numbers at some places of a line, or none at all if one is missing."""
        try:
            return [number(self.cells[i][place], self.sheet.decimal, "") for place in places]
        except InputError:
            return []

    def bases(self, without: int | None = None) -> list[list[int]]:
        """The sets of lines that a summary may be taken over. "Average" may be a real outcome."""
        lines = [i for i, x in enumerate(self.cells) if i != without and any(map(is_entry, x))]
        return [[i for i in lines if i not in claims] for claims in (self.hinted, self.named, ())]

    def _agrees(self, i: int, other: _Lines) -> bool:
        """Whether line i holds probabilities, or is one statistic of the other lines throughout."""
        if any(self.chances(i, base) for base in other.bases()):
            return True
        # Where two summaries cross, the cell is often empty.
        places = sorted(set(other.kept) & set(other.bases()[0] or other.kept))
        shown = self.values(i, places)
        for base in self.bases(without=i) if shown else []:
            parts = [other.values(place, base) for place in places]
            weights = next(filter(None, (other.chances(j, base) for j in other.hinted)), [])
            for statistic in _statistics(self.hinted[i], weights) if all(parts) else []:
                if all(_shows(x, statistic, part) for x, part in zip(shown, parts)):
                    return True
        return False

    def chances(self, i: int, places: Sequence[int]) -> list[Fraction]:
        """The probabilities that line i gives to some places, if it sums to 1 or to 100 there."""
        values = self.values(i, places) if "chances" in self.hinted[i] else []
        shares = [x / (100 if sum(values) > 2 else 1) for x in values]
        if abs(sum(shares, Fraction(0)) - 1) > _PROBABILITY_SLACK or min(shares) < 0:
            return []
        return shares if i in self.named or max(shares) < 1 else []  # it may be a 0-1 loss


def _statistics(kinds: set[str], weights: list[Fraction]) -> Iterator[Statistic]:
    """What a line of these kinds may hold. The best is a maximum or a minimum."""
    plain: dict[str, list[Statistic]] = {"total": [sum], "mean": [mean, median]}
    for kind in kinds:
        yield from [max, min] if kind == "extreme" else plain.get(kind, [])
    if "mean" in kinds and weights:
        yield lambda parts: sum(w * x for w, x in zip(weights, parts))


def _shows(shown: Fraction, statistic: Statistic, parts: list[Fraction]) -> bool:
    """Whether `shown` is the statistic of the parts, up to rounding in its last digit."""
    size, error = max(abs(part) for part in parts), abs(shown - statistic(parts))
    unit = next((Fraction(1, 10**d) for d in range(16) if 10**d % shown.denominator == 0), error)
    is_rounded = statistic not in (max, min) and error < min(unit, _COARSEST_ROUNDING * size)
    return is_rounded or error <= _FLOAT_NOISE * size
