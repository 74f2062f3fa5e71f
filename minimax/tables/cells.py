"""Numbers as spreadsheets show them, such as ``($1,200.50)``, ``1.200,50 €`` and ``12%``.

An amount is some digits in a dress: a sign or accounting brackets, and a currency or a percent
sign. The digits are read with the one decimal mark of their table.
"""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.limits import check_cells
from minimax.base.numbers import looks_numeric, rational
from minimax.tables.grid import IsEntry, Row, Sheet, Stored

_MONTH = (
    r"(jan|feb|f[eé]v|m[aä]r|a[pv]r|ma[iy]|ju[inl]|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])[a-zéû]*\.?"
)
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?"
    rf"|\d\d?\.?[-/ ]?{_MONTH}([-/ ]\d+)?"
    rf"|{_MONTH}[-/ ]\d+",
    re.IGNORECASE,
)
_MISSING = re.compile(r"[-+−]?(nan|inf|infinity|∞)|n/?a|null|#[A-Z/0]+[!?]?", re.IGNORECASE)

_CURRENCY = (
    r"[A-Z]{0,2}[$£¥€\u20a0-\u20c0฿]"  # a sign, perhaps after a country as in US$
    r"|USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|INR|BRL|MXN|ZAR|SEK|NOK|DKK|PLN|CZK|kr\.?|zł|Kč|Rs\.?"
)
_PARTS_OF_ONE = {"%": 100, "‰": 1000}
_AMOUNT = re.compile(
    rf"(?P<before>[-+( ]*(?:(?P<prefix>{_CURRENCY})[-+( ]*)?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'/ ]*[\d.,])?(?:[eE][-+]?\d+)?)"
    rf"(?P<after>[) ]*(?:(?P<suffix>{_CURRENCY}|%|‰)[) ]*)?-?)",
    re.ASCII,
)
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("(", ")"): -1, ("", "-"): -1}
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) ?-+|-+ ?({_CURRENCY})")
_TYPOGRAPHY = str.maketrans(
    "−–‑⁄’\xa0\u202f\u2009０１２３４５６７８９．，－＋％￥",
    "---/'   0123456789.,-+%¥",
)
_LONGEST_AMOUNT = 100  # characters; a longer number is plain, and needs no pattern of ours


def _thousands(decimal_mark: str, other_mark: str) -> re.Pattern[str]:
    """Groups of three digits, or of two before the last as in India, with one mark between them."""
    groups = r"(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}"
    return re.compile(rf"[1-9]\d{{0,2}}([{other_mark}' ]){groups}(?:[{decimal_mark}]\d*)?")


_THOUSANDS = {".": _thousands(".", ","), ",": _thousands(",", ".")}  # by decimal mark
_OTHER_MARK = {".": ",", ",": "."}
# These stand before the digits in countries that write a decimal point, so $1,200 is not 1.2.
_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹")


class _Amount(NamedTuple):
    sign: int
    digits: str
    unit: str  # a currency, a percent sign or nothing
    odd_sign: str = ""  # the closing bracket of (900), or the minus of 900-

    def plain_digits(self, mark: str) -> str | None:
        """The digits as Python writes them, or ``None`` if `mark` cannot be their decimal mark."""
        digits = self.digits
        if mark == "." and looks_numeric(digits):
            return digits
        if grouped := _THOUSANDS[mark].fullmatch(digits):
            digits = digits.replace(grouped[1], "")
        if _OTHER_MARK[mark] in digits:
            return None
        digits = digits.replace(",", ".")
        return digits if looks_numeric(digits) else None

    @property
    def possible_marks(self) -> str:
        return "".join(mark for mark in ".," if self.plain_digits(mark) is not None)

    @property
    def dress(self) -> set[str]:
        """What it wears that a plain number does not."""
        worn = {self.unit} - {""}
        if self.odd_sign:
            worn.add(self.odd_sign)
        if not is_plain_number(self.digits):
            worn.add("thousands")
        return worn


def is_plain_number(cell: str) -> bool:
    """Whether a cell is a number with no dress, and with a decimal point or comma."""
    return looks_numeric(cell.replace(",", ".", 1))


def is_amount(cell: str) -> bool:
    return is_plain_number(cell) or _amount(cell) is not None


def _amount(cell: str) -> _Amount | None:
    text = cell if cell.isascii() else cell.translate(_TYPOGRAPHY)
    if is_plain_number(text):
        return _Amount(-1 if text.startswith("-") else 1, text.lstrip("+-"), "")
    if len(text) > _LONGEST_AMOUNT:
        return None
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return _Amount(1, "0", zero[1] or zero[2])
    found = _AMOUNT.fullmatch(text)
    if found is None or (found["prefix"] and found["suffix"]):
        return None
    before = re.sub(r"[^-+(]", "", found["before"])
    after = re.sub(r"[^-)]", "", found["after"])
    if (before, after) not in _SIGNS:
        return None
    unit = found["prefix"] or found["suffix"] or ""
    amount = _Amount(_SIGNS[before, after], found["digits"], unit, odd_sign=after)
    return amount if amount.possible_marks else None


def entry_test(rows: list[Row]) -> IsEntry:
    """The test of whether a cell among these rows was meant as a number, even a broken one.

    ``10%`` is an entry in a table of percentages, and a label above a table of dollars. So an
    amount counts only if the inside of the table wears some of its dress.
    """
    worn_inside: set[str] = set()
    for cell in _inner_cells(rows):
        if not is_plain_number(cell) and (amount := _amount(cell)):
            worn_inside |= amount.dress

    def is_entry(cell: str) -> bool:
        if is_plain_number(cell) or _DATE.fullmatch(cell) or _MISSING.fullmatch(cell):
            return True
        amount = _amount(cell)
        if amount is None:
            return False
        return not amount.dress or not amount.dress.isdisjoint(worn_inside)

    return is_entry


def _inner_cells(rows: list[Row]) -> set[str]:
    """The cells that are no labels, as far as one can tell before the layout is known."""
    rows = [row for row in rows if not re.match("#( |$)", row.cells[0])] or rows
    width = max(len(row.filled) for row in rows)
    # The first row that is full, but for its corner, may be the header.
    start = next(i for i, row in enumerate(rows) if len(row.filled) + (not row.cells[0]) >= width)
    head, *body = rows[start:]
    inner = {cell for row in body for cell in row.cells[1:] or row.cells}
    # "10%, 20%" may be a header, but "$5, 6" is a row, and so is one that starts with "1,000.50".
    corner = _amount(head.cells[0])
    if corner is None:
        return inner
    if not body or "thousands" in corner.dress or any(map(is_plain_number, head.cells)):
        inner.update(head.cells)
    return inner


class Numbers:
    """Reads the cells of one sheet exactly. `decimal` is the mark, if the user gave it."""

    def __init__(self, sheet: Sheet, decimal: str | None) -> None:
        if not (decimal is None or (isinstance(decimal, str) and decimal in _OTHER_MARK)):
            raise InputError(
                Message(Keyword("decimal"), f" is {show(decimal)}, but it must be '.' or ','.")
            )
        check_cells(sheet.name, len(sheet.cells), len(sheet.cells[0]))
        typed = dict.fromkeys(
            cell for row in sheet.cells for cell in row if not isinstance(cell, Stored)
        )
        self._amounts = {cell: amount for cell in typed if (amount := _amount(cell))}
        self._mark = decimal or self._decimal_mark(sheet)
        self._known: dict[str, Fraction] = {}

    def value(self, cell: str) -> Fraction | None:
        """The number in a cell, or ``None`` if it holds none."""
        try:
            return self._read(cell, "")
        except InputError:
            return None

    def table(self, sheet: Sheet) -> list[list[Fraction]]:
        """Every number of the sheet, or of a part of it."""
        self._check_one_currency(sheet)
        table = []
        for i, row in enumerate(sheet.cells):
            try:
                table.append([self._read(cell, "") for cell in row])
                continue
            except InputError:
                pass
            # Naming each cell costs more than reading it, so only a row that fails is named.
            table.append([self._read(cell, sheet.where(i, j)) for j, cell in enumerate(row)])
        return table

    def _read(self, cell: str, where: str) -> Fraction:
        if isinstance(cell, Stored):
            return rational(cell, where)
        if cell not in self._known:
            self._known[cell] = self._read_typed(cell, where)
        return self._known[cell]

    def _read_typed(self, cell: str, where: str) -> Fraction:
        if not cell:
            raise InputError(f"{where} is empty. Fill it in, with 0 if that is what it means.")
        amount = self._amounts.get(cell)
        if amount is None:
            if _DATE.fullmatch(cell):
                raise InputError(
                    f"{where} is {show(cell)}, which looks like a date. A spreadsheet may have "
                    "made it from a fraction: format the cell as text and type the fraction "
                    "again, or use a decimal."
                )
            return rational(cell, where)  # which says that it is no number
        digits = amount.plain_digits(self._mark)
        if digits is None:
            raise InputError(
                f"{where} is {show(cell)}, but the decimal mark here is {self._mark!r}. "
                "Use one mark throughout."
            )
        number = rational(digits, where)
        if amount.unit in _PARTS_OF_ONE:
            number /= _PARTS_OF_ONE[amount.unit]
        return -number if amount.sign < 0 else number

    def _decimal_mark(self, sheet: Sheet) -> str:
        """The mark of the first amount that allows only one. Every other amount must fit it."""
        mark = None
        shows_thousands = False
        doubtful = []  # cells such as 1,234, which have a value under each mark
        for cell, amount in self._amounts.items():
            if "." not in amount.digits and "," not in amount.digits:
                continue
            if mark == "." and "," not in amount.digits and amount.plain_digits("."):
                continue  # it fits, and can tell nothing new
            marks = amount.possible_marks
            if len(marks) == 1:
                mark = mark or marks
                shows_thousands |= _OTHER_MARK[marks] in amount.digits
            else:
                doubtful.append(cell)
        if mark is None and any(self._is_point_money(cell) for cell in doubtful):
            mark, shows_thousands = ".", True

        for cell in doubtful:
            amount = self._amounts[cell]
            if mark is not None:
                is_clear = mark in amount.digits or shows_thousands or self._is_point_money(cell)
            else:
                # Programs write 1.234 all the time, but not as money or between semicolons.
                is_money = amount.unit not in ("", *_PARTS_OF_ONE)
                is_clear = "." in amount.digits and sheet.separator != ";" and not is_money
            if not is_clear:
                raise InputError(
                    Message(
                        f"{_place_of(cell, sheet)} is {show(cell)}, whose mark could be decimal "
                        "or separate thousands. Say ",
                        Keyword("decimal", ","),
                        " or ",
                        Keyword("decimal", "."),
                        " to give the decimal mark.",
                    )
                )
        return mark or "."

    def _is_point_money(self, cell: str) -> bool:
        amount = self._amounts[cell]
        stands_first = cell.lstrip("+-−( ").startswith(_POINT_CURRENCIES)
        return stands_first and "," in amount.digits and amount.unit in _POINT_CURRENCIES

    def _check_one_currency(self, sheet: Sheet) -> None:
        priced = {
            cell: amount.unit
            for cell, amount in self._amounts.items()
            if amount.unit and amount.unit not in _PARTS_OF_ONE
        }
        if len(set(priced.values())) < 2:
            return
        cells = [cell for row in sheet.cells for cell in row if cell in priced]
        for cell in cells:
            if priced[cell] != priced[cells[0]]:
                raise InputError(
                    f"{_place_of(cell, sheet)} is {show(cell)}, but an earlier one is "
                    f"{show(cells[0])}. Use one currency throughout."
                )


def _place_of(cell: str, sheet: Sheet) -> str:
    i = next(i for i, row in enumerate(sheet.cells) if cell in row)
    return sheet.where(i, sheet.cells[i].index(cell))
