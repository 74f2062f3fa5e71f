import dataclasses
import json
import pickle
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.core.regrets.reader import notion_from_text
from tests.naive import ABSTAIN, BIT, UNEVEN
from tests.samples import saved

P, R = mm.problems, mm.regrets


@pytest.mark.parametrize(
    "notion",
    [R.tracking(2), R.budget(0.1), R.switching("1/3"), R.swap(), R.internal(), R.pseudo()],
)
def test_a_notion_is_a_plain_value(notion):
    assert len({notion, notion_from_text(str(notion)), pickle.loads(pickle.dumps(notion))}) == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: R.tracking(-1),
        lambda: R.tracking(1.5),
        lambda: R.budget(-1),
        lambda: R.budget(None),
        lambda: R.switching(True),
        lambda: R.switching(float("inf")),
    ],
)
def test_a_bad_parameter(make):
    with pytest.raises(mm.InputError, match=r"^(switches|limit|cost) is"):
        make()


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (BIT, {"regret": "external"}, "must be tracking:SWITCHES"),
        (BIT, {"regret": "tracking"}, "must be tracking:SWITCHES"),
        (BIT, {"regret": "swap:1"}, "must be tracking:SWITCHES"),
        (BIT, {"regret": "tracking:1/2"}, "whole number"),
        (BIT, {"regret": "budget:much"}, "not a finite number"),
        (BIT, {"regret": R.swap}, "must be a notion"),
        (BIT, {"regret": True}, "must be a notion"),
        (ABSTAIN, {"regret": "swap"}, "must hold them all"),
        (ABSTAIN, {"regret": "internal"}, "must hold them all"),
        (mm.Problem([[-1, 0]]), {"regret": "budget:1"}, "losses of at least 0"),
        (mm.Problem([[-1, 0]], gains=True), {"regret": "budget:1"}, "not gains"),
        (P.log_loss(), {"regret": "pseudo"}, "needs a finite game"),
        (P.thresholds(2), {"regret": "switching:1"}, "to_table"),
        (P.thresholds(2), {"regret": "tracking:1", "realizable": True}, "usual regret only"),
        (P.bandit(2), {"regret": "swap"}, "pseudo or a budget under partial feedback"),
        (BIT, {"regret": "swap", "adversary": "stochastic"}, "pseudo against a stochastic"),
    ],
)
def test_combinations_with_no_meaning(game, options, message):
    with pytest.raises(mm.InputError, match=message):
        mm.seq_value(game, 2, **options)


def test_the_regret_against_a_distribution_is_pseudo_regret():
    usual = mm.seq_value(BIT, 2, adversary="stochastic")
    assert mm.seq_value(BIT, 2, adversary="stochastic", regret="pseudo") == usual


@pytest.mark.parametrize(
    "regret", [{"name": "luck"}, {"name": "user"}, {"name": "swap", "parameter": "1"}]
)
def test_a_damaged_notion(regret, tmp_path):
    data = json.loads(saved("state_plays").read_text())
    data["options"]["regret"] = regret
    (tmp_path / "proof.json").write_text(json.dumps(data))
    with pytest.raises(mm.CertificateError, match="damaged"):
        mm.load(tmp_path / "proof.json")


def test_a_saved_table_serves_only_the_games_that_it_covers():
    solution = mm.load(saved("state_plays_user"), check=False)
    notion = solution.options["regret"]
    assert mm.seq_value(solution.problem, 3, regret=notion, tol=0) == solution
    with pytest.raises(mm.InputError, match="does not have the game's decisions"):
        mm.seq_value(UNEVEN, 3, regret=notion)
    clock = mm.seq_value(BIT, 2, regret=R.Regret(0, lambda t, d, z: (F(t), t + 1)))
    with pytest.raises(mm.InputError, match="ends after round 2"):
        mm.seq_value(BIT, 3, regret=clock.options["regret"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"denominator": -1}, "out of range"),
        ({"successor": Integers([[[0, 2], [0, 2]]] * 2)}, "out of range"),
        ({"successor": Integers([[[0, 1], [0, -1]]] * 2)}, "after some decisions only"),
    ],
)
def test_a_damaged_table(change, message):
    notion = mm.load(saved("state_plays_user"), check=False).options["regret"]
    table = dataclasses.replace(notion.transitions, **change)
    with pytest.raises(mm.InputError, match=message):
        mm.seq_value(BIT, 2, regret=dataclasses.replace(notion, transitions=table))
