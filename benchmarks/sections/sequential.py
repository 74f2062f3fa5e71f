"""Uneven tables online, the check of one switch, and classes with feedback.

Run the first three rows with ``python -m benchmarks.against`` to compare two commits.
"""

import functools

import minimax as mm
from benchmarks.jobs import Job, seq, table

SEEDS = range(200, 210)


def each_seed(size, n):
    return lambda: [seq(table(size, seed), n, tol=1e-9)() for seed in SEEDS][-1]


@functools.cache
def one_switch():
    """It is solved in the first call only, so the median of the calls times the check alone."""
    return seq(table(3), 13, regret="tracking:1", tol=1e-9)()


def tasting(n, **options):
    def solve():
        problem = mm.problems.thresholds(3).with_feedback("apple")
        return mm.seq_value(problem, n, realizable=True, **options)

    return solve


def jobs():
    for size, n in ((4, 80), (6, 22)):
        yield Job(f"1e-09, ten random {size} x {size}, n = {n}", each_seed(size, n))
    yield Job("verify, one switch, random 3 x 3, n = 13", lambda: mm.verify(one_switch()))

    name = "3 thresholds, apple tasting, realizable"
    yield Job(f"exact, {name}, adaptive, n = 4", tasting(4), within=20, check=True)
    yield Job(f"exact, {name}, adaptive, n = 6", tasting(6), check=True)
    yield Job(f"exact, {name}, oblivious, n = 6", tasting(6, adversary="oblivious"), check=True)
    yield Job(f"exact, {name}, deterministic, n = 30", tasting(30, randomized=False), check=True)
    yield Job(
        "exact, 3 arms, deterministic, n = 40",
        seq(mm.problems.bandit(3), 40, randomized=False),
        check=True,
    )
