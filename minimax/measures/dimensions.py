"""The VC and Littlestone dimensions of a finite class, with witnesses.

A set of hypotheses is a bit mask, so splitting it by the label at a point takes one ``&``.
Both searches are cut short by counting: d splits in a row, with no part left empty, need at least
2^d hypotheses.

For the Littlestone dimension with many labels, see S. Hanneke, S. Moran, V. Raman, U. Subedi and
A. Tewari, Multiclass Online Learning and Uniform Convergence, arXiv 2303.17716.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Indices
from minimax.core.labels import Label
from minimax.core.supervised import SupervisedProblem

Class = SupervisedProblem | Iterable[Iterable[Label]]
Split = dict[Label, int]  # at one point, the set of the hypotheses that give each label

_ADVICE = "Use a smaller class"
# The Littlestone search forgets its results when they would fill this share of `memory_limit`, or
# this many bytes. That costs only time.
_MEMO_SHARE = 0.5
_MEMO_BYTES = 5 * 10**8
_ENTRY_BYTES = 500  # a key, a slot and a node of a tree, apart from the mask itself


@dataclass(frozen=True, eq=False)
class MistakeTree:
    """Show `point`, and go on in the branch of the label that is given. A leaf is ``None``."""

    point: Label
    branches: dict[Label, MistakeTree | None] = field(repr=False)


Witness = tuple[Label, ...] | MistakeTree | None


class Dimension(int):
    """An int with the `witness` that shows that the dimension is at least this."""

    witness: Witness

    def __new__(cls, value: int, witness: Witness = None) -> Dimension:
        dimension = super().__new__(cls, value)
        dimension.witness = witness
        return dimension


def vc_dimension(
    problem: Class,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Dimension:
    """The size of the largest set of points that a binary class labels in every way.

    Such a set is *shattered*. The search extends shattered sets one point at a time, so for m
    points and dimension d it tries at most about m^(d+1) sets, and d is at most log2 of the size of
    the class.

    Parameters
    ----------
    problem
        A `SupervisedProblem`, or its table of hypotheses.
    time_limit, memory_limit
        In seconds of wall-clock time, and in bytes. ``None`` lifts a limit.

    Returns
    -------
    Dimension
        An int, whose ``witness`` is a largest shattered set, as a tuple of points.

    Raises
    ------
    InputError
        If `problem` is not a class, or has more than two labels.
    LimitError
        If the search passes a limit.

    Examples
    --------
    >>> import minimax as mm
    >>> dimension = mm.vc_dimension(mm.problems.thresholds(7))
    >>> dimension, dimension.witness
    (1, (0,))
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    problem = _read_class(problem)
    if len(problem.labels) > 2:
        raise InputError(
            f"The class has {len(problem.labels)} labels, but the VC dimension needs two."
        )
    if len(problem.labels) == 1:
        return Dimension(0, ())
    if problem._listed is None:  # every labelling
        return Dimension(len(problem.points), problem.points)
    everything, splits = _splits(problem, budget)

    def largest(chosen: Indices, cells: list[int], best: Indices) -> Indices:
        """The largest shattered set that begins with `chosen`, or `best` if none is larger.

        `cells` has the hypotheses that give each labelling to the chosen points.
        """
        best = max(best, chosen, key=len)
        room = _most_splits(min(cells, key=int.bit_count))
        for x in range(max(chosen, default=-1) + 1, len(splits)):
            points_left = len(splits) - x
            if len(chosen) + min(room, points_left) <= len(best):
                break
            budget.check(advice=_ADVICE)
            finer = [cell & agreeing for cell in cells for agreeing in splits[x].values()]
            if len(splits[x]) == 2 and all(finer):
                best = largest((*chosen, x), finer, best)
        return best

    shattered = largest((), [everything], ())
    return Dimension(len(shattered), tuple(problem.points[x] for x in shattered))


def littlestone_dimension(
    problem: Class,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Dimension:
    """The depth of the deepest complete binary tree of points whose every path a hypothesis fits.

    It is the number of mistakes that an adversary can force on a deterministic learner when some
    hypothesis never errs. For m points with k labels and dimension d, the search visits at most
    about (k m)^(d+1) sets of hypotheses, and d is at most log2 of the size of the class.

    Parameters
    ----------
    problem
        A `SupervisedProblem`, or its table of hypotheses, with any number of labels.
    time_limit, memory_limit
        In seconds of wall-clock time, and in bytes. ``None`` lifts a limit.

    Returns
    -------
    Dimension
        An int, whose ``witness`` is such a tree. That is ``None`` at depth 0, and otherwise has a
        ``point``, and ``branches`` that map two labels to smaller trees.

    Raises
    ------
    InputError
        If `problem` is not a class.
    LimitError
        If the search passes a limit.

    Examples
    --------
    >>> import minimax as mm
    >>> dimension = mm.littlestone_dimension(mm.problems.thresholds(7))
    >>> dimension, dimension.witness.point
    (3, 3)
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    problem = _read_class(problem)
    if len(problem.labels) == 1:
        return Dimension(0)
    tree = None
    if problem._listed is None:  # every labelling, so the points can be shown in any order
        for point in budget.watch(reversed(problem.points), _ADVICE):
            tree = MistakeTree(point, dict.fromkeys(problem.labels[:2], tree))
        return Dimension(len(problem.points), tree)
    search, depth = _TreeSearch(problem, budget), 0
    while deeper := search.tree(search.everything, depth + 1):
        tree, depth = deeper, depth + 1
    return Dimension(depth, tree)


class _TreeSearch:
    """Finds mistake trees, and remembers them, since many paths leave the same hypotheses alive."""

    def __init__(self, problem: SupervisedProblem, budget: Budget) -> None:
        self.points, self.budget = problem.points, budget
        self.everything, self.splits = _splits(problem, budget)
        self._known: dict[tuple[int, int], MistakeTree | None] = {}
        room = min(_MEMO_SHARE * budget.limits.memory, _MEMO_BYTES)
        self._capacity = room / (_ENTRY_BYTES + self.everything.bit_length() / 8)

    def tree(self, alive: int, depth: int) -> MistakeTree | None:
        """A tree of this depth, at least 1, for these hypotheses. ``None`` if they have none."""
        if (alive, depth) not in self._known:
            found = self._search(alive, depth)
            if len(self._known) > self._capacity:
                self._known.clear()
            self._known[alive, depth] = found
        return self._known[alive, depth]

    def _search(self, alive: int, depth: int) -> MistakeTree | None:
        self.budget.check(advice=_ADVICE)
        needed = 2 ** (depth - 1)  # hypotheses in each branch
        for point, split in zip(self.points, self.splits):
            large = [y for y, agreeing in split.items() if (alive & agreeing).bit_count() >= needed]
            if len(large) < 2:
                continue
            branches: dict[Label, MistakeTree | None] = {}
            for y in large:
                if depth == 1:
                    branches[y] = None
                elif below := self.tree(alive & split[y], depth - 1):
                    branches[y] = below
                if len(branches) == 2:
                    return MistakeTree(point, branches)
        return None


def _read_class(problem: Class) -> SupervisedProblem:
    if isinstance(problem, SupervisedProblem):
        return problem
    if hasattr(problem, "outcomes"):
        raise InputError(
            f"problem is {show(problem)}, but a dimension needs a SupervisedProblem or its "
            "hypotheses."
        )
    return SupervisedProblem(problem)


def _splits(problem: SupervisedProblem, budget: Budget) -> tuple[int, list[Split]]:
    """The set of all hypotheses, and how each point splits it among the labels that occur there."""
    rows = list(dict.fromkeys(problem.hypotheses))
    mask_bytes = len(rows) // 8 + 1
    masks = len(problem.points) * min(len(problem.labels), len(rows))
    budget.require(masks, "sets of hypotheses", mask_bytes, _ADVICE)
    place = {y: i for i, y in enumerate(problem.labels)}
    splits = []
    for column in budget.watch(zip(*rows), _ADVICE):
        # Setting a bit of an int would copy it, so the masks are built as bytes.
        bits: dict[Label, bytearray] = defaultdict(lambda: bytearray(mask_bytes))
        for f, y in enumerate(column):
            bits[y][f // 8] |= 1 << (f % 8)
        used = sorted(bits, key=place.__getitem__)
        splits.append({y: int.from_bytes(bits[y], "little") for y in used})
    return 2 ** len(rows) - 1, splits


def _most_splits(hypotheses: int) -> int:
    """The logarithm to base 2 of the size of a set, rounded down."""
    return hypotheses.bit_count().bit_length() - 1
