"""Many problems and horizons in one call, on any executor.

A sweep is cut into jobs. Horizons that one pass of a solver serves share a job, and every other
horizon has its own. A job never raises: what stops it becomes the reason in its rows.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import secrets
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, as_completed
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from minimax.api import dispatch
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, Limits
from minimax.base.errors import InputError, LimitError, Message, show
from minimax.base.numbers import Number
from minimax.base.writing import FilePath, checked_path
from minimax.certificates.codec import encode
from minimax.certificates.schema import options_data, problem_data
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.decisions.counts import Horizon, in_order
from minimax.core.interval import Interval
from minimax.core.question import AnyProblem, Question, horizon, tolerance
from minimax.evaluation.questions import ScoringQuestion
from minimax.export.journal import DIGEST, KEY_LENGTH, ONE_RUN, Journal, Name, Place
from minimax.export.records import Record, Row
from minimax.export.scales import Scale, require_scale
from minimax.learners.contest import Contest, Entrants
from minimax.problems.names import as_problem, by_name, name_of
from minimax.routes import QUESTIONS
from minimax.solution import Solution

Game = AnyProblem | StatisticalProblem | str  # a problem, or its name in the catalogue
Games = Game | Iterable[Game] | Mapping[Any, Game]

KINDS = {kind: QUESTIONS[kind] for kind in ("seq", "iid", "pac", "risk")}


def sweep(
    problems: Games,
    horizons: Iterable[Horizon] | int,
    *,
    kind: str = "seq",
    learners: Entrants | None = None,
    executor: Executor | None = None,
    output: FilePath | None = None,
    scale: Scale = "per_round",
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
    **options: object,
) -> list[Row]:
    """Compute one value for every problem and horizon.

    Under full information one pass serves all horizons of a problem, at about the cost of the
    largest, and the horizons above one that a limit refuses are not tried. Otherwise the cost is
    that of the single calls.

    Parameters
    ----------
    problems
        A mapping from names to problems, or a list of problems or catalogue names such as
        ``"experts:3"``.
    horizons
        The values of n. For ``"risk"``, one may be a tuple of sizes, as in ``[(10, 15), 20]``.
    kind
        ``"seq"``, ``"iid"``, ``"pac"`` or ``"risk"``, for `seq_value`, `iid_value`, `pac_value` or
        `minimax_risk`.
    learners
        For any kind but ``"pac"``, learners whose `worst_regret` or `worst_risk` gets rows after
        the optimum's: names such as ``"hedge:0.5"``, or a mapping from names to such text or to
        functions like ``lambda problem, n: learner``. See ``docs/learners.md``.
    executor
        Any ``concurrent.futures`` executor, such as a process pool or a Dask client's
        ``get_executor()``. By default the jobs run in this process, one after another.
    output
        A CSV file to which rows are written as they finish. A rerun reuses the finished rows of
        the very same jobs, and computes the rest, including all that run your own code. Rows of a
        job that has since changed stay, with ``earlier version`` in their options. Several sweeps
        may write to one file at once.
    scale
        The units of the rows that are returned, as in `to_csv`. `tol` and the file `output` are
        never scaled.
    tol, time_limit, memory_limit
        As in `seq_value`, for each job.
    progress
        Show a progress bar on standard error.
    **options
        The keywords of the function that `kind` names, such as ``adversary`` or ``epsilon``.

    Returns
    -------
    list of dict
        Rows for ``pandas.DataFrame``, `to_csv` or `to_latex`, in the order of the arguments.
        ``lower``, ``upper`` and ``exact`` are fraction strings, and ``value`` is a float.
        ``status`` is ``"ok"``, ``"limit"`` or ``"failed"``, and ``reason`` says what went wrong. A
        row that hit a limit holds the interval that was proved by then, if there is one. Unless
        the values are as computed, ``scale`` names their units.

    Raises
    ------
    InputError
        If an argument is wrong, or `output` cannot be written or is not a sweep's file. A job that
        fails raises nothing.
    LimitError
        If a horizon or a game of the catalogue is too large to be stated.

    Examples
    --------
    >>> [row["exact"] for row in sweep(["experts:2", "experts:3"], [1, 2])]
    ['1/2', '1/4', '2/3', '5/12']
    >>> [row["exact"] for row in sweep("experts:2", [1, 2, 3], scale="total")]
    ['1/2', '1/2', '3/4']
    """
    limits = Limits.read(time_limit, memory_limit, progress)
    work = Sweep(problems, horizons, kind, options, tol, limits, learners)
    require_scale(scale, {n for _, n in work.places})
    work.run(executor, output)
    return [record.scaled(scale).row() for record in work.records()]


class Sweep:
    """A sweep's checked arguments, and the records that it has so far."""

    def __init__(
        self,
        problems: Games,
        horizons: Iterable[Horizon] | int,
        kind: str,
        options: Mapping[str, object],
        tol: Number | None,
        limits: Limits,
        learners: Entrants | None = None,
    ) -> None:
        if not isinstance(kind, str) or kind not in KINDS:
            raise InputError(f"kind is {show(kind)}, but it must be one of {', '.join(KINDS)}.")
        asked = KINDS[kind]
        asked.require_options(options, f"a sweep of {kind}")
        width, contest = tolerance(tol), Contest(learners, kind)
        given = horizons if isinstance(horizons, Iterable) else [horizons]
        ns = list(dict.fromkeys(_horizon(n, asked) for n in given))

        self._bar = Limits(progress=limits.progress)  # the limits are each job's, not the sweep's
        self._whole_jobs: list[_Job] = []  # one for each problem, with all of its horizons
        for known_as, name, problem in _named(problems):
            if questions := [asked.ask(problem, n, **options) for n in ns]:
                key = _key(known_as, questions[0], width)
                job = _Job(name, key, questions, width, replace(limits, progress=False))
                self._whole_jobs.append(job)
                for identity, scored in contest.scorings(known_as, questions):
                    key = _key(identity, scored[0], width)
                    self._whole_jobs.append(replace(job, key=key, questions=scored))
        self.places: list[Place] = [
            (job.key, question.n) for job in self._whole_jobs for question in job.questions
        ]
        self._done: dict[Place, Record] = {}

    def run(self, executor: Executor | None, output: FilePath | None) -> None:
        _require_executor(executor)
        wanted = set(self.places)
        distinct = {job.key: job for job in self._whole_jobs}  # a game may be listed twice
        journal = None
        if output is not None:
            journal = Journal(checked_path(output, "output"))
            saved = journal.resume(wanted, {key: job.title for key, job in distinct.items()})
            for job in distinct.values():
                self._done.update(job.reusable(saved))
        jobs = [part for job in distinct.values() for part in job.without(self._done)]
        # Closing cancels the jobs that have not started, if a write fails or on Ctrl-C.
        results = _results(jobs, executor)
        with self._bar.start("sweep") as budget, contextlib.closing(results):
            for records in results:
                self._done.update({(record.key, record.n): record for record in records})
                if journal is not None:
                    journal.add(records)
                budget.check(len(self._done) / len(wanted))
        if journal is not None and jobs:
            journal.tidy()

    def records(self) -> list[Record]:
        """What is known so far, per round and in the order of the arguments."""
        return [self._done[place] for place in self.places if place in self._done]


def _horizon(n: object, asked: type[Question]) -> Horizon:
    if asked.several_sizes and isinstance(n, tuple | list):
        return tuple(horizon(size, 0) for size in n)
    return horizon(n, int(asked.online))


def _named(problems: Games) -> Iterator[tuple[str, str, object]]:
    """Each problem after its name in a key and its name in a row.

    Both are the name that was given, if there is one. Otherwise a key has the problem's position,
    and a row has its name in the catalogue or else that position.
    """
    if isinstance(problems, str) or not isinstance(problems, Iterable):
        problems = [problems]
    if isinstance(problems, Mapping):
        for name, game in problems.items():
            yield str(name), str(name), as_problem(game)
        return
    for position, game in enumerate(problems):
        if isinstance(game, str):
            yield game, game, by_name(game)
        else:
            yield str(position), name_of(game) or str(position), game


def _key(name: str, question: Question, tol: Fraction | None) -> str:
    """A digest of all that defines a job but n. Saved files hold it, so it must never change.

    A job that runs a user's own learner or regret gets a key that no saved row has.
    """
    regret = question.options.get("regret")
    has_own_learner = isinstance(question, ScoringQuestion) and question.built_in is None
    if has_own_learner or (regret is not None and regret.name == "user"):
        return (ONE_RUN + secrets.token_hex(KEY_LENGTH))[:KEY_LENGTH]
    problem, options = problem_data(question.problem), options_data(question)
    content = json.dumps([name, question.kind, problem, options, encode(tol)])
    return (DIGEST + hashlib.sha256(content.encode()).hexdigest())[:KEY_LENGTH]


def _require_executor(executor: object) -> None:
    if hasattr(executor, "get_executor"):
        raise InputError("executor is a Dask client. Pass its get_executor() instead.")
    can_submit = hasattr(executor, "submit") and not isinstance(executor, type)
    if executor is not None and not can_submit:
        raise InputError(
            f"executor is {show(executor)}, but it must be a concurrent.futures executor, "
            "such as ProcessPoolExecutor(4), or None."
        )


@dataclass(frozen=True, eq=False)
class _Job:
    """Questions that differ only in n."""

    name: str
    key: str
    questions: Sequence[Question]
    tol: Fraction | None
    limits: Limits

    @property
    def title(self) -> Name:
        record = Record.asked(self.name, self.questions[0])
        return record.problem, record.kind, record.options

    def reusable(self, saved: Mapping[Place, Record]) -> Iterator[tuple[Place, Record]]:
        """This job's saved rows, but for those that are wider than a default call now returns."""
        for question in self.questions:
            record = saved.get((self.key, question.n))
            if record is None or record.bounds is None:
                continue
            if self.tol is None and record.bounds.width:
                target = dispatch.target_of(question, None, Budget())
                if not target.will_do(record.bounds):
                    continue
                record = replace(record, is_wide=record.bounds.width > target.width)
            yield (self.key, question.n), record

    def without(self, done: Mapping[Place, Record]) -> list[_Job]:
        """The work that is left: a job for each horizon, or one for those that share a pass."""
        alone, shared = [], []
        for question in sorted(self.questions, key=lambda question: in_order(question.n)):
            if (self.key, question.n) in done:
                continue
            if dispatch.shares_work(question):
                shared.append(question)
            else:
                alone.append(question)
        jobs = [replace(self, questions=[question]) for question in alone]
        if shared:
            jobs.append(replace(self, questions=shared))
        return jobs

    def halves(self) -> list[_Job]:
        middle = len(self.questions) // 2
        parts = self.questions[:middle], self.questions[middle:]
        return [replace(self, questions=part) for part in parts]

    def skipped(self, earlier: Record) -> list[Record]:
        """A record for each question, given that a smaller n has hit a limit."""
        reason = Message(f"Not tried, since n = {earlier.n} hit a limit. ", earlier.reason or "")
        records = [Record.asked(self.name, question) for question in self.questions]
        return [replace(record, status="limit", reason=reason, key=self.key) for record in records]

    def failed(self, error: BaseException) -> list[Record]:
        """A record for each question, with the interval that was proved before a limit."""
        proved = None
        if isinstance(error, LimitError) and error.partial is not None and len(self.questions) == 1:
            proved = Interval(error.partial.lower, error.partial.upper)
        records = [Record.asked(self.name, question, proved) for question in self.questions]
        wide = proved is not None and self.tol is None
        return [replace(record.stopped_by(error), key=self.key, is_wide=wide) for record in records]


def is_wide(solution: Solution, tol: Number | None) -> bool:
    """Whether a call that had no `tol` stopped short of the width that it aimed at."""
    if tol is not None or not solution.width:
        return False
    return solution.width > dispatch.target_of(solution._question, None, Budget()).width


def _run(job: _Job) -> list[Record]:
    """Do a job, in this process or in a worker."""
    start = time.monotonic()
    try:
        if len(job.questions) > 1:
            solutions = dispatch.answers(job.questions, job.tol, job.limits)
        else:
            solutions = [dispatch.answer(job.questions[0], job.tol, job.limits)]
        records = []
        for question, solution in zip(job.questions, solutions):
            record = Record.asked(job.name, question, Interval(solution.lower, solution.upper))
            algebraic = solution.algebraic if solution.width else None
            records.append(replace(record, algebraic=algebraic, is_wide=is_wide(solution, job.tol)))
    except Exception as error:
        records = job.failed(error)
    seconds = round(time.monotonic() - start, 3)
    return [replace(record, seconds=seconds, key=job.key) for record in records]


def _results(jobs: list[_Job], executor: Executor | None) -> Generator[list[Record], None, None]:
    """Each job's records as it ends.

    A shared pass that fails is halved, and the halves are tried in rising order. So the first
    horizon that fails is found by bisection. If a limit stops it before anything is proved, the
    later ones are not tried, since their pass would contain its own.
    """
    # Each job that can start, with the later parts of its pass, which wait for it.
    ready: dict[_Job, list[_Job]] = {job: [] for job in jobs}
    while ready:
        running, ready = ready, {}
        for job, records in _ended(list(running), executor):
            later, first = running[job], records[0]
            if first.status != "ok" and len(records) > 1:
                later = [*job.halves(), *later]
            elif first.status == "limit" and first.bounds is None:
                yield records + [record for part in later for record in part.skipped(first)]
                later = []
            else:
                yield records
            if later:
                ready[later[0]] = later[1:]


def _ended(jobs: list[_Job], executor: Executor | None) -> Iterator[tuple[_Job, list[Record]]]:
    if executor is None:
        yield from ((job, _run(job)) for job in jobs)
        return
    futures: dict[Future[list[Record]], _Job] = {}
    try:
        for job in jobs:
            try:
                futures[executor.submit(_run, job)] = job
            except RuntimeError as error:  # a pool that lost a process takes no more work
                yield job, job.failed(error)
        for future in as_completed(futures):
            job = futures[future]
            try:
                records = future.result()
            except Exception as error:  # the worker died
                records = job.failed(error)
            yield job, records
    finally:
        for future in futures:
            future.cancel()
