"""The searches for shattered sets of points.

A subset of a shattered set is shattered, so sets are extended one point at a time. Counting cuts
the search short: d more splits, with no part left empty, need at least 2^d hypotheses.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.supervised import Labelling
from minimax.measures.splits import ADVICE, Split


def largest_shattered(
    everything: int, splits: Sequence[Split], budget: Budget, enough: float = math.inf
) -> list[Split]:
    """The most splits, of two parts each, whose answers occur in every combination.

    The splits of one point must be neighbours in the list. The search stops at `enough` splits.
    """

    def shattered(cells: list[int], candidates: list[Split], size: int) -> list[Split] | None:
        """So many candidates that split each of the cells in every way, or ``None``."""
        if size == 0:
            return []
        needed = 2 ** (size - 1)
        for cell in cells:
            budget.check(advice=ADVICE)
            candidates = [split for split in candidates if _leaves(split, cell, needed)]
            if len({split.point for split in candidates}) < size:
                return None
        by_point = [list(own) for _, own in itertools.groupby(candidates, lambda s: s.point)]
        for i in range(len(by_point) - size + 1):
            later = [split for own in by_point[i + 1 :] for split in own]
            for split in by_point[i]:
                finer = [cell & part for cell in cells for part in split.parts.values()]
                # The smallest cell rules out the most candidates, so it goes first.
                rest = shattered(sorted(finer, key=int.bit_count), later, size - 1)
                if rest is not None:
                    return [split, *rest]
        return None

    in_two = [split for split in splits if len(split.parts) == 2]
    best: list[Split] = []
    while len(best) < enough and (larger := shattered([everything], in_two, len(best) + 1)):
        best = larger
    return best


def _leaves(split: Split, cell: int, needed: int) -> bool:
    """Whether each part of the split has so many of the cell's hypotheses."""
    first, second = split.parts.values()
    return (cell & first).bit_count() >= needed and (cell & second).bit_count() >= needed


def largest_pseudo_cube(
    hypotheses: Iterable[Labelling], budget: Budget
) -> tuple[Indices, list[Labelling]]:
    """The most points that have a pseudo-cube of labellings, and the largest such cube on them.

    In a *pseudo-cube* each labelling has, at each point, a neighbour that differs only there. One
    on d points has at least 2^d labellings, and is one on each subset of those points too.
    """
    rows = list(dict.fromkeys(hypotheses))
    points = len(rows[0])
    best: tuple[Indices, list[Labelling]] = (), [()]

    def extend(chosen: Indices, alive: list[Labelling]) -> None:
        """Try each later point. `alive` has the rows that give the cube on the chosen points."""
        nonlocal best
        for x in range(max(chosen, default=-1) + 1, points):
            wanted = len(best[0]) + 1
            if len(chosen) + points - x < wanted or len(alive) < 2**wanted:
                return
            longer = (*chosen, x)
            labellings = [tuple([row[point] for point in longer]) for row in alive]
            cube = _pseudo_cube(list(dict.fromkeys(labellings)), budget)
            if cube:
                if len(longer) == wanted:
                    best = longer, cube
                members = set(cube)
                extend(longer, [row for row, own in zip(alive, labellings) if own in members])

    extend((), rows)
    return best


def _pseudo_cube(labellings: list[Labelling], budget: Budget) -> list[Labelling]:
    """What is left once the labellings that lack a neighbour are deleted, again and again."""
    size = len(labellings[0])
    while True:
        before = len(labellings)
        for x in budget.watch(range(size), ADVICE):
            elsewhere = [labelling[:x] + labelling[x + 1 :] for labelling in labellings]
            sharing = Counter(elsewhere)
            labellings = [own for own, rest in zip(labellings, elsewhere) if sharing[rest] > 1]
        if len(labellings) == before:
            return labellings
