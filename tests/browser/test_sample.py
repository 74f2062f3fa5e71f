"""Rules for a sample in the browser, with each number compared with the library's."""

import itertools
from fractions import Fraction

import pytest

import minimax as mm
from tests.browser.reading import all_show, shows, shows_rounded

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("no_picture")]

P = mm.problems
SKEWED = mm.Problem([[0, 3], [1, 0]], decisions=["walk", "ride"], outcomes=["dry", "wet"])
THREE = mm.Problem([[0, 2, 5], [1, "1/2", 3], [2, 2, 1]], outcomes=["a", "b", "c"])


def enter(reader, *numbers):
    for field, number in zip(reader.tab.locator("#fields input").all(), numbers):
        field.fill(str(number))
    return reader.read()


def column(page, place=1):
    return [row[place] for row in page["rule"][1:]]


def slide(reader, slider, place):
    """Move a slider, and return the number beside it."""
    reader.tab.fill(slider, str(place))
    return Fraction(reader.tab.inner_text(f"[for={slider[1:]}] output"))


def risks_agree(reader, solutions, parameter):
    *heights, value = reader.read()["heights"]
    assert shows(value, solutions[0].lower)
    risks = [solution.risk(parameter).lower for solution in solutions]
    scale = abs(solutions[0].upper)
    return all(shows_rounded(text, risk, scale) for text, risk in zip(heights, risks, strict=True))


def test_two_outcomes(reader):
    solutions = [mm.iid_value(SKEWED, 4), mm.worst_risk(SKEWED, "erm", 4)]
    tab = reader.open(solutions[0], learners=["erm"])
    for dry in range(5):
        page = enter(reader, dry)  # the other count follows
        for place, solution in enumerate(solutions, 1):
            assert all_show(
                column(page, place), solution.learner(["dry"] * dry + ["wet"] * (4 - dry))
            )
    for place in 0, 7, 60, 90:
        wet = slide(reader, "#along", place)
        assert risks_agree(reader, solutions, [1 - wet, wet])
    assert "computed exactly" in tab.inner_text("#risk")

    prior = sorted(solutions[0].prior, reverse=True)
    assert tab.locator("#chart .atom").count() == len(prior)
    for button, (weight, atom) in zip(tab.locator("#atoms button").all(), prior, strict=True):
        button.click()
        assert shows(button.inner_text().rpartition(" ")[2], weight)
        assert shows(tab.inner_text("[for=along] output"), atom[1])
        assert risks_agree(reader, solutions, atom)


def test_three_outcomes(reader):
    solution = mm.iid_value(THREE, 2, tol=1e-4)
    tab = reader.open(solution)
    for sample in itertools.combinations_with_replacement("abc", 2):
        assert all_show(column(enter(reader, *map(sample.count, "abc"))), solution.learner(sample))
    for across, along in (0, 3), (7, 45), (20, 1):
        a, share = slide(reader, "#across", across), slide(reader, "#along", along)
        assert risks_agree(reader, [solution], [a, (1 - a) * (1 - share), (1 - a) * share])
    assert "floating point" in tab.inner_text("#risk")


@pytest.mark.parametrize(
    "counts, message",
    [
        pytest.param(
            (1, 1, 1), "The counts add up to 3, but they must add up to 2.", id="too many"
        ),
        pytest.param((-1, 2, 1), "“a” must be a whole number from 0 to 2.", id="negative"),
        pytest.param((1, 0.5, 0.5), "“b” must be a whole number from 0 to 2.", id="fraction"),
        pytest.param((1, 1, ""), "“c” must be a whole number from 0 to 2.", id="empty"),
    ],
)
def test_bad_counts_get_a_message_and_no_play(counts, message, reader):
    tab = reader.open(mm.iid_value(THREE, 2, distributions=[["1/3"] * 3]))
    enter(reader, *counts)
    assert tab.inner_text("#plays") == message


def test_a_trial_with_unequal_arms(reader):
    trial, n = P.treatment_choice((0, 0.1)), (5, 8)
    solutions = [mm.minimax_risk(trial, n), mm.worst_risk(trial, "empirical_success", n)]
    tab = reader.open(solutions[0], learners=["empirical_success"])
    for first, second in (0, 0), (2, 3), (2, 4), (2, 5), (5, 8), (1, 8):
        page = enter(reader, first, second)
        for place, solution in enumerate(solutions, 1):
            play = solution.learner([(5 - first, first), (8 - second, second)])
            assert all_show(column(page, place), play)
    _, heaviest = max(solutions[0].prior)
    assert risks_agree(reader, solutions, heaviest)  # where the page opens
    for across, along in (3, 10), (10, 3), (45, 50):
        rates = slide(reader, "#across", across), slide(reader, "#along", along)
        assert risks_agree(reader, solutions, rates)
    tab.focus("#along")
    tab.keyboard.press("Home")
    assert risks_agree(reader, solutions, (rates[0], 0))


def test_rates_that_the_problem_rules_out(reader):
    solution = mm.minimax_risk(P.testing((0, 0.3), (0.6, 1)), 5)
    tab = reader.open(solution)
    assert slide(reader, "#along", 45) == Fraction("0.45")
    assert tab.inner_text("#point") == "The problem rules this out."
    assert reader.read()["heights"][0] == "–"
    assert risks_agree(reader, [solution], slide(reader, "#along", 30))


def test_an_estimate(reader):
    solution = mm.minimax_risk(P.estimation("absolute"), 3, tol=1e-4)
    reader.open(solution)
    assert all_show(column(enter(reader, 1)), [solution.learner((2, 1))])
    assert risks_agree(reader, [solution], slide(reader, "#along", 12))


def test_named_parameters_with_gains(reader):
    likelihood = [["1/2", "1/2"], ["1/5", "4/5"], ["9/10", "1/10"]]
    problem = mm.DecisionProblem(
        [[4, -1, 2], [0, 3, 1]], likelihood, gains=True, parameters=["fair", None, "high"]
    )
    solution = mm.minimax_risk(problem, 3)
    tab = reader.open(solution)
    assert all_show(column(enter(reader, 1)), solution.learner((1, 2)))
    for place, parameter in enumerate(problem.parameters):
        tab.fill("#along", str(place))
        assert tab.inner_text("[for=along] output") == str(parameter)
        assert risks_agree(reader, [solution], parameter)


def test_a_learner_that_reads_the_order(reader):
    solution = mm.iid_value(P.prediction(), 2, randomized=False)
    tab = reader.open(solution)
    for sample in itertools.product([0, 1], repeat=2):
        for field, outcome in zip(tab.locator("#fields select").all(), sample, strict=True):
            field.select_option(str(outcome))
        assert all_show(column(reader.read()), solution.learner(sample))
    one = slide(reader, "#along", 20)
    assert risks_agree(reader, [solution], [1 - one, one])


def test_a_realizable_class(reader):
    solution = mm.iid_value(P.thresholds(2), 2, realizable=True, tol=1e-4)
    tab = reader.open(solution)
    play = solution.learner([(0, 0), (1, 1)])
    assert all_show(column(enter(reader, 1, 0, 0, 1)), [*play[0], *play[1]])
    enter(reader, 1, 1, 0, 0)
    assert tab.inner_text("#plays") == "This sample cannot occur in this game."
    _, atom = max(solution.prior, key=lambda pair: pair[0])
    assert risks_agree(reader, [solution], atom)
    # The first line moves the atom's likeliest outcome, and the others share the rest.
    moved, chance = atom.index(max(atom)), slide(reader, "#along", 2)
    point = [
        chance if z == moved else p * (1 - chance) / (1 - max(atom)) for z, p in enumerate(atom)
    ]
    assert risks_agree(reader, [solution], point)


def test_a_chance_of_failure(reader):
    solution = mm.pac_value(P.thresholds(2), 2, "1/3", tol=1e-4)
    tab = reader.open(solution)
    rows = enter(reader, 2, 0, 0, 0)["rule"][1:]
    shown = {name: text for name, text in rows if text != "0"}
    play = {str(labelling): chance for chance, labelling in solution.learner([(0, 0)] * 2)}
    assert shown.keys() == play.keys() and all(shows(shown[f], play[f]) for f in play)
    prior = sorted(solution.prior, key=lambda pair: -pair[0])
    for button, (_, atom) in zip(tab.locator("#atoms button").all(), prior, strict=True):
        button.click()
        assert risks_agree(reader, [solution], atom)


def test_a_convex_game(reader):
    solution = mm.iid_value(P.log_loss(), 1, tol=1e-3)
    reader.open(solution)
    assert all_show(column(enter(reader, 1)), solution.learner([0]))
    one = slide(reader, "#along", 10)
    assert shows(reader.read()["heights"][0], solution.risk([1 - one, one]).lower)
