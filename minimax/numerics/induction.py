"""Backward induction over the rounds of a game."""

from collections.abc import Callable
from typing import TypeVar

from minimax.base.budget import Budget

Values = TypeVar("Values")


def backward(
    n: int,
    last: Values,
    step: Callable[[int, Values], Values],
    budget: Budget,
    advice: str = "Use a smaller n",
) -> Values:
    """The values before the first round, from those after the last.

    ``step(t, later)`` gives the values after t rounds from those after t + 1. Only two layers are
    alive at a time. A step that wants more, such as a strategy, keeps it itself.
    """
    values = last
    for t in reversed(range(n)):
        done = 1 - (t + 1) / n
        budget.check(done, advice)
        values = step(t, values)
    return values
