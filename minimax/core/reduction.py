"""What a proof may leave out: equal rows and columns, and the images under symmetries."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from minimax.base.numbers import Indices


@dataclass(frozen=True)
class Symmetry:
    """Permutations that keep a table. Each sends position i to the position that it lists at i."""

    actions: Indices
    comparators: Indices
    outcomes: Indices

    def then(self, other: Symmetry) -> Symmetry:
        """This symmetry, followed by `other`."""
        return Symmetry(
            actions=tuple(other.actions[i] for i in self.actions),
            comparators=tuple(other.comparators[i] for i in self.comparators),
            outcomes=tuple(other.outcomes[i] for i in self.outcomes),
        )


@dataclass(frozen=True)
class Reduction:
    """What remains when equal rows and equal columns are merged, and its symmetries."""

    actions: Indices  # the actions that are kept
    comparators: Indices  # the comparators that are kept
    classes: Indices  # for each outcome, the number of its class
    symmetries: tuple[Symmetry, ...]

    @cached_property
    def outcomes(self) -> Indices:
        """The outcomes that are kept: the first of each class."""
        first = {c: z for z, c in reversed(list(enumerate(self.classes)))}
        return tuple(first[c] for c in range(len(first)))
