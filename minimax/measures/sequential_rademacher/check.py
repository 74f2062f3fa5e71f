"""Checks a sequential Rademacher complexity, by induction from the last round.

At each state, no column is worth more than the state's value, and the adversary's column is worth
that much. The states follow one another by the rules of `online.full_information.check`.

That check shifts each outcome until its least loss is 0. The two outcomes of a column then add up
to its range, so a learner who loses half of the range has the loss 0 in the unshifted game.
"""

from __future__ import annotations

import numpy as np

from minimax.base.arrays import Array, Integers
from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.checking.game import game_of
from minimax.checking.reduction import reduce
from minimax.core.method import Checker
from minimax.measures.functions import Columns
from minimax.measures.questions import RademacherQuestion
from minimax.measures.sequential_rademacher.proof import WorstTree, signed_columns
from minimax.online.full_information.check import ProofHalf, check_symmetries
from minimax.online.full_information.proof import Round


def check(question: RademacherQuestion, proof: WorstTree, budget: Budget) -> Bounds:
    require(question.over == "sequential", "Claim", "a tree proves only the sequential complexity")
    recursion, n = proof.recursion, question.n
    require(recursion.cap is None, "Shape", "the gaps may not be capped")
    columns = Columns.of(question.functions, budget)
    game = reduce(game_of(signed_columns(columns, n), budget), recursion.reduction, budget)
    check_symmetries(game, recursion)
    pairs = np.array(recursion.reduction.classes).reshape(-1, 2)  # [column, sign]: the outcome
    ranges = np.array(game.reference, dtype=object).max(axis=0)  # [outcome]

    adversary = ProofHalf(game, recursion, n, budget, is_learner=False)
    for batch in adversary.batches():
        # Four times what each outcome adds to the worth of its column: [state, outcome].
        parts = (ranges - 2 * batch.leader_losses.astype(object)) * batch.scale + 2 * batch.later
        worths = parts[:, pairs].sum(axis=2)  # [state, column]
        values = 4 * batch.values[:, None]
        failure = f"a column is worth more than a state's value in round {batch.number}"
        require((worths <= values).all(), "Upper bound", failure)

        is_drawn = (_drawn(batch.round, batch.states)[:, None] == pairs).all(axis=2)
        failure = f"the tree has no column that is worth a state's value in round {batch.number}"
        require((is_drawn & (worths >= values)).any(axis=1).all(), "Lower bound", failure)

    value = adversary.first_value() * game.unit * columns.unit / n
    return value, value


def _drawn(this: Round, states: slice) -> Array:
    """``[state, sign]``: the two outcomes between which the adversary tosses a fair coin."""
    outcomes = this.outcomes or Integers([])
    in_pairs = outcomes.shape == this.weights.shape == (*this.values.shape, 2)
    require(in_pairs, "Adversary", "each state needs two outcomes")
    is_fair = (this.weights.array[states] == 1).all() and (this.totals.array[states] == 2).all()
    require(is_fair, "Adversary", "its signs are not fair")
    return outcomes.array[states]


CHECKER = Checker(check, (RademacherQuestion,))
