import minimax as mm

P, L = mm.problems, mm.learners


def test_a_built_in_learner_is_scored_and_saved(run, tmp_path):
    game, path = P.experts(2), tmp_path / "proof.json"
    (row,) = run(f"score experts:2 --learner hedge:1/2 -n 3 --regret swap --save {path} --json")
    expected = mm.worst_regret(game, L.hedge(game, "1/2"), 3, regret="swap")
    assert row["exact"] == str(expected.exact) and mm.verify(path) == expected


def test_a_sample_is_scored_by_its_risk(run):
    assert run("score prediction --learner erm --kind iid -n 1 --json")[0]["exact"] == "1/8"


def test_mistakes_are_named(run):
    assert "thompson_sampling[:PRIOR]" in run("score bandit:2 --learner greedy -n 2", 2)
    assert "--adversary has no meaning" in run(
        "score prediction --learner erm --kind iid --adversary oblivious -n 2", 2
    )


def test_a_sweep_names_its_learners(run):
    lines = run("sweep bandit:2 -n 2 --learner ucb --learner exp3:1").splitlines()
    assert [line.split()[1] for line in lines[2:]] == ["optimal", "ucb", "exp3:1"]


def test_a_mistake_bound(run):
    (row,) = run("score thresholds:7 --learner halving --realizable -n 6 --json")
    assert row["exact"] == "1/2"


def test_the_sample_complexity_of_a_class_needs_its_model(run):
    asked = "sample-complexity thresholds:2 --epsilon 1/4 --delta 1/4"
    assert "Say --realizable for" in run(asked, 2) and "or --agnostic for" in run(asked, 2)
    assert run(f"{asked} --realizable --json") == {"n": 3}
    assert (
        run("sample-complexity thresholds:1 --epsilon 1/4 --delta 1/4 --agnostic --json")["n"] > 1
    )


def test_the_chance_of_failure(run):
    asked = "score thresholds:2 --learner erm --kind pac -n 2"
    (row,) = run(f"{asked} --epsilon 1/3 --json")
    assert row["lower"] == str(mm.pac_value("thresholds:2", 2, "1/3", learner="erm").lower)
    assert "needs --epsilon" in run(asked, 2)
    assert "--epsilon has no meaning" in run("score thresholds:2 --learner erm -n 2 --epsilon 1", 2)
    asked = "sample-complexity all_functions:2 --epsilon 1/4 --delta 1/10 --realizable"
    assert run(f"{asked} --learner erm --json") == {"n": 6}
