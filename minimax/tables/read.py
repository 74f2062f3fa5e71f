"""A problem from a table of losses or gains, in a file or a DataFrame."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from minimax.base.errors import InputError, Keyword, Message
from minimax.base.frames import DataFrame, is_frame
from minimax.base.numbers import flag, listed
from minimax.base.writing import FilePath, checked_path
from minimax.core.labels import Label
from minimax.core.problem import Problem, as_given
from minimax.tables import nfg, source
from minimax.tables.choice import Matcher
from minimax.tables.frames import frame_grid
from minimax.tables.game import read_game
from minimax.tables.options import Choice, Options, bad_option
from minimax.tables.others import read_signals

_CLASS_CORNERS = ("hypothesis", "hypotheses")


def read_table(
    path: FilePath | DataFrame,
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
    cells: str | None = None,
    transpose: bool = False,
    encoding: str | None = None,
) -> Problem:
    """Read a table with a row for each decision and a column for each outcome.

    docs/tables.md says what it may look like. What was understood and what was left out is logged
    to the ``minimax`` logger. Reading takes time in proportion to the size of the table.

    Parameters
    ----------
    path
        A CSV or Markdown file, a workbook (xlsx, xls or ods), a two-player constant-sum game in
        Gambit's ``.nfg`` format, or a DataFrame.
    reference
        The labels of F. By default, every decision.
    feedback
        The path of a table of signals, with the same labels or none.
    labels
        What has labels: ``"both"``, ``"rows"``, ``"columns"`` or ``"none"``.
    decimal
        The decimal mark, ``"."`` or ``","``.
    gains
        ``True`` if more is better, and ``False`` for losses. ``None`` means losses, and is refused
        if the table speaks of gains or holds money. An ``.nfg`` file always holds gains.
    sheet
        The name of a workbook's sheet, if several hold numbers.
    separator
        The character between cells, or ``"tab"``. By default the file must show it.
    rows, columns
        The labels to keep, in this order, as a list or with commas. ``"Small:Large"`` is a range
        with both its ends, and ``"all"`` keeps everything. By default, lines that are certainly
        summaries or remarks are left out.
    cells
        Where the table lies, labels included, such as ``"B8:E11"``.
    transpose
        ``True`` if the columns are the decisions. Other options speak of the file as it is written.
    encoding
        That of a text file which is not in UTF-8, UTF-16 or Windows-1252, such as ``"cp1251"``.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If the table cannot be read, is damaged, or could be read in two ways. The message names
        the place, and the arguments for each reading.
    LimitError
        If the file has more than 2**20 entries or 32 MiB.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "plans.csv")
    ...     _ = path.write_text("Plan,Weak,Strong\\nSmall,$700,$900\\nLarge,($900),$2000\\n")
    ...     read_table(path, gains=True)
    <Problem: 2 decisions, 2 outcomes, gains>
    """
    options = Options(decimal, separator, encoding, labels, sheet, rows, columns, cells, transpose)
    return adjusted(read_problem(path, options, gains), reference, feedback, options)


def read_problem(path: FilePath | DataFrame, options: Options, gains: bool | None) -> Problem:
    if is_frame(path):
        grid = frame_grid(path)
    elif settles_gains(path := checked_path(path)):
        name = source.printable(path)
        if options.transpose or not (gains is None or flag(gains, "gains")):
            option = ("transpose", True) if options.transpose else ("gains", False)
            raise bad_option(*option, f"{name} holds payoffs to the rows, so more is better")
        grid = nfg.read_game(source.decode(source.read_bytes(path), name, options)[0], name)
        # Every strategy is part of the game, whatever it is called.
        options = replace(options, rows=options.rows or "all", columns=options.columns or "all")
        gains = True
    else:
        grid = source.read_grid(path, options)
        if gains is None and any(row.cells[0].casefold() in _CLASS_CORNERS for row in grid.rows):
            question = f"{grid.name} lists hypotheses. For a class, the command takes --class. "
            raise InputError(
                Message(question, "For a table of losses, say ", Keyword("gains", False), ".")
            )
    table, gains = read_game(grid, options, gains)
    return Problem(table.rows, decisions=table.index, outcomes=table.columns, gains=gains)


def file_of(path: FilePath) -> Path:
    """The file that a path names, which for ``book.xlsx#Sheet`` is the workbook."""
    return source.file_and_sheet(path)[0]


def settles_gains(path: FilePath) -> bool:
    """Whether the file's format says that it holds gains, as a Gambit game's does."""
    return file_of(path).suffix.lower() == ".nfg"


def adjusted(
    problem: Problem,
    reference: Iterable[object] | None,
    feedback: FilePath | None,
    options: Options,
) -> Problem:
    """The problem with a reference class as a user typed it, and with feedback from a file."""
    if reference is None and feedback is None:
        return problem
    decisions, outcomes = problem.decisions, problem.outcomes
    if reference is not None:
        reference = Matcher(decisions).labels(listed(reference, "reference"), Keyword("reference"))
    signals: Sequence[Sequence[Label]] | None = problem.feedback
    if feedback is not None and options.transpose:  # the signals lie as the losses do
        signals = list(zip(*read_signals(feedback, outcomes, decisions, options)))
    elif feedback is not None:
        signals = read_signals(feedback, decisions, outcomes, options)
    return Problem(
        as_given(problem),
        reference=problem.reference if reference is None else reference,
        feedback=signals,
        decisions=decisions,
        outcomes=outcomes,
        gains=problem.gains,
    )
