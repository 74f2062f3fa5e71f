import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests run in parallel already
os.environ.setdefault("MPLBACKEND", "Agg")

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


class Clock:
    """A clock that moves by `tick` seconds at each look, and never by itself."""

    def __init__(self):
        self.now, self.tick = 0.0, 1e-6

    def __call__(self):
        self.now += self.tick
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Every budget reads this clock, so no test depends on the machine's speed."""
    driven = Clock()
    monkeypatch.setattr("minimax.base.budget.clock", driven)
    return driven
