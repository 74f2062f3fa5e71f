"""Plays the strategies against an oblivious adversary, which reads only the outcomes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NoReturn

import numpy as np

from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution
from minimax.core.method import Player
from minimax.core.proof import History, Moment, Strategies
from minimax.online.other_regrets.following import Follower, Path, chances, extended
from minimax.online.other_regrets_oblivious.proof import SequencePlays
from minimax.online.other_regrets_oblivious.tree import tree_of
from minimax.online.questions import SeqQuestion


def strategies(question: SeqQuestion, proof: SequencePlays, limits: Limits) -> Strategies:
    player = _Player(question, proof)
    return Strategies(player.learner, player.adversary, value=_no_value, moments=player.moments)


def _no_value(history: History) -> NoReturn:
    raise InputError(
        "An oblivious adversary does not know the state of this regret, so the rest of the game "
        "has no value of its own. Use an adaptive adversary."
    )


class _Player:
    def __init__(self, question: SeqQuestion, proof: SequencePlays) -> None:
        self._proof, self._outcomes = proof, question.problem.outcomes
        successor = proof.successor.array.astype(np.int64)
        self._follower = Follower(question.problem, question.n, successor)
        self._nodes = tree_of(successor, question.n, Budget())

    def _node(self, outcomes: Sequence[int]) -> int:
        h = 0
        for z in outcomes:
            if z not in self._nodes[h].children:
                raise InputError(f"history has {show(self._outcomes[z])} where it is forbidden.")
            h = self._nodes[h].children[z]
        return h

    def learner(self, history: History) -> object:
        moves = self._follower.learner_moves(history)
        node = self._nodes[self._node([z for _, z in moves])]
        row = node.rows[self._follower.state(moves)]
        return self._follower.play(self._proof.learner.array[row])

    def adversary(self, history: History) -> Distribution:
        h = self._node([z for _, z in self._follower.histories.adversary(history)])
        return chances(self._proof.adversary.array[h])

    def moments(self, budget: Budget) -> Iterator[Moment]:
        follower, adversary = self._follower, []
        # For each node that is still to be visited: its outcomes, and a history for each state.
        waiting: dict[int, tuple[Path, dict[int, Path]]] = {0: ((), {0: ()})}
        for h, node in enumerate(self._nodes):
            outcomes, paths = waiting.pop(h)
            if not node.allowed:
                continue
            for z, child in node.children.items():
                waiting[child] = (extended(outcomes, (0, z)), {})
            for state, row in budget.watch(node.rows.items()):
                play = follower.named_play(self._proof.learner.array[row])
                yield Moment("learner", node.rounds + 1, follower.text(paths[state]), play)
                for (d, z), after in follower.steps(state):
                    if z in node.children:
                        _, following = waiting[node.children[z]]
                        following.setdefault(after, extended(paths[state], (d, z)))
            play = follower.named_outcomes(self._proof.adversary.array[h])
            seen = follower.text(outcomes, with_decisions=False)
            adversary.append(Moment("adversary", node.rounds + 1, seen, play))
        yield from adversary


PLAYER = Player(strategies)
