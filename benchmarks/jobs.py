"""What a job is, and the games that several sections share."""

import functools
import itertools
import random
from collections.abc import Callable
from typing import NamedTuple

import minimax as mm


class Job(NamedTuple):
    name: str
    ours: Callable
    baseline: Callable | None = None  # returns the function to time, so its set-up is not counted
    target: float | None = None  # for the baseline's time over ours
    same: bool = False  # whether the baseline computes the same total regret
    check: bool = False  # whether to time the certificate's check too
    within: float | None = None  # a target in standard seconds: see `standard_second`
    note: Callable | None = None  # from our result and the baseline's, to a few words on them
    wall: bool = False  # whether to use the wall clock, for work in other processes
    prepare: Callable | None = None  # is called first, and is not timed


def experts(count):
    """A plain table, with its columns shuffled and each shifted by a constant."""
    columns = list(itertools.product((0, 1), repeat=count))
    random.Random(0).shuffle(columns)
    return [[z[d] + shift for shift, z in enumerate(columns)] for d in range(count)]


def table(size, seed=0):
    draw = random.Random(seed)
    return [[draw.randint(0, 9) for _ in range(size)] for _ in range(size)]


def seq(game, n, **options):
    return lambda: mm.seq_value(mm.Problem(game) if isinstance(game, list) else game, n, **options)


def iid(game, n, **options):
    return lambda: mm.iid_value(mm.Problem(game) if isinstance(game, list) else game, n, **options)


def later(function, *arguments):
    return lambda: functools.partial(function, *arguments)
