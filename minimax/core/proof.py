"""What every proof has: a name for files, and a way to play the strategies that it holds."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from minimax.base.budget import Budget
from minimax.base.errors import CertificateError, LimitError, show
from minimax.base.limits import PRIOR_ATOMS
from minimax.base.numbers import Distribution
from minimax.core.algebraic import Algebraic
from minimax.core.question import Question
from minimax.core.reduction import Reduction, Symmetry
from minimax.core.table import moved

History = Sequence[Any]  # in the user's labels
Prior = tuple[tuple[Fraction, Distribution], ...]
Play = tuple[Fraction, ...]  # probabilities over the actions, or a point of a convex set

# A partition of a simplex, as a tree in preorder, with one step for each cell:
#   None          a leaf, which needs no more work
#   (i, j, t)     a split at (1 - t) v_i + t v_j, which replaces v_j in the first child and v_i in
#                 the second
#   (i, j, None)  a fold of vertex i onto vertex j, which leaves one child with one vertex fewer
Step = tuple[int, int, Fraction | None] | None
Cells = tuple[Step, ...]

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


# A state in words, or as named numbers such as counts or gaps. A gap of None is out.
State = str | Mapping[str, Fraction | int | None]


@dataclass(frozen=True)
class Moment:
    """What one player does in one state: a line of `Solution.table`."""

    player: str
    round: int | None
    state: State | None
    play: Mapping[str, Fraction]


@dataclass(frozen=True)
class Strategies:
    """A proof's strategies in the user's labels. What a game does not have is ``None``."""

    learner: Callable[[History], Any]  # the form of a play depends on the problem
    adversary: Callable[..., Distribution] | None = None  # of a history, and perhaps a decision
    prior: Callable[[], Prior] | None = None
    witness: Any = None  # outcomes, a distribution, a parameter or a tree
    ignores_order: bool = False
    # Bounds on the total regret still to come after these outcomes, in the user's units.
    value: Callable[[History], tuple[Fraction, Fraction]] | None = None
    # Each comparator's gap behind the leader after these outcomes, or None once it is out.
    # Histories of equal length with equal gaps get equal plays.
    gaps: Callable[[History], tuple[Fraction | None, ...]] | None = None
    # The name of a machine's state after a history. Equal names get equal plays, now and later.
    state: Callable[[History], str] | None = None
    # The question whose histories the learner reads, if that is not the one that was asked.
    played_as: Question | None = None
    # Every state with its play, for a game whose states cannot be found by following histories.
    moments: Callable[[Budget], Iterable[Moment]] | None = None
    # A statistical problem's rule, whole: so many counts in a row get each play.
    rule: tuple[tuple[int, Play], ...] | None = None


class Proof:
    """Plain data that holds both strategies. A subclass's fields are its part of a certificate."""

    method: ClassVar[str]  # its name in a certificate
    # The irrational value that it proves exactly. A proof that can have one makes this a field.
    algebraic: Algebraic | None = None


@dataclass(frozen=True)
class Proved:
    """What a solver yields: two proved bounds, and their proof or a way to make it."""

    lower: Fraction
    upper: Fraction
    proof: Proof | Callable[[Budget], Proof]  # a function must be picklable

    @property
    def width(self) -> Fraction:
        return self.upper - self.lower

    @property
    def algebraic(self) -> Algebraic | None:
        return self.proof.algebraic if isinstance(self.proof, Proof) else None

    def meets(self, width: Fraction) -> bool:
        """Whether it is as narrow as is asked. An algebraic number is exact."""
        return self.width <= width or self.algebraic is not None


def entry(table: Mapping[Key, Value], key: Key) -> Value:
    try:
        return table[key]
    except KeyError:
        raise CertificateError(
            f"Strategies: the state {show(key)} can be reached, but it is missing."
        ) from None


def spread(weights: Sequence[Fraction], kept: Sequence[int], size: int) -> Distribution:
    """Weights on the rows or columns that a reduction kept, as weights on all of them."""
    result = [Fraction(0)] * size
    for i, weight in zip(kept, weights):
        result[i] = weight
    return tuple(result)


def orbit(start: Key, images: Callable[[Key], Iterable[Key]], most: int = PRIOR_ATOMS) -> list[Key]:
    """Everything that `images` leads to from `start`."""
    found, seen = [start], {start}
    for item in found:
        fresh = set(images(item)) - seen
        seen |= fresh
        found += fresh
        if len(found) > most:
            raise LimitError(
                f"Listing this would take more than {most:,} items, which is the limit."
            )
    return found


def symmetrised(prior: Prior, symmetries: Sequence[Symmetry]) -> Prior:
    """A prior with each atom's weight shared equally among its images."""
    weights: dict[Distribution, Fraction] = {}
    for weight, atom in prior:
        images = orbit(
            atom, lambda p: [moved(p, s.outcomes) for s in symmetries], PRIOR_ATOMS - len(weights)
        )
        for image in images:
            weights[image] = weights.get(image, Fraction(0)) + weight / len(images)
    return tuple((weight, atom) for atom, weight in sorted(weights.items()))


def full_prior(prior: Prior, reduction: Reduction) -> Prior:
    """A prior on a reduced table, as one on the user's outcomes."""
    return tuple(
        (weight, spread(atom, reduction.outcomes, len(reduction.classes)))
        for weight, atom in symmetrised(prior, reduction.symmetries)
    )
