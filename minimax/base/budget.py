"""The time and memory that a job may use, and its progress bar.

Time is wall-clock time. Memory is held in two ways: `Budget.require` refuses a step whose size is
known beforehand, and `Budget.check` watches the process's real growth, for what no estimate saw.

*Work* is counted, and reads no clock, so a job that stops for it gives one result on every machine.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import math
import numbers
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TypeVar

import psutil

from minimax.base.errors import InputError, Keyword, LimitError, Message, show
from minimax.base.limits import about
from minimax.base.numbers import flag

TIME_LIMIT = 600  # seconds
MEMORY_LIMIT = 4e9  # bytes

# Work is in seconds of a typical core, as estimated from a step's size. A call with no `tol` takes
# a fair interval after the first amount, and gives up after the second.
AMPLE_WORK, MOST_WORK = 10.0, 40.0

clock = time.monotonic  # tests put one of their own in its place

_ADDRESSABLE = 2**60  # bytes that no machine has, so such a job is refused even without a limit
_LOOK_EVERY = 0.02  # seconds between looks at the process's memory, which take 20 microseconds
_WAKE_EVERY = 0.05  # seconds between checks while native code runs in another thread
_GRACE = 1.0  # seconds that a cancelled native call gets to stop
# The process may pass the limit by this factor, since freed memory is not returned at once.
_HEADROOM = 1.2
# Growth below this many bytes is never the job's fault: loading SciPy and a solver takes as much.
_LIBRARIES = 10**8

Item = TypeVar("Item")


@dataclass(frozen=True)
class Limits:
    seconds: float = math.inf
    memory: float = math.inf  # bytes
    progress: bool = False

    @classmethod
    def read(cls, time_limit: object, memory_limit: object, progress: object = False) -> Limits:
        """A user's arguments, where ``None`` lifts a limit."""
        seconds = _positive(time_limit, "time_limit")
        memory = _positive(memory_limit, "memory_limit")
        return cls(seconds, memory, flag(progress, "progress"))

    @contextlib.contextmanager
    def start(self, title: str) -> Iterator[Budget]:
        """Start the clock, and the progress bar if there is one."""
        if not self.progress:
            yield Budget(self)
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,  # what a user's learner prints stays on standard output
        ) as bar:
            task = bar.add_task(title, total=1)
            yield Budget(
                self,
                lambda done: bar.update(task, completed=done),
                lambda value: bar.update(task, description=f"{title}: {value}"),
            )
            bar.update(task, completed=1)


def _positive(limit: object, name: str) -> float:
    if limit is None:
        return math.inf
    if (
        isinstance(limit, bool)
        or not isinstance(limit, numbers.Real)
        or limit <= 0
        or limit != limit
    ):
        rule = f" is {show(limit)}, but it must be a positive number, or None for no limit."
        raise InputError(Message(Keyword(name), rule))
    return float(limit) if limit < sys.float_info.max else math.inf


@dataclass
class _Job:
    """What the inner loops' copies of a budget share with it."""

    spent: float = 0.0
    after_work: Callable[[], None] | None = None
    advice: str | None = None
    has_run_out: bool = False


class Budget:
    """A running job's limits. Loops call `check` often, which also lets Ctrl-C through."""

    def __init__(
        self,
        limits: Limits | None = None,
        report: Callable[[float], None] | None = None,
        show: Callable[[str], None] | None = None,
    ) -> None:
        self.limits = limits or Limits()
        self._report, self._show = report, show
        self._job = _Job()
        self._deadline = clock() + self.limits.seconds
        self._next_look = clock() + _LOOK_EVERY
        self._memory_at_start = _resident() if self.limits.memory < math.inf else None

    @property
    def seconds_left(self) -> float:
        return self._deadline - clock()

    @property
    def has_run_out(self) -> bool:
        """Whether a `check` has found that time or memory was used up."""
        return self._job.has_run_out

    @property
    def spent(self) -> float:
        """The work that has been counted so far."""
        return self._job.spent

    @property
    def is_aiming(self) -> bool:
        """Whether the width is only an aim, so that the job's work is limited."""
        return self._job.after_work is not None

    def aim(self, after_work: Callable[[], None]) -> None:
        """Have `spend` call this function, which raises `LimitError` to end the job."""
        self._job.after_work = after_work

    def spend(self, work: float) -> None:
        """Count the work of a step, in seconds as estimated from its size, and `check`."""
        self._job.spent += work
        self.check()
        if self._job.after_work:
            self._job.after_work()

    def advise(self, advice: str | None) -> None:
        """Give this advice if time or memory runs out, in whichever loop that happens."""
        self._job.advice = advice

    def show(self, value: Callable[[], str]) -> None:
        """Put what is proved so far on the progress bar. Without a bar, no text is made."""
        if self._show:
            self._show(value())

    def quiet(self) -> Budget:
        """The same limits for an inner loop, whose progress is not the job's."""
        inner = copy.copy(self)
        inner._report = None
        return inner

    def within(self, limits: Limits) -> Limits:
        """Limits for a step that has its own, and that must also end before this job does."""
        seconds = limits.seconds
        if self.seconds_left < seconds:
            self.check()
            seconds = float(f"{self.seconds_left:.2g}")  # short, since a message may show it
        shown = limits.progress and self._report is None  # one bar at a time
        return Limits(seconds, min(limits.memory, self.limits.memory), shown)

    def check(
        self, done: float | None = None, advice: str = "Use a smaller n or a larger tol"
    ) -> None:
        """Stop if time or memory has run out. `done` is the share of the job that is finished."""
        if done is not None and self._report:
            self._report(done)
        now = clock()
        if now > self._deadline:
            raise self._passed("time_limit", f"={self.limits.seconds:g} seconds", advice)
        if self._memory_at_start is not None and now > self._next_look:
            self._next_look = now + _LOOK_EVERY
            growth = _resident() - self._memory_at_start
            if growth > max(_HEADROOM * self.limits.memory, _LIBRARIES):
                raise self._passed("memory_limit", f", which is {self._megabytes} MB", advice)

    def watch(self, items: Iterable[Item], advice: str = "Use a smaller n") -> Iterator[Item]:
        """The items, with a `check` before each."""
        for item in items:
            self.check(advice=advice)
            yield item

    def require(
        self, count: float, what: str, each: float, advice: str = "Use a smaller n"
    ) -> None:
        """Refuse a job that needs `count` of `what`, at `each` bytes, if that is past the limit."""
        size = int(count) * math.ceil(each)
        if size > min(self.limits.memory, _ADDRESSABLE):
            limit = Keyword("memory_limit")
            needs = f"The job needs about {about(count)} {what} and {about(-(-size // 10**6))} MB"
            allowed = f" is {self._megabytes} MB. "
            raise LimitError(
                Message(needs, ", but ", limit, allowed, advice, ", or raise ", limit, ".")
            )

    def wait_for(self, work: Callable[[], Item], cancel: Callable[[], None] = lambda: None) -> Item:
        """Run a long native call in a thread, so that Ctrl-C and the limits reach Python at once.

        That helps only if the call releases the interpreter's lock.
        """
        result: Future[Item] = Future()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            while not wait([result], _WAKE_EVERY).done:
                self.check()
        except BaseException:
            cancel()
            wait([result], _GRACE)
            raise
        return result.result()

    @property
    def _megabytes(self) -> str:
        return f"{self.limits.memory / 1e6:,.6g}"

    def _passed(self, name: str, amount: str, advice: str) -> LimitError:
        self._job.has_run_out = True
        limit, advice = Keyword(name), self._job.advice or advice
        return LimitError(
            Message("The job passed ", limit, amount, ". ", advice, ", or raise ", limit, ".")
        )


def _resident() -> int:
    """The bytes of memory that the process holds."""
    return int(_process(os.getpid()).memory_info().rss)


@functools.cache
def _process(pid: int) -> psutil.Process:
    """By its number, since a forked child inherits the cache."""
    return psutil.Process(pid)
