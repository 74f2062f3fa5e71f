"""Each guard of the check of a PAC value, fired by a proof with that one fault."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.pac.check import check
from minimax.statistical.questions import PacQuestion

PAIR = mm.SupervisedProblem([[0, 0], [0, 1]])
TABLE = mm.Problem([[0, 3, 1], [2, 0, 2], [1, 1, 0]])
QUESTION = PacQuestion.ask(PAIR, 2, "1/4")


@pytest.fixture(scope="module")
def proof():
    return mm.pac_value(PAIR, 2, "1/4")._proof


def test_a_piece_without_cells(proof):
    with pytest.raises(mm.CertificateError, match="though the data are realizable"):
        check(QUESTION, replace(proof, pieces=proof.pieces[:-1]), Budget())


@pytest.fixture(scope="module")
def agnostic():
    return mm.pac_value(TABLE, 2, "1/2", realizable=False)


def test_only_a_piece_where_another_comparator_is_better_may_be_skipped(agnostic):
    pieces = agnostic._proof.pieces
    assert () in pieces
    for i in (i for i, cells in enumerate(pieces) if cells):
        skipped = replace(agnostic._proof, pieces=(*pieces[:i], (), *pieces[i + 1 :]))
        with pytest.raises(mm.CertificateError, match="no comparator is better"):
            check(agnostic._question, skipped, Budget())


def test_a_realizable_proof_does_not_bound_the_agnostic_value():
    truth = mm.pac_value(PAIR, 2, "1/4", realizable=False)
    with pytest.raises(mm.CertificateError):
        mm.verify(replace(mm.pac_value(PAIR, 2, "1/4"), _question=truth._question))


def test_an_agnostic_prior_is_not_allowed_on_realizable_data():
    agnostic = mm.pac_value(PAIR, 2, "1/4", realizable=False)
    with pytest.raises(mm.CertificateError, match="no hypothesis fits it"):
        check(QUESTION, agnostic._proof, Budget())


def test_an_atom_on_the_threshold_makes_nothing_fail():
    solution = mm.pac_value(mm.problems.prediction(), 1, "1/2", realizable=False)
    on_threshold = replace(solution._proof, prior=((F(1), (F(1, 4), F(3, 4))),))
    assert check(solution._question, on_threshold, Budget())[0] == 0


@pytest.mark.parametrize("epsilon", ["1/4", "3/4"])
def test_agnostic_pieces_for_another_epsilon_still_give_true_bounds(agnostic, epsilon):
    truth = mm.pac_value(TABLE, 2, epsilon, realizable=False)
    lower, upper = check(truth._question, agnostic._proof, Budget())
    assert lower <= truth.upper and truth.lower <= upper


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("covers", (), "not covered"),
        ("learner", {}, "Learner"),
        ("prior", ((F(1), (F(1, 4),) * 4),), "no hypothesis fits it"),
    ],
)
def test_the_shared_steps_are_taken(proof, field, value, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(QUESTION, replace(proof, **{field: value}), Budget())


def test_pieces_for_another_epsilon_still_give_a_true_bound(proof):
    lower, upper = check(PacQuestion.ask(PAIR, 2, "1/5"), proof, Budget())
    assert lower <= F(4, 5) ** 2 / 2 <= upper
