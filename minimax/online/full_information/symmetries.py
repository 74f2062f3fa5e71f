"""The merged table, and the symmetries by which one state stands for many."""

from __future__ import annotations

import itertools
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, Rows
from minimax.core.reduction import Reduction, Symmetry
from minimax.core.table import TABLE_ADVICE, Table
from minimax.numerics.reduction import merged
from minimax.numerics.symmetry import Matcher

# Every move is tried on every new state. Past about this many, that costs more than it saves.
MOST_MOVES = 96
# Every pair of comparators is tried on every state, which costs about as much as a game of so many.
_MOST_FOR_PAIRS = 32


@dataclass(frozen=True)
class Reduced:
    """A merged table. The other fields are those of `Recursion`."""

    table: Table
    reduction: Reduction
    blocks: Rows
    moves: Indices

    @cached_property
    def by_pairs(self) -> bool:
        """Whether some comparator gains on another more slowly than the fastest, so pairs pay."""
        table = self.table
        if table.fits or len(table.reference) > _MOST_FOR_PAIRS:
            return False
        pairs = itertools.permutations(range(len(table.reference)), 2)
        return any(table.gap_steps[g][f] < table.max_gap_step for g, f in pairs)

    @classmethod
    def of(cls, full: Table, budget: Budget) -> Reduced:
        reduction = merged(full, budget)
        table = full.reduced(reduction)
        # A symmetry takes a comparator to one with the same losses in another order.
        profiles = {tuple(sorted(row)) for row in budget.watch(table.reference, TABLE_ADVICE)}
        if len(profiles) == len(table.reference):
            return cls(table, reduction, blocks=(), moves=())
        matcher = Matcher(table, budget)
        blocks, swaps = matcher.blocks()
        moves = []
        if len(blocks) > 1:  # with one block, sorting does all that a symmetry can do
            moves = _products(matcher.generators(), blocks, budget)
        return cls(
            table=table,
            reduction=replace(reduction, symmetries=(*moves, *swaps)),
            blocks=tuple(tuple(block) for block in blocks if len(block) > 1),
            moves=tuple(range(len(moves))),
        )


def _products(
    generators: list[Symmetry], blocks: list[list[int]], budget: Budget
) -> list[Symmetry]:
    """Short products of the generators, no two of which differ only by sorting within blocks."""
    block_of = {f: number for number, block in enumerate(blocks) for f in block}
    identity = tuple(block_of[f] for f in range(len(block_of)))
    seen = {identity}
    found: list[Symmetry] = []
    # Breadth first. A product is made only when its turn comes, since it may be long.
    queue: deque[tuple[Symmetry | None, Symmetry]] = deque((None, last) for last in generators)
    while queue and len(found) < MOST_MOVES:
        budget.check(advice=TABLE_ADVICE)
        first, last = queue.popleft()
        move = last if first is None else first.then(last)
        effect = tuple(block_of[f] for f in move.comparators)
        if effect not in seen:
            seen.add(effect)
            found.append(move)
            queue.extend((move, generator) for generator in generators)
    return found
