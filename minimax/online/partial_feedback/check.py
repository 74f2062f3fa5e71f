"""Checks a game with partial feedback. Each bound is one player's best reply to the other.

The upper bound, the adversary's best reply, is in `check_learner`. The lower bound is here.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import Bounds, check_distribution, check_play, require
from minimax.core.method import Checker
from minimax.online.partial_feedback.check_hidden import Hidden
from minimax.online.partial_feedback.check_learner import Exact, against_adaptive, against_oblivious
from minimax.online.partial_feedback.proof import SequenceForm
from minimax.online.questions import SeqQuestion

Node = tuple[Indices, Indices]  # a key of the adversary: what it has seen, and its state
Belief = dict[Node, Exact]  # the chance that the adversary is at each node and shows a history


class Move(NamedTuple):
    """What the adversary's play at a node leads to."""

    regrets: list[Exact]  # each action's expected loss less the leader's, in the action's context
    branches: list[tuple[int, Exact, Indices]]  # an outcome, its chance, and the state after it


def check(question: SeqQuestion, proof: SequenceForm, budget: Budget) -> Bounds:
    refusal = f"the method {proof.method!r} does not apply to a deterministic learner"
    require(question.randomized, "Claim", refusal)
    hidden = Hidden(question, proof.method, budget)
    game = hidden.game
    for play in budget.watch(proof.learner.plays.values()):
        check_play(game, play)
    for play in budget.watch(proof.adversary.values()):
        check_distribution(play, game.outcome_count, "Adversary")
    matches = question.is_pseudo == (proof.comparator is not None)
    require(matches, "Adversary", "it must draw a comparator for pseudo-regret, and only then")

    start: Belief = {((), hidden.start()): 1}
    if proof.comparator is not None:
        check_distribution(proof.comparator, len(game.reference), "Adversary")
        start = {((), hidden.start(f)): chance for f, chance in enumerate(proof.comparator)}

    adaptive = question.adversary == "adaptive"
    if adaptive:
        upper = max(against_adaptive(hidden, state, proof.learner, budget) for _, state in start)
    else:
        upper = against_oblivious(hidden, proof.learner, budget)
    lower = _best_reply(hidden, proof, start, adaptive, budget)
    return lower * game.unit / question.n, upper * game.unit / question.n


def _move(hidden: Hidden, proof: SequenceForm, budget: Budget, node: Node) -> Move:
    game, (past, state) = hidden.game, node
    steps = hidden.steps(state, len(past))
    chances: dict[int, Exact] = dict.fromkeys(list(steps)[:1], 1)  # if the node has no entry
    if node in proof.adversary:
        chances = {z: chance for z, chance in enumerate(proof.adversary[node]) if chance}
    require(chances.keys() <= steps.keys(), "Adversary", "it plays a forbidden outcome")
    regrets: list[Exact] = [0] * len(game.loss)
    for z, chance in budget.watch(chances.items()):
        actions, _ = game.contexts[game.outcome_context[z]]
        for a in actions:
            regrets[a] += chance * (game.loss[a][z] - steps[z].leader_loss)
    return Move(regrets, [(z, chance, steps[z].state) for z, chance in chances.items()])


def _best_reply(
    hidden: Hidden, proof: SequenceForm, start: Belief, adaptive: bool, budget: Budget
) -> Exact:
    """The least total regret of any learner against the proof's adversary.

    After each history, the learner weighs the adversary's nodes that agree with that history.
    """
    game = hidden.game
    move = functools.cache(functools.partial(_move, hidden, proof, budget))

    # Forwards: each round's histories, with the learner's belief after each.
    layers: list[dict[Indices, Belief]] = [{(): start}]
    while len(layers) < hidden.n and layers[-1]:
        following: dict[Indices, Belief] = defaultdict(lambda: defaultdict(int))
        for history, belief in layers[-1].items():
            for node, weight in belief.items():
                for z, chance, state in budget.watch(move(node).branches):
                    joint = weight * chance
                    for action in game.contexts[game.outcome_context[z]][0]:
                        longer = (*history, game.events[action][z])
                        past = longer if adaptive else (*node[0], z)
                        following[longer][past, state] += joint
        layers.append(following)

    # Backwards: the least regret to come after each history, weighted by the history's chance.
    own_events = [set(row) for row in game.events]
    values: dict[Indices, Exact] = {}
    for layer in reversed(layers):
        later, values = values, {}
        for history, belief in layer.items():
            costs = []
            for action, events in budget.watch(enumerate(own_events)):
                now = sum(weight * move(node).regrets[action] for node, weight in belief.items())
                # A history that is not listed has no chance, or lies past the last round.
                costs.append(now + sum(later.get((*history, event), 0) for event in events))
            # The learner sees the context, and so chooses in each one separately.
            values[history] = sum(min(costs[a] for a in actions) for actions, _ in game.contexts)
    return values[()]


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
