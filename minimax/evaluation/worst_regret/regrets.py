"""The regret that a question asks about, as machines whose rows are the learner's actions."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.core.question import Question
from minimax.core.table import Table, is_split
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.numerics.integers import integers
from minimax.numerics.machines.automata import Automaton, Steps
from minimax.numerics.machines.machine import RegretMachine, explore, machine_of


def regrets_of(question: WorstRegretQuestion, budget: Budget) -> list[RegretMachine]:
    """Machines for some regrets, of which the question's regret is the largest."""
    table, notion = question.table, question.regret
    if question.realizable:
        return [explore(Alive(table), question.n, budget)]
    if notion is not None and notion.name != "pseudo":
        return [_by_action(question, machine_of(question.problem, notion, question.n, budget))]
    if notion is not None and question.partial_feedback and question.adversary == "adaptive":
        return [_against(row, table) for row in table.reference]
    return [explore(Usual(table, question.n), question.n, budget)]


def _against(comparator: tuple[int, ...], table: Table) -> RegretMachine:
    """The regret against one comparator, which has one state."""
    extra = -integers([[comparator]], growth=2)
    return RegretMachine(
        table.unit, integers(table.loss, growth=2), extra, np.zeros(extra.shape, int)
    )


def _by_action(question: Question, machine: RegretMachine) -> RegretMachine:
    """An improper learner's action (point, label) costs what any labelling does that has that
    label at that point, such as the constant one."""
    problem, table = question.problem, question.table
    if not is_split(problem):
        return machine
    assert machine.shared  # the rows below differ only in their losses
    row_of = {labelling: row for row, labelling in enumerate(problem._outputs)}
    rows = [row_of[(label,) * len(problem.points)] for _, label in problem.outcomes]
    in_context = np.equal.outer(table.action_context, table.outcome_context)
    return replace(machine, loss=machine.loss[rows] * in_context)


class Usual(Automaton):
    """The usual regret, on a table whose class need not be listed.

    Among all labellings the best one takes the best label at each point. So each point then has
    rivals and gaps of its own. A listed class is one such group.
    """

    def __init__(self, table: Table, rounds: int) -> None:
        self.unit = table.unit
        rows = integers([*table.loss, *table.reference], growth=2 * rounds + 2)
        self.loss = rows[: len(table.loss)]
        groups = rows[None, len(table.loss) :]
        if not table.reference:
            groups = np.array([self.loss[actions] for actions, _ in table.contexts])
        self._rivals = groups.transpose(2, 0, 1)  # [outcome, group, rival]
        self.keeps_growing = True

    def start(self) -> Array:
        return np.zeros(self._rivals[0].size, dtype=self.loss.dtype)

    def step(self, states: Array) -> Steps:
        costs = states.reshape(len(states), 1, 1, *self._rivals.shape[1:]) + self._rivals
        rises = costs.min(axis=-1, keepdims=True)  # [state, 1, outcome, group, 1]
        gaps = (costs - rises).reshape(*costs.shape[:3], -1)
        return Steps(-rises.sum(axis=(3, 4)), gaps)


class Alive(Automaton):
    """Realizable data. The state has a 1 for each hypothesis that has not erred.

    An outcome is allowed if it leaves one. That hypothesis loses the least that any does, which the
    table has shifted to 0, so the regret rises by just the learner's loss.
    """

    def __init__(self, table: Table) -> None:
        self.unit = table.unit
        self.loss = integers(table.loss, growth=2)
        self._fits = np.array(table.fits, dtype=np.int8).T  # [outcome, hypothesis]
        self.keeps_growing = False

    def start(self) -> Array:
        return np.ones(self._fits.shape[1], dtype=np.int8)

    def step(self, states: Array) -> Steps:
        alive = states[:, None, None] * self._fits  # [state, 1, outcome, hypothesis]
        return Steps(np.zeros(alive.shape[:3], dtype=np.int64), alive, alive.max(axis=-1) > 0)
