"""A user's learner in a convex game.

The lower bound is the least that the learner's loss on the witness can be, less the most that the
comparator's can be. The upper bound takes the high end of each of the learner's losses, and a floor
under the best loss in hindsight.
"""

from __future__ import annotations

import functools
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, Indices, histogram
from minimax.checking.basics import Bounds, dot, require
from minimax.checking.cells import plus
from minimax.convex.iid.risks import check_allowed, expected_loss, worst_risk
from minimax.convex.sets.enclosures import DecisionSet, decision_set, frequencies
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.core.proof import Play, entry
from minimax.core.question import Question
from minimax.evaluation.convex.proof import ScoredConvex
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import WorstRegretQuestion, WorstRiskQuestion
from minimax.evaluation.worst_risk.check import by_histogram, check_sequence


def check(question: Question, proof: ScoredConvex, budget: Budget) -> Bounds:
    is_score = isinstance(question, WorstRegretQuestion | WorstRiskQuestion)
    require(is_score, "Claim", "this method only scores a learner")
    is_convex = isinstance(question.problem, ConvexProblem)
    require(is_convex, "Claim", "this method does not apply to a finite game")
    has_distribution = proof.distribution is not None
    require(has_distribution == question.iid_data, "Shape", "the witness is of the wrong kind")
    with decision_set(question, proof.walls, budget) as game:
        if proof.distribution is None:
            return _regret_bounds(question.n, proof, game, budget)
        return _risk_bounds(question, proof, proof.distribution, game, budget)


def _regret_bounds(n: int, proof: ScoredConvex, game: DecisionSet, budget: Budget) -> Bounds:
    learner, sequence, k = proof.learner, proof.sequence or (), game.k
    check_sequence(sequence, n, k)
    # A key is the history, or its counts, or a machine's state followed by the counts.
    machine = None if learner.machine is None else Follower(learner.machine, k)
    is_history = machine is None and not learner.ignores_order
    start = () if is_history else (0,) * (k + (machine is not None))

    def extended(key: Indices, z: int, is_last: bool) -> Indices:
        if machine is not None:
            return (0 if is_last else machine.extended(key[0], z), *plus(key[1:], z))
        return (*key, z) if is_history else plus(key, z)

    def play(key: Indices) -> Play:
        return entry(learner.plays, key) if machine is None else machine.play(key[0])

    def losses(key: Indices) -> list[Bounds]:
        return game.losses(play(key), [True] * k)

    @functools.cache
    def least_mean_loss(counts: Histogram) -> Fraction:
        weights = frequencies(counts)
        return game.at_least(entry(proof.ceiling.floors, weights), weights)

    key, on_witness = start, Fraction(0)
    for t, z in budget.watch(enumerate(sequence, 1)):
        low, _ = losses(key)[z]
        on_witness += low
        key = extended(key, z, t == n)
    lower = on_witness / n - game.at_most(proof.comparator, frequencies(histogram(sequence, k)))

    most = {start: Fraction(0)}  # the most that the learner can have lost on its way to each key
    for t in range(1, n + 1):
        following: dict[Indices, Fraction] = {}
        for key, total in budget.watch(most.items()):
            for z, (_, high) in enumerate(losses(key)):
                longer, reached = extended(key, z, t == n), total + high
                following[longer] = max(reached, following.get(longer, reached))
        most = following
    regrets = []
    for key, total in budget.watch(most.items()):
        counts = histogram(key, k) if is_history else key[-k:]
        regrets.append(total / n - least_mean_loss(counts))
    return lower, max(regrets)


def _risk_bounds(
    question: Question, proof: ScoredConvex, point: Distribution, game: DecisionSet, budget: Budget
) -> Bounds:
    check_allowed(question, point)
    sizes = range(question.n) if question.online else range(question.n, question.n + 1)
    groups = by_histogram(proof.learner, game.k, sizes, budget)
    # Without this, a false n would be found only after its histograms had been listed. A sample
    # that is needed and missing fails where it is looked up.
    present = {sum(counts) for counts in groups}
    require(present.issuperset(sizes), "Learner", "it has no play for samples of some size")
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


CHECKER = Checker(check, (WorstRegretQuestion, WorstRiskQuestion))
