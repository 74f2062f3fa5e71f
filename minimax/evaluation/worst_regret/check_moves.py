"""The checker's reading of one round between a learner with a state and a notion of regret."""

from __future__ import annotations

import functools
import operator
from collections.abc import Hashable, Sequence

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, Rows
from minimax.checking.game import Game
from minimax.checking.regrets import Move, Rules, rules_of
from minimax.core.supervised import SupervisedProblem
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import WorstRegretQuestion

Node = tuple[int, Hashable]  # the learner's state, and the regret's
Child = tuple[int, int, Node]  # an action, its weight in the play, and the node that it leads to


class Gaps(Rules):
    """The regret against the best of some rivals in each of several groups, summed.

    The state is how far each rival is behind the best of its group. A listed class is one group.
    Among all labellings, the best takes the best label at each point, so each point is a group.
    """

    start: Rows

    def __init__(self, game: Game, groups: list[Rows] | None = None) -> None:
        by_point = [tuple(game.loss[a] for a in actions) for actions, _ in game.contexts]
        groups = groups or ([game.reference] if game.reference else by_point)
        self._columns = list(zip(*[zip(*group) for group in groups]))  # [outcome][group][rival]
        self._game, self.unit = game, game.unit
        self.start = tuple((0,) * len(group) for group in groups)

    def after(self, state: Rows, outcome: int) -> tuple[int, Rows]:
        """The rise of the best loss, and the next state."""
        rise, following = 0, []
        for gaps, losses in zip(state, self._columns[outcome]):
            costs = tuple(map(operator.add, gaps, losses))
            least = min(costs)
            rise += least
            following.append(tuple([cost - least for cost in costs]) if least else costs)
        return rise, tuple(following)

    def moves(self, state: Rows) -> list[list[Move]]:
        rises, following = zip(*[self.after(state, z) for z in range(self._game.outcome_count)])
        return [list(zip(map(operator.sub, row, rises), following)) for row in self._game.loss]


class Alive(Rules):
    """Realizable data. The state lists the hypotheses that have not erred, and one must be left.

    No prediction costs less than the right label, so each of them is a best comparator.
    """

    start: Indices

    def __init__(self, game: Game, fits: Rows) -> None:
        self._game, self._fits, self.unit = game, fits, game.unit
        self.start = tuple(range(len(fits)))

    def moves(self, state: Indices) -> list[list[Move]]:
        outcomes, reference = range(self._game.outcome_count), self._game.reference
        left = [tuple([f for f in state if self._fits[f][z]]) for z in outcomes]
        return [
            [(row[z] - reference[left[z][0]][z], left[z]) if left[z] else None for z in outcomes]
            for row in self._game.loss
        ]


class Moves:
    """The rounds at each node. Chances and costs are times the denominator of the node's play.

    `rows` has the decision of the rules that stands for each action of the game.
    """

    def __init__(
        self, game: Game, learner: Follower, rules: Rules, rows: Indices, branches: bool
    ) -> None:
        self._learner, self._rules, self._rows = learner, rules, rows
        self._events = game.events
        self._actions = [game.contexts[context][0] for context in game.outcome_context]
        self._steps = functools.cache(self._steps_from)
        self.costs = functools.cache(self._costs)
        self.branches = branches  # whether the next node may depend on the action
        self.unit = rules.unit
        self.start: Node = (learner.start, rules.start)

    def _steps_from(self, regret: Hashable) -> dict[int, Sequence[tuple[int, Hashable]]]:
        """``[allowed outcome][action]``: the increase, and the regret's next state."""
        moves = self._rules.moves(regret)
        columns = zip(*[moves[row] for row in self._rows])
        return {z: column for z, column in enumerate(columns) if column[0] is not None}

    def allowed(self, node: Node) -> Indices:
        return tuple(self._steps(node[1]))

    def denominator(self, node: Node) -> int:
        return self._learner.weights(node[0])[1]

    def _costs(self, node: Node) -> dict[int, int]:
        """The expected increase on each outcome that is allowed."""
        weights, _ = self._learner.weights(node[0])
        return {
            z: sum([weights[a] * steps[a][0] for a in self._actions[z]])
            for z, steps in self._steps(node[1]).items()
        }

    def children(self, node: Node, z: int) -> list[Child]:
        """The node that follows each action that the learner may take."""
        (state, regret), extended = node, self._learner.extended
        weights, _ = self._learner.weights(state)
        steps = self._steps(regret)[z]
        return [
            (a, weights[a], (extended(state, self._events[a][z]), steps[a][1]))
            for a in self._actions[z]
            if weights[a]
        ]

    def only_children(self, node: Node) -> list[Node]:
        """The node that follows each allowed outcome, in a game without `branches`."""
        (state, regret), extended = node, self._learner.extended
        return [(extended(state, z), steps[0][1]) for z, steps in self._steps(regret).items()]


def moves_of(
    question: WorstRegretQuestion, game: Game, learner: Follower, budget: Budget
) -> list[Moves]:
    """The moves of some regrets, of which the question's regret is the largest."""
    problem, notion, signals = question.problem, question.regret, question.partial_feedback
    rows = tuple(range(len(game.loss)))
    if game.fits is not None:
        return [Moves(game, learner, Alive(game, game.fits), rows, signals)]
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
