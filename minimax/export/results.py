"""Results as CSV or LaTeX. Users' text stays text in both."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import flag, whole
from minimax.base.writing import FilePath, write_text
from minimax.export import latex
from minimax.export.records import (
    COLUMNS,
    EXTRAS,
    FORMULA_STARTS,
    TEXT_COLUMNS,
    Results,
    Row,
    records,
)
from minimax.export.scales import Scale

_MOST_DIGITS = 100  # more than a line of a page holds


def to_csv(results: Results, path: FilePath | None = None, *, scale: Scale | None = None) -> str:
    """Results as CSV text, with a line for each value and fractions written in full.

    A name that a spreadsheet would run as a formula gets a leading apostrophe. The cost is linear
    in the number of values.

    Parameters
    ----------
    results
        A solution, a list of solutions, the rows of a `sweep` as a list or a DataFrame, or a
        mapping from names to any of these. A file that `sweep` or this function wrote may be read
        back by pandas and passed in.
    path
        A file to which the text is also written. It appears whole or not at all.
    scale
        ``"per_round"`` for the value V as it is, ``"total"`` for n V, ``"sqrt"`` for sqrt(n) V, or
        a function f of n for f(n) V. All but the first add a column ``scale``. By default
        solutions are not scaled, and rows keep the scale that they have.

    Returns
    -------
    str
        The columns are problem, kind, options, n, value, lower, upper, exact, status and reason.
        ``value`` is the midpoint of the proved ends. ``status`` is ``ok`` unless the row hit a
        ``limit``, ``failed``, or is ``unchecked``. An irrational value that is known exactly adds
        the columns ``algebraic`` and ``polynomial``.

    Raises
    ------
    InputError
        If `results` holds anything else, a scale does not apply, or the file cannot be written.

    Examples
    --------
    >>> import minimax as mm
    >>> solution = mm.seq_value(mm.problems.prediction(), 2)
    >>> mm.to_csv({"bits": solution}, scale="total").splitlines()[1]
    'bits,seq,adaptive adversary,2,0.5,1/2,1/2,1/2,ok,,total'
    """
    rows = [record.row() for record in records(results, scale)]
    columns = [*COLUMNS, *(extra for extra in EXTRAS if any(extra in row for row in rows))]
    return _written(csv_lines(rows, columns, header=True), path)


def to_latex(
    results: Results,
    path: FilePath | None = None,
    *,
    scale: Scale | None = None,
    wide: bool = False,
    digits: int | None = None,
) -> str:
    r"""Results as a LaTeX ``tabular`` that needs no package.

    By default a value is a fraction or a radical if that is short, and otherwise an interval that
    is rounded outwards. A row that hit a limit shows its interval, with a mark. The cost is linear
    in the size of the table.

    Parameters
    ----------
    results, path, scale
        As for `to_csv`.
    wide
        Give a line to each n and a column to each game, in place of a line to each value. What is
        not a short fraction is then one number, as with ``digits=6``.
    digits
        Write each value as one number with so many decimal places, or as many as are proved. It
        stays an interval if that would leave only one digit.

    Returns
    -------
    str
        Greek letters and common mathematical signs in names become commands. Any other character
        that pdflatex lacks is shown there by its code point, and as itself by XeTeX and LuaTeX.

    Raises
    ------
    InputError
        As for `to_csv`, and if `digits` is not a whole number from 0 to 100.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.to_latex({"50% rain": mm.seq_value(mm.problems.prediction(), 2)}).splitlines()[4])
    50\% rain & $\mathcal{V}^{\mathrm{seq}}$ per round & adaptive adversary & 2 & $1/4$ \\
    >>> rows = mm.sweep(["experts:2", "experts:3"], [2, 10])
    >>> print(mm.to_latex(rows, scale="total", wide=True, digits=3), end="")
    % Total regret
    \begin{tabular}{rrr}
    \hline
    $n$ & experts:2 & experts:3 \\
    \hline
    2 & $0.500$ & $0.833$ \\
    10 & $1.230$ & $1.723$ \\
    \hline
    \end{tabular}
    """
    table = latex.wide_table if flag(wide, "wide") else latex.long_table
    return _written(table(records(results, scale), read_digits(digits)), path)


def read_digits(digits: object) -> int | None:
    """Read a number of decimal places."""
    if digits is None:
        return None
    places = whole(digits, "digits", 0)
    if places > _MOST_DIGITS:
        rule = f" is {show(digits)}, but it must be at most {_MOST_DIGITS}."
        raise InputError(Message(Keyword("digits"), rule))
    return places


def csv_lines(rows: Iterable[Row], columns: Sequence[str], header: bool) -> str:
    stream = io.StringIO()
    writer = csv.DictWriter(stream, columns, extrasaction="ignore")
    if header:
        writer.writeheader()
    for row in rows:
        writer.writerow(row | {column: inert(row[column] or "") for column in TEXT_COLUMNS})
    return stream.getvalue()


def inert(text: str) -> str:
    """A cell's text, with a leading apostrophe if a spreadsheet would run it as a formula."""
    return "'" + text if text.startswith(FORMULA_STARTS) else text


def _written(text: str, path: FilePath | None) -> str:
    if path is not None:
        write_text(path, text)
    return text
