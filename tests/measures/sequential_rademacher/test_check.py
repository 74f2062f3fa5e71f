from dataclasses import replace

import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from tests.forgery import rejects, relabelled

TREE = mm.rademacher(mm.Problem([[0, 3], [1, 0]]), 3, kind="sequential")
RECURSION = TREE._proof.recursion
FIRST, *LATER = RECURSION.adversary

FIRST_ROUNDS = {
    "a lower value": ({"values": Integers(FIRST.values.array - 1)}, "a column is worth more"),
    "a higher value": ({"values": Integers(FIRST.values.array + 1)}, "no column that is worth"),
    "a worse column": ({"outcomes": Integers(np.array([[0, 1]]))}, "no column that is worth"),
    "two columns": ({"outcomes": Integers(np.array([[0, 3]]))}, "no column that is worth"),
    "no outcomes": ({"outcomes": None}, "needs two outcomes"),
    "a biased sign": ({"weights": Integers(np.array([[2, 0]]))}, "not fair"),
    "another total": ({"totals": Integers(np.array([3]))}, "not fair"),
}


@pytest.mark.parametrize(("change", "failure"), FIRST_ROUNDS.values(), ids=FIRST_ROUNDS)
def test_a_false_round_is_rejected(change, failure):
    rounds = (replace(FIRST, **change), *LATER)
    rejects(failure, TREE, recursion=replace(RECURSION, adversary=rounds))


def test_capped_gaps_are_rejected():
    rejects("may not be capped", TREE, recursion=replace(RECURSION, cap=100))


def test_a_false_symmetry_is_rejected():
    found = mm.rademacher(mm.Problem([[0, 0], [1, 0], [3, 7]]), 2, kind="sequential")
    rejects("Symmetry", found, recursion=replace(found._proof.recursion, blocks=((0, 1),)))


def test_a_tree_says_nothing_of_samples():
    with pytest.raises(mm.CertificateError, match="only the sequential"):
        mm.verify(relabelled(TREE, over="worst"))
