"""The histograms that can occur, against the whole list."""

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics import histograms as hist
from minimax.statistical.iid.samples import Samples, most_samples
from minimax.statistical.questions import IidQuestion

CLASS = mm.SupervisedProblem([[0, 1, 2], [0, 1, 1], [2, 0, 1], [0, 1, 2]], labels=[0, 1, 2])
TABLE = IidQuestion.ask(CLASS, 1, realizable=True).table


@pytest.mark.parametrize("n", range(4))
def test_the_list_holds_each_allowed_histogram_once(n):
    samples = Samples.occurring(TABLE, n, Budget())
    allowed = [h for h in hist.histograms(9, n).tolist() if TABLE.allows(h)]
    assert sorted(samples.counts.tolist()) == sorted(allowed)
    assert samples.counts[samples.position(np.array(allowed))].tolist() == allowed
    assert len(samples) <= most_samples(TABLE, n)


def test_one_more_draw_on_which_nothing_depends_keeps_a_polynomial():
    samples = Samples.occurring(TABLE, 2, Budget())
    coefficients = np.random.default_rng(0).normal(size=len(samples))
    longer, elevation = samples.one_more_draw(np.ones((1, 9)), Budget())
    point = np.zeros((1, 9))
    point[0, list(TABLE.face(2))] = 0.2, 0.3, 0.5
    before = samples.chances(point) @ coefficients
    assert longer.chances(point) @ (elevation @ coefficients) == pytest.approx(before)
    assert samples.chances(point).sum() == pytest.approx(1)
