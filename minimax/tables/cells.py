"""Numbers as spreadsheets show them, such as ``($1,200.50)``, ``1.200,50 €`` and ``12%``.

An amount is some digits with a sign or accounting brackets, and a currency or a percent sign. The
digits are read with the one decimal mark of their table.
"""

from __future__ import annotations

import functools
import itertools
import re
from fractions import Fraction
from typing import NamedTuple

from minimax.base.errors import InputError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import cell_number, looks_numeric
from minimax.tables.grid import Sheet, Stored
from minimax.tables.options import Advice, Doubt

_MONTH = "(jan|feb|f[eé]v|m[aä]r|a[pv]r|ma[iy]|ju[inl]|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])"
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?"
    rf"|\d\d?\.?[-/ ]?{_MONTH}[a-zéû]*\.?([-/ ]\d+)?|{_MONTH}[a-zéû]*\.?[-/ ]\d+",
    re.IGNORECASE,
)
_PAIR = re.compile(r"\(? *(-?\d{1,9}) *, *(-?(?:0|[1-9]\d{0,8})) *\)?", re.ASCII)
# What may stand in the place of a number, and what a refusal says of it.
_FLAWS = {
    _DATE: "which looks like a date. If it was typed as a fraction, format the cell as text.",
    _PAIR: "which looks like the payoffs of two players. Keep only those of the first.",
    re.compile("=.*"): "a formula with no saved result. Open and save the file in a spreadsheet.",
    re.compile(r"#N/A|#[A-Z/0_]+[!?]|#{3,}|Err:\d+"): "a spreadsheet's error. Mend its formula.",
}

_CURRENCY = (
    r"[A-Z]{0,2}[$£¥€\u20a0-\u20c0฿]"  # a sign, perhaps after a country as in US$
    r"|USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|INR|BRL|MXN|ZAR|SEK|NOK|DKK|PLN|CZK|kr\.?|zł|Kč|Rs\.?"
)
_PARTS_OF_ONE = {"": 1, "%": 100, "‰": 1000}  # every other unit is a currency
_AMOUNT = re.compile(
    rf"(?P<before>[-+( ]*(?:(?P<prefix>{_CURRENCY})[-+( ]*)?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'/ ]*[\d.,])?(?:[eE][-+]?\d+)?)"
    rf"(?P<after>[) ]*(?:(?P<suffix>{_CURRENCY}|%|‰)[) ]*)?-?)",
    re.ASCII,
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}  # by the marks around the digits
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) ?-+|-+ ?({_CURRENCY})")
_TYPOGRAPHY = str.maketrans(
    "−–‑⁄’\xa0\u202f\u2009０１２３４５６７８９．，－＋％￥", "---/'   0123456789.,-+%¥"
)
_LONGEST_AMOUNT = 100  # characters; a longer number is plain, and needs no pattern of ours

_OTHER_MARK = {".": ",", ",": "."}
# For each decimal mark: groups of three digits, or of two before the last as in India.
_THOUSANDS = {
    mark: re.compile(rf"[1-9]\d?\d?([{other}' ])(?:(?:\d\d\d\1)*|(?:\d\d\1)+)\d\d\d([{mark}]\d*)?")
    for mark, other in _OTHER_MARK.items()
}
# These stand before the digits in countries that write a decimal point, so $1,200 is not 1.2.
_POINT_MONEY = re.compile(r"[-+−( ]*(\$|US\$|£|¥|₹).*,")
_MARKS: dict[str, Advice] = {
    "if the decimal mark is a comma": {"decimal": ","},
    "if the decimal mark is a point": {"decimal": "."},
}


class _Amount(NamedTuple):
    sign: int
    unit: str  # a currency, a percent sign or nothing
    digits: str
    plain: dict[str, str]  # the digits as Python writes them, for each decimal mark that fits


def _plain_digits(digits: str) -> dict[str, str]:
    plain = {}
    for mark, other in _OTHER_MARK.items():
        grouped = _THOUSANDS[mark].fullmatch(digits)
        bare = digits.replace(grouped[1], "") if grouped else digits
        if other not in bare and is_plain_number(bare):
            plain[mark] = bare.replace(",", ".")
    return plain


@functools.lru_cache(4096)
def _amount(cell: str) -> _Amount | None:
    text = cell if cell.isascii() else cell.translate(_TYPOGRAPHY)
    if is_plain_number(text):
        digits = text.lstrip("+-")
        return _Amount(-1 if text.startswith("-") else 1, "", digits, _plain_digits(digits))
    if len(text) > _LONGEST_AMOUNT:
        return None
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return _Amount(1, zero[1] or zero[2], "0", _plain_digits("0"))
    found = _AMOUNT.fullmatch(text)
    if found is None or (found["prefix"] and found["suffix"]):
        return None
    sign = _SIGNS.get(re.sub(r"[^-+()]", "", found["before"] + found["after"]))
    unit, plain = found["prefix"] or found["suffix"] or "", _plain_digits(found["digits"])
    return _Amount(sign, unit, found["digits"], plain) if sign and plain else None


def is_plain_number(cell: str) -> bool:
    """Whether a cell is a number with no unit, and with at most a decimal point or comma."""
    return looks_numeric(cell.replace(",", ".", 1))


def is_amount(cell: str) -> bool:
    return is_plain_number(cell) or _amount(cell) is not None


def is_entry(cell: str) -> bool:
    """Whether a cell was meant as a number, even a broken one."""
    return isinstance(cell, Stored) or is_amount(cell) or any(x.fullmatch(cell) for x in _FLAWS)


def unit_of(cell: str) -> str:
    """The currency or the percent sign of an amount, or nothing."""
    amount = None if is_plain_number(cell) else _amount(cell)
    return amount.unit if amount else ""


def number(cell: str, mark: str, where: str) -> Fraction:
    """The exact number in a cell, whose decimal mark is `mark` unless it is stored as a number."""
    if not cell:
        raise InputError(f"{where} is empty. Fill it in, with 0 if that is what it means.")
    if (mark == "." or isinstance(cell, Stored)) and looks_numeric(cell):
        return cell_number(cell, where)
    amount = _amount(cell)
    if amount is None:
        flaws = (flaw for pattern, flaw in _FLAWS.items() if pattern.fullmatch(cell))
        raise InputError(f"{where} is {show(cell)}, {next(flaws, 'which is not a finite number.')}")
    if mark not in amount.plain:
        rule = f"the decimal mark here is {mark!r}. Use one mark throughout."
        raise InputError(f"{where} is {show(cell)}, but {rule}")
    return amount.sign * cell_number(amount.plain[mark], where) / _PARTS_OF_ONE.get(amount.unit, 1)


def numbers(sheet: Sheet) -> list[list[Fraction]]:
    """Every number of a sheet."""
    check_cells(sheet.grid.name, len(sheet.cells), len(sheet.cells[0]))
    # Naming each cell costs more than reading it, so only a cell that fails is named.
    read = functools.lru_cache(4096, typed=True)(lambda cell: number(cell, sheet.decimal, ""))
    table: list[list[Fraction]] = []
    try:
        for row in sheet.cells:
            table.append([])
            for cell in row:
                table[-1].append(read(cell))
    except InputError as error:
        raise InputError(sheet.where(len(table) - 1, len(table[-1])) + str(error)) from None
    return table


def is_money(sheet: Sheet) -> bool:
    """Whether the entries have a currency. They must not have two."""
    priced = [cell for cell in _typed(sheet) if unit_of(cell) not in _PARTS_OF_ONE]
    for cell in priced:
        if unit_of(cell) != unit_of(priced[0]):
            rule = f"an earlier one is {show(priced[0])}. Use one currency throughout."
            raise InputError(f"{_cell_in(sheet, cell)}, but {rule}")
    return bool(priced)


def decimal_mark(sheet: Sheet) -> str:
    """The mark of the first amount that allows only one. Every other amount must fit it."""
    _refuse_pairs(sheet)
    typed = _typed(sheet)
    mark, shows_thousands = "", False
    doubtful = {}  # cells such as 1,234, which have a value under each mark
    for cell in typed:
        amount = _amount(cell) if "," in cell or ("." in cell and mark != ".") else None
        if amount and (len(amount.plain) == 1 or _POINT_MONEY.match(cell)):
            mark = mark or next(iter(amount.plain))
            shows_thousands |= _OTHER_MARK[mark] in amount.digits
        elif amount and amount.plain["."] != amount.plain[","]:
            doubtful[cell] = amount
    has_integers = any(cell.lstrip("-").isdigit() for cell in typed)
    for cell, amount in doubtful.items():
        # Between commas, programs write 1.234 all the time, but not as money, nor 1.230 beside 900.
        is_usual = sheet.grid.separator == "," and amount.unit in _PARTS_OF_ONE
        is_usual &= not (amount.digits.endswith("0") and has_integers)
        if not (shows_thousands or ((mark or is_usual) and (mark or ".") in amount.digits)):
            question = f"{_cell_in(sheet, cell)}, whose mark could be decimal or part thousands."
            raise Doubt(question, _MARKS)
    return mark or "."


def _refuse_pairs(sheet: Sheet) -> None:
    """Refuse a game of two players, whose cells, such as (3,7), must not be read as -3.7."""
    cells = itertools.chain.from_iterable(sheet.cells)
    pairs = [pair for pair in itertools.takewhile(bool, map(_PAIR.fullmatch, cells)) if pair]
    if len(pairs) == len(sheet.cells) * len(sheet.cells[0]):
        is_constant_sum = len({int(x[1]) + int(x[2]) for x in pairs}) == 1 < len(pairs) - 1
        if is_constant_sum or sheet.grid.separator == "|" or all("(" in x[0] for x in pairs):
            raise Doubt(f"{_cell_in(sheet, pairs[0][0])}, {_FLAWS[_PAIR]}", _MARKS)


def _typed(sheet: Sheet) -> dict[str, None]:
    """The different cells that hold text, in their order."""
    return dict.fromkeys(x for row in sheet.cells for x in row if not isinstance(x, Stored))


def _cell_in(sheet: Sheet, cell: str) -> str:
    i = next(i for i, row in enumerate(sheet.cells) if cell in row)
    return f"{sheet.where(i, sheet.cells[i].index(cell))} is {show(cell)}"
