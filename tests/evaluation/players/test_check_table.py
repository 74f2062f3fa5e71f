from dataclasses import replace

import numpy as np
import pytest

from minimax.base.arrays import Integers
from tests.evaluation.worst_regret.samples import SAMPLES
from tests.forgery import rejects

NAMES = ["scored_states_sequence", "scored_machine_risk", "scored_machine_convex"]


def refused(name, message, **arrays):
    solution = SAMPLES[name]()
    change = {field: Integers(np.array(array, dtype=int)) for field, array in arrays.items()}
    learner = solution._proof.learner
    if "states" in name:
        learner = replace(learner, **change)
    else:
        learner = replace(learner, machine=replace(learner.machine, **change))
    rejects(message, solution, learner=learner)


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
    ids=["empty", "moves", "plays", "denominators", "below 0", "past the last", "no play"],
)
def test_a_damaged_machine(name, arrays, message):
    refused(name, message, **arrays)


def test_a_missing_play():
    refused("scored_states_sequence", "it has no play", denominators=[1, 0])
    refused("scored_machine_risk", None, denominators=[1, 0])
    refused("scored_machine_risk", None, following=[[0, 1], [-1, 1]])


def test_a_play_has_a_chance_of_at_least_0_for_each_action():
    name = "scored_states_sequence"
    refused(name, "not a distribution", numerators=[[2, -1], [1, 3]])
    refused(name, "the wrong length", numerators=[[1, 0, 0], [1, 3, 0]])
