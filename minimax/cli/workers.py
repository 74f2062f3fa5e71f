"""Local processes, for the flag ``--jobs``."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

from minimax.base.numbers import whole

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="the number of local processes")


def count(jobs: int | None, tasks: int) -> int:
    """The processes to use: no more than there is work for, or than the system takes."""
    wanted = 1 if jobs is None else whole(jobs, "--jobs", 1)
    if sys.platform == "win32":
        wanted = min(wanted, _MOST_ON_WINDOWS)
    return min(wanted, tasks)


@contextlib.contextmanager
def pool(args: Namespace, tasks: int) -> Iterator[Executor | None]:
    """The processes for so many tasks, or ``None`` if this one is to do them."""
    size = count(args.jobs, tasks)
    if size <= 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker) as executor:
        try:
            yield executor
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()  # or leaving the pool would wait for their jobs
            raise


def _start_worker() -> None:
    # Ctrl-C reaches the workers too, and each would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    """A command that is killed cannot stop its workers, so each watches for that."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
