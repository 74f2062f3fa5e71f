"""What a page holds. The tests in tests/browser play it."""

import json
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import minimax as mm
from minimax.base.budget import Limits
from minimax.page import machines, sample
from tests.samples import SAMPLES, saved

P = mm.problems
SKEWED = mm.Problem([[0, 3], [1, 0]], decisions=["walk", "ride"], outcomes=["dry", "wet"])
# One sample of each kind of question is quick. The others are slow.
QUICK = {"recursion", "equilibrium", "sample", "pac", "scored_sequence", "scored_risk", "bayes"}
QUICK |= {"bayes_rule", "finite_risk", "finite_rule", "forced", "rademacher_tree", "fixed_point"}
QUICK |= {"rate_risk", "convex_recursion", "deficits", "sequence_form_class", "sequence_plays"}


@pytest.fixture(autouse=True)
def without_matplotlib(monkeypatch, request):
    if "picture" not in request.node.name:
        monkeypatch.setitem(sys.modules, "matplotlib.figure", None)


def parsed(solution, **keywords):
    return BeautifulSoup(mm.to_html(solution, **keywords), "html.parser")


def text(page, selector):
    return " ".join(page.select_one(selector).get_text().split())


def rows(page, selector):
    return [[cell.text for cell in row.select("th, td")] for row in page.select(f"{selector} tr")]


def data(page, name):
    return json.loads(page.select_one(f"#{name}-data").string)


def assert_no_dead_end(game):
    """While the referee lets the game go on, each player has a play, whatever the reader does."""
    referee, context_of = game["referee"], {z: own for own, zs in game["contexts"] for z in zs}
    players = [(learner["table"], True) for learner in game["learners"]]
    for table, is_learner in [*players, (game["adversary"], False)]:
        layer = {(referee["start"], table["start"])} if table else set()
        while layer:
            following = set()
            for judged, state in layer:
                known = table["known"][state]
                assert known is not None
                for a, z in ((a, z) for z, actions in context_of.items() for a in actions):
                    event = referee["events"][a][z]
                    is_allowed = referee["known"][judged][1][event] is not None
                    if is_learner:
                        is_played = is_allowed and known[a]
                    else:
                        is_played = known[a if game["seesDecision"] else 0][z]
                        assert is_allowed or not is_played
                    if is_played and (after := referee["next"][judged][event]):
                        following.add((after, table["next"][state][table["events"][a][z]]))
            layer = following


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in SAMPLES],
)
def test_every_solution_has_a_page(name):
    solution = mm.load(saved(name))
    page = parsed(solution)
    assert text(page, "h1").endswith("?")
    assert text(page, "#verdict").startswith("Verified.")
    assert page.select("#strategies table")
    assert "There is no picture." in text(page, "#strategies")
    if solution.kind == "seq" and not isinstance(solution.problem, mm.ConvexProblem):
        assert_no_dead_end(data(page, "game"))
    elif solution._question.takes_sample:
        risk = data(page, "risk")
        assert data(page, "sample")["learners"][0]["plays"]
        assert len(risk["atoms"]) == min(12, len(solution.prior or ()))
    else:
        assert text(page, "#unplayable").startswith("This game cannot be played here. ")
        assert not page.select("script")


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name == "recursion" else pytest.mark.slow) for name in SAMPLES],
)
def test_every_learner_has_a_picture(name):
    has_picture = 'src="data:image/png;base64,iVBOR' in mm.to_html(mm.load(saved(name)))
    assert has_picture != name.startswith("rademacher")


def test_the_opening():
    page = parsed(mm.seq_value(SKEWED, 5))
    assert text(page, "h1").startswith("Over 5 rounds, how small can a learner keep")
    assert rows(page, "#problem") == [["", "dry", "wet"], ["walk", "0", "3"], ["ride", "1", "0"]]
    figures = [number.text for number in page.select("#value dd")]
    assert figures == ["405/256 (1.58203125)", "81/256 (0.31640625)"]


def test_gains_are_shown_as_gains():
    page = parsed(mm.matrix_game([[900, -2.55], [350, "1/3"]], gains=True))
    assert text(page, "h1").startswith(
        "How large can a player who chooses a row keep its expected gain"
    )
    assert rows(page, "#problem")[1:] == [["0", "900", "-2.55"], ["1", "350", "1/3"]]


def test_the_losses_of_a_trial_are_formulas():
    problem = mm.RateProblem([([(0, 1), (0, 0.5)], [[0, 1, 0], ["-1/3", -1, 2]])], gains=True)
    page = parsed(mm.minimax_risk(problem, (1, 2)))
    assert text(page, "h1").startswith("After samples of 1 and 2 observations, how large")
    region = "0 ≤ p0 ≤ 1, 0 ≤ p1 ≤ 1/2"
    assert rows(page, "#problem") == [["", region], ["0", "p0"], ["1", "− p0 + 2 p1 − 1/3"]]


def test_an_algebraic_value_keeps_its_form():
    assert text(parsed(mm.iid_value(P.prediction(), 3, tol=0)), "#value dd") == "(6√3 − 9)/16"


def test_a_false_claim_gets_no_page(tmp_path):
    solution = mm.seq_value(SKEWED, 2)
    with pytest.raises(mm.CertificateError):
        mm.to_html(replace(solution, lower=Fraction(1), upper=Fraction(1)), tmp_path / "page.html")
    assert not list(tmp_path.iterdir())


def test_an_unchecked_solution_is_not_called_verified():
    page = mm.to_html(mm.load(saved("recursion"), check=False))
    assert "verified" not in page.lower()
    assert "(unchecked)" in page


@pytest.mark.parametrize("has_proof", [True, False], ids=["check", "proof"])
def test_a_check_that_hits_a_limit_is_not_called_verified(has_proof):
    solution = mm.seq_value(P.experts(3), 6)
    provider = solution._proof if has_proof else solution._provider
    page = parsed(replace(solution, _provider=provider, _limits=Limits(seconds=2e-6)))
    assert text(page, "#verdict").startswith("Unchecked.")
    assert "time_limit" in text(page, "#verdict")


def test_added_learners_are_scored():
    mine = {"Mine": lambda problem, n: mm.learners.follow_the_leader(problem)}
    page = parsed(mm.seq_value(SKEWED, 2), learners=mine)
    worst = mm.worst_regret(SKEWED, "follow_the_leader", 2).total
    assert rows(page, "#scores")[1:] == [["Optimal learner", "9/8"], ["Mine", str(worst)]]
    assert_no_dead_end(data(page, "game"))


def test_a_learner_that_does_not_suit_is_refused():
    with pytest.raises(mm.InputError, match="halving"):
        mm.to_html(mm.seq_value(SKEWED, 2), learners=["halving"])


def test_the_file_holds_the_text(tmp_path):
    path = tmp_path / "page.html"
    page = mm.to_html(mm.seq_value(mm.Problem([[0, 1]], decisions=["é"]), 1), path)
    assert path.read_text(encoding="utf-8") == page


def test_bad_arguments(tmp_path):
    with pytest.raises(mm.InputError, match="one Solution"):
        mm.to_html([mm.seq_value(SKEWED, 1)])
    with pytest.raises(mm.InputError, match="folder does not exist"):
        mm.to_html(mm.seq_value(SKEWED, 1), tmp_path / "missing" / "page.html")


@pytest.mark.parametrize(
    "solve, reason",
    [
        pytest.param(lambda: mm.seq_value(mm.Problem([[1]]), 101), "up to 100 rounds", id="rounds"),
        pytest.param(
            lambda: mm.iid_value(P.all_functions(40), 10), "up to 6,172 samples", id="samples"
        ),
        pytest.param(
            lambda: mm.seq_value(mm.Problem([[0, 10**400], [1, 0]]), 1), "1e150", id="huge losses"
        ),
    ],
)
def test_a_game_that_is_too_large_gets_the_rest_of_its_page(solve, reason):
    page = parsed(solve())
    assert reason in text(page, "#unplayable")
    assert text(page, "#verdict").startswith("Verified.")
    assert not page.select("script")


def test_a_game_that_is_over_at_once():
    page = parsed(mm.seq_value(mm.Problem([[1, 2]]), 2, regret="budget:0"))
    assert text(page, "#unplayable").endswith("No outcome is allowed even in the first round.")


def test_too_many_states(monkeypatch):
    monkeypatch.setattr(machines, "MOST_STATES", 20)
    assert "up to 20 states" in text(parsed(mm.seq_value(P.experts(3), 5)), "#unplayable")
    # A blind learner has at most 15 states, but its adversary also remembers the outcomes.
    page = parsed(mm.seq_value(mm.Problem([[0, 1], [1, 0]], feedback=[[0, 0], [0, 0]]), 4))
    assert [side["value"] for side in page.select("[name=side]")] == ["adversary"]
    assert "You can play only the adversary" in text(page, "#play")


def test_a_learner_with_too_many_samples_is_left_out(monkeypatch):
    monkeypatch.setattr(sample, "MOST_SAMPLES", 5)
    first = {"First": lambda problem, n: lambda seen: [seen[0] == "dry", seen[0] == "wet"]}
    page = parsed(mm.iid_value(SKEWED, 3, tol=1e-3), learners=first)
    assert len(data(page, "sample")["learners"]) == 1
    assert "The learner First is left out" in text(page, "#play")


@pytest.mark.slow
def test_three_experts_for_thirty_rounds_fit_with_a_picture():
    page = mm.to_html(mm.seq_value(P.experts(3), 30))
    assert len(page.encode()) < 2_000_000
    assert_no_dead_end(data(BeautifulSoup(page, "html.parser"), "game"))
