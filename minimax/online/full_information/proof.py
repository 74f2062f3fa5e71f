"""The proof of V^seq with full information: both players' values and plays at every state."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.arrays import Integers
from minimax.base.numbers import Indices, Rows
from minimax.core.proof import Proof
from minimax.core.reduction import Reduction

OUT = -1  # the gap of a comparator that no longer counts


@dataclass(frozen=True)
class Round:
    """One player's states in one round, with the value and the play of each.

    A state's value is the regret still to come, in the table's units. Its play gives each weight's
    action or outcome the probability ``weight / total``. The adversary of a deterministic learner
    replies to what it sees, and so has no weights.
    """

    gaps: Integers  # [state, comparator], in increasing lexicographic order
    values: Integers  # [state]: numerators
    denominator: int
    weights: Integers  # the learner's [state, action], or the adversary's [state, slot]
    totals: Integers  # [state]
    outcomes: Integers | None = None  # the adversary's [state, slot]


@dataclass(frozen=True)
class Recursion(Proof):
    """Each player's value and play at every state, which is a vector of gaps behind the leader.

    One state stands for all that the symmetries lead to. Gaps are sorted within each of `blocks`,
    and the symmetries listed in `moves` are applied while they give a smaller state.

    With a `cap`, the learner takes no gap to be larger than that, and the adversary forgets a
    comparator whose gap gets larger. With `by_pairs`, a comparator is out as soon as it cannot get
    ahead of some other, by what it can gain on that one.
    """

    method = "recursion"
    reduction: Reduction
    blocks: Rows  # comparators that can be exchanged freely
    moves: Indices  # positions in `reduction.symmetries`
    cap: int | None
    learner: tuple[Round, ...]  # by round
    adversary: tuple[Round, ...]
    by_pairs: bool = False


PROOFS: tuple[type[Proof], ...] = (Recursion,)
