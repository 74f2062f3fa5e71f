import itertools
import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.base.numbers import histogram
from minimax.core.histories import Histories
from minimax.online.partial_feedback import play
from minimax.online.partial_feedback.check import check
from minimax.online.partial_feedback.proof import SequenceForm, Tabulated
from minimax.online.questions import SeqQuestion
from tests import naive

APPLE = mm.problems.apple_tasting()
QUESTION = SeqQuestion(APPLE, 1)
HALVES = (F(1, 2), F(1, 2))
PROOF = SequenceForm(Tabulated(False, {(): HALVES}), {((), (0, 0)): HALVES})


def test_a_proof_by_hand():
    assert check(QUESTION, PROOF, Budget()) == HALVES


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (SeqQuestion(naive.BIT, 1), "does not apply to full information"),
        (replace(QUESTION, adversary="stochastic"), "does not apply to a stochastic adversary"),
        (replace(QUESTION, randomized=False), "does not apply to a deterministic learner"),
        (replace(QUESTION, regret=mm.regrets.swap()), "does not apply to this regret"),
        (replace(QUESTION, regret=mm.regrets.pseudo()), "must draw a comparator"),
        (replace(QUESTION, n=2), "can be reached, but it is missing"),
        (replace(QUESTION, n=2, adversary="oblivious"), "can be reached, but it is missing"),
    ],
)
def test_the_proof_of_another_question(question, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, PROOF, Budget())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learner": Tabulated(False, {(): (F(0), F(0))})}, "Learner: .* not a distribution"),
        ({"adversary": {((), (0, 0)): (F(1), F(1))}}, "Adversary: .* not a distribution"),
    ],
)
def test_plays_that_are_no_distributions(change, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(QUESTION, replace(PROOF, **change), Budget())


def test_the_comparator_of_pseudo_regret():
    question = replace(QUESTION, regret=mm.regrets.pseudo())
    with pytest.raises(mm.CertificateError, match="and only then"):
        check(QUESTION, replace(PROOF, comparator=HALVES), Budget())
    with pytest.raises(mm.CertificateError, match="not a distribution"):
        check(question, replace(PROOF, comparator=(F(1), F(1))), Budget())


def random_play(draw, size):
    weights = [draw.randint(0, 2) for _ in range(size)]
    weights[draw.randrange(size)] += 1
    return tuple(F(weight, sum(weights)) for weight in weights)


def random_learner(draw, histories, ignores_order):
    learner, events = Tabulated(ignores_order, {}), len(histories.events)
    for t in range(histories.question.n):
        for past in itertools.product(range(events), repeat=t):
            key = histogram(past, events) if ignores_order else past
            learner.plays[key] = random_play(draw, len(histories.problem.decisions))
    return learner


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
@pytest.mark.parametrize("ignores_order", [False, True])
def test_any_learners_worst_case_is_the_definitions(adversary, ignores_order):
    problem = naive.random_game(2, 3, 2, signals=2)
    question = SeqQuestion(problem, 3, adversary)
    proof = SequenceForm(random_learner(random.Random(0), Histories(question), ignores_order), {})
    _, upper = check(question, proof, Budget())
    learner = play.strategies(question, proof, Limits()).learner
    assert 3 * upper == naive.worst_regret(problem, 3, learner, adversary)


def test_an_adversary_may_not_play_a_forbidden_outcome():
    game = mm.Problem([[0, 1], [1, 1]], feedback=APPLE.feedback)
    question = SeqQuestion(game, 1, regret=mm.regrets.budget(0))
    with pytest.raises(mm.CertificateError, match="plays a forbidden outcome"):
        check(question, replace(PROOF, adversary={((), (0, 0, 0)): HALVES}), Budget())


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
@pytest.mark.parametrize("seed", range(3))
def test_the_best_reply_to_any_adversary_is_the_definitions(adversary, seed):
    draw, problem = random.Random(seed), naive.random_game(seed, 3, 3, signals=2)
    question = SeqQuestion(problem, 3, adversary)

    class Improvised(dict):
        def __contains__(self, node):
            return True

        def __missing__(self, node):
            return self.setdefault(node, random_play(draw, 3))

    proof = SequenceForm(random_learner(draw, Histories(question), False), Improvised())
    lower, _ = check(question, proof, Budget())
    assert 3 * lower == naive.best_reply(
        problem, 3, play.strategies(question, proof, Limits()).adversary
    )


def test_the_check_keeps_its_limit():
    with pytest.raises(mm.LimitError):
        check(QUESTION, PROOF, Budget(Limits(seconds=1e-9)))
