from fractions import Fraction as F

import pytest

import minimax as mm
from tests.naive import LOPSIDED

P, L = mm.problems, mm.learners
TRIAL, TEST = P.treatment_choice(), P.testing((0, "1/4"), ("3/4", 1))
TINY = F(1, 10**20)


def test_a_trial_needs_17_subjects_in_each_arm():
    assert mm.sample_complexity(TRIAL, 0.03) == 17
    assert mm.sample_complexity(TRIAL, 0.03, learner=L.empirical_success(TRIAL)) == 17


@pytest.mark.parametrize(
    ("problem", "n"),
    [
        (TRIAL, 1),
        (P.testing((0, "2/5"), ("1/2", 1)), 33),
        (mm.DecisionProblem([[0, 1], [1, 0]], [[0.7, 0.3], [0.1, 0.9]]), 4),
        (P.estimation("square"), 4),
    ],
    ids=["trial", "test", "finite", "estimation"],
)
def test_an_exact_tie_is_reached(problem, n):
    value = mm.minimax_risk(problem, n, tol=0).exact
    assert mm.sample_complexity(problem, value) == n
    assert mm.sample_complexity(problem, value - TINY) == n + 1


def test_a_rule_that_is_good_at_only_one_n_is_found():
    majority = L.fixed_test(TEST, "1/2")

    def rule(counts):
        return majority(counts) if sum(counts) == 5 else "accept"

    assert mm.sample_complexity(TEST, F(53, 512), learner=rule) == 5


def test_a_limit_says_how_far_the_search_came():
    with pytest.raises(mm.LimitError, match=r"No n up to \d+ is enough. The job needs"):
        mm.sample_complexity(TRIAL, 0.1, learner=lambda counts: 0, memory_limit=20_000)


def test_a_learner_of_samples_and_a_list_of_distributions():
    allowed = [("1/3", "2/3"), ("9/10", "1/10")]
    value = mm.iid_value(LOPSIDED, 7, distributions=allowed, tol=0).exact
    assert mm.sample_complexity(LOPSIDED, value, distributions=allowed) == 7
    learner = L.erm(LOPSIDED)
    n = mm.sample_complexity(LOPSIDED, value, distributions=allowed, learner=learner)
    risks = [mm.worst_risk(LOPSIDED, learner, m, distributions=allowed) for m in range(1, n + 1)]
    assert [risk <= value for risk in risks] == [False] * (n - 1) + [True]


@pytest.mark.parametrize(
    ("realizable", "n"), [(True, 3), (False, 7)], ids=["realizable", "agnostic"]
)
def test_a_class_has_two_sample_complexities(realizable, n):
    assert mm.sample_complexity("thresholds:2", "1/4", delta="1/4", realizable=realizable) == n


def test_a_table_has_only_the_agnostic_value():
    n = mm.sample_complexity(P.prediction(), "1/4", delta="1/4")
    before, at = (mm.pac_value(P.prediction(), m, "1/4", realizable=False) for m in (n - 1, n))
    assert at <= F(1, 4) < before


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (P.testing((0, 0.5), (0.5, 1)), {}, "No n is enough.*1/2"),
        (mm.DecisionProblem([[0, 1], [2, 0]], [[0.5, 0.5]] * 2, regret=True), {}, "risk 2/3"),
        (mm.DecisionProblem([[0, 1]], [[1, 0], [0, 1]]), {}, "would risk 1"),
        (mm.DecisionProblem([[1]], [[1]], gains=True), {}, "regret=True"),
        (TRIAL, {"delta": 0.1}, "asks for the PAC value"),
        (P.thresholds(2), {"delta": 0.1}, "realizable=True for .* or realizable=False for"),
        (TRIAL, {"distributions": [(0, 1)]}, "does not go with"),
    ],
    ids=["touching", "one law", "one action", "gains", "delta", "which model", "distributions"],
)
def test_a_question_with_no_answer(problem, options, message):
    with pytest.raises(mm.InputError, match=message):
        mm.sample_complexity(problem, 0.1, **options)
