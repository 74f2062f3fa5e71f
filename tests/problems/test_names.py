import pytest

import minimax as mm
from minimax.problems import names

P = mm.problems


@pytest.mark.parametrize(
    ("text", "make"),
    [
        ("Apple-Tasting", P.apple_tasting),
        ("thresholds:3", lambda: P.thresholds(3)),
        ("combinatorial_bandit:3,2", lambda: P.combinatorial_bandit(3, 2)),
        ("combinatorial_bandit:pulls=2:arms=3", lambda: P.combinatorial_bandit(3, 2)),
        ("contextual_bandit:0,1", lambda: P.contextual_bandit([[0, 1]])),
        ("portfolio:2,1/2;1/2,2", lambda: P.portfolio([[2, "1/2"], ["1/2", 2]])),
        ("linear_regression:1,2:3:1/2", lambda: P.linear_regression([[1, 2]], [3], "1/2")),
    ],
)
def test_a_name_gives_its_game(text, make):
    assert names.by_name(text) == make()


def test_a_new_function_needs_no_rule_of_its_own(monkeypatch):
    def echo(loss, span, *, costs=(0, 0), symbols: int = 2):
        return loss, span, costs, symbols

    monkeypatch.setitem(names.CATALOGUE, "echo", echo)
    assert names.by_name("echo:absolute:0,2/5:1") == ("absolute", [0, "2/5"], [1], 2)
    assert names.by_name("echo:square:0;1:symbols=3") == ("square", [[0], [1]], (0, 0), 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("expert:3", "not in the catalogue"),
        ("experts", "Write experts:COUNT"),
        ("experts:3:4", "wrong number"),
        ("experts:arms=3", "cannot take 'arms'"),
        ("combinatorial_bandit:3:arms=3", "cannot take 'arms'"),
        ("experts:1/2", "whole number"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_name_says_how_to_write_it(text, cause):
    with pytest.raises(mm.InputError, match=cause):
        names.by_name(text)


@pytest.mark.parametrize(
    "name", ["experts:3", "prediction", "portfolio:2,1/2;1/2,2", "estimation:square:symbols=3"]
)
def test_a_game_knows_its_name(name):
    assert names.name_of(names.as_problem(name)) == name


def test_no_other_game_has_a_name():
    assert names.name_of(mm.Problem([[0, 1], [1, 0]])) is None
    assert names.name_of(mm.problems.portfolio(iter([[2, 1], [1, 2]]))) is None


def test_a_name_serves_for_a_problem():
    assert mm.matrix_game("prediction").exact == 0.5
    assert mm.minimax_risk("estimation:square", 4).exact * 36 == 1


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("bandit:17", "2,228,224"),
        ("bandit:1000000", "1e306"),
        ("combinatorial_bandit:60:30", "1e18"),
    ],
)
def test_a_refusal_states_a_true_size(name, size):
    with pytest.raises(mm.LimitError, match=f"at least {size} cells"):
        names.by_name(name)


def test_a_learner_takes_its_problem_by_name():
    by_name = mm.learners.hedge(problem="prediction", rate=1)
    assert by_name([0]) == mm.learners.hedge(mm.problems.prediction(), 1)([0])
    with pytest.raises(mm.InputError, match="pass its name, 'halving'"):
        mm.worst_regret("thresholds:3", mm.learners.halving, 3, realizable=True)


def test_a_game_of_the_catalogue_is_not_turned_into_gains():
    with pytest.raises(mm.InputError, match="catalogue holds losses"):
        mm.matrix_game("label_efficient", gains=True)
