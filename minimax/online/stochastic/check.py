"""Finite online games against a stochastic adversary.

A history's likelihood is a product of P(form), so only the counts s of the forms matter. Let
X[s][a] be the sum, over histories with counts s, of the learner's chance of making their decisions
and then a. Its expected loss is

    sum_{s, a} X[s][a] P(forms)^s (loss[a] · P).

That depends on P only through its projection, which the simplices cover (`check_cover`). On each
simplex the regret against each comparator is a polynomial, and its cells give the upper bound.
The lower bound is the prior's (`check_bayes`).
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Distribution, Histogram, Indices, orderings
from minimax.checking.basics import Bounds, check_play, dot, require
from minimax.checking.cells import maximum
from minimax.checking.game import game_of
from minimax.checking.histograms import histograms, plus
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.online.questions import SeqQuestion
from minimax.online.stochastic.check_bayes import bayes_regret
from minimax.online.stochastic.check_cover import check_cover
from minimax.online.stochastic.check_forms import FormGame, form_game
from minimax.online.stochastic.proof import Simplex, Stochastic

__all__ = ["FormGame", "check", "form_game", "regret_under", "worst_regret"]

# X[s][a]. Form 0 has chance 1, so X is summed over its counts, and s[0] is always 0.
Flows = Mapping[Histogram, Sequence[Fraction | int]]
WholeFlows = Mapping[Histogram, Sequence[int]]

# X is rounded up to multiples of 1 / _GRID, over the table's largest entry so that a huge one costs
# no digits. No loss is negative, so that can only raise the bound.
_GRID = 2**160
# The solver stops at 900 rounds, and this many states would take it more than 10 GB.
_MOST_ROUNDS = 1000
_MOST_STATES = 10**8


def check(question: SeqQuestion, proof: Stochastic, budget: Budget) -> Bounds:
    wrong = f"the method {proof.method!r} does not apply to this game"
    finite = not isinstance(question.problem, ConvexProblem)
    require(finite, "Claim", f"{wrong}, which is convex")
    require(question.iid_data, "Claim", f"{wrong}, whose adversary is not stochastic")
    require(question.randomized, "Claim", f"{wrong}, whose learner is deterministic")
    require(not question.realizable, "Claim", f"{wrong}, which is realizable")

    game = game_of(question, budget)
    forms = form_game(game, budget)
    n = question.n
    _refuse_if_endless(forms, n)
    for play in budget.watch(proof.learner.values()):
        check_play(game, play)

    lower = bayes_regret(forms, n, proof.prior, budget)
    grid = _GRID * game.largest
    flows = _flows(forms, n, proof, grid, budget)
    upper = _worst_regret(forms, flows, grid, n, proof.simplices, lower, budget)
    return lower * game.unit / n, upper * game.unit / n


def _refuse_if_endless(forms: FormGame, n: int) -> None:
    """Refuse a short file that would set the checker, which has no limits, years of work."""
    seen = len({form for row in forms.form_of for form in row})
    if n > _MOST_ROUNDS or math.comb(n + seen, n) > _MOST_STATES:
        raise LimitError(
            f"Checking this proof at n = {n} needs more states than any solver here produces."
        )


def _flows(forms: FormGame, n: int, proof: Stochastic, grid: int, budget: Budget) -> WholeFlows:
    """The learner's X times the grid, rounded up."""
    first_actions = [Fraction(0)] * len(forms.loss)  # the play where the proof lists none
    for actions in forms.contexts:
        first_actions[actions[0]] = Fraction(1)
    signals = forms.signals()

    flows: dict[Histogram, list[int]] = defaultdict(lambda: [0] * len(forms.loss))
    reach = {(0,) * len(forms.sets): grid}  # the weight of the histories with these counts
    for _ in range(n):
        following: dict[Histogram, int] = defaultdict(int)
        for counts, weight in budget.watch(reach.items()):
            row = flows[(0, *counts[1:])]
            for action, chance in enumerate(proof.learner.get(counts, first_actions)):
                if chance:
                    flow = -(-weight * chance.numerator // chance.denominator)  # rounded up
                    row[action] += flow
                    for form in signals.get(action, ()):
                        following[plus(counts, form)] += flow
        reach = following
    return flows


def regret_under(
    forms: FormGame, flows: Flows, n: int, point: Distribution, budget: Budget
) -> Fraction:
    """The total regret under one distribution."""
    chances = [sum(point[z] for z in outcomes) for outcomes in forms.sets]
    risks = [dot(point, row) for row in budget.watch(forms.loss)]
    loss = Fraction(0)
    for counts, flow in budget.watch(flows.items()):
        likelihood = math.prod(chance**count for chance, count in zip(chances, counts))
        loss += likelihood * dot(flow, risks)
    return loss - n * min(dot(point, row) for row in budget.watch(forms.reference))


def worst_regret(
    forms: FormGame,
    flows: Flows,
    n: int,
    simplices: Sequence[Simplex],
    known_value: Fraction,
    budget: Budget,
) -> Fraction:
    """An upper bound on the total regret under every P, which may equal `known_value`."""
    scale = 1
    for flow in budget.watch(flows.values()):
        scale = math.lcm(scale, *(x.denominator for x in flow))
    whole = {}
    for counts, flow in budget.watch(flows.items()):
        whole[counts] = [x.numerator * (scale // x.denominator) for x in flow]
    return _worst_regret(forms, whole, scale, n, simplices, known_value, budget)


def _worst_regret(
    forms: FormGame,
    flows: WholeFlows,
    scale: int,
    n: int,
    simplices: Sequence[Simplex],
    known_value: Fraction,
    budget: Budget,
) -> Fraction:
    """An upper bound on the total regret, for X given as integers over `scale`."""
    points = [forms.projection(z) for z in budget.watch(range(forms.width))]
    check_cover(points, [simplex.outcomes for simplex in simplices], budget)
    bounds: list[Fraction] = []
    for simplex in simplices:
        covered = len(simplex.cells) == len(forms.reference)
        require(covered, "Cells", "a comparator is not covered")
        k = len(simplex.outcomes)
        places = histograms(k, n, budget)
        # A Bernstein coefficient is the monomial's, shared among the orderings of its histogram.
        monomials = _expected_loss(forms, flows, simplex.outcomes, n, budget)
        losses = {}
        for h, monomial in budget.watch(zip(places, monomials)):
            losses[h] = Fraction(monomial, scale * orderings(h))
        for row, cells in zip(forms.reference, simplex.cells):
            at_vertices = [row[z] for z in simplex.outcomes]
            regrets = [loss - dot(h, at_vertices) for h, loss in budget.watch(losses.items())]
            bounds.append(maximum(regrets, k, n, cells, max([known_value, *bounds]), budget=budget))
    return max(bounds)


def _expected_loss(
    forms: FormGame, flows: WholeFlows, vertices: Indices, n: int, budget: Budget
) -> Exacts:
    """The coefficients of the monomials of degree n in the weights x of the vertices.

    This is Horner's scheme. A state s with t counts has a polynomial of degree n - t,

        (sum_a X[s][a] loss[a] · x) (sum x)^(n - t - 1)  +  sum_e P(form e) (polynomial of s + e),

    where e runs over the forms that are the first in s + e, so that each state is taken in once.
    """
    k = len(vertices)
    columns = [[row[z] for row in forms.loss] for z in vertices]  # [vertex][action]
    # P(form) is the sum of the weights of these vertices.
    members = [[i for i in range(k) if vertices[i] in form] for form in forms.sets]
    states: list[list[Histogram]] = [[] for _ in range(n)]  # by their number of counts
    for counts in flows:
        states[sum(counts)].append(counts)

    later: dict[Histogram, Exacts] = {}
    for t in reversed(range(n)):
        power, times = _monomials(k, n - t - 1, budget)
        size = len(histograms(k, n - t, budget))
        now: dict[Histogram, Exacts] = defaultdict(np.zeros(size, dtype=object).copy)
        for counts in budget.watch(states[t]):
            for i, column in enumerate(columns):
                now[counts][times[i]] += dot(flows[counts], column) * power
        for counts, polynomial in budget.watch(later.items()):
            first = next(form for form, count in enumerate(counts) if count)
            parent = now[plus(counts, first, -1)]
            for i in members[first]:
                parent[times[i]] += polynomial
        later = now
    return later[(0,) * len(forms.sets)]


def _monomials(k: int, degree: int, budget: Budget) -> tuple[Exacts, Exacts]:
    """The coefficients of ``(sum x)^degree``, and ``[i][m]``: where x_i takes monomial m."""
    higher = histograms(k, degree + 1, budget)
    power = []
    times = []
    for h in budget.watch(histograms(k, degree, budget)):
        power.append(orderings(h))
        times.append([higher[plus(h, i)] for i in range(k)])
    return np.array(power, dtype=object), np.array(times).T.copy()


CHECKER = Checker(check, (SeqQuestion,))
