"""The combinatorial dimensions of a finite class, each with its witness.

Each is the size of the largest set, or the depth of the deepest tree, that the class *shatters*.
They differ in what a point may ask: which of two labels, or which side of a margin.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, Limits
from minimax.base.errors import InputError, show
from minimax.base.limits import power
from minimax.base.numbers import Number, flag, rational
from minimax.core.labels import Label
from minimax.core.supervised import Labelling, SupervisedProblem
from minimax.measures import splits
from minimax.measures.shattering import largest_pseudo_cube, largest_shattered
from minimax.measures.splits import ADVICE, Split
from minimax.measures.trees import CompleteTrees, MistakeTree, deepest_on_average, free_tree
from minimax.measures.witnesses import (
    Class,
    Count,
    MeanDepth,
    RealClass,
    read_class,
    read_functions,
)


@dataclass(frozen=True)
class PseudoCube:
    """Each of the `labellings` of the `points` has, at each point, one that differs only there."""

    points: tuple[Label, ...]
    labellings: tuple[Labelling, ...]


def vc_dimension(
    problem: Class,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[tuple[Label, ...]]:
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
    Count
        An int, whose ``witness`` is a largest shattered set, as a tuple of points.

    Raises
    ------
    InputError
        If `problem` is not a class, or has more than two labels.
    LimitError
        If the search passes a limit, or a short trial shows that it would.

    Examples
    --------
    >>> import minimax as mm
    >>> dimension = mm.vc_dimension(mm.problems.thresholds(7))
    >>> dimension, dimension.witness
    (1, (0,))
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    problem = read_class(problem, "the VC dimension", binary=True)
    if is_free(problem):
        return Count.of(len(problem.points), problem.points)
    shattered = largest_shattered(*label_splits(problem, budget), budget)
    return Count.of(len(shattered), tuple(split.point for split in shattered))


def littlestone_dimension(
    problem: Class,
    *,
    randomized: bool = False,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[MistakeTree | None] | MeanDepth:
    """The depth of the deepest complete binary tree of points whose every path a hypothesis fits.

    It is the number of mistakes that an adversary can force on a deterministic learner when some
    hypothesis never errs. For m points with k labels and dimension d, the search visits at most
    about (k m)^(d+1) sets of hypotheses, and d is at most log2 of the size of the class.

    Parameters
    ----------
    problem
        A `SupervisedProblem`, or its table of hypotheses, with any number of labels.
    randomized
        Give instead the mean number of mistakes that can be forced on a randomised learner. It is
        half of the largest mean length of a random path, in a tree whose leaves may lie at any
        depths. It needs two labels, and visits every set of hypotheses that labels can leave alive.
    time_limit, memory_limit
        In seconds of wall-clock time, and in bytes. ``None`` lifts a limit.

    Returns
    -------
    Count or MeanDepth
        An int, or a Fraction if `randomized`, whose ``witness`` is such a tree. That is ``None`` at
        depth 0, and otherwise has a ``point``, and ``branches`` that map two labels to trees.

    Raises
    ------
    InputError
        If `problem` is not a class, or has more than two labels and `randomized` is set.
    LimitError
        If the search passes a limit, or a short trial shows that it would.

    References
    ----------
    Y. Filmus, S. Hanneke, I. Mehalel and S. Moran, arXiv 2302.13849, for the randomised dimension.
    S. Hanneke, S. Moran, V. Raman, U. Subedi and A. Tewari, arXiv 2303.17716, for many labels.

    Examples
    --------
    >>> import minimax as mm
    >>> dimension = mm.littlestone_dimension(mm.problems.thresholds(7))
    >>> dimension, dimension.witness.point
    (3, 3)
    >>> print(mm.littlestone_dimension(mm.problems.thresholds(7), randomized=True))
    3/2
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    if flag(randomized, "randomized"):
        problem = read_class(problem, "the randomised Littlestone dimension", binary=True)
        if is_free(problem):
            tree = free_tree(problem.points, problem.labels)
            return MeanDepth.of(Fraction(len(problem.points), 2), tree)
        return MeanDepth.of(*deepest_on_average(*label_splits(problem, budget), budget))
    problem = read_class(problem, "the Littlestone dimension")
    if is_free(problem):
        return Count.of(len(problem.points), free_tree(problem.points, problem.labels))
    everything, by_label = label_splits(problem, budget)
    return Count.of(*CompleteTrees(everything, by_label, budget).deepest(everything))


def fat_shattering(
    problem: RealClass,
    alpha: Number,
    *,
    sequential: bool = False,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[dict[Label, Fraction | None]] | Count[MistakeTree | None]:
    """The most points at which real functions take every pattern of sides, with a margin.

    Points are shattered if they have thresholds s such that, for all signs ε, some function g has
    ``ε_t (g(z_t) - s_t) >= alpha / 2`` at each of them. The search is that of `vc_dimension`, or of
    `littlestone_dimension`, with each value of a column tried as the low side of a margin.

    Parameters
    ----------
    problem
        A `Problem`, whose comparators' rows are the functions, or such a table of numbers. For a
        `SupervisedProblem` they are the hypotheses, as in `rademacher`.
    alpha
        The whole margin, which is positive.
    sequential
        Give the depth of the deepest shattered tree, in which a point and its threshold may depend
        on the earlier signs.
    time_limit, memory_limit
        As in `vc_dimension`.

    Returns
    -------
    Count
        An int, whose ``witness`` maps the shattered points to their thresholds. If `sequential`, it
        is a tree with a ``point``, a ``threshold``, and ``branches`` for the signs -1 and 1.

    Raises
    ------
    InputError
        For a bad argument, or if the result depends on whether two labels are coded as -1 and 1.
    LimitError
        If the search passes a limit, or a short trial shows that it would.

    Examples
    --------
    >>> import minimax as mm
    >>> rows = [[0, 0], [0, 1], [4, 0], [4, 1]]
    >>> mm.fat_shattering(rows, 1), mm.fat_shattering(rows, 2).witness
    (2, {0: Fraction(1, 1)})
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    margin = rational(alpha, "alpha")
    if isinstance(alpha, bool) or margin <= 0:
        raise InputError(f"alpha is {show(alpha)}, but a margin must be a positive number.")
    functions = read_functions(problem, "the fat-shattering dimension", lambda gap: gap >= margin)
    everything, by_margin = splits.by_margin(*functions, margin, budget)
    if flag(sequential, "sequential"):
        return Count.of(*CompleteTrees(everything, by_margin, budget).deepest(everything))
    shattered = largest_shattered(everything, by_margin, budget)
    return Count.of(len(shattered), {split.point: split.threshold for split in shattered})


def natarajan_dimension(
    problem: Class,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[dict[Label, tuple[Label, ...]]]:
    """The most points that have two labels each, all of whose combinations occur in a class.

    With two labels it is the VC dimension. The search is that of `vc_dimension`, with each pair of
    labels tried at each point.

    Parameters
    ----------
    problem
        A `SupervisedProblem`, or its table of hypotheses, with any number of labels.
    time_limit, memory_limit
        As in `vc_dimension`.

    Returns
    -------
    Count
        An int, whose ``witness`` maps each of those points to its two labels.

    Raises
    ------
    InputError, LimitError
        As in `littlestone_dimension`.

    Examples
    --------
    >>> import minimax as mm
    >>> mm.natarajan_dimension([[0, 0], [0, 2], [1, 0], [1, 2]]).witness
    {0: (0, 1), 1: (0, 2)}
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    problem = read_class(problem, "the Natarajan dimension")
    if is_free(problem):
        return Count.of(len(problem.points), dict.fromkeys(problem.points, problem.labels[:2]))
    everything, by_label = label_splits(problem, budget)
    pairs = sum(len(split.parts) ** 2 // 2 for split in by_label)
    budget.require(pairs, "pairs of labels", 400, ADVICE)
    by_pair = [
        Split(split.point, dict(pair))
        for split in budget.watch(by_label, ADVICE)
        for pair in itertools.combinations(split.parts.items(), 2)
    ]
    shattered = largest_shattered(everything, by_pair, budget)
    return Count.of(len(shattered), {split.point: tuple(split.parts) for split in shattered})


def ds_dimension(
    problem: Class,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[PseudoCube]:
    """The dimension of Daniely and Shalev-Shwartz, for a class with any number of labels.

    It is the most points on which some of the class's labellings form a *pseudo-cube*: each has, at
    each point, a neighbour that differs from it only there. For m points and dimension d, the
    search tries at most about m^(d+1) sets.

    Parameters
    ----------
    problem
        A `SupervisedProblem`, or its table of hypotheses.
    time_limit, memory_limit
        As in `vc_dimension`.

    Returns
    -------
    Count
        An int, whose ``witness`` has those ``points`` and ``labellings``.

    Raises
    ------
    InputError, LimitError
        As in `littlestone_dimension`.

    Examples
    --------
    A hexagon is a pseudo-cube that holds no square:

    >>> import minimax as mm
    >>> hexagon = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]
    >>> mm.natarajan_dimension(hexagon), mm.ds_dimension(hexagon)
    (1, 2)
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    problem = read_class(problem, "the DS dimension")
    size = len(problem.points)
    if is_free(problem):
        budget.require(power(2, size), "labellings in the witness", 60 + 8 * size, ADVICE)
        cube = budget.watch(itertools.product(problem.labels[:2], repeat=size), ADVICE)
        return Count.of(size, PseudoCube(problem.points, tuple(cube)))
    budget.require(len(problem.hypotheses), "labellings", 400, ADVICE)
    chosen, labellings = largest_pseudo_cube(problem.hypotheses, budget)
    points = tuple(problem.points[x] for x in chosen)
    return Count.of(len(points), PseudoCube(points, tuple(labellings)))


def is_free(problem: SupervisedProblem) -> bool:
    """Whether the class is every labelling by two labels or more. Then it is not listed."""
    return problem._listed is None and len(problem.labels) > 1


def label_splits(problem: SupervisedProblem, budget: Budget) -> tuple[int, list[Split]]:
    return splits.by_label(problem.points, problem.hypotheses, problem.labels, budget)
