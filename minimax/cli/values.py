"""A value for each horizon: the work that ``seq``, ``iid``, ``pac`` and ``compare`` share."""

from __future__ import annotations

import functools
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import minimax as mm
from minimax.base.budget import Limits
from minimax.base.errors import LimitError
from minimax.cli import amounts, files, flags, printing, strategies, workers
from minimax.cli.messages import Status, in_flags, log, run_all
from minimax.cli.strategies import Listing
from minimax.core.decisions.counts import Horizon
from minimax.export import scales
from minimax.export.records import Record
from minimax.solution import Solution
from minimax.sweeps import is_wide

Solver = Callable[..., Solution]  # from n, which its call validates, to the value at n


@dataclass
class Result:
    solution: Solution
    record: Record  # its status tells a finished value from what was proved before a limit
    listing: Listing | None = None

    @property
    def finished(self) -> bool:
        return self.record.status == "ok"

    def text(self, scale: scales.Scale = "per_round") -> str:
        return printing.value_text(self.record.scaled(scale))

    def data(self, scale: scales.Scale = "per_round") -> dict[str, object]:
        """This result as plain data, for JSON."""
        data = printing.value_data(self.record.scaled(scale))
        return data | (self.listing.data() if self.listing else {})


def declare(parser: ArgumentParser) -> None:
    """The flags that `run` and `run_solvers` read."""
    flags.add_horizons(parser)
    flags.add_tolerance(parser)
    flags.add_show(parser)
    flags.add_json(parser)
    files.add_exports(parser)
    flags.add_limits(parser)
    flags.add_progress(parser)
    parser.set_defaults(jobs=None, save=None)


def solver(args: Namespace, call: Solver, problem: object, **options: object) -> Solver:
    """A public call with all its arguments but n, in a form that can go to another process."""
    limits = flags.limits(args)
    if args.jobs not in (None, 1):
        limits["progress"] = False  # several bars would overwrite one another
    return functools.partial(call, problem, **options, tol=args.tol, **limits)


def run(args: Namespace, title: str, solve: Solver) -> Status:
    """Compute, print and write one value for each horizon."""
    results = run_solvers(args, [solve], lambda results: _print(args, title, results))
    return status_of(results)


def status_of(results: Sequence[Result]) -> Status:
    return Status.OK if all(result.finished for result in results) else Status.LIMIT


def run_solvers(
    args: Namespace,
    solvers: Sequence[Solver],
    show: Callable[[list[Result]], None],
    horizons: Sequence[Horizon] | None = None,
) -> list[Result]:
    """Call each solver at each horizon, by default those of ``-n``.

    Whatever stops that, the results so far come out.
    """
    ns = horizons or amounts.horizons(args.n)
    scales.require_scale(args.scale, ns)
    files.check(args, ns)
    files.check_exports(args)
    results: list[Result] = []

    def compute() -> None:
        calls: list[Callable[[], Solution]]
        calls = [functools.partial(solve, n) for n in ns for solve in solvers]
        with workers.pool(args, len(calls)) as pool:
            if pool is not None:
                calls = [pool.submit(call).result for call in calls]
            bar = Limits(progress=pool is not None and flags.limits(args)["progress"])
            with bar.start("values") as budget:
                for done, call in enumerate(calls, 1):
                    _add_result(results, args, call)
                    budget.check(done / len(calls))

    def in_order() -> list[Result]:
        """By horizon as given, and then by kind, so V^iid stands before V^seq."""
        position = {n: i for i, n in enumerate(ns)}
        return sorted(results, key=lambda result: (position[result.record.n], result.record.kind))

    def listings() -> list[Listing]:
        return [result.listing for result in in_order() if result.listing]

    def print_all() -> None:
        if results:
            show(results)
        for listing in listings():
            listing.print()

    def write() -> None:
        records = [result.record for result in in_order()]
        if len(results) == 1:
            files.write_exports(
                args, records, lambda ax: mm.plots.picture([results[0].solution], ax)
            )
        else:
            files.write_exports(args, records)

    run_all(compute, print_all, write, lambda: strategies.write(args, listings()))
    return results


def _add_result(results: list[Result], args: Namespace, solve: Callable[[], Solution]) -> None:
    """Solve, and add the value first, so that it survives a failure to save or to list plays.

    A limit ends the command, unless no width was asked for and some interval has been proved.
    """
    limit = None
    try:
        solution = solve()
    except LimitError as error:
        if not isinstance(error.partial, Solution):
            raise
        solution, limit = error.partial, error
    record = replace(Record.of(args.problem, solution), is_wide=is_wide(solution, args.tol))
    result = Result(solution, record.stopped_by(limit) if limit else record)
    results.append(result)
    if limit and args.tol is not None:
        raise limit
    if limit:
        log.warning("minimax: %s. %s", solution._question.describe(), in_flags(limit.message))
    if args.save:
        solution.save(files.for_horizon(args.save, solution.n))
    files.write_page(args, solution)
    result.listing = Listing.of(solution, args)


def heading(result: Result, title: str, scale: str = "per_round") -> str:
    """The heading of a column of such results."""
    question = result.solution._question
    return scales.heading(scale, question.online, title + question.unit())


def _print(args: Namespace, title: str, results: Sequence[Result]) -> None:
    if args.json:
        printing.print_json(
            [{"n": result.record.n} | result.data(args.scale) for result in results]
        )
        return
    total = "total" if results[0].record.online else "per_round"
    shown: list[Any] = list(dict.fromkeys(["per_round", total, args.scale]))
    rows = [[result.record.n, *(result.text(scale) for scale in shown)] for result in results]
    printing.print_table(["n", *(heading(results[0], title, scale) for scale in shown)], rows)
