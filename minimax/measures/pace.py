"""Refuses a search as soon as its pace shows that it cannot end within the time limit.

These searches prune so much that no formula gives their size. So each runs for a short trial, and
its size is then the steps that it has taken, over the share of its branches that it has finished.
Steps are counted, and no clock is read, so every machine refuses the same jobs.
"""

from __future__ import annotations

from collections.abc import Iterator

from minimax.base.budget import Budget
from minimax.base.errors import Keyword, LimitError, Message
from minimax.base.limits import about
from minimax.measures.splits import ADVICE

_PER_SECOND = 10**7  # steps
_TRIAL = 10**7  # steps between forecasts
_MASK_BITS = 1000  # a test takes one more step for each so many hypotheses


def steps_per_test(everything: int) -> int:
    """The cost of counting the hypotheses that two sets have in common."""
    return 1 + everything.bit_length() // _MASK_BITS


class Pace:
    """The progress of a depth-first search for something of a given size."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._steps, self._next_forecast = 0, _TRIAL
        self._path: list[tuple[float, float]] = []  # for each fork: the shares done, and under way
        self._known = 0

    def restart(self, known: int) -> None:
        """Begin the search for something larger than the size that is `known` to occur."""
        self._steps, self._next_forecast, self._known = 0, _TRIAL, known

    def branches(self, count: int, size: int = 1) -> Iterator[int]:
        """Each place at which a subset of `size` among `count` can start, noting the progress."""
        left = 1.0  # the share of the subsets that start at this place or later
        depth = len(self._path)
        try:
            for place in range(count - size + 1):
                share = left * size / (count - place)
                self._path[depth:] = [(1 - left, share)]
                yield place
                left -= share
        finally:
            del self._path[depth:]

    def spend(self, steps: int) -> None:
        """Count some steps, and stop at a limit or at a hopeless forecast."""
        self._budget.check(advice=ADVICE)
        self._steps += steps
        if self._steps < self._next_forecast:
            return
        self._next_forecast += _TRIAL
        done = 1.0  # the branch under way counts as finished, which keeps the forecast low
        for before, share in reversed(self._path):
            done = before + share * done
        needed, allowed = self._steps / done, _PER_SECOND * self._budget.limits.seconds
        # A search may end early by luck, so one that is k times too long gets 1/k of the limit.
        if needed * self._steps > allowed * allowed:
            size = about(float(f"{needed:.0e}"))
            found = f"The dimension is at least {self._known}. The search needs about {size} steps"
            limit = Keyword("time_limit")
            advice = f" allows about {about(allowed)}. {ADVICE}, or raise "
            raise LimitError(Message(found, ", but ", limit, advice, limit, "."))
