import pickle
import threading

import pytest

import minimax as mm
from minimax.base import budget as module
from minimax.base.budget import Budget, Limits


def test_real_growth_is_noticed_where_no_estimate_saw_it(monkeypatch):
    sizes = iter([10**9, 10**9 + 2 * 10**8, 10**9 + 3 * 10**8])
    monkeypatch.setattr(module, "_resident", lambda: next(sizes))
    monkeypatch.setattr(module, "_LOOK_EVERY", -1)
    budget = Budget(Limits(memory=2e8))
    budget.check()
    with pytest.raises(mm.LimitError, match="passed memory_limit, which is 200 MB"):
        budget.check()


def test_an_inner_step_ends_with_the_job():
    inner = Budget(Limits(seconds=50, memory=1e9)).within(Limits(seconds=600, memory=5e8))
    assert inner.seconds <= 50 and inner.memory == 5e8


def test_a_native_call_is_cancelled_when_time_is_up():
    cancelled = threading.Event()
    with pytest.raises(mm.LimitError, match="time_limit"):
        Budget(Limits(seconds=1e-9)).wait_for(cancelled.wait, cancelled.set)
    assert cancelled.is_set()


@pytest.mark.parametrize("limit", [0, -1, float("nan"), True, "60"])
def test_a_limit_is_a_positive_number(limit):
    with pytest.raises(mm.InputError, match="time_limit"):
        Limits.read(limit, None)


def test_an_error_keeps_its_keywords_through_a_pickle():
    with pytest.raises(mm.LimitError) as caught:
        Budget(Limits(memory=1)).require(10, "things", 10)
    message = pickle.loads(pickle.dumps(caught.value)).message
    assert message == str(caught.value)
    assert "or raise MEMORY_LIMIT." in message.spelled(lambda keyword: keyword.name.upper())


def test_a_learner_can_print_under_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # the bar takes over the streams only at a terminal

    def learner(history):
        print("thinking")
        return [1, 0]

    mm.worst_regret(mm.problems.prediction(), learner, 1, progress=True)
    assert "thinking" in capsys.readouterr().out
