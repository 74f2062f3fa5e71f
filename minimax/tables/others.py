"""Tables that hold no losses: signals, hypothesis classes, distributions and likelihoods."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import rational
from minimax.base.writing import FilePath
from minimax.core.display import count, short
from minimax.core.gains import speaks_of_a_game
from minimax.core.labels import Label, label
from minimax.core.supervised import SupervisedProblem
from minimax.tables.cells import is_entry, is_money, is_plain_number, numbers
from minimax.tables.choice import Matcher
from minimax.tables.game import report, with_working_advice
from minimax.tables.grid import Axis, Grid, IsEntry, Sheet, text_label
from minimax.tables.layout import lay_out, rectangular, split_off_labels
from minimax.tables.options import LAYOUTS, Doubt, Options
from minimax.tables.source import read_grid
from minimax.tables.summaries import select

# A spreadsheet exports a third as 0.333333333, so a row of decimals may miss 1 by this much.
_SLACK = Fraction(1, 10**6)
_SHARED = {"decimal", "separator", "encoding"}  # the options that hold for a second file too

Table = list[list[Fraction]]
Labels = Sequence[Label]


@contextlib.contextmanager
def _second_file(path: FilePath, options: Options) -> Iterator[tuple[Grid, Options]]:
    """The grid of a file that goes with a table, and the options that speak of it too."""
    options = Options(**{name: vars(options)[name] for name in _SHARED})
    try:
        yield read_grid(path, options), options
    except Doubt as doubt:
        if set().union(*doubt.readings.values()) <= _SHARED:
            raise
        advice = (
            " No option speaks of this file, so make it plain: one table with no hidden line, with "
            "labels in its first row and column and an empty first cell. FILE#SHEET names a sheet."
        )
        raise InputError(Message(doubt.question, advice)) from None


def read_class(
    path: FilePath,
    options: Options,
    proper: bool = False,
    loss: FilePath | None = None,
    is_assumed: bool = False,
) -> SupervisedProblem:
    """A row for each hypothesis and a column for each point. `loss` has one for each prediction.

    `is_assumed` says that nobody has called the file a class, so its own words may object.
    """
    grid = read_grid(path, options)
    # The lower half has no header, so it shows what the hypotheses predict.
    lower_half = grid.rows[len(grid.rows) // 2 :]
    values = {cell.casefold() for row in lower_half for cell in row.cells[1:] if cell}
    is_numeric = 2 * sum(map(is_plain_number, values)) >= len(values)
    is_value: IsEntry = is_entry if is_numeric else lambda cell: cell.casefold() in values

    def read(options: Options) -> tuple[Sheet, Sequence[Labels]]:
        sheet = select(lay_out(grid, options, is_value), options, summaries=False)
        for i, row in enumerate(sheet.cells):
            if "" in row:
                raise InputError(f"{sheet.where(i, row.index(''))} is empty. Give it a label.")
        return sheet, numbers(sheet) if is_numeric else _tokens(sheet.cells)

    sheet, table = with_working_advice(read, grid, options)
    if is_assumed and (is_money(sheet) or any(map(speaks_of_a_game, sheet.grid.titles))):
        raise InputError(
            f"{grid.name} seems to be a table of losses or gains, but a hypothesis class is needed "
            "here. If it is one, say --class. For a table's PAC value, say --agnostic."
        )
    down, across = sheet.rows, sheet.columns
    if options.transpose:
        table, down, across = list(zip(*table)), across, down
    costs, labels = (None, None) if loss is None else _class_loss(loss, options)
    if labels is not None:
        table = [Matcher(labels).labels(row, grid.name) for row in table]
    names = down.labels if down.is_named else None
    problem = SupervisedProblem(
        table, proper=proper, loss=costs, points=across.labels, labels=labels, names=names
    )
    size = f"{len(table)} hypotheses on {len(problem.points)} points"
    report(sheet, f"{size}, labelled {show(problem.labels)}")
    return problem


def _class_loss(path: FilePath, options: Options) -> tuple[Table, Labels | None]:
    """The loss of each prediction, with its columns in the order of its rows, and the labels."""
    with _second_file(path, options) as (grid, options):
        sheet = select(lay_out(grid, options), options, summaries=False)
    labels = next((axis.labels for axis in (sheet.rows, sheet.columns) if axis.is_named), None)
    report(sheet, "the loss")
    return numbers(_in_order(sheet, None, labels)), labels


def read_distributions(path: FilePath, outcomes: Labels, options: Options) -> Table:
    """A row for each distribution, in the order of `outcomes`."""
    with _second_file(path, options) as (grid, options):
        sheet = select(lay_out(grid, options, width=len(outcomes)), options, summaries=False)
    report(sheet, count(len(sheet.cells), "distribution"))
    return numbers(_in_order(sheet, None, outcomes))


def read_prior(path: FilePath, outcomes: Labels, options: Options) -> list[Fraction]:
    """The numbers in the line that `options.prior` names, beside the decisions of a table."""
    sheet = lay_out(read_grid(path, options), options)
    labels = (sheet.columns if options.transpose else sheet.rows).labels
    line = Matcher(labels).labels([options.prior], Keyword("prior"))
    rows, columns = (outcomes, line) if options.transpose else (line, outcomes)
    table = numbers(select(sheet, replace(options, rows=rows, columns=columns)))
    return [value for row in table for value in row]


def read_likelihood(path: FilePath, parameters: Labels, options: Options) -> tuple[Table, Labels]:
    """The rows in the order of `parameters`, and the labels of the observations.

    Labels such as rates and counts look like entries. But there is a row for each parameter, and
    it sums to 1, so the layout in which that holds is the one that is meant.
    """
    with _second_file(path, options) as (grid, options):
        readings = []
        for layout in LAYOUTS:
            with contextlib.suppress(InputError):
                readings.append(_laws(grid, replace(options, labels=layout), parameters))
        if not readings or any(laws != readings[0][0] for laws, _ in readings):
            readings = [_laws(grid, options, parameters)]  # or it says what is wrong
    laws, sheet = readings[0]
    report(sheet, f"the chances of {count(len(laws[0]), 'observation')}")
    return laws, sheet.columns.labels


def _laws(grid: Grid, options: Options, parameters: Labels) -> tuple[Table, Sheet]:
    sheet = select(lay_out(grid, options), options, summaries=False)
    if len(sheet.cells) != len(parameters):
        raise InputError(
            f"{grid.name} has {count(len(sheet.cells), 'row')} of chances, but it needs one for "
            f"each of the parameters {show(tuple(parameters))}, the columns of the loss."
        )
    names = (f"In {grid.name}, the row of the parameter {show(x)}" for x in parameters)
    return list(map(as_chances, numbers(_in_order(sheet, parameters, None)), names)), sheet


def as_chances(values: Sequence[Fraction], where: str) -> list[Fraction]:
    """Numbers that sum to 1 but for rounding in a far digit, as a distribution."""
    total = sum(values, Fraction(0))
    if min(values) < 0 or abs(total - 1) > _SLACK:
        rule = "its chances must be at least 0 and sum to 1. Fractions such as 1/3 will do."
        raise InputError(f"{where} sums to {short(total)}, but {rule}")
    return [value / total for value in values]


def read_signals(path: FilePath, down: Labels, across: Labels, options: Options) -> list[Labels]:
    """Read a table of signals. Its shape is known, which tells whether there are labels."""
    with _second_file(path, options) as (grid, _):
        rows = [row for row in grid.rows if len(row.cells) > 1 or len(across) == 1] or grid.rows
        while len(rows) > len(down) and len(rows[0].filled) < len(across):
            rows.pop(0)  # a title
        spare = len(rows) - len(down), max(len(row.cells) for row in rows) - len(across)
        layout = {(0, 0): "none", (0, 1): "rows", (1, 0): "columns", (1, 1): "both"}.get(spare)
        if layout is None:
            raise InputError(
                f"{grid.name} must have {len(down)} rows of {len(across)} signals, like the loss "
                "table, with or without labels. Write 'none' where a decision shows nothing."
            )
        rows[0].cells[0] = rows[0].cells[0].removeprefix("# ")  # NumPy's header is a comment
        sheet = split_off_labels(rectangular(replace(grid, rows=rows), layout, bool), layout)
        sheet = select(sheet, Options(decimal="."), summaries=False)
    report(sheet, "signals")
    return _tokens(_in_order(sheet, down, across).cells)


def _tokens(cells: list[list[str]]) -> list[Labels]:
    """Cells as labels, the same for any spelling of a number or word. An empty one is ``None``."""
    first_spelling: dict[str, Label] = {"": None}

    def token(cell: str) -> Label:
        if is_plain_number(cell):
            return label(rational(cell.replace(",", "."), "A label"), "A label")
        return first_spelling.setdefault(cell.casefold(), text_label(cell))

    return [[token(cell) for cell in row] for row in cells]


def _in_order(sheet: Sheet, down: Labels | None, across: Labels | None) -> Sheet:
    """The sheet with its lines in the order of these labels, on each axis that has labels."""

    def order(axis: Axis, wanted: Labels | None) -> Sequence[int]:
        if wanted is None or not axis.is_named:
            return range(len(axis.labels))
        found = Matcher(wanted).labels(axis.labels, sheet.grid.name)
        if len(found) != len(wanted) or set(found) != set(wanted):
            needs = f"it needs each of {show(tuple(wanted))}"
            raise InputError(f"{sheet.grid.name} has the labels {show(axis.labels)}, but {needs}.")
        position = {item: i for i, item in enumerate(found)}
        return [position[item] for item in wanted]

    return sheet.part(order(sheet.rows, down), order(sheet.columns, across))
