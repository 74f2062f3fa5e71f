"""The searches for trees of points, in which each path is fitted by a hypothesis.

With S_y for the hypotheses of S that give the point x the label y, and maxima over the x that
split S,

    Ldim(S)   = max_x 1 + min(Ldim(S_0), Ldim(S_1))
    RL(S)     = max_x (1 + RL(S_0) + RL(S_1)) / 2
    N_0(S, n) = max_x N_0(S_0, n - 1) + N_0(S_1, n - 1).

If no point splits S, or no round is left, the first two are 0 and the last is 1. Many paths leave
the same hypotheses alive, so each search remembers its results.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.core.labels import Label
from minimax.measures.bounds import sauer
from minimax.measures.pace import Pace, steps_per_test
from minimax.measures.splits import ADVICE, Split

# The Littlestone search forgets its results when they would fill this share of `memory_limit`, or
# this many bytes. That costs only time.
_MEMO_SHARE = 0.5
_MEMO_BYTES = 5 * 10**8
_ENTRY_BYTES = 500  # a key, a slot and a node of a tree, apart from the mask itself
_SPLIT_STEPS = 10  # the cost of trying a split, beside its tests: see `Pace`
_MOST_SPLITS = 5 * 10**7  # of a set of hypotheses by a point, for RL: about a minute of work


@dataclass(frozen=True, eq=False)
class MistakeTree:
    """Show `point`, and go on in the branch of the label that is given. A leaf is ``None``.

    For real functions, the branches -1 and 1 are for those below and above the `threshold`.
    """

    point: Label
    branches: dict[Label, MistakeTree | None] = field(repr=False)
    threshold: Fraction | None = field(default=None, repr=False)


def free_tree(points: Sequence[Label], labels: Sequence[Label]) -> MistakeTree | None:
    """The tree that shows these points in turn, for a class that labels them in every way."""
    tree = None
    for point in reversed(points):
        tree = MistakeTree(point, dict.fromkeys(labels[:2], tree))
    return tree


class CompleteTrees:
    """Finds complete binary trees. One of depth d needs 2^d hypotheses, which cuts this short."""

    def __init__(self, everything: int, splits: Sequence[Split], budget: Budget) -> None:
        self.everything, self.splits = everything, splits
        self._pace = Pace(budget)
        answers = max((len(split.parts) for split in splits), default=0)
        self._steps_per_split = _SPLIT_STEPS + answers * steps_per_test(everything)
        self._known: dict[tuple[int, int], MistakeTree | None] = {}
        room = min(_MEMO_SHARE * budget.limits.memory, _MEMO_BYTES)
        self._capacity = room / (_ENTRY_BYTES + everything.bit_length() / 8)

    def deepest(self, alive: int, enough: float = math.inf) -> tuple[int, MistakeTree | None]:
        """The Littlestone dimension of these hypotheses, up to `enough`, and a tree that deep."""
        depth, tree = 0, None
        while depth < enough:
            self._pace.restart(depth)
            deeper = self.tree(alive, depth + 1)
            if deeper is None:
                break
            depth, tree = depth + 1, deeper
        return depth, tree

    def tree(self, alive: int, depth: int) -> MistakeTree | None:
        """A tree of this depth, at least 1, for these hypotheses. ``None`` if they have none."""
        if (alive, depth) not in self._known:
            found = self._search(alive, depth)
            if len(self._known) > self._capacity:
                self._known.clear()
            self._known[alive, depth] = found
        return self._known[alive, depth]

    def _search(self, alive: int, depth: int) -> MistakeTree | None:
        needed = 2 ** (depth - 1)  # hypotheses in each branch
        for i in self._pace.branches(len(self.splits)):
            point, parts, threshold = self.splits[i]
            large = [y for y, agreeing in parts.items() if (alive & agreeing).bit_count() >= needed]
            branches: dict[Label, MistakeTree | None] = {}
            for tried, y in enumerate(large):
                if len(branches) + len(large) - tried < 2:
                    break
                if depth == 1:
                    branches[y] = None
                elif below := self.tree(alive & parts[y], depth - 1):
                    branches[y] = below
                if len(branches) == 2:
                    self._pace.spend(self._steps_per_split * (i + 1))
                    return MistakeTree(point, branches, threshold)
        self._pace.spend(self._steps_per_split * len(self.splits))
        return None


def deepest_on_average(
    everything: int, splits: Sequence[Split], budget: Budget
) -> tuple[Fraction, MistakeTree | None]:
    """RL of a binary class, and a tree in which a random path has twice that length on average."""
    splits = _distinct(splits)
    deepest = min(len(splits), everything.bit_count())  # no path is longer
    mistake = 2**deepest  # in this unit, every value is whole
    value_of: dict[int, int] = {}
    # A part is less than the whole as a number too, so both parts are known when they are needed.
    for alive in budget.watch(sorted(_version_spaces(everything, splits, budget)), ADVICE):
        sums = [value_of[left] + value_of[right] for _, left, right in _halves(alive, splits)]
        value_of[alive] = (mistake + max(sums)) // 2 if sums else 0

    choices = {}
    waiting = [everything]
    while waiting:
        alive = waiting.pop()
        if alive not in choices and value_of[alive]:
            budget.check(advice=ADVICE)
            choices[alive] = max(
                _halves(alive, splits), key=lambda h: value_of[h[1]] + value_of[h[2]]
            )
            waiting += choices[alive][1:]
    trees: dict[int, MistakeTree] = {}
    for alive, (split, *halves) in sorted(choices.items(), key=lambda item: item[0]):
        trees[alive] = MistakeTree(split.point, dict(zip(split.parts, map(trees.get, halves))))
    return Fraction(value_of[everything], mistake), trees.get(everything)


def _version_spaces(everything: int, splits: Sequence[Split], budget: Budget) -> set[int]:
    """Every set of hypotheses that some labelled points leave alive."""
    spaces = {everything}
    each = 200 + everything.bit_length() / 4
    for split in splits:
        for part in split.parts.values():
            spaces |= {alive & part for alive in spaces}
            budget.check(advice=ADVICE)
            budget.require(len(spaces), "sets of hypotheses", each, ADVICE)
            if len(spaces) * len(splits) > _MOST_SPLITS:
                raise LimitError(
                    f"The search needs at least {len(spaces):,} sets of hypotheses, and the limit "
                    f"for {len(splits):,} points is {_MOST_SPLITS // len(splits):,}. {ADVICE}."
                )
    return spaces - {0}


def most_leaves(
    everything: int, splits: Sequence[Split], n: int, budget: Budget
) -> tuple[int, MistakeTree | None]:
    """N_0(n) of a binary class, and a tree of depth at most n that has so many leaves."""
    splits = _distinct(splits)
    dimension, _ = CompleteTrees(everything, splits, budget).deepest(everything, enough=n)

    @functools.cache
    def best(alive: int, depth: int) -> tuple[int, MistakeTree | None]:
        budget.check(advice=ADVICE)
        most = min(alive.bit_count(), sauer(depth, dimension))  # no tree has more leaves
        leaves, tree = 1, None
        # An even split is the likeliest to reach that bound, and so to end the search.
        halves = sorted(_halves(alive, splits), key=lambda h: max(map(int.bit_count, h[1:])))
        for split, left, right in halves:
            if leaves == most:
                break
            left_leaves, left_tree = best(left, depth - 1)
            right_leaves, right_tree = best(right, depth - 1)
            if left_leaves + right_leaves > leaves:
                leaves = left_leaves + right_leaves
                tree = MistakeTree(split.point, dict(zip(split.parts, (left_tree, right_tree))))
        return leaves, tree

    try:
        return best(everything, min(n, len(splits)))
    except RecursionError:
        raise LimitError(f"A tree of depth {n:,} is too deep to search. Use a smaller n.") from None


def _distinct(splits: Sequence[Split]) -> list[Split]:
    """The first of the splits in two that have the same parts."""
    first: dict[frozenset[int], Split] = {}
    for split in splits:
        if len(split.parts) == 2:
            first.setdefault(frozenset(split.parts.values()), split)
    return list(first.values())


def _halves(alive: int, splits: Sequence[Split]) -> Iterator[tuple[Split, int, int]]:
    """Each split that leaves some of these hypotheses on both sides, with the two sides."""
    for split in splits:
        first, _ = split.parts.values()
        left = alive & first
        if left and left != alive:
            yield split, left, alive ^ left
