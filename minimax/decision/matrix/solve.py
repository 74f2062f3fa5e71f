"""Solves a matrix game: by one exact linear program, or by inspection if the learner is pure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import point_mass
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.decision.matrix.proof import Equilibrium, PlainRisk
from minimax.decision.questions import MatrixQuestion, RiskQuestion
from minimax.numerics.linear import exact_lp

Losses = Sequence[Sequence[Fraction]]  # [row][column]

_ADVICE = "Use a smaller table"
_BYTES_PER_FRACTION = 120  # with its two integers
_BYTES_PER_ENTRY = 400  # a fraction in the program, and its copies in HiGHS and in the exact solver


def solve(
    question: MatrixQuestion | RiskQuestion, tol: Fraction, budget: Budget
) -> Iterator[Proved]:
    if isinstance(question, MatrixQuestion):
        value, proof = _equilibrium(question, budget)
        yield Proved(value, value, proof)
    else:
        value, proof = _equilibrium(MatrixQuestion.ask(question.problem), budget)
        yield Proved(value, value, PlainRisk(proof.learner, proof.adversary))


def _equilibrium(question: MatrixQuestion, budget: Budget) -> tuple[Fraction, Equilibrium]:
    loss = _losses(question, budget)
    value, proof = _mixed(loss, budget) if question.randomized else _pure(loss, budget)
    return -value if question.problem.gains and not question.regret else value, proof


def _losses(question: MatrixQuestion, budget: Budget) -> Losses:
    """What the learner minimises: the losses or, with ``regret=True``, the regrets."""
    loss = question.problem.loss
    if not question.regret:
        return loss
    budget.require(len(loss) * len(loss[0]), "regrets", _BYTES_PER_FRACTION, _ADVICE)
    best = [min(column) for column in budget.watch(zip(*loss), _ADVICE)]
    return [[cell - least for cell, least in zip(row, best)] for row in budget.watch(loss, _ADVICE)]


def _pure(loss: Losses, budget: Budget) -> tuple[Fraction, Equilibrium]:
    """The first row whose worst entry is least, and the first column that holds that entry."""
    worst = [max(row) for row in budget.watch(loss, _ADVICE)]
    value = min(worst)
    row = worst.index(value)
    column = loss[row].index(value)
    return value, Equilibrium(point_mass(row, len(loss)), point_mass(column, len(loss[0])))


def _mixed(loss: Losses, budget: Budget) -> tuple[Fraction, Equilibrium]:
    """Solve the game by a linear program in each row's probability and, last, the value v."""
    height, width = len(loss), len(loss[0])
    budget.require(height * width, "entries in the linear program", _BYTES_PER_ENTRY, _ADVICE)

    # HiGHS proposes good bases only for entries of a moderate size.
    unit = max(max(max(row), -min(row)) for row in budget.watch(loss, _ADVICE)) or Fraction(1)
    factor = -1 / unit

    v = height
    program = exact_lp.ExactProgram(size=height + 1, cost={v: 1}, free=frozenset({v}))
    for column in budget.watch(zip(*loss), _ADVICE):
        entries = {row: cell * factor for row, cell in enumerate(column)}
        program.add(entries | {v: 1}, 0)  # v - q · column >= 0
    program.add(dict.fromkeys(range(height), 1), 1, equal=True)

    x, duals = exact_lp.optimum(program, budget)
    return x[v] * unit, Equilibrium(tuple(x[:height]), tuple(duals[:width]))


SOLVER = Solver(solve)
