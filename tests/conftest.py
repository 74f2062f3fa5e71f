import inspect
import os
import re

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests run in parallel already
os.environ.setdefault("MPLBACKEND", "Agg")

import pytest
from hypothesis import settings

import minimax as mm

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


def pytest_make_parametrize_id(val):
    """Name a case by what it holds, in place of a serial number or ``<lambda>``."""
    if inspect.isfunction(val) and val.__name__ == "<lambda>":
        return f"line {val.__code__.co_firstlineno}"
    if isinstance(val, mm.Problem):
        val = [[str(cell) for cell in row] for row in val.loss]
    if val is None or isinstance(val, str | int | float) or callable(val):
        return None
    text = re.sub(r" at 0x\w+|['<>]", "", repr(val))
    return text if len(text) <= 60 else text[:57] + "..."
