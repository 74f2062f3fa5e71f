"""Convex games. Every minimum is bounded above by a feasible point and below by a floor of tangent planes."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.numbers import Distribution, Histogram, histogram
from minimax.model.proofs.base import entry
from minimax.model.proofs.convex import Ceiling, ConvexRecursion, ConvexSample, ScoredConvex
from minimax.model.table import dot
from minimax.verify.basics import check_distribution, require, whole_numbers
from minimax.verify.cells import chances, check_histograms, histograms, leaves, one_more_draw, plus
from minimax.verify.scored import by_histogram

Bounds = tuple[Fraction, Fraction]
Losses = Mapping[Histogram, Sequence[Fraction]]


def _in_balls(check: Callable[[Claim, Any, Any], Bounds]) -> Callable[[Claim, Any], Bounds]:
    @functools.wraps(check)
    def wrapped(claim: Claim, proof: Any) -> Bounds:
        from flint import ctx

        from minimax.verify.enclosures import BITS, Set

        with ctx.workprec(BITS):
            return check(claim, proof, Set(claim.problem._program, proof.walls))  # type: ignore[union-attr]

    return wrapped


def _frequencies(h: Histogram) -> Distribution:
    return tuple(Fraction(count, sum(h)) for count in h)


@_in_balls
def recursion(claim: Claim, proof: ConvexRecursion, game: Any) -> Bounds:
    """Backward induction. The best point in hindsight enters with a minus sign, so its two bounds change places."""
    k, n = game.k, claim.n
    check_histograms(proof.points, k, range(n + 1))
    lower = {h: -n * game.at_most(proof.points[h], _frequencies(h)) for h in histograms(k, n)}
    upper = {h: -n * game.at_least(entry(proof.floors, h)[1], _frequencies(h)) for h in histograms(k, n)}
    for t in reversed(range(n)):
        for h in histograms(k, t):
            (weights, floor), following = entry(proof.floors, h), [plus(h, z) for z in range(k)]
            check_distribution(weights, k, "Adversary")
            expected = game.at_least(floor, weights) + dot(weights, [lower[g] for g in following])
            lower[h] = Fraction(expected * 2**110 // 1, 2**110)
            upper[h] = max(high + upper[g] for (_, high), g in zip(game.losses(proof.points[h], following), following))
    return lower[(0,) * k] / n, upper[(0,) * k] / n


def _sizes(claim: Claim) -> range:
    """The sizes of the samples that the learner acts on. Its risks on them are averaged."""
    return range(claim.n) if claim.online else range(claim.n, claim.n + 1)


def _check_allowed(claim: Claim, point: Distribution) -> None:
    check_distribution(point, len(claim.problem.outcomes), "Prior")
    require(point in (claim.options.distributions or [point]), "Prior", "a distribution is not allowed")


@_in_balls
def sample(claim: Claim, proof: ConvexSample, game: Any) -> Bounds:
    k, sizes = game.k, _sizes(claim)
    check_histograms(proof.points, k, sizes)
    check_distribution([weight for weight, _ in proof.prior], len(proof.comparators), "Prior")
    lower = Fraction(0)
    for (weight, point), comparator in zip(proof.prior, proof.comparators):
        _check_allowed(claim, point)
        lower -= weight * game.at_most(comparator, point)
    for size in sizes:
        tables = [chances(point, size) for _, point in proof.prior]
        factors, common = whole_numbers(
            w * p / scale for (w, point), (_, scale) in zip(proof.prior, tables) for p in point
        )
        scores: dict[Histogram, list[int]] = defaultdict(lambda: [0] * k)
        for j, (table, _) in enumerate(tables):
            for h, chance in table.items():
                scores[h] = [score + chance * factor for score, factor in zip(scores[h], factors[j * k :])]
        risks = (
            sum(row) * game.at_least(entry(proof.floors, h), _frequencies(tuple(row)))
            for h, row in scores.items()
            if any(row)
        )
        lower += Fraction(sum(risks), common * len(sizes))
    losses = {h: [high for _, high in game.losses(point, [1] * k)] for h, point in proof.points.items()}
    return lower, _worst_risk(claim, game, losses, proof.ceiling)


def _risk(claim: Claim, losses: Losses, point: Distribution) -> Fraction:
    tables = (chances(point, size) for size in _sizes(claim))
    total = sum(
        Fraction(sum(c * dot(point, entry(losses, h)) for h, c in table.items()), scale) for table, scale in tables
    )
    return Fraction(total, len(_sizes(claim)))


def _worst_risk(claim: Claim, game: Any, losses: Losses, ceiling: Ceiling) -> Fraction:
    """The least risk is concave in P, so on a cell it is at least the interpolation of floors at the vertices."""
    k, sizes = game.k, _sizes(claim)
    least = functools.cache(lambda point: game.at_least(entry(ceiling.floors, point), point))
    if claim.options.distributions:
        return max(_risk(claim, losses, point) - least(point) for point in claim.options.distributions)
    risk: dict[Histogram, Any] = defaultdict(int)
    degree = max(2, sizes[-1] + 1)
    for size in range(sizes[0], degree):
        own = {h: entry(losses, h) if size in sizes else [0] * k for h in histograms(k, size)}
        draw = one_more_draw(k, size, lambda h, z, own=own, risk=risk: risk[h] + Fraction(own[h][z], len(sizes)))  # type: ignore[misc]
        risk = dict(zip(histograms(k, size + 1), draw))
    if ceiling.by_variance:
        matrix = game.program.variances()
        require(matrix, "Cells", "the losses are not squared distances")
        excess = [c - Fraction(dot(h, [dot(h, row) for row in matrix]), degree * (degree - 1)) for h, c in risk.items()]
        return max(Fraction(values.max(), scale) for values, scale, _ in leaves(excess, k, degree, ceiling.cells, 160))
    bounds = []
    for values, scale, vertices in leaves(list(risk.values()), k, degree, ceiling.cells, 160, located=True):
        floors, common = whole_numbers(map(least, vertices))
        top = max(c * common * degree - dot(h, floors) * scale for h, c in zip(risk, values))
        bounds.append(Fraction(top, scale * common * degree))
    return max(bounds)


@_in_balls
def scored(claim: Claim, proof: ScoredConvex, game: Any) -> Bounds:
    learner, point, k = proof.learner, proof.distribution, game.k
    iid_data = not claim.online or claim.options.adversary == "stochastic"
    require((point is not None) == iid_data, "Shape", "the witness is of the wrong kind")
    if point is None:
        return _scored_regret(claim, proof, game)
    _check_allowed(claim, point)
    require(len(_sizes(claim)) <= len(learner.plays), "Learner", "a history is missing")
    low: dict[Histogram, Any] = {}
    high: dict[Histogram, Any] = {}
    for size in _sizes(claim):
        for h, plays in by_histogram(claim, learner, size).items():
            listed = [p for p in claim.options.distributions or [(1,) * k] if all(a or not b for a, b in zip(p, h))]
            bounds = [game.losses(play, [any(p[z] for p in listed) for z in range(k)]) for play in plays]
            low[h], high[h] = ([sum(row[z][end] for row in bounds) / len(plays) for z in range(k)] for end in (0, 1))
    require(low, "Learner", "it has no play for a sample of size n")
    return _risk(claim, low, point) - game.at_most(proof.comparator, point), _worst_risk(
        claim, game, high, proof.ceiling
    )


def _scored_regret(claim: Claim, proof: ScoredConvex, game: Any) -> Bounds:
    learner, sequence, k, n = proof.learner, proof.sequence or (), game.k, claim.n
    require(len(sequence) == n and all(0 <= z < k for z in sequence), "Adversary", "it is not a sequence of n outcomes")
    losses = functools.cache(lambda key: game.losses(entry(learner.plays, key), [1] * k))
    lower = sum(losses(learner.key(sequence[:t], k))[z][0] for t, z in enumerate(sequence)) / n
    most = {learner.key((), k): Fraction(0)}
    for _ in range(n):
        steps = [(learner.extended(key, z), total + losses(key)[z][1]) for key, total in most.items() for z in range(k)]
        most = dict(sorted(steps))
    least = functools.cache(lambda h: game.at_least(entry(proof.ceiling.floors, _frequencies(h)), _frequencies(h)))
    upper = max(total / n - least(key if learner.ignores_order else histogram(key, k)) for key, total in most.items())
    return lower - game.at_most(proof.comparator, _frequencies(histogram(sequence, k))), upper
