"""The worst regret of a table of states against a stochastic adversary.

The learner is reduced to its *flows*, the X of `online.stochastic.check`, which then bounds it. No
loss of that check's `FormGame` is negative, so the regret rises with each flow. A `rounded` proof
therefore has its flows rounded down for the lower bound, and up for the upper.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram
from minimax.checking.basics import Bounds
from minimax.checking.game import Game
from minimax.checking.histograms import plus
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.proof import GRID, ScoredStates
from minimax.online.stochastic import check as stochastic
from minimax.statistical.iid.check import check_allowed

Exact = Fraction | int
Flows = dict[Histogram, list[Exact]]


def stochastic_bounds(
    question: WorstRegretQuestion,
    game: Game,
    learner: Follower,
    proof: ScoredStates,
    point: Distribution,
    budget: Budget,
) -> Bounds:
    check_allowed(question, game, point)
    forms, n = stochastic.form_game(game, budget), question.n

    def flows(rounded: Callable[[Exact], Exact]) -> Flows:
        return _flows(game, forms, n, learner, rounded, budget)

    if proof.rounded:
        low = flows(lambda flow: Fraction(math.floor(flow * GRID), GRID))
        high = flows(lambda flow: Fraction(math.ceil(flow * GRID), GRID))
    else:
        low = high = flows(lambda flow: flow)
    lower = stochastic.regret_under(forms, low, n, point, budget)
    upper = stochastic.worst_regret(forms, high, n, proof.simplices, lower, budget)
    return lower * game.unit / n, upper * game.unit / n


def _flows(
    game: Game,
    forms: stochastic.FormGame,
    n: int,
    learner: Follower,
    rounded: Callable[[Exact], Exact],
    budget: Budget,
) -> Flows:
    """For each counts of the forms and each action: the sum, over the histories with those counts,
    of the learner's chance of making their decisions and then the action."""
    events = game.events
    # Each event once, with the action that it follows and its form. Under full information every
    # action sees the same events, so those of the first stand for all.
    watched = range(len(game.loss)) if game.signals else [0]
    sights = {
        events[action][z]: (action, forms.form_of[action][z])
        for action in budget.watch(watched)
        for z in range(game.outcome_count)
    }
    flows: Flows = defaultdict(lambda: [0] * len(game.loss))
    reach: dict[tuple[int, Histogram], Exact] = {(learner.start, (0,) * len(forms.sets)): 1}
    for t in range(1, n + 1):
        following: dict[tuple[int, Histogram], Exact] = defaultdict(int)
        for (state, counts), weight in budget.watch(reach.items()):
            flow = [rounded(weight * p) for p in learner.play(state)]
            flows[counts] = [old + new for old, new in zip(flows[counts], flow)]
            for event, (action, form) in sights.items():
                chance = flow[action] if game.signals else weight
                if chance and t < n:
                    more = plus(counts, form) if form else counts  # form 0 is certain
                    following[learner.extended(state, event), more] += chance
        reach = following
    return dict(flows)
