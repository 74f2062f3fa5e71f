"""Rademacher complexities and the dimensions of a class."""

import functools
import random

import minimax as mm
from benchmarks.jobs import Job, table


def rademacher(game, n, **options):
    return lambda: mm.rademacher(mm.Problem(game) if isinstance(game, list) else game, n, **options)


def functions(values):
    """100 random functions on 10 points."""
    draw = random.Random(0)
    return [[draw.randrange(values) for _ in range(10)] for _ in range(100)]


def jobs():
    for name, game, n, seconds in (
        ("2x2", [[0, 3], [1, 0]], 1000, 2),
        ("3 experts", "experts:3", 200, 2),
        ("random 4x4", table(4), 50, 10),
        ("thresholds on 15 points", "thresholds:15", 8, 10),
    ):
        solve = rademacher(game, n, kind="sequential", of="losses")
        yield Job(f"Rad^seq, {name}, n = {n}", solve, within=seconds)
    yield Job("Rad^worst, 4 columns, n = 30", rademacher(table(4), 30), within=2, check=True)
    worst_distribution = rademacher("experts:3", 20, kind="iid", tol=1e-6)
    yield Job("Rad^iid to 1e-6, 3 experts, n = 20", worst_distribution, within=2, check=True)

    fat = functools.partial(mm.fat_shattering, alpha=2)
    for name, measure, values in (
        ("VC", mm.vc_dimension, 2),
        ("Littlestone", mm.littlestone_dimension, 2),
        ("randomised Littlestone", functools.partial(mm.littlestone_dimension, randomized=True), 2),
        ("fat-shattering", fat, 10),
        ("sequential fat-shattering", functools.partial(fat, sequential=True), 10),
        ("Natarajan", mm.natarajan_dimension, 4),
        ("DS", mm.ds_dimension, 4),
    ):
        job = functools.partial(measure, functions(values))
        yield Job(f"{name} dimension, 100 functions on 10 points", job, within=2)
