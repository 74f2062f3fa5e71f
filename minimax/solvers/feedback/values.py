"""Solves the sequence form: to a tolerance by rounding HiGHS's plans and scoring them exactly, or else exactly."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minimax.model.claim import Claim
from minimax.model.numbers import Distribution, point_mass
from minimax.model.proofs.tabulated import SequenceForm, Tabulated
from minimax.model.solution import Solution, solved
from minimax.model.table import Indices
from minimax.numerics import exact_lp
from minimax.numerics.budget import Budget
from minimax.solvers.feedback.program import Reduced
from minimax.solvers.feedback.tree import Tree

Array = NDArray[Any]
_SCALE = 2**48


def solve(claim: Claim, tol: Fraction, budget: Budget) -> Iterator[Solution]:
    tree = Tree(claim.table, claim.n, claim.options.adversary == "adaptive", budget)
    reduced, unit = Reduced(tree), claim.table.unit / claim.n
    keys = _Keys(tree)
    for crossover in ("off", "on") if tol else ():
        program = reduced.program.floats(budget, run_crossover=crossover, ipm_optimality_tolerance=1e-12)
        if solution := program.solve("ipm"):
            learner, adversary = ([_behaviour(plan) for plan in side] for side in reduced.plans(*solution))
            lower, upper = tree.best_reply(adversary, _SCALE) * unit, tree.worst_case(learner, _SCALE) * unit
            yield solved(claim, lower, upper, functools.partial(keys.proof, learner, adversary))
            if upper - lower <= tol:
                return
    exact = exact_lp.solve(reduced.program, budget, "ipm")
    assert exact is not None  # a finite game has a value
    value = exact[0][reduced.value[0][0]] * reduced.unit * unit
    yield solved(claim, value, value, functools.partial(keys.proof, *reduced.plans(*exact)))


def _behaviour(plan: Array) -> Array:
    """Each row as integers that sum to the scale."""
    weights = np.maximum(plan, 0)
    counts = np.floor(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300) * _SCALE).astype(np.int64)
    counts[np.arange(len(counts)), counts.argmax(axis=1)] += _SCALE - counts.sum(axis=1)
    return counts.astype(object)


def _normalised(weights: list[Any]) -> Distribution:
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights) if total else point_mass(0, len(weights))


class _Keys:
    """Enough of a tree to name its histories and nodes in a proof."""

    def __init__(self, tree: Tree) -> None:
        self.events, self.base = tree.events, tree.events if tree.adaptive else tree.table.width
        self.nodes = [(now.past, now.state, now.states) for now in tree.rounds]

    def proof(self, learner: list[Array], adversary: list[Array]) -> SequenceForm:
        plays: dict[Indices, Distribution] = {}
        moves = {}
        for t, (past, state, states) in enumerate(self.nodes):
            histories = itertools.product(range(self.events), repeat=t)
            plays.update(zip(histories, map(_normalised, learner[t].tolist())))
            digits = past[:, None] // self.base ** np.arange(t)[::-1] % self.base
            for seen, s, weights in zip(digits.tolist(), state.tolist(), adversary[t].tolist()):
                if any(weights[1:]):
                    moves[tuple(seen), states[s]] = _normalised(weights)
        return SequenceForm(Tabulated(False, plays), moves)
