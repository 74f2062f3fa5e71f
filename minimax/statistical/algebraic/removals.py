"""Removes dominated rows and interior outcomes, and carries strategies to the smaller game.

Each removal can make another possible, so they are repeated until none is left.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, point_mass
from minimax.checking.game import Game
from minimax.numerics.linear import exact_lp
from minimax.statistical.algebraic.check import removed
from minimax.statistical.algebraic.proof import Removal
from minimax.statistical.questions import IidQuestion


def smallest(question: IidQuestion, game: Game, budget: Budget) -> tuple[Game, tuple[Removal, ...]]:
    """The game that is left when nothing more can go, and the removals that lead to it."""
    removals: list[Removal] = []
    while True:
        before = len(removals)
        for kind, position in _candidates(game):
            if (mixture := _stand_in(game, kind, position, budget)) is not None:
                removals.append(Removal(kind, position, mixture))
                game = removed(question, game, removals[-1], budget)
        if len(removals) == before:
            return game, tuple(removals)


def _candidates(game: Game) -> Iterator[tuple[str, int]]:
    """What might go, from the last back, so that a removal does not renumber those to come."""
    sizes = {"action": len(game.loss)}
    if game.fits is None:
        sizes |= {"comparator": len(game.reference), "outcome": game.outcome_count}
    for kind, size in sizes.items():
        yield from ((kind, position) for position in reversed(range(size)))


def _stand_in(game: Game, kind: str, position: int, budget: Budget) -> Distribution | None:
    """A mixture of the other rows or columns that can take this one's place."""
    if kind == "outcome":
        return _mixture(_profiles(game), position, None, budget)
    if kind == "comparator":
        return _mixture(game.reference, position, (0,) * len(game.reference), budget)
    return _mixture(game.loss, position, game.action_context, budget)


def _profiles(game: Game) -> list[Indices]:
    """Each outcome's column, less what the first action of each context loses on it."""
    first = {
        context: game.loss[game.action_context.index(context)] for context in game.action_context
    }
    rows = [map(int.__sub__, row, first[x]) for row, x in zip(game.loss, game.action_context)]
    first_decision = [sum(column) for column in zip(*first.values())]
    rows += [map(int.__sub__, row, first_decision) for row in game.reference]
    return list(zip(*rows))


def _mixture(
    vectors: Sequence[Indices], position: int, groups: Indices | None, budget: Budget
) -> Distribution | None:
    """Weights on the other vectors whose mean is this one, or within `groups` is nowhere above."""
    others = [i for i in range(len(vectors)) if i != position]
    if not others:
        return None
    program = exact_lp.ExactProgram(len(others), {})
    program.add(dict.fromkeys(range(len(others)), 1), 1, equal=True)
    if groups is not None:
        program.add({j: -1 for j, i in enumerate(others) if groups[i] != groups[position]}, 0)
    for axis, entry in enumerate(vectors[position]):
        row = {j: -vectors[i][axis] for j, i in enumerate(others)}
        program.add(row, -entry, equal=groups is None)
    solution = exact_lp.solve(program, budget)
    return None if solution is None else tuple(solution[0])


@dataclass(frozen=True)
class Shrinking:
    """Where the rows, or the columns, of a table went."""

    kept: Indices
    mixtures: list[Distribution]  # for each of the first table's, a mixture of those that are kept

    @classmethod
    def of(cls, kind: str, size: int, removals: Sequence[Removal]) -> Shrinking:
        kept = list(range(size))
        mixtures = [point_mass(i, size) for i in kept]
        for removal in removals:
            if removal.kind == kind:
                at = removal.position
                del kept[at]
                mixtures = [
                    tuple(
                        p + old[at] * q for p, q in zip(old[:at] + old[at + 1 :], removal.mixture)
                    )
                    for old in mixtures
                ]
        return cls(tuple(kept), mixtures)

    def carry(self, weights: Sequence[Fraction]) -> Distribution:
        """Weights on the first table's rows or columns, as weights on those that are kept."""
        parts = [[weight * p for p in mixture] for weight, mixture in zip(weights, self.mixtures)]
        return tuple(sum(column, Fraction(0)) for column in zip(*parts))
