import dataclasses
from fractions import Fraction as F

import pandas as pd
import pytest

import minimax as mm
from minimax.core.decisions.counts import every_count, how_many, position
from minimax.numerics import histograms

P = mm.problems
NAMING, LAWS = [[0, 1], [1, 0]], [[0.7, 0.3], [0.1, 0.9]]


@pytest.mark.parametrize(
    ("sizes", "k"), [((4,), 3), ((0,), 2), ((3,), 1), ((2, 0, 3), 2), ((3,), 5)]
)
def test_the_order_of_counts(sizes, k):
    every = list(every_count(sizes, k))
    assert list(map(position, every)) == list(range(how_many(sizes, k)))
    last = dict.fromkeys(counts[-1] for counts in every)
    assert list(map(list, last)) == histograms.histograms(k, sizes[-1]).tolist()


def test_frames_are_matched_by_label():
    loss = pd.DataFrame(NAMING, index=["keep", "drop"], columns=["fair", "bent"])
    laws = pd.DataFrame(LAWS[::-1], index=["bent", "fair"], columns=["tails", "heads"])
    labels = {"actions": ["keep", "drop"], "observations": ["tails", "heads"]}
    plain = mm.DecisionProblem(NAMING, LAWS, parameters=["fair", "bent"], **labels)
    assert mm.DecisionProblem(loss, laws) == plain
    assert (
        mm.DecisionProblem(loss, laws, parameters=["bent", "fair"]).likelihood == plain.likelihood
    )
    assert mm.DecisionProblem(NAMING, laws, parameters=["fair", "bent"], **labels) == plain
    assert mm.DecisionProblem(NAMING, laws).parameters == ("bent", "fair")
    with pytest.raises(mm.InputError, match="likelihood has the labels"):
        mm.DecisionProblem(loss, laws.rename(index={"bent": "odd"}))


def test_rounded_floats_are_mended():
    assert mm.DecisionProblem([[0]], [[1 / 3] * 3]).likelihood == ((F(1, 3),) * 3,)


def test_gains_are_not_negated_twice():
    problem = mm.DecisionProblem([[7, 9]], LAWS, gains=True)
    assert dataclasses.replace(problem, regret=True).loss == problem.loss == ((-7, -9),)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: mm.DecisionProblem(NAMING, [[0.7, 0.4], [0.1, 0.9]]),
            r"likelihood\[0\].*sum to 1",
        ),
        (lambda: mm.DecisionProblem(NAMING, [[1, 0], [2, -1]]), r"likelihood\[1\].*at least 0"),
        (lambda: mm.DecisionProblem(NAMING, [[1, 0]]), "one for each parameter"),
        (lambda: mm.DecisionProblem(NAMING, LAWS, actions="ab"), "actions"),
        (lambda: mm.DecisionProblem(NAMING, LAWS, regret="yes"), "True or False"),
        (lambda: mm.RateProblem([]), "regions is empty"),
        (lambda: mm.RateProblem([(0, 1, 2)]), "must be a pair"),
        (lambda: mm.RateProblem([((0, 1), [])]), "at least one action"),
        (lambda: mm.RateProblem([((0, 1), [[1, 2, 3]])]), "a list of 2"),
        (lambda: mm.RateProblem([((0, 1), [1]), ((0, 1), [1, 2])]), "Every region needs"),
        (lambda: mm.RateProblem([([(0, 1)] * 31, [1])]), "limit is 30"),
        (lambda: P.testing((0.4, 0.3), (0.5, 1)), "null is .* empty"),
        (lambda: P.testing((0, 0.4), (0.5, 2)), r"alternative is .* within \[0, 1\]"),
        (lambda: P.testing(0.4, (0.5, 1)), "null is 0.4"),
        (lambda: P.testing((0, 0.4), (0.5, 1), costs=(1, -1)), "at least 0"),
        (lambda: P.treatment_choice([0]), "2 or more arms"),
        (lambda: mm.minimax_risk(P.treatment_choice(), (1, 2, 3)), "has 2 samples"),
        (lambda: mm.minimax_risk(P.treatment_choice(), (1, -2)), "at least 0"),
        (lambda: mm.minimax_risk(P.thresholds(2), 1), "iid_value is available"),
        (lambda: mm.iid_value(P.treatment_choice(), 1), "minimax_risk"),
        (lambda: mm.worst_risk(P.treatment_choice(), max, 1, realizable=True), "does not go with"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_bad_input(call, message):
    with pytest.raises(mm.InputError, match=message):
        call()
