"""The searches for shattered sets of points.

A subset of a shattered set is shattered, so sets are extended one point at a time. Counting cuts
the search short: d more splits, with no part left empty, need at least 2^d hypotheses.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.labels import Label
from minimax.core.supervised import Labelling
from minimax.measures.pace import Pace, steps_per_test
from minimax.measures.splits import ADVICE, Split

# Costs in the steps of `Pace`, fitted to random classes.
_BRANCH_STEPS = 100  # of a branch, beside its tests
_ROW_STEPS = 2  # of each label of each row, in the search for a pseudo-cube

Cube = tuple[Indices, list[Labelling]]  # points, and labellings of them
_Sides = tuple[int, int, Split]  # a split in two, after the hypotheses on each side
_ByPoint = list[list[_Sides]]


def largest_shattered(
    everything: int, splits: Sequence[Split], budget: Budget, enough: float = math.inf
) -> list[Split]:
    """The most splits, of two parts each, whose answers occur in every combination.

    No two are of one point. The search stops at `enough` splits.
    """

    pace, steps = Pace(budget), steps_per_test(everything)

    def shattered(cells: list[int], candidates: _ByPoint, size: int) -> list[Split] | None:
        """`size` candidates that together split each cell in every way, or ``None``."""
        if size == 0:
            return []
        candidates, tests = _dividing(candidates, cells, size)
        pace.spend(_BRANCH_STEPS + steps * tests)
        for i in pace.branches(len(candidates), size):
            for j in pace.branches(len(candidates[i])):
                first, second, split = candidates[i][j]
                finer = [cell & part for cell in cells for part in (first, second)]
                # The smallest cell rules out the most candidates, so it goes first.
                rest = shattered(sorted(finer, key=int.bit_count), candidates[i + 1 :], size - 1)
                if rest is not None:
                    return [split, *rest]
        return None

    by_point: dict[Label, list[_Sides]] = defaultdict(list)
    for split in splits:
        if len(split.parts) == 2:
            first, second = split.parts.values()
            by_point[split.point].append((first, second, split))
    best: list[Split] = []
    while len(best) < enough:
        pace.restart(len(best))
        larger = shattered([everything], list(by_point.values()), len(best) + 1)
        if larger is None:
            break
        best = larger
    return best


def _dividing(candidates: _ByPoint, cells: list[int], size: int) -> tuple[_ByPoint, int]:
    """The splits that leave room in every cell for `size` in all, and the number of tests made.

    The list is cut short once it is plain that fewer than `size` points have such a split.
    """
    needed = 2 ** (size - 1)
    kept, tests, spare = [], 0, len(candidates) - size
    for own in candidates:
        for cell in cells:
            tests += 2 * len(own)
            own = [
                (first, second, split)
                for first, second, split in own
                if (cell & first).bit_count() >= needed and (cell & second).bit_count() >= needed
            ]
            if not own:
                break
        if own:
            kept.append(own)
        elif spare:
            spare -= 1
        else:
            break
    return kept, tests


def largest_pseudo_cube(hypotheses: Iterable[Labelling], budget: Budget) -> Cube:
    """The most points that have a pseudo-cube of labellings, and the largest such cube on them.

    In a *pseudo-cube* each labelling has, at each point, a neighbour that differs only there. One
    on d points has at least 2^d labellings, and is one on each subset of those points too.
    """
    rows = list(dict.fromkeys(hypotheses))
    points = len(rows[0])
    pace = Pace(budget)

    def cube_on(chosen: Indices, alive: list[Labelling], size: int) -> Cube | None:
        """A cube on the chosen points and `size` later ones. Only `alive` rows can be in it."""
        first = max(chosen, default=-1) + 1
        for x in pace.branches(points - first, size):
            longer = (*chosen, first + x)
            pace.spend(_ROW_STEPS * len(alive) * len(longer))
            labellings = [tuple([row[point] for point in longer]) for row in alive]
            # The rows that share a labelling must hold a cube on the points that are still to come.
            needed = 2 ** (size - 1)
            common = [own for own, count in Counter(labellings).items() if count >= needed]
            cube = _pseudo_cube(common, budget) if common else []
            if not cube:
                continue
            if size == 1:
                return longer, cube
            members = set(cube)
            inside = [row for row, own in zip(alive, labellings) if own in members]
            if found := cube_on(longer, inside, size - 1):
                return found
        return None

    best: Cube = (), [()]
    while 2 ** (len(best[0]) + 1) <= len(rows) and (larger := cube_on((), rows, len(best[0]) + 1)):
        best = larger
        pace.restart(len(best[0]))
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
