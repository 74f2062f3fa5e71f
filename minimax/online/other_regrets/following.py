"""Following a history through a table of states, and naming what is played there."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.arrays import Array, Ints
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution
from minimax.core.columns import column_names
from minimax.core.histories import Histories
from minimax.core.labels import label_text
from minimax.core.proof import History
from minimax.core.question import AnyProblem, finite
from minimax.core.regrets.notion import FORBIDDEN
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import action_names, is_split
from minimax.online.questions import SeqQuestion

Move = tuple[int, int]  # the positions of a decision and of an outcome
Path = tuple[tuple[Move, int], ...]  # a history, as runs: each move with its repetitions


def chances(weights: Array) -> Distribution:
    whole = [int(weight) for weight in weights]
    total = sum(whole)
    if not total:
        raise InputError("After this history no outcome is allowed, so the game is over.")
    return tuple(Fraction(weight, total) for weight in whole)


def extended(path: Path, move: Move) -> Path:
    if path and path[-1][0] == move:
        return (*path[:-1], (move, path[-1][1] + 1))
    return (*path, (move, 1))


class Follower:
    """Reads histories of up to ``rounds - 1`` rounds, for ``successor[state, decision, outcome]``.

    If the decision's axis has length 1, decisions are ignored, and count as decision 0.
    """

    def __init__(self, problem: AnyProblem, rounds: int, successor: Ints) -> None:
        self._problem, self.successor = finite(problem), successor
        self.histories = Histories(SeqQuestion(problem, rounds))
        self.sees_decisions = successor.shape[1] > 1
        self._outcome_names = column_names(problem.outcomes)
        self._action_names = action_names(self._problem)

    def learner_moves(self, history: History) -> list[Move]:
        """A learner's history: outcomes, or ``(decision, outcome)`` pairs, which may be needed."""
        if not self.sees_decisions:
            with contextlib.suppress(InputError):
                return [(0, z) for z in self.histories.learner(history)]
        return self.moves(history)

    def moves(self, history: History) -> list[Move]:
        rounds = self.histories.adversary(history)
        if not self.sees_decisions:
            return [(0, z) for _, z in rounds]
        if rounds and not self._are_pairs(history, rounds[0][0]):
            raise InputError(
                f"history is {show(history)}, but this regret depends on the learner's decisions. "
                "Give (decision, outcome) pairs."
            )
        return [(self.decision(decision), z) for decision, z in rounds]

    def _are_pairs(self, history: History, first_decision: object) -> bool:
        """Whether a history lists pairs. None marks a missing decision, but may be a label too."""
        if first_decision is not None:
            return True
        return None in self._problem.decisions and history[0] not in self._problem.outcomes

    def decision(self, label: object) -> int:
        """The position of a whole decision."""
        actions = self.histories.actions(label)
        if not is_split(self._problem):
            return actions[0]
        outcomes = self._problem.outcomes
        return self._problem.decisions.index(tuple(outcomes[a][1] for a in actions))

    def state(self, moves: Sequence[Move]) -> int:
        """The state after these moves. It is UNLISTED once the table has ended."""
        state = 0
        for t, (d, z) in enumerate(moves, 1):
            state = int(self.successor[state, d, z])
            if state == FORBIDDEN:
                outcome = show(self._problem.outcomes[z])
                raise InputError(
                    f"history has the outcome {outcome} in round {t}, which is forbidden."
                )
            if state < 0:
                break
        return state

    def steps(self, state: int) -> Iterator[tuple[Move, int]]:
        """Each move that leads to a listed state, with that state."""
        for d, row in enumerate(self.successor[state].tolist()):
            yield from (((d, z), after) for z, after in enumerate(row) if after >= 0)

    def play(self, weights: Array) -> object:
        """Weights on the whole decisions, in the form that a learner returns."""
        return self.histories.shaped(self._over_actions(weights))

    def _over_actions(self, weights: Array) -> Distribution:
        play = chances(weights)
        if not isinstance(self._problem, SupervisedProblem) or self._problem.proper:
            return play
        at_points = dict.fromkeys(self._problem.outcomes, Fraction(0))
        for chance, labelling in zip(play, self._problem._outputs):
            for pair in zip(self._problem.points, labelling):
                at_points[pair] += chance
        return tuple(at_points.values())

    def named_play(self, weights: Array) -> dict[str, Fraction]:
        return dict(zip(self._action_names, self._over_actions(weights)))

    def named_outcomes(self, weights: Array) -> dict[str, Fraction]:
        return dict(zip(self._outcome_names, chances(weights)))

    def text(self, path: Path, with_decisions: bool = True) -> str:
        """A state, by one history that leads to it, such as ``after dry x3, wet``."""
        words = []
        for (d, z), count in path:
            word = label_text(self._problem.outcomes[z])
            if self.sees_decisions and with_decisions:
                word = f"({label_text(self._problem.decisions[d])}, {word})"
            words.append(word if count == 1 else f"{word} x{count}")
        return "after " + ", ".join(words) if words else "start"
