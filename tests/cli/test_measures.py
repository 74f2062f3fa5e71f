from pathlib import Path

import pytest

import minimax as mm


def test_the_chain_of_a_table(run):
    (row,) = run("measures experts:3 -n 4 --json")
    exact = {name: row["values"][name]["exact"] for name in ("Rad^worst", "Rad^seq", "V^seq")}
    assert exact == {"Rad^worst": "1/4", "Rad^seq": "17/64", "V^seq": "9/32"}
    assert list(row["verdicts"].values()) == ["proved"] * 6


def test_a_binary_class_gets_its_own_bounds(run):
    first, second = run("measures thresholds:3 -n 1-2 --tol 1e-3 --radius 0 --json")
    assert [second["values"][name]["exact"] for name in ("growth", "N_0", "cover")] == [
        "3",
        "4",
        "3",
    ]
    assert second["verdicts"]["Rad^seq = V^seq"] == "proved"
    assert "sqrt(Ldim/8n) <= V^seq" in second["verdicts"].keys() - first["verdicts"].keys()
    assert "Rad^seq <= V^seq" in run("measures thresholds:2 --proper -n 1")


def test_the_tables_and_the_picture(run):
    assert "proved at n = 1-2,4" in run("measures umbrella.csv -n 1,2,4 --plot chain.png")
    assert Path("chain.png").read_bytes().startswith(b"\x89PNG")


def test_a_false_value_is_refuted(run, monkeypatch):
    monkeypatch.setattr(mm, "iid_value", lambda game, n, **limits: mm.seq_value(game, 1))
    assert (
        run("measures prediction -n 9 --json", 1)[0]["verdicts"]["V^iid <= 2 Rad^iid"] == "refuted"
    )


def test_a_refused_quantity_leaves_the_others(run, monkeypatch):
    def refused(game, n, **limits):
        raise mm.LimitError("Too large.")

    monkeypatch.setattr(mm, "iid_value", refused)
    assert run("measures prediction -n 1-3", 3).count("Too large") == 1
    assert "undecided at n = 1-3" in run.out and "proved at n = 1-3" in run.out


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("measures bandit:2 -n 1", "full information"),
        ("measures log_loss -n 1", "full information"),
        ("measures prediction -n 0-2", "at least 1"),
    ],
)
def test_what_it_does_not_suit_gets_the_reason(run, line, reason):
    assert reason in run(line, 2)


def test_the_other_dimensions(run):
    assert run("dimensions thresholds:7 --randomized --json")["randomized_littlestone"] == "3/2"
    assert run("dimensions experts:4 --alpha 1 --json") == {"fat": 2, "sequential_fat": 2}
    Path("hexagon.csv").write_text("h,x,y\na,1,2\nb,3,2\nc,3,4\nd,5,4\ne,5,6\nf,1,6\n")
    found = run("dimensions hexagon.csv --json")
    assert (found["natarajan"], found["ds"], found["vc"]) == (1, 2, None)
