"""V^iid exactly: an interval first, then the saddle point that it is near, then its polynomial."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

import numpy as np

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.checking.game import Game, game_of
from minimax.core.histories import Histories
from minimax.core.method import Solver
from minimax.core.proof import Proof, Proved
from minimax.numerics.histograms import count
from minimax.statistical.algebraic import check, saddles
from minimax.statistical.algebraic.covers import candidate_of
from minimax.statistical.algebraic.polynomial import proofs
from minimax.statistical.algebraic.proof import Removal
from minimax.statistical.algebraic.removals import Shrinking, smallest
from minimax.statistical.iid.play import PLAYER as IID_PLAYER
from minimax.statistical.iid.proof import Sample, Substituted
from minimax.statistical.iid.solve import SOLVER as IID_SOLVER
from minimax.statistical.questions import IidQuestion

_FIRST_WIDTH = Fraction(1, 10**10)  # as a share of the largest loss: about what floats reach
# Past these sizes, no polynomial was ever within reach.
_LARGEST_N, _MOST_CHANCES = 60, 3000


def solve(question: IidQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Intervals, and at last the exact value. If that is not proved, a `LimitError` says why."""
    game, removals = smallest(question, game_of(question, budget), budget)
    chances = count(game.outcome_count, question.n) * len(game.loss)
    if question.n > _LARGEST_N or chances > _MOST_CHANCES:
        reason = (
            f"Only a fraction is sought past n = {_LARGEST_N}, or for a learner with more than "
            f"{_MOST_CHANCES:,} chances."
        )
    else:
        best = None
        for proved in IID_SOLVER.solve(question, _FIRST_WIDTH * game.unit * game.largest, budget):
            yield proved
            best = proved if best is None or proved.width <= best.width else best
        if best is None or not best.width:
            return
        rough = _rough(question, game, removals, best, budget)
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


def _rough(
    question: IidQuestion, game: Game, removals: Sequence[Removal], best: Proved, budget: Budget
) -> saddles.Rough:
    """The strategies that prove an interval, in floats, and carried to the smallest game."""
    proof = best.proof if isinstance(best.proof, Proof) else best.proof(budget)
    played = IID_PLAYER.strategies(question, cast(Sample | Substituted, proof), budget.limits)
    actions = Shrinking.of("action", len(question.table.loss), removals)
    outcomes = Shrinking.of("outcome", question.table.outcome_count, removals)
    labels = [question.problem.outcomes[z] for z in outcomes.kept]
    histories, learner = Histories(question), {}
    for h in budget.watch(check.possible_samples(game, question.n, budget)):
        sample = [label for label, times in zip(labels, h) for _ in range(times)]
        play = histories.flat(played.learner(sample), "the learner")
        learner[h] = np.array(actions.carry(play), dtype=float)
    prior = played.prior() if played.prior else ()
    weights = np.array([weight for weight, _ in prior], dtype=float)
    atoms = np.array([outcomes.carry(atom) for _, atom in prior], dtype=float)
    return saddles.Rough(float(best.lower / game.unit / game.largest), weights, atoms, learner)


SOLVER = Solver(solve)
