"""A user's learner in a convex game.

The lower bound is the least that the learner's loss on the witness can be, less the most that the
comparator's can be. The upper bound takes the high end of each of the learner's losses, and a
minorant of the best loss in hindsight.
"""

from __future__ import annotations

import functools
from fractions import Fraction
from typing import cast

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, histogram
from minimax.checking.basics import Bounds, dot, require
from minimax.checking.histograms import plus
from minimax.convex.iid.risks import check_allowed, expected_loss, worst_risk
from minimax.convex.sets.enclosures import DecisionSet, decision_set, frequencies
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.core.proof import entry
from minimax.core.question import Question
from minimax.evaluation.convex.proof import ScoredConvex
from minimax.evaluation.players.check_table import Follower, by_histogram
from minimax.evaluation.players.table import PlayerTable
from minimax.evaluation.questions import PlayerQuestion, WorstRegretQuestion, WorstRiskQuestion


def check(question: PlayerQuestion, proof: ScoredConvex, budget: Budget) -> Bounds:
    is_convex = isinstance(question.problem, ConvexProblem)
    require(is_convex, "Claim", "this method does not apply to a finite game")
    has_distribution = proof.distribution is not None
    require(has_distribution == question.iid_data, "Shape", "the witness is of the wrong kind")
    with decision_set(question, proof.walls, budget) as game:
        if proof.distribution is None:
            return _regret_bounds(question.n, proof, game, budget)
        return _risk_bounds(question, proof, proof.distribution, game, budget)


def _regret_bounds(n: int, proof: ScoredConvex, game: DecisionSet, budget: Budget) -> Bounds:
    sequence, k = proof.sequence or (), game.k
    require(len(sequence) == n, "Adversary", "the sequence must have n outcomes")
    are_outcomes = all(0 <= z < k for z in sequence)
    require(are_outcomes, "Adversary", "the sequence has an item that is no outcome")
    require(proof.learner.machine is not None, "Learner", "it must be a machine")
    learner = Follower(cast(PlayerTable, proof.learner.machine), k)

    @functools.cache
    def losses(state: int) -> list[Bounds]:
        return game.losses(learner.play(state), [True] * k)

    def extended(state: int, z: int, t: int) -> int:
        """The state after round t. None is listed after the last round, and any will do."""
        return learner.extended(state, z) if t < n else learner.start

    def least_mean_loss(counts: Histogram) -> Fraction:
        weights = frequencies(counts)
        return game.at_least(entry(proof.ceiling.floors, weights), weights)

    state, on_witness = learner.start, Fraction(0)
    for t, z in budget.watch(enumerate(sequence, 1)):
        low, _ = losses(state)[z]
        on_witness += low
        state = extended(state, z, t)
    lower = on_witness / n - game.at_most(proof.comparator, frequencies(histogram(sequence, k)))

    # The most that the learner can have lost on its way to each pair of a state and counts.
    most = {(learner.start, (0,) * k): Fraction(0)}
    for t in range(1, n + 1):
        following: dict[tuple[int, Histogram], Fraction] = {}
        for (state, counts), total in budget.watch(most.items()):
            for z, (_, high) in enumerate(losses(state)):
                node, reached = (extended(state, z, t), plus(counts, z)), total + high
                following[node] = max(reached, following.get(node, reached))
        most = following
    ends = budget.watch(most.items())
    return lower, max(total / n - least_mean_loss(counts) for (_, counts), total in ends)


def _risk_bounds(
    question: PlayerQuestion,
    proof: ScoredConvex,
    point: Distribution,
    game: DecisionSet,
    budget: Budget,
) -> Bounds:
    check_allowed(question, point)
    groups = by_histogram(proof.learner, game.k, question.lengths, budget)
    low: dict[Histogram, list[Fraction]] = {}  # the mean loss over the orderings, on each outcome
    high: dict[Histogram, list[Fraction]] = {}
    for counts, group in groups.items():
        shares, plays = zip(*group)
        needed = _can_follow(question, counts)
        bounds = [game.losses(play, needed) for play in budget.watch(plays)]  # [play][outcome]
        by_outcome = list(zip(*bounds))
        low[counts] = [Fraction(dot(shares, (a for a, _ in ends))) for ends in by_outcome]
        high[counts] = [Fraction(dot(shares, (b for _, b in ends))) for ends in by_outcome]
    lower = expected_loss(question, low, point, budget) - game.at_most(proof.comparator, point)
    return lower, worst_risk(question, game, high, proof.ceiling)


def _can_follow(question: Question, counts: Histogram) -> list[bool]:
    """Which outcomes can come after these. Any other may have an infinite loss."""
    if not question.distributions:
        return [True] * len(counts)
    seen = [z for z, count in enumerate(counts) if count]
    sources = [point for point in question.distributions if all(point[z] for z in seen)]
    return [any(point[z] for point in sources) for z in range(len(counts))]


CHECKER = Checker(check, (WorstRegretQuestion, WorstRiskQuestion), frozenset({"sorted_histories"}))
