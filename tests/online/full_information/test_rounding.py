"""Each direction of rounding and each allowance, on a grid so coarse that it shows."""

from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.online.full_information import solve, strategies
from minimax.online.full_information.batches import contexts_of
from minimax.online.full_information.check import check
from minimax.online.full_information.floats import FloatPass
from minimax.online.full_information.rounds import IntegerPass
from minimax.online.full_information.states import Layers
from minimax.online.full_information.symmetries import Reduced
from minimax.online.questions import SeqQuestion
from tests.naive import UNEVEN

N = 5
QUESTION = SeqQuestion(UNEVEN, N)
GAME = Reduced.of(QUESTION.table, Budget())
TOTAL = mm.seq_value(UNEVEN, N).total.exact  # the table's unit is 1


def backward(kind, for_learner=True):
    layers = Layers(GAME, [N], None, for_learner, Budget())
    return kind(layers, contexts_of(GAME.table, Budget()), Budget())


def test_a_grid_rounds_against_each_player():
    below, above = (backward(IntegerPass, own).totals([N], True, 3)[N] for own in (False, True))
    assert below < TOTAL < above


def test_the_interval_of_a_grid_holds_both_players_proofs():
    lower, upper = solve._Solver([QUESTION], Budget()).on_grid(None, 3)[N]
    proved = check(QUESTION, strategies.in_integers(QUESTION, GAME, None, 3, Budget()), Budget())
    assert lower <= N * proved[0] and N * proved[1] <= upper
    assert lower <= TOTAL - F(N, 2**3)  # the adversary may lose a whole step in every round


def test_the_errors_of_the_rounds_are_added_upwards(monkeypatch):
    errors = [1.0] + [2.0**-60] * (N - 1)
    each = iter(errors)
    monkeypatch.setattr(FloatPass, "_solve_round", lambda *_: next(each))
    lower, upper = backward(FloatPass).totals([N])[N]
    assert -lower == upper >= sum(map(F, errors)) * GAME.table.largest


def test_floats_leave_room_for_the_grid_of_their_proof(monkeypatch):
    monkeypatch.setattr(FloatPass, "totals", lambda *_: {N: (TOTAL, TOTAL)})
    rough = mm.verify(mm.seq_value(UNEVEN, N, tol=1e-9))
    assert rough.total.lower < TOTAL < rough.total.upper


@pytest.mark.parametrize("bits", [5, 7, 20], ids="{} bits".format)
@pytest.mark.parametrize(
    "loss", [UNEVEN.loss, [[0, 1], [1, 0]], [[0, 9], [1, 0]]], ids=["uneven", "bit", "lopsided"]
)
def test_values_are_moved_by_as_much_as_rounded_plays_fall_short(loss, bits, monkeypatch):
    monkeypatch.setattr(strategies, "_FLOAT_BITS", bits)
    question = SeqQuestion(mm.Problem(loss), 12)
    game = Reduced.of(question.table, Budget())
    proof = strategies.from_floats(question, game, None, (F(-9999), F(9999)), None, Budget())
    lower, upper = check(question, proof, Budget())
    assert lower < mm.seq_value(question.problem, 12).exact < upper
