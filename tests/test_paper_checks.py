"""Every paper check holds, and fails once the library is given a fault."""

import importlib
from fractions import Fraction as F
from pathlib import Path
from types import SimpleNamespace

import pytest

import minimax as mm
import paper_checks
from paper_checks import Verdict, three_experts

LECTURES = Path(__file__).parent.parent / "docs" / "lectures.md"


def fault(owner, name):
    """Make a fault from a function that takes the true function, and then its arguments."""

    def decorate(wrong):
        def install(monkeypatch):
            true = getattr(owner, name)
            monkeypatch.setattr(owner, name, lambda *args, **named: wrong(true, *args, **named))

        install.__name__ = wrong.__name__
        return install

    return decorate


@fault(mm, "seq_value")
def one_round_too_many(true, game, n, **options):
    return true(game, n + 1, **options)


@fault(mm, "seq_value")
def one_round_too_many_if_convex(true, game, n, **options):
    return true(game, n + isinstance(game, mm.ConvexProblem), **options)


@fault(mm, "seq_value")
def online_value_too_small(true, game, n, **options):
    return true(game, 40 * n, **options)


@fault(mm, "seq_value")
def adversary_ignored(true, game, n, adversary):
    return true(game, n)


@fault(mm, "seq_value")
def feedback_ignored(true, game, n, **options):
    return true(mm.Problem(game.loss), n, **options)


@fault(mm, "seq_value")
def always_randomized(true, game, n, randomized, **options):
    return true(game, n, **options)


@fault(mm, "iid_value")
def one_example_too_many(true, game, n, **options):
    return true(game, n + 1, **options)


@fault(mm, "iid_value")
def sample_ignored(true, game, n, **options):
    return true(game, 0, **options)


@fault(mm, "worst_risk")
def one_draw_too_few(true, game, learner, n, **options):
    return true(game, learner, n - 1, **options)


@fault(mm, "worst_risk")
def distribution_ignored(true, game, learner, n, distributions, **options):
    return true(game, learner, n, **options)


@fault(mm, "minimax_risk")
def one_toss_too_many(true, problem, n, **options):
    return true(problem, n + 1, **options)


@fault(mm.problems, "estimation")
def range_ignored(true, loss, within):
    return true(loss)


@fault(mm, "worst_risk")
def frequency_for_the_rule(true, problem, rule, n):
    return true(problem, mm.learners.maximum_likelihood(problem), n)


@fault(mm, "matrix_game")
def players_swapped(true, table, gains):
    return true(table, gains=not gains)


@fault(mm, "sweep")
def four_experts_for_three(true, games, horizons):
    return true([game.replace("3", "4") for game in games], horizons)


@fault(mm, "littlestone_dimension")
def vc_for_littlestone(true, game, **options):
    return true(game, **options) if options else mm.vc_dimension(game)


@fault(mm.learners, "gradient_descent")
def constant_learner(true, game, step):
    return lambda history: (0.5,)


@fault(mm.learners, "online_to_batch")
def mirrored_conversion(true, learner):
    return lambda sample: tuple(1 - x for x in true(learner)(sample))


@fault(mm.learners, "online_to_batch")
def last_play_for_the_average(true, learner):
    return lambda sample: learner(sample[:-1])


@fault(mm.learners, "online_to_batch")
def first_play_for_the_average(true, learner):
    return lambda sample: learner(())


@fault(mm.learners, "empirical_success")
def ties_go_to_the_first_arm(true, problem):
    rule = true(problem)
    return lambda counts: 0 if counts[0] == counts[1] else rule(counts)


@fault(mm, "geometric_value")
def stops_too_seldom(true, game, stop, tol):
    return true(game, stop / (1 + stop), tol=tol)


@fault(mm, "seq_value")
def usual_regret_for_the_users(true, game, n, regret, **options):
    return true(game, n, **options)


@fault(mm, "rademacher")
def one_sign_too_many(true, game, n, **options):
    return true(game, n + 1, **options)


@fault(mm, "rademacher")
def samples_for_trees(true, game, n, kind="worst", **options):
    return true(game, n, kind="worst" if kind == "sequential" else kind, **options)


@fault(mm, "rademacher")
def trees_for_distributions(true, game, n, kind="worst", **options):
    return true(game, n, kind="sequential" if kind == "iid" else kind, **options)


@fault(mm, "growth")
def one_point_too_few(true, game, n, **options):
    return true(game, n - 1, **options)


@fault(mm, "littlestone_dimension")
def half_the_dimension_for_the_randomized(true, game, randomized=False):
    return F(true(game), 2) if randomized else true(game)


@fault(mm, "fat_shattering")
def margin_halved(true, game, alpha, **options):
    return true(game, F(alpha, 2), **options)


FAULTS = {
    "absolute_loss_is_rademacher": [one_round_too_many, samples_for_trees],
    "adversaries_in_order": [adversary_ignored],
    "azuma": [players_swapped],
    "batch_below_online": [sample_ignored, online_value_too_small],
    "batch_below_online_sharper": [one_example_too_many, one_round_too_many],
    "batch_below_stochastic": [one_example_too_many, sample_ignored],
    "biased_coin": [one_toss_too_many],
    "bounded_rate": [one_toss_too_many, range_ignored],
    "binary_value_is_rademacher": [one_round_too_many, one_sign_too_many, samples_for_trees],
    "class_bounds": [one_point_too_few, vc_for_littlestone, margin_halved],
    "constant_risk": [one_toss_too_many, frequency_for_the_rule],
    "cover": [one_round_too_many],
    "excess_log_loss": [distribution_ignored],
    "expert_limits": [one_round_too_many],
    "experts_as_convex": [one_round_too_many_if_convex],
    "geometric_stopping": [stops_too_seldom],
    "high_probability": [constant_learner, mirrored_conversion, last_play_for_the_average],
    "hodges_lehmann": [one_example_too_many],
    "hoeffding": [one_draw_too_few],
    "improper_beats_proper": [always_randomized],
    "less_feedback": [feedback_ignored],
    "mistake_bound": [always_randomized, vc_for_littlestone],
    "nested_minimax": [one_round_too_many],
    "no_free_lunch": [sample_ignored],
    "no_free_lunch_exactly": [sample_ignored],
    "oblivious_and_adaptive": [adversary_ignored],
    "one_bit_exactly": [one_example_too_many],
    "online_to_batch": [first_play_for_the_average],
    "ordentlich_cover": [one_round_too_many],
    "rademacher_chain": [sample_ignored, trees_for_distributions],
    "randomized_littlestone": [one_round_too_many, half_the_dimension_for_the_randomized],
    "randomness_is_needed": [always_randomized],
    "shtarkov": [one_round_too_many],
    "strict_gap": [one_round_too_many, sample_ignored],
    "three_experts": [four_experts_for_three],
    "trial_size": [ties_go_to_the_first_arm],
    "two_expert_mistakes": [usual_regret_for_the_users],
}


def lines(name):
    return importlib.import_module(f"paper_checks.{name}").check(quick=True)


@pytest.mark.parametrize("name", paper_checks.NAMES)
def test_a_check_holds_and_is_in_the_manual(name):
    assert paper_checks.run(name, quick=True)
    assert f"`{name}`" in LECTURES.read_text(encoding="utf-8")


def test_a_wrong_entry_in_the_three_experts_table_is_noticed(monkeypatch):
    true = three_experts.table
    monkeypatch.setattr(three_experts, "table", lambda a, d, law: true(a, 0, law))
    assert not all(line.holds for line in three_experts.slacks())


@pytest.mark.parametrize("name", [*three_experts.LAWS, *three_experts.CASES])
def test_the_three_experts_check_needs_every_law_and_case(name, monkeypatch):
    monkeypatch.delitem(
        three_experts.LAWS if name in three_experts.LAWS else three_experts.CASES, name
    )
    assert not all(line.holds for line in lines("three_experts"))


def test_a_state_that_cannot_stand_for_its_case_is_noticed(monkeypatch):
    monkeypatch.setitem(three_experts.CASES, "a, d >= 1", (1, 1))
    assert not all(line.holds for line in three_experts.coverage())


def test_every_check_has_a_fault():
    assert sorted(FAULTS) == sorted(paper_checks.NAMES)


@pytest.mark.parametrize(
    ("name", "install"), [(name, install) for name in FAULTS for install in FAULTS[name]]
)
def test_a_fault_fails_the_check(name, install, monkeypatch):
    install(monkeypatch)
    assert not all(line.holds for line in lines(name))


def test_the_high_probability_bound_itself_fails_for_a_perverse_conversion(monkeypatch):
    mirrored_conversion(monkeypatch)
    line = next(lines("high_probability"))
    assert "allowance" in line.case and not line.holds


def test_a_failure_is_printed_and_returned(monkeypatch, capsys):
    one_round_too_many(monkeypatch)
    assert not paper_checks.run("cover", quick=True)
    assert "FAIL" in capsys.readouterr().out


TINY = F(1, 10**9)


@pytest.mark.parametrize(
    ("compare", "first", "second", "verdict"),
    [
        (paper_checks.at_most, (0, 1), (1, 2), Verdict.PROVED),
        (paper_checks.at_most, (0, TINY), (0, TINY), Verdict.WITHIN_TOLERANCE),
        (paper_checks.at_most, (0, 1), (0, 1), Verdict.FAILED),
        (paper_checks.at_most, (TINY, TINY), (0, 0), Verdict.FAILED),
        (paper_checks.below, (0, 0), (TINY, 1), Verdict.PROVED),
        (paper_checks.below, (0, 0), (0, 0), Verdict.FAILED),
        (paper_checks.same, (1, 1), (1, 1), Verdict.PROVED),
        (paper_checks.same, (0, TINY), (0, TINY), Verdict.WITHIN_TOLERANCE),
        (paper_checks.same, (0, 0), (TINY, TINY), Verdict.FAILED),
    ],
)
def test_verdicts_on_intervals(compare, first, second, verdict):
    intervals = [SimpleNamespace(lower=lower, upper=upper) for lower, upper in (first, second)]
    assert compare("", *intervals).verdict is verdict


def test_only_a_narrow_interval_encloses_a_claim():
    narrow, wide = SimpleNamespace(lower=0, upper=TINY), SimpleNamespace(lower=0, upper=1)
    assert paper_checks.encloses("", narrow, 0).verdict is Verdict.WITHIN_TOLERANCE
    assert paper_checks.encloses("", wide, 0).verdict is Verdict.FAILED
