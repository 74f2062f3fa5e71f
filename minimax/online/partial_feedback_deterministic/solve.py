"""Lists the deficits of every round, and then runs this folder's recursion backwards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.partial_feedback_deterministic.knowledge import Round, rounds_of
from minimax.online.partial_feedback_deterministic.proof import RULED_OUT, Deficits
from minimax.online.questions import SeqQuestion

_STATE_BYTES = 200  # a tuple in a set and in a dictionary, without its entries
_DEFICIT_BYTES = 8


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    budget.advise("Use a smaller n")
    hidden = Hidden(question, budget)
    rounds = rounds_of(hidden, budget)
    layers = _layers(rounds, keeps_growing=hidden.limit is None, budget=budget)

    values: list[dict[Indices, int]] = []  # from the last round back
    for now in reversed(rounds):
        budget.check(len(values) / len(rounds))
        later = values[-1] if values else None
        values.append({state: _value(now, state, later) for state in budget.watch(layers.pop())})
    (total,) = values[-1].values()
    value = total * hidden.table.unit / question.n
    yield Proved(value, value, Deficits(tuple(values[::-1])))


def _layers(rounds: list[Round], keeps_growing: bool, budget: Budget) -> list[list[Indices]]:
    """The vectors of deficits that each round can have."""
    layers = [[(0,) * len(rounds[0].states)]]
    count = 1
    for now in rounds[:-1]:
        each = _STATE_BYTES + _DEFICIT_BYTES * len(now.following)
        reached: set[Indices] = set()
        for deficits in budget.watch(layers[-1]):
            reached.update(after for _, after in now.branches(deficits).values())
            to_come = len(reached) * (len(rounds) - len(layers) if keeps_growing else 1)
            budget.require(count + to_come, "states", each)
        layers.append(sorted(reached))
        count += len(reached)
    return layers


def _value(now: Round, deficits: Indices, later: Mapping[Indices, int] | None) -> int:
    """W: the worst of the contexts, and of the hidden states in which the game is over."""
    choices = [-deficits[s] for s in now.ended if deficits[s] != RULED_OUT]
    if going_on := now.worst_context(now.worst_events(deficits, later)):
        choices.append(going_on[0])
    return max(choices)


SOLVER = Solver(solve)
