"""Refuses a game whose states will not fit in memory, as soon as their growth shows it."""

from __future__ import annotations

import math

from minimax.base.budget import Budget
from minimax.core.table import Table

_ENTRY_BYTES = 4  # the number of a state in a round's layer
_ROUND_BYTES = 200  # the array that holds a layer
# Growth is steady enough to forecast from once there are this many successors and gaps, or entries.
_STEADY_CELLS = 500_000
_STEADY_ENTRIES = 10**6


def advice_for(cap: int | None) -> str:
    """What makes the states fewer. A tolerance does, since it lets the gaps be capped."""
    if cap is None:
        return "Use a smaller n, or pass a tol such as 1e-6"
    return "Use a smaller n, or a larger tol"


class Size:
    """Follows the growth of the states, and of the `entries` that list them round by round."""

    def __init__(
        self, table: Table, n: int, cap: int | None, state_bytes: int, budget: Budget, advice: str
    ) -> None:
        self._table, self._state_bytes, self._budget = table, state_bytes, budget
        self._advice = advice
        self.entries = 0
        self._growth: list[tuple[int, int]] = []  # after each round: states and entries so far

        # Layers widen until comparators begin to be out, half way, or until gaps reach the cap.
        self._peak = 0 if table.fits else n // 2
        if cap is not None:
            self._peak = min(self._peak, cap // table.max_gap_step)

    def add_layer(self, rounds: int, states: int, entries: int) -> None:
        """Refuse if the layers pass the memory limit, or will if they go on growing as they do."""
        self.entries += entries
        self._require(states, self.entries, rounds)
        if rounds >= self._peak:
            return
        self._growth.append((states, self.entries))
        cells = states * (8 + self._table.outcome_count)
        steady = cells > _STEADY_CELLS or self.entries > _STEADY_ENTRIES
        if steady and len(self._growth) >= 3:
            half_way = self._growth[(len(self._growth) - 1) // 2]
            states_then = _forecast(half_way[0], states, self._peak / rounds)
            entries_then = _forecast(half_way[1], self.entries, self._peak / rounds)
            self._require(states_then, entries_then, self._peak)

    def _require(self, states: float, entries: float, rounds: int) -> None:
        in_layers = _ENTRY_BYTES * entries + _ROUND_BYTES * rounds
        each = self._state_bytes + in_layers / states
        self._budget.require(states, "states", each, self._advice)


def _forecast(half_way: int, now: int, times_longer: float) -> float:
    """Continue a count that grows like a power of the number of rounds."""
    degree = math.log2(now / half_way)
    # e^200 is past every limit, and far from overflow.
    return now * math.exp(min(200.0, degree * math.log(times_longer)))
