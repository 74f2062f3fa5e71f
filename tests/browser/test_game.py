"""Whole games in the browser, with each number compared with the library's or the definition."""

import itertools
import random
from fractions import Fraction

import pytest

import minimax as mm
from minimax.base.numbers import rational
from minimax.core.columns import column_names
from minimax.core.labels import label_text
from minimax.core.table import events_shown, is_split
from minimax.learners.names import learner_for
from tests.browser.reading import all_show, shows, shows_rounded

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("no_picture")]

P = mm.problems
WEATHER = mm.Problem(
    [[0, 2, 5], [1, "1/2", 3], [2, 2, 1]],
    decisions=["walk", "umbrella", "taxi"],
    outcomes=["dry", "drizzle", "storm"],
)
PROFITS = mm.Problem([[9, -2.5], [3.5, 4], [7, 1.25]], gains=True, reference=[0, 1])
CLASS = mm.SupervisedProblem([[0, 1, 2], [1, 1, 0], [2, 0, 0], [0, 0, 1]], points=["a", "b", "c"])
SKEWED = mm.Problem([[0, 3], [1, 0]])

# Each game's problem, horizon, options and added learners.
GAMES = {
    "table": (WEATHER, 5, {}, ["hedge", "follow_the_leader"]),
    "gains": (PROFITS, 4, {}, []),
    "long entries": (mm.Problem([[0, 0.123456789], [0.987654321, 0]]), 4, {}, []),
    "deterministic": (WEATHER, 4, {"randomized": False}, []),
    "capped": (P.prediction(), 24, {"tol": 0.01}, []),
    "class": (CLASS, 3, {}, []),
    "realizable class": (P.thresholds(4), 4, {"realizable": True}, ["halving"]),
    "deterministic class": (CLASS, 3, {"randomized": False, "realizable": True}, []),
    "proper class": (P.thresholds(2, proper=True), 3, {}, []),
    "all functions": (P.all_functions(3), 3, {}, []),
    "bandit": (P.bandit(2), 4, {}, ["exp3"]),
    "oblivious bandit": (P.bandit(2), 3, {"adversary": "oblivious"}, []),
    "bandit with a memory": (P.apple_tasting(), 6, {"regret": "pseudo", "tol": 0.02}, []),
    "stochastic": (P.apple_tasting(), 3, {"adversary": "stochastic", "tol": 1e-2}, []),
    "class with feedback": (CLASS.with_feedback("bandit"), 2, {"realizable": True}, ["halving"]),
    "swap": (SKEWED, 5, {"regret": "swap"}, ["hedge"]),
    "tracking": (SKEWED, 5, {"regret": "tracking:1"}, []),
    "budget that ends the game": (SKEWED, 6, {"regret": "budget:1"}, []),
    "oblivious switching": (SKEWED, 3, {"regret": "switching:1/2", "adversary": "oblivious"}, []),
}


class Game:
    """A game as the library and the definitions have it. A move is an action and an outcome."""

    def __init__(self, solution, added):
        self.solution, self.problem = solution, solution.problem
        problem = self.problem
        self.is_split = is_split(problem)
        self.table = problem if isinstance(problem, mm.Problem) else problem.to_table()
        self.sign = -1 if self.table.gains else 1
        self.actions = problem.outcomes if self.is_split else problem.decisions
        self.regret = solution.options.get("regret")
        self.added = [learner_for(name, problem, solution.n) for name in added]

    def loss(self, a, z):
        if not self.is_split:
            return self.table.loss[a][z]
        k = len(self.problem.labels)
        return self.problem.loss[a % k][z % k]

    def totals(self, moves):
        rows = [self.table.loss[self.table.decisions.index(f)] for f in self.comparators]
        return [sum(row[z] for _, z in moves) for row in rows]

    @property
    def comparators(self):
        return self.problem.hypotheses if self.is_split else self.table.reference

    def regret_after(self, moves):
        name, each = self.regret and self.regret.name, range(len(self.actions))
        paid, best = sum(self.loss(a, z) for a, z in moves), min(self.totals(moves))
        if name == "switching":
            switches = sum(a != b for (a, _), (b, _) in itertools.pairwise(moves))
            paid += self.regret.parameter * switches
        if name == "swap":
            best = sum(
                min(sum(self.loss(e, z) for a, z in moves if a == d) for e in each) for d in each
            )
        if name == "tracking":
            cuts = range(len(moves) + 1)
            best = min(min(self.totals(moves[:t])) + min(self.totals(moves[t:])) for t in cuts)
        return paid - best

    def pairs(self, moves):
        pairs = [(self.actions[a], self.problem.outcomes[z]) for a, z in moves]
        if self.is_split and not self.problem.feedback:
            return [z for _, z in pairs]
        return pairs

    def seen(self, moves, with_decisions=True):
        if self.problem.feedback:
            return [events_shown(self.problem)[a][z] for a, z in moves]
        if with_decisions and self.regret and not self.regret.ignores_decisions:
            return self.pairs(moves)
        return [self.problem.outcomes[z] for _, z in moves]

    def flat(self, play):
        return list(itertools.chain(*play)) if self.is_split else list(play)

    def moves(self, page):
        """The rounds that the page lists, which must show the outcomes."""
        header, *rows = page.get("rounds", [[]])
        moves = []
        for row in (dict(zip(header, row)) for row in reversed(rows)):
            if self.is_split:
                pairs = [(label_text(x), label_text(y)) for x, y in self.actions]
                move = [pairs.index((row["Point"], row[key])) for key in ("Prediction", "Label")]
            else:
                names = column_names(self.actions), column_names(self.problem.outcomes)
                move = names[0].index(row["Decision"]), names[1].index(row["Outcome"])
            moves.append(tuple(move))
            assert shows(row.get("Loss") or row["Gain"], self.sign * self.loss(*move))
            assert shows(row["Regret"], self.regret_after(moves))
            if self.problem.feedback:
                _, signal = self.seen(moves)[-1]
                assert row["Signal"] == ("nothing" if signal is None else label_text(signal))
        return moves

    def check_totals(self, page, moves):
        assert shows(page["tally"][0], self.regret_after(moves))
        paid = sum(self.loss(*move) for move in moves)
        assert all_show(page["seats"][1][1:3], [self.sign * paid, self.regret_after(moves)])
        totals = [self.sign * total for total in self.totals(moves)]
        assert all_show([row[1] for row in page["comparators"][1:]], totals)
        if self.problem.feedback or self.regret is not None:
            return
        learners = [self.solution.learner, *self.added]
        for row, learner in zip(page["seats"][-len(learners) :], learners):
            mean = -min(self.totals(moves))
            for t, (_, z) in enumerate(moves):
                play = self.flat(learner(self.seen(moves[:t])))
                mean += sum(Fraction(play[a]) * self.loss(a, z) for a in self.offered(z))
            assert shows_rounded(row[3], mean, 1)
            regret = self.sign * Fraction(row[1]) - min(self.totals(moves))
            assert abs(Fraction(row[2]) - regret) < 1e-5

    def offered(self, z):
        """The actions that can meet an outcome."""
        if not self.is_split:
            return range(len(self.actions))
        return [a for a, (x, _) in enumerate(self.actions) if x == self.problem.outcomes[z][0]]

    def check_to_come(self, page, moves):
        is_oblivious = self.solution.options["adversary"] == "oblivious"
        if self.problem.feedback or is_oblivious or not page["moves"]:
            assert len(page["tally"]) == 1
            return
        value, text = self.solution.value(self.seen(moves)), page["tally"][1]
        if value.exact is not None:
            assert shows(text, value.exact)
        elif " to " in text:
            low, high = map(Fraction, text.split(" to "))
            assert low <= value.upper and value.lower <= high
        else:  # under a cap on the gaps, the page's interval may be the narrower one
            assert shows(text, min(max(Fraction(text), value.lower), value.upper))

    def check_learners(self, page, moves, actions):
        _, *rows = page["learners"]
        learners = [self.solution.learner, *self.added]
        if self.problem.feedback:  # an added learner has seen its own draws, which are not listed
            learners = learners[: 1 if moves else None]
        for column, learner in enumerate(learners, 1):
            play = self.flat(learner(self.seen(moves, with_decisions=column == 1)))
            assert all_show(
                [row[column] for row in rows], [rational(play[a], "a chance") for a in actions]
            )

    def adversary(self, moves, action):
        """The chance of each outcome, or for a class the deterministic adversary's choices."""
        if self.solution.prior is not None:
            masses = [(weight, p) for weight, p in self.solution.prior]
            for _, z in moves:
                masses = [(mass * p[z], p) for mass, p in masses]
            return [sum(m * p[z] for m, p in masses) for z in range(len(self.problem.outcomes))]
        if self.solution.options["randomized"]:
            return self.solution.adversary(self.pairs(moves))
        return self.solution.adversary(self.pairs(moves), self.actions[action])

    def check_adversary(self, page, moves):
        _, *rows = page["opponent"]
        if self.solution.options["randomized"]:
            assert all_show([row[1] for row in rows], filter(None, self.adversary(moves, None)))
        elif not self.is_split:
            replies = [self.adversary(moves, a).index(1) for a in page["moves"]]
            assert [row[1] for row in rows] == [self.problem.outcomes[z] for z in replies]


def play_as_adversary(reader, game, rng):
    reader.press("[value=adversary]")
    while True:
        page = reader.read()
        moves = game.moves(page)
        game.check_totals(page, moves)
        game.check_to_come(page, moves)
        if not page["moves"]:
            break
        game.check_learners(page, moves, range(len(game.actions)))
        chosen = rng.choice(page["moves"])
        reader.press(f'#moves [value="{chosen}"]')
    for t, (action, _) in enumerate(moves):
        assert game.flat(game.solution.learner(game.seen(moves[:t])))[action] > 0
    return moves


def play_as_learner(reader, game, rng):
    reader.press("[value=learner]")
    chosen = []
    while (page := reader.read())["moves"]:
        if game.problem.feedback:
            assert set(page) == {"moves", "value", "tally"} | ({"rounds"} if chosen else set())
            assert page["tally"] == []
            assert set(page.get("rounds", [[]])[0]) <= {
                "Round",
                "Point",
                "Decision",
                "Prediction",
                "Signal",
            }
        else:
            moves = game.moves(page)
            game.check_totals(page, moves)
            game.check_to_come(page, moves)
            game.check_adversary(page, moves)
            if game.regret is None or game.regret.ignores_decisions:
                game.check_learners(page, moves, page["moves"])
        chosen.append(rng.choice(page["moves"]))
        reader.press(f'#moves [value="{chosen[-1]}"]')
    moves = game.moves(page)
    game.check_totals(page, moves)
    assert [action for action, _ in moves] == chosen
    if game.solution.options["randomized"]:
        assert all(game.adversary(moves[:t], a)[z] > 0 for t, (a, z) in enumerate(moves))
    else:  # there is no luck, so nobody does better than the value
        assert game.regret_after(moves) >= game.solution.total
    return moves


@pytest.mark.parametrize("name", GAMES)
def test_whole_games_on_both_sides(name, reader):
    problem, n, options, added = GAMES[name]
    solution = mm.seq_value(problem, n, **options)
    game, rng = Game(solution, added), random.Random(name)
    reader.open(solution, learners=added)
    if solution.exact is not None:
        figures = [text.partition(" (")[0] for text in reader.read()["value"]]
        assert all_show(figures, [solution.total.exact, solution.exact])
    else:
        assert reader.read()["value"] == [str(solution.total), str(solution)]
    for play in play_as_learner, play_as_adversary:
        moves = play(reader, game, rng)
        assert len(moves) == n or "budget" in name


def test_a_deterministic_bandit_is_played_only_as_the_adversary(reader):
    solution = mm.seq_value(P.bandit(2), 3, randomized=False)
    tab = reader.open(solution)
    assert tab.locator("[name=side]").count() == 1
    assert len(play_as_adversary(reader, Game(solution, []), random.Random(0))) == 3


def test_a_huge_row_does_not_hide_a_small_regret(reader):
    reader.open(mm.seq_value(mm.Problem([[0, 1], [1, 0], [10**20, 10**20]]), 1))
    reader.press("[value=adversary]")
    reader.press("#moves button")
    assert reader.read()["seats"][1][3] == "0.5000"


def test_a_budget_ends_the_game_when_no_outcome_is_allowed(reader):
    reader.open(mm.seq_value(P.prediction(), 9, regret="budget:1"))
    reader.press("[value=adversary]")
    for outcome in 0, 1, 0:
        reader.press(f'#moves [value="{outcome}"]')
    assert reader.read()["moves"] == [0]
    tab = reader.open(mm.seq_value(mm.Problem([[1, 2], [2, 1]]), 9, regret="budget:1"))
    reader.press("#moves button")
    assert tab.inner_text("#prompt") == "No outcome is allowed, so the game is over."


def test_only_realizable_labels_are_offered(reader):
    reader.open(mm.seq_value(P.thresholds(3), 3, realizable=True))
    reader.press("[value=adversary]")
    reader.press('#moves [value="3"]')  # the middle point has the label 1, and so the last one too
    assert reader.read()["moves"] == [0, 1, 3, 5]


def test_a_learner_with_partial_feedback_is_not_told_the_outcome(reader):
    game = mm.Problem(
        [[0, 1], [1, 0]], outcomes=["sound", "rotten"], feedback=[["-", "-"], ["yum", "yuck"]]
    )
    tab = reader.open(mm.seq_value(game, 3))
    for _ in range(3):
        assert not {"sound", "rotten"} & set(tab.inner_text("#play").replace(".", " ").split())
        tab.click('#moves [value="1"]')
    assert {"sound", "rotten"} & set(tab.inner_text("#play").split())


def test_an_added_bandit_learner_reads_its_own_signals(reader):
    bandit = P.bandit(2)
    reader.open(mm.seq_value(bandit, 3), learners=["exp3:1"])
    reader.press("[value=adversary]")
    reader.press('#moves [value="1"]')  # only the second arm loses, so the loss tells the arm
    page = reader.read()
    arm = int(page["seats"][2][1])
    play = mm.learners.exp3(bandit, 1)([(arm, arm)])
    assert all_show([row[2] for row in page["learners"][1:]], map(Fraction, play))


def test_the_opponent_draws_by_its_chances(reader):
    tab = reader.open(mm.seq_value(SKEWED, 1))
    play = """() => Array.from({ length: 400 }, () => {
      document.getElementById("restart").click();
      document.querySelector("#moves button").click();
      return Number(document.getElementById("rounds").rows[1].cells[2].textContent);
    })"""
    assert 75 <= sum(tab.evaluate(play)) <= 125  # the second outcome has the chance 1/4


def test_undo_and_restart_by_keyboard(reader):
    tab = reader.open(mm.seq_value(WEATHER, 3))
    pages = [reader.read()]
    tab.focus("#restart")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Tab")
    for _ in range(3):  # the focus stays on the second decision
        tab.keyboard.press("Enter")
        pages.append(reader.read())
    assert [row[1] for row in pages[-1]["rounds"][1:]] == ["umbrella"] * 3
    tab.keyboard.press("Shift+Tab")
    tab.keyboard.press("Shift+Tab")
    for page in reversed(pages[1:-1]):
        tab.keyboard.press("Space")
        assert reader.read() == page
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert reader.read() == pages[0]
    tab.focus("[value=learner]")
    tab.keyboard.press("ArrowRight")
    assert tab.inner_text("#prompt") == "Round 1 of 3. Choose an outcome."
