"""Solves a `RateProblem`, or scores a user's rule in it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.core.decisions.counts import Runs
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.decision.questions import DecisionQuestion, WorstRuleQuestion
from minimax.decision.rates import rationalise
from minimax.decision.rates.atoms import without_needless
from minimax.decision.rates.dominance import handed_on
from minimax.decision.rates.model import Model, UpperBound
from minimax.decision.rates.proof import RateRisk
from minimax.decision.rates.restricted_game import Guarantee, Prior, RateGame
from minimax.decision.rules.tabulation import tabulate
from minimax.decision.rules.units import stated
from minimax.numerics.double_oracle import FINEST, ProvedBound, double_oracle

# Widths are for losses of size 1.
_COARSEST = Fraction(1, 1000)  # a wider interval is no quicker to prove
_AIM = Fraction(2, 5)  # the search's share of the width. The rest is for merging atoms.
# An exact proof takes about (counts x largest sample) steps. Up to the first figure it costs some
# hundredths of a second and is always tried. Up to the second it is tried if floats cannot serve.
_CHEAP, _AFFORDABLE = 1000, 10**7


def solve(question: DecisionQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    model = Model(question, budget)
    if not isinstance(question, WorstRuleQuestion):
        return _minimax(question, model, min(tol / model.unit, _COARSEST))
    rule = tabulate(question, budget)  # only now, since the model refuses a job that is too large
    played = [action for action in model.heirs if any(play[action] for _, play in rule)]
    if played:
        model = Model(question, budget, played)
    return _worst(question, model, rule, min(tol / model.unit, _COARSEST))


def _minimax(question: DecisionQuestion, model: Model, width: Fraction) -> Iterator[Proved]:
    def proved(lower: ProvedBound[Prior], upper: ProvedBound[Guarantee]) -> Proved:
        rule, covers = upper.evidence
        proof = RateRisk(rule, model.atoms(*lower.evidence), covers, exact=False)
        return _stated(question, model, lower.value, upper.value, proof)

    aim = max(float(_AIM * width), FINEST)
    game = RateGame(model, aim)
    # An interval that is narrow enough waits for its prior to be tidied, which widens it a little.
    waiting = None
    try:
        for stage in double_oracle(game, aim, cheap_first=True):
            lower, upper = stage.lower, stage.upper
            reached = upper.value - lower.value
            if reached <= width:
                waiting = lower, upper
            else:
                yield proved(lower, upper)
            if reached <= 2 * _COARSEST and _tries_exact(model, width):
                rule, points = upper.evidence.rule, lower.evidence.points
                found = rationalise.simple_equilibrium(
                    model, rule, points, lower.value, float(reached)
                )
                if found is not None:
                    yield _stated(question, model, found[0], found[0], found[1])
                    return
        if waiting is not None:
            lower, upper = waiting
            waiting = without_needless(game.program, lower, upper.value - width), upper
    except LimitError:
        if waiting is None:
            raise
    if waiting is not None:
        yield proved(*waiting)


def _worst(
    question: DecisionQuestion, model: Model, rule: Runs, width: Fraction
) -> Iterator[Proved]:
    """First with no cell split, which is often enough to show that a rule misses a threshold."""
    floats = model.floats(rule)
    roots = model.coefficients(floats)
    highest, worst = model.peaks(roots, [])[0]
    last_slack = max(float(width), FINEST) / 2
    for slack in sorted({math.inf, float(_COARSEST) / 2, last_slack}, reverse=True):
        while True:
            found = model.upper(roots, highest + slack, highest + slack / 2)
            if isinstance(found, UpperBound):
                break
            highest, worst = max(found, model.peaks(roots, [found[1]])[0])
        sure = (Fraction(1),)
        lower = model.lower(sure, [worst], floats)
        proof = RateRisk(rule, model.atoms(sure, [worst]), found.covers, exact=False)
        yield _stated(question, model, lower, found.value, proof)
        if slack == math.inf and _tries_exact(model, width):
            exact = rationalise.simple_worst_case(model, rule, [worst], lower, FINEST)
            if exact is not None:
                yield _stated(question, model, exact[0], exact[0], exact[1])
                return
        if found.value - lower <= width:
            return


def _tries_exact(model: Model, width: Fraction) -> bool:
    steps = model.counts * max(model.sizes)
    return steps <= _CHEAP or (width < FINEST and steps <= _AFFORDABLE)


def _stated(
    question: DecisionQuestion, model: Model, lower: Fraction, upper: Fraction, proof: RateRisk
) -> Proved:
    proof = replace(proof, rule=handed_on(proof.rule, model.heirs))
    return stated(question, model.unscaled(lower), model.unscaled(upper), proof)


SOLVER = Solver(solve)
