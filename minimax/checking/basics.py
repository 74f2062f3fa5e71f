"""What every check needs: its guard, exact sums, and the tests of a distribution and a play."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from minimax.base.errors import CertificateError, show
from minimax.checking.game import Game

Bounds = tuple[Fraction, Fraction]  # what a check returns: the lower and the upper bound
Item = TypeVar("Item")


def require(condition: object, step: str, failure: str) -> None:
    """A guard. Every rejection of a proof goes through it, so that each can be tested."""
    if not condition:
        raise CertificateError(f"{step}: {failure}.")


def dot(left: Iterable[Fraction | int], right: Iterable[Fraction | int]) -> Fraction | int:
    return sum(a * b for a, b in zip(left, right) if a and b)


def moved(items: Sequence[Item], permutation: Sequence[int]) -> tuple[Item, ...]:
    """The vector that has ``items[i]`` at ``permutation[i]``."""
    result = list(items)
    for item, place in zip(items, permutation):
        result[place] = item
    return tuple(result)


def whole_numbers(values: Iterable[Fraction | int]) -> tuple[list[int], int]:
    """Numerators over a common denominator."""
    values = list(values)
    common = math.lcm(*{value.denominator for value in values})
    return [value.numerator * (common // value.denominator) for value in values], common


def check_distribution(weights: Sequence[Fraction], size: int, step: str) -> None:
    numerators, common = whole_numbers(weights)
    valid = len(weights) == size and sum(numerators) == common and min(numerators) >= 0
    # The message is made only on failure, since this runs for every state of a proof.
    require(valid, step, "" if valid else f"{show(weights)} is not a distribution on {size} things")


def check_play(game: Game, play: Sequence[Fraction]) -> None:
    """Check that a play is a distribution over the actions of each context."""
    require(len(play) == len(game.loss), "Learner", "a play has the wrong length")
    for actions, _ in game.contexts:
        check_distribution([play[a] for a in actions], len(actions), "Learner")
