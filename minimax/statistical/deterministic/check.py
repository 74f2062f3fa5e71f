"""The check of V^iid for a deterministic learner.

Such a learner is, for each *slot* (a histogram and a context), a way to share out the histogram's
orderings among the context's actions. The proof names a distribution for every learner, and the
least of the risks that result is the lower bound. The upper bound is that of `statistical.iid`, as
the shares are the chances of the actions given the histogram.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, orderings
from minimax.checking.basics import Bounds, dot, require, whole_numbers
from minimax.checking.game import Game, game_of
from minimax.checking.histograms import chances, check_histograms, histograms
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.statistical.deterministic.proof import Assignment
from minimax.statistical.iid.check import check_allowed, check_learner, worst_risk
from minimax.statistical.questions import IidQuestion

Slot = tuple[Histogram, list[int]]  # a histogram, and the actions of one context
_BATCH = 4096  # learners between looks at the clock, which cost as much as scoring one


@dataclass(frozen=True)
class _Risks:
    """Under one P, a learner's excess risk is ``(its terms' sum - least) / denominator``."""

    terms: list[list[int]]  # [slot][way to share out its orderings]
    least: int  # the best comparator's risk
    denominator: int


def check(question: IidQuestion, proof: Assignment, budget: Budget) -> Bounds:
    """The least risk of a learner under its refutation, and the proof's learner's worst risk."""
    mismatch = f"the method {proof.method!r} does not apply to"
    require(not isinstance(question.problem, ConvexProblem), "Claim", f"{mismatch} a convex game")
    require(not question.randomized, "Claim", f"{mismatch} a randomised learner")

    game, n = game_of(question, budget), question.n
    check_histograms(proof.learner, game.outcome_count, [n], budget=budget)
    learner = {}
    for counts, shares in budget.watch(proof.learner.items()):
        ways = orderings(counts)
        learner[counts] = tuple(Fraction(share, ways) for share in shares)
    check_learner(game, n, learner, (), budget)
    for point in budget.watch(proof.distributions):
        check_allowed(question, game, point)

    lower = _least_refuted_risk(game, n, proof, budget)
    upper = worst_risk(question, game, learner, proof.covers, (), lower, budget)
    return lower * game.unit, upper * game.unit


def _least_refuted_risk(game: Game, n: int, proof: Assignment, budget: Budget) -> Fraction:
    samples = histograms(game.outcome_count, n, budget)
    slots = [(counts, actions) for counts in samples for actions, _ in game.contexts]
    _check_count(slots, len(proof.refutations), budget)
    existing = set(range(len(proof.distributions)))
    require(set(proof.refutations) <= existing, "Lower bound", "a refutation names no distribution")

    under = [_risks(game, n, slots, point, budget) for point in proof.distributions]
    learners = itertools.product(*(range(len(ways)) for ways in under[0].terms))
    least: dict[int, int] = {}  # for each distribution, among the learners that it refutes
    for number, (learner, named) in enumerate(zip(learners, proof.refutations)):
        if number % _BATCH == 0:
            budget.check()
        total = sum(terms[way] for terms, way in zip(under[named].terms, learner))
        least[named] = min(total, least.get(named, total))
    return min(
        Fraction(total - under[named].least, under[named].denominator)
        for named, total in least.items()
    )


def _check_count(slots: Sequence[Slot], refutations: int, budget: Budget) -> None:
    """Check that each learner has one refutation. A count that grows too large is not finished."""
    learners = 1
    for counts, actions in budget.watch(slots):
        bars = len(actions) - 1
        learners *= math.comb(orderings(counts) + bars, bars)
        require(learners <= refutations, "Lower bound", "some deterministic learner is not refuted")
    require(refutations <= learners, "Shape", "there are more refutations than learners")


def _risks(
    game: Game, n: int, slots: Sequence[Slot], point: Distribution, budget: Budget
) -> _Risks:
    chance_of, scale = chances(point, n, budget=budget)
    risks = [dot(point, row) for row in game.loss]
    (*costs, least), common = whole_numbers([*risks, game.best(point)])
    terms = []
    for counts, actions in budget.watch(slots):
        ways = orderings(counts)
        each = chance_of.get(counts, 0) // ways  # the chance of one ordering
        own_costs = [costs[action] for action in actions]
        sharings = budget.watch(_sharings(ways, len(actions), budget))
        terms.append([each * int(dot(shares, own_costs)) for shares in sharings])
    return _Risks(terms, least * scale, common * scale)


def _sharings(ways: int, actions: int, budget: Budget) -> list[Histogram]:
    """Every way to share out orderings among actions, in lexicographic order."""
    if actions == 1:
        return [(ways,)]  # `ways` may be astronomical, since it adds no learners
    return list(histograms(actions, ways, budget))


CHECKER = Checker(check, (IidQuestion,))
