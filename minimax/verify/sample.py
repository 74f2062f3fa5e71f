"""Games with an i.i.d. sample: V^iid and the PAC value.

Lower bound: no learner beats the Bayes response to the prior, which picks the best action for each histogram.
Upper bound: the learner's excess risk against one comparator is a polynomial in P, bounded cell by cell.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.numbers import Distribution, Histogram
from minimax.model.proofs.base import Play, Prior, orbit, spread
from minimax.model.proofs.sample import Assignment, Cover, Pac, Sample, orderings
from minimax.model.table import Symmetry, Table, dot, moved
from minimax.verify.basics import check_distribution, check_play, reduce, require, whole_numbers
from minimax.verify.cells import chances, check_histograms, histograms, leaves, maximum, one_more_draw

Plays = Mapping[Histogram, Play]


def randomized(claim: Claim, proof: Sample) -> tuple[Fraction, Fraction]:
    table, symmetries = _symmetric(claim, proof), proof.reduction.symmetries
    if claim.options.distributions:
        require(table.width == claim.table.width and not symmetries, "Merge", "P is confined, so nothing may merge")
    for _, point in proof.prior:
        check_allowed(claim, table, point)
    lower = _bayes(table, claim.n, proof.prior, symmetries, lambda point: [dot(point, row) for row in table.loss])
    lower -= sum(weight * table.best(point) for weight, point in proof.prior)
    return lower * table.unit, worst_risk(claim, table, proof.learner, proof.covers, symmetries, lower) * table.unit


def pac(claim: Claim, proof: Pac) -> tuple[Fraction, Fraction]:
    """On a piece, an output is taken to fail if it fails at any vertex, which can only overstate the chance."""
    table, n, symmetries = _symmetric(claim, proof), claim.n, proof.reduction.symmetries
    assert claim.options.epsilon is not None
    threshold = claim.options.epsilon / table.unit
    for _, point in proof.prior:
        check_allowed(claim, table, point)
    lower = _bayes(table, n, proof.prior, symmetries, lambda p: [int(dot(p, row) > threshold) for row in table.loss])
    _check_orbits(table, proof.covers, symmetries)
    bounds, pieces = [], iter(proof.pieces)
    for cover in proof.covers:
        face = table.face(cover.comparator)
        k, degree = len(face), max(1, n)
        plays = [proof.learner[_embedded(h if n else (), face, table.width)] for h in histograms(k, degree)]
        losses = [[row[z] for z in face] for row in table.loss]
        failing = functools.cache(
            lambda v, losses=losses: {a for a, row in enumerate(losses) if dot(v, row) > threshold}
        )
        for values, scale, vertices in leaves(plays, k, degree, cover.cells, located=True):
            failures = values[:, sorted(set().union(*map(failing, vertices)))].sum(axis=1).tolist()
            bounds.append(maximum(failures, k, degree, next(pieces, ()), Fraction(0)) / scale)
    return lower, min(max(bounds), Fraction(1))


def deterministic(claim: Claim, proof: Assignment) -> tuple[Fraction, Fraction]:
    """Every way to share out each histogram's orderings is refuted by the distribution that is named for it."""
    table, n = claim.table, claim.n
    check_histograms(proof.learner, table.width, [n])
    learner = {h: tuple(Fraction(share, orderings(h)) for share in shares) for h, shares in proof.learner.items()}
    for play in learner.values():
        check_play(table, play)
    slots = [(h, actions) for h in histograms(table.width, n) for actions, _ in table.contexts]
    left = len(proof.refutations)
    for h, actions in slots:
        left, rest = divmod(left, math.comb(orderings(h) + len(actions) - 1, len(actions) - 1))
        require(left and not rest, "Lower bound", "some deterministic learner is not refuted")
    require(left == 1, "Shape", "there are more refutations than learners")
    terms = []
    for point in proof.distributions:
        check_allowed(claim, table, point)
        chance, scale = chances(point, n)
        costs, common = whole_numbers([*(dot(point, row) for row in table.loss), table.best(point)])
        added = [
            [
                chance.get(h, 0) // orderings(h) * dot(shares, [costs[a] for a in actions])
                for shares in (histograms(len(actions), orderings(h)) if len(actions) > 1 else [(orderings(h),)])
            ]
            for h, actions in slots
        ]
        terms.append((added, costs[-1] * scale, common * scale))
    choices = itertools.product(*(range(len(options)) for options in terms[0][0]))
    least: dict[int, int] = {}
    for choice, named in zip(choices, proof.refutations):
        total = sum(options[digit] for options, digit in zip(terms[named][0], choice))
        least[named] = min(total, least.get(named, total))
    lower = min(Fraction(total - terms[named][1], terms[named][2]) for named, total in least.items())
    return lower * table.unit, worst_risk(claim, table, learner, proof.covers, (), lower) * table.unit


def check_allowed(claim: Claim, table: Table, point: Distribution) -> None:
    check_distribution(point, table.width, "Prior")
    listed = claim.options.distributions
    require(table.allows(point) and (listed is None or point in listed), "Prior", "a distribution is not allowed")


def risk(table: Table, n: int, learner: Plays, point: Distribution) -> Fraction:
    """A learner's excess risk under one distribution."""
    chance, scale = chances(point, n)
    costs = [dot(point, row) for row in table.loss]
    means, common = whole_numbers(dot(learner[h], costs) for h in chance)
    return Fraction(dot(chance.values(), means), common * scale) - table.best(point)


def worst_risk(
    claim: Claim, table: Table, learner: Plays, covers: Sequence[Cover], symmetries: Sequence[Symmetry], floor: Fraction
) -> Fraction:
    if claim.options.distributions:
        return max(risk(table, claim.n, learner, point) for point in claim.options.distributions)
    _check_orbits(table, covers, symmetries)
    return max(_against(table, claim.n, learner, cover, floor) for cover in covers)


def _against(table: Table, n: int, learner: Plays, cover: Cover, floor: Fraction) -> Fraction:
    face, row = table.face(cover.comparator), table.reference[cover.comparator]

    def excess(h: Histogram, i: int) -> Fraction:
        return table.cost(learner[_embedded(h, face, table.width)], face[i]) - row[face[i]]

    return maximum(one_more_draw(len(face), n, excess), len(face), n + 1, cover.cells, floor)


def _embedded(h: Histogram, face: Sequence[int], width: int) -> Histogram:
    return h if len(h) == width else tuple(map(int, spread(h, face, width)))  # type: ignore[arg-type]


def _symmetric(claim: Claim, proof: Sample) -> Table:
    """The reduced table, once the learner is known to be complete and to respect every symmetry."""
    table = reduce(claim.table, proof.reduction)
    check_histograms(proof.learner, table.width, [claim.n])
    for h, play in proof.learner.items():
        check_play(table, play)
        for s in proof.reduction.symmetries:
            require(proof.learner[moved(h, s.outcomes)] == moved(play, s.actions), "Symmetry", "the learner breaks it")
    return table


def _check_orbits(table: Table, covers: Sequence[Cover], symmetries: Sequence[Symmetry]) -> None:
    reached = {g for cover in covers for g in orbit(cover.comparator, lambda f: [s.comparators[f] for s in symmetries])}
    require(reached == set(range(len(table.reference))), "Cells", "a comparator is not covered")


def _bayes(
    table: Table, n: int, prior: Prior, symmetries: Sequence[Symmetry], costs: Callable[[Distribution], list[Any]]
) -> Fraction:
    """The least expected cost. Spreading the prior over its images averages each score over its orbit."""
    check_distribution([weight for weight, _ in prior], len(prior), "Prior")
    count = len(table.loss)
    scales = [whole_numbers(point)[1] ** n for _, point in prior]
    factors, common = whole_numbers(w * cost / scale for (w, p), scale in zip(prior, scales) for cost in costs(p))
    scores: dict[tuple[Histogram, int], int] = defaultdict(int)
    for j, (_, point) in enumerate(prior):
        for h, chance in chances(point, n)[0].items():
            for a in range(count):
                scores[h, a] += chance * factors[j * count + a]

    def images(pair: tuple[Histogram, int]) -> list[tuple[Histogram, int]]:
        return [(moved(pair[0], s.outcomes), s.actions[pair[1]]) for s in symmetries]

    mean: dict[tuple[Histogram, int], tuple[int, int]] = {}
    pairs = len(histograms(table.width, n)) * count
    for pair in itertools.product(histograms(table.width, n), range(count)):
        if pair not in mean:
            members = orbit(pair, images, pairs)
            mean.update(dict.fromkeys(members, (sum(scores[member] for member in members), len(members))))
    sizes = math.lcm(*{size for _, size in mean.values()})
    total = sum(
        min(mean[h, a][0] * (sizes // mean[h, a][1]) for a in actions)
        for h in histograms(table.width, n)
        for actions, _ in table.contexts
    )
    return Fraction(total, common * sizes)
