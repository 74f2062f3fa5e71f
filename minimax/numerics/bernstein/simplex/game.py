"""The double oracle's game when nature picks a point of a simplex."""

from __future__ import annotations

import functools

import numpy as np

from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex.ascent import Atom, Climber, Term, on_grid, scattered
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.double_oracle import Learner, Lower, RestrictedGame, Upper, Weighted

_FIRST_POINTS = 20  # enough to give the first master a prior, and few enough to keep it quick


class SimplexGame(RestrictedGame[Atom, Learner, Lower, Upper]):
    """Nature's point lies in one of `pieces` simplices, with k vertices each.

    On each of them a learner's payoff is a polynomial of the given degree, plus the `Climber`'s
    term if there is one. So `worst_points` can ask the `climber` for its peaks.
    """

    def __init__(
        self, pieces: int, k: int, degree: int, budget: Budget, term: Term | None = None
    ) -> None:
        super().__init__(budget)
        self.pieces = pieces
        self.k = k
        self.degree = degree
        self._term = term

    @functools.cached_property
    def climber(self) -> Climber:
        return Climber(self.k, self.degree, self._term, self.budget)

    def first_points(self) -> list[Atom]:
        """The vertices of some pieces, and a few points inside them."""
        random = np.random.default_rng(0)
        pieces = random.permutation(self.pieces)[:_FIRST_POINTS].tolist()
        each = max(2, _FIRST_POINTS // len(pieces))
        atoms = []
        for piece in pieces:
            for point in scattered(self.k, each, random).tolist():
                atoms.append(Atom(piece, tuple(point)))
        return atoms


def points_met(found: Bound) -> Weighted[Atom]:
    """The vertex, if any, at which a branch and bound beat the value that it was given."""
    if found.peak is None:
        return []
    piece, vertex = found.peak
    point = on_grid(np.array([vertex], dtype=float))[0]
    return [(float(found.value), Atom(piece, tuple(point.tolist())))]
