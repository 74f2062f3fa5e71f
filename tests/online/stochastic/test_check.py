import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.checking.game import game_of
from minimax.online.questions import SeqQuestion
from minimax.online.stochastic.check import check, form_game, regret_under
from minimax.online.stochastic.check_bayes import bayes_regret
from minimax.online.stochastic.check_cover import check_cover
from minimax.online.stochastic.proof import Simplex, Stochastic

# Guess one toss of a coin. The forms are: both sides, the first, the second.
QUESTION = SeqQuestion(mm.Problem([[0, 1], [1, 0]]), 1, "stochastic")
HALVES = F(1, 2), F(1, 2)
PRIOR = (F(1, 2), (F(1), F(0))), (F(1, 2), (F(0), F(1)))
SIMPLEX = Simplex((0, 1), ((None,), (None,)))
PROOF = Stochastic({(0, 0, 0): HALVES}, PRIOR, (SIMPLEX,))
SQUARE = [(1, 0, 0), (1, 1, 0), (1, 0, 1), (1, 1, 1)]


def test_a_proof_by_hand():
    assert check(QUESTION, PROOF, Budget()) == HALVES


def test_worse_strategies_prove_less():
    assert check(QUESTION, replace(PROOF, learner={}), Budget()) == (F(1, 2), 1)
    assert check(QUESTION, replace(PROOF, prior=((F(1), HALVES),)), Budget()) == (0, F(1, 2))


def test_rounding_the_learner_only_raises_its_bound():
    thirds = replace(PROOF, learner={(0, 0, 0): (F(1, 3), F(2, 3))})
    assert 0 < check(QUESTION, thirds, Budget())[1] - F(2, 3) < F(1, 2**150)


@pytest.mark.parametrize("seed", range(4))
def test_rounding_the_prior_only_lowers_its_bound(seed):
    """With one action that is also the comparator, every prior has a regret of exactly 0."""
    draw = random.Random(seed)
    question = SeqQuestion(mm.Problem([[0, 0, 0]]), 1 + seed, "stochastic")
    forms = form_game(game_of(question, Budget()), Budget())
    counts = [draw.randint(1, 99) for _ in range(3)]
    prior = ((F(1), tuple(F(count, sum(counts)) for count in counts)),)
    assert -F(1, 2**100) < bayes_regret(forms, question.n, prior, Budget()) <= 0


def test_rounding_a_product_only_lowers_the_bound():
    """These weights and chances are short enough to be kept exactly, but their products are not."""
    forms = form_game(game_of(SeqQuestion(mm.Problem([[0, 0]]), 2), Budget()), Budget())
    uneven = F(1, 2) + F(1, 2**80), F(1, 2) - F(1, 2**80)
    assert bayes_regret(forms, 2, tuple((weight, uneven) for weight in uneven), Budget()) < 0


def test_rounding_a_weight_only_lowers_the_bound():
    thirds = (F(1, 3), PRIOR[0][1]), (F(2, 3), PRIOR[1][1])
    lower, _ = check(QUESTION, replace(PROOF, prior=thirds), Budget())
    assert 0 < F(1, 3) - lower < F(1, 2**100)


def test_the_regret_under_one_distribution():
    # Guess the first side, and then the side that was seen.
    flows = {(0, 0, 0): [1, 0], (0, 1, 0): [1, 0], (0, 0, 1): [0, 1]}
    forms = form_game(game_of(QUESTION, Budget()), Budget())
    regret = regret_under(forms, flows, 2, (F(1, 4), F(3, 4)), Budget())
    assert regret == F(3, 4) + 2 * F(1, 4) * F(3, 4) - 2 * F(1, 4)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (replace(QUESTION, problem=mm.problems.square_loss()), "which is convex"),
        (replace(QUESTION, adversary="oblivious"), "whose adversary is not stochastic"),
        (replace(QUESTION, randomized=False), "whose learner is deterministic"),
        (replace(QUESTION, realizable=True), "which is realizable"),
    ],
)
def test_the_proof_of_another_question(question, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, PROOF, Budget())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learner": {(0, 0, 0): (F(0), F(1, 2))}}, "Learner: .* not a distribution"),
        ({"learner": {(0, 0, 0): ()}}, "wrong length"),
        ({"prior": PRIOR[:1]}, "Prior: .* not a distribution"),
        ({"prior": ()}, "Prior: .* not a distribution"),
        ({"prior": ((F(1), (F(2), F(-1))),)}, "Prior: .* not a distribution"),
        ({"simplices": ()}, "there is no simplex"),
        ({"simplices": (replace(SIMPLEX, cells=((None,),)),)}, "a comparator is not covered"),
        ({"simplices": (replace(SIMPLEX, cells=((None,), ())),)}, "do not cover the simplex"),
        ({"simplices": (replace(SIMPLEX, outcomes=(0, -1)),)}, "a vertex is not an outcome"),
        ({"simplices": (replace(SIMPLEX, outcomes=(0, 2)),)}, "a vertex is not an outcome"),
        ({"simplices": (replace(SIMPLEX, outcomes=(0, 0)),)}, "a simplex is flat"),
        ({"simplices": (replace(SIMPLEX, outcomes=(0,)),)}, "too few dimensions"),
        ({"simplices": (replace(SIMPLEX, outcomes=()),)}, "too few dimensions"),
    ],
)
def test_a_damaged_proof(change, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(QUESTION, replace(PROOF, **change), Budget())


@pytest.mark.parametrize("simplices", [[(0, 1, 2)], [(0, 1, 2)] * 2, [(0, 1, 2), (0, 1, 3)]])
def test_triangles_that_leave_part_of_a_square(simplices):
    check_cover(SQUARE, [*simplices[:1], (1, 2, 3)], Budget())
    with pytest.raises(mm.CertificateError, match="do not cover every distribution"):
        check_cover(SQUARE, simplices, Budget())


def test_limits():
    with pytest.raises(mm.LimitError, match="more states than any solver"):
        check(replace(QUESTION, n=10**6), PROOF, Budget())
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(replace(QUESTION, n=900), PROOF, Budget(Limits(seconds=1e-3)))
