"""The time and memory that a job may use, and its progress bar."""

from __future__ import annotations

import contextlib
import copy
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

from minimax.model.errors import LimitError
from minimax.model.limits import about


@dataclass(frozen=True)
class Limits:
    seconds: float = math.inf
    memory: float = math.inf
    progress: bool = False

    @contextlib.contextmanager
    def start(self, title: str) -> Iterator[Budget]:
        if not self.progress:
            yield Budget(self)
            return
        from rich import progress
        from rich.console import Console

        columns = [progress.TextColumn("{task.description}", markup=False), progress.BarColumn()]
        with progress.Progress(*columns, progress.TimeElapsedColumn(), console=Console(stderr=True)) as bar:
            task = bar.add_task(title, total=1)
            yield Budget(self, lambda done: bar.update(task, completed=done))
            bar.update(task, completed=1)


class Budget:
    """A running job's limits. Loops call `check` often, which also lets Ctrl-C through."""

    def __init__(self, limits: Limits | None = None, report: Any = None) -> None:
        self.limits = limits or Limits()
        self._report = report
        self._deadline = time.monotonic() + self.limits.seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def quiet(self) -> Budget:
        """The same limits for an inner loop, whose progress is not the job's."""
        inner = copy.copy(self)
        inner._report = None
        return inner

    def check(self, done: float | None = None, advice: str = "Use a smaller n or a larger tol") -> None:
        """Stop if time is up. `done` is the share of the job that is finished."""
        if done is not None and self._report:
            self._report(done)
        if self.seconds_left < 0:
            raise LimitError(
                f"The job passed time_limit={self.limits.seconds:g} seconds. {advice}, or raise time_limit."
            )

    def wait_for(self, work: Callable[[], Any], cancel: Callable[[], None] = lambda: None) -> Any:
        """Run a long native call in a thread, so that Ctrl-C and the time limit reach Python at once."""
        result: Future[Any] = Future()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            while not wait([result], 0.2).done:
                self.check()
        except BaseException:
            cancel()
            wait([result], 1)
            raise
        return result.result()

    def require(self, count: float, what: str, each: float, advice: str = "Use a smaller n") -> None:
        """Refuse a job that needs `count` of `what`, at `each` bytes, if that is past the memory limit."""
        size = int(count) * math.ceil(each)
        if size > min(self.limits.memory, 2**60):
            raise LimitError(
                f"The job needs about {about(count)} {what} and {about(-(-size // 10**6))} MB, "
                f"but memory_limit is {self.limits.memory / 1e6:,.6g} MB. {advice}, or raise memory_limit."
            )
