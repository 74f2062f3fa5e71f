"""Solves the game of a notion of regret: first in floats, and in rationals if that is too wide."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.numerics.machines.machine import RegretMachine, machine_of
from minimax.online.other_regrets import induction
from minimax.online.other_regrets.induction import Induction, layers_of
from minimax.online.other_regrets.proof import StatePlays
from minimax.online.questions import SeqQuestion

# A game that is four times as long is first tabulated for so many rounds, to see if it can fit.
_TRIAL_ROUNDS = [2**k for k in range(2, 18)]


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    notion = question.notion
    must_ignore_decisions = question.adversary == "oblivious" and question.randomized
    if must_ignore_decisions and not notion.ignores_decisions and notion.transitions is None:
        return  # that is another game, as the notion's name shows
    machine = _machine(question, budget)
    if must_ignore_decisions and machine.least_successor.shape[1] > 1:
        return  # and here the table shows it

    layers = layers_of(machine.successor, question.n, budget, keeps_growing=machine.keeps_growing)
    if not question.randomized:
        yield _proved(induction.without_coin(machine, layers, budget), machine, question.n)
        return
    rough = _proved(induction.in_floats(machine, layers, budget), machine, question.n)
    yield rough
    if rough.width > tol:
        bits = induction.bits_for(tol, machine)
        yield _proved(induction.in_rationals(machine, layers, bits, budget), machine, question.n)


def _machine(question: SeqQuestion, budget: Budget) -> RegretMachine:
    problem, notion, n = question.problem, question.notion, question.n
    for rounds in _TRIAL_ROUNDS:
        if notion.transitions is not None or n < 4 * rounds:
            break
        trial = machine_of(problem, notion, rounds, budget)
        if trial.keeps_growing:
            last = layers_of(trial.successor, rounds, budget)[-1]
            induction.require_rows(len(last) * (n - rounds), n, trial.successor, budget)
    return machine_of(problem, notion, n, budget)


def _proved(found: Induction, machine: RegretMachine, n: int) -> Proved:
    learner = np.concatenate([stage.learner for stage in found.stages])
    adversary = np.concatenate([stage.adversary for stage in found.stages])
    adversary = adversary.reshape(len(learner), -1, adversary.shape[-1])
    successor = Integers(machine.least_successor)
    proof = StatePlays(successor, Integers(learner), Integers(adversary), found.bits)
    return Proved(found.lower / n, found.upper / n, proof)


SOLVER = Solver(solve)
