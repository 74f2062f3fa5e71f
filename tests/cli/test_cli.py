from pathlib import Path

import pytest

import minimax as mm
from minimax.cli import main
from minimax.cli.commands import COMMANDS


def test_compare(run, capsys):
    rows = run("compare umbrella.csv -n 1-2 --json")
    assert [(row["iid"]["exact"], row["seq"]["exact"], row["verdict"]) for row in rows] == [
        ("1/2", "4/3", "proved"),
        (None, "8/9", "proved"),
    ]
    main(["compare", "umbrella.csv", "-n", "1"])
    out, err = capsys.readouterr()
    assert out.splitlines()[2].split() == ["1", "1/2", "4/3", "proved"]
    assert err.count("\n") == 1 and "3 decisions and 3 outcomes" in err


def test_a_refuted_claim_has_status_1(run, monkeypatch):
    too_large = mm.iid_value(mm.Problem([[0, 99], [99, 0]]), 1)
    monkeypatch.setattr(mm, "iid_value", lambda *_, **__: too_large)
    assert run("compare prediction -n 1 --json", 1)[0]["verdict"] == "refuted"


@pytest.mark.parametrize(
    ("line", "exact"),
    [
        ("seq experts:3 -n 10", "441/2560"),
        ("seq umbrella.csv -n 1 --reference Walk", "0"),
        ("seq umbrella.csv -n 2 --reference walk --reference taxi --memory-limit 1GB", "8/9"),
        ("seq Apple-Tasting -n 3 --adversary oblivious", "5/18"),
        ("seq combinatorial_bandit:2,1 -n 2", "3/8"),
        ("seq contextual_bandit:0;1 -n 2", "3/8"),
        ("seq umbrella.csv -n 1 --feedback umbrella_feedback.csv", "4/3"),
        ("seq thresholds.csv -n 4 --class --realizable --no-randomized", "1/2"),
        ("iid all_functions:6 -n 3", "125/432"),
        ("iid prediction -n 0 --deterministic", "1"),
    ],
)
def test_flags_mirror_the_keywords(run, line, exact):
    assert run(line + " --json") == [
        {"n": int(line.split()[3]), "lower": exact, "upper": exact, "exact": exact}
    ]


def test_the_other_commands(run):
    assert "0.404296" in run("pac thresholds:3 --proper -n 2 --epsilon 1/4 --tol 1e-8")
    assert "0.47000" in run("seq portfolio:2,1/2;1/2,2;1,1 -n 1")
    assert "0.34808" in run("seq linear_classification:1,0;-1/2,3/4;-1/4,-3/4:1,1,1 -n 1")
    assert run("sample-complexity prediction --epsilon 0.05") == "11\n"
    assert run("dimensions thresholds.csv --json") == {
        "vc": 1,
        "shattered": ["low"],
        "littlestone": 2,
    }
    assert "experts:COUNT" in run("problems")
    assert [
        row["exact"]
        for row in run("sweep experts:2 bandit:2 -n 2 --jobs 2 --output rows.csv --json")
    ] == [
        "1/4",
        "3/8",
    ]


def test_files_that_it_writes(run):
    run(
        "seq prediction -n 2,3 --save proof{n}.json --efg game{n}.efg "
        "--csv rows.csv --latex rows.tex --plot values.png"
    )
    assert "V^seq at n = 3, adaptive adversary" in run("verify proof3.json")
    assert Path("values.png").read_bytes()[1:4] == b"PNG" and Path(
        "game2.efg"
    ).read_text().startswith("EFG 2 R")
    assert "1/4" in Path("rows.csv").read_text() and "$1/4$" in Path("rows.tex").read_text()
    Path("proof3.json").write_text(Path("proof3.json").read_text().replace('"1/4"', '"1/5"', 2))
    assert "Upper bound" in run("verify proof3.json", 1)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("seq missing.csv -n 1", 2, "neither a file nor"),
        ("seq experts -n 1", 2, "experts:COUNT"),
        ("seq experts:x -n 1", 2, "count is 'x'"),
        ("seq experts:2 -n 5-1", 2, "rising ranges"),
        ("seq experts:2 -n 0", 2, "at least 1"),
        ("iid prediction -n 1,000", 2, "whole numbers"),
        ("seq umbrella.csv -n 1 --realizable", 2, "--class"),
        ("seq experts:2 -n 1 --tol -1", 2, "tol is"),
        ("seq umbrella.csv -n 1 --reference fly", 2, "'fly'"),
        ("seq experts:2 -n 1-2 --save p.json", 2, "{n}"),
        ("seq umbrella.csv -n 1 --csv umbrella.csv", 2, "overwrite"),
        ("seq experts:2 -n 1 --plot x.doc", 2, ".png"),
        ("seq experts:2 -n 1 --gains", 2, "catalogue"),
        ("seq experts:2 -n 1 --sheet 2", 2, "goes with a file"),
        ("seq thresholds.csv -n 1 --class --gains", 2, "goes with a table"),
        ("seq experts:2 -n 1 --digits 3", 2, "--latex"),
        ("seq experts:2 -n 1 --time-limit 0", 2, "--time-limit is"),
        ("seq experts:2 -n 1 --adversary stochastic --deterministic", 2, "--no-randomized needs"),
        ("pac experts:2 -n 1 --epsilon 0", 2, "not a hypothesis class"),
        ("risk treatment_choice -n 1x2 --scale total", 2, "--scale needs one n"),
        ("sweep experts:2 -n 1 --jobs 0", 2, "--jobs is 0"),
        ("sweep experts:2 -n 1 --kind iid --adversary oblivious", 2, "adversary"),
        ("verify missing.json", 2, "Cannot read"),
        ("verify umbrella.csv", 1, "not a certificate"),
        ("dimensions thresholds:20 --time-limit 1e-9", 3, "--time-limit"),
        ("seq experts:40 -n 1", 3, "limit"),
        ("seq bandit:3 -n 60", 3, "--memory-limit"),
        ("iid experts:6 -n 1000", 3, "histograms"),
        ("seq experts:2 -n 1-999999999999", 3, "limit"),
    ],
)
def test_a_mistake_gets_one_message(run, line, status, cause):
    assert cause in run(line, status).splitlines()[-1]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_is_in_the_manual(name, capsys):
    with pytest.raises(SystemExit) as stop:
        main([name, "--help"])
    assert stop.value.code == 0
    assert "--json" in capsys.readouterr().out
    assert f"`minimax {name}" in (Path(__file__).parents[2] / "docs" / "command.md").read_text()


def test_verify_states_the_exact_epsilon(run):
    epsilon = f"{5 * 10**19 - 1}/{10**20}"
    run(f"pac all_functions:2 -n 1 --epsilon {epsilon} --save proof.json")
    assert f"epsilon = {epsilon}" in run("verify proof.json")
    assert run("verify proof.json --json")["options"]["epsilon"] == epsilon


def test_a_limit_on_verify_refutes_nothing(run):
    run("seq experts:3 -n 5 --save proof.json")
    assert "--time-limit" in run("verify proof.json --time-limit 1e-9", 3)


@pytest.mark.parametrize("command", ["seq", "iid", "compare", "sweep"])
def test_gains_are_losses_with_the_other_sign(run, command):
    Path("costs.csv").write_text("Plan,Low,High\nSmall,-7,-9\nMedium,-4,-14\nLarge,6,-20\n")
    gains = run(f"{command} plans.csv -n 1 --gains")
    assert "as gains" in run.err
    assert gains == run(f"{command} costs.csv -n 1").replace("costs", "plans")
    assert gains != run(f"{command} plans.csv -n 1 --losses")
    assert "--gains" not in run.err
    assert "Say --gains if more is better, or --losses" in run(f"{command} plans.csv -n 1", 2)


def test_a_class_is_read_with_the_flags_of_a_table(run):
    Path("class.txt").write_text("h!a!b!c\nf!0!0!0\ng!0!1!1\nh!1!0!1\ni!1!1!1\n")
    assert run("dimensions class.txt --separator ! --json")["vc"] == 2
    assert run("dimensions class.txt --separator ! --columns b,c --json")["vc"] == 1
    assert run("dimensions class.txt --separator ! --rows f --rows g --json")["vc"] == 1
