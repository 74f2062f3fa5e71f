"""The PAC value, by the double oracle over pieces of the simplex."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Cells, Proved
from minimax.numerics.double_oracle import double_oracle
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.restricted_game import Sides
from minimax.statistical.iid.variables import Space, reduced_table
from minimax.statistical.pac.pieces import Partition
from minimax.statistical.pac.proof import Pac
from minimax.statistical.pac.restricted_game import Failures
from minimax.statistical.questions import PacQuestion


def solve(question: PacQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Ever narrower intervals, down to `tol` or until floats are exhausted."""
    table, reduction = reduced_table(question, budget)
    space = Space(table, reduction, question.n, budget)
    game = Failures(space, question.epsilon / table.unit, budget)
    for stage in double_oracle(game, min(tol, Fraction(1)), cheap_first=True):
        proof = functools.partial(_proof, space, game.partitions, Sides(stage.lower, stage.upper))
        yield Proved(stage.lower.value, min(stage.upper.value, Fraction(1)), proof)


def _proof(space: Space, partitions: list[Partition], sides: Sides, budget: Budget) -> Pac:
    learner, tree = sides.upper.evidence
    assert tree is not None
    plays = space.plays(learner[space.variable], budget)
    searched = iter(tree.cells(budget))
    covers = []
    pieces: list[Cells] = []
    for comparator, partition in zip(space.comparators, partitions):
        covers.append(Cover(comparator, partition.steps))
        pieces += [() if leaf is None else next(searched) for leaf in partition.leaves]
    return Pac(space.reduction, plays, sides.lower.evidence, tuple(covers), tuple(pieces))


SOLVER = Solver(solve)
