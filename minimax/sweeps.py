"""Many problems and horizons in one call, on any executor."""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, as_completed
from dataclasses import dataclass
from typing import Any

from minimax.files.journal import Journal
from minimax.files.results import Row, blank_row, row_of
from minimax.model.certificate import problem_data
from minimax.model.claim import Claim
from minimax.model.codec import encode
from minimax.model.errors import InputError, LimitError, show
from minimax.model.numbers import rational
from minimax.numerics.budget import Limits
from minimax.problems.names import by_name
from minimax.values import MEMORY_LIMIT, TIME_LIMIT, dispatch, requests

_OPTIONS = {
    "seq": ("adversary", "randomized", "realizable"),
    "iid": ("randomized", "realizable", "distributions"),
    "pac": ("epsilon",),
}


def sweep(
    problems: Any,
    horizons: Iterable[int],
    *,
    kind: str = "seq",
    executor: Executor | None = None,
    output: str | os.PathLike[str] | None = None,
    tol: Any = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
    **options: Any,
) -> list[dict[str, Any]]:
    """Compute one value for every problem and horizon. Under full information, one pass serves all horizons.

    Parameters
    ----------
    problems
        A mapping from names to problems, or a list of problems or catalogue names such as ``"experts:3"``.
    kind
        ``"seq"``, ``"iid"`` or ``"pac"``. That function's own keywords, such as ``adversary``, may be given too.
    executor
        Any ``concurrent.futures`` executor, such as a process pool or a Dask client's ``get_executor()``.
    output
        A CSV file to which rows are written as they finish. A rerun keeps the finished ones and retries the rest.
    tol, time_limit, memory_limit
        As in `seq_value`, for each job.

    Returns
    -------
    list of dict
        Rows for ``pandas.DataFrame`` or `to_csv`, in the order of the arguments. ``lower``, ``upper`` and ``exact``
        are fraction strings, and ``value`` is a float. ``status`` is ``"ok"``, ``"limit"`` or ``"failed"``, and
        ``reason`` says what went wrong.

    Examples
    --------
    >>> [row["exact"] for row in sweep(["experts:2", "experts:3"], [1, 2])]
    ['1/2', '1/4', '2/3', '5/12']
    """
    if kind not in _OPTIONS:
        raise InputError(f"kind is {show(kind)}, but it must be one of {', '.join(_OPTIONS)}.")
    if set(options) - set(_OPTIONS[kind]) or (kind == "pac" and not options):
        given = ", ".join(options) or "none"
        raise InputError(f"The options of a sweep of {kind} are {', '.join(_OPTIONS[kind])}, but it got {given}.")
    limits, bar = requests.limits(time_limit, memory_limit, False), requests.limits(None, None, progress)
    if tol is not None and (tol := rational(tol, "tol")) < 0:
        raise InputError(f"tol is {tol}, but it must be a number of at least 0, or None for the default.")
    ns = list(
        dict.fromkeys(
            requests.horizon(n, kind == "seq") for n in (horizons if isinstance(horizons, Iterable) else [horizons])
        )
    )
    groups = [
        _Job(name, [_claim(kind, problem, n, options) for n in ns], tol, limits)
        for name, problem in _named(problems)
        if ns
    ]
    wanted = [(job.key, n) for job in groups for n in ns]
    journal = None if output is None else Journal(output, set(wanted))
    done = dict(journal.done) if journal else {}
    jobs = [part for job in groups for part in job.without(done)]
    with bar.start("sweep") as budget:
        for rows in _results(jobs, executor):
            done |= {(row["key"], row["n"]): row for row in rows}
            if journal:
                journal.add(rows)
            budget.check(sum(key in done for key in wanted) / len(wanted))
    return [done[key] for key in wanted]


def _named(problems: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(problems, Mapping):
        pairs = [(str(name), problem) for name, problem in problems.items()]
    else:
        items = problems if isinstance(problems, Iterable) and not isinstance(problems, str) else [problems]
        pairs = [(item if isinstance(item, str) else str(i), item) for i, item in enumerate(items)]
    return ((name, by_name(problem) if isinstance(problem, str) else problem) for name, problem in pairs)


def _claim(kind: str, problem: Any, n: int, options: dict[str, Any]) -> Claim:
    if kind == "pac":
        return requests.pac(problem, n, **options)
    return (requests.online if kind == "seq" else requests.batch)(kind, problem, n, **options)


@dataclass
class _Job:
    name: str
    claims: list[Claim]
    tol: Any
    limits: Limits
    key: str = ""

    def __post_init__(self) -> None:
        if not self.key:
            claim = self.claims[0]
            content = [self.name, claim.kind, problem_data(claim.problem), encode(claim.options), encode(self.tol)]
            self.key = "k" + hashlib.sha256(json.dumps(content).encode()).hexdigest()[:15]

    def without(self, done: Mapping[tuple[str, int], Row]) -> list[_Job]:
        """The work that is left: one job for the horizons that share a pass, and one for each of the others."""
        left = sorted((claim for claim in self.claims if (self.key, claim.n) not in done), key=lambda claim: claim.n)
        shared = [claim for claim in left if dispatch.shares_work(claim)]
        parts = [[claim] for claim in left if not dispatch.shares_work(claim)] + [shared] * bool(shared)
        return [_Job(self.name, part, self.tol, self.limits, self.key) for part in parts]

    def singly(self) -> list[_Job]:
        return [_Job(self.name, [claim], self.tol, self.limits, self.key) for claim in self.claims]

    def failed(self, error: BaseException, seconds: float | None = None) -> list[Row]:
        limit = isinstance(error, LimitError | MemoryError)
        outcome = {"status": "limit" if limit else "failed", "reason": f"{type(error).__name__}: {error}"}
        partial = getattr(error, "partial", None)
        rows = [row_of(self.name, partial) if partial else blank_row(self.name, claim) for claim in self.claims]
        return [row | outcome | {"seconds": seconds, "key": self.key} for row in rows]


def _run(job: _Job) -> list[Row]:
    start = time.monotonic()
    try:
        if len(job.claims) > 1:
            solutions = dispatch.answers(job.claims, job.tol, job.limits)
        else:
            solutions = [dispatch.answer(job.claims[0], job.tol, job.limits)]
    except Exception as error:
        return job.failed(error, round(time.monotonic() - start, 3))
    seconds = round(time.monotonic() - start, 3)
    return [row_of(job.name, solution) | {"seconds": seconds, "key": job.key} for solution in solutions]


def _results(jobs: list[_Job], executor: Executor | None) -> Iterator[list[Row]]:
    """Each job's rows as it finishes. A shared pass that fails is tried again one horizon at a time."""
    retries: list[_Job] = []
    for job, rows in ((job, _run(job)) for job in jobs) if executor is None else _submitted(jobs, executor):
        if len(rows) > 1 and rows[0]["status"] != "ok":
            retries += job.singly()
        else:
            yield rows
    if retries:
        yield from _results(retries, executor)


def _submitted(jobs: list[_Job], executor: Executor) -> Iterator[tuple[_Job, list[Row]]]:
    futures: dict[Future[list[Row]], _Job] = {}
    try:
        for job in jobs:
            try:
                futures[executor.submit(_run, job)] = job
            except RuntimeError as error:  # a pool that lost a process takes no more work
                yield job, job.failed(error)
        for future in as_completed(futures):
            try:
                rows = future.result()
            except Exception as error:
                rows = futures[future].failed(error)
            yield futures[future], rows
    finally:
        for future in futures:
            future.cancel()
