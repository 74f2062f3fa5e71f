"""``minimax sweep PROBLEM... -n HORIZONS``."""

from __future__ import annotations

import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from minimax.base.errors import InputError
from minimax.base.extras import optional
from minimax.cli import amounts, decisions, files, flags, inputs, printing, workers
from minimax.cli.commands import pac
from minimax.cli.messages import Status, in_flags, run_all
from minimax.export import scales
from minimax.export.records import Record
from minimax.sweeps import KINDS, Game, Sweep

if TYPE_CHECKING:
    from distributed import Client

SUMMARY = "many problems and horizons, resumable and in parallel"

_CONNECT_SECONDS = 10


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser, several=True)
    inputs.add_feedback(parser)
    decisions.add_likelihood(parser, with_regret=False)
    flags.add_horizons(parser)
    parser.add_argument(
        "--kind", choices=KINDS, default="seq", help="the value to compute (default: seq)"
    )
    parser.add_argument(
        "--learner",
        action="append",
        metavar="NAME",
        help="also score this built-in learner, as in 'minimax score'; may be repeated",
    )
    flags.add_adversary(parser)
    flags.add_randomized(parser)
    flags.add_realizable(parser)
    pac.add_agnostic(parser)
    flags.add_regret(parser)
    flags.add_epsilon(parser, required=False)
    flags.add_tolerance(parser)
    flags.add_json(parser)
    parser.add_argument(
        "--output",
        metavar="FILE",
        help="a CSV file that gets rows as they finish, and from which a rerun resumes",
    )
    workers.add_jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="the address of a Dask scheduler")
    files.add_exports(parser)
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    if args.scheduler and args.jobs is not None:
        raise InputError("--jobs and --scheduler are two ways to run a sweep. Give one of them.")
    games = _problems(args)
    horizons = amounts.horizons(args.n)
    options = flags.options(args, KINDS.values())
    limits = flags.checked_limits(args)
    work = Sweep(games, horizons, args.kind, options, args.tol, limits, args.learner)
    scales.require_scale(args.scale, horizons)
    files.check(args, horizons)
    files.check_exports(args)

    def compute() -> None:
        with _executor(args, len(work.places)) as executor:
            work.run(executor, args.output)

    def write() -> None:
        files.write_exports(args, work.records())

    run_all(compute, lambda: _print(args, work.records()), write)
    if any(record.status != "ok" for record in work.records()):
        return Status.LIMIT
    return Status.OK


def _problems(args: Namespace) -> Mapping[str, Game]:
    if args.likelihood is not None and args.kind != "risk":
        raise InputError("--likelihood goes with --kind risk.")
    if args.kind == "pac":
        return pac.problems(args, args.problem)
    games = inputs.problems(args, args.problem, is_class=False)
    return {text: decisions.with_likelihood(game, args) for text, game in games.items()}


@contextlib.contextmanager
def _executor(args: Namespace, rows: int) -> Iterator[Executor | None]:
    if args.scheduler:
        with _dask_client(args.scheduler) as client:
            yield client.get_executor()
    else:
        with workers.pool(args, rows) as pool:
            yield pool


def _dask_client(address: str) -> Client:
    try:
        return optional("distributed", "cluster").Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach the scheduler at {address}: {error}") from None


def _print(args: Namespace, records: Sequence[Record]) -> None:
    scaled = [record.scaled(args.scale) for record in records]
    if not scaled:
        return
    if args.json:
        # JSON has no infinity, so a value past the range of floats is null.
        printing.print_json(
            [
                record.row() | {"value": record.value} | printing.value_data(record)
                for record in scaled
            ]
        )
    else:
        rows = [[record.problem, record.n, _outcome(record)] for record in scaled]
        headings = ["problem", "n", scales.heading(args.scale, scaled[0].online)]
        if args.learner:
            headings.insert(1, "learner")
            for row, record in zip(rows, scaled):
                row.insert(1, record.options.partition("learner ")[2] or "optimal")
        printing.print_table(headings, rows)


def _outcome(record: Record) -> str:
    """The value, or what was proved and why there is no more."""
    return f"{printing.value_text(record)} {in_flags(record.reason or '')}".strip()
