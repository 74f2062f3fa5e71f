"""The worst distribution for a learner with a state.

A node is here the learner's state with the counts of what it has seen. X[action, counts] is the
sum, over the histories with those counts, of the learner's chance of making their decisions and
then the action. The regret against each comparator is a polynomial in P that is linear in X.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Indices
from minimax.core.histories import Events
from minimax.core.proof import Proved, spread
from minimax.evaluation.narrowing import narrowing
from minimax.evaluation.players.audit import audited
from minimax.evaluation.players.explorer import ADVICE, Explorer
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.graph import batches, pairs
from minimax.evaluation.worst_regret.plays import FEW_NODES, Plays, in_floats, in_fractions
from minimax.evaluation.worst_regret.proof import ScoredStates
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.online.stochastic.counts import UNDERFLOW, Counts
from minimax.online.stochastic.simplices import grouped, triangulate

_GRID = 2**60  # coefficients in floats are cut to multiples of its reciprocal
_ROUNDING_SHARE = Fraction(1, 8)  # of the width, at each end. The search has the rest.
_MOVE_BYTES = 32
_NODE_WORK = 2e-5  # seconds for a call of the learner and its place in the flows
# A search needs some width to stop at. If an exact value is asked for, it takes this share of the
# largest coefficient, which floats still resolve, and then tries to close the gap.
_FOR_EXACT = Fraction(1, 10**12)


@dataclass(frozen=True)
class _Layer:
    """The nodes of one round, and the moves into those of the next."""

    learner: Ints  # [node]: the learner's state
    counts: Ints  # [node]: a state of `Counts`
    source: Ints  # [move]: a node
    event: Ints  # [move]
    target: Ints  # [move]: a node of the next layer


def worst_distribution(
    question: WorstRegretQuestion, learner: Explorer, tol: Fraction, budget: Budget
) -> Iterator[Proved]:
    game, n, events = question.table, question.n, question.events
    counts = Counts(game, n, budget)
    simplices = triangulate(counts.forms, budget)
    layers = _layers(learner, counts, events, budget)
    machine = audited(learner)
    nodes = sum(len(layer.learner) for layer in layers)
    budget.spend(nodes * _NODE_WORK)

    unit = game.unit / n  # from a total in the table's units to the user's, per round
    rounding = _rounding(counts, layers, len(simplices[0]))
    # Under full information no chances are multiplied, so fractions stay short.
    is_quick = (budget.is_aiming and not events.partial) or nodes <= FEW_NODES
    if is_quick or rounding is None or rounding > _ROUNDING_SHARE * tol / unit:
        error = Fraction(0)
        flows = _flows(layers, in_fractions(machine, budget), counts, events, budget)
        regrets = counts.exact_regrets(flows, simplices)
    else:
        error = rounding
        flows = _flows(layers, in_floats(machine, budget), counts, events, budget)
        regrets = _polynomials(counts, flows, simplices)
    size = Fraction(max(1, np.abs(regrets.numerators).max()), regrets.denominator)

    def search(width: Fraction) -> Proved:
        room = width / unit - 2 * error or _FOR_EXACT * size
        (piece, point), value, bound = regrets.maximum(room, budget)
        simplex = simplices[piece // len(game.reference)]  # there is a piece for each comparator
        proof = ScoredStates(
            machine,
            rounded=bool(error),
            distribution=spread(point, simplex, game.outcome_count),
            simplices=grouped(simplices, bound.tree.cells(budget)),
            sees_decisions=learner.traits.sees_decisions,
        )
        return Proved((value - error) * unit, (bound.proved + error) * unit, proof)

    return narrowing(search, tol, size * unit, regrets.k, regrets.degree)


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


def _polynomials(counts: Counts, flows: Floats, simplices: list[Indices]) -> Polynomials:
    """The total regret in the table's units, from X in floats."""
    scaled = counts.regrets(flows, simplices) * float(_GRID)
    whole = np.array([[int(entry) for entry in row] for row in scaled.tolist()], dtype=object)
    return Polynomials(whole * counts.table.largest, _GRID, len(simplices[0]), counts.n)
