from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.online.partial_feedback_long.best_bounds import steady_bounds
from minimax.online.partial_feedback_long.check import check
from minimax.online.partial_feedback_long.proof import (
    BeliefBounds,
    Chain,
    HiddenState,
    Memory,
    Nodes,
)
from minimax.online.questions import SeqQuestion
from tests import naive

# One bit, seen only after the second decision, for one round. The value is 1/2.
GAME = mm.Problem([[0, 1], [1, 0]], feedback=[[0, 0], [0, 1]])
ADAPTIVE = SeqQuestion(GAME, 1)
PSEUDO = replace(ADAPTIVE, regret=mm.regrets.pseudo())
BUDGET = replace(ADAPTIVE, regret=mm.regrets.budget(0))
COSTLY = mm.Problem([[1, 2], [2, 1]], feedback=GAME.feedback)
ONE_HYPOTHESIS = SeqQuestion(mm.SupervisedProblem([[1]], feedback="apple"), 1, realizable=True)
TWO_POINTS = mm.problems.thresholds(2).with_feedback("apple")
RECURSION = mm.seq_value(naive.BIT, 1)._proof
HALVES = (F(1, 2), F(1, 2))


def empty(width):
    return Integers(np.zeros((0, width), dtype=int))


LINKS = [[0, event, 0, 2] for event in range(3)]
NODES = Nodes(Integers([[1, 1]]), Integers(LINKS))
FACTS = BeliefBounds(Integers([[[1, 1]]]), empty(4), empty(6))
WITH_COMPARATOR = replace(FACTS, flows=Integers([[[1, 0, 0, 1]]]))
STEADY = HiddenState(HALVES, 0)


def learner(gaps=True, scale=2, **change):
    arrays = {name: Integers(rows) for name, rows in change.items()}
    return replace(STEADY, learner=Memory(gaps, scale, (replace(NODES, **arrays),)))


def facts(gaps=True, **change):
    arrays = {name: Integers(rows) for name, rows in change.items()}
    first = FACTS if gaps else WITH_COMPARATOR
    return replace(STEADY, facts=Chain(gaps, 2, (replace(first, **arrays),)))


def test_proofs_by_hand():
    assert check(ADAPTIVE, STEADY, Budget()) == (0, F(1, 2))
    assert check(ADAPTIVE, learner(plays=[[2, 0]]), Budget()) == (0, 1)
    assert check(PSEUDO, learner(gaps=False), Budget()) == (0, F(1, 2))
    assert check(ADAPTIVE, facts(), Budget()) == HALVES
    assert check(PSEUDO, facts(gaps=False), Budget()) == HALVES


def test_a_posterior_that_is_not_matched_is_charged():
    """With no signals the second round is worth 1/2 too, but only as far as it is reached."""
    question = SeqQuestion.ask(mm.Problem(GAME.loss, feedback=[[0, 0]] * 2), 2, regret="pseudo")
    second = BeliefBounds(Integers([[[50, 0], [0, 50]]]), empty(4), empty(6))

    def lower(weight):
        links = Integers([[0, event, 0, weight] for event in range(2)])
        first = BeliefBounds(Integers([[[50, 0, 0, 50]]]), links, empty(6))
        proof = replace(STEADY, facts=Chain(False, 100, (first, second)))
        return 2 * check(question, proof, Budget())[0]

    assert lower(100) == 1
    assert lower(110) == F(1, 2) + F(55, 100) - 2 * F(1, 10)
    assert lower(90) == F(1, 2) + F(45, 100) - 2 * F(1, 10)


def test_the_learners_bound_is_rounded_up_and_the_adversarys_down():
    """At a scale of 2, each bound moves to a multiple of 1/2, away from the value."""
    blind = mm.Problem(GAME.loss, feedback=[[0, 0]] * 2)
    question = SeqQuestion.ask(blind, 2, regret="pseudo")
    # After the first decision the memory is in either node, and after the second in node 0.
    links = Integers([[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 0, 2]])
    stay = Integers([[node, event, 0, 2] for node in range(2) for event in range(2)])
    nodes = Nodes(Integers([[1, 1]]), links), Nodes(Integers([[1, 1], [2, 0]]), stay)
    proof = replace(STEADY, learner=Memory(False, 2, nodes))
    assert 2 * check(question, proof, Budget())[1] == F(3, 2)  # the true worst case is 9/8

    # Half a bound of 1/2 makes 3/4 in all. The other half is matched by a bound of 0.
    second = BeliefBounds(Integers([[[1, 0], [0, 1]], [[0, 1], [1, 0]]]), empty(4), empty(6))
    links = Integers(
        [[0, event, 0, 1] for event in range(2)] + [[0, event, 1, 1] for event in range(2)]
    )
    first = BeliefBounds(Integers([[[1, 0, 0, 1]]]), links, empty(6))
    proof = replace(STEADY, facts=Chain(False, 2, (first, second)))
    assert 2 * check(question, proof, Budget())[0] == F(1, 2)


def test_cuts_that_cancel_in_the_beliefs_gain_nothing():
    solution = mm.seq_value(mm.problems.apple_tasting(), 6, tol="1/50", memory_limit=10**6)
    chain = solution._proof.facts
    assert chain.gaps
    first, *later = chain.rounds
    there_and_back = [
        [0, e, *cut, 100 * chain.scale] for e in range(3) for cut in ([0, 1, 1], [1, 0, 0])
    ]
    first = replace(first, shortcuts=Integers(first.shortcuts.array.tolist() + there_and_back))
    proof = replace(solution._proof, facts=replace(chain, rounds=(first, *later)))
    assert check(solution._question, proof, Budget())[0] < solution.lower


def test_a_budget_may_end_the_game_before_the_learner_has_gained():
    """The last decision beats the comparator by 1 in each round."""
    game = mm.Problem([[1], [0]], feedback=[[0], [0]], reference=[0])
    question = SeqQuestion(game, 2, regret=mm.regrets.budget(2))
    best = steady_bounds(question, Budget())
    assert check(question, best.proof, Budget()) == (best.lower, best.upper) == (-1, 0)


@pytest.mark.parametrize(
    ("question", "proof", "message"),
    [
        (SeqQuestion(naive.BIT, 1), STEADY, "does not apply to full information"),
        (replace(ADAPTIVE, adversary="stochastic"), STEADY, "to a stochastic adversary"),
        (replace(ADAPTIVE, randomized=False), learner(), "to a deterministic learner"),
        (replace(ADAPTIVE, randomized=False), STEADY, "a play is not deterministic"),
        (BUDGET, learner(), "need one context, and every outcome allowed"),
        (ONE_HYPOTHESIS, facts(), "need one context, and every outcome allowed"),
        (SeqQuestion(TWO_POINTS, 1), learner(), "need one context, and every outcome allowed"),
        (ONE_HYPOTHESIS, STEADY, "the outcome is not realizable"),
        (replace(BUDGET, problem=COSTLY), STEADY, "repeating the outcome passes the budget"),
        (BUDGET, replace(STEADY, full_information=RECURSION), "ignores the budget"),
        (replace(ADAPTIVE, regret=mm.regrets.swap()), STEADY, "does not apply to this regret"),
        (ADAPTIVE, learner(gaps=False), "no upper bound on adaptive regret"),
        (replace(ADAPTIVE, adversary="oblivious"), facts(gaps=False), "is not oblivious"),
        (PSEUDO, facts(), "no lower bound on pseudo-regret"),
        (replace(ADAPTIVE, n=2), learner(), "the number of rounds is not n"),
        (ADAPTIVE, replace(STEADY, steady_play=(F(0), F(0))), "is not a distribution"),
        (ADAPTIVE, replace(STEADY, steady_outcome=-1), "the outcome does not exist"),
        (ADAPTIVE, learner(scale=0), "the scale is not positive"),
        (ADAPTIVE, learner(plays=[[1, 0, 1]]), "a play has the wrong length"),
        (ADAPTIVE, learner(plays=[[3, -1]]), "a play has a negative chance"),
        (ADAPTIVE, learner(plays=[[1, 0]]), "a play does not sum to 1"),
        (ADAPTIVE, learner(links=[[0, 0, 2]]), "a link has the wrong length"),
        (ADAPTIVE, learner(links=[*LINKS, [0, 0, -1, 0]]), "a link has a negative entry"),
        (ADAPTIVE, learner(links=[*LINKS, [0, 0, 1, 0]]), "something that does not exist"),
        (ADAPTIVE, learner(links=LINKS[1:]), "the chances of the next node do not sum to 1"),
        (ADAPTIVE, facts(flows=[[[1, 0, 1]]]), "a flow has the wrong shape"),
        (ADAPTIVE, facts(flows=[[[3, -1]]]), "a flow has a negative chance"),
        (ADAPTIVE, facts(flows=[[[2, 2]]]), "the first flow does not sum to 1"),
        (PSEUDO, facts(gaps=False, shortcuts=[[0] * 6]), "a shortcut holds only for gaps"),
    ],
)
def test_guards(question, proof, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())


def test_the_proof_of_full_information_is_checked_against_this_table():
    proof = replace(STEADY, full_information=RECURSION)
    assert check(ADAPTIVE, proof, Budget()) == HALVES
    other = mm.Problem([[0, 3], [1, 0]], feedback=GAME.feedback)
    with pytest.raises(mm.CertificateError):
        check(SeqQuestion(other, 1), proof, Budget())


@pytest.mark.parametrize("proof", [learner(), facts()])
def test_the_check_keeps_its_limits(proof):
    for limits in (Limits(seconds=1e-9), Limits(memory=10)):
        with pytest.raises(mm.LimitError):
            check(ADAPTIVE, proof, Budget(limits))


def test_the_solver_rounds_as_the_check_does_and_leaves_room_for_playing():
    solution = mm.seq_value(mm.problems.apple_tasting(), 6, tol="1/50", memory_limit=10**6)
    room = F(1, solution._proof.facts.scale * 6)
    assert check(solution._question, solution._proof, Budget()) == (
        solution.lower + room,
        solution.upper,
    )
