import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.sets.descent import Descent


def test_a_long_step_is_projected_or_refused():
    descent = Descent(mm.problems.square_loss()._program, Budget())
    assert descent.step(np.array([0.5]), 1, 1e6) == pytest.approx([1])
    for size in (1e100, 1e308):
        with pytest.raises(mm.InputError, match="too far outside the set"):
            descent.step(np.array([0.5]), 1, size)
