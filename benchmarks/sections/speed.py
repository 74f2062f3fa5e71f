"""V^seq and its certificates at large sizes. `benchmarks.against` shows what has changed."""

import tempfile
from pathlib import Path

import minimax as mm
from benchmarks.jobs import Job, experts, seq, table


def verified(solve):
    return lambda: mm.verify(solve())


def through_a_file(solve):
    def run():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "proof.json"
            solve().save(path)
            return mm.verify(mm.load(path))

    return run


def jobs():
    for size, n in ((4, 100), (6, 30), (10, 10)):
        yield Job(f"1e-09, random {size}x{size}, n = {n}", seq(table(size), n, tol=1e-9))
    for k, n in ((7, 18), (8, 12), (8, 30)):
        yield Job(f"1e-09, {k} experts, n = {n}", seq(experts(k), n, tol=1e-9))
    yield Job("solve and verify, exact, 3 experts, n = 150", verified(seq(experts(3), 150)))
    yield Job(
        "solve, save, load and verify, 1e-09, 4 experts, n = 100",
        through_a_file(seq(experts(4), 100, tol=1e-9)),
        within=30,
    )
