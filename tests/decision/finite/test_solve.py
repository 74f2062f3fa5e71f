import pickle
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.decision.finite.samples import FORECAST
from tests.decision.rules.naive import finite_value

NAMING = [[0, 1], [1, 0]]
COIN = mm.DecisionProblem(NAMING, [[0.7, 0.3], [0.1, 0.9]], parameters=["low", "high"])
THREE = mm.DecisionProblem(
    [[0, 1, 1], [1, 0, 1], [1, 1, 0], [0.3, 0.3, 0.3]],
    [[0.5, 0.3, 0.2], [0.2, 0.5, 0.3], [0.3, 0.3, 0.4]],
)


def random_tables(seed):
    draw = random.Random(seed)
    actions, parameters, observations = (draw.randint(1, 4) for _ in range(3))
    loss = [[draw.randint(-4, 9) for _ in range(parameters)] for _ in range(actions)]
    weights = [[draw.randint(0, 3) for _ in range(observations - 1)] + [1] for _ in loss[0]]
    return loss, [[F(w, sum(row)) for w in row] for row in weights]


def test_one_toss():
    solution = mm.verify(mm.minimax_risk(COIN, 1))
    assert solution.exact == F(1, 4)
    assert solution.prior == ((F(3, 4), "low"), (F(1, 4), "high"))
    assert solution.learner((1, 0)) == (1, 0) and solution.learner((0, 1)) == (F(1, 6), F(5, 6))


def test_a_loss_that_depends_on_the_distance():
    rates = [0, F(1, 2), 1]
    loss = [[100 * abs(a - p) for p in rates] for a in rates]
    assert mm.minimax_risk(mm.DecisionProblem(loss, [[1 - p, p] for p in rates]), 1).exact == 25


def test_counts_in_groups_give_the_exact_value():
    solution = mm.verify(mm.minimax_risk(THREE, 10))
    assert round(float(solution.exact), 9) == 0.250233174
    rough = mm.verify(mm.minimax_risk(THREE, 10, tol=0.02))
    assert rough.lower < solution.exact <= rough.upper


@pytest.mark.slow
def test_many_groups_are_joined_on_the_way():
    rates = [F(i, 10) for i in range(11)]
    loss = [[abs(a - p) for p in rates] for a in rates]
    assert mm.verify(
        mm.minimax_risk(mm.DecisionProblem(loss, [[1 - p, p] for p in rates]), 70)
    ).exact


@pytest.mark.parametrize("seed", range(16))
def test_against_ordered_samples_and_with_no_needless_atom(seed):
    problem, n = mm.DecisionProblem(*random_tables(seed), regret=seed % 2 == 0), seed % 4
    solution = mm.verify(mm.minimax_risk(problem, n))
    assert float(solution.exact) == pytest.approx(finite_value(problem, n), abs=1e-8)
    assert mm.verify(mm.worst_risk(problem, solution.learner, n)).exact == solution.exact
    atoms = [theta for _, theta in solution.prior]
    for theta in atoms if len(atoms) > 1 else ():
        assert finite_value(problem, n, set(atoms) - {theta}) < solution.exact - 1e-9


@pytest.mark.parametrize("seed", range(6))
def test_invariances(seed):
    loss, likelihood = random_tables(seed)

    def value(loss, likelihood, **options):
        return mm.verify(mm.minimax_risk(mm.DecisionProblem(loss, likelihood, **options), 3)).exact

    plain = value(loss, likelihood)
    assert (
        value([row[::-1] for row in loss[::-1]], [row[::-1] for row in likelihood[::-1]]) == plain
    )
    assert value([row * 2 for row in loss * 2], likelihood * 2) == plain
    assert value(loss, [[p / 2 for p in row * 2] for row in likelihood]) == plain
    for scale in (F(1, 10**400), 10**400):
        assert (
            value([[scale * x + 7 for x in row] for row in loss], likelihood) == scale * plain + 7
        )
    gains = [[-x for x in row] for row in loss]
    assert value(gains, likelihood, gains=True) == -plain
    shifted = [[x + j for j, x in enumerate(row)] for row in gains]
    assert value(shifted, likelihood, gains=True, regret=True) == value(
        loss, likelihood, regret=True
    )


def test_a_rule_is_scored_in_the_users_units():
    worst = mm.verify(mm.worst_risk(FORECAST, lambda counts: "sow", 2))
    assert (worst.exact, worst.witness) == (0, "mild")
    assert worst <= mm.minimax_risk(FORECAST, 2)


def test_the_prior_survives_a_pickle():
    assert pickle.loads(pickle.dumps(mm.minimax_risk(COIN, 1))).prior[0] == (F(3, 4), "low")


def test_an_oversized_job_is_refused():
    with pytest.raises(mm.LimitError, match="exact chances"):
        mm.minimax_risk(THREE, 10**5)
