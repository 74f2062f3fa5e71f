"""A matrix game, in which the rows minimise: ``min_q max_z q · payoff[:, z]``.

It is the linear program ``min v`` subject to ``v >= q · payoff[:, z]`` for each z, and the duals of those rows
are the columns' optimal strategy.
"""

from minimax.model.claim import Claim
from minimax.model.problem import Problem
from minimax.model.proofs.recursion import Equilibrium
from minimax.model.solution import Solution, solved
from minimax.numerics import exact_lp
from minimax.numerics.budget import Budget


def solve(claim: Claim, budget: Budget) -> Solution:
    assert isinstance(claim.problem, Problem)
    payoff, rows = claim.problem.loss, len(claim.problem.loss)
    size = max(abs(cell) for row in payoff for cell in row) or 1
    program = exact_lp.Program(rows + 1, {rows: 1}, frozenset({rows}))
    for column in zip(*payoff):
        program.add({**{d: -cell / size for d, cell in enumerate(column)}, rows: 1}, 0)
    program.add(dict.fromkeys(range(rows), 1), 1, equal=True)
    solution = exact_lp.solve(program, budget)
    assert solution is not None  # a finite game has a value
    x, duals = solution
    return solved(claim, x[-1] * size, x[-1] * size, Equilibrium(tuple(x[:-1]), tuple(duals[:-1])))
