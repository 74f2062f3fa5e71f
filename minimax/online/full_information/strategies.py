"""The proof: a second backward pass, which keeps each round's values and plays as arrays.

A pass in integers proves its own values. After a pass in floats, the plays are rounded to whole
weights, and the values are moved outwards by as much as those plays fall short.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Floats, Integers, Ints
from minimax.base.budget import Budget
from minimax.numerics.integers import lengthened, narrowest
from minimax.numerics.matrix_games.games import VALUE
from minimax.numerics.matrix_games.plays import Plays
from minimax.numerics.rounding import shares
from minimax.online.full_information.batches import Context, contexts_of
from minimax.online.full_information.floats import FloatPass
from minimax.online.full_information.proof import Recursion, Round
from minimax.online.full_information.rounds import IntegerPass, Solved, SolvedRound
from minimax.online.full_information.states import FORBIDDEN, Layers
from minimax.online.full_information.symmetries import Reduced
from minimax.online.questions import SeqQuestion

_INTEGER_BYTES = 48  # a Python integer without its digits, and the reference to it
_ROUND_BYTES = 3000  # the arrays of both players' rounds, without their entries
_FLOAT_BITS = 52  # every integer of so many bits is a float


class _Weights(NamedTuple):
    """Whole weights in one context, at some states of a round."""

    q: Array  # [action of the context, state]
    support: Ints  # [slot, state]: outcomes of the context
    p: Array  # [slot, state]


class _Played(NamedTuple):
    """Both players' weights at the states of a round, as the fields of a `Round`."""

    gaps: Integers
    learner: Integers
    outcomes: Integers
    adversary: Integers


def in_integers(
    question: SeqQuestion, game: Reduced, cap: int | None, bits: int | None, budget: Budget
) -> Recursion:
    """The proof. Rounding and capping go against a player, so each then needs its own pass."""
    contexts = contexts_of(game.table, budget)
    learner: list[Round] = []  # from the last round back
    adversary: list[Round] = []

    def solve_for(for_learner: bool) -> None:
        layers = Layers(game, [question.n], cap, for_learner, budget)

        def keep(solved: SolvedRound) -> None:
            _require_room(layers, _INTEGER_BYTES + solved.denominator.bit_length() / 8)
            of_learner, of_adversary = _exact_rounds(layers, contexts, solved)
            if for_learner:
                learner.append(of_learner)
            if not for_learner or bits is None:
                adversary.append(of_adversary)

        _require_room(layers, _INTEGER_BYTES)
        IntegerPass(layers, contexts, budget).totals((), question.randomized, bits, keep)

    solve_for(for_learner=True)
    if bits is not None:
        solve_for(for_learner=False)
    return _recursion(game, cap, learner, adversary)


def from_floats(
    question: SeqQuestion,
    game: Reduced,
    cap: int | None,
    claim: tuple[Fraction, Fraction],
    otherwise: Callable[[Budget], Recursion],
    budget: Budget,
) -> Recursion:
    """The proof of a `claim` on the total, in the table's units.

    The claim's rounding bound is so cautious that the floats' own plays nearly always prove it.
    Nothing ensures that, so where they do not, the proof is made `otherwise`.
    """
    contexts = contexts_of(game.table, budget)

    def solve_for(for_learner: bool) -> tuple[list[Round], list[Round]]:
        layers = Layers(game, [question.n], cap, for_learner, budget)
        _require_room(layers, 8 + game.table.largest.bit_length() / 8)
        return _rounded_rounds(FloatPass(layers, contexts, budget))

    if cap is None:
        learner, adversary = solve_for(for_learner=True)
    else:
        learner = solve_for(for_learner=True)[0]
        adversary = solve_for(for_learner=False)[1]
    lower, upper = claim
    if lower <= _only_value(adversary[-1]) and _only_value(learner[-1]) <= upper:
        return _recursion(game, cap, learner, adversary)
    del learner, adversary
    return otherwise(budget)


def _recursion(
    game: Reduced, cap: int | None, learner: list[Round], adversary: list[Round]
) -> Recursion:
    rounds = tuple(learner[::-1]), tuple(adversary[::-1])
    return Recursion(game.reduction, game.blocks, game.moves, cap, *rounds, game.by_pairs)


def _only_value(first_round: Round) -> Fraction:
    return Fraction(first_round.values.array.item(), first_round.denominator)


def _require_room(layers: Layers, number_bytes: float) -> None:
    """Refuse strategies that cannot fit: each state has weights, a total and two values."""
    table = layers.table
    slots = max(min(len(actions), len(outcomes)) for actions, outcomes in table.contexts)
    each = (len(table.loss) + 3) * number_bytes + 12 * slots + 4 * len(table.reference)
    each += _ROUND_BYTES * layers.n / layers.count
    layers.budget.require(layers.count, "states for the strategies", each)


def _exact_rounds(
    layers: Layers, contexts: list[Context], solved: SolvedRound
) -> tuple[Round, Round]:
    """The learner's round and the adversary's."""
    order = layers.states.in_order(layers.layers[solved.t])
    dets = np.array([np.concatenate([part.dets for part in parts]) for parts in solved.parts])
    parts = [_joined([_exact_weights(part) for part in parts]) for parts in solved.parts]
    common = dets[0].astype(object)
    chosen = np.zeros(len(order), dtype=np.intp)  # the context that is worth most
    if len(contexts) > 1:  # the learner's weights need one total
        common = np.lcm.reduce(dets.astype(object))
        factors = common // dets
        parts = [part._replace(q=part.q * factor) for part, factor in zip(parts, factors)]
        worth = [np.concatenate([part.values for part in parts]) for parts in solved.parts]
        chosen = (np.array(worth) * factors).argmax(axis=0)

    played = _played(layers, solved.t, order, contexts, parts, chosen)
    values = Integers(solved.numerators[order])
    learner_totals = Integers(common[order] * solved.later_denominator)
    adversary_totals = Integers(dets[chosen[order], order])
    return (
        Round(played.gaps, values, solved.denominator, played.learner, learner_totals),
        Round(
            played.gaps,
            values,
            solved.denominator,
            played.adversary,
            adversary_totals,
            played.outcomes,
        ),
    )


def _exact_weights(part: Solved) -> _Weights:
    """Whole weights: p over the det, and q over the det times the next round's denominator."""
    if part.learner is None:  # the learner is deterministic, and both of those are 1
        q = np.arange(len(part.context.actions))[:, None] == part.choice
        no_slots = np.zeros((0, len(part.choice)), dtype=np.int64)
        return _Weights(q.astype(np.int64), no_slots, no_slots)
    bases = part.context.games.bases
    p = bases.duals[VALUE, :-1].take(part.choice, axis=1)
    return _Weights(part.learner, bases.support.take(part.choice, axis=1), p)


class _FloatRound(NamedTuple):
    played: _Played
    values: Floats  # [state], in the order of `played`
    # Against the next round's values, neither play misses its state's value by more than this.
    error: float


def _rounded_rounds(backward: FloatPass) -> tuple[list[Round], list[Round]]:
    """The learner's rounds and the adversary's, from the last back.

    Each value is rounded to a grid, which moves it by half a step at most. So against the next
    round's rounded values, a play misses by at most the round's error and one step. Moving all of a
    round's values outwards by the sum of those amounts so far makes every inequality hold.
    """
    rounds = [_float_round(backward, t, values) for t, values in backward.rounds()]
    largest = max(float(np.abs(solved.values).max()) for solved in rounds)
    denominator = 2 ** (_FLOAT_BITS - math.ceil(largest).bit_length())
    learner, adversary = [], []
    steps = 0
    for played, values, error in backward.budget.watch(rounds):
        steps += math.ceil(error * denominator) + 1
        dtype = narrowest((2**_FLOAT_BITS + steps) * backward.size)
        middle = np.rint(values * denominator).astype(np.int64).astype(dtype)
        above = Integers((middle + steps) * backward.size)
        below = Integers((middle - steps) * backward.size)
        totals = Integers(np.broadcast_to(np.int64(2**_FLOAT_BITS), len(values)))
        learner.append(Round(played.gaps, above, denominator, played.learner, totals))
        adversary.append(
            Round(played.gaps, below, denominator, played.adversary, totals, played.outcomes)
        )
    return learner, adversary


def _float_round(backward: FloatPass, t: int, values: Floats) -> _FloatRound:
    """Solve round t, and write its values over the next round's."""
    layers, layer = backward.layers, backward.layers.layers[t]
    lower, upper = np.empty((2, len(backward.contexts), len(layer)))  # [context, state]
    parts = []
    for number in range(len(backward.contexts)):
        batches = []
        for batch, w in backward.games(t, number, values):
            solver = backward.solvers[number]
            q, support, p = solver.plays(w, batch.basis)
            # If that leaves no weight, the first slot gets it all, and the claim is not proved.
            p[np.take_along_axis(batch.successors, support, axis=0) == FORBIDDEN] = 0
            whole = _Weights(shares(q.T, 2**_FLOAT_BITS).T, support, shares(p.T, 2**_FLOAT_BITS).T)
            rounded = Plays(whole.q / 2**_FLOAT_BITS, support, whole.p / 2**_FLOAT_BITS)
            lower[number, batch.place], upper[number, batch.place] = rounded.bounds(solver.table, w)
            batches.append(whole)
        parts.append(_joined(batches))

    forced, held = lower.max(axis=0), upper.max(axis=0)
    middle = (forced + held) / 2  # the bounds allow for the roundings here and in the error
    values[layer] = middle
    order = layers.states.in_order(layer)
    played = _played(layers, t, order, backward.contexts, parts, lower.argmax(axis=0))
    return _FloatRound(played, middle[order], float((held - forced).max()) / 2)


def _joined(batches: Sequence[_Weights]) -> _Weights:
    """Consecutive batches as one. They may differ in their number of slots."""
    slots = max(len(batch.p) for batch in batches)
    return _Weights(
        np.hstack([batch.q for batch in batches]),
        np.hstack([lengthened(batch.support, slots) for batch in batches]),
        np.hstack([lengthened(batch.p, slots) for batch in batches]),
    )


def _played(
    layers: Layers,
    t: int,
    order: Ints,
    contexts: list[Context],
    parts: list[_Weights],
    chosen: Ints,
) -> _Played:
    """The contexts' weights together, with the adversary in the `chosen` one at each state."""
    count, slots = len(order), max(len(part.p) for part in parts)
    learner = np.zeros((count, len(layers.table.loss)), np.result_type(*{x.q.dtype for x in parts}))
    adversary = np.zeros((count, slots), np.result_type(*{part.p.dtype for part in parts}))
    outcomes: Array = np.zeros((count, slots), narrowest(layers.table.outcome_count))
    chosen = chosen[order]
    for number, (context, part) in enumerate(layers.budget.watch(zip(contexts, parts))):
        learner[:, context.actions] = part.q.T[order]
        here = np.flatnonzero(chosen == number)
        adversary[here, : len(part.p)] = part.p.T[order[here]]
        outcomes[here, : len(part.p)] = part.support.T[order[here]] + context.outcomes[0]
    gaps = layers.states.gaps.T[layers.layers[t][order]]
    return _Played(Integers(gaps), Integers(learner), Integers(outcomes), Integers(adversary))
