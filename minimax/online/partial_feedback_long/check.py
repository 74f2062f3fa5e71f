"""Checks the recursions of this package's lesson in integers, from the last round to the first.

Values are totals in the table's units, times the proof's scale. α is rounded up and v down.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import Bounds, check_distribution, dot, require
from minimax.checking.game import Game, game_of
from minimax.core.method import Checker
from minimax.core.problem import Problem
from minimax.core.question import Question
from minimax.online.full_information import check as full_information
from minimax.online.partial_feedback.check_learner import events_of
from minimax.online.partial_feedback_long.proof import Chain, Facts, HiddenState, Memory, Nodes
from minimax.online.questions import SeqQuestion

Exact = NDArray[np.object_]  # Python integers, which cannot overflow

_BYTES_PER_NUMBER = 80  # an integer of a few words, and its place in an array


class Move(NamedTuple):
    """One choice of the adversary in one round."""

    outcome: int
    charges: Exact  # [state]: what is taken off the learner's loss
    next: list[int]  # [state]: a position in the next round's states


class Round(NamedTuple):
    moves: list[Move]
    following: list[Indices]  # the next round's states


def check(question: Question, proof: HiddenState, budget: Budget) -> Bounds:
    refusal = f"the method {proof.method!r} does not apply to"
    require(isinstance(question, SeqQuestion), "Claim", f"{refusal} this kind of value")
    assert isinstance(question, SeqQuestion)
    require(question.partial_feedback, "Claim", f"{refusal} full information")
    require(not question.iid_data, "Claim", f"{refusal} a stochastic adversary")
    require(question.randomized, "Claim", f"{refusal} a deterministic learner")
    usual = question.regret is None
    known = question.regret is None or question.regret.name == "pseudo"
    require(known, "Claim", f"{refusal} this regret")

    # An end that is proved for one of the three values also holds for those on its far side.
    adaptive = question.adversary == "adaptive"
    if proof.learner is not None:
        covered = proof.learner.gaps or not (adaptive and usual)
        require(covered, "Upper bound", "pseudo-regret is no upper bound on adaptive regret")
    if proof.facts is not None:
        require(adaptive, "Lower bound", "the adversary of the facts is not oblivious")
        covered = usual or not proof.facts.gaps
        require(covered, "Lower bound", "adaptive regret is no lower bound on pseudo-regret")

    game = game_of(question, budget)
    return _lower(question, game, proof, budget), _upper(question, game, proof, budget)


def _upper(question: Question, game: Game, proof: HiddenState, budget: Budget) -> Fraction:
    if proof.learner is not None:
        return _worst_case(game, question.n, proof.learner, budget) * game.unit / question.n
    # No comparator's loss is negative in the integer table.
    check_distribution(proof.steady_play, len(game.loss), "Learner")
    columns = budget.watch(zip(*game.loss))
    return max(dot(proof.steady_play, column) for column in columns) * game.unit


def _lower(question: Question, game: Game, proof: HiddenState, budget: Budget) -> Fraction:
    if proof.facts is not None:
        return _forced(game, question.n, proof.facts, budget) * game.unit / question.n
    if proof.full_information is not None:
        # That adversary ignores the decisions, and a learner that sees less does no better.
        problem = question.problem
        assert isinstance(problem, Problem)
        in_view = Problem(problem.loss, reference=_comparators(problem))
        easier = SeqQuestion(in_view, question.n)
        lower, _ = full_information.check(easier, proof.full_information, budget)
        return lower
    # If one outcome is repeated, the best comparator loses 0.
    require(
        0 <= proof.steady_outcome < game.outcome_count, "Adversary", "the outcome does not exist"
    )
    return min(row[proof.steady_outcome] for row in game.loss) * game.unit


def _comparators(problem: Problem) -> list[int]:
    chosen = set(problem.reference)
    return [d for d, decision in enumerate(problem.decisions) if decision in chosen]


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


def _rows(rows: Integers, counts: list[int]) -> tuple[NDArray[np.int64], Exact]:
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
    game: Game, now: Round, nodes: Nodes, later: Exact, scale: int, budget: Budget
) -> Exact:
    """α[node, state], from that of the next round."""
    events = events_of(game)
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
    worst = None
    for move in now.moves:
        total = 0
        for d, losses in budget.watch(enumerate(game.loss)):
            at_once = (losses[move.outcome] - move.charges) * scale**2
            total += plays[:, [d]] * (at_once + after[:, events[d][move.outcome], move.next])
        worst = total if worst is None else np.maximum(worst, total)
    assert isinstance(worst, np.ndarray)
    return -(-worst // scale**2)


class Known(NamedTuple):
    """The facts of one round, as they have been proved."""

    beliefs: Exact  # [fact, state]
    values: Exact  # [fact]


def _forced(game: Game, n: int, chain: Chain, budget: Budget) -> Fraction:
    """The v of the first fact."""
    rounds = _rounds(game, n, chain, budget)
    count = len(rounds[-1].following)
    known = Known(np.eye(count, dtype=object) * chain.scale, np.zeros(count, dtype=object))
    for t in reversed(range(n)):
        budget.check(done=(n - t) / (2 * n))
        # A round's cost is a difference of two entries, which bounds every α of the next round.
        largest_alpha = 2 * game.largest * (n - 1 - t)
        known = _facts(game, rounds[t], chain.rounds[t], known, chain, largest_alpha, budget)
    require(known.beliefs[0, 0] == chain.scale, "Lower bound", "the first flow does not sum to 1")
    return Fraction(known.values[0], chain.scale)


def _facts(
    game: Game,
    now: Round,
    facts: Facts,
    later: Known,
    chain: Chain,
    largest_alpha: int,
    budget: Budget,
) -> Known:
    events, scale = events_of(game), chain.scale
    event_count, count = max(events[-1]) + 1, len(now.following)
    shape = (len(now.moves[0].next), len(now.moves))
    require(facts.flows.shape[1:] == shape, "Adversary", "a flow has the wrong shape")
    flows = facts.flows.exact()
    require((flows >= 0).all(), "Adversary", "a flow has a negative chance")
    budget.require(len(flows) * event_count * count, "chances", 2 * _BYTES_PER_NUMBER)

    # Until the last step, all numbers have two factors of the scale.
    costs = np.zeros((len(flows), len(game.loss)), dtype=object)  # [fact, d]
    unmatched = np.zeros((len(flows), event_count, count), dtype=object)
    for m, move in enumerate(now.moves):
        flow = flows[:, :, m] * scale  # [fact, state]
        for d, losses in budget.watch(enumerate(game.loss)):
            costs[:, d] += flow @ (losses[move.outcome] - move.charges)
            np.add.at(unmatched[:, events[d][move.outcome]].T, move.next, flow.T)

    worth = np.zeros((len(flows), event_count), dtype=object)
    (fact, event, target), weight = _rows(facts.links, [*worth.shape, len(later.values)])
    np.add.at(worth, (fact, event), weight * later.values[target])
    for state in budget.watch(range(count)):
        np.add.at(unmatched[:, :, state], (fact, event), -weight * later.beliefs[target, state])

    (fact, event, s, a, b), weight = _rows(facts.shortcuts, [*worth.shape, count, count, count])
    require(chain.gaps or not len(weight), "Lower bound", "a shortcut holds only for gaps")
    gaps = np.array(now.following, dtype=object)
    weight = weight * scale
    np.add.at(worth, (fact, event), weight * (2 * gaps[s] - gaps[a] - gaps[b]).min(axis=1))
    for states, factor in budget.watch([(s, 2), (a, -1), (b, -1)]):
        np.add.at(unmatched, (fact, event, states), factor * weight)

    # What rounding leaves unmatched is charged the most that it could be worth.
    worth -= largest_alpha * np.abs(unmatched).sum(axis=2)
    for d, own in enumerate(events):
        costs[:, d] += worth[:, sorted(set(own))].sum(axis=1)
    return Known(flows.sum(axis=2), costs.min(axis=1) // scale)


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
