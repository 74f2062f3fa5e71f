"""A solved online game as a networkx graph."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NoReturn

from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError, show
from minimax.base.limits import GAME_NODES, power
from minimax.base.numbers import Indices, flag
from minimax.base.text import printable
from minimax.core.convex import ConvexProblem
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.export.strategy_rows.names import Names
from minimax.export.strategy_rows.walks import Rounds, shown_to_learner
from minimax.online.full_information.gaps import advance, in_user_units
from minimax.solution import Solution

if TYPE_CHECKING:
    import networkx


def game_graph(solution: Solution, *, merged: bool | None = None) -> networkx.DiGraph:
    """The solved game of `seq_value` as a graph, whose first node is ``graph.graph["root"]``.

    The cost is that of playing both strategies at every node. For the value after one history,
    `Solution.value` is far quicker.

    Parameters
    ----------
    solution
        V^seq of a finite game, against an adaptive or oblivious adversary.
    merged
        Whether histories that leave the same gaps behind the leader share a node ``(round, gaps)``.
        Otherwise a node is a history: of outcomes or, under partial feedback, of
        ``(decision, outcome)`` pairs. By default states are merged under full information.

    Returns
    -------
    networkx.DiGraph
        Each node has its ``round``, a ``history`` that leads to it, the ``gaps`` of the comparators
        (``None`` for one that no longer matters), and the ``value``: the regret still to come if
        both strategies play on. Before the last round it also has the ``learner``'s and the
        ``adversary``'s plays. Each edge has the ``outcomes`` that take it, its ``probability`` and,
        under partial feedback, the ``decision``.

    Raises
    ------
    InputError
        For any other solution.
    LimitError
        Beyond 500,000 nodes, or the limits of the call that made the solution.

    References
    ----------
    Lecture A, equation (3): the nodes are its nested games.

    Examples
    --------
    >>> import minimax as mm
    >>> graph = mm.game_graph(mm.seq_value(mm.problems.prediction(), 3))
    >>> graph.nodes[graph.graph["root"]]["value"], len(graph)
    (Fraction(3, 4), 8)
    """
    if not has_graph(solution):
        raise InputError(
            f"solution is {show(solution)}, but a graph needs the seq_value of a finite game "
            "with the usual regret, against an adaptive or oblivious adversary. Under partial "
            "feedback it also needs a table and a randomized learner."
        )
    partial = solution._question.partial_feedback
    merged = not partial if merged is None else flag(merged, "merged")
    if merged and partial:
        raise InputError(
            "merged=True needs full information. Under partial feedback, use merged=False."
        )
    with solution._limits.start("the graph") as budget:
        return _Builder(solution, merged, budget).build()


def has_graph(solution: object) -> bool:
    if not isinstance(solution, Solution) or solution.kind != "seq":
        return False
    question = solution._question
    if question.added_options:  # its nodes are the gaps of the usual regret
        return False
    if question.partial_feedback and not (
        isinstance(question.problem, Problem) and question.randomized
    ):
        return False
    return not question.iid_data and not isinstance(question.problem, ConvexProblem)


@dataclass(frozen=True)
class _Position:
    node: Hashable
    gaps: Indices  # in the table's units
    rounds: Rounds  # a history that leads here


class _Builder:
    def __init__(self, solution: Solution, merged: bool, budget: Budget) -> None:
        import networkx

        self.solution, self.merged, self.budget = solution, merged, budget
        self.question = solution._question
        self.table = self.question.table_within(budget)
        self.names = Names(self.question)
        # Under partial feedback, what the learner sees after each decision and outcome.
        self.shown = {next(iter(row.values()))[0]: row for row in shown_to_learner(self.question)}
        self.graph = networkx.DiGraph()
        self.positions: list[_Position] = []  # in the order of their rounds

    def build(self) -> networkx.DiGraph:
        branching = self.table.outcome_count
        if self.question.partial_feedback:
            branching *= len(self.table.loss)
        is_full_tree = not self.merged and not self.table.fits
        if is_full_tree and power(branching, self.question.n) > GAME_NODES:
            _refuse()
        self.graph.graph["root"] = self._node((0,) * len(self.table.reference), ())
        for position in self.budget.watch(self.positions):  # the list grows meanwhile
            if len(position.rounds) < self.question.n:
                self._expand(position)
        # So far a node's value is this round's regret. Add what follows, from the end backwards.
        nodes = self.graph.nodes
        for position in self.budget.watch(reversed(self.positions)):
            edges = self.graph.out_edges(position.node, data="probability")
            to_come = sum(chance * nodes[child]["value"] for _, child, chance in edges)
            nodes[position.node]["value"] = printable(nodes[position.node]["value"] + to_come)
        return self.graph

    def _node(self, gaps: Indices, rounds: Rounds) -> Hashable:
        """The node of this history, which is added if it is new."""
        history = rounds if self.question.partial_feedback else tuple(z for _, z in rounds)
        shown = _printable(in_user_units(self.table, gaps))
        node = (len(rounds), shown) if self.merged else history
        if node not in self.graph:
            if len(self.graph) >= GAME_NODES:
                _refuse()
            self.graph.add_node(
                node, round=len(rounds), history=history, gaps=shown, value=Fraction(0)
            )
            self.positions.append(_Position(node, gaps, rounds))
        return node

    def _expand(self, position: _Position) -> None:
        question, table, rounds = self.question, self.table, position.rounds
        seen = [self.shown[d][z] if self.shown else z for d, z in rounds]
        learner = self.solution.learner(seen)
        play = self.names.flat(learner)
        likeliest = self.names.likeliest(learner)
        if question.randomized:
            adversary = self.solution.adversary(rounds)
        else:
            adversary = self.solution.adversary(rounds, likeliest)
        attributes = self.graph.nodes[position.node]
        attributes.update(learner=_printable(learner), adversary=_printable(adversary))

        # With full information the decision does not affect what follows, so one stands for all.
        decisions = list(zip(self.shown, play)) or [(likeliest, Fraction(1))]
        for z, outcome in enumerate(question.problem.outcomes):
            step = advance(table, position.gaps, z, question.n - len(rounds) - 1)
            if step is None:
                continue
            attributes["value"] += (
                adversary[z] * (table.cost(play, z) - step.leader_loss) * table.unit
            )
            for decision, chance in decisions:
                child = self._node(step.gaps, (*rounds, (decision, outcome)))
                self._link(position.node, child, decision, outcome, chance * adversary[z])

    def _link(
        self, parent: Hashable, child: Hashable, decision: Label, outcome: Label, chance: Fraction
    ) -> None:
        if not self.graph.has_edge(parent, child):
            self.graph.add_edge(parent, child, outcomes=(), probability=0)
        edge = self.graph.edges[parent, child]
        edge["outcomes"] += (outcome,)
        edge["probability"] = printable(edge["probability"] + chance)
        if self.question.partial_feedback:
            edge["decision"] = decision


def _printable(numbers: object) -> object:
    """Nested tuples of fractions, in a form that prints at any length."""
    if isinstance(numbers, tuple):
        return tuple(map(_printable, numbers))
    return printable(numbers) if isinstance(numbers, Fraction) else numbers


def _refuse() -> NoReturn:
    raise LimitError(
        f"The graph has more than {GAME_NODES:,} nodes, which is the limit. Use a smaller n."
    )
