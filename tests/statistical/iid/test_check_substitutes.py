"""The check of removed rows and outcomes: a proof by hand, and each guard."""

from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.checking.game import Game
from minimax.core.reduction import Reduction, Symmetry
from minimax.statistical.iid.check import check
from minimax.statistical.iid.check_substitutes import without_interior
from minimax.statistical.iid.proof import Cover, Sample, Substituted
from minimax.statistical.questions import IidQuestion

GAME = mm.Problem([[0, 2, 6], [2, 0, 6]])  # the last column is the mean of the others, plus 5
COIN = (F(1, 2), F(1, 2))
REST = Sample(
    Reduction((0, 1), (0, 1), (0, 1), (Symmetry((1, 0), (1, 0), (1, 0)),)),
    {(0, 0): COIN},
    ((F(1), (F(1), F(0))),),
    (Cover(0, (None,)),),
)
QUESTION = IidQuestion.ask(GAME, 0)


def test_a_proof_by_hand():
    assert check(QUESTION, Substituted({2: COIN}, REST), Budget()) == (1, 1)


CLASS = mm.problems.thresholds(2)
FAULTS = {
    "deterministic": (IidQuestion.ask(GAME, 0, randomized=False), {2: COIN}),
    "confined, so no outcome": (IidQuestion.ask(GAME, 0, distributions=[(1, 0, 0)]), {2: COIN}),
    "is realizable": (IidQuestion.ask(CLASS, 0, realizable=True), {2: COIN}),
    "no such outcome": (QUESTION, {2: COIN, -1: COIN}),
    "Substitute: .* not a distribution": (QUESTION, {2: (F(1), F(1))}),
    "favours one decision": (QUESTION, {2: (F(1, 3), F(2, 3))}),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_substitute(message):
    question, substitutes = FAULTS[message]
    with pytest.raises(mm.CertificateError, match=message):
        check(question, Substituted(substitutes, REST), Budget())


def test_a_substitute_that_suits_the_decisions_but_not_the_comparators():
    game = Game(((0, 2, 1), (2, 0, 1)), ((0, 0, 1),), F(1), (0, 0), (0, 0, 0), None, None)
    with pytest.raises(mm.CertificateError, match="comparator's lead"):
        without_interior(QUESTION, game, {2: COIN}, Budget())


HEDGED = IidQuestion.ask(
    mm.Problem([[0, 2], [2, 0], [1, 1]]), 0
)  # the last row is the others' mean
SURE = (F(0), F(1), F(0))


def test_a_removed_row_by_hand():
    assert check(HEDGED, Substituted({}, REST, {2: COIN}, {2: COIN}), Budget()) == (1, 1)


MIXTURES = {
    "no such row": (HEDGED, {2: COIN, -1: COIN}, {2: COIN}),
    "Mixture: .* not a distribution": (HEDGED, {2: (F(1, 2), F(0))}, {2: COIN}),
    "larger than its row": (HEDGED, {2: (F(1, 3), F(2, 3))}, {2: COIN}),
    "larger than its row somewhere": (HEDGED, {2: COIN}, {2: (F(2, 3), F(1, 3))}),
    "another context": (IidQuestion.ask(CLASS, 0), {0: SURE}, {}),
    "no hypothesis may go": (IidQuestion.ask(CLASS, 0, realizable=True), {}, {0: COIN}),
}


@pytest.mark.parametrize("message", MIXTURES)
def test_a_faulty_mixture(message):
    question, actions, comparators = MIXTURES[message]
    with pytest.raises(mm.CertificateError, match=message):
        check(question, Substituted({}, REST, actions, comparators), Budget())
