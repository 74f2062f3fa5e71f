import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.numerics.linear.highs import FloatProgram
from tests import naive
from tests.references import sequence_form

P = mm.problems
TWO, THREE, APPLE = P.bandit(2), P.bandit(3), P.apple_tasting()
BLIND = mm.Problem([[0, 1], [1, 0]], feedback=[[None, None]] * 2)
CYCLE = mm.Problem(naive.CYCLIC.loss, feedback=[["a", "a", "b"], ["b", "a", "a"], ["a", "b", "a"]])
BOTH = pytest.mark.parametrize("adversary", ["oblivious", "adaptive"])


@pytest.mark.parametrize(
    ("game", "adversary", "regrets"),
    [
        (TWO, "oblivious", "1/2 1/2 3/4 33/40 53/56 6845273/6709160"),
        (TWO, "adaptive", "1/2 3/4 9/10 45/41 6376379/4991966 1.43723154"),
        (THREE, "oblivious", "2/3 1 10/9"),
        (THREE, "adaptive", "2/3 13/12 10/7"),
        (APPLE, "oblivious", "1/2 2/3 5/6 56/57 337/300"),
        (APPLE, "adaptive", "1/2 2/3 64/63 931/786"),
        *((BLIND, adversary, "1/2 1 3/2") for adversary in ("oblivious", "adaptive")),
    ],
)
def test_known_regrets(game, adversary, regrets):
    for n, regret in enumerate(regrets.split(), 1):
        total = mm.verify(mm.seq_value(game, n, adversary=adversary)).total
        assert total.lower == total.upper
        assert naive.near(total, regret) if "." in regret else total.exact == F(regret)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("adversary", "regret"), [("oblivious", "1.11564877"), ("adaptive", "1.58449251")]
)
def test_two_arms_for_seven_rounds(adversary, regret):
    assert naive.near(mm.verify(mm.seq_value(TWO, 7, adversary=adversary, tol=1e-9)).total, regret)


@BOTH
@pytest.mark.parametrize(
    ("game", "n"),
    [
        *((naive.random_game(seed, 2 + seed % 2, 3, signals=2), 3) for seed in range(6)),
        (CYCLE, 3),
        (P.combinatorial_bandit(3, 2), 2),
        (P.contextual_bandit([[0, 0], [0, 1], [1, 1]]), 2),
    ],
)
def test_agrees_with_the_unreduced_program(game, n, adversary):
    solution = mm.verify(mm.seq_value(game, n, adversary=adversary))
    assert float(solution.total.exact) == pytest.approx(
        sequence_form(game, n, adversary, merge=False)(), abs=1e-7
    )
    rough = mm.verify(mm.seq_value(game, n, adversary=adversary, tol=1e-9))
    assert rough.lower <= solution.exact <= rough.upper


@BOTH
@pytest.mark.parametrize("game", [TWO, APPLE, CYCLE, naive.random_game(2, signals=2)])
def test_strategies_attain_the_value(game, adversary):
    solution = mm.seq_value(game, 3, adversary=adversary)
    assert naive.worst_regret(game, 3, solution.learner, adversary) == solution.total.exact
    assert naive.best_reply(game, 3, solution.adversary) == solution.total.exact


@BOTH
def test_invariances_and_special_cases(adversary):
    def value(game):
        return mm.seq_value(game, 3, adversary=adversary)

    game = naive.random_game(1, 2, 2, signals=2)
    assert naive.overlap(value(game), value(naive.disguised(game, 0)), 3)
    shown = mm.Problem(naive.UNEVEN.loss, feedback=[[0, 1, 2]] * 3)
    assert naive.overlap(value(shown), value(naive.UNEVEN))
    assert naive.overlap(value(P.combinatorial_bandit(2, 1)), value(TWO))
    assert naive.overlap(value(P.contextual_bandit([[0], [1]])), value(TWO))


@BOTH
@pytest.mark.parametrize("nudge", [F(1, 10**8), F(1, 10**13), F(1, 10**40)])
def test_exact_pivots_finish_what_floats_cannot_resolve(adversary, nudge):
    loss = [[0, 0, 1 + nudge, 1], [nudge, 1, 0, 1]]
    solution = mm.verify(
        mm.seq_value(mm.Problem(loss, feedback=TWO.feedback), 3, adversary=adversary)
    )
    assert 0 < abs(solution.exact - mm.seq_value(TWO, 3, adversary=adversary).exact) < 2 * nudge


def extreme_game(seed):
    """Entries from 1e-400 to 1e400, with near ties, and maybe a row that is never played."""
    draw = random.Random(seed)

    def size():
        return F(10) ** draw.choice([-400, -100, -17, -9, 0, 0, 0, 3, 17, 100, 400])

    width, base, nudge = draw.randint(2, 3), size(), size()
    loss = [
        [draw.randint(0, 2) * base + draw.randint(-3, 3) * nudge for _ in range(width)]
        for _ in range(2)
    ]
    if draw.random() < 0.5:
        loss.append([max(map(max, loss)) + size()] * width)
    feedback = [[draw.randint(0, 1) for _ in row] for row in loss]
    return mm.Problem(loss, feedback=feedback, reference=range(draw.randint(1, len(loss))))


@BOTH
@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 300), marks=pytest.mark.slow)], ids=str
)
def test_extreme_entries_are_solved_and_verified(adversary, seeds):
    for seed in seeds:
        game = extreme_game(seed)
        exact = mm.verify(mm.seq_value(game, 2, adversary=adversary))
        assert naive.worst_regret(game, 2, exact.learner, adversary) == exact.total.exact
        tol = max(max(map(abs, row)) for row in game.loss) / 10**6
        rough = mm.verify(mm.seq_value(game, 2, adversary=adversary, tol=tol))
        assert rough.lower <= exact.exact <= rough.upper


@BOTH
@pytest.mark.parametrize("tol", [0, 1e-9])
def test_the_value_needs_no_floats(adversary, tol, monkeypatch):
    monkeypatch.setattr(FloatProgram, "solve", lambda *_: None)
    total = mm.verify(mm.seq_value(TWO, 3, adversary=adversary, tol=tol)).total
    assert total.exact == {"oblivious": F(3, 4), "adaptive": F(9, 10)}[adversary]


@BOTH
@pytest.mark.parametrize("limit", [{"time_limit": 1e-9}, {"memory_limit": 1e5}])
def test_limits(adversary, limit):
    with pytest.raises(mm.LimitError, match=next(iter(limit))):
        mm.seq_value(TWO, 4, adversary=adversary, **limit)
