import multiprocessing
import os
import shutil
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster

import minimax as mm
from minimax import sweeps
from minimax.cli import main
from minimax.core.interval import Interval
from tests import naive

GAMES = {
    "=uneven": naive.UNEVEN,
    "bandit": mm.problems.bandit(2),
    "class": mm.problems.all_functions(2),
}


def values(rows):
    return [(row["problem"], row["n"], row["status"], row["lower"], row["upper"]) for row in rows]


def test_shared_passes_give_what_single_calls_give():
    rows = mm.sweep(GAMES, [4, 1, 3])
    assert [F(row["exact"]) for row in rows] == [
        mm.seq_value(game, n).exact for game in GAMES.values() for n in (4, 1, 3)
    ]
    assert pd.DataFrame(rows).groupby("problem")["value"].max()["bandit"] == 0.5
    for row in mm.sweep(["experts:3"], [1, 7, 100], tol=1e-5):
        exact = mm.seq_value(mm.problems.experts(3), row["n"]).exact
        assert F(row["lower"]) <= exact <= F(row["upper"]) <= F(row["lower"]) + F(1, 10**5)


def test_a_limit_or_a_failure_becomes_a_row(monkeypatch):
    rows = mm.sweep(["experts:5", "bandit:3"], [2, 5000])
    assert [row["status"] for row in rows] == ["ok", "limit"] * 2 and "memory_limit" in rows[1][
        "reason"
    ]
    monkeypatch.setattr(sweeps.dispatch, "answer", lambda *_: 1 / 0)
    assert (
        mm.sweep(["experts:2"], [1], kind="iid")[0]["reason"]
        == "ZeroDivisionError: division by zero"
    )


def test_a_rerun_resumes(tmp_path, monkeypatch):
    path = tmp_path / "rows.csv"
    first = mm.sweep(GAMES, [1, 2], output=path)
    path.write_bytes(path.read_bytes()[:-9])  # cut off while it wrote the last row
    jobs, run = [], sweeps._run
    monkeypatch.setattr(
        sweeps, "_run", lambda job: jobs.append((job.name, len(job.questions))) or run(job)
    )
    again = mm.sweep(GAMES, [1, 2], output=path)
    assert jobs == [("class", 1)] and again[:5] == first[:5] and values(again) == values(first)
    assert mm.sweep({"bandit": naive.LOPSIDED}, [1], output=path)[0]["exact"] == "3/4"
    assert len(pd.read_csv(path)) == 7


def test_another_file_is_not_overwritten(tmp_path):
    (path := tmp_path / "mine.csv").write_text("a,b\n1,2\n")
    with pytest.raises(mm.InputError, match="Cannot resume"):
        mm.sweep(GAMES, [1], output=path)
    assert path.read_text() == "a,b\n1,2\n"


def test_local_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert values(mm.sweep(GAMES, [1, 2], executor=pool)) == values(mm.sweep(GAMES, [1, 2]))


def test_a_dask_cluster_that_loses_a_worker(tmp_path, capsys):
    games, path = (
        {str(seed): naive.random_game(seed, signals=2) for seed in range(12)},
        tmp_path / "rows.csv",
    )
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor(1) as background,
    ):
        victim = min(client.run(os.getpid).values())
        running = background.submit(
            mm.sweep, games, [3, 4], executor=client.get_executor(), output=path
        )
        while not running.done() and not (path.exists() and len(path.read_text().splitlines()) > 1):
            time.sleep(0.005)
        assert not running.done()
        os.kill(victim, signal.SIGKILL)
        rows = running.result(timeout=200)
        assert (
            main(["sweep", "experts:3", "-n", "2", "--scheduler", cluster.scheduler_address]) == 0
        )
        with pytest.raises(mm.InputError, match="get_executor"):
            mm.sweep(games, [1], executor=client)
    assert values(rows) == values(mm.sweep(games, [3, 4]))
    assert len(pd.read_csv(path)) == 24 and "5/12" in capsys.readouterr().out


def forbid_work(monkeypatch):
    monkeypatch.setattr(sweeps, "_run", lambda job: pytest.fail(f"{job.name} was run again"))


def test_a_file_of_the_first_release_resumes(tmp_path, monkeypatch):
    written = Path(__file__).parent / "data" / "released_sweep.csv"
    path = shutil.copy(written, tmp_path / "rows.csv")
    forbid_work(monkeypatch)
    mine = mm.Problem(
        [[0, 3], [1, 0], ["1/2", 2]], decisions=["a", ("b", 1), "ε"], reference=["a", "ε"]
    )
    named = {"=mine": mine, "bandit": mm.problems.bandit(2), "class": mm.problems.thresholds(2)}
    rows = [
        *mm.sweep(named, [1, 2], output=path),
        *mm.sweep(["experts:3", "all_functions:2"], [2], tol=1e-6, randomized=False, output=path),
        *mm.sweep([mine], [1], kind="iid", distributions=[["1/2", "1/2"], [1, 0]], output=path),
        *mm.sweep(["thresholds:2"], [1], kind="pac", epsilon="1/4", output=path),
        *mm.sweep(["square_loss"], [1], output=path),
    ]
    assert [row["status"] for row in rows] == ["ok"] * 11
    assert (rows[1]["problem"], rows[1]["exact"]) == ("=mine", "5/32")
    assert path.read_text().splitlines() == written.read_text().splitlines()


def versions(path):
    frame = pd.read_csv(path, dtype=str)
    return list(zip(frame["options"].str.removeprefix("adaptive adversary"), frame["exact"]))


def test_the_rows_of_a_table_that_changed_are_told_apart_and_kept(tmp_path, monkeypatch):
    path = tmp_path / "rows.csv"

    def run(entry):
        return mm.sweep({"game": mm.Problem([[0, entry], [1, 0]])}, [1], output=path)[0]

    assert [run(entry)["exact"] for entry in (1, 2, 3)] == ["1/2", "2/3", "3/4"]
    first, second, third = (f", earlier version {number}" for number in (1, 2, 3))
    assert versions(path) == [(first, "1/2"), (second, "2/3"), ("", "3/4")]
    forbid_work(monkeypatch)
    assert (run(1)["options"], run(1)["exact"]) == ("adaptive adversary", "1/2")
    assert versions(path) == [("", "1/2"), (second, "2/3"), (third, "3/4")]


def test_a_built_in_learner_is_known_by_its_name_and_parameters(tmp_path, monkeypatch):
    def run(learner, output=tmp_path / "rows.csv"):
        return values(mm.sweep("experts:2", [1, 4], learners={"H": learner}, output=output))

    fresh = {name: run(name, None) for name in ("hedge:0.1", "hedge:5", "follow_the_leader")}
    assert all(run(name) == rows for name, rows in fresh.items())
    forbid_work(monkeypatch)
    assert all(run(name) == rows for name, rows in fresh.items())


@pytest.mark.parametrize("own", ["learner", "regret"])
def test_a_row_of_the_users_code_is_computed_again(own, tmp_path):
    path, setting = tmp_path / "rows.csv", {}

    def learner(history):  # the two settings agree in the first round
        return (setting["now"], 1 - setting["now"]) if history else (F(1, 2), F(1, 2))

    def step(state, decision, outcome):
        return setting["now"] * (decision ^ outcome), state

    keywords = {
        "learner": {"learners": {"mine": lambda problem, n: learner}},
        "regret": {"regret": mm.regrets.Regret(0, step)},
    }[own]
    seen = []
    for setting["now"] in (F(1, 2), 1, 1):
        rows = mm.sweep([naive.BIT], [1, 2], output=path, **keywords)
        assert values(rows) == values(mm.sweep([naive.BIT], [1, 2], **keywords))
        seen.append(rows[-1]["lower"])
    assert seen[0] != seen[1]
    # The first run is kept, and the second is not, since the third repeats it.
    earlier = pd.read_csv(path, dtype=str).query("options.str.contains('earlier')")
    assert list(earlier["n"]) == ["1", "2"] and earlier["lower"].iloc[-1] == seen[0]


@pytest.mark.parametrize(
    ("tol", "slack", "is_reused"),
    [(None, "1e-6", True), (None, "1e-2", False), ("1e-2", "1e-2", True)],
    ids=["narrow enough", "too wide for a default", "as wide as asked"],
)
def test_a_saved_row_is_reused_if_a_call_could_return_its_width(tol, slack, is_reused, tmp_path):
    path = tmp_path / "rows.csv"
    mm.sweep("prediction", [3], kind="iid", tol=tol, output=path)
    frame = pd.read_csv(path, dtype=str)
    frame["upper"] = upper = str(F(frame["lower"][0]) + F(slack))
    frame.to_csv(path, index=False)
    (row,) = mm.sweep("prediction", [3], kind="iid", tol=tol, output=path)
    assert (row["upper"] == upper) == is_reused
    assert list(pd.read_csv(path, dtype=str)["upper"]) == [row["upper"]]


def test_gains_do_not_resume_from_the_losses_of_the_same_table(tmp_path):
    table, path = [[0, 3, 1], [1, 0, 1], [2, 2, 0]], tmp_path / "rows.csv"
    for gains in (False, True):
        game = mm.Problem(table, gains=gains)
        (row,) = mm.sweep({"game": game}, [1], output=path)
        assert F(row["exact"]) == mm.seq_value(game, 1).exact
    assert pd.read_csv(path)["exact"].nunique() == 2


def test_totals_are_returned_and_the_file_stays_per_round(tmp_path, monkeypatch):
    path = tmp_path / "rows.csv"
    totals = mm.sweep(["experts:2"], [3, 4], scale="total", output=path)
    assert [(row["exact"], row["scale"]) for row in totals] == [("3/4", "total")] * 2
    assert list(pd.read_csv(path)["exact"]) == ["1/4", "3/16"]
    forbid_work(monkeypatch)
    assert mm.sweep(["experts:2"], [4], scale="sqrt", output=path)[0]["exact"] == "3/8"
    assert mm.sweep(["experts:2"], [4], output=path)[0]["exact"] == "3/16"


def test_the_work_on_refused_horizons_is_linear(monkeypatch):
    """Counted in the hashes of a job's key, which every look-up of a row takes."""
    hashes = []

    class CountedKey(str):
        def __hash__(self):
            hashes.append(1)
            return super().__hash__()

    monkeypatch.setattr(sweeps, "_key", lambda *_: CountedKey("k"))
    rows = mm.sweep(["bandit:3"], range(5000, 5200))
    assert {row["status"] for row in rows} == {"limit"}
    assert 200 <= len(hashes) <= 10 * 200


def test_the_first_refused_horizon_of_a_shared_pass_is_found_by_bisection(monkeypatch):
    passes, real = [], sweeps._run

    def run(job):
        passes.append(job)
        if job.questions[-1].n > 6:
            return job.failed(mm.LimitError("too large"))
        return real(job)

    monkeypatch.setattr(sweeps, "_run", run)
    rows = mm.sweep([naive.UNEVEN], range(1, 1025))
    assert [F(row["exact"]) for row in rows[:6]] == [
        mm.seq_value(naive.UNEVEN, n).exact for n in range(1, 7)
    ]
    assert [row["status"] for row in rows[6:]] == ["limit"] * 1018
    assert rows[6]["reason"] == "LimitError: too large"
    assert rows[7]["reason"] == "Not tried, since n = 7 hit a limit. LimitError: too large"
    assert len(passes) <= 21


def test_another_failure_of_a_shared_pass_costs_only_its_own_horizon(monkeypatch):
    real = sweeps._run

    def run(job):
        if any(question.n == 2 for question in job.questions):
            return job.failed(RuntimeError("the worker died"))
        return real(job)

    monkeypatch.setattr(sweeps, "_run", run)
    rows = mm.sweep([naive.BIT], range(1, 6))
    assert [row["status"] for row in rows] == ["ok", "failed", "ok", "ok", "ok"]


def test_a_limit_keeps_the_interval_that_was_proved(monkeypatch):
    def stop(*_):
        raise mm.LimitError("too slow", Interval(F(1, 3), F(1, 2)))

    monkeypatch.setattr(sweeps.dispatch, "answer", stop)
    assert values(mm.sweep(["prediction"], [3], kind="iid")) == [
        ("prediction", 3, "limit", "1/3", "1/2")
    ]


def test_an_algebraic_value_is_saved_and_resumed(tmp_path, monkeypatch):
    def run(*horizons):
        return mm.sweep("prediction", horizons, kind="iid", tol=0, output=tmp_path / "rows.csv")

    rows = [*run(1), *run(3), *run(0)]
    forbid_work(monkeypatch)
    assert run(1, 3, 0) == rows and rows[1]["algebraic"] == "(6√3 − 9)/16"
    assert r"\sqrt{3}" in mm.to_latex(pd.read_csv(tmp_path / "rows.csv"), wide=True)
    assert "$0.0870$" in mm.to_latex(rows, digits=4)
    assert "sqrt{3}" not in mm.to_latex(rows, scale="total")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"kind": "worst_regret"}, "seq, iid, pac"),
        ({"kind": "bayes"}, "seq, iid, pac, risk"),
        ({"kind": ["seq"]}, "kind is"),
        ({"scale": lambda n: None}, "not a number"),
        ({"scale": "log"}, "per_round, total, sqrt"),
        ({"scale": None}, "per_round, total, sqrt"),
        ({"executor": 4}, "executor is 4"),
        ({"executor": ThreadPoolExecutor}, "executor is"),
        ({"output": 1}, "output is 1"),
        ({"output": "x" * 300}, "Cannot write"),
        ({"epsilon": 1}, "The options of"),
    ],
)
def test_a_wrong_argument_is_refused_before_any_work(arguments, cause, monkeypatch):
    forbid_work(monkeypatch)
    with pytest.raises(mm.InputError, match=cause):
        mm.sweep(["experts:2"], [1], **arguments)
