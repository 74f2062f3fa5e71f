"""A user's learner in a finite game.

The claim is about the table of plays in the proof. Its regret or excess risk against the witness
is the lower bound. The upper bound is found as for the learner of any other proof, by the check of
the game that is played. Totals are in the integer table's units until the last step.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, Indices, histogram, orderings
from minimax.checking.basics import Bounds, check_play, dot, require
from minimax.checking.cells import plus
from minimax.checking.game import Game, game_of
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.core.question import Question
from minimax.evaluation.players.check_table import Follower, Shares
from minimax.evaluation.questions import WorstRegretQuestion, WorstRiskQuestion
from minimax.evaluation.worst_risk.proof import Recorded, Scored
from minimax.online.partial_feedback.check_learner import (
    Walk,
    against_adaptive,
    against_oblivious,
    events_of,
)
from minimax.online.partial_feedback.proof import Tabulated
from minimax.online.stochastic import check as stochastic
from minimax.statistical.iid import check as sample

Exact = Fraction | int


def check(question: Question, proof: Scored, budget: Budget) -> Bounds:
    is_score = isinstance(question, WorstRegretQuestion | WorstRiskQuestion)
    require(is_score, "Claim", "this method only scores a learner")
    is_finite = not isinstance(question.problem, ConvexProblem)
    require(is_finite, "Claim", "this method does not apply to a convex game")
    has_distribution = proof.distribution is not None
    require(has_distribution == question.iid_data, "Shape", "the witness is of the wrong kind")
    # Against a sequence only the best comparator's loss matters, so a class need not be listed.
    game = game_of(question, budget, listed=question.iid_data)
    has_machine = proof.learner.machine is not None
    require(not (has_machine and question.online), "Learner", "this method takes no online machine")
    for play in budget.watch(proof.learner.plays.values()):
        check_play(game, play)
    if proof.distribution is None:
        lower = _regret_of_witness(question, game, proof, budget)
        upper = _worst_regret(question, game, proof.learner, budget)
    else:
        sample.check_allowed(question, game, proof.distribution)
        bounds = _stochastic_bounds if question.online else _risk_bounds
        lower, upper = bounds(question, game, proof, proof.distribution, budget)
    unit = game.unit / question.rounds
    return lower * unit, upper * unit


def _regret_of_witness(question: Question, game: Game, proof: Scored, budget: Budget) -> Fraction:
    if proof.sequence is not None:
        check_sequence(proof.sequence, question.n, game.outcome_count)
        return against_oblivious(game, question.n, proof.learner, budget, proof.sequence)
    require(question.adversary == "adaptive", "Adversary", "an oblivious one must be a sequence")
    are_outcomes = all(0 <= z < game.outcome_count for z in proof.replies.values())
    require(are_outcomes, "Adversary", "a reply is no outcome")

    def reply(node: tuple[Indices, Histogram]) -> list[int]:
        return [proof.replies.get(node, 0)]

    return against_adaptive(game, question.n, proof.learner, budget, reply)


def check_sequence(sequence: Indices, n: int, width: int) -> None:
    require(len(sequence) == n, "Adversary", "the sequence must have n outcomes")
    are_outcomes = all(0 <= z < width for z in sequence)
    require(are_outcomes, "Adversary", "the sequence has an item that is no outcome")


def _worst_regret(question: Question, game: Game, learner: Tabulated, budget: Budget) -> Fraction:
    if question.partial_feedback and question.adversary == "oblivious":
        return against_oblivious(game, question.n, learner, budget)
    # An adaptive adversary can do all that an oblivious one can, so this bounds both.
    return against_adaptive(game, question.n, learner, budget)


def _stochastic_bounds(
    question: Question, game: Game, proof: Scored, point: Distribution, budget: Budget
) -> Bounds:
    forms = stochastic.form_game(game, budget)
    flows = flows_of(game, forms, question.n, Walk(game, proof.learner), budget)
    lower = stochastic.regret_under(forms, flows, question.n, point, budget)
    upper = stochastic.worst_regret(forms, flows, question.n, proof.simplices, lower, budget)
    return lower, upper


def flows_of(
    game: Game,
    forms: stochastic.FormGame,
    n: int,
    walk: Walk | Follower,
    budget: Budget,
    rounded: Callable[[Exact], Exact] = lambda flow: flow,
) -> dict[Histogram, list[Exact]]:
    """For each counts of the forms and each action: the sum, over the histories with those counts,
    of the learner's chance of making their decisions and then the action."""
    events = events_of(game)
    # Each event once, with the action that it follows and its form. Under full information every
    # action sees the same events, so those of the first stand for all.
    watched = range(len(game.loss)) if game.signals else [0]
    sights = {
        events[action][z]: (action, forms.form_of[action][z])
        for action in budget.watch(watched)
        for z in range(game.outcome_count)
    }
    flows: dict[Histogram, list[Exact]] = defaultdict(lambda: [0] * len(game.loss))
    reach: dict[tuple[Any, Histogram], Exact] = {(walk.start, (0,) * len(forms.sets)): 1}
    for t in range(1, n + 1):
        following: dict[tuple[Any, Histogram], Exact] = defaultdict(int)
        for (key, counts), weight in budget.watch(reach.items()):
            flow = [rounded(weight * p) for p in walk.play(key)]
            flows[counts] = [old + new for old, new in zip(flows[counts], flow)]
            for event, (action, form) in sights.items():
                chance = flow[action] if game.signals else weight
                if chance and t < n:
                    more = plus(counts, form) if form else counts  # form 0 is certain
                    following[walk.extended(key, event), more] += chance
        reach = following
    return dict(flows)


def _risk_bounds(
    question: Question, game: Game, proof: Scored, point: Distribution, budget: Budget
) -> Bounds:
    means = {}
    sizes = range(question.n, question.n + 1)
    for counts, group in budget.watch(
        by_histogram(proof.learner, game.outcome_count, sizes, budget).items()
    ):
        shares, plays = zip(*group)
        if proof.learner.machine is not None:  # a table's plays have all been checked
            for play in budget.watch(plays):
                check_play(game, play)
        means[counts] = tuple(Fraction(dot(shares, column)) for column in zip(*plays))
    # Without this, a false n would be found only after its histograms had been listed. A sample
    # that is needed and missing fails where it is looked up.
    require(means, "Learner", "it has no play for a sample of size n")
    lower = sample.risk(game, question.n, means, point, budget)
    upper = sample.worst_risk(question, game, means, proof.covers, (), lower, budget)
    return lower, upper


def by_histogram(
    learner: Recorded, width: int, sizes: range, budget: Budget
) -> dict[Histogram, Shares]:
    """For each histogram of these sizes, the plays after its equally likely orderings."""
    if learner.machine is not None:
        return Follower(learner.machine, width).by_histogram(sizes, budget)
    groups: dict[Histogram, Shares] = defaultdict(list)
    if learner.ignores_order:
        for key, play in budget.watch(learner.plays.items()):
            require(len(key) == width, "Learner", "a key does not count each outcome")
            require(min(key) >= 0, "Learner", "a key has a negative count")
            groups[key].append((Fraction(1), play))
    else:
        for key, play in budget.watch(learner.plays.items()):
            are_outcomes = all(0 <= z < width for z in key)
            require(are_outcomes, "Learner", "a key is not a sequence of outcomes")
            counts = histogram(key, width)
            groups[counts].append((Fraction(1, orderings(counts)), play))
        for counts, group in budget.watch(groups.items()):
            is_whole = len(group) == orderings(counts)
            require(is_whole, "Learner", "an ordering of a sample is missing")
    return {counts: group for counts, group in groups.items() if sum(counts) in sizes}


CHECKER = Checker(check, (WorstRegretQuestion, WorstRiskQuestion))
