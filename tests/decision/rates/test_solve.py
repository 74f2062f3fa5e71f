import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.decision.rates import model, solve
from minimax.decision.rates.model import Model
from minimax.numerics.bernstein.box import branch
from minimax.numerics.bernstein.box.bernstein import Splitter
from minimax.numerics.bernstein.box.branch import Partition
from tests.decision.rates.samples import COSTLY, TEST
from tests.decision.rules import naive

P, L = mm.problems, mm.learners
EQUAL = P.treatment_choice()


def random_regions(seed):
    draw = random.Random(seed)
    k, actions = 1 + seed % 2, draw.randint(2, 3)
    regions = []
    for _ in range(draw.randint(1, 2)):
        box = [(F(draw.randint(0, 2), 7), F(draw.randint(5, 7), 7)) for _ in range(k)]
        slopes = [[draw.randint(-4, 4) for _ in range(k)] for _ in range(actions)]
        # The losses cross near the middle of the box, so that the data matter.
        regions.append((box, [[F(draw.randint(0, 2), 5) - F(sum(s), 2), *s] for s in slopes]))
    return regions, tuple(draw.randint(1, 4) for _ in range(k))


def overlap(first, second):
    return first.lower <= second.upper and second.lower <= first.upper


@pytest.mark.parametrize(
    ("problem", "n", "value", "rounding"),
    [
        (TEST, 10, 0.372429456, 1e-9),
        (TEST, 200, 0.077320852, 1e-9),
        (EQUAL, (5, 6), 0.05008952, 1e-8),
        (COSTLY, (10, 15), 0.03428038, 1e-8),
        pytest.param(COSTLY, (200, 300), 0.007746, 5e-7, marks=pytest.mark.slow),
    ],
)
def test_known_values(problem, n, value, rounding):
    solution = mm.verify(mm.minimax_risk(problem, n, tol=rounding))
    assert solution.lower - rounding <= value <= solution.upper + rounding


@pytest.mark.parametrize("m", [0, 1, 2, 20])
def test_equal_arms_are_one_bit_at_twice_the_size(m):
    solution = mm.verify(mm.minimax_risk(EQUAL, m, tol=1e-9))
    assert overlap(solution, mm.iid_value(P.prediction(), 2 * m))
    assert len(solution.prior) == 2


@pytest.mark.parametrize("costs", [(1, 1), (3, "1/2")])
def test_a_test_is_that_of_its_two_nearest_rates(costs):
    simple = mm.DecisionProblem([[0, costs[1]], [costs[0], 0]], [["3/5", "2/5"], ["1/2", "1/2"]])
    exact = mm.minimax_risk(simple, 40)
    problem = P.testing((0, "2/5"), ("1/2", 1), costs=costs)
    assert mm.verify(mm.minimax_risk(problem, 40, tol=0)).exact == exact.exact
    rough = mm.verify(mm.minimax_risk(problem, 40))
    assert overlap(rough, exact) and [rate for _, rate in rough.prior] == [F(2, 5), F(1, 2)]


@pytest.mark.parametrize("seed", range(5))
def test_against_a_grid(seed):
    regions, sizes = random_regions(seed)
    problem = mm.RateProblem(regions, regret=seed % 4 < 2)
    solution = mm.verify(mm.minimax_risk(problem, sizes))
    below = naive.value_against(
        problem, sizes, list(naive.grid(problem, 200 // 4 ** (seed % 2 * 2)))
    )
    assert below - 1e-9 <= solution.upper <= below + 0.02
    for point in naive.grid(problem, 4):
        assert naive.rate_risk(problem, solution.learner, sizes, *point) <= solution.upper
    assert overlap(solution, mm.verify(mm.worst_risk(problem, solution.learner, sizes)))


@pytest.mark.parametrize(
    ("problem", "sizes"), [(COSTLY, (3, 5)), (P.treatment_choice([0] * 3), (1,) * 3)]
)
def test_no_atom_is_needless(problem, sizes):
    solution = mm.verify(mm.minimax_risk(problem, sizes, tol=1e-4))
    points = [(0, rates) for _, rates in solution.prior]
    assert naive.value_against(problem, sizes, points) >= solution.lower - 1e-9
    for point in points:
        fewer = naive.value_against(problem, sizes, [p for p in points if p != point])
        assert fewer < solution.upper - 0.8e-4


def test_invariances():
    ((box, loss), *_), sizes = random_regions(1)

    def value(box, loss, sizes=sizes, tol=1e-5, **options):
        problem = mm.RateProblem([(box, loss)], **options)
        return mm.verify(mm.minimax_risk(problem, sizes, tol=tol))

    plain = value(box, loss)
    assert overlap(plain, value(box[::-1], [[c, t, s] for c, s, t in loss[::-1] * 2], sizes[::-1]))
    mirrored = [(1 - box[0][1], 1 - box[0][0]), box[1]]
    assert overlap(plain, value(mirrored, [[c + s, -s, t] for c, s, t in loss]))
    assert overlap(plain * -1, value(box, [[-x for x in row] for row in loss], gains=True))
    for scale in (F(1, 10**400), 10**400):
        moved = [[scale * (c + 10**30), scale * s, scale * t] for c, s, t in loss]
        assert overlap(plain, value(box, moved, tol=F(scale, 10**5)) / scale - 10**30)


def test_a_range_of_one_rate_is_a_known_treatment():
    two_arms = mm.RateProblem(
        [([("1/2", "1/2"), (0, 1)], [[0, 1, 0], [0, 0, 1]])], gains=True, regret=True
    )
    one_arm = mm.RateProblem([((0, 1), ["1/2", [0, 1]])], gains=True, regret=True)
    assert overlap(mm.verify(mm.minimax_risk(two_arms, (2, 3))), mm.minimax_risk(one_arm, 3))


def test_a_rule_is_scored_beside_the_optimum():
    rule = L.empirical_success(COSTLY)
    worst = mm.verify(mm.worst_risk(COSTLY, rule, (3, 5), tol=1e-9))
    assert worst > mm.minimax_risk(COSTLY, (3, 5), tol=1e-3)
    at_witness = naive.rate_risk(COSTLY, worst.learner, (3, 5), 0, worst.witness)
    assert worst.lower <= at_witness <= worst.upper


def test_a_peak_that_the_search_misses_is_found_by_the_proof(monkeypatch):
    honest = mm.minimax_risk(COSTLY, (2, 3), tol=1e-4)
    monkeypatch.setattr(
        "minimax.numerics.bernstein.box.ascent.Climber._hopeful", lambda *_: [[0.0, 0.0]]
    )
    assert overlap(honest, mm.verify(mm.minimax_risk(COSTLY, (2, 3), tol=1e-4)))
    assert overlap(honest, mm.verify(mm.worst_risk(COSTLY, honest.learner, (2, 3))))


def test_an_irrational_value_is_not_called_exact():
    with pytest.raises(mm.LimitError, match="No exact value") as caught:
        mm.minimax_risk(EQUAL, 2, tol=0)
    assert float(mm.verify(caught.value.partial)) == pytest.approx((6 * 3**0.5 - 9) / 16, abs=1e-11)


def test_a_limit_while_the_prior_is_tidied_keeps_the_value(monkeypatch):
    def late(*_):
        raise mm.LimitError("late")

    monkeypatch.setattr(solve, "without_needless", late)
    assert float(mm.verify(mm.minimax_risk(EQUAL, 17))) == pytest.approx(0.029242, abs=1e-6)


@pytest.mark.parametrize(
    ("problem", "n"), [(EQUAL, 10**6), (TEST, 10**6), (P.treatment_choice([0] * 30), 1)]
)
def test_an_oversized_job_is_refused(problem, n):
    with pytest.raises(mm.LimitError, match="The job needs about"):
        mm.minimax_risk(problem, n)


@pytest.mark.parametrize("regret", [True, False], ids=["regret", "loss"])
@pytest.mark.parametrize("huge", [10**12, [1, 10**400]], ids=["constant", "tied at one end"])
def test_a_huge_action_that_is_not_needed_changes_nothing(huge, regret):
    plain, dear = (
        mm.RateProblem([((0, 1), [*extra, [1, -1], F(1, 3)])], regret=regret)
        for extra in ([], [huge])
    )
    solution = mm.verify(mm.minimax_risk(dear, 40))
    without = mm.minimax_risk(plain, 40)
    assert solution.lower <= without.upper and without.lower <= solution.upper
    assert solution.upper - solution.lower <= 1e-6

    def cautious(counts):
        return [0, 1, 0] if counts[1] > 30 else [0, 0, 1]

    scored = mm.verify(mm.worst_risk(dear, cautious, 40))
    assert scored.upper - scored.lower <= 1e-6


def test_a_rule_that_takes_a_dominated_action_pays_for_it():
    game = mm.RateProblem([((0, 1), [7, [1, -1], F(1, 3)])])
    assert mm.verify(mm.worst_risk(game, lambda counts: [1, 0, 0], 2)).exact == 7


@pytest.mark.parametrize("step", ["root", "box", "halving", "scores"])
def test_the_bounds_hold_if_floats_err_as_far_as_they_may(step, monkeypatch):
    """Each error is a little less than its own allowance, and more than the others together."""
    coefficients, apply, scores = Model.coefficients, Splitter._apply, model.scores
    box = (F(1, 5), F(4, 5)) if step == "box" else (0, 1)

    def split_too_low(splitter, cell, axis, share, mirrored):
        is_affected = (share == F(1, 2)) == (step == "halving")
        return apply(splitter, cell, axis, share, mirrored) - 3.5e-14 * is_affected

    if step == "root":
        monkeypatch.setattr(Model, "coefficients", lambda *a: [c - 5e-15 for c in coefficients(*a)])
        monkeypatch.setattr(branch, "split_bound", lambda _: 0)
    elif step == "scores":
        monkeypatch.setattr(model, "scores", lambda *a: scores(*a) * (1 + 2e-15))
    else:
        monkeypatch.setattr(Splitter, "_apply", split_too_low)
    if step == "box":
        monkeypatch.setattr(branch, "Partition", lambda steps, top, _: Partition(steps, top, 0))
    mm.verify(mm.minimax_risk(mm.RateProblem([(box, [[1, -1], F(1, 3)])], regret=True), 40))
