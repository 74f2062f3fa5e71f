"""Gives the tree that attains a sequential Rademacher complexity."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.limits import power
from minimax.base.numbers import Indices
from minimax.core.columns import column_names
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.proof import Moment, Strategies
from minimax.measures.functions import Columns
from minimax.measures.questions import RademacherQuestion
from minimax.measures.rademacher.play import no_learner
from minimax.measures.sequential_rademacher.proof import WorstTree, signed_columns
from minimax.online.full_information import play as online

_ROW_BYTES = 1000  # a row of the table, without its signs


@dataclass(frozen=True, eq=False)
class SignTree:
    """Show `point`, and go on in the branch of the sign, -1 or 1. A leaf is ``None``.

    The tree has 2^n leaves, so a branch is made only when it is asked for.
    """

    point: Label
    _branch: Callable[[int], SignTree | None] = field(repr=False)

    @property
    def branches(self) -> dict[int, SignTree | None]:
        return {sign: self._branch(sign) for sign in (-1, 1)}


def strategies(question: RademacherQuestion, proof: WorstTree, limits: Limits) -> Strategies:
    columns, n = Columns.of(question.functions, Budget(limits)), question.n
    adversary = online.strategies(signed_columns(columns, n), proof.recursion, limits).adversary
    first_points = columns.first_points

    def tree(outcomes: Indices) -> SignTree | None:
        """The subtree after these outcomes of the game on signed columns."""
        if adversary is None or len(outcomes) == n:
            return None
        column = next(z for z, chance in enumerate(adversary(outcomes)) if chance) // 2
        point = first_points[column]

        def branch(sign: int) -> SignTree | None:
            return tree((*outcomes, 2 * column + (sign != columns.sign_of[point])))

        return SignTree(question.points[point], branch)

    def moments(budget: Budget) -> Iterator[Moment]:
        budget.require(power(2, n), "nodes of the tree", _ROW_BYTES + n)
        name_of = dict(zip(question.points, column_names(question.points)))
        layer = {"": tree(())}
        for t in range(1, n + 1):
            following = {}
            for signs, node in budget.watch(layer.items()):
                if node is not None:
                    state = f"after {signs}" if signs else "start"
                    yield Moment("adversary", t, state, {name_of[node.point]: Fraction(1)})
                    following[signs + "-"], following[signs + "+"] = node.branches.values()
            layer = following

    return Strategies(no_learner, witness=tree(()), moments=moments)


PLAYER = Player(strategies)
