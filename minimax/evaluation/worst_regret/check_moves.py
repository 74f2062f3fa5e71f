"""The checker's reading of one round between a learner with a state and a notion of regret."""

from __future__ import annotations

import functools
from collections.abc import Hashable
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, Rows
from minimax.checking.game import Game
from minimax.checking.regrets import Move, Rules, rules_of
from minimax.core.supervised import SupervisedProblem
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.online.partial_feedback.check_learner import events_of

Exact = Fraction | int
Node = tuple[int, Hashable]  # the learner's state, and the regret's


class Gaps(Rules):
    """The regret against the best of some rivals in each of several groups, summed.

    The state is how far each rival is behind the best of its group. A listed class is one group.
    Among all labellings, the best takes the best label at each point, so each point is a group.
    """

    start: Rows

    def __init__(self, game: Game, groups: list[Rows] | None = None) -> None:
        by_point = [tuple(game.loss[a] for a in actions) for actions, _ in game.contexts]
        self._groups = groups or ([game.reference] if game.reference else by_point)
        self._game, self.unit = game, game.unit
        self.start = tuple((0,) * len(group) for group in self._groups)

    def after(self, state: Rows, outcome: int) -> tuple[int, Rows]:
        """The rise of the best loss, and the next state."""
        rise, following = 0, []
        for gaps, group in zip(state, self._groups):
            costs = [gap + row[outcome] for gap, row in zip(gaps, group)]
            least = min(costs)
            rise += least
            following.append(tuple(cost - least for cost in costs))
        return rise, tuple(following)

    def moves(self, state: Rows) -> list[list[Move]]:
        after = [self.after(state, z) for z in range(self._game.outcome_count)]
        return [
            [(loss - rise, following) for loss, (rise, following) in zip(row, after)]
            for row in self._game.loss
        ]


class Moves:
    """`rows` has the decision of the rules that stands for each action of the game."""

    def __init__(
        self, game: Game, learner: Follower, rules: Rules, rows: Indices, branches: bool
    ) -> None:
        self._game, self._learner, self._rows = game, learner, rows
        self._events = events_of(game)
        self._moves = functools.cache(rules.moves)
        self.branches = branches  # whether the next node may depend on the action
        self.unit = rules.unit
        self.start: Node = (learner.start, rules.start)
        self.cost = functools.cache(self._cost)

    def allowed(self, node: Node) -> Indices:
        return tuple(z for z, move in enumerate(self._moves(node[1])[0]) if move is not None)

    def _taken(self, node: Node, z: int) -> list[tuple[int, Fraction, int, Hashable]]:
        """Each action that may be taken, with its chance, the increase and the regret's state."""
        state, regret = node
        play, moves = self._learner.play(state), self._moves(regret)
        actions, _ = self._game.contexts[self._game.outcome_context[z]]
        return [
            (a, play[a], *move) for a in actions if play[a] and (move := moves[self._rows[a]][z])
        ]

    def _cost(self, node: Node, z: int) -> Exact:
        """The expected increase on an outcome that is allowed."""
        return sum(p * increase for _, p, increase, _ in self._taken(node, z) if increase)

    def children(self, node: Node, z: int, apart: bool = False) -> list[tuple[int, Exact, Node]]:
        """The nodes that can follow, each after an action that leads there and its chance.

        Actions that must all lead to one node are taken together, unless they are wanted `apart`.
        """
        children: list[tuple[int, Exact, Node]] = [
            (a, p, (self._learner.extended(node[0], self._events[a][z]), regret))
            for a, p, _, regret in self._taken(node, z)
        ]
        if self.branches or apart:
            return children
        action, _, only = children[0]
        return [(action, 1, only)]


def moves_of(
    question: WorstRegretQuestion, game: Game, learner: Follower, budget: Budget
) -> list[Moves]:
    """The question's regret is the largest of these."""
    problem, notion, signals = question.problem, question.regret, question.partial_feedback
    rows = tuple(range(len(game.loss)))
    if notion is None or (notion.name == "pseudo" and not signals):
        # Without signals the worst adversary is a sequence, on which the two regrets are the same.
        return [Moves(game, learner, Gaps(game), rows, signals)]
    if notion.name == "pseudo":
        return [Moves(game, learner, Gaps(game, [(f,)]), rows, True) for f in game.reference]

    if isinstance(problem, SupervisedProblem) and not problem.proper:
        # At its point, the action (point, label) loses what the constant labelling does.
        row_of = {labelling: row for row, labelling in enumerate(problem._outputs)}
        rows = tuple(row_of[(label,) * len(problem.points)] for _, label in problem.outcomes)
    branches = signals or not notion.ignores_decisions
    if notion.transitions is not None and not signals:
        successor = notion.transitions.successor.array
        branches = bool((successor != successor[:, :1]).any())
    return [Moves(game, learner, rules_of(problem, notion, question.n, budget), rows, branches)]
