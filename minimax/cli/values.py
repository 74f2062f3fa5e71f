"""A value for each horizon: the work that ``seq``, ``iid``, ``pac`` and ``compare`` share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import minimax as mm
from minimax.base.errors import LimitError
from minimax.cli import amounts, files, flags, printing
from minimax.cli.messages import Status, run_all
from minimax.cli.strategies import Listing
from minimax.core.decisions.counts import Horizon
from minimax.core.interval import Interval
from minimax.export.records import SCALES, Record, bounds_text
from minimax.solution import Solution

Solver = Callable[[Any], Solution]  # from n, which its call validates, to the value at n


@dataclass
class Result:
    solution: Solution
    record: Record  # its status tells a finished value from what was proved before a limit
    listing: Listing | None = None

    @property
    def finished(self) -> bool:
        return self.record.status == "ok"

    def text(self, scale: str = "per_round") -> str:
        return printing.value_text(self._bounds(scale), self.finished)

    def data(self, scale: str = "per_round") -> dict[str, object]:
        """For JSON."""
        data: dict[str, object] = {"n": self.record.n, **bounds_text(self._bounds(scale))}
        if scale != "per_round":
            data["scale"] = scale
        if not self.finished:
            data["status"] = self.record.status
        if self.listing is not None:
            data |= self.listing.data()
        return data

    def _bounds(self, scale: str) -> Interval:
        bounds = self.record.scaled(scale).bounds
        assert bounds is not None  # the record of a solution has them
        return bounds


def declare(parser: ArgumentParser, scaled: bool = False) -> None:
    """The flags that `run` and `run_solvers` read."""
    flags.add_horizons(parser)
    flags.add_tolerance(parser)
    flags.add_show(parser)
    flags.add_json(parser)
    files.add_exports(parser, scaled)
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace, title: str, solve: Solver) -> Status:
    """Compute, print and write one value for each horizon."""
    run_solvers(args, [solve], lambda results: _print(args, title, results))
    return Status.OK


def run_solvers(
    args: Namespace, solvers: Sequence[Solver], show: Callable[[list[Result]], None]
) -> list[Result]:
    """Call each solver at each horizon. Whatever stops that, the results so far come out."""
    horizons = amounts.horizons(args.n)
    files.check(args, horizons)
    files.check_exports(args)
    results: list[Result] = []

    def compute() -> None:
        for n in horizons:
            for solve in solvers:
                _add_result(results, args, solve, n)

    def in_order() -> list[Result]:
        """By horizon as given, and then by kind, so V^iid stands before V^seq."""
        position = {n: i for i, n in enumerate(horizons)}
        return sorted(results, key=lambda result: (position[result.record.n], result.record.kind))

    def print_all() -> None:
        if results:
            show(results)
        for result in in_order():
            if result.listing is not None and not args.json:
                result.listing.print()

    def write() -> None:
        records = [result.record for result in in_order()]
        solutions = [result.solution for result in in_order() if result.finished]
        files.write_exports(
            args, records, lambda ax: mm.plots.picture(solutions, ax, scale=args.scale)
        )

    run_all(compute, print_all, write)
    return results


def _add_result(results: list[Result], args: Namespace, solve: Solver, n: Horizon) -> None:
    """The value is added first, so that it survives a failure to save or to list strategies."""
    try:
        solution = solve(n)
    except LimitError as error:
        if isinstance(error.partial, Solution):
            record = Record.of(args.problem, error.partial).stopped_by(error)
            results.append(Result(error.partial, record))
        raise
    result = Result(solution, Record.of(args.problem, solution))
    results.append(result)
    if vars(args).get("save"):
        solution.save(files.for_horizon(args.save, n))
    if args.show:
        result.listing = Listing.of(solution, flags.checked_limits(args))


def _print(args: Namespace, title: str, results: Sequence[Result]) -> None:
    if args.json:
        printing.print_json([result.data(args.scale) for result in results])
        return
    headings = {"per_round": title}
    if results[0].solution.total is not None:
        headings["total"] = SCALES["total"]
    headings.setdefault(args.scale, SCALES[args.scale])
    rows = [[result.record.n, *map(result.text, headings)] for result in results]
    printing.print_table(["n", *headings.values()], rows)
