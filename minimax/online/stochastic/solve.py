"""Searches the stochastic game, and turns the evidence into proofs."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.arrays import Floats
from minimax.base.budget import AMPLE_WORK, Budget
from minimax.base.numbers import Indices, point_mass
from minimax.core.method import Solver
from minimax.core.proof import Prior, Proved
from minimax.core.table import Table
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.double_oracle import FINEST, Stage, double_oracle
from minimax.online.questions import SeqQuestion
from minimax.online.stochastic import scores
from minimax.online.stochastic.proof import Stochastic
from minimax.online.stochastic.restricted_game import GRID, Bounded, Responses
from minimax.online.stochastic.simplices import grouped
from minimax.statistical.iid.search import NewtonSearch

# With more outcomes the cells are the main cost, so a rough proof comes before the fine one.
_FEW_OUTCOMES = 6
_ROUGH = 5e-4  # of the first learner's regret, which is seldom twice the value


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    table = question.table_within(budget)
    game = Responses(table, question.n, budget)
    if best := _always_best(table):
        prior = ((Fraction(1), point_mass(0, table.outcome_count)),)
        proof = functools.partial(_proof, prior, game.always(best), game.simplices)
        yield Proved(Fraction(0), Fraction(0), proof)
        return
    for stage in _stages(game, min(Fraction(1), tol / game.unit)):
        lower, upper = stage.lower, stage.upper
        proof = functools.partial(_proof, lower.evidence, upper.evidence, game.simplices)
        yield Proved(lower.value * game.unit, upper.value * game.unit, proof)


def _stages(game: Responses, width: Fraction) -> Iterator[Stage[Atom, Floats, Prior, Bounded]]:
    """Newton's method where it applies. If it stalls, the master takes over from what it found."""
    if scores.suits(game.counts) and not game.barred:
        least = min(map(min, game.table.loss)) / game.table.largest  # no regret is lower
        own = scores.RoundScores(game.counts, game.adopt)
        newton = NewtonSearch(game, own, max(float(width), FINEST), least)
        if game.k > _FEW_OUTCOMES:
            newton.first_goal = _ROUGH * abs(newton.high)
        for stage in double_oracle(game, width, cheap_first=True, search=newton):
            yield stage
            if stage.upper.value - stage.lower.value <= width:
                return
        if game.budget.is_aiming and game.budget.spent > AMPLE_WORK:
            return  # the master is the slower, and could not make up for it
        game.seeds = [atom for _, atom in newton.prior]
    yield from double_oracle(game, width, cheap_first=True)


def _always_best(table: Table) -> list[int]:
    """An action of each context that always ties with the best row, or none if there is no such."""
    if min(map(min, table.loss)) < 0:
        return []
    ties = [[a for a in actions if not any(table.loss[a])] for actions, _ in table.contexts]
    return [actions[0] for actions in ties] if all(ties) else []


def _proof(prior: Prior, bounded: Bounded, simplices: list[Indices], budget: Budget) -> Stochastic:
    @functools.cache  # most plays are 0 or 1, and sharing them saves time and memory
    def chance(count: int) -> Fraction:
        return Fraction(count, GRID)

    learner = {}
    for state, play in budget.watch(zip(bounded.states, bounded.plays)):
        learner[tuple(state.tolist())] = tuple(map(chance, play.tolist()))
    return Stochastic(learner, prior, grouped(simplices, bounded.tree.cells(budget)))


SOLVER = Solver(solve)
