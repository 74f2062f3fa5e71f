"""The proof of a game with a hidden state: a learner with a finite memory, and belief bounds.

The states of a round are all that can be reached, in increasing order. After the last round there
is one node, and one bound for each state; nothing is to come there.
"""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.arrays import Integers
from minimax.base.numbers import Distribution
from minimax.core.proof import Proof
from minimax.online.full_information.proof import Recursion


@dataclass(frozen=True)
class Nodes:
    """The learner's memory in one round."""

    plays: Integers  # [node, decision]
    links: Integers  # rows (node, event, node of the next round, chance)


@dataclass(frozen=True)
class BeliefBounds:
    """The belief bounds of one round. `shortcuts` are the weights of convexity cuts."""

    flows: Integers  # [bound, state, move]
    links: Integers  # rows (bound, event, bound of the next round, weight)
    shortcuts: Integers  # rows (bound, event, s, a, b, weight), with states of the next round


@dataclass(frozen=True)
class Memory:
    """A learner that starts in the first node."""

    gaps: bool  # whether the states that bound it are gaps, or else comparators
    scale: int  # the denominator of every chance
    rounds: tuple[Nodes, ...]


@dataclass(frozen=True)
class Chain:
    """Belief bounds that lead up to the first bound of the first round."""

    gaps: bool
    scale: int  # the denominator of every flow and weight
    rounds: tuple[BeliefBounds, ...]


@dataclass(frozen=True)
class HiddenState(Proof):
    """The best bound that was found for each end.

    The upper end is that of `learner` or, without one, of playing `steady_play` in every round.
    The lower end is that of `facts`, or else of `full_information`, or else of `steady_outcome`.
    """

    method = "hidden state"
    steady_play: Distribution
    steady_outcome: int
    learner: Memory | None = None
    facts: Chain | None = None
    full_information: Recursion | None = None


PROOFS: tuple[type[Proof], ...] = (HiddenState,)
