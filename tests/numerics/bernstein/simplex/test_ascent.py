import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.bernstein.simplex import ascent
from minimax.numerics.bernstein.simplex.ascent import Climber
from minimax.numerics.histograms import histograms


@pytest.mark.parametrize("room", [2**22, 100])
@pytest.mark.parametrize("draws", [(1, 2, 3), (2, 0, 4), (0, 0, 6)])
def test_the_chance_of_a_histogram_peaks_at_its_frequencies(draws, room, monkeypatch):
    monkeypatch.setattr(ascent, "_ROOM", room)
    chance = (histograms(3, 6) == draws).all(axis=1)
    _, atom = Climber(3, 6).peaks(np.column_stack([chance / 2, chance]), [])[0]
    assert atom.piece == 1
    assert atom.point == pytest.approx(np.array(draws) / 6, abs=1e-6)
    assert sum(atom.point) == 1


def test_a_term_is_added():
    # 2 x y + (y - x) / 2 is highest at y = 3/4.
    climber = Climber(2, 2, lambda points: np.zeros_like(points) + np.array([-0.5, 0.5]))
    value, atom = climber.peaks(np.array([[0.0], [1.0], [0.0]]), [])[0]
    assert (value, atom.point[1]) == pytest.approx((5 / 8, 3 / 4), abs=1e-4)


@pytest.mark.parametrize("limits", [Limits(seconds=1e-9), Limits(memory=1e6)])
def test_the_set_up_keeps_the_limits(limits):
    with pytest.raises(mm.LimitError):
        Climber(4, 300, budget=Budget(limits))
