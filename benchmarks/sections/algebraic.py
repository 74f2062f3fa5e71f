"""V^iid as an algebraic number, with tol=0."""

import functools
import itertools
import random
import time

import minimax as mm
from benchmarks.jobs import Job

SEED = 1000  # the search was tuned on tables of smaller seeds


def tables(rows, columns):
    """Random tables with entries 0 to 9 and no dominant row."""
    draw = random.Random(SEED)
    while True:
        loss = [[draw.randint(0, 9) for _ in range(columns)] for _ in range(rows)]
        if [min(column) for column in zip(*loss)] not in loss:
            yield mm.Problem(loss)


def attempts(cases):
    """For each game and horizon, whether the value was proved, and the CPU seconds."""
    results = []
    for game, n in cases:
        start = time.process_time()
        try:
            is_proved = mm.iid_value(game, n, tol=0).algebraic is not None
        except mm.LimitError:
            is_proved = False
        results.append((is_proved, time.process_time() - start))
    return results


def summary(results, _):
    proved, seconds = zip(*results)
    return f"{sum(proved)} of {len(proved)} proved; the slowest took {max(seconds):.2g} s"


def job(name, cases):
    return Job(name, functools.partial(attempts, list(cases)), note=summary)


def jobs():
    horizons = range(1, 13)
    yield job("one bit, n = 1 to 12", ((mm.problems.prediction(), n) for n in horizons))
    yield job("[[0,3],[1,0]], n = 1 to 12", ((mm.Problem([[0, 3], [1, 0]]), n) for n in horizons))
    for rows, columns, count in ((2, 2, 40), (3, 2, 40), (3, 3, 40), (4, 4, 20)):
        cases = zip(tables(rows, columns), itertools.cycle(range(1, 6)))
        yield job(f"random {rows}x{columns}, n = 1 to 5", itertools.islice(cases, count))
