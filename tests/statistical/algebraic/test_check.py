"""Each guard rejects a forgery, and each bound is rounded outwards."""

import functools
from dataclasses import replace
from fractions import Fraction as F
from unittest import mock

import pytest
from flint import arb, ctx, fmpq_poly

import minimax as mm
from minimax.base.budget import Budget
from minimax.checking.game import game_of
from minimax.statistical.algebraic import check
from minimax.statistical.algebraic.system import ends
from tests.forgery import forged, rejects, relabelled
from tests.naive import BIT, LOPSIDED
from tests.samples import saved

P = mm.problems
FIELD = mm.load(saved("algebraic_field"), check=False)
RESULTANTS = mm.load(saved("algebraic_resultants"), check=False)
SADDLE, ELIMINATION = RESULTANTS._proof.saddle, RESULTANTS._proof.elimination
REMOVALS = RESULTANTS._proof.removals
HALVES = (F(1, 2), F(1, 2))


@functools.cache
def realizable():
    return mm.iid_value(P.thresholds(3, proper=True), 1, realizable=True, tol=0)


def saddle_with(**fields):
    return {"saddle": replace(SADDLE, **fields)}


def elimination_with(**fields):
    return {"elimination": replace(ELIMINATION, **fields)}


def removals_with(**fields):
    return {"removals": replace(REMOVALS, **fields)}


def covers_with(*steps):
    return {"covers": (steps, RESULTANTS._proof.covers[1])}


def widened(value):
    """A polynomial of the same degree that also has a root within wider ends."""
    constant, *others = value.polynomial
    return mm.Algebraic((constant + 1, *others), value.lower - F(1, 1000), value.upper + F(1, 1000))


FORGERIES = {
    "bits is out of range": {"bits": 10**9},
    "needs a field or an elimination": {"elimination": None},
    "larger than its row": removals_with(comparators={0: HALVES}),
    "Substitute": removals_with(substitutes={0: HALVES}),
    "Merge": removals_with(reduction=replace(REMOVALS.reduction, actions=(0,))),
    "a histogram is missing": saddle_with(
        learner={h: q for h, q in SADDLE.learner.items() if h[0]}
    ),
    "Learner: .* is not a distribution": saddle_with(learner=SADDLE.learner | {(3, 0): (1, 1)}),
    "Prior: .* is not a distribution on 1": saddle_with(comparators=(0,)),
    "Prior: .* is not a distribution on 2": saddle_with(prior=((F(1, 2), (F(1), F(1))),) * 2),
    "an atom has no such comparator": saddle_with(comparators=(0, -1)),
    "each distribution needs one rest": saddle_with(rests=SADDLE.rests[::-1]),
    "the unknowns are the value": saddle_with(unknowns=SADDLE.unknowns[1:]),
    "as many equations as unknowns": elimination_with(equations=ELIMINATION.equations[1:]),
    "not among the conditions": elimination_with(equations=(-1, *ELIMINATION.equations[1:])),
    "finds no root": saddle_with(value=SADDLE.value + F(1, 2**600)),
    "share its unknown": elimination_with(value=((0, 1, 5),)),
    "not shown to be 0": elimination_with(surplus={5: (), 4: (), 10: (), 11: ()}),
    "not the one that the equations lead to": elimination_with(value=ELIMINATION.value[:-1]),
    "Polynomial: it is not the one": {"algebraic": widened(RESULTANTS.algebraic)},
    "each comparator needs a cover": {"covers": RESULTANTS._proof.covers[:1]},
    "more steps than cells": covers_with(*RESULTANTS._proof.covers[0], None),
    "do not cover": covers_with(),
    "names no edge": covers_with((0, 0, F(1, 2))),
    "outside its edge": covers_with((0, 1, None)),
}


@pytest.mark.parametrize("message", FORGERIES)
def test_a_forged_proof_is_rejected(message):
    rejects(message, RESULTANTS, **FORGERIES[message])


OTHER_QUESTIONS = {
    "a convex game": {"problem": P.square_loss()},
    "a deterministic learner": {"randomized": False},
    "a list of distributions": {"distributions": (HALVES,)},
    "an equation is not proved": {"problem": LOPSIDED},
}


@pytest.mark.parametrize("message", OTHER_QUESTIONS)
def test_a_proof_speaks_of_one_question(message):
    rejects(message, relabelled(FIELD, **OTHER_QUESTIONS[message]))


def test_a_realizable_atom_needs_a_comparator_that_fits_it():
    saddle = realizable()._proof.saddle
    swapped = tuple(3 - f for f in saddle.comparators)
    rejects("not allowed with", realizable(), saddle=replace(saddle, comparators=swapped))


def keeping(**rows):
    removals = FIELD._proof.removals
    return replace(removals, reduction=replace(removals.reduction, **rows))


def test_a_stationary_point_must_be_optimal_against_every_decision():
    # The proof for one bit, offered for a game with a third decision that the prior prefers.
    hedged = mm.Problem([[0, 1], [1, 0], ["2/5", "2/5"]], reference=[0, 1])
    saddle = FIELD._proof.saddle
    learner = {h: (*play, F(0)) for h, play in saddle.learner.items()}
    rests = tuple(rest + max(0, (rest - 7) // 2) for rest in saddle.rests)
    padded = replace(saddle, learner=learner, rests=rests)
    claim = relabelled(FIELD, problem=hedged)
    rejects("may be negative", claim, saddle=padded, removals=keeping(actions=(0, 1, 2)))


def test_a_stationary_point_must_be_optimal_on_the_whole_simplex():
    # The proof for one bit, offered for a game with a comparator that is better near a fair coin.
    three = mm.Problem([[0, 1], [1, 0], ["2/5", "2/5"]])
    claim = relabelled(FIELD, problem=three)
    game = game_of(claim._question, Budget()).part((0, 1), (0, 1, 2), (0, 1))
    with mock.patch.object(check, "smallest_game", return_value=game):
        rejects("may exceed the value", claim, covers=(*FIELD._proof.covers, (None,)))


def field_with(**fields):
    return replace(FIELD._proof.field, **fields)


def test_the_field_must_give_each_unknown_as_a_chance():
    unknowns = FIELD._proof.field.unknowns
    rejects("each unknown needs a polynomial", FIELD, field=field_with(unknowns=unknowns[1:]))
    high = mm.Algebraic((-2, *[0] * 999, 1), F(1), F(2))
    rejects("its degree is too high", FIELD, field=field_with(generator=high))
    negative = (*unknowns[:-1], (F(-1),))
    rejects("a chance may be negative", FIELD, field=field_with(unknowns=negative))


def test_the_polynomial_is_irreducible_and_its_ends_pick_the_value():
    value = FIELD.algebraic
    rejects("may not hold the value", FIELD, algebraic=replace(value, lower=F(-2), upper=F(-1)))
    # Resultants keep a spare factor if its ball holds 0.
    padded = fmpq_poly(list(value.polynomial)) * fmpq_poly([-1, 1])
    root = check.Enclosure([], set(), padded)
    claim = replace(value, polynomial=tuple(map(int, padded.coeffs())))
    with pytest.raises(mm.CertificateError, match="not irreducible"):
        check.check_polynomial(claim, root, F(1))


def test_the_ends_may_hold_only_one_root():
    cubic = mm.iid_value(P.prediction(3), 4, tol=0)  # its polynomial has three real roots
    rejects("not alone", cubic, algebraic=replace(cubic.algebraic, lower=F(-1), upper=F(1)))


def bounds_of(solution):
    return check.check(solution._question, solution._proof, Budget())


def test_the_bounds_hold_the_whole_ball_and_the_listed_strategies():
    value = RESULTANTS.algebraic
    proof = replace(RESULTANTS._proof, algebraic=None, bits=100)
    lower, upper = bounds_of(replace(RESULTANTS, _provider=proof))
    assert mm.Algebraic(value.polynomial, lower, upper) == value

    # The field fixes the true prior, so the listed one may be far off. It must still be as good.
    saddle = FIELD._proof.saddle
    poor = tuple((weight, HALVES) for weight, _ in saddle.prior)
    lower, upper = bounds_of(forged(FIELD, saddle=replace(saddle, prior=poor)))
    assert lower <= mm.bayes_risk(BIT, 3, poor).exact == 0
    assert upper > 2 * (3 + 1) * F(7, 10)  # four coordinates have each moved by over 0.18


def test_the_ends_of_a_ball_enclose_it():
    low, high = ends(arb(1, 0.25))
    assert low <= F(3, 4) and F(5, 4) <= high


def system_of(solution):
    game = check.smallest_game(solution._question, solution._proof.removals, Budget())
    return check.checked_system(game, solution.n, solution._proof.saddle, Budget())


def bounds_with_a_wider(unknown, radius):
    """The bounds of the proof by resultants, if one unknown were known only to this radius."""
    system = system_of(RESULTANTS)
    with ctx.workprec(200):
        balls = check.krawczyk(system, ELIMINATION.equations, 100)
        balls[unknown] += arb(0, radius)
        root = check.Enclosure(balls, set(ELIMINATION.equations), fmpq_poly(0))
        return check.check_saddle(system, root, RESULTANTS._proof, Budget())


def test_the_bounds_are_the_far_ends_of_the_values_ball():
    lower, upper = bounds_with_a_wider(0, 1e-12)
    assert lower < RESULTANTS.lower - F(1e-12) and RESULTANTS.upper + F(1e-12) < upper


def test_a_condition_whose_ball_holds_0_is_not_taken_to_hold():
    lightest = min(weight for weight, _ in SADDLE.prior)
    with pytest.raises(mm.CertificateError, match="a condition may be negative"):
        bounds_with_a_wider(1, 0.99 * float(lightest))


def test_the_derivatives_are_enclosed_on_the_whole_box():
    with ctx.workprec(200), pytest.raises(mm.CertificateError, match="finds no root"):
        check.krawczyk(system_of(RESULTANTS), ELIMINATION.equations, bits=1)


def test_the_generator_may_be_anywhere_between_its_ends():
    generator = FIELD._proof.field.generator
    wider = replace(generator, lower=generator.lower - F(1, 10**9))
    with ctx.workprec(200):
        lower, upper = ends(
            check.in_field(system_of(FIELD), field_with(generator=wider)).unknowns[0]
        )
    assert lower < FIELD.lower and FIELD.upper < upper
