"""The search in floats for an optimal learner and a least favourable prior, with its proofs.

Newton's method on the prior goes first, unless the game is tiny. If it stalls, the linear program
takes over from the atoms that it has found. Either way `numerics.double_oracle` decides when a
proof is worth its cost.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Floats
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.polynomials import TooManyCells
from minimax.numerics.double_oracle import (
    FINEST,
    Ending,
    Lower,
    RestrictedGame,
    Search,
    Upper,
    Weighted,
    double_oracle,
)
from minimax.numerics.histograms import count
from minimax.statistical.iid.central_path import CentralPath
from minimax.statistical.iid.method_choice import is_too_late, suits_newton
from minimax.statistical.iid.restricted_game import Faces, SampleStage
from minimax.statistical.iid.scores import Scores
from minimax.statistical.iid.smoothing import soft_minima
from minimax.statistical.iid.tidy import tidied_plays

_BRIEF = 6e7  # coefficients of cells, about a second: a proof this short needs no rough one
_HIGH_DEGREE = 1500  # about here a fine proof needs long integers, and is slow with few cells too
_CELLS_PER_OUTCOME = 5.5  # each outcome multiplies the cells of a proof by about this
# The width of a rough proof, as a share of the value. A default call may end at the first. With a
# given `tol` the proof only serves if a limit strikes, so it is rougher and cheaper.
_FAIR, _ROUGH = 9e-4, 3e-2
# The seconds of work for which the search is not paused, in a default call and in any other.
_STRETCH, _LONG_STRETCH = 1.0, 4.0
# Shares of the width. The smoothing ends so small that the chances which it adds can be removed.
_LAST_SIZE, _FOR_SPECKS = 1 / 100, 1 / 4
# The last sizes bring new peaks, and only tidiness is gained. So a long search ends sooner.
_LONG_SEARCH, _HASTY_SIZE, _HASTY_SPECKS = 1.0, 1 / 2, 1 / 10
_PATIENCE = 15  # rounds in which the gap must halve; one or two are usual
_FIRST_BARRIER = 3e-3  # the first learner mixes the actions whose risks are this near the best


def stages(game: Faces, width: Fraction, least: Fraction) -> Iterator[SampleStage]:
    """Ever narrower proved intervals, down to `width` or until floats are exhausted.

    The value is known to be at least `least`.
    """
    if suits_newton(game.k, game.space.n, game.space.table.largest):
        newton = NewtonSearch(game, game.scores, max(float(width), FINEST), float(least))
        for stage in _by_newton(game, newton):
            yield stage
            if stage.upper.value - stage.lower.value <= width:
                return
        if is_too_late(game.budget):
            return
        game.seeds = [atom for _, atom in newton.prior]
    yield from double_oracle(game, width)


def _by_newton(game: Faces, newton: NewtonSearch) -> Iterator[SampleStage]:
    """One proof at the end if that is brief. If it is not, a rough one comes before it."""
    cost = count(game.k, game.degree) * _CELLS_PER_OUTCOME**game.k
    if cost < _BRIEF and game.degree < _HIGH_DEGREE:
        with contextlib.suppress(TooManyCells), game.allowing(_BRIEF):
            yield from double_oracle(game, newton.width, search=newton)
            return
    # A quick search ends first, since cells fold best on its last, tidy learner.
    newton.close(newton.width / 3, pause=0)
    newton.first_goal = (_FAIR if game.budget.is_aiming else _ROUGH) * abs(newton.low)
    yield from double_oracle(game, newton.width, search=newton)


class NewtonSearch(Search[Atom, Floats]):
    """Rounds of `CentralPath` in place of those of the double oracle."""

    first_goal = 0.0
    leap = math.inf  # a proof costs about as much as the search, so none is made on the way

    def __init__(
        self,
        game: RestrictedGame[Atom, Floats, Lower, Upper],
        scores: Scores,
        width: float,
        least: float,
    ) -> None:
        super().__init__(game, width)
        self.scores, self.least = scores, least
        _, plays, _ = soft_minima(
            scores.diffuse, _FIRST_BARRIER * scores.shares / len(scores.diffuse)
        )
        self.learner = scores.learner(plays)
        self._peaks = game.worst_points(self.learner, [])
        self.high, worst = self._peaks[0]
        self.prior = [(1.0, worst)]
        self.low = scores.bayes(scores.atoms(np.array([worst.piece]), np.array([worst.point])))
        self.high = max(self.high, self.low + width)  # only a tidy learner may end the search
        self._path: CentralPath | None = None
        self._missed: list[Atom] = []  # points that a proof found, and the local search did not
        self._gap_to_halve, self._rounds_left = math.inf, _PATIENCE

    def close(self, goal: float, pause: float) -> Ending:
        """Go on for a stretch at least, since a proof at a pause may cost more than the search."""
        budget = self.game.budget
        stretch = _STRETCH if budget.is_aiming else _LONG_STRETCH
        return super().close(goal, max(pause, budget.spent + stretch))

    def play_round(self) -> bool:
        """Take a round, and keep its strategies if they are the best. False if it has stalled."""
        self._rounds_left -= 1
        if self.gap < self._gap_to_halve / 2:
            self._gap_to_halve, self._rounds_left = self.gap, _PATIENCE
        try:
            with np.errstate(all="raise", under="ignore"):
                self._follow_path()
        except (ArithmeticError, np.linalg.LinAlgError):
            return False  # the game's numbers span more than floats can hold
        return self._rounds_left > 0

    def _follow_path(self) -> None:
        is_hasty = self.game.budget.spent > _LONG_SEARCH
        size, specks = (_HASTY_SIZE, _HASTY_SPECKS) if is_hasty else (_LAST_SIZE, _FOR_SPECKS)
        scores, last_size = self.scores, max(size * self.width, FINEST / 2)
        if self._path is None:
            least = min(self.least, self._peaks[0][0] - self.width)
            self._path = CentralPath(scores, self._peaks, least, self.game.budget)
        else:
            self._path.advance(self._peaks, last_size)
        path = self._path
        path.centre()
        plays, may_be_last = path.plays, path.size < self.width
        if may_be_last:
            path.descend(last_size)
            plays = tidied_plays(scores, path.plays, path.atoms, specks * self.width)

        learner = scores.learner(plays)
        self._peaks = self.game.worst_points(learner, path.starts() + self._missed)
        if (bayes := scores.bayes(path.atoms)) > self.low:
            self.low, self.prior = bayes, path.atoms.weighted()
        highest, _ = self._peaks[0]
        if not may_be_last:
            highest = max(highest, self.low + self.width)
        if highest < self.high:
            self.high, self.learner = highest, learner

    def notice(self, learner: Floats, met: Weighted[Atom]) -> None:
        if not met:
            return
        self._missed += [point for _, point in met]
        highest, _ = self.game.worst_points(learner, self._missed)[0]
        self.high = max(self.high, highest, *(value for value, _ in met))
        self._gap_to_halve, self._rounds_left = self.gap, _PATIENCE
        if self._path is not None:
            latest = self.scores.learner(self._path.plays)
            self._peaks = self.game.worst_points(latest, self._path.starts() + self._missed)
