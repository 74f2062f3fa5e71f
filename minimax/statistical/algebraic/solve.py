"""V^iid exactly: an interval first, then the saddle point that it is near, then its polynomial."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import cast

import numpy as np

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.checking.game import Game
from minimax.core.method import Solver
from minimax.core.proof import Proof, Proved, symmetrised
from minimax.numerics.histograms import count
from minimax.statistical.algebraic import check, saddles
from minimax.statistical.algebraic.covers import candidate_of
from minimax.statistical.algebraic.polynomial import proofs
from minimax.statistical.algebraic.proof import Removals
from minimax.statistical.iid.proof import Sample, Substituted
from minimax.statistical.iid.reduce import reduced
from minimax.statistical.iid.solve import SOLVER as IID_SOLVER
from minimax.statistical.questions import IidQuestion

_FIRST_WIDTH = Fraction(1, 10**10)  # as a share of the largest loss: about what floats reach
# Past these sizes, the cells or the polynomial are out of reach.
_LARGEST_N, _MOST_OUTCOMES, _MOST_CHANCES = 60, 6, 3000


def solve(question: IidQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Intervals, and at last the exact value. If that is not proved, a `LimitError` says why."""
    small = reduced(question, budget)
    merges = replace(small.reduction, symmetries=())
    removals = Removals(small.actions, small.comparators, small.substitutes, merges)
    game = check.smallest_game(question, removals, budget)
    chances = count(game.outcome_count, question.n) * len(game.loss)
    if question.n > _LARGEST_N or len(game.face(0)) > _MOST_OUTCOMES or chances > _MOST_CHANCES:
        reason = (
            f"Only a fraction is sought past n = {_LARGEST_N}, past {_MOST_OUTCOMES} outcomes that "
            f"matter, or for a learner with more than {_MOST_CHANCES:,} chances."
        )
    else:
        best = None
        for proved in IID_SOLVER.solve(question, _FIRST_WIDTH * game.unit * game.largest, budget):
            yield proved
            best = proved if best is None or proved.width <= best.width else best
        if best is None or not best.width:
            return
        rough = _rough(game, question.n, best, budget)
        for guess in saddles.guesses(game, question.n, rough, budget):
            if candidate := candidate_of(guess, removals):
                yield from proofs(candidate)
                return
        reason = "No saddle point was found that could be proved."

    # The proof of a fraction needs no room beside the atoms, so it may hold where ours does not.
    for proved in IID_SOLVER.solve(question, tol, budget):
        yield proved
        if not proved.width:
            return
    raise LimitError(reason)


def _rough(game: Game, n: int, best: Proved, budget: Budget) -> saddles.Rough:
    """The strategies that prove an interval, in floats. They speak of the same smallest game."""
    proof = best.proof if isinstance(best.proof, Proof) else best.proof(budget)
    sample = proof.rest if isinstance(proof, Substituted) else cast(Sample, proof)
    samples = check.possible_samples(game, n, budget)
    learner = {h: np.array(sample.learner[h], dtype=float) for h in samples}
    weights, atoms = zip(*symmetrised(sample.prior, sample.reduction.symmetries))
    value = float(best.lower / game.unit / game.largest)
    return saddles.Rough(value, np.array(weights, float), np.array(atoms, float), learner)


SOLVER = Solver(solve)
