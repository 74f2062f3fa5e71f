"""The minimax risk of estimation, by the double oracle, and the worst risk of a user's rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.core.decisions.counts import how_many
from minimax.core.estimation import EstimationProblem
from minimax.core.method import Solver
from minimax.core.proof import Prior, Proved
from minimax.decision.estimation import dirichlet, rationalise, upper_bounds
from minimax.decision.estimation.absolute import AbsoluteLoss
from minimax.decision.estimation.bayes import Atoms
from minimax.decision.estimation.proof import Estimator
from minimax.decision.estimation.restricted_game import Estimates, UpperBound, as_atoms
from minimax.decision.estimation.scoring import score
from minimax.decision.estimation.space import Space, as_runs
from minimax.decision.estimation.square import SquareLoss
from minimax.decision.questions import DecisionQuestion, WorstRuleQuestion
from minimax.decision.rules.tabulation import tabulate
from minimax.numerics.double_oracle import FINEST, ProvedBound, double_oracle

# These numbers steer the search. None bears on whether a bound is true.
_COARSEST = Fraction(1, 10**4)  # the widest aim in local units, so a narrow range gets digits too
_FOR_FRACTIONS = Fraction(1, 10**9)  # a width at which simple fractions can be recognised
_SEARCH_SHARE = Fraction(1, 8)  # of the width. Most of the rest buys a shorter prior...
_PRIOR_SHARE = Fraction(3, 4)  # ...which may leave the interval this wide


def solve(question: DecisionQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    problem, (n,) = question.problem_as(EstimationProblem), question.sizes
    if isinstance(question, WorstRuleQuestion):
        # Refuse an oversized job before the rule is called on all counts.
        space = Space(problem, n, False, budget)
        if problem.loss == "absolute":
            upper_bounds.require_terms(space)
        else:
            upper_bounds.require_polynomial(space)
        return score(problem, n, tabulate(question, budget), tol, budget)
    low, high = problem.within
    if problem.loss == "square" and (low, high) == (0, 1):
        return [dirichlet.solve(problem, n, tol)]
    if low == high:
        return [_known_rate(low, n)]
    return search(problem, n, tol, budget)


def _known_rate(rate: Fraction, n: int) -> Proved:
    rule = ((how_many((n,), 2), (rate,)),)
    prior = ((Fraction(1), (1 - rate, rate)),)
    return Proved(Fraction(0), Fraction(0), Estimator(rule, (None,), prior, False, exact=True))


def search(problem: EstimationProblem, n: int, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """The general path: any problem under absolute loss, and a coin under square loss."""
    space = Space(problem, n, problem.symbols > 2, budget)
    game = AbsoluteLoss(space) if problem.loss == "absolute" else SquareLoss(space)
    width = min(tol / space.unit, _COARSEST)
    if rationalise.worth_trying(space):
        width = min(width, _FOR_FRACTIONS)

    # The narrowest interval that is yielded wins, and a shorter prior widens it. So a stage that is
    # narrow enough is held back, and only its finished form is yielded.
    last = None
    try:
        for stage in double_oracle(game, _SEARCH_SHARE * width, cheap_first=True):
            last = stage
            if stage.upper.value - stage.lower.value > max(width, Fraction(FINEST) / _SEARCH_SHARE):
                yield _proved(space, stage.lower, stage.upper)
        if last is None:
            return
        reached = last.upper.value - last.lower.value
        least = last.upper.value - max(_PRIOR_SHARE * width, reached + Fraction(FINEST))
        atoms = game.shortened(as_atoms(last.prior), float(least))
        lower = _short_unless_too_low(game, atoms, last.lower, last.upper.value - tol / space.unit)
    except LimitError:
        if last is not None:
            yield _proved(space, last.lower, last.upper)
        raise
    proved = _proved(space, lower, last.upper)
    yield proved

    exact = None
    if rationalise.worth_trying(space):
        exact = rationalise.simple_equilibrium(space, last.learner, atoms)
    if exact is None and (rationalise.worth_trying(space) or proved.width > tol):
        exact = rationalise.unhelpful_range(space, proved.lower, proved.upper)
    if exact is not None:
        yield exact


def _short_unless_too_low(
    game: Estimates, atoms: Atoms, long: ProvedBound[Prior], needed: Fraction
) -> ProvedBound[Prior]:
    """The short prior, unless only the `long` one reaches the tolerance."""
    short = game.proved(atoms)
    return long if short.value < needed <= long.value else short


def _proved(space: Space, lower: ProvedBound[Prior], upper: ProvedBound[UpperBound]) -> Proved:
    table, cells = upper.evidence
    proof = Estimator(as_runs(table), cells, lower.evidence, space.symmetric, exact=False)
    return Proved(lower.value * space.unit, upper.value * space.unit, proof)


SOLVER = Solver(solve)
