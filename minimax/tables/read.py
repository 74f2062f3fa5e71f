"""Problems from files: tables of losses or gains, signals, classes and distributions."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import flag, listed, rational
from minimax.base.writing import FilePath
from minimax.core import display
from minimax.core.gains import holds_gains
from minimax.core.labels import Label, label
from minimax.core.problem import Problem, as_given
from minimax.core.supervised import SupervisedProblem
from minimax.tables import nfg, source
from minimax.tables.cells import Numbers, entry_test, is_plain_number
from minimax.tables.choice import Choice, Matcher, chosen, order, without_remarks
from minimax.tables.grid import Grid, IsEntry, Sheet
from minimax.tables.layout import lay_out, rectangular, split_off_labels, text_label
from minimax.tables.summaries import without_summaries

log = logging.getLogger("minimax")


def read_table(
    path: FilePath,
    *,
    reference: Iterable[object] | None = None,
    feedback: FilePath | None = None,
    labels: str | None = None,
    decimal: str | None = None,
    gains: bool | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    rows: Choice = None,
    columns: Choice = None,
) -> Problem:
    """Read a table with a row for each decision and a column for each outcome.

    docs/tables.md says what the file may look like. What was understood is logged to the
    ``minimax`` logger. Reading takes time in proportion to the size of the file.

    Parameters
    ----------
    path
        A CSV or Markdown file, a workbook (xlsx, xls or ods), or a two-player constant-sum game
        in Gambit's ``.nfg`` format.
    reference
        The labels of F. By default, every decision.
    feedback
        The path of a table of signals, with the same labels or none.
    labels
        What has labels: ``"both"``, ``"rows"``, ``"columns"`` or ``"none"``. Needed only if that
        is ambiguous.
    decimal
        ``"."`` or ``","``. Needed only if an entry such as 1,234 is ambiguous.
    gains
        ``True`` if more is better, and ``False`` for losses. ``None`` means losses, except in an
        ``.nfg`` file, which holds gains.
    sheet
        The name of a workbook's sheet. By default, the first that holds numbers.
    separator
        The character between cells, or ``"tab"``. By default it is found from the file.
    rows, columns
        The labels to keep, in this order. ``"Small:Large"`` is a range with both its ends, and
        ``"all"`` keeps everything. By default, summaries and columns of remarks are left out.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If the file cannot be read, is damaged, or could be read in two ways. The message names
        the place, or the argument that settles it.
    LimitError
        If the file has more than 2**20 entries or 32 MiB.

    Warns
    -----
    UserWarning
        If a row, a column or a sheet is left out, or if `gains` is ``None`` and the table's
        title or corner speaks of gains.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "plans.csv")
    ...     _ = path.write_text("Plan,Weak,Strong\\nSmall,$700,$900\\nLarge,($900),$2000\\n")
    ...     read_table(path, gains=True)
    <Problem: 2 decisions, 2 outcomes, gains>
    """
    if settles_gains(path):
        table = chosen(_game(path, gains, sheet), rows, columns)
        numbers = Numbers(table, decimal)
        gains = True
    else:
        grid = source.read_grid(path, sheet, separator)
        is_entry = entry_test(grid.rows)
        table = chosen(lay_out(grid, is_entry, labels), rows, columns)
        if columns is None:
            table = without_remarks(table, is_entry)
        numbers = Numbers(table, decimal)
        table = without_summaries(table, numbers, rows=rows is None, columns=columns is None)
    table.check_labels()
    entries = numbers.table(table)
    gains = holds_gains(gains, table.titles, table.name)
    problem = Problem(entries, decisions=table.down, outcomes=table.across, gains=gains)

    decisions = display.count(len(problem.decisions), "decision")
    outcomes = display.count(len(problem.outcomes), "outcome")
    report(table, f"{decisions} and {outcomes}, as {'gains' if gains else 'losses'}")
    return adjusted(problem, reference, feedback, separator=separator)


def file_of(path: FilePath) -> Path:
    """The file that a path names, which for ``book.xlsx#Sheet`` is the workbook."""
    return source.file_and_sheet(path)[0]


def is_file(text: str) -> bool:
    """Whether some text names a file that exists."""
    try:
        return os.path.exists(file_of(text))
    except InputError:
        return False


def settles_gains(path: FilePath) -> bool:
    """Whether the file's format says that it holds gains, as a Gambit game's does."""
    return file_of(path).suffix.lower() == ".nfg"


def _game(path: FilePath, gains: bool | None, sheet: str | None) -> Sheet:
    name = source.printable(path)
    if gains is not None and not flag(gains, "gains"):
        reason = f"{name} holds payoffs, of which more is better. Leave out "
        raise InputError(Message(reason, Keyword("gains", False), "."))
    if sheet is not None:
        raise InputError(Message(f"{name} is no workbook, so leave out ", Keyword("sheet"), "."))
    text, _ = source.decode(source.read_bytes(path), name)
    return nfg.read_game(text, name)


def adjusted(
    problem: Problem,
    reference: Iterable[object] | None,
    feedback: FilePath | None,
    *,
    sheet: str | None = None,
    separator: str | None = None,
) -> Problem:
    """The problem with a reference class as a user typed it, and with feedback from a file."""
    if reference is None and feedback is None:
        return problem
    comparators = problem.reference
    if reference is not None:
        typed = listed(reference, "reference")
        comparators = _matched(typed, problem.decisions, Keyword("reference"))
    signals: Sequence[Sequence[Label]] | None = problem.feedback
    if feedback is not None:
        grid = source.read_grid(feedback, sheet, separator)
        signals = _signals(grid, problem.decisions, problem.outcomes)
    return Problem(
        as_given(problem),
        reference=comparators,
        feedback=signals,
        decisions=problem.decisions,
        outcomes=problem.outcomes,
        gains=problem.gains,
    )


def read_class(
    path: FilePath,
    proper: bool,
    loss: FilePath | None,
    labels: str | None = None,
    decimal: str | None = None,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    rows: Choice = None,
    columns: Choice = None,
) -> SupervisedProblem:
    """A row for each hypothesis and a column for each point. `loss` has one for each prediction."""
    grid = source.read_grid(path, sheet, separator)
    # The lower half has no header, so it shows what the hypotheses predict.
    lower_half = grid.rows[len(grid.rows) // 2 :]
    values = {cell.casefold() for row in lower_half for cell in row.cells[1:] if cell}
    is_numeric = 2 * sum(map(is_plain_number, values)) >= len(values)
    is_entry: IsEntry = entry_test(grid.rows) if is_numeric else lambda c: c.casefold() in values

    table = chosen(lay_out(grid, is_entry, labels), rows, columns)
    table.check_labels()
    for i, row in enumerate(table.cells):
        if "" in row:
            raise InputError(f"{table.where(i, row.index(''))} is empty. Give every point a label.")
    hypotheses: Sequence[Sequence[Label]]
    hypotheses = Numbers(table, decimal).table(table) if is_numeric else _tokens(table.cells)

    costs, names = None, None
    if loss is not None:
        costs, names = _class_loss(source.read_grid(loss, None, separator), decimal)
    if names is not None:
        hypotheses = [_matched(row, names, table.name) for row in hypotheses]
    problem = SupervisedProblem(
        hypotheses, proper=proper, loss=costs, points=table.across, labels=names
    )
    size = f"{len(hypotheses)} hypotheses on {len(problem.points)} points"
    report(table, f"{size}, labelled {show(problem.labels)}")
    return problem


def _class_loss(
    grid: Grid, decimal: str | None
) -> tuple[list[list[Fraction]], tuple[Label, ...] | None]:
    """The loss of each prediction, with its columns in the order of its rows, and the labels."""
    table = lay_out(grid, entry_test(grid.rows), None)
    table.check_labels()
    names = table.down or table.across
    if names is not None and table.across is not None:
        table = table.with_columns(order(table.across, names, table.name))
    costs = Numbers(table, decimal).table(table)
    report(table, "the loss")
    return costs, names


def read_distributions(
    path: FilePath,
    outcomes: Sequence[Label],
    decimal: str | None = None,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    rows: Choice = None,
    columns: Choice = None,
) -> list[list[Fraction]]:
    """A row for each distribution, in the order of `outcomes`."""
    grid = source.read_grid(path, sheet, separator)
    table = chosen(lay_out(grid, entry_test(grid.rows), None, len(outcomes)), rows, columns)
    table.check_labels()
    if table.across is not None:
        table = table.with_columns(order(table.across, outcomes, table.name))
    distributions = Numbers(table, decimal).table(table)
    report(table, display.count(len(distributions), "distribution"))
    return distributions


def _signals(grid: Grid, down: Sequence[Label], across: Sequence[Label]) -> list[list[Label]]:
    """The table's shape is known, so it tells whether there are labels."""
    rows = [row for row in grid.rows if len(row.cells) > 1 or len(across) == 1]
    while len(rows) > len(down) and len(rows[0].filled) < len(across):
        rows.pop(0)  # a title
    spare_rows = len(rows) - len(down)
    spare_columns = max(len(row.cells) for row in rows or grid.rows) - len(across)
    layouts = {(0, 0): "none", (0, 1): "rows", (1, 0): "columns", (1, 1): "both"}
    layout = layouts.get((spare_rows, spare_columns))
    if layout is None:
        raise InputError(
            f"{grid.name} must have {len(down)} rows of {len(across)} signals, like the loss "
            "table, with or without labels. Write a word such as 'none' where a decision shows "
            "nothing."
        )
    if layout == "both" and len(rows[0].cells) == len(across):  # R writes no corner
        rows[0] = replace(rows[0], cells=["", *rows[0].cells])
    if layout == "columns":  # NumPy writes a header as a comment
        rows[0] = replace(rows[0], cells=[rows[0].cells[0].removeprefix("# "), *rows[0].cells[1:]])
    table = split_off_labels(replace(grid, rows=rectangular(rows, grid.name)), layout)
    table.check_labels()
    signals = _tokens(table.cells)
    report(table, "signals")
    column_order = order(table.across, across, table.name)
    return [[signals[i][j] for j in column_order] for i in order(table.down, down, table.name)]


def _tokens(cells: list[list[str]]) -> list[list[Label]]:
    """Cells as labels, where an empty one is ``None``.

    Spellings of one number, or of one word in another letter case, are the same label.
    """
    first_spelling: dict[str, Label] = {"": None}

    def token(cell: str) -> Label:
        if is_plain_number(cell):
            return label(rational(cell.replace(",", "."), "A label"), "A label")
        return first_spelling.setdefault(cell.casefold(), text_label(cell))

    return [[token(cell) for cell in row] for row in cells]


def _matched(
    items: Iterable[object], labels: Sequence[Label], where: str | Keyword
) -> tuple[Label, ...]:
    matcher = Matcher(labels)
    return tuple(labels[matcher.position(item, where)] for item in items)


def report(table: Sheet, content: str) -> None:
    """Log what was understood, as a warning if the user should check some of it."""
    parts: list[str | Keyword] = [f"Read {table.name}: {content}, {', '.join(table.notes)}"]
    parts += [f" ({doubt})" for doubt in table.doubts]
    first_column = [row[0] for row in table.cells]
    for labels, cells, edge, layout in (
        (table.across, table.cells[0], "row", "columns"),
        (table.down, first_column, "column", "rows"),
    ):
        counts_from_zero = len(cells) > 2 and cells == [str(j) for j in range(len(cells))]
        if labels is None and counts_from_zero:
            parts += [f" (if its first {edge} holds labels, say ", Keyword("labels", layout), ")"]
    level = logging.WARNING if len(parts) > 1 else logging.INFO
    log.log(level, Message(*parts, "."))
