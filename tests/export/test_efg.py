import re
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive
from tests.references import open_spiel

P = mm.problems
AWKWARD = mm.Problem([[0, "1/3"], [1, 0]], decisions=['a "b"\\', "a 'b'/"], outcomes=["{", "x\ny"])


@pytest.mark.parametrize(
    ("game", "n", "options"),
    [
        (naive.ABSTAIN, 2, {}),
        (naive.UNEVEN, 2, {"adversary": "oblivious"}),
        (AWKWARD, 2, {}),
        (naive.LOPSIDED, 3, {"randomized": False}),
        (P.thresholds(2), 2, {"realizable": True}),
        (P.thresholds(2).with_feedback("apple"), 2, {"realizable": True}),
        (P.thresholds(2).with_feedback("apple"), 2, {"adversary": "oblivious"}),
        (P.apple_tasting(), 3, {"regret": "budget:0"}),
        (P.bandit(2), 2, {"regret": "budget:1", "adversary": "oblivious"}),
        *(
            (game, n, {"adversary": adversary})
            for adversary in ("oblivious", "adaptive")
            for game, n in (
                (P.bandit(2), 2),
                (P.apple_tasting(), 3),
                (naive.random_game(2, signals=2), 2),
            )
        ),
    ],
)
def test_open_spiel_solves_an_exported_game_to_our_value(game, n, options, tmp_path):
    mm.write_efg(game, n, tmp_path / "game.efg", **options)
    assert open_spiel(tmp_path / "game.efg") == pytest.approx(
        float(mm.seq_value(game, n, **options)), abs=1e-6
    )


def test_a_huge_extensive_form_is_refused(tmp_path):
    with pytest.raises(mm.LimitError, match="leaves"):
        mm.write_efg(naive.BIT, 30, tmp_path / "game.efg")


def test_labels_are_the_ascii_that_gambit_takes(tmp_path):
    decisions = ["marché", "marche", "a\u2003\u2003b", "\u3000ε ≠ 1\u00a0"]
    game = mm.Problem([[0, 1], [1, 0], [1, 1], [2, 0]], decisions=decisions, outcomes=["été", "雨"])
    mm.write_efg(game, 1, tmp_path / "game.efg")
    lines = (tmp_path / "game.efg").read_text(encoding="ascii").splitlines()
    assert re.findall(r'"([^"]*)"', lines[1])[2:] == [
        "0: marche",
        "1: marche",
        "2: a b",
        "3: <U+03B5> <U+2260> 1",
    ]
    assert '{ "ete" "<U+96E8>" }' in lines[2]
    assert open_spiel(tmp_path / "game.efg") == pytest.approx(0.5)


def test_gains_give_the_same_regrets(tmp_path):
    mm.write_efg(mm.Problem([[0, 3], [1, 0]]), 2, tmp_path / "losses.efg")
    mm.write_efg(mm.Problem([[5, 2], [4, 5]], gains=True), 2, tmp_path / "gains.efg")
    assert (tmp_path / "losses.efg").read_text() == (tmp_path / "gains.efg").read_text()


def test_a_number_is_no_path():
    with pytest.raises(mm.InputError, match="path is 1"):
        mm.write_efg(naive.BIT, 1, 1)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (naive.LOPSIDED, {"regret": "swap"}),
        (naive.LOPSIDED, {"regret": "switching:1", "adversary": "oblivious"}),
        (naive.LOPSIDED, {"regret": "tracking:1", "randomized": False}),
        (mm.Problem([[1, 3], [2, 1]]), {"regret": "budget:3"}),
        (naive.BIT, {"regret": mm.regrets.Regret(0, lambda last, d, z: ((d ^ z) * last, d + 1))}),
    ],
)
def test_other_regrets(game, options, tmp_path):
    mm.write_efg(game, 3, tmp_path / "game.efg", **options)
    value = float(mm.seq_value(game, 3, **options))
    assert open_spiel(tmp_path / "game.efg") == pytest.approx(value, abs=1e-6)


def test_a_deterministic_learner_under_partial_feedback_has_no_tree(tmp_path):
    with pytest.raises(mm.InputError, match="randomized learner"):
        mm.write_efg("bandit:2", 2, tmp_path / "game.efg", randomized=False)


def test_pseudo_regret_has_no_tree(tmp_path):
    with pytest.raises(mm.InputError, match="no payoff at a leaf"):
        mm.write_efg(naive.BIT, 2, tmp_path / "game.efg", regret="pseudo")


@pytest.mark.parametrize("n", [2, 3], ids=["decimals that end", "decimals that do not"])
def test_payoffs_with_long_fractions_load(n, tmp_path):
    entry = F("0.123456789013")
    game = mm.Problem([[0, entry], [1, 0]])
    mm.write_efg(game, n, tmp_path / "game.efg")
    assert open_spiel(tmp_path / "game.efg") == pytest.approx(float(mm.seq_value(game, n)))
    payoffs = map(F, re.findall(r"(\S+) }$", (tmp_path / "game.efg").read_text(), re.M)[1:])
    assert min(abs(payoff - entry / n) for payoff in payoffs) <= F(n == 3, 10**40)


def test_a_decimal_that_ends_is_written_in_full(tmp_path):
    mm.write_efg(mm.Problem([[0, F(1, 2**200)], [1, 0]]), 1, tmp_path / "game.efg")
    assert f" 0.{5**200:0200} " in (tmp_path / "game.efg").read_text()
