"""V^iid of a randomised learner, step by step.

Every step yields a `Bracket`: a prior whose Bayes risk bounds the infimum over learners from below,
and a learner whose supremum over P bounds it from above. Until they are handed out, values and
widths are divided by the table's largest entry.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved, spread
from minimax.numerics.bernstein.simplex.tree import Tree
from minimax.numerics.double_oracle import ProvedBound, double_oracle
from minimax.statistical.iid import method_choice, search
from minimax.statistical.iid.many_outcomes import by_cells_and_squares
from minimax.statistical.iid.proof import Cover, Sample, Substituted
from minimax.statistical.iid.rationalise import try_a_fraction
from minimax.statistical.iid.reduce import Reduced, reduced
from minimax.statistical.iid.refine import beyond_floats
from minimax.statistical.iid.restricted_game import Bracket, Faces, Guarantee, Points
from minimax.statistical.iid.risk import covers_of
from minimax.statistical.iid.variables import Cut, Space
from minimax.statistical.questions import IidQuestion

_FLOATS = Fraction(1, 10**11)  # the least width that is sought in floats
_FEW_DISTRIBUTIONS = 200  # up to so many, a small game's exact linear program takes about a second


def solve(question: IidQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Ever narrower intervals, down to `tol` if that can be reached."""
    small = reduced(question, budget)
    space = Space(small.table, small.reduction, question.n, budget, occurring=True)
    unit = small.table.unit * small.table.largest
    width = min(Fraction(1), tol / unit)

    if question.distributions:
        brackets = _against_a_list(Points(space, question.distributions, budget), width)
    else:
        brackets = _against_every_distribution(space, width, budget)
    best = None
    for bracket in brackets:
        best = bracket.within(best)
        proof = functools.partial(_proof, small, space, best)
        yield Proved(best.lower.value * unit, best.upper.value * unit, proof)


def _against_every_distribution(space: Space, width: Fraction, budget: Budget) -> Iterator[Bracket]:
    first = _without_the_sample(space, budget)
    yield first
    if first.width <= min(width, _FLOATS):  # no search in floats could do better
        return
    by_cells = functools.partial(_by_cells, width=width, first=first)
    if method_choice.suits_squares(len(space.table.face(0)), space.n):
        yield from by_cells_and_squares(space, by_cells, width, budget)
    else:
        yield from by_cells(Faces(space, budget))


def _by_cells(game: Faces, *, width: Fraction, first: Bracket) -> Iterator[Bracket]:
    """The main path: search in floats, try for a fraction, and refine if floats are not enough."""
    stage, best = None, first
    for stage in search.stages(game, max(width, _FLOATS), first.lower.value):
        best = Bracket(stage.lower, stage.upper).within(best)
        yield best
    if stage is None or best.width == 0:
        return
    if exact := try_a_fraction(game, stage, width):
        yield exact
    elif best.width > width:
        yield from beyond_floats(game, stage, best, width)


def _without_the_sample(space: Space, budget: Budget) -> Bracket:
    """An interval that takes no search: the safest actions, and the worst certain outcome."""
    table = space.table
    guess = [Fraction(0)] * len(table.loss)
    for actions, _ in table.contexts:
        least = min(max(table.loss[a]) for a in actions)
        safest = [a for a in actions if max(table.loss[a]) == least]
        for a in safest:  # equal shares keep the learner symmetric
            guess[a] = Fraction(1, len(safest))
    costs = [table.cost(guess, z) for z in budget.watch(range(table.outcome_count))]
    pairs = [(z, table.reference[f][z]) for f in space.comparators for z in table.face(f)]
    # The risk is linear in P, so it is largest at a vertex, and one cell proves that.
    worst = max(costs[z] - base for z, base in pairs) / table.largest
    learner = np.empty(space.size, dtype=object)
    learner[space.variable] = guess
    covers = tuple(Cover(f, (None,)) for f in space.comparators)

    def least_cost(z: int) -> int:
        actions, _ = table.contexts[table.outcome_context[z]]
        return min(table.loss[a][z] for a in actions)

    least_costs = [least_cost(z) for z in budget.watch(range(table.outcome_count))]
    hardest, _ = max(pairs, key=lambda pair: least_costs[pair[0]] - pair[1])
    certain = Cut.of_excess_risk(table, spread([Fraction(1)], [hardest], table.outcome_count))
    lower = space.lower_bound([Fraction(1)], [certain], budget)
    return Bracket(lower, ProvedBound(worst, Guarantee(learner, covers)))


def _against_a_list(game: Points, width: Fraction) -> Iterator[Bracket]:
    """Solve the game as one linear program, as P is on a list. Floats go first if it is large."""
    space = game.space
    if not method_choice.is_small(space.size, space.n) or len(game.cuts) > _FEW_DISTRIBUTIONS:
        for stage in double_oracle(game, width, cheap_first=True):
            bracket = Bracket(stage.lower, stage.upper)
            yield bracket
            if bracket.width <= width:
                return
    learner, weights, value = game.exact_game(game.cuts)
    lower = space.lower_bound(weights, game.cuts, game.budget)
    yield Bracket(lower, ProvedBound(value, Guarantee(learner, ())))


def _proof(small: Reduced, space: Space, bracket: Bracket, budget: Budget) -> Sample | Substituted:
    learner, covers = bracket.upper.evidence
    if isinstance(covers, Tree):
        covers = covers_of(space.comparators, covers, budget)
    plays = space.plays(learner[space.variable], budget)
    return small.proof(Sample(small.reduction, plays, bracket.lower.evidence, covers))


SOLVER = Solver(solve)
