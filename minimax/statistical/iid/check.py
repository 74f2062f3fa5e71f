"""The check of V^iid, and the steps that every game with an i.i.d. sample shares.

Lower bound: no learner beats the Bayes response to the prior, which picks the best action for each
histogram. Upper bound: the learner's excess risk against one comparator is a polynomial in P, which
is bounded cell by cell, perhaps after squares are added. If P is confined to a list, the risk is
computed at each member instead.

Except for `check`, the functions here work in the units of the integer table.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram
from minimax.checking.basics import (
    Bounds,
    check_distribution,
    check_play,
    dot,
    moved,
    require,
    whole_numbers,
)
from minimax.checking.cells import chances, check_histograms, histograms, maximum, one_more_draw
from minimax.checking.game import Game, game_of
from minimax.checking.reduction import reduce
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.core.proof import Play, Prior
from minimax.core.question import Question
from minimax.core.reduction import Symmetry
from minimax.statistical.iid.check_squares import with_squares
from minimax.statistical.iid.check_substitutes import without_interior
from minimax.statistical.iid.proof import Cover, Sample, Substituted
from minimax.statistical.questions import IidQuestion

Plays = Mapping[Histogram, Play]
Pair = tuple[Histogram, int]  # a sample and an action
Costs = Callable[[Distribution], Sequence[Fraction | int]]  # what each action costs under P
Member = TypeVar("Member", bound=Hashable)


def check(question: Question, proof: Sample | Substituted, budget: Budget) -> Bounds:
    """The prior's Bayes risk, and the learner's worst excess risk."""
    mismatch = f"the method {proof.method!r} does not apply to"
    require(isinstance(question, IidQuestion), "Claim", f"{mismatch} this game")
    require(not isinstance(question.problem, ConvexProblem), "Claim", f"{mismatch} a convex game")
    require(question.randomized, "Claim", f"{mismatch} a deterministic learner")

    full = game_of(question, budget)
    if isinstance(proof, Substituted):
        full = without_interior(question, full, proof.substitutes, budget)
        proof = proof.rest
    game = reduce(full, proof.reduction, budget)
    symmetries = proof.reduction.symmetries
    if question.distributions:
        # Equal columns can tell the listed distributions apart, and a symmetry can leave the list.
        require(
            game.outcome_count == full.outcome_count, "Merge", "P is confined, so nothing may merge"
        )
        require(not symmetries, "Symmetry", "P is confined, so no symmetry may be used")
    check_learner(game, question.n, proof.learner, symmetries, budget)
    check_prior(question, game, proof.prior, budget)

    def risks(point: Distribution) -> list[Fraction | int]:
        return [dot(point, row) for row in game.loss]

    learners_risk = bayes_cost(game, question.n, proof.prior, symmetries, risks, budget)
    least_risk = sum(weight * game.best(point) for weight, point in budget.watch(proof.prior))
    lower = learners_risk - least_risk
    upper = worst_risk(question, game, proof.learner, proof.covers, symmetries, lower, budget)
    return lower * game.unit, upper * game.unit


def check_learner(
    game: Game, n: int, learner: Plays, symmetries: Sequence[Symmetry], budget: Budget
) -> None:
    """The learner has a play for every histogram, and respects every symmetry."""
    check_histograms(learner, game.outcome_count, [n], budget=budget)
    for counts, play in budget.watch(learner.items()):
        check_play(game, play)
        for symmetry in symmetries:
            at_image = learner[moved(counts, symmetry.outcomes)]
            require(at_image == moved(play, symmetry.actions), "Symmetry", "the learner breaks it")


def check_prior(question: Question, game: Game, prior: Prior, budget: Budget) -> None:
    """The weights sum to 1, and nature may choose each atom."""
    check_distribution([weight for weight, _ in prior], len(prior), "Prior")
    for _, point in budget.watch(prior):
        check_allowed(question, game, point)


def check_allowed(question: Question, game: Game, point: Distribution) -> None:
    """Nature may choose this distribution."""
    check_distribution(point, game.outcome_count, "Prior")
    require(game.allows(point), "Prior", "a distribution is not allowed, as no hypothesis fits it")
    if question.distributions is not None:
        is_listed = point in question.distributions
        require(is_listed, "Prior", "a distribution is not allowed, as it is not in the list")


def bayes_cost(
    game: Game, n: int, prior: Prior, symmetries: Sequence[Symmetry], costs: Costs, budget: Budget
) -> Fraction:
    """The least expected cost of any learner, if each atom is spread evenly over its images.

    The *score* of a sample and an action is what that choice adds to the expected cost. Spreading
    the prior replaces each score by the mean over its orbit. The best learner then takes the least
    score at each sample, in each context.
    """
    scores, denominator = _scores(n, prior, costs, budget)
    samples = histograms(game.outcome_count, n, budget)

    def images(pair: Pair) -> list[Pair]:
        counts, action = pair
        return [(moved(counts, s.outcomes), s.actions[action]) for s in symmetries]

    total_of: dict[Pair, int] = {}  # the sum of the scores in this pair's orbit
    size_of: dict[Pair, int] = {}
    for pair in budget.watch(itertools.product(samples, range(len(game.loss)))):
        if pair not in total_of:
            orbit = _orbit([pair], images, budget)
            total = sum(scores[member] for member in orbit)
            total_of.update(dict.fromkeys(orbit, total))
            size_of.update(dict.fromkeys(orbit, len(orbit)))

    # Times a common multiple of the orbits' sizes, every mean is a whole number.
    multiple = math.lcm(*set(size_of.values()))
    least = 0
    for counts in budget.watch(samples):
        for actions, _ in game.contexts:
            least += min(total_of[counts, a] * (multiple // size_of[counts, a]) for a in actions)
    return Fraction(least, denominator * multiple)


def _scores(n: int, prior: Prior, costs: Costs, budget: Budget) -> tuple[dict[Pair, int], int]:
    """The sum over atoms of weight × chance of the sample × cost, over a common denominator."""
    factors = []  # [atom][action]: weight × cost, over the denominator of the atom's chances
    for weight, point in budget.watch(prior):
        _, scale = whole_numbers(point)
        share = weight / scale**n
        factors.append([share * cost for cost in costs(point)])
    common = 1
    for denominator in budget.watch({factor.denominator for row in factors for factor in row}):
        common = math.lcm(common, denominator)

    scores: dict[Pair, int] = defaultdict(int)
    for (_, point), row in zip(prior, factors):
        whole = [factor.numerator * (common // factor.denominator) for factor in row]
        chance_of, _ = chances(point, n, budget=budget)
        for counts, chance in budget.watch(chance_of.items()):
            for action, factor in enumerate(whole):
                scores[counts, action] += chance * factor
    return scores, common


def _orbit(
    starts: Iterable[Member], images: Callable[[Member], Iterable[Member]], budget: Budget
) -> set[Member]:
    """Everything that `images` leads to from `starts`."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        budget.check()
        fresh = set(images(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return found


def worst_risk(
    question: Question,
    game: Game,
    learner: Plays,
    covers: Sequence[Cover],
    symmetries: Sequence[Symmetry],
    floor: Fraction,
    budget: Budget,
) -> Fraction:
    """An upper bound on a learner's excess risk, under every P that is allowed.

    `floor` is a lower bound that it may meet exactly. It only decides how the work is done.
    """
    n = question.n
    if question.distributions:
        return max(risk(game, n, learner, point, budget) for point in question.distributions)
    check_covers(game, covers, symmetries, budget)
    return max(_against(game, n, learner, cover, floor, budget) for cover in budget.watch(covers))


def risk(game: Game, n: int, learner: Plays, point: Distribution, budget: Budget) -> Fraction:
    """A learner's excess risk under one distribution."""
    chance_of, scale = chances(point, n, budget=budget)
    risks = [dot(point, row) for row in game.loss]
    plays = (_play(learner, counts) for counts in budget.watch(chance_of))
    means, common = whole_numbers(dot(play, risks) for play in plays)
    total = dot(budget.watch(chance_of.values()), means)
    return Fraction(total, common * scale) - game.best(point)


def check_covers(
    game: Game, covers: Sequence[Cover], symmetries: Sequence[Symmetry], budget: Budget
) -> None:
    """Each comparator has a cover or is the image of one that has.

    A symmetric learner has the same worst case against a comparator and against its images.
    """
    everyone = set(range(len(game.reference)))
    named = {cover.comparator for cover in covers}
    require(named <= everyone, "Cells", "there is no such comparator")
    reached = _orbit(named, lambda f: [s.comparators[f] for s in symmetries], budget)
    require(reached >= everyone, "Cells", "a comparator is not covered")


def _against(
    game: Game, n: int, learner: Plays, cover: Cover, floor: Fraction, budget: Budget
) -> Fraction:
    """A bound on the excess risk over one comparator, under every P that is allowed with it."""
    face = game.face(cover.comparator)
    comparator_loss = game.reference[cover.comparator]

    def excess(counts: Histogram, vertex: int) -> Fraction | int:
        play = _play(learner, embedded(counts, face, game.outcome_count))
        outcome = face[vertex]
        return game.cost(play, outcome) - comparator_loss[outcome]

    coefficients = one_more_draw(len(face), n, excess, budget=budget)
    degree = n + 1
    if cover.squares is not None:
        coefficients = with_squares(coefficients, len(face), degree, cover.squares, budget)
        degree = cover.squares.degree
    return maximum(coefficients, len(face), degree, cover.cells, floor, budget=budget)


def _play(learner: Plays, counts: Histogram) -> Play:
    """A user's learner is listed only on the samples that can occur, so this may be missing."""
    require(counts in learner, "Learner", "it has no play for a sample that can occur")
    return learner[counts]


def embedded(counts: Histogram, face: Sequence[int], width: int) -> Histogram:
    """A histogram over the outcomes of a face, as one over all `width` outcomes."""
    if len(counts) == width:
        return counts
    count_of = dict(zip(face, counts))
    return tuple(count_of.get(outcome, 0) for outcome in range(width))


CHECKER = Checker(check, (IidQuestion,))
