import signal
import subprocess
import sys
import time

import pytest

import minimax as mm
from tests import naive
from tests.naive import BIT, UNEVEN

P = mm.problems


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        *((lambda n=n: mm.seq_value(BIT, n), "n is") for n in (0, -1, 2.0, "3", True, None)),
        *(
            (lambda tol=tol: mm.iid_value(BIT, 1, tol=tol), "tol is")
            for tol in (-1, float("nan"), "x", True)
        ),
        (lambda: mm.iid_value(BIT, -1), "at least 0"),
        (lambda: mm.seq_value([[0, 1]], 1), r"Problem\(table\)"),
        (lambda: mm.seq_value(BIT, 1, adversary="evil"), "adaptive, oblivious, stochastic"),
        (lambda: mm.seq_value(BIT, 1, time_limit=0), "time_limit"),
        (lambda: mm.seq_value(BIT, 1, randomized="no"), "True or False"),
        (lambda: mm.seq_value(BIT, 1, randomized=False, adversary="stochastic"), "or oblivious"),
        (
            lambda: mm.seq_value(BIT, 1, adversary="stochastic", randomized=False),
            "adaptive or oblivious",
        ),
        (lambda: mm.seq_value(BIT, 1, realizable=True), "SupervisedProblem"),
        (
            lambda: mm.iid_value(
                mm.SupervisedProblem([[0]], loss=[[1, 0], [0, 1]]), 1, realizable=True
            ),
            "right label",
        ),
        (lambda: mm.iid_value(BIT, 1, distributions=[(1, 1)]), r"distributions\[0\]"),
        (
            lambda: mm.iid_value(P.thresholds(1), 1, realizable=True, distributions=[(0.5, 0.5)]),
            "not realizable",
        ),
        (lambda: mm.pac_value(BIT, 1, 0.1), "SupervisedProblem"),
        (lambda: mm.sample_complexity(BIT, 0), "above 0"),
        (lambda: mm.worst_risk(BIT, [0.5, 0.5], 1), "function of the history"),
    ],
)
def test_bad_requests(call, cause):
    with pytest.raises(mm.InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: P.experts(40),
        lambda: P.experts(10**9),
        lambda: P.thresholds(10**6),
        lambda: mm.seq_value(BIT, 10**9),
        lambda: mm.seq_value(P.bandit(3), 60),
        lambda: mm.seq_value(P.bandit(3), 60, adversary="oblivious"),
        lambda: mm.seq_value(P.bandit(3), 60, adversary="stochastic"),
        lambda: mm.iid_value(P.experts(6), 1000),
        lambda: mm.seq_value(naive.random_game(0, 8, 8), 200),
        lambda: mm.seq_value(P.experts(5), 5000),
        lambda: mm.seq_value(P.all_functions(200), 300),
        lambda: mm.iid_value(UNEVEN, 9, randomized=False),
        lambda: mm.seq_value(P.linear(range(9)), 500),
        lambda: mm.iid_value(P.brier(9), 500),
        lambda: mm.worst_regret(BIT, lambda history: [1, 0], 60),
        lambda: mm.seq_value(P.experts(4), 40, memory_limit=1e5),
    ],
)
def test_a_job_that_cannot_fit_is_refused_with_its_size(call):
    with pytest.raises(mm.LimitError, match=r"limit is .*[Uu]se "):
        call()


def test_running_out_of_time_on_long_decimals_suggests_a_tolerance():
    game = mm.Problem(
        [[0, 0.123456789012345, 1], [0.987654321098765, 0, 0.3], [0.4, 0.777777777777771, 0]]
    )
    with pytest.raises(mm.LimitError, match="tol") as caught:
        mm.seq_value(game, 150, time_limit=2e-4)
    assert caught.value.partial is None


def test_a_limit_leaves_the_best_proved_solution(monkeypatch):
    from minimax.statistical.iid.restricted_game import Faces

    def too_late(*_, **__):
        raise mm.LimitError("Time is up.")

    monkeypatch.setattr(Faces, "upper", too_late)
    with pytest.raises(mm.LimitError, match="Time is up") as caught:
        mm.iid_value(UNEVEN, 5)
    partial = mm.verify(caught.value.partial)
    assert partial.lower < 0.3145371339 < partial.upper


def test_progress_goes_to_standard_error(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # the bar is drawn only at a terminal
    mm.seq_value(BIT, 5, progress=True)
    out, err = capsys.readouterr()
    assert not out and "V^seq at n = 5" in err


@pytest.mark.parametrize("job", ["experts:5 -n 150", "bandit:2 -n 8 --tol 1e-9"])
def test_ctrl_c_ends_a_long_job(job):
    code = (
        "from minimax.cli import main; import sys; print(flush=True); sys.exit(main(sys.argv[1:]))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, "seq", *job.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as child:
        child.stdout.readline()
        time.sleep(3)
        child.send_signal(signal.SIGINT)
        _, err = child.communicate(timeout=30)
    assert (child.returncode, err) == (130, b"minimax: interrupted.\n")


def test_importing_loads_no_heavy_package():
    heavy = {"cvxpy", "matplotlib", "networkx", "scipy", "highspy"}
    code = f"import sys, minimax.cli; print({heavy} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
        == "set()\n"
    )


def test_a_constant_added_to_a_column_does_not_loosen_the_default_width():
    shifted = mm.Problem([[10**17, 3], [10**17 + 1, 0]])
    found = mm.iid_value(shifted, 5)
    assert naive.near(found, "0.1378643306") and found.upper - found.lower <= 1e-9


def test_a_matrix_game_names_what_it_takes():
    with pytest.raises(mm.InputError, match="a table or a Problem"):
        mm.matrix_game(P.thresholds(2))


def test_a_matrix_game_s_regret_never_drops_a_reference_class():
    with pytest.raises(mm.InputError, match="smaller reference class"):
        mm.matrix_game(mm.Problem([[0, 0], [1, 3], [3, 1]], reference=[1, 2]), regret=True)
