"""The schedule for a game with many outcomes, where cells may never finish.

Cells go first if they may be quick, since only they find exact values. Then come the squares. If
those leave a gap, cells get a longer try. `method_choice` says how much work each try may take.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex.polynomials import TooManyCells
from minimax.statistical.iid import method_choice
from minimax.statistical.iid.relaxation import by_squares
from minimax.statistical.iid.restricted_game import Bracket, Faces
from minimax.statistical.iid.variables import Space, has_room

_FINEST_SQUARES = Fraction(1, 10**10)  # about the least width that squares reach


def by_cells_and_squares(
    space: Space, by_cells: Callable[[Faces], Iterator[Bracket]], width: Fraction, budget: Budget
) -> Iterator[Bracket]:
    """Ever narrower intervals, down to `width` or until neither method can do better."""
    k = len(space.table.face(0))
    brief = long = None
    if has_room(space.table, space.n, budget):
        brief = method_choice.before_squares(k, space.n, space.size, width)
        long = method_choice.after_squares(k, space.n, space.size)
    reached = Fraction(2)  # the narrowest width so far
    most_refused = 0.0  # the most work that a proof by cells has been allowed, and not made do with

    def within(allowed: method_choice.Try) -> Iterator[Bracket]:
        nonlocal reached, most_refused
        game = Faces(space, budget)
        game.work = allowed.first
        try:
            for bracket in by_cells(game):
                reached = min(reached, bracket.width)
                yield bracket
                game.work = allowed.later
            most_refused = float("inf")  # cells have done all that they can
        except TooManyCells:
            most_refused = game.work

    if brief:
        yield from within(brief)
    if reached <= max(width, _FINEST_SQUARES) or method_choice.is_too_late(budget):
        return
    for bracket in by_squares(space, width, budget):
        yield bracket
        if bracket.width <= width:
            return
    if long and long.later > most_refused:
        yield from within(long)
