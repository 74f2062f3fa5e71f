"""Checks a game with partial feedback. Each bound is one player's best reply to the other.

The upper bound, the adversary's best reply, is in `check_learner`. The lower bound is here.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import Bounds, check_distribution, check_play, dot, require
from minimax.checking.game import Game, game_of
from minimax.core.method import Checker
from minimax.core.question import Question
from minimax.online.partial_feedback import check_learner
from minimax.online.partial_feedback.check_learner import Exact, events_of
from minimax.online.partial_feedback.proof import OUT, SequenceForm
from minimax.online.questions import SeqQuestion

Node = tuple[Indices, Indices]  # a key of the adversary: what it has seen, and the gaps
Belief = dict[Node, Exact]  # the chance that the adversary is at each node and shows a history


class Move(NamedTuple):
    """What the adversary's play at a node leads to."""

    regrets: list[Exact]  # each action's expected loss, less the growth of the least total loss
    branches: list[tuple[int, Exact, Indices]]  # an outcome, its chance, and the gaps after it


def check(question: Question, proof: SequenceForm, budget: Budget) -> Bounds:
    method = f"the method {proof.method!r}"
    require(isinstance(question, SeqQuestion), "Claim", f"{method} does not apply to this game")
    require(question.partial_feedback, "Claim", f"{method} does not apply to full information")
    require(not question.iid_data, "Claim", f"{method} does not apply to a stochastic adversary")
    require(question.randomized, "Claim", f"{method} does not apply to a deterministic learner")
    assert isinstance(question, SeqQuestion)
    known = question.regret is None or question.regret.name == "pseudo"
    require(known, "Claim", f"{method} does not apply to this regret")

    game, n = game_of(question, budget), question.n
    for play in budget.watch(proof.learner.plays.values()):
        check_play(game, play)
    for play in budget.watch(proof.adversary.values()):
        check_distribution(play, game.outcome_count, "Adversary")

    adaptive = question.adversary == "adaptive"
    # Against a fixed sequence of outcomes, pseudo-regret is the usual regret.
    pseudo = adaptive and question.regret is not None
    matches = pseudo == (proof.comparator is not None)
    require(matches, "Adversary", "it must draw a comparator for pseudo-regret, and only then")

    comparators = range(len(game.reference))
    start: Belief = {((), (0,) * len(comparators)): 1}
    if proof.comparator is not None:
        check_distribution(proof.comparator, len(comparators), "Adversary")
        start, worst = {}, []
        for chosen, chance in enumerate(proof.comparator):
            start[(), tuple(0 if f == chosen else OUT for f in comparators)] = chance
            alone = replace(game, reference=(game.reference[chosen],))
            worst.append(check_learner.against_adaptive(alone, n, proof.learner, budget))
        upper = max(worst)
    elif adaptive:
        upper = check_learner.against_adaptive(game, n, proof.learner, budget)
    else:
        upper = check_learner.against_oblivious(game, n, proof.learner, budget)
    lower = _best_reply(game, n, proof, start, adaptive, budget)
    return lower * game.unit / n, upper * game.unit / n


def _best_reply(
    game: Game, n: int, proof: SequenceForm, start: Belief, adaptive: bool, budget: Budget
) -> Fraction:
    """The least total regret of any learner against the proof's adversary.

    After each history, the learner weighs the adversary's nodes that agree with that history.
    """
    events, actions = events_of(game), range(len(game.loss))

    first_outcome = (Fraction(1),)  # the play at a node that has no entry

    @functools.cache
    def move(node: Node) -> Move:
        past, gaps = node
        play = proof.adversary.get(node, first_outcome)
        growth: Exact = 0
        branches: list[tuple[int, Exact, Indices]] = []
        for outcome, chance in enumerate(play):
            if chance:
                budget.check()
                leader_loss, after = _gaps_after(game, gaps, outcome, n - len(past) - 1)
                growth += chance * leader_loss
                branches.append((outcome, chance, after))
        return Move([dot(play, row) - growth for row in budget.watch(game.loss)], branches)

    # Forwards: each round's histories, with the learner's belief after each.
    layers: list[dict[Indices, Belief]] = [{(): start}]
    for _ in range(n - 1):
        following: dict[Indices, Belief] = defaultdict(lambda: defaultdict(int))
        for history, belief in layers[-1].items():
            for node, weight in belief.items():
                for outcome, chance, gaps in budget.watch(move(node).branches):
                    joint = weight * chance
                    for action in actions:
                        longer = (*history, events[action][outcome])
                        past = longer if adaptive else (*node[0], outcome)
                        following[longer][past, gaps] += joint
        layers.append(following)

    # Backwards: the least regret to come after each history, weighted by the history's chance.
    own_events = [set(row) for row in events]
    values: dict[Indices, Exact] = {}
    for layer in reversed(layers):
        later, values = values, {}
        for history, belief in layer.items():
            costs = []
            for action in budget.watch(actions):
                now = sum(weight * move(node).regrets[action] for node, weight in belief.items())
                # A history that is not listed has no chance, or lies past the last round.
                afterwards = sum(later.get((*history, event), 0) for event in own_events[action])
                costs.append(now + afterwards)
            values[history] = min(costs)
    return Fraction(values[()])


def _gaps_after(game: Game, gaps: Indices, outcome: int, rounds_left: int) -> tuple[int, Indices]:
    """How much the least total loss of a comparator grows by this outcome, and the new gaps.

    A comparator that is behind by all that it could still gain is `OUT`. It cannot end strictly
    ahead of today's leader, so the least total loss is the same without it.
    """
    behind = {f: gap + game.reference[f][outcome] for f, gap in enumerate(gaps) if gap != OUT}
    leader_loss = min(behind.values())
    out_of_reach = max(
        1, rounds_left * game.max_gap_step
    )  # at least 1, so that the leader stays in
    after = [OUT] * len(gaps)
    for f, loss in behind.items():
        if loss - leader_loss < out_of_reach:
            after[f] = loss - leader_loss
    return leader_loss, tuple(after)


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
