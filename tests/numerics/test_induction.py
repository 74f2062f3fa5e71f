import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.induction import backward


def test_rounds_run_from_the_last_and_report_progress():
    done = []
    result = backward(4, (), lambda t, later: (t, *later), Budget(report=done.append))
    assert result == (0, 1, 2, 3)
    assert done == [0, 0.25, 0.5, 0.75]


def test_a_limit_gives_the_advice():
    with pytest.raises(mm.LimitError, match="Try less"):
        backward(4, 0, lambda t, later: later, Budget(Limits(seconds=1e-9)), "Try less")
