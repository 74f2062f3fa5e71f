"""Plays the strategies of a game with partial feedback."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, Indices, histogram, point_mass
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import History, Strategies
from minimax.core.table import dot
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.partial_feedback.proof import SequenceForm
from minimax.online.questions import SeqQuestion

Move = tuple[int, int]  # the positions of an action and of an outcome


def strategies(question: SeqQuestion, proof: SequenceForm, limits: Limits) -> Strategies:
    players = _Players(question, proof, Budget(limits))
    return Strategies(players.learner, players.adversary)


class _Players:
    def __init__(self, question: SeqQuestion, proof: SequenceForm, budget: Budget) -> None:
        self.proof, self.adaptive = proof, question.adversary == "adaptive"
        self.histories, self.hidden = Histories(question), Hidden(question, budget)

    def learner(self, history: History) -> object:
        key = self.histories.learner(history)
        if self.proof.learner.ignores_order:
            key = histogram(key, len(self.histories.events))
        if key not in self.proof.learner.plays:
            raise InputError(f"The history {show(history)} cannot occur in this game.")
        return self.histories.shaped(self.proof.learner.plays[key])

    def adversary(self, history: History) -> Distribution:
        moves = self.histories.moves(history)
        if self.proof.comparator is None:
            (root,) = self.hidden.roots(one_comparator=False)
            return self._play(root, moves)
        # The comparator is secret, so average over it, given the outcomes so far.
        roots = self.hidden.roots(one_comparator=True)[::-1]
        weights = list(self.proof.comparator)
        for t, (_, z) in enumerate(moves):
            joint = [w * self._play(root, moves[:t])[z] for w, root in zip(weights, roots)]
            if any(joint):
                weights = joint
        plays = [self._play(root, moves) for root in roots]
        return tuple(dot(weights, chances) / sum(weights) for chances in zip(*plays))

    def _play(self, state: Indices, moves: Sequence[Move]) -> Distribution:
        """The adversary's play after these moves, if the game began in this state."""
        table = self.hidden.table
        for t, (_, z) in enumerate(moves):
            step = self.hidden.step(state, z, t)
            if step is None:
                outcome = show(self.histories.problem.outcomes[z])
                raise InputError(
                    f"history has the outcome {outcome} in round {t + 1}, which is forbidden."
                )
            state = step.gaps
        past = tuple(table.events[action][z] if self.adaptive else z for action, z in moves)
        if (past, state) in self.proof.adversary:
            return self.proof.adversary[past, state]
        allowed = self.hidden.steps(state, len(moves))
        if not allowed:
            raise InputError("After this history no outcome is allowed, so the game is over.")
        return point_mass(min(allowed), table.outcome_count)


PLAYER = Player(strategies)
