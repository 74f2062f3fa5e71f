"""The check of V^iid, and the steps that every game with an i.i.d. sample shares.

Lower bound: no learner beats the Bayes response to the prior, which picks the best action for each
histogram. Upper bound: the learner's excess risk against one comparator is a polynomial in P, which
is bounded cell by cell, perhaps after squares are added. If P is confined to a list, the risk is
computed at each member instead.

Except for `check`, the functions here work in the units of the integer table.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram, Indices
from minimax.checking.basics import (
    Bounds,
    check_distribution,
    check_play,
    dot,
    moved,
    require,
    whole_numbers,
)
from minimax.checking.cells import maximum
from minimax.checking.game import Game, game_of
from minimax.checking.histograms import chances, check_histograms, histograms, plus
from minimax.checking.reduction import reduce
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.core.proof import Play, Prior
from minimax.core.question import Question
from minimax.core.reduction import Symmetry
from minimax.statistical.iid.check_squares import with_squares
from minimax.statistical.iid.check_substitutes import without_dominated, without_interior
from minimax.statistical.iid.proof import Cover, Sample, Substituted
from minimax.statistical.questions import IidQuestion

Plays = Mapping[Histogram, Play]
Pair = tuple[int, int]  # the position of a sample, and an action
Costs = Callable[[Distribution], Sequence[Fraction | int]]  # what each action costs under P
Member = TypeVar("Member", bound=Hashable)


def check(question: IidQuestion, proof: Sample | Substituted, budget: Budget) -> Bounds:
    """The prior's Bayes risk, and the learner's worst excess risk."""
    mismatch = f"the method {proof.method!r} does not apply to"
    require(not isinstance(question.problem, ConvexProblem), "Claim", f"{mismatch} a convex game")
    require(question.randomized, "Claim", f"{mismatch} a deterministic learner")

    full = game_of(question, budget)
    if isinstance(proof, Substituted):
        full = without_dominated(question, full, proof.actions, proof.comparators, budget)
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
    """Check that the learner has a play for each sample that can occur, and keeps each symmetry."""
    # A proof lists either the histograms that can occur, or all of them.
    possible = _samples(game, n, budget) if _has_enough(game, n, learner) else {}
    if not possible or learner.keys() != possible.keys():
        check_histograms(learner, game.outcome_count, [n], budget=budget)
    for counts, play in budget.watch(learner.items()):
        check_play(game, play)
        for symmetry in symmetries:
            at_image = learner[moved(counts, symmetry.outcomes)]
            require(at_image == moved(play, symmetry.actions), "Symmetry", "the learner breaks it")


def _has_enough(game: Game, n: int, learner: Plays) -> bool:
    """Whether there are plays for one face, so that a short proof cannot cause a huge listing."""
    k = max(map(sum, game.fits)) if game.fits else game.outcome_count
    return math.comb(n + k - 1, min(n, k - 1, 99)) <= len(learner)  # 2^99 is past any memory


def _samples(game: Game, n: int, budget: Budget) -> dict[Histogram, int]:
    """Each histogram of n draws that can occur, with its position among them."""
    if game.fits is None:
        return histograms(game.outcome_count, n, budget)
    places: dict[Histogram, int] = {}
    for face in map(game.face, range(len(game.fits))):
        for counts in budget.watch(histograms(len(face), n, budget)):
            places.setdefault(embedded(counts, face, game.outcome_count), len(places))
    return places


def check_prior(question: Question, game: Game, prior: Prior, budget: Budget) -> None:
    """The weights sum to 1, and nature may choose each atom."""
    check_distribution([weight for weight, _ in prior], len(prior), "Prior")
    for _, point in budget.watch(prior):
        check_allowed(question, game, point)


def check_allowed(question: Question, game: Game, point: Distribution) -> None:
    """Check that nature may choose this distribution."""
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
    samples = _samples(game, n, budget)
    scores, denominator = _scores(samples, n, prior, costs, budget)
    if symmetries:
        scores, multiple = _orbit_means(scores, samples, symmetries, budget)
        denominator *= multiple
    least = sum(scores[:, actions].min(axis=1).sum() for actions, _ in game.contexts)
    return Fraction(least, denominator)


def _scores(
    samples: Mapping[Histogram, int], n: int, prior: Prior, costs: Costs, budget: Budget
) -> tuple[Exacts, int]:
    """``[sample, action]``: the sum over atoms of weight × chance × cost, and its denominator."""
    factors = []  # [atom][action]: weight × cost, over the denominator of the atom's chances
    for weight, point in budget.watch(prior):
        _, scale = whole_numbers(point)
        share = weight / scale**n
        factors.append([share * cost for cost in costs(point)])
    common = 1
    for denominator in budget.watch({factor.denominator for row in factors for factor in row}):
        common = math.lcm(common, denominator)

    scores = np.zeros((len(samples), len(factors[0])), dtype=object)
    for (_, point), row in zip(prior, factors):
        whole = np.array([f.numerator * (common // f.denominator) for f in row], dtype=object)
        chance_of, _ = _chances(point, n, budget)
        for counts, chance in budget.watch(chance_of.items()):
            scores[samples[counts]] += whole * chance
    return scores, common


def _chances(point: Distribution, n: int, budget: Budget) -> tuple[dict[Histogram, int], int]:
    """The chance of each histogram of the outcomes that have weight, and its denominator."""
    face = [z for z, weight in enumerate(point) if weight]
    chance_of, scale = chances([point[z] for z in face], n, budget=budget)
    return {embedded(h, face, len(point)): chance for h, chance in chance_of.items()}, scale


def _orbit_means(
    scores: Exacts, samples: Mapping[Histogram, int], symmetries: Sequence[Symmetry], budget: Budget
) -> tuple[Exacts, int]:
    """Each score's mean over its orbit, times a number that makes all of them whole, and that."""
    sample_images = [
        [samples[moved(h, s.outcomes)] for h in samples] for s in budget.watch(symmetries)
    ]

    def images(pair: Pair) -> list[Pair]:
        sample, action = pair
        return [(image[sample], s.actions[action]) for image, s in zip(sample_images, symmetries)]

    totals, sizes = np.zeros_like(scores), np.zeros_like(scores)  # of each pair's orbit
    for pair in itertools.product(range(len(scores)), range(scores.shape[1])):
        if not sizes[pair]:
            orbit = _orbit([pair], images, budget)
            total = sum(scores[member] for member in orbit)
            for member in orbit:
                totals[member], sizes[member] = total, len(orbit)
    multiple = math.lcm(*set(sizes.ravel().tolist()))
    return totals * (multiple // sizes), multiple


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
    # Comparators with the same face share the learner's part.
    expected_loss = functools.cache(lambda face: _expected_loss(game, n, learner, face, budget))
    bounds: list[Fraction] = []
    for cover in budget.watch(covers):
        coefficients, scale = expected_loss(game.face(cover.comparator))
        highest = max([floor, *bounds])
        bounds.append(_against(game, n + 1, coefficients, scale, cover, highest, budget))
    return max(bounds)


def risk(game: Game, n: int, learner: Plays, point: Distribution, budget: Budget) -> Fraction:
    """A learner's excess risk under one distribution."""
    chance_of, scale = _chances(point, n, budget)
    risks = [dot(point, row) for row in game.loss]
    plays = (_play(learner, counts) for counts in budget.watch(chance_of))
    means, common = whole_numbers(dot(play, risks) for play in plays)
    total = dot(budget.watch(chance_of.values()), means)
    return Fraction(total, common * scale) - game.best(point)


def check_covers(
    game: Game, covers: Sequence[Cover], symmetries: Sequence[Symmetry], budget: Budget
) -> None:
    """Check that each comparator has a cover, or is the image of one that has.

    A symmetric learner has the same worst case against a comparator and against its images.
    """
    everyone = set(range(len(game.reference)))
    named = {cover.comparator for cover in covers}
    require(named <= everyone, "Cells", "there is no such comparator")
    reached = _orbit(named, lambda f: [s.comparators[f] for s in symmetries], budget)
    require(reached >= everyone, "Cells", "a comparator is not covered")


def _expected_loss(
    game: Game, n: int, learner: Plays, face: Indices, budget: Budget
) -> tuple[Exacts, int]:
    """The coefficients of the learner's expected loss on a face, as integers times N over a scale.

    Given the histogram H of all N = n + 1 draws, the last of them is z with chance ``H[z] / N``.
    """
    samples = histograms(len(face), n, budget)
    plays = [_play(learner, embedded(h, face, game.outcome_count)) for h in budget.watch(samples)]
    numerators, scale = whole_numbers(itertools.chain.from_iterable(plays))
    whole = np.array(numerators, dtype=object).reshape(len(plays), -1)
    loss = np.array(game.loss, dtype=object)[:, face]  # it is 0 outside an action's own context
    costs = [(play @ loss).tolist() for play in budget.watch(whole)]  # [sample][vertex]
    coefficients = [
        sum(count * costs[samples[plus(h, z, -1)]][z] for z, count in enumerate(h) if count)
        for h in budget.watch(histograms(len(face), n + 1, budget))
    ]
    return np.array(coefficients, dtype=object), scale


def _against(
    game: Game,
    degree: int,
    expected_loss: Exacts,
    scale: int,
    cover: Cover,
    floor: Fraction,
    budget: Budget,
) -> Fraction:
    """A bound on the excess risk over one comparator, from the `_expected_loss` on its face."""
    face = game.face(cover.comparator)
    draws = np.array(list(histograms(len(face), degree, budget)), dtype=object)
    base = np.array([scale * game.reference[cover.comparator][z] for z in face], dtype=object)
    coefficients, unit = (expected_loss - draws @ base).tolist(), Fraction(1, scale * degree)
    if cover.squares is not None:
        excess = [unit * coefficient for coefficient in coefficients]
        coefficients = with_squares(excess, len(face), degree, cover.squares, budget)
        degree, unit = cover.squares.degree, Fraction(1)
    return unit * maximum(coefficients, len(face), degree, cover.cells, floor / unit, budget=budget)


def _play(learner: Plays, counts: Histogram) -> Play:
    """The play after these counts. A user's learner lacks one for a sample that cannot occur."""
    require(counts in learner, "Learner", "it has no play for a sample that can occur")
    return learner[counts]


def embedded(counts: Histogram, face: Sequence[int], outcomes: int) -> Histogram:
    """A histogram over the outcomes of a face, as one over all the outcomes."""
    if len(counts) == outcomes:
        return counts
    count_of = dict(zip(face, counts))
    return tuple(count_of.get(outcome, 0) for outcome in range(outcomes))


CHECKER = Checker(check, (IidQuestion,))
