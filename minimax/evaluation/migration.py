"""Saved proofs that list an online learner by its histories, rewritten as tables of states.

The result is checked like any other proof. But this step decides which learner the claim is about,
so it must keep every play.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.numbers import Indices
from minimax.checking.basics import whole_numbers
from minimax.checking.histograms import plus
from minimax.core.problem import Problem
from minimax.core.proof import Proof
from minimax.core.question import Question
from minimax.evaluation.convex.proof import ScoredConvex
from minimax.evaluation.players.table import UNKNOWN, PlayerTable, Recorded
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.proof import Replies, ScoredStates
from minimax.evaluation.worst_risk.proof import Scored

_MOVE_BYTES = 40  # the number of a state, in a list


def with_states(question: Question, proof: Proof, budget: Budget) -> Proof:
    """The proof in the form that is checked. Most proofs have that form already."""
    if not (isinstance(question, WorstRegretQuestion) and isinstance(proof, Scored | ScoredConvex)):
        return proof
    if proof.learner.machine is not None:
        return proof
    keys = sorted(proof.learner.plays, key=sum if proof.learner.ignores_order else len)
    machine = _machine(proof.learner, keys, len(question.events), budget)
    if isinstance(proof, ScoredConvex):
        return replace(proof, learner=Recorded(False, {}, machine))
    if proof.distribution is not None:
        point = proof.distribution
        return ScoredStates(machine, False, distribution=point, simplices=proof.simplices)
    if proof.sequence is not None:
        return ScoredStates(machine, False, sequence=proof.sequence)
    return ScoredStates(machine, False, replies=_replies(question, proof, machine, keys, budget))


def _machine(learner: Recorded, keys: list[Indices], events: int, budget: Budget) -> PlayerTable:
    """A state for each of the learner's keys, which are histories or their counts."""
    start: Indices = (0,) * events if learner.ignores_order else ()
    if keys[:1] != [start] or len(set(map(len, learner.plays.values()))) > 1:
        raise InputError("the learner has no first play, or has plays of different lengths.")
    if learner.ignores_order and any(len(key) != events for key in keys):
        raise InputError("a key of the learner does not count each event.")
    budget.require(len(keys) * events, "moves", _MOVE_BYTES)
    state_of = {key: state for state, key in enumerate(keys)}

    def after(key: Indices, event: int) -> int:
        return state_of.get(plus(key, event) if learner.ignores_order else (*key, event), UNKNOWN)

    following = [[after(key, event) for event in range(events)] for key in budget.watch(keys)]
    numerators, denominators = zip(*(whole_numbers(learner.plays[k]) for k in budget.watch(keys)))
    return PlayerTable(Integers(np.array(following)), Integers(numerators), Integers(denominators))


def _replies(
    question: WorstRegretQuestion,
    proof: Scored,
    machine: PlayerTable,
    keys: list[Indices],
    budget: Budget,
) -> Replies:
    """A position for each state of the learner together with the counts of the outcomes."""
    if not (isinstance(question.problem, Problem) and question.partial_feedback):
        raise InputError("the proof has neither a sequence nor a distribution.")
    actions, outcomes = (
        range(len(question.problem.decisions)),
        range(len(question.problem.outcomes)),
    )
    nodes = [(0, (0,) * len(outcomes))]
    position_of = {nodes[0]: 0}

    def position(state: int, counts: Indices) -> int:
        if state == UNKNOWN:
            return UNKNOWN
        if position_of.setdefault((state, counts), len(nodes)) == len(nodes):
            nodes.append((state, counts))
        return position_of[state, counts]

    moves, seen, following = machine.following.array.tolist(), question.events.seen, []
    for state, counts in budget.watch(nodes):
        budget.require(len(nodes) * len(actions) * len(outcomes), "moves", _MOVE_BYTES)
        row = [(moves[state][seen(a, z)], plus(counts, z)) for z in outcomes for a in actions]
        following.append(tuple(position(*node) for node in row))
    chosen = tuple(proof.replies.get((keys[state], counts), 0) for state, counts in nodes)
    return Replies(chosen, tuple(following), stride=len(actions))
