"""Each guard of the check of V^iid, fired by a proof with that one fault."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.checking.game import game_of
from minimax.core.reduction import Reduction, Symmetry
from minimax.statistical.iid.check import check, check_learner, risk
from minimax.statistical.iid.proof import Cover, Sample
from minimax.statistical.questions import IidQuestion
from tests.forgery import rejects as rejected

BIT = mm.Problem([[0, 1], [1, 0]])
QUESTION = IidQuestion.ask(BIT, 0)
SWAP = Symmetry((1, 0), (1, 0), (1, 0))
COIN = (F(1, 2), F(1, 2))
FIRST = (F(1), F(0))
# With no sample: toss a coin, against a prior that picks either outcome for certain.
PROOF = Sample(
    Reduction((0, 1), (0, 1), (0, 1), (SWAP,)),
    {(0, 0): COIN},
    ((F(1), FIRST),),
    (Cover(0, (None,)),),
)
PLAIN = replace(PROOF, reduction=replace(PROOF.reduction, symmetries=()))


def rejects(message, question=QUESTION, proof=PROOF, **changes):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, replace(proof, **changes), Budget())


def test_a_proof_by_hand():
    assert check(QUESTION, PROOF, Budget()) == (F(1, 2), F(1, 2))


def test_without_the_symmetry_the_prior_is_not_spread():
    covers = (Cover(0, (None,)), Cover(1, (None,)))
    assert check(QUESTION, replace(PLAIN, covers=covers), Budget()) == (0, F(1, 2))


def test_a_convex_game():
    rejects("does not apply to a convex game", IidQuestion.ask(mm.problems.log_loss(), 0))


def test_a_deterministic_learner():
    rejects("does not apply to a deterministic", IidQuestion.ask(BIT, 0, randomized=False))


def test_a_merge_where_p_is_confined():
    question = IidQuestion.ask(mm.Problem([[0, 1, 1], [1, 0, 0]]), 0, distributions=[(1, 0, 0)])
    rejects("nothing may merge", question, reduction=Reduction((0, 1), (0, 1), (0, 1, 1), ()))


def test_a_symmetry_where_p_is_confined():
    rejects("no symmetry may be used", IidQuestion.ask(BIT, 0, distributions=[FIRST]))


def test_a_learner_that_is_not_symmetric():
    rejects("the learner breaks it", learner={(0, 0): FIRST})


def test_a_learner_that_is_incomplete_or_no_distribution():
    rejects("Learner", learner={})
    rejects("Learner", learner={(0, 0): (F(0), F(0))})


def test_a_realizable_learner_needs_exactly_the_samples_that_can_occur():
    solution = mm.iid_value(mm.problems.thresholds(2), 2, realizable=True, tol=1e-3)
    learner = dict(solution._proof.learner)
    assert len(learner) == 7  # of the 10 histograms of two draws
    mm.verify(solution)

    impossible = (1, 1, 0, 0)  # both labels at the first point
    first, play = next(iter(learner.items()))
    rejected("a histogram is missing", solution, learner={**learner, impossible: play})
    del learner[first]
    rejected("a histogram is missing", solution, learner={**learner, impossible: play})


def test_a_short_proof_cannot_make_the_check_list_a_huge_face():
    question = IidQuestion.ask(mm.problems.thresholds(8), 10**6, realizable=True)
    with pytest.raises(mm.CertificateError, match="a histogram is missing"):
        check_learner(game_of(question, Budget()), question.n, {}, (), Budget())


def test_a_sample_without_a_play():
    with pytest.raises(mm.CertificateError, match="no play for a sample that can occur"):
        risk(game_of(QUESTION, Budget()), 1, {(1, 0): COIN}, COIN, Budget())


def test_a_prior_that_is_no_distribution():
    rejects("Prior", prior=((F(2), FIRST),))
    rejects("Prior", prior=((F(1), (F(2), F(0))),))


def test_an_atom_outside_the_list():
    rejects("not in the list", IidQuestion.ask(BIT, 0, distributions=[COIN]), PLAIN)


def test_an_atom_that_is_not_realizable():
    question = IidQuestion.ask(mm.SupervisedProblem([[0], [1]]), 0, realizable=True)
    rejects("no hypothesis fits it", question, prior=((F(1), COIN),))


@pytest.mark.parametrize("comparator", [-1, 2])
def test_a_cover_of_no_comparator(comparator):
    rejects("no such comparator", covers=(*PROOF.covers, Cover(comparator, (None,))))


def test_a_comparator_without_a_cover():
    rejects("a comparator is not covered", proof=PLAIN)


def test_the_check_keeps_its_time_limit():
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(QUESTION, PROOF, Budget(Limits(seconds=1e-9)))
