"""The bases of the adversary's polytope, found by exact pivots and kept as arrays.

The polytope is ``h <= a[d] · p`` for every row d, with p in the simplex. Its variables are
numbered: first the k probabilities, then the slack of each row. A basis is kept as a *tableau* T of
integers, with

    det * basic[i] = T[i, -1] - sum_j T[i, j] * nonbasic[j],

and h in the last row. Ties in the ratio test are broken lexicographically, so no sequence of
improving pivots repeats a basis, whatever the objective.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.integers import RATIO_LIMIT, integers, lengthened, pieces, ratio, wrapped

UNKNOWN = -1  # in place of the number of a basis
ADVICE = "Use a smaller table or n"

_BATCH_CELLS = 2**18  # tableau entries that are made at once: few enough to stay in the cache
_FIRST_ROOM = 32  # bases, which is all that most small games meet
_MANY_VARIABLES = 1000  # with fewer, settling a tie takes a millisecond at most
_HALF_WORD = 2**31  # a difference of two products of numbers below this fits int64
_EXACT_FLOAT = 2**53  # every integer below this is a float
_INT64_BYTES = 12  # for an entry, with half as much again for the copy made while growing
_OBJECT_BYTES = 64  # the same for a Python integer of moderate length

# The arrays that grow with the number of bases, and the axis that counts the bases.
_BASIS_AXIS = {
    "_tableau": 0,
    "_next": 0,
    "shortcut": 0,
    "det": 0,
    "norm": 0,
    "support": 1,
    "nonbasic": 1,
    "duals": 2,
    "wrapped_duals": 2,
    "float_duals": 2,
}


class _Variables(NamedTuple):
    basic: list[int]  # by row of the tableau
    nonbasic: list[int]  # by column
    mask: int  # a bit for each basic variable, which identifies the basis


class Bases:
    """Every basis met so far. Arrays that are read for each game have the basis as their last axis.

    Attributes
    ----------
    slots
        The most outcomes that a basis can give weight to.
    support
        ``[slot, basis]``: those outcomes. An unused slot has weight 0 in `duals`.
    duals, det
        ``duals[:, :, b] @ (w[support[:, b]], 1)`` is ``det[b]`` times the learner's q, followed by
        the value. The last row is thus ``det[b]`` times the adversary's p, followed by h.
    wrapped_duals
        The same modulo 2^64.
    float_duals
        The same divided by det, for a table and a w that are divided by `size`.
    norm
        ``[basis]``: the largest absolute row sum of `float_duals`. Where it is finite, each entry
        is within four roundings, and 2^-1074 for underflow. It is infinite if an entry was cut.
    widest
        The largest product of a basis's norm and det, or at least 2^299 if one of them was cut.
    bits
        About the length of the longest entry. It only decides how work is cut into pieces.
    nonbasic
        ``[variable, basis]``: whether the variable is nonbasic.
    shortcut
        ``[basis, entering variable]``: where the last walk that began with this pivot ended.
    """

    def __init__(self, table: Sequence[Sequence[int]], size: int, budget: Budget) -> None:
        rows, k = len(table), len(table[0])
        self.rows = rows
        self.columns = k
        self.slots = min(rows, k)
        self.size = size
        self.budget = budget
        self.count = 0
        self.widest = 0.0
        self.bits = size.bit_length()

        self._variables: list[_Variables] = []
        self._number: dict[int, int] = {}  # by mask
        self._tableau: Array = np.zeros((0, rows + 1, k + 1), dtype=np.int64)
        self._next = np.zeros((0, k + rows), dtype=np.int32)  # [basis, entering variable]
        self.shortcut = self._next.copy()
        self.det: Array = np.zeros(0, dtype=np.int64)
        self.norm = np.zeros(0)
        self.support = np.zeros((self.slots, 0), dtype=np.intp)
        self.nonbasic = np.zeros((k + rows, 0), dtype=bool)
        self.duals: Array = np.zeros((rows + 1, self.slots + 1, 0), dtype=np.int64)
        self.wrapped_duals = self.duals.copy()
        self.float_duals = self.duals.astype(float)
        self._make_room(1, long=False)
        self._start(table)

    def _start(self, table: Sequence[Sequence[int]]) -> None:
        """Basis 0 puts all weight on outcome 0, so that h is the least loss there."""
        k = self.columns
        best = min(range(self.rows), key=lambda d: table[d][0])
        others = [d for d in range(self.rows) if d != best]

        def expected_loss(d: int, slack: int) -> list[int]:
            """The tableau's row for ``a[d] · p``, less `slack` times the slack of row `best`."""
            first, *rest = table[d]
            return [*(first - cell for cell in rest), slack, first]

        probability = [1] * (k - 1) + [0, 1]
        height = expected_loss(best, slack=1)
        slacks = [
            [own - h for own, h in zip(expected_loss(d, slack=0), height)]
            for d in self.budget.watch(others, ADVICE)
        ]
        basic = [0, *(k + d for d in others)]
        nonbasic = [*range(1, k), k + best]
        self._perturbation_order = basic + nonbasic
        all_slacks = (2**self.rows - 1) << k
        self._register(_Variables(basic, nonbasic, 1 + all_slacks - 2 ** (k + best)))
        self._store(integers([[probability, *slacks, height]]), np.ones(1, dtype=np.int64))

    def step(self, basis: Ints, entering: Ints) -> Array:
        """The basis that follows each of `basis` when its variable in `entering` enters."""
        following = self._next[basis, entering]
        if following.min() == UNKNOWN:
            unknown = following == UNKNOWN
            pivots = list(set(zip(basis[unknown].tolist(), entering[unknown].tolist())))
            batch = max(1, _BATCH_CELLS // self._tableau[0].size)
            for start in range(0, len(pivots), batch):
                self._pivot(pivots[start : start + batch])
            following = self._next[basis, entering]
        return following

    def _pivot(self, pivots: list[tuple[int, int]]) -> None:
        """Find where each pair of a basis and an entering variable leads."""
        self.budget.check(advice=ADVICE)
        sources = [b for b, _ in pivots]
        entering = [variable for _, variable in pivots]
        places = [self._variables[b].nonbasic.index(variable) for b, variable in pivots]
        columns = self._tableau[sources, :-1, places].tolist()
        constants = self._tableau[sources, :-1, -1].tolist()

        targets = []
        fresh = []  # (basis, row, column) of each pivot that leads to a new basis
        for b, variable, j, column, constant in zip(sources, entering, places, columns, constants):
            basic, nonbasic, mask = self._variables[b]
            i = self._leaving(b, column, constant)
            mask ^= (1 << variable) | (1 << basic[i])
            if mask not in self._number:
                basic, nonbasic = basic.copy(), nonbasic.copy()
                basic[i], nonbasic[j] = variable, basic[i]
                self._register(_Variables(basic, nonbasic, mask))
                fresh.append((b, i, j))
            targets.append(self._number[mask])
        if fresh:
            self._store(*self._eliminate(*np.array(fresh).T))
        self._next[sources, entering] = targets

    def _leaving(self, b: int, column: list[int], constant: list[int]) -> int:
        """The row that wins the ratio test.

        Ties are settled as if the variables' lower bounds were -e, -e^2, ... for a tiny e > 0.
        """
        limiting = [i for i, cell in enumerate(column) if cell > 0]
        tied = _least(limiting, constant, column)
        basic, nonbasic, mask = self._variables[b]
        order: Iterable[int] = self._perturbation_order
        if self.rows + self.columns > _MANY_VARIABLES:
            order = self.budget.watch(order, ADVICE)
        for variable in order:
            if len(tied) == 1:
                break
            if mask >> variable & 1:
                tied = [i for i in tied if basic[i] != variable]
            else:
                perturbation = self._tableau[b, :, nonbasic.index(variable)].tolist()
                tied = _least(tied, perturbation, column)
        return tied[0]

    def _eliminate(self, b: Ints, i: Ints, j: Ints) -> tuple[Array, Array]:
        """The tableaux and dets after a fraction-free pivot on entry (i, j) of each basis b."""
        old = self._tableau[b]  # [pivot, row, column]
        det = self.det[b]
        if old.dtype != object and max(np.abs(old).max(), det.max()) >= _HALF_WORD:
            old, det = old.astype(object), det.astype(object)
        each = np.arange(len(b))
        row = old[each, i]
        column = old[each, :, j]
        pivot = row[each, j]

        new = np.empty_like(old)
        for part in pieces(self.rows + 1, 3 * row.size, self.bits, self.bits):
            self.budget.check(advice=ADVICE)
            crossed = old[:, part] * pivot[:, None, None] - column[:, part, None] * row[:, None]
            # The division is exact, since every entry is a minor of the first tableau.
            new[:, part] = crossed // det[:, None, None]
        new[each, i] = row
        new[each, :, j] = -column
        new[each, i, j] = det
        return new, pivot

    def _register(self, variables: _Variables) -> None:
        self._number[variables.mask] = len(self._variables)
        self._variables.append(variables)

    def _store(self, tableau: Array, det: Array) -> None:
        """Fill the arrays for the bases that were registered last."""
        new = slice(self.count, self.count + len(det))
        self._make_room(new.stop, long=tableau.dtype == object)
        basic = np.array([variables.basic for variables in self._variables[new]])
        nonbasic = np.array([variables.nonbasic for variables in self._variables[new]])
        support, duals = self._duals(tableau, basic, nonbasic)
        floats = self._in_floats(duals, det)  # [basis, q and value, slot]

        self._tableau[new] = tableau
        self._next[new] = UNKNOWN
        self.shortcut[new] = UNKNOWN
        self.det[new] = det
        self.support[:, new] = support.T
        self.nonbasic[nonbasic, np.arange(new.start, new.stop)[:, None]] = True
        self.duals[..., new] = duals.transpose(1, 2, 0)
        self.wrapped_duals[..., new] = wrapped(duals).transpose(1, 2, 0)
        self.float_duals[..., new] = floats.transpose(1, 2, 0)

        # A row with an entry that was cut sums to the limit or more. An infinite norm makes every
        # rounding bound infinite, so all signs at that basis are decided in integers.
        norm = np.abs(floats).sum(axis=2).max(axis=1)
        norm[norm >= float(RATIO_LIMIT)] = np.inf
        self.norm[new] = norm
        self.widest = max(self.widest, float((norm * ratio(det, 1)).max()))
        self.bits = max(self.bits, (int(det.max()) * self.size).bit_length())
        self.count = new.stop

    def _duals(self, tableau: Array, basic: Ints, nonbasic: Ints) -> tuple[Array, Array]:
        """The `support` and the `duals` of some bases, with the basis as the first axis.

        The objective ``h + p · w`` is a combination of the rows for p and for h. In it, the
        coefficient of row d's slack is q[d], and the constant is the value.
        """
        k = self.columns
        each = np.arange(len(tableau))[:, None]
        rows = np.argsort(basic, axis=1)[:, : self.slots]  # probabilities come before slacks
        support = basic[each, rows]
        used = support < k
        terms = np.concatenate([tableau[each, rows] * used[:, :, None], tableau[:, -1:]], axis=1)
        terms = terms.transpose(0, 2, 1)  # [basis, column of the tableau, slot]

        # Put each column at its variable's number, and the constant last.
        by_variable = np.zeros((len(tableau), k + self.rows + 1, self.slots + 1), tableau.dtype)
        by_variable[each, nonbasic] = terms[:, :-1]
        by_variable[:, -1] = terms[:, -1]
        return np.minimum(support, k - 1), by_variable[:, k:]

    def _in_floats(self, duals: Array, det: Array) -> Floats:
        """``duals / det``, in the units in which the table, w and the value are divided by `size`.

        So q's weights on w are multiplied by the size, and h is divided by it.
        """
        self.budget.check(advice=ADVICE)
        long = duals.dtype == object or self.size >= _EXACT_FLOAT
        above = duals.astype(object if long else float)
        below = np.empty_like(above)
        below[:] = det.astype(above.dtype)[:, None, None]
        above[:, :-1, :-1] *= self.size
        below[:, -1, -1] *= self.size
        if long:
            return ratio(above, below)
        # Two conversions, one product and a division. All lie between 2^-116 and 2^116, or are 0.
        return above / below

    def _make_room(self, count: int, long: bool) -> None:
        """Have room for `count` bases, whose entries are Python integers if they are `long`."""
        lengthen = long and self.det.dtype != object
        room = len(self.det)
        if count <= room and not lengthen:
            return
        # The tableau, three forms of the duals, and the arrays with an entry for each variable.
        cells = (self.rows + 2) * (self.columns + 3 * self.slots + 8)
        if count > room:
            room = max(2 * count - 1, min(_FIRST_ROOM, _BATCH_CELLS // cells))
        each = _OBJECT_BYTES if long or self.det.dtype == object else _INT64_BYTES
        # Making one basis takes as much memory, for a moment, as keeping two.
        self.budget.require(room + 2, "simplex bases", cells * each, ADVICE)

        for name, axis in _BASIS_AXIS.items():
            self.budget.check(advice=ADVICE)
            old = getattr(self, name)
            if lengthen and name in ("_tableau", "det", "duals"):
                old = old.astype(object)
            setattr(self, name, lengthened(old, room, axis))


def _least(rows: list[int], numerators: list[int], denominators: list[int]) -> list[int]:
    """The rows whose ratio is the smallest. Their denominators are positive."""
    tied = rows[:1]
    for i in rows[1:]:
        best = tied[0]
        difference = numerators[i] * denominators[best] - numerators[best] * denominators[i]
        if difference < 0:
            tied = [i]
        elif difference == 0:
            tied.append(i)
    return tied
