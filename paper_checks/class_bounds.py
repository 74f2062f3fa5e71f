"""The bounds of Massart, Sauer and Littlestone on a class, and those by fat shattering.

For a binary class under the 0-1 loss, with the growth functions Π and N_0:

    2 Rad^worst <= sqrt(2 ln Π(n) / n)           2 Rad^seq <= sqrt(2 ln N_0(n) / n)
    Π(n) <= sum_(i <= VC) C(n, i)                Π(n) <= N_0(n) <= sum_(i <= Ldim) C(n, i)
    sqrt(Ldim / 8n) <= V^seq (Ldim <= n)         Rad^worst(2n) - Rad^worst(n) / 2 <= V^iid (proper)

For real functions, fat(α) <= sfat(α), (α/2) sqrt(min(sfat(α), n) / 2n) <= Rad^seq, and the covering
number at a radius below α/2 is at least 2^fat(α). With more labels, Natarajan <= DS <= Ldim.
"""

import itertools
from fractions import Fraction

import minimax as mm
from minimax.measures.bounds import littlestone_bound, massart, sauer, square_root
from paper_checks import Line, at_most, exactly
from paper_checks._classes import binary_classes, random_rows


def rising(case, *counts):
    return Line(case, counts, "in rising order", exactly(list(counts) == sorted(counts)))


def binary(name, game, n):
    case = f"{name}, n = {n}"
    growth, on_trees = mm.growth(game, n), mm.growth(game, n, sequential=True)
    vc, littlestone = mm.vc_dimension(game), mm.littlestone_dimension(game)
    worst, seq = (
        mm.rademacher(game, n, of="losses", kind=kind) for kind in ("worst", "sequential")
    )
    yield at_most(f"{case}: Rad^worst", worst, massart(growth, 1, n))
    yield at_most(f"{case}: Rad^seq", seq, massart(on_trees, 1, n))
    # The search for Π stops at Sauer's bound, so here every set of points is counted too.
    sets = itertools.combinations(range(len(game.points)), min(n, len(game.points)))
    counted = max(len({tuple(f[x] for x in xs) for f in game.hypotheses}) for xs in sets)
    yield rising(f"{case}: Π", counted, growth, sauer(n, vc))
    yield rising(f"{case}: N_0", growth, on_trees, sauer(n, littlestone))
    if littlestone <= n:
        yield at_most(f"{case}: V^seq", littlestone_bound(littlestone, n), mm.seq_value(game, n))


def proper(points, n):
    game = mm.problems.thresholds(points, proper=True)
    doubled, single = (mm.rademacher(game, size, of="losses") for size in (2 * n, n))
    value = mm.iid_value(game, n, tol=1e-6)
    return at_most(f"proper thresholds on {points}, n = {n}: V^iid", doubled - single / 2, value)


def real(seed, alpha, n):
    case, rows = f"real {seed}, α = {alpha}", random_rows(seed, range(5), 4 + seed % 8, 3)
    fat, on_trees = (mm.fat_shattering(rows, alpha, sequential=flag) for flag in (False, True))
    yield rising(f"{case}: fat, sfat", fat, on_trees)
    yield rising(f"{case}: cover", 2**fat, mm.covering_number(rows, 3, Fraction(49 * alpha, 100)))
    bound = square_root(Fraction(min(on_trees, n), 2 * n)) * Fraction(alpha, 2)
    yield at_most(f"{case}: Rad^seq", bound, mm.rademacher(mm.Problem(rows), n, kind="sequential"))


def check(quick):
    for name, game in binary_classes(1 if quick else 20):
        for n in (1, 3) if quick else range(1, 7):
            yield from binary(name, game, n)
    for points, n in itertools.product((1, 2), (1, 2) if quick else range(1, 6)):
        yield proper(points, n)
    for seed in range(3 if quick else 30):
        for alpha in (1, 2, 4):
            yield from real(seed, alpha, n=1 + seed % 4)
        rows = random_rows(seed, range(3), 6 + seed, 4)
        measures = mm.natarajan_dimension, mm.ds_dimension, mm.littlestone_dimension
        yield rising(f"three labels {seed}", *(measure(rows) for measure in measures))
