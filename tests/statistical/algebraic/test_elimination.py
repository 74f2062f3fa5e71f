import random

import pytest
from flint import fmpq_mpoly_ctx

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.statistical.algebraic import elimination
from tests.statistical.algebraic.samples import SAMPLES

RING = fmpq_mpoly_ctx.get(("x", 3))
X, Y, Z = RING.gens()


def polynomial(seed):
    """A random polynomial whose leading coefficient in X is 0 at the first points tried."""
    draw = random.Random(seed)
    lower = {tuple(draw.randrange(3) for _ in range(3)): draw.randint(-9, 9) for _ in range(9)}
    return Y * (Y + 1) * (Z - seed % 2) * X**3 + RING.from_dict(lower)


@pytest.mark.parametrize("seed", range(3))
def test_a_resultant_in_pieces_is_the_whole_one(seed, monkeypatch):
    monkeypatch.setattr(elimination, "_BRIEF", 0)
    first, second = polynomial(seed), polynomial(seed + 7) + X**4
    assert elimination.resultant(first, second, 0, Budget()) == first.resultant(second, 0)


def test_a_time_limit_strikes_within_one_resultant(clock):
    clock.tick = 1
    first, second = (X + Y + 7) ** 20 + Y, (X - 3 * Y) ** 20 + X
    with pytest.raises(mm.LimitError, match="time_limit"):
        elimination.resultant(first, second, 0, Budget(Limits(seconds=10)))


def test_the_check_refuses_a_resultant_that_would_be_slow_to_factor(monkeypatch):
    solution = SAMPLES["algebraic_resultants"]()
    monkeypatch.setattr(elimination, "_MOST_BITS", 100)
    with pytest.raises(mm.LimitError, match="limit of 100 bits"):
        mm.verify(solution)
