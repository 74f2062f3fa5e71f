import functools
from fractions import Fraction as F

import pytest

from minimax.evaluation.players.table import Recorded
from tests.evaluation.worst_pac.samples import SAMPLES
from tests.forgery import rejects, relabelled

solved = functools.cache(SAMPLES["scored_pac"])


@pytest.mark.parametrize(
    ("point", "message"),
    [
        pytest.param((F(1), F(1), F(0), F(0)), "not a distribution", id="too heavy"),
        pytest.param((F(1, 2), F(1, 2), F(0), F(0)), "no hypothesis fits", id="noisy"),
        pytest.param((F(1), F(0), F(0), F(0)), "Lower bound", id="easy"),
    ],
)
def test_a_damaged_witness(point, message):
    rejects(message, solved(), distribution=point)


def test_every_target_is_covered():
    rejects("not covered", solved(), covers=solved()._proof.covers[:-1])


def test_every_sample_has_a_play():
    plays = solved()._proof.learner.plays
    for missing in plays:
        others = {key: play for key, play in plays.items() if key != missing}
        rejects("missing", solved(), learner=Recorded(True, others))


@pytest.mark.parametrize(("epsilon", "end"), [(F(1, 4), "Upper"), (F(1, 2), "Lower")], ids=str)
def test_the_claim_holds_only_for_its_own_epsilon(epsilon, end):
    rejects(f"{end} bound", relabelled(solved(), epsilon=epsilon))
