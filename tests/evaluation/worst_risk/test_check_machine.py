from dataclasses import replace

import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from tests.evaluation.worst_regret.samples import SAMPLES

NAMES = ["scored_states_sequence", "scored_machine_risk", "scored_machine_convex"]


def refused(name, message, **arrays):
    solution = SAMPLES[name]()
    change = {field: Integers(np.array(array, dtype=int)) for field, array in arrays.items()}
    learner = solution._proof.learner
    if "states" in name:
        learner = replace(learner, **change)
    else:
        learner = replace(learner, machine=replace(learner.machine, **change))
    with pytest.raises(mm.CertificateError, match=message):
        mm.verify(replace(solution, _provider=replace(solution._proof, learner=learner)))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"following": np.zeros((0, 2))}, "it has no state"),
        ({"following": [[0], [1]]}, "its moves do not fit"),
        ({"numerators": [[1, 0]]}, "its plays do not fit"),
        ({"denominators": [1]}, "its denominators do not fit"),
        ({"following": [[0, -2], [0, 1]]}, "leads to no state"),
        ({"following": [[0, 2], [0, 1]]}, "leads to no state"),
        ({"denominators": [1, 5]}, "not a distribution|breaks an equality"),
    ],
)
def test_a_damaged_machine(name, arrays, message):
    refused(name, message, **arrays)


def test_a_missing_play():
    refused("scored_states_sequence", "it has no play", denominators=[1, 0])
    refused("scored_machine_risk", None, denominators=[1, 0])
    refused("scored_machine_risk", None, following=[[0, 1], [-1, 1]])


def test_the_method_for_histories_takes_no_online_machine():
    online = mm.worst_regret(mm.problems.prediction(), lambda history: [1, 0], 2)
    machine = SAMPLES["scored_states_sequence"]()._proof.learner
    proof = replace(online._proof, learner=replace(online._proof.learner, machine=machine))
    with pytest.raises(mm.CertificateError, match="takes no online machine"):
        mm.verify(replace(online, _provider=proof))
