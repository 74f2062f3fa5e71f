"""A machine's plays as one array, in the kind of number that a recursion will use."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.evaluation.players.table import PlayerTable
from minimax.evaluation.worst_regret.graph import batches

# A job with at most so many nodes is done exactly whatever the tolerance, since that is quick.
FEW_NODES = 500
_COMMON_BITS = 4096  # up to this length, sums over one denominator are quicker than fractions


@dataclass(frozen=True)
class Plays:
    chances: Array  # [state, action], times `scale`
    scale: int = 1

    @property
    def exact(self) -> bool:
        return self.chances.dtype == object

    def like(self, numbers: Array) -> Array:
        """Integers as numbers of the same kind. In floats that is one rounding."""
        return numbers.astype(self.chances.dtype)


def in_floats(machine: PlayerTable, budget: Budget) -> Plays:
    """The plays in floats. Python divides integers to within one rounding, or an underflow."""
    return Plays(_combined(np.true_divide, machine, float, budget))


def in_fractions(machine: PlayerTable, budget: Budget) -> Plays:
    return Plays(_combined(np.frompyfunc(Fraction, 2, 1), machine, object, budget))


def in_integers(machine: PlayerTable, budget: Budget) -> Plays:
    """Over one denominator if that is short, and otherwise in fractions."""
    scale = 1
    for denominator in budget.watch(set(machine.denominators.array.tolist()) - {0}):
        scale = math.lcm(scale, denominator)
        if scale.bit_length() > _COMMON_BITS:
            return in_fractions(machine, budget)
    factors = scale // np.maximum(machine.denominators.exact(), 1)
    return Plays(machine.numerators.exact() * factors[:, None], scale)


def _combined(divide: np.ufunc, machine: PlayerTable, kind: type, budget: Budget) -> Array:
    states, actions = machine.numerators.shape
    result: Array = np.empty((states, actions), dtype=kind)
    for part in batches(states, actions, True, budget):
        below = np.maximum(machine.denominators.exact(part), 1)  # 0 stands for no play
        result[part] = divide(machine.numerators.exact(part), below[:, None])
    return result
