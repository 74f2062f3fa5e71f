"""The check of a PAC value: the prior's Bayes value, and the learner's chance of failure.

An output *fails* under P if its risk is more than epsilon above a *base*. On realizable data the
base is 0, and otherwise it is the risk of the best comparator. Each comparator in turn is taken to
be the target, or the best. Risks are linear in P, so an output that fails anywhere in a piece fails
at one of its vertices. Counting all such outputs as failing throughout the piece can only overstate
the chance, and makes it a polynomial there.

An agnostic proof may skip a piece inside which another comparator is strictly better. A P that lies
on no piece's boundary is then still bounded, by a piece of its best comparator. So is every other
P: failing is a strict inequality, so the outputs that fail at P also fail at all points near it.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.checking.basics import Bounds, dot, require
from minimax.checking.cells import leaves, maximum
from minimax.checking.game import Game, game_of, risks_of
from minimax.checking.histograms import histograms
from minimax.checking.reduction import reduce
from minimax.core.method import Checker
from minimax.core.proof import Cells
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.statistical.iid.check import (
    Plays,
    bayes_cost,
    check_covers,
    check_learner,
    check_prior,
    embedded,
)
from minimax.statistical.iid.proof import Cover
from minimax.statistical.pac.proof import Pac
from minimax.statistical.questions import PacQuestion

# An agnostic proof has many splits at awkward fractions, each of which lengthens every number. So
# its chances are rounded up to this many binary places, far finer than the solver's floats.
_BITS = 100


def check(question: PacQuestion, proof: Pac, budget: Budget) -> Bounds:
    """The least chance of failure under the prior, and a bound on the learner's largest."""
    game = reduce(whole_outputs(question, budget), proof.reduction, budget)
    n, symmetries = question.n, proof.reduction.symmetries
    threshold = question.epsilon / game.unit
    check_learner(game, n, proof.learner, symmetries, budget)
    check_prior(question, game, proof.prior, budget)
    check_covers(game, proof.covers, symmetries, budget)

    costs = functools.partial(failures, game, threshold)
    lower = bayes_cost(game, n, proof.prior, symmetries, costs, budget)
    upper = worst_failure(game, n, threshold, proof.learner, proof.covers, proof.pieces, budget)
    return lower, upper


def whole_outputs(question: Question, budget: Budget) -> Game:
    """The game whose actions are the outputs. It has `fits` only if the data are realizable."""
    if not isinstance(question.problem, SupervisedProblem):
        return game_of(question, budget)
    game = risks_of(question.problem, budget)
    if question.realizable:
        return game
    return replace(game, fits=None)


def failures(game: Game, threshold: Fraction, point: Distribution) -> list[int]:
    """For each output, 1 if it fails under this distribution, and 0 if not."""
    base = game.best(point) if game.fits is None else 0
    return [int(dot(point, row) - base > threshold) for row in game.loss]


def worst_failure(
    game: Game,
    n: int,
    threshold: Fraction,
    learner: Plays,
    covers: Sequence[Cover],
    pieces: Sequence[Cells],
    budget: Budget,
) -> Fraction:
    """A bound on the learner's chance of failure, for the targets that have covers."""
    upper = Fraction(0)
    trees = iter(pieces)
    for cover in covers:
        failing = _failing_outputs(game, cover.comparator, threshold)
        upper = max(upper, _worst_chance(game, n, learner, cover, failing, trees, budget))
    return min(upper, Fraction(1))


def _failing_outputs(
    game: Game, target: int, threshold: Fraction
) -> Callable[[Distribution], set[int]]:
    """The outputs that fail at a point of the target's face."""
    base = game.reference[target] if game.fits is None else (0,) * game.outcome_count
    excesses = [[row[z] - base[z] for z in game.face(target)] for row in game.loss]

    @functools.cache  # neighbouring pieces share their vertices
    def failing(vertex: Distribution) -> set[int]:
        return {output for output, row in enumerate(excesses) if dot(vertex, row) > threshold}

    return failing


def _is_outdone(game: Game, target: int, vertices: Sequence[Distribution]) -> bool:
    """Whether some comparator is no worse at any vertex, and better at one."""
    own = [dot(vertex, game.reference[target]) for vertex in vertices]
    for row in game.reference:
        leads = [risk - dot(vertex, row) for risk, vertex in zip(own, vertices)]
        if min(leads) >= 0 and max(leads) > 0:
            return True
    return False


def _worst_chance(
    game: Game,
    n: int,
    learner: Plays,
    cover: Cover,
    failing: Callable[[Distribution], set[int]],
    pieces: Iterator[Cells],
    budget: Budget,
) -> Fraction:
    """A bound on the chance of failure for one target. It takes its cells from `pieces`."""
    face = game.face(cover.comparator)
    k = len(face)
    # The chance of each output is a polynomial in P, and the plays are its coefficients.
    if n == 0:
        # A constant is written as a polynomial of degree 1, with one value at every vertex.
        degree = 1
        plays = [learner[(0,) * game.outcome_count]] * k
    else:
        degree = n
        samples = histograms(k, n, budget)
        plays = [learner[embedded(counts, face, game.outcome_count)] for counts in samples]

    worst = Fraction(0)
    bits = _BITS if game.fits is None else None
    split_up = leaves(plays, k, degree, cover.cells, bits, located=True, budget=budget)
    for chances, denominator, vertices in split_up:  # chances[histogram, output]
        cells = next(pieces, ())
        if not cells:
            require(game.fits is None, "Cells", "a piece has none, though the data are realizable")
            outdone = _is_outdone(game, cover.comparator, vertices)
            require(outdone, "Cells", "a piece has none, and no comparator is better throughout it")
            continue
        outputs = sorted({output for vertex in vertices for output in failing(vertex)})
        failure = chances[:, outputs].sum(axis=1).tolist()
        highest = maximum(failure, k, degree, cells, worst * denominator, budget=budget)
        worst = max(worst, highest / denominator)
    return worst


CHECKER = Checker(check, (PacQuestion,), options=frozenset({"realizable"}))
