import re
from pathlib import Path

import pytest

import minimax as mm


def test_the_chain_of_a_table(run):
    (found,) = run("measures experts:3 -n 4 --json")
    exact = {name: found["values"][name]["exact"] for name in ("Rad^worst", "Rad^seq", "V^seq")}
    assert exact == {"Rad^worst": "1/4", "Rad^seq": "17/64", "V^seq": "9/32"}
    assert list(found["verdicts"].values()) == ["proved"] * 6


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


def row(text, name):
    """The cells of each line of a table that starts with the name."""
    lines = [re.split(r"\s{3,}", line) for line in text.splitlines()]
    return [cell for first, *cells in lines if first == name for cell in cells]


def test_one_table_has_the_values_and_the_verdicts(run):
    text = run("measures experts:2 -n 1-3")
    assert row(text, "n") == ["1", "2", "3"]
    assert row(text, "V^iid") == ["1/8", "1/8", "0.087019"]
    assert row(text, "V^seq <= 2 Rad^seq") == ["proved"] * 3
    assert row(run("measures experts:2 -n 3 --tol 1e-8"), "V^iid")[0].startswith("0.08701905")


def test_many_horizons_go_on_below(run):
    text = run("measures prediction -n 1-9")
    assert row(text, "n") == list("123456789")
    assert text.count("\nV^iid <= V^seq") == 2


def test_the_picture(run):
    run("measures umbrella.csv -n 1,2,4 --plot chain.png")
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
    assert row(run.out, "V^iid <= V^seq") == ["undecided"] * 3
    assert row(run.out, "Rad^worst <= Rad^seq") == ["proved"] * 3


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
