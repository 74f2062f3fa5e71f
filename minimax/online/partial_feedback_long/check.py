"""Checks the recursions of this package's lesson in integers, from the last round to the first.

Values are totals in the table's units, times the proof's scale. α is rounded up and v down.
"""

from __future__ import annotations

import functools
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts, Integers, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import Bounds, check_play, require
from minimax.checking.game import Game, game_of
from minimax.core.method import Checker
from minimax.online.full_information import check as full_information
from minimax.online.partial_feedback_long.proof import (
    BeliefBounds,
    Chain,
    HiddenState,
    Memory,
    Nodes,
)
from minimax.online.questions import SeqQuestion

_BYTES_PER_NUMBER = 80  # an integer of a few words, and its place in an array


class Move(NamedTuple):
    """One choice of the adversary in one round."""

    outcome: int
    charges: Exacts  # [state]: what is taken off the learner's loss
    next: list[int]  # [state]: a position in the next round's states


class Round(NamedTuple):
    moves: list[Move]
    following: list[Indices]  # the next round's states


def check(question: SeqQuestion, proof: HiddenState, budget: Budget) -> Bounds:
    refusal = f"the method {proof.method!r} does not apply to"
    require(question.partial_feedback, "Claim", f"{refusal} full information")
    require(not question.iid_data, "Claim", f"{refusal} a stochastic adversary")
    known = question.regret is None or question.regret.name in ("pseudo", "budget")
    require(known, "Claim", f"{refusal} this regret")
    game = game_of(question, budget)
    if proof.learner is not None or proof.facts is not None:
        require(question.randomized, "Claim", f"{refusal} a deterministic learner")
        is_plain = len(game.contexts) == 1 and game.fits is None and question.loss_limit is None
        require(is_plain, "Claim", "its recursions need one context, and every outcome allowed")

    # An end that is proved for one of the three values also holds for those on its far side.
    adaptive, usual = question.adversary == "adaptive", question.regret is None
    if proof.learner is not None:
        covered = proof.learner.gaps or not (adaptive and usual)
        require(covered, "Upper bound", "pseudo-regret is no upper bound on adaptive regret")
    if proof.facts is not None:
        require(adaptive, "Lower bound", "the adversary of the facts is not oblivious")
        covered = usual or not proof.facts.gaps
        require(covered, "Lower bound", "adaptive regret is no lower bound on pseudo-regret")

    return _lower(question, game, proof, budget), _upper(question, game, proof, budget)


def _upper(question: SeqQuestion, game: Game, proof: HiddenState, budget: Budget) -> Fraction:
    if proof.learner is not None:
        return _worst_case(game, question.n, proof.learner, budget) * game.unit / question.n
    check_play(game, proof.steady_play)
    pure = question.randomized or set(proof.steady_play) <= {0, 1}
    require(pure, "Learner", "a play is not deterministic")
    # No comparator's loss is negative in the integer table.
    worst = max(game.cost(proof.steady_play, z) for z in budget.watch(range(game.outcome_count)))
    if question.loss_limit is not None:
        worst = max(worst, 0)  # the game may end early
    return worst * game.unit


def _lower(question: SeqQuestion, game: Game, proof: HiddenState, budget: Budget) -> Fraction:
    if proof.facts is not None:
        return _forced(game, question.n, proof.facts, budget) * game.unit / question.n
    if proof.full_information is not None:
        # That adversary ignores the decisions, and a learner that sees less does no better.
        require(question.loss_limit is None, "Lower bound", "that adversary ignores the budget")
        easier = question.with_full_information()
        lower, _ = full_information.check(easier, proof.full_information, budget)
        return lower
    # If one outcome is repeated, the best comparator loses 0. So does one that never errs.
    z, limit = proof.steady_outcome, question.loss_limit
    require(0 <= z < game.outcome_count, "Adversary", "the outcome does not exist")
    is_realizable = game.fits is None or any(row[z] for row in game.fits)
    require(is_realizable, "Adversary", "the outcome is not realizable")
    keeps_limit = limit is None or question.n * game.shifts[z] <= limit
    require(keeps_limit, "Adversary", "repeating the outcome passes the budget")
    actions, _ = game.contexts[game.outcome_context[z]]
    return min(game.loss[a][z] for a in actions) * game.unit


def _rounds(game: Game, n: int, proof: Memory | Chain, budget: Budget) -> list[Round]:
    require(proof.scale > 0, "Shape", "the scale is not positive")
    require(len(proof.rounds) == n, "Shape", "the number of rounds is not n")
    if proof.gaps:
        return _rounds_of_gaps(game, n, budget)
    # The first move names the comparator too.
    reference = np.array(game.reference, dtype=object)
    comparators, outcomes = range(len(reference)), range(game.outcome_count)
    first = [Move(z, reference[[f], z], [f]) for f in comparators for z in budget.watch(outcomes)]
    later = [Move(z, reference[:, z], list(comparators)) for z in budget.watch(outcomes)]
    states: list[Indices] = [(f,) for f in comparators]
    return [Round(first, states)] + [Round(later, states)] * (n - 1)


def _rounds_of_gaps(game: Game, n: int, budget: Budget) -> list[Round]:
    """A gap stops at all that its comparator could still gain, which changes no least total."""
    states: list[Indices] = [(0,) * len(game.reference)]
    rounds = []
    for played in range(1, n + 1):
        budget.require(
            len(states) * game.outcome_count * len(game.reference), "gaps", _BYTES_PER_NUMBER
        )
        most = (n - played) * game.max_gap_step
        steps = []  # for each outcome: what the leader loses in each state, and the gaps after
        for column in zip(*game.reference):
            leader_losses, afters = [], []
            for gaps in budget.watch(states):
                totals = [gap + loss for gap, loss in zip(gaps, column)]
                leader_losses.append(min(totals))
                afters.append(tuple(min(total - leader_losses[-1], most) for total in totals))
            steps.append((leader_losses, afters))

        states = sorted({gaps for _, afters in steps for gaps in afters})
        position = {gaps: s for s, gaps in enumerate(states)}
        moves = [
            Move(z, np.array(leader_losses, dtype=object), [position[gaps] for gaps in afters])
            for z, (leader_losses, afters) in budget.watch(enumerate(steps))
        ]
        rounds.append(Round(moves, states))
    return rounds


def _rows(rows: Integers, counts: list[int]) -> tuple[Ints, Exacts]:
    """The columns of positions, each below its count, and the last column, of weights."""
    require(rows.shape[1:] == (len(counts) + 1,), "Shape", "a link has the wrong length")
    numbers = rows.exact()
    require((numbers >= 0).all(), "Shape", "a link has a negative entry")
    require((numbers[:, :-1] < counts).all(), "Shape", "a link names something that does not exist")
    return numbers[:, :-1].astype(np.int64).T, numbers[:, -1]


def _worst_case(game: Game, n: int, learner: Memory, budget: Budget) -> Fraction:
    """The α of the first node."""
    rounds = _rounds(game, n, learner, budget)
    alphas = np.zeros((1, len(rounds[-1].following)), dtype=object)
    for t in reversed(range(n)):
        budget.check(done=0.5 + (n - t) / (2 * n))
        alphas = _alphas(game, rounds[t], learner.rounds[t], alphas, learner.scale, budget)
    return Fraction(alphas[0, 0], learner.scale)


def _alphas(
    game: Game, now: Round, nodes: Nodes, later: Exacts, scale: int, budget: Budget
) -> Exacts:
    """α[node, state], from that of the next round."""
    events = game.events
    event_count = max(events[-1]) + 1
    require(nodes.plays.shape[1:] == (len(game.loss),), "Learner", "a play has the wrong length")
    plays = nodes.plays.exact()
    require((plays >= 0).all(), "Learner", "a play has a negative chance")
    require((plays.sum(axis=1) == scale).all(), "Learner", "a play does not sum to 1")

    (node, event, target), chance = _rows(nodes.links, [len(plays), event_count, len(later)])
    size = (len(plays) * event_count + len(chance)) * len(now.following)
    budget.require(size, "values", _BYTES_PER_NUMBER)
    sums = np.zeros((len(plays), event_count), dtype=object)
    np.add.at(sums, (node, event), chance)
    require((sums == scale).all(), "Learner", "the chances of the next node do not sum to 1")

    # after[node, event, next state] and worst[node, state] have more factors of the scale.
    after = np.zeros((len(plays), event_count, len(now.following)), dtype=object)
    for state in budget.watch(range(len(now.following))):
        np.add.at(after[:, :, state], (node, event), chance * later[target, state])

    def total_after(move: Move) -> Exacts:
        total = np.zeros((len(plays), len(move.next)), dtype=object)
        for d, losses in budget.watch(enumerate(game.loss)):
            at_once = (losses[move.outcome] - move.charges) * scale**2
            total += plays[:, [d]] * (at_once + after[:, events[d][move.outcome], move.next])
        return total

    worst = functools.reduce(np.maximum, map(total_after, now.moves))
    return -(-worst // scale**2)


class Established(NamedTuple):
    """The bounds of one round, as they have been proved."""

    beliefs: Exacts  # [bound, state]
    values: Exacts  # [bound]


def _forced(game: Game, n: int, chain: Chain, budget: Budget) -> Fraction:
    """The v of the first bound."""
    rounds = _rounds(game, n, chain, budget)
    count = len(rounds[-1].following)
    known = Established(np.eye(count, dtype=object) * chain.scale, np.zeros(count, dtype=object))
    for t in reversed(range(n)):
        budget.check(done=(n - t) / (2 * n))
        # A round's cost is a difference of two entries, which bounds every α of the next round.
        largest_alpha = 2 * game.largest * (n - 1 - t)
        known = _belief_bounds(
            game, rounds[t], chain.rounds[t], known, chain, largest_alpha, budget
        )
    require(known.beliefs[0, 0] == chain.scale, "Lower bound", "the first flow does not sum to 1")
    return Fraction(known.values[0], chain.scale)


def _belief_bounds(
    game: Game,
    now: Round,
    bounds: BeliefBounds,
    later: Established,
    chain: Chain,
    largest_alpha: int,
    budget: Budget,
) -> Established:
    events, scale = game.events, chain.scale
    event_count, count = max(events[-1]) + 1, len(now.following)
    shape = (len(now.moves[0].next), len(now.moves))
    require(bounds.flows.shape[1:] == shape, "Adversary", "a flow has the wrong shape")
    flows = bounds.flows.exact()
    require((flows >= 0).all(), "Adversary", "a flow has a negative chance")
    budget.require(len(flows) * event_count * count, "chances", 2 * _BYTES_PER_NUMBER)

    # Until the last step, all numbers have two factors of the scale.
    costs = np.zeros((len(flows), len(game.loss)), dtype=object)  # [bound, d]
    unmatched = np.zeros((len(flows), event_count, count), dtype=object)
    for m, move in enumerate(now.moves):
        flow = flows[:, :, m] * scale  # [bound, state]
        for d, losses in budget.watch(enumerate(game.loss)):
            costs[:, d] += flow @ (losses[move.outcome] - move.charges)
            np.add.at(unmatched[:, events[d][move.outcome]].T, move.next, flow.T)

    worth = np.zeros((len(flows), event_count), dtype=object)
    (bound, event, target), weight = _rows(bounds.links, [*worth.shape, len(later.values)])
    np.add.at(worth, (bound, event), weight * later.values[target])
    for state in budget.watch(range(count)):
        np.add.at(unmatched[:, :, state], (bound, event), -weight * later.beliefs[target, state])

    (bound, event, s, a, b), weight = _rows(bounds.shortcuts, [*worth.shape, count, count, count])
    require(chain.gaps or not len(weight), "Lower bound", "a shortcut holds only for gaps")
    gaps = np.array(now.following, dtype=object)
    weight = weight * scale
    np.add.at(worth, (bound, event), weight * (2 * gaps[s] - gaps[a] - gaps[b]).min(axis=1))
    for states, factor in budget.watch([(s, 2), (a, -1), (b, -1)]):
        np.add.at(unmatched, (bound, event, states), factor * weight)

    # What rounding leaves unmatched is charged the most that it could be worth.
    worth -= largest_alpha * np.abs(unmatched).sum(axis=2)
    for d, own in enumerate(events):
        costs[:, d] += worth[:, sorted(set(own))].sum(axis=1)
    return Established(flows.sum(axis=2), costs.min(axis=1) // scale)


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
