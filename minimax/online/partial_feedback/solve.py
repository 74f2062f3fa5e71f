"""Solves the sequence form.

To a tolerance, HiGHS's two plans are rounded to strategies, and each is scored by the other
player's exact best reply. If that is not close enough, the program is solved exactly.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, point_mass
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.question import Question
from minimax.numerics.linear import exact_lp
from minimax.numerics.rounding import shares
from minimax.online.partial_feedback import size
from minimax.online.partial_feedback.program import Plan, Reduced
from minimax.online.partial_feedback.proof import SequenceForm, Tabulated
from minimax.online.partial_feedback.tree import AdversaryTree, Exact

_SCALE = 2**48  # the denominator of a rounded play: finer than HiGHS's answer, yet within a float
_FLOAT_GAP = 1e-12  # the least that HiGHS's interior point method accepts


def solve(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    table = question.table_within(budget)
    if tol and not size.fits(question, budget):
        return  # `hidden_state` has had its turn, and has proved what can be proved
    size.require_entries(size.expected_entries(question), budget)
    pseudo = size.is_pseudo(question)
    tree = AdversaryTree(table, question.n, question.adversary == "adaptive", budget, pseudo)
    reduced, names = Reduced(tree), _Names(tree, pseudo)
    unit = table.unit / question.n

    if tol:
        for learner, adversary in _rounded_strategies(reduced, budget):
            lower = tree.best_reply(adversary, _SCALE) * unit
            upper = tree.worst_case(learner, _SCALE) * unit
            yield Proved(lower, upper, functools.partial(names.proof, learner, adversary))
            if upper - lower <= tol:
                return

    solution = exact_lp.solve(reduced.program, budget, "ipm")
    assert solution is not None  # a finite game has a value
    x, duals = solution
    value = x[reduced.root] * reduced.unit * unit
    plans = reduced.plans(np.array(x), np.array(duals))
    yield Proved(value, value, functools.partial(names.proof, *plans))


def _rounded_strategies(
    reduced: Reduced, budget: Budget
) -> Iterator[tuple[list[Exact], list[Exact]]]:
    """Both players' plays as whole numbers that sum to `_SCALE`, first quickly and then finely."""
    # Crossover moves from the interior point to a vertex. It takes long, and is seldom needed.
    for crossover in ("off", "on"):
        program = reduced.program.floats(
            budget, rescale=False, run_crossover=crossover, ipm_optimality_tolerance=_FLOAT_GAP
        )
        solution = program.solve("ipm")
        if solution is not None:
            learner, adversary = reduced.plans(*solution)
            first, *later = adversary
            at_roots = shares(first.ravel(), _SCALE).reshape(first.shape).astype(object)
            yield _rounded(learner), [at_roots, *_rounded(later)]


def _rounded(plans: list[Plan]) -> list[Exact]:
    return [shares(plan, _SCALE).astype(object) for plan in plans]


class _Names:
    """Enough of a tree to name its histories and nodes in a proof. It can be pickled."""

    def __init__(self, tree: AdversaryTree, pseudo: bool) -> None:
        self.pseudo = pseudo
        self.events = tree.events
        self.base = tree.events if tree.adaptive else tree.table.outcome_count  # of a node's past
        self.nodes = [(now.past, now.state, now.states) for now in tree.rounds]

    def proof(
        self, learner: Sequence[Plan], adversary: Sequence[Plan], budget: Budget
    ) -> SequenceForm:
        """The strategies that play in proportion to these weights."""
        plays: dict[Indices, Distribution] = {}
        moves: dict[tuple[Indices, Indices], Distribution] = {}
        for t, (past, state, states) in enumerate(self.nodes):
            histories = itertools.product(range(self.events), repeat=t)
            for history, weights in budget.watch(zip(histories, learner[t].tolist())):
                plays[history] = _normalised(weights)

            places = self.base ** np.arange(t)[::-1]
            digits = past[:, None] // places % self.base  # [node, round]
            nodes = zip(digits.tolist(), state.tolist(), adversary[t].tolist())
            for seen, s, weights in budget.watch(nodes):
                if any(weights[1:]):  # the first outcome needs no entry
                    moves[tuple(seen), states[s]] = _normalised(weights)
        comparator = None
        if self.pseudo:  # the roots list the comparators backwards
            comparator = _normalised(adversary[0].sum(axis=1)[::-1].tolist())
        return SequenceForm(Tabulated(False, plays), moves, comparator)


def _normalised(weights: list[Fraction | int]) -> Distribution:
    total = sum(weights)
    if not total:
        return point_mass(0, len(weights))  # it is never reached, so any play will do
    return tuple(Fraction(weight, total) for weight in weights)


SOLVER = Solver(solve)
