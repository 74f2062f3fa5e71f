import itertools
import pickle
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.core.regrets import user
from minimax.numerics.machines.machine import machine_of
from tests.naive import BIT

Regret = mm.regrets.Regret


def errors(state, d, z):
    return int(d != z), state


def counting(answer):
    calls = itertools.count()
    return lambda state, d, z: answer(next(calls))


def test_step_gets_labels_and_may_return_any_number():
    game = mm.Problem([[0, 0], [0, 0]], decisions=["a", "b"], outcomes=["x", "y"])
    table = {("a", "x"): 0, ("a", "y"): 0.3, ("b", "x"): "1/10", ("b", "y"): False}
    regret = Regret(None, lambda state, d, z: [table[d, z], state])
    assert mm.seq_value(game, 2, regret=regret, tol=0) == F(3, 40)


@pytest.mark.parametrize(
    ("start", "step", "message"),
    [([], errors, "hashable"), (0, 3, "must be a function"), (0, len, "must be a function")],
)
def test_bad_arguments(start, step, message):
    with pytest.raises(mm.InputError, match=message):
        Regret(start, step)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda state, d, z: 1, r"step\(0, 0, 0\) returned 1. It must return"),
        (lambda state, d, z: (1, [state]), "must be hashable"),
        (lambda state, d, z: (float("nan"), state), "The increase"),
        (lambda state, d, z: (1, state) if d == z else None, "may not depend on the decision"),
        (lambda state, d, z: (1, object()), "two different answers"),
        (counting(lambda calls: (calls % 2, 0)), "two different answers"),
        (counting(lambda calls: (0, calls)), "two different answers"),
        (counting(lambda calls: (0, 1) if calls < 18 else None), "two different answers"),
    ],
)
def test_a_step_that_breaks_a_rule(step, message):
    with pytest.raises(mm.InputError, match=message):
        mm.seq_value(BIT, 3, regret=Regret(0, step))


def test_an_error_in_step_is_the_users_own():
    with pytest.raises(ZeroDivisionError):
        mm.seq_value(BIT, 3, regret=Regret(0, lambda state, d, z: (1 / state, state)))


def test_states_that_outgrow_the_limits(monkeypatch):
    history = Regret((), lambda state, d, z: (0, (*state, d, z)))
    with pytest.raises(mm.LimitError, match="memory_limit"):
        mm.seq_value(BIT, 50, regret=history, memory_limit=1e5)
    monkeypatch.setattr(user, "MOST_MOVES", 1000)
    with pytest.raises(mm.LimitError, match="fewer states"):
        mm.seq_value(BIT, 50, regret=history)
    monkeypatch.setattr(user, "MOST_ENDLESS_MOVES", 100)
    with pytest.raises(mm.LimitError, match="finitely many reachable states"):
        mm.geometric_value(BIT, "1/2", regret=Regret(0, lambda t, d, z: (0, t + 1)))


@pytest.mark.parametrize(
    ("step", "shared"),
    [
        (lambda t, d, z: None if t == z == 0 else (d * z + t, t + 1), True),
        (lambda t, d, z: (d * z * t, t + 1), False),
        (lambda t, d, z: (0, d), False),
    ],
)
def test_whether_states_share_a_matrix_is_read_from_the_table(step, shared):
    notion = Regret(0, step).settled(BIT, 3, Budget())
    machine = machine_of(BIT, notion, 3, Budget())
    assert machine.shared == shared
    assert [machine.move(1, d, 1)[0] for d in (0, 1)] == [step(1, d, 1)[0] for d in (0, 1)]


def test_a_step_is_compared_with_a_certificate(tmp_path):
    mm.seq_value(BIT, 3, regret=Regret(0, errors)).save(tmp_path / "proof.json")
    solution = mm.verify(tmp_path / "proof.json")
    assert Regret(False, lambda odd, d, z: (abs(d - z), not odd)).matches(solution)
    assert not Regret(0, lambda t, d, z: (abs(d - z) + t // 2, t + 1)).matches(solution)
    assert not Regret(0, lambda t, d, z: None if z else (d, t)).matches(solution)
    assert not Regret(0, errors).matches(mm.seq_value(BIT, 3))
    with pytest.raises(mm.InputError, match="must be a Solution"):
        Regret(0, errors).matches("proof.json")


def test_states_that_never_repeat_are_compared_for_the_solutions_rounds():
    solution = mm.seq_value(BIT, 3, regret=Regret(0, errors))
    assert Regret(0, lambda t, d, z: (abs(d - z) + t // 3, t + 1)).matches(solution)


def test_two_regrets_never_share_the_rows_of_a_sweep(tmp_path):
    def values(regret):
        rows = mm.sweep([BIT], [1, 2], regret=regret, tol=0, output=tmp_path / "rows.csv")
        return [row["exact"] for row in rows]

    assert values(Regret(0, lambda t, d, z: (t, t + 1))) == ["0", "1/2"]
    assert values(Regret(0, lambda t, d, z: (2 * t, t + 1))) == ["0", "1"]
    assert values("tracking:0") == ["1/2", "1/4"]
    assert values("tracking:1") == ["1/2", "1/2"]


def test_a_regret_can_go_to_another_process():
    copy = pickle.loads(pickle.dumps(Regret(0, errors)))
    assert mm.seq_value(BIT, 2, regret=copy, tol=0) == F(1, 2)
