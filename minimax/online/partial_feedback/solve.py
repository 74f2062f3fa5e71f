"""Solves the sequence form.

To a tolerance, HiGHS's two plans are rounded to strategies, and each is scored by the other
player's exact best reply. If that is not close enough, the program is solved exactly.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, point_mass
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.numerics.linear import exact_lp
from minimax.numerics.rounding import shares
from minimax.online.partial_feedback import size
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.partial_feedback.program import Plan, Reduced
from minimax.online.partial_feedback.proof import SequenceForm, Tabulated
from minimax.online.partial_feedback.tree import AdversaryTree
from minimax.online.questions import SeqQuestion

_SCALE = 2**48  # the denominator of a rounded play: finer than HiGHS's answer, yet within a float
_FLOAT_GAP = 1e-12  # the least that HiGHS's interior point method accepts


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    hidden = Hidden(question, budget)
    if tol and size.has_long_method(question) and not size.fits(question, budget):
        return  # `partial_feedback_long` has had its turn, and has proved what can be proved
    size.require_entries(size.expected_entries(question), budget, size.advice_for(question))
    if not tol:
        budget.advise(size.advice_for(question))
    budget.spend(size.expected_work(question))
    tree = AdversaryTree(hidden, question.adversary == "adaptive", question.is_pseudo, budget)
    reduced, names = Reduced(tree), _Names(tree, question.is_pseudo)
    unit = hidden.table.unit / question.n

    if tol:
        for learner, adversary in _rounded_strategies(reduced, budget):
            lower = tree.best_reply(adversary, _SCALE) * unit
            upper = tree.worst_case(learner, _SCALE) * unit
            yield Proved(lower, upper, functools.partial(names.proof, learner, adversary))
            if upper - lower <= tol:
                return

    x, duals = exact_lp.optimum(reduced.program, budget, "ipm")
    value = x[reduced.root] * reduced.unit * unit
    plans = reduced.plans(np.array(x), np.array(duals))
    yield Proved(value, value, functools.partial(names.proof, *plans))


def _rounded_strategies(
    reduced: Reduced, budget: Budget
) -> Iterator[tuple[list[Exacts], list[Exacts]]]:
    """Both players' plays as whole numbers that sum to `_SCALE`, first quickly and then finely."""
    # Crossover moves from the interior point to a vertex. It takes long, and is seldom needed.
    for crossover in ("off", "on"):
        program = reduced.program.floats(
            budget, rescale=False, run_crossover=crossover, ipm_optimality_tolerance=_FLOAT_GAP
        )
        solution = program.solve("ipm")
        if solution is not None:
            learner, adversary = reduced.plans(*solution)
            tree = reduced.tree
            yield (
                [_whole(plan[:, tree.choices]).reshape(plan.shape) for plan in learner],
                [_moves(tree, t, plan) for t, plan in enumerate(adversary)],
            )


def _whole(weights: Plan) -> Exacts:
    return shares(weights, _SCALE).astype(object)


def _moves(tree: AdversaryTree, t: int, plan: Plan) -> Exacts:
    """The adversary's whole weights. In the first round, all the roots share one total."""
    now = tree.rounds[t]
    allowed = now.allowed[now.state]
    if t == 0:
        return _whole(plan.ravel()).reshape(plan.shape) * allowed
    unreached = np.flatnonzero(plan.max(axis=1) <= 0)
    plan[unreached, allowed[unreached].argmax(axis=1)] = 1  # the first outcome that is allowed
    return _whole(plan) * allowed


class _Names:
    """Enough of a tree to name its histories and nodes in a proof. It can be pickled."""

    def __init__(self, tree: AdversaryTree, pseudo: bool) -> None:
        self.pseudo, self.adaptive = pseudo, tree.adaptive
        self.events, self.outcomes, self.choices = tree.events, len(tree.event), tree.choices
        self.rounds = [(now.codes, now.past, now.state, now.states) for now in tree.rounds]

    def proof(
        self, learner: Sequence[Plan], adversary: Sequence[Plan], budget: Budget
    ) -> SequenceForm:
        """The strategies that play in proportion to these weights."""
        plays: dict[Indices, Distribution] = {}
        moves: dict[tuple[Indices, Indices], Distribution] = {}
        histories: list[Indices] = [()]
        pasts: list[Indices] = [()]
        for t, (codes, past, state, states) in enumerate(self.rounds):
            if t:
                histories = _spelled(codes, histories, self.events)
            for history, play in budget.watch(zip(histories, learner[t][:, self.choices].tolist())):
                plays[history] = tuple(p for weights in play for p in _normalised(weights))

            if self.adaptive:
                pasts = [histories[history] for history in past.tolist()]
            elif t:
                pasts = _spelled(past, pasts, self.outcomes)
            for seen, s, weights in budget.watch(zip(pasts, state.tolist(), adversary[t].tolist())):
                if any(weights[1:]):  # the first outcome needs no entry
                    moves[seen, states[s]] = _normalised(weights)
        comparator = None
        if self.pseudo:  # the roots list the comparators backwards
            comparator = _normalised(adversary[0].sum(axis=1)[::-1].tolist())
        return SequenceForm(Tabulated(False, plays), moves, comparator)


def _spelled(codes: Ints, shorter: list[Indices], base: int) -> list[Indices]:
    """The sequences that have these codes."""
    return [(*shorter[code // base], code % base) for code in codes.tolist()]


def _normalised(weights: list[Fraction | int]) -> Distribution:
    total = sum(weights)
    if not total:
        return point_mass(0, len(weights))  # it is never reached, so any play will do
    return tuple(Fraction(weight, total) for weight in weights)


SOLVER = Solver(solve)
