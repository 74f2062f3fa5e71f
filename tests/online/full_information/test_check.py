"""Each guard of the check is made to fire by a proof that is wrong in just one way."""

import random
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.checking.game import game_of
from minimax.core.reduction import Reduction
from minimax.online.full_information import check as checker
from minimax.online.full_information.check import check
from minimax.online.full_information.proof import Round
from tests import naive
from tests.forgery import forged, rejects, relabelled
from tests.naive import BIT, CYCLIC, LOPSIDED, UNEVEN

P = mm.problems
FINE = 10**40
ARRAYS = ("gaps", "values", "weights", "totals", "outcomes")
SIDES = pytest.mark.parametrize("side", ["learner", "adversary"])
LONG = mm.Problem([[0, 10**30, 1], [10**30 + 1, 0, 3], [5, 7, 0]])  # its keys are tuples


def solved(game=UNEVEN, n=3, **options):
    return mm.seq_value(game, n, **options)


def bounds(solution):
    return check(solution._question, solution._proof, Budget())


def edited(solution, side, t, **edits):
    """The solution with fields of one round changed. An edit gets a copy in Python integers."""
    rounds = list(getattr(solution._proof, side))
    for name, edit in edits.items():
        old = getattr(rounds[t], name)
        new = edit(old.exact() if name in ARRAYS else old)
        rounds[t] = replace(rounds[t], **{name: Integers(new) if np.ndim(new) else new})
    return forged(solution, **{side: tuple(rounds)})


def setting(place, entry):
    def edit(array):
        array[place] = entry
        return array

    return edit


def with_rows(solution, side, t, rows):
    names = [
        name for name in ARRAYS if getattr(getattr(solution._proof, side)[t], name) is not None
    ]
    return edited(solution, side, t, **dict.fromkeys(names, lambda array: array[rows]))


def with_value_moved(solution, side, t, row, step):
    def edit(values):
        return setting(row, values[row] * FINE + step)(values * FINE)

    return edited(solution, side, t, values=edit, denominator=lambda old: old * FINE)


def test_a_true_proof_gives_its_value():
    assert bounds(solved()) == (F(149496, 50653) / 3,) * 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"problem": P.log_loss()}, "a convex game"),
        ({"adversary": "stochastic"}, "a stochastic adversary"),
        ({"problem": mm.Problem(LOPSIDED.loss, feedback=[[0, 0], [0, 1]])}, "partial feedback"),
    ],
)
def test_another_game(change, message):
    solution = solved(LOPSIDED)
    rejects(message, relabelled(solution, **change))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cap": -1}, "the cap is negative"),
        ({"moves": (99,)}, "a move is not among"),
        ({"moves": (-1,)}, "a move is not among"),
        ({"blocks": ((7,),)}, "unknown comparator"),
        ({"blocks": ((0, 1),)}, "lacks an exchange"),
        ({"learner": ()}, "there must be n rounds"),
        ({"adversary": (None,) * 4}, "there must be n rounds"),
    ],
)
def test_a_wrong_field(change, message):
    solution = solved(CYCLIC)
    rejects(message, solution, **change)


@SIDES
@pytest.mark.parametrize(
    ("t", "edits", "message"),
    [
        (2, {"gaps": lambda gaps: gaps[:, :1]}, "a gap for each comparator"),
        (2, {"gaps": np.ravel}, "a gap for each comparator"),
        (2, {"values": lambda values: values[:1]}, "each state needs a value"),
        (2, {"totals": lambda totals: totals[:1]}, "each state needs a total"),
        (2, {"weights": lambda weights: weights[:1]}, "a row of weights"),
        (2, {"weights": lambda weights: weights[:, 0]}, "a row of weights"),
        (0, {"denominator": lambda old: 0}, "denominator is not positive"),
        (0, {"denominator": lambda old: -old}, "denominator is not positive"),
        (2, {"gaps": setting((0, 0), -2)}, "a gap is negative"),
        (2, {"gaps": setting((-1, 0), 2**63 - 1)}, "a gap is too large"),
        (2, {"gaps": setting((-1, 0), 2**64)}, "a gap is too large"),
        (2, {"gaps": setting(-1, 1)}, "no leader"),
        (0, {"weights": setting(0, 0), "totals": setting(0, 0)}, "total is not positive"),
        (0, {"weights": setting(0, [2, -1, 0]), "totals": setting(0, 1)}, "a negative weight"),
        (0, {"totals": lambda totals: totals + 1}, "do not add up"),
        (0, {"weights": setting(0, [2**63 - 1] * 2 + [3]), "totals": setting(0, 1)}, "add up"),
    ],
)
def test_a_wrong_array(side, t, edits, message):
    solution = solved()
    rejects(message, edited(solution, side, t, **edits))


@SIDES
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (slice(0), "a round has no state"),
        (slice(1, None), "can be reached, but is missing"),
        (slice(-1), "can be reached, but is missing"),
        (slice(None, None, -1), "not in order"),
        ([0, 0, 1, 2], "not in order"),
    ],
)
@pytest.mark.parametrize("game", [UNEVEN, LONG], ids=["short", "long"])
def test_a_wrong_set_of_states(game, side, rows, message):
    solution = solved(game)
    rejects(message, with_rows(solution, side, 1, rows))


@SIDES
def test_a_proof_of_another_first_state(side):
    solution = solved(P.prediction(), 1)
    value = {"learner": 9, "adversary": -9}[side]
    wrong = edited(solution, side, 0, gaps=setting((0, 1), 1), values=setting(0, value))
    rejects("the first state is missing", wrong)


@pytest.mark.parametrize("randomized", [True, False])
@pytest.mark.parametrize("t", range(3))
@pytest.mark.parametrize("row", [0, -1])
def test_a_value_that_is_slightly_too_good(t, row, randomized, monkeypatch):
    monkeypatch.setattr(checker, "_BATCH_WORDS", 1)  # so that the rows lie in different batches
    solution = solved(randomized=randomized)
    lowered = with_value_moved(solution, "learner", t, row, -1)
    rejects(f"an outcome costs more .* round {t + 1}", lowered)
    raised = with_value_moved(solution, "adversary", t, row, 1)
    rejects(f"a decision costs less .* round {t + 1}", raised)


@pytest.mark.parametrize("bits", range(56, 66))
def test_weights_near_the_end_of_int64_do_not_wrap(bits):
    """Each player puts all weight on the first choice, and claims the value of the mixed game."""
    solution = solved(mm.Problem([[0, 16], [15, 0]]), 1)
    pure = {"weights": setting(0, [2**bits, 0]), "totals": setting(0, 2**bits)}
    rejects("an outcome costs more", edited(solution, "learner", 0, **pure))
    scaled = dict.fromkeys(["weights", "totals"], lambda array: array << (bits - 4))
    both = edited(edited(solution, "learner", 0, **scaled), "adversary", 0, **scaled)
    assert bounds(both) == (F(240, 31),) * 2


def test_a_learner_that_lacks_an_action():
    solution = solved()
    rejects("wrong length", edited(solution, "learner", 0, weights=lambda w: w[:, :2]))


def test_each_context_needs_a_distribution_of_its_own():
    solution = solved(P.thresholds(2), 1)
    wrong = edited(solution, "learner", 0, weights=setting(0, [1, 1, 0, 0]), totals=setting(0, 2))
    rejects("do not add up", wrong)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda outcomes: None, "each weight needs an outcome"),
        (lambda outcomes: outcomes[:, :1], "each weight needs an outcome"),
        (lambda outcomes: outcomes - 3, "an outcome is unknown"),
        (setting((0, 0), 3), "an outcome is unknown"),
        (lambda outcomes: outcomes + 2**64, "an outcome is unknown"),
    ],
)
def test_wrong_outcomes(edit, message):
    solution = solved()
    rejects(message, edited(solution, "adversary", 0, outcomes=edit))


def test_a_mixed_play_of_a_deterministic_learner():
    solution = solved()
    rejects("not deterministic", relabelled(solution, randomized=False))


def test_an_outcome_that_is_not_realizable():
    solution = solved(mm.SupervisedProblem([[0, 0], [0, 1]]), 1, realizable=True)
    # No hypothesis gives the first point label 1.
    wrong = edited(solution, "adversary", 0, outcomes=setting(0, 1))
    rejects("not realizable", wrong)


def coin_tosses(*states):
    """Rounds for one bit, in which all plays are fair coins. A state is gaps and twice a value."""
    rounds = []
    for layer in states:
        gaps, values = zip(*sorted(layer.items()))
        halves, outcomes = Integers([[1, 1]] * len(gaps)), Integers([[0, 1]] * len(gaps))
        totals = Integers([2] * len(gaps))
        rounds.append(Round(Integers(gaps), Integers(values), 2, halves, totals, outcomes))
    return tuple(rounds)


# With a cap of 0, the learner is always in a tie, and the adversary soon has one comparator left.
ALWAYS_TIED = coin_tosses({(0, 0): 3}, {(0, 0): 2}, {(0, 0): 1})
ONE_LEFT = coin_tosses({(0, 0): 1}, *[{(0, -1): 0, (-1, 0): 0}] * 2)
UNREDUCED = Reduction((0, 1), (0, 1), (0, 1), ())


def capped_at_0(learner, adversary):
    fields = {"reduction": UNREDUCED, "blocks": (), "cap": 0}
    return forged(solved(BIT), learner=learner, adversary=adversary, **fields)


def test_a_cap_cannot_serve_the_other_player():
    assert bounds(capped_at_0(ALWAYS_TIED, ONE_LEFT)) == (F(1, 6), F(1, 2))
    rejects("can be reached, but is missing", capped_at_0(ALWAYS_TIED, ALWAYS_TIED))


def test_the_learner_may_not_forget_a_comparator():
    """Following one comparator, and forgetting the other, would cost nothing after round 1."""
    follows = {"weights": lambda _: np.array([[0, 2], [2, 0]])}
    solution = capped_at_0(ONE_LEFT, ONE_LEFT)
    solution = edited(edited(solution, "learner", 1, **follows), "learner", 2, **follows)
    rejects("can be reached, but is missing", solution)


@pytest.mark.parametrize("by_pairs", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_checker_puts_out_just_the_comparators_that_cannot_get_ahead(seed, by_pairs):
    solution = solved(naive.random_game(seed, 4, 3), 6)
    game, proof = game_of(solution._question, Budget()), replace(solution._proof, by_pairs=by_pairs)
    half = checker.ProofHalf(game, proof, 6, Budget(), is_learner=True)
    draw = random.Random(seed)
    for left in [1, 2] * 100:
        gaps = [0, *(draw.randint(0, 2 * game.max_gap_step) for _ in game.reference[1:])]
        after = half._advance(np.array(gaps)[:, None], left)[2][:, 0]
        totals = [gap + row[0] for gap, row in zip(gaps, game.reference)]
        for f, total in enumerate(totals):
            gains = [max(a - b for a, b in zip(row, game.reference[f])) for row in game.reference]
            gains = gains if by_pairs else [game.max_gap_step] * len(gains)
            is_out = any(total - other >= max(1, left * g) for other, g in zip(totals, gains))
            assert after[f] == (-1 if is_out else total - min(totals))


def test_each_proof_is_checked_by_its_own_rule():
    solution = solved(LOPSIDED, 6)
    assert solution._proof.by_pairs
    rejects("can be reached, but is missing", solution, by_pairs=False)


def test_checking_stops_at_the_time_limit():
    solution = solved()
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(solution._question, solution._proof, Budget(Limits(seconds=1e-9)))
