"""The cuts that a double oracle's master holds, and the rule by which idle ones leave."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from minimax.base.arrays import Floats, Ints

Key = TypeVar("Key", bound=Hashable)


class Pool(Generic[Key]):
    """Distinct keys in the order of the master's rows (or columns), each with a row of numbers.

    A master slows down as it grows, so a cut leaves once it has been unused for more than
    `patience` solves in a row. That is safe: if it matters again, the search finds it again.

    >>> pool = Pool(patience=0)
    >>> pool.add(pool.fresh("abca"))
    >>> pool.retire([True, False, True]).tolist(), pool.keys
    ([1], ['a', 'c'])
    """

    def __init__(self, patience: int) -> None:
        self.patience = patience
        self.rows: Floats = np.zeros((0, 0))  # [key, whatever the master keeps]
        self._idle: dict[Key, int] = {}  # the solves since each key was last used

    def __len__(self) -> int:
        return len(self._idle)

    @property
    def keys(self) -> list[Key]:
        return list(self._idle)

    def fresh(self, keys: Iterable[Key]) -> list[Key]:
        """Those of `keys` that the pool lacks, each once. The others count as just used."""
        unknown = []
        for key in dict.fromkeys(keys):
            if key in self._idle:
                self._idle[key] = 0
            else:
                unknown.append(key)
        return unknown

    def add(self, keys: Sequence[Key], rows: Floats | None = None) -> None:
        """Append keys that came from `fresh`, with a row for each if the master keeps rows."""
        if not keys:
            return
        if rows is None:
            rows = np.zeros((len(keys), 0))
        if self._idle:
            rows = np.vstack([self.rows, rows])
        self.rows = rows
        self._idle.update(dict.fromkeys(keys, 0))

    def weighted(self, weights: Floats) -> list[tuple[float, Key]]:
        """The keys that have positive weight, each after its weight."""
        pairs = zip(weights.tolist(), self._idle, strict=True)
        return [(weight, key) for weight, key in pairs if weight > 0]

    def retire(self, used: ArrayLike, drop: bool = True) -> Ints:
        """Note which keys a solve used, and return the positions of those that now leave.

        Without `drop` the keys grow older but none leaves.
        """
        before = np.array(list(self._idle.values()), dtype=int)
        idle = np.where(used, 0, before + 1)
        leaving = (idle > self.patience) & drop
        fates = zip(self._idle, idle.tolist(), leaving.tolist(), strict=True)
        self._idle = {key: solves for key, solves, leaves in fates if not leaves}
        if leaving.any():
            self.rows = self.rows[~leaving]
        return np.flatnonzero(leaving)
