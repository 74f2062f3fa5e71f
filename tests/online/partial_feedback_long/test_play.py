import functools
import itertools
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive
from tests.online.partial_feedback_long.reference import engine, worst_pseudo_regret
from tests.online.partial_feedback_long.samples import SAMPLES

TWO = mm.problems.bandit(2)
GAMES = pytest.mark.parametrize(
    "game", [TWO, *(naive.random_game(seed, rows=2 + seed % 2, signals=2) for seed in (0, 4, 5))]
)


def cached(strategy):
    remembered = functools.cache(strategy)
    return lambda history: remembered(tuple(history))


@GAMES
def test_both_players_keep_their_bounds_on_adaptive_regret(game):
    solution = engine(game, 3, gaps=True)
    assert naive.worst_regret(game, 3, cached(solution.learner)) <= solution.total.upper
    assert naive.best_reply(game, 3, cached(solution.adversary)) >= solution.total.lower


def test_an_adversary_that_takes_convexity_cuts_keeps_its_bound():
    solution = engine(TWO, 5, gaps=True)
    assert sum(len(facts.shortcuts.array) for facts in solution._proof.facts.rounds) > 0
    assert naive.best_reply(TWO, 5, cached(solution.adversary)) >= solution.total.lower


@GAMES
@pytest.mark.parametrize("exact", [False, True])
def test_both_players_keep_their_bounds_on_pseudo_regret(game, exact):
    solution = engine(game, 3, gaps=False, slack=1e-2)
    if exact:
        solution = mm.seq_value(game, 3, regret="pseudo", tol=0)
    assert worst_pseudo_regret(game, 3, cached(solution.learner)) <= solution.total.upper
    # The best comparator in hindsight loses no more than the secret one.
    assert naive.best_reply(game, 3, cached(solution.adversary)) >= solution.total.lower


def test_the_learner_plays_as_its_memory_does():
    solution = engine(TWO, 4, gaps=True)
    memory = solution._proof.learner
    events = [(d, signal) for d in range(2) for signal in dict.fromkeys(TWO.feedback[d])]

    def chance(history, decision, t=0, node=0):
        """Of the history's decisions and then this one, summed over all paths of nodes."""
        nodes = memory.rounds[t]
        if t == len(history):
            return F(nodes.plays.exact()[node, decision], memory.scale)
        own = F(nodes.plays.exact()[node, events[history[t]][0]], memory.scale)
        return own * sum(
            F(weight, memory.scale) * chance(history, decision, t + 1, target)
            for source, event, target, weight in nodes.links.exact()
            if (source, event) == (node, history[t])
        )

    for history in itertools.product(range(4), repeat=3):
        joint = [chance(history, d) for d in range(2)]
        play = solution.learner([(TWO.decisions[events[e][0]], events[e][1]) for e in history])
        assert sum(play) == 1 and [p * sum(joint) for p in play] == joint


def test_the_adversary_of_oblivious_regret_ignores_decisions():
    solution = SAMPLES["hidden_state_oblivious"]()
    game = solution.problem
    plays = {solution.adversary([(d, game.outcomes[1])] * 2) for d in game.decisions}
    assert len(plays) == 1
    assert naive.best_reply(game, solution.n, cached(solution.adversary)) >= solution.total.lower


def test_the_table_lists_memory_and_belief_bounds():
    rows = engine(TWO, 3, gaps=False, slack=1e-2).table()
    assert [*dict.fromkeys(row["player"] for row in rows)] == [
        "learner",
        "memory",
        "comparator",
        "adversary",
    ]
    assert rows[0]["state"] == "node=0"


def test_steady_strategies():
    solution = mm.seq_value(TWO, 100, tol=1)
    assert solution.learner([(0, 1)]) == (F(1, 2), F(1, 2))
    assert sum(solution.adversary()) == 1
    assert [row["state"] for row in solution.table()] == ["always", "always"]
    with pytest.raises(mm.InputError, match="history"):
        solution.learner([(7, 7)])
