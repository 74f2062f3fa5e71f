"""Counts in groups that share a play, which keeps a linear program small however many there are.

The program has a variable for each group and action, and its duals are a prior. If that prior's
Bayes rule is constant on each group, then the program could have chosen it, so nothing was lost by
grouping. Otherwise the groups are split by the Bayes action, and the program is solved again.
Only counts near the boundary between two actions ever end up in small groups.
"""

from __future__ import annotations

import itertools

import numpy as np
from numpy.typing import NDArray

from minimax.base.arrays import Array
from minimax.core.decisions.counts import Runs
from minimax.core.proof import Play

Groups = NDArray[np.intp]  # [counts]: the groups are numbered from 0, and none is empty


def refined(groups: Groups, marks: NDArray[np.intp]) -> Groups:
    """Split the groups by some small whole numbers, one for each of the counts."""
    keys = groups * (marks.max() + 1) + marks
    numbers = np.cumsum(np.bincount(keys) > 0) - 1
    return numbers[keys]


def merged(groups: Groups, plays: list[Play] | list[tuple[float, ...]]) -> Groups:
    """Join the groups that have the same play."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(play, len(numbers)) for play in plays])[groups]


def run_starts(table: Array) -> NDArray[np.intp]:
    """The places along the first axis at which a table changes, and 0."""
    changes = (table[1:] != table[:-1]).any(axis=tuple(range(1, table.ndim)))
    return np.flatnonzero(np.append(True, changes))


def as_runs(groups: Groups, plays: list[Play]) -> Runs:
    """The rule that gives each group its play."""
    starts = run_starts(merged(groups, plays)).tolist()
    spans = itertools.pairwise([*starts, len(groups)])
    return tuple((end - start, plays[groups[start]]) for start, end in spans)


def as_groups(rule: Runs) -> tuple[Groups, list[Play]]:
    """A group for each different play."""
    numbers: dict[Play, int] = {}
    of_run = [numbers.setdefault(play, len(numbers)) for _, play in rule]
    return np.repeat(of_run, [length for length, _ in rule]), list(numbers)
