"""What ``--show`` prints and ``--strategies`` writes: a solution's strategies, and its prior."""

from __future__ import annotations

import csv
import io
import itertools
import shutil
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.text import to_text
from minimax.base.writing import write_text
from minimax.cli import fitting, flags, printing
from minimax.core.columns import column_names
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.labels import Label, label_text
from minimax.export.results import inert
from minimax.export.strategy_rows import Row, Sheet, rows, sheets
from minimax.export.strategy_rows.sheets import GLANCE, prior_sheet
from minimax.solution import Solution

_WIDTH = 100  # columns, where the output is no terminal
_THE_REST = (
    "That is only the start. For all of it, add --strategies FILE.txt, or --strategies FILE.csv "
    "for a row for each state."
)


@dataclass
class Listing:
    """The forms of the strategies that the flags ask for. Making them may hit a limit."""

    solution: Solution
    printed: Sequence[Sheet] = ()
    merged: Sequence[Row] | None = None  # for JSON
    written: Sequence[Sheet] = ()
    by_state: Sequence[Row] = ()  # for CSV

    @classmethod
    def of(cls, solution: Solution, args: Namespace) -> Listing:
        listing = cls(solution)
        if not (args.show or args.strategies):
            return listing
        with flags.checked_limits(args).start("the table of strategies") as budget:
            solution._proof_within(budget)
            given = solution._question, solution._strategies, budget
            prior = [prior_sheet(solution._question, solution.prior)] if solution.prior else []
            if args.show and args.json:
                listing.merged = rows(*given)
            elif args.show:
                listing.printed = [*sheets(*given, GLANCE), *prior]
            if _is_csv(args.strategies):
                listing.by_state = rows(*given, merged=False)
            elif args.strategies:
                listing.written = [*sheets(*given), *prior]
        return listing

    @property
    def title(self) -> str:
        return f"Strategies for {self.solution._question.describe()}"

    def data(self) -> dict[str, object]:
        """For JSON, with every fraction in full."""
        if self.merged is None:
            return {}
        strategies = [{key: _exact(cell) for key, cell in row.items()} for row in self.merged]
        prior, problem = self.solution.prior, self.solution.problem
        if prior is None:
            return {"strategies": strategies, "prior": None}
        atoms: list[dict[str, object]] = []
        for weight, atom in prior:
            atoms.append({"weight": to_text(weight)})
            if isinstance(problem, StatisticalProblem):
                atoms[-1]["parameter"] = _exact_parameter(atom)
            else:
                chances = zip(column_names(problem.outcomes), map(to_text, atom))
                atoms[-1]["distribution"] = dict(chances)
        return {"strategies": strategies, "prior": atoms}

    def print(self) -> None:
        if not self.printed:
            return
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH

        def say(text: str) -> None:
            print("", *fitting.wrapped(text, width, [" "]), sep="\n")

        say(self.title)
        for sheet in self.printed:
            lines, is_whole = fitting.fitted(sheet, width)
            if sheet.key:
                say(sheet.key)
            print("", *lines, sep="\n")
            if not is_whole:
                say(_THE_REST)


def write(args: Namespace, listings: Sequence[Listing]) -> None:
    """Write the file of ``--strategies``. With nothing to list, an old file stays."""
    if args.strategies and listings:
        write_text(args.strategies, (_csv if _is_csv(args.strategies) else _text)(listings))


def _is_csv(path: str | None) -> bool:
    return path is not None and path.lower().endswith(".csv")


def _text(listings: Sequence[Listing]) -> str:
    blocks = []
    for listing in listings:
        blocks.append(listing.title)
        for sheet in listing.written:
            blocks += [sheet.key, "\n".join(printing.table_lines([sheet.header], sheet.rows))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _csv(listings: Sequence[Listing]) -> str:
    every = [row for listing in listings for row in listing.by_state]
    columns = list(dict.fromkeys(itertools.chain.from_iterable(every)))
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(["kind", "n", *map(inert, columns)])
    for listing in listings:
        for row in listing.by_state:
            cells = [
                inert(cell) if isinstance(cell, str) else cell for cell in map(row.get, columns)
            ]
            writer.writerow([listing.solution.kind, listing.solution.n, *cells])
    return stream.getvalue()


def _exact_parameter(parameter: Label) -> object:
    if isinstance(parameter, tuple):
        return [_exact_parameter(part) for part in parameter]
    return label_text(parameter)


def _exact(cell: object) -> object:
    return to_text(cell) if isinstance(cell, Fraction) else cell
