"""``minimax sweep PROBLEM... -n HORIZONS``."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import TYPE_CHECKING

import minimax as mm
from minimax.base.errors import InputError
from minimax.base.extras import optional
from minimax.base.numbers import whole
from minimax.cli import amounts, decisions, files, flags, inputs, printing
from minimax.cli.commands import pac
from minimax.cli.messages import Status, in_flags, run_all
from minimax.export.records import SCALES, Record, require_scale
from minimax.sweeps import KINDS, Game, Sweep

if TYPE_CHECKING:
    from distributed import Client

SUMMARY = "many problems and horizons, resumable and in parallel"

_MOST_WORKERS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there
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
    parser.add_argument("--jobs", type=int, metavar="N", help="the number of local processes")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="the address of a Dask scheduler")
    files.add_exports(parser, scaled=True)
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    if args.scheduler and args.jobs is not None:
        raise InputError("--jobs and --scheduler are two ways to run a sweep. Give one of them.")
    require_scale(args.scale, args.kind)
    games = _problems(args)
    horizons = amounts.horizons(args.n)
    options = flags.options(args, KINDS.values())
    limits = flags.checked_limits(args)
    work = Sweep(games, horizons, args.kind, options, args.tol, limits, args.learner)
    files.check(args, horizons)
    files.check_exports(args)

    def compute() -> None:
        with _executor(args, len(work.places)) as executor:
            work.run(executor, args.output)

    def write() -> None:
        records = work.records()
        files.write_exports(
            args, records, lambda ax: mm.plots.values(records, ax=ax, scale=args.scale)
        )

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
    elif args.jobs is None or whole(args.jobs, "--jobs", 1) == 1:
        yield None
    else:
        with _local_pool(workers(args.jobs, rows)) as pool:
            yield pool


def workers(jobs: int, rows: int) -> int:
    """The processes to start: no more than there is work for, or than the system takes."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    return min(jobs, rows)


def _dask_client(address: str) -> Client:
    try:
        return optional("distributed", "cluster").Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach the scheduler at {address}: {error}") from None


@contextlib.contextmanager
def _local_pool(size: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(
        size,
        multiprocessing.get_context("spawn"),
        # Ctrl-C reaches the workers too, and each would print a traceback.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    ) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()  # or leaving the pool would wait for their jobs
            raise


def _print(args: Namespace, records: Sequence[Record]) -> None:
    scaled = [record.scaled(args.scale) for record in records]
    if not scaled:
        return
    if args.json:
        # JSON has no infinity, so a value past the range of floats is null.
        printing.print_json([record.row() | {"value": record.value} for record in scaled])
    else:
        rows = [[record.problem, record.n, _outcome(record)] for record in scaled]
        headings = ["problem", "n", SCALES[args.scale]]
        if args.learner:
            headings.insert(1, "learner")
            for row, record in zip(rows, scaled):
                row.insert(1, record.options.partition("learner ")[2] or "optimal")
        printing.print_table(headings, rows)


def _outcome(record: Record) -> str:
    """The value, or what was proved and why there is no more."""
    parts = []
    if record.bounds is not None:
        parts.append(printing.value_text(record.bounds, record.status == "ok"))
    if record.reason:
        parts.append(in_flags(record.reason))
    return " ".join(parts)
