"""The worst distribution for a learner with a state.

A node is here the learner's state with the counts of what it has seen. X[action, counts] is the
sum, over the histories with those counts, of the learner's chance of making their decisions and
then the action. The regret against each comparator is a polynomial in P that is linear in X.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Indices
from minimax.core.histories import Events
from minimax.core.proof import Proved
from minimax.evaluation.players.explorer import ADVICE, Explorer
from minimax.evaluation.questions import ScoringQuestion
from minimax.evaluation.worst_regret.graph import batches, pairs
from minimax.evaluation.worst_regret.plays import FEW_NODES, Plays, in_floats, in_fractions
from minimax.evaluation.worst_regret.proof import ScoredStates
from minimax.evaluation.worst_risk.independent import peak
from minimax.evaluation.worst_risk.solve import width_for
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.online.stochastic.counts import UNDERFLOW, Counts
from minimax.online.stochastic.simplices import triangulate

_GRID = 2**60  # coefficients in floats are cut to multiples of its reciprocal
_ROUNDING_SHARE = Fraction(1, 8)  # of the width, at each end. The search has the rest.
_MOVE_BYTES = 32


@dataclass(frozen=True)
class _Layer:
    """The nodes of one round, and the moves into those of the next."""

    learner: Array  # [node]: the learner's state
    counts: Array  # [node]: a state of `Counts`
    source: Array  # [move]: a node
    event: Array  # [move]
    target: Array  # [move]: a node of the next layer


def worst_distribution(question: ScoringQuestion, tol: Fraction, budget: Budget) -> Proved:
    game, n = question.table, question.n
    events = Events(question.problem, question.partial_feedback)
    counts = Counts(game, n, budget)
    simplices = triangulate(counts.forms, budget)
    learner = Explorer.of_learner(question, budget)
    layers = _layers(learner, counts, events, budget)
    machine = learner.machine()

    unit = game.unit / n  # from a total in the table's units to the user's, per round
    played = (machine.numerators.array != 0).any(axis=0).tolist()
    width = width_for(question, played, tol) / unit
    error = _rounding(counts, layers, len(simplices[0]))
    # Under full information no chances are multiplied, so fractions stay short.
    stays_short = not events.partial and tol == question.default_tolerance()
    is_quick = stays_short or sum(len(layer.learner) for layer in layers) <= FEW_NODES
    if is_quick or error is None or error > _ROUNDING_SHARE * width:
        error = Fraction(0)
        flows = _flows(layers, in_fractions(machine, budget), counts, events, budget)
        regrets = counts.exact_regrets(flows, simplices)
    else:
        flows = _flows(layers, in_floats(machine, budget), counts, events, budget)
        regrets = _polynomials(counts, flows, simplices)
    lower, upper, point, cells = peak(regrets, simplices, game, width - 2 * error, budget)
    proof = ScoredStates(machine, bool(error), distribution=point, simplices=cells)
    return Proved((lower - error) * unit, (upper + error) * unit, proof)


def _layers(learner: Explorer, counts: Counts, events: Events, budget: Budget) -> list[_Layer]:
    layers, moves = [], 0
    forms = np.array(counts.forms.of_event)
    own, seen = np.zeros(1, dtype=np.int64), np.zeros(1, dtype=np.int64)
    for t in range(counts.n - 1):
        budget.check(t / counts.n, ADVICE)
        moves += len(own) * len(events)
        budget.require(moves, "moves", _MOVE_BYTES, ADVICE)
        played = learner.support(own)
        possible = np.ones((len(own), len(events)), dtype=bool)
        if events.partial:
            possible = played[:, events.owners]
        source, event = np.nonzero(possible)
        next_seen = counts.following[forms[event], seen[source]].astype(np.int64)
        next_own, next_seen, target = pairs(learner.after(own[source], event), next_seen)
        layers.append(_Layer(own, seen, source, event, target))
        own, seen = next_own, next_seen
        learner.end_round(counts.n - 1)
    learner.ask(own)
    none = own[:0]
    return [*layers, _Layer(own, seen, none, none, none)]


def _flows(
    layers: list[_Layer], plays: Plays, counts: Counts, events: Events, budget: Budget
) -> Array:
    """X, as ``[action, state of the counts]``."""
    kind, actions = plays.chances.dtype, plays.chances.shape[1]
    total = np.zeros((len(counts.counts), actions), dtype=kind)
    reach = np.ones(1, dtype=kind)
    for layer in layers:
        flow = np.empty((len(reach), actions), dtype=kind)
        for part in batches(len(reach), actions, plays.exact, budget):
            flow[part] = reach[part, None] * plays.chances[layer.learner[part]]
            np.add.at(total, layer.counts[part], flow[part])
        # Under full information, every decision leads to the same node.
        moved = reach[layer.source]
        if events.partial:
            moved = flow[layer.source, np.array(events.owners)[layer.event]]
        reach = np.zeros(int(layer.target.max(initial=0)) + 1, dtype=kind)
        for part in batches(len(moved), 1, plays.exact, budget):
            np.add.at(reach, layer.target[part], moved[part])
    return np.ascontiguousarray(total.T)


def _rounding(counts: Counts, layers: list[_Layer], vertices: int) -> Fraction | None:
    """A bound on the error of a coefficient of `_polynomials`, if floats have the range.

    X is made of nonnegative numbers by sums and products. A term meets two roundings in each round,
    for a chance and its product, and at most one for each move and each node, in the sums. With m
    such roundings of 2^-53, X has a relative error below 2 m 2^-53. `Counts.rounding` bounds the
    rest, underflow included, so an expected loss has a relative error r of their sum and product.

    In multiples of the largest entry, a coefficient is the difference of two losses of at most 3 n.
    So it errs by less than 8 r n with the subtraction. Using 10 covers the product of the two
    errors, the cut to `_GRID`, and the rounding of the check, which are all far below r.
    """
    try:
        counts.require_floats(vertices)
    except LimitError:
        return None
    roundings = sum(2 + len(layer.learner) + len(layer.source) for layer in layers)
    relative = counts.rounding() + Fraction(2 * roundings, 2**53)
    return (10 * relative + UNDERFLOW) * counts.n * counts.table.largest


def _polynomials(counts: Counts, flows: Array, simplices: list[Indices]) -> Polynomials:
    """The total regret in the table's units, from X in floats."""
    scaled = counts.regrets(flows, simplices) * float(_GRID)
    whole = np.array([[int(entry) for entry in row] for row in scaled.tolist()], dtype=object)
    return Polynomials(whole * counts.table.largest, _GRID, len(simplices[0]), counts.n)
