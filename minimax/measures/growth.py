"""How many things a class can do on n points: growth functions and covering numbers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, Limits
from minimax.base.errors import InputError, LimitError, show
from minimax.base.limits import about, power
from minimax.base.numbers import Indices, Number, flag, rational
from minimax.core.labels import Label
from minimax.core.question import horizon
from minimax.measures.bounds import sauer
from minimax.measures.colouring import fewest_colours, members
from minimax.measures.dimensions import is_free, label_splits
from minimax.measures.shattering import largest_shattered
from minimax.measures.splits import ADVICE, Split, rows_by_value
from minimax.measures.trees import MistakeTree, free_tree, most_leaves
from minimax.measures.witnesses import Class, Count, RealClass, read_class, read_functions

# A step looks at one function, or one set of them, and takes about a microsecond. A search often
# meets its upper bound at once, so even a huge one gets a trial before it is refused.
_MOST_STEPS = 10**9
_TRIAL_STEPS = 10**6


@dataclass(frozen=True)
class Cover:
    """On the `points`, each function is within the radius of one of the `centres`."""

    points: tuple[Label, ...]
    centres: tuple[tuple[Fraction, ...], ...]


def growth(
    problem: Class,
    n: int,
    *,
    sequential: bool = False,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[tuple[Label, ...]] | Count[MistakeTree | None]:
    """The growth function: the most labellings that a class gives to n points.

    The search may try every set of n points. It ends early if it meets Sauer's bound, or tells all
    the hypotheses apart.

    Parameters
    ----------
    problem
        A `SupervisedProblem`, or its table of hypotheses.
    n
        The number of points, at least 0. They may repeat, so n may pass the number that there are.
    sequential
        Let each point depend on the earlier labels, which needs two labels. The result is the
        sequential covering number at scale 0, N_0(n).
    time_limit, memory_limit
        As in `vc_dimension`.

    Returns
    -------
    Count
        An int, whose ``witness`` is a tuple of at most n points. If `sequential`, it is a tree of
        depth at most n, as for `littlestone_dimension`, with that many leaves.

    Raises
    ------
    InputError
        If `problem` is not a class, or has more than two labels and `sequential` is set.
    LimitError
        If the search passes a limit, or has too many sets of points to try.

    Examples
    --------
    >>> import minimax as mm
    >>> thresholds = mm.problems.thresholds(7)
    >>> mm.growth(thresholds, 3), mm.growth(thresholds, 3, sequential=True)
    (4, 8)
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    on_trees = flag(sequential, "sequential")
    measure = "the sequential growth function" if on_trees else "the growth function"
    problem = read_class(problem, measure, binary=on_trees)
    size = min(horizon(n, 0), len(problem.points))
    if is_free(problem):
        points = problem.points[:size]
        if on_trees:
            return Count.of(2**size, free_tree(points, problem.labels))
        return Count.of(len(problem.labels) ** size, points)
    everything, splits = label_splits(problem, budget)
    if on_trees:
        return Count.of(*most_leaves(everything, splits, size, budget))

    most = min(everything.bit_count(), power(len(problem.labels), size))
    best = 0
    chosen: Indices = ()
    for tried, (places, cells) in enumerate(_partitions(everything, splits, size)):
        budget.check(advice=ADVICE)
        if tried == 1 and len(problem.labels) == 2:
            dimension = len(largest_shattered(everything, splits, budget, enough=size))
            most = min(most, sauer(size, dimension))
        if len(cells) > best:
            best, chosen = len(cells), places
        if best == most:
            break
        _refuse_if_hopeless(tried, len(splits), size, steps_each=10 + best // 4)
    return Count.of(best, tuple(problem.points[x] for x in chosen))


def _partitions(
    everything: int, splits: Sequence[Split], size: int
) -> Iterator[tuple[Indices, list[int]]]:
    """Each set of so many points, with the hypotheses that give it each of its labellings."""
    previous: Indices = ()
    partitions = [[everything]]  # by each beginning of the previous set, which the next may share
    for places in itertools.combinations(range(len(splits)), size):
        shared = next((i for i, x in enumerate(previous) if x != places[i]), 0)
        del partitions[shared + 1 :]
        for x in places[shared:]:
            parts = splits[x].parts.values()
            partitions.append(
                [both for cell in partitions[-1] for y in parts if (both := cell & y)]
            )
        yield places, partitions[-1]
        previous = places


def covering_number(
    problem: RealClass,
    n: int,
    radius: Number,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
) -> Count[Cover]:
    """For the worst n points, the fewest vectors such that each function is close to one of them.

    Close means within `radius` at every point, and the vectors may be any. Functions can share one
    just if no two of them differ by more than twice the radius. So each set of n points needs the
    fewest colours of a graph, which can take time exponential in the number of functions.

    Parameters
    ----------
    problem
        As in `fat_shattering`.
    n
        The number of points, at least 0. They may repeat.
    radius
        At least 0. The radius 0 gives the growth function.
    time_limit, memory_limit
        As in `vc_dimension`.

    Returns
    -------
    Count
        An int, whose ``witness`` has the worst ``points``, and the ``centres`` of a smallest cover.

    Raises
    ------
    InputError, LimitError
        As in `fat_shattering`.

    Examples
    --------
    >>> import minimax as mm
    >>> number = mm.covering_number([[0], [1], [2], [3]], 1, "1/2")
    >>> number, sorted(float(centre) for (centre,) in number.witness.centres)
    (2, [0.5, 2.5])
    """
    budget = Budget(Limits.read(time_limit, memory_limit))
    diameter = 2 * rational(radius, "radius")
    if isinstance(radius, bool) or diameter < 0:
        raise InputError(f"radius is {show(radius)}, but it must be a number of at least 0.")
    points, values = read_functions(problem, "the covering number", lambda gap: gap > diameter)
    size = min(horizon(n, 0), len(points))
    rows = list(dict.fromkeys(values))
    budget.require(len(rows) * len(points), "sets of functions", 40 + len(rows) / 4, ADVICE)
    far = [_far_apart(column, diameter) for column in budget.watch(zip(*rows), ADVICE)]

    def neighbours(places: Sequence[int]) -> list[int]:
        """For each function, those that cannot share a centre with it on these points."""
        joined = [0] * len(rows)
        for x in places:
            joined = list(map(int.__or__, joined, far[x]))
        return joined

    most = len(set(neighbours(range(len(points)))))  # functions with equal neighbours can share
    best: list[int] = []
    chosen: Indices = ()
    for tried, places in enumerate(itertools.combinations(range(len(points)), size)):
        classes = fewest_colours(neighbours(places), len(best), budget)
        if len(classes) > len(best):
            best, chosen = classes, places
        if len(best) == most:
            break
        _refuse_if_hopeless(tried, len(points), size, steps_each=50 + len(rows) ** 2 // 2)

    groups = [[rows[f] for f in members(functions)] for functions in best]
    centres = tuple(tuple(_middle([row[x] for row in group]) for x in chosen) for group in groups)
    return Count.of(len(centres), Cover(tuple(points[x] for x in chosen), centres))


def _far_apart(column: Sequence[Fraction], diameter: Fraction) -> list[int]:
    """For each function, the set of those that differ from it by more than `diameter` here."""
    parts = rows_by_value(column)
    values = sorted(parts)
    near, low, high = 0, 0, 0  # the functions whose values are in ``values[low:high]``
    far_from = {}
    for value in values:
        while high < len(values) and values[high] <= value + diameter:
            near ^= parts[values[high]]
            high += 1
        while values[low] < value - diameter:
            near ^= parts[values[low]]
            low += 1
        far_from[value] = (2 ** len(column) - 1) ^ near
    return [far_from[value] for value in column]


def _middle(values: Sequence[Fraction]) -> Fraction:
    return (min(values) + max(values)) / 2


def _refuse_if_hopeless(tried: int, points: int, size: int, steps_each: int) -> None:
    """End the trial of a search over more sets of points than can be tried."""
    if tried * steps_each > _TRIAL_STEPS:
        sets = math.comb(points, min(size, points - size, 100))
        if sets * steps_each > _MOST_STEPS:
            raise LimitError(
                f"The search must try at least {about(sets)} sets of {size} points, and the limit "
                f"for this class is {_MOST_STEPS // steps_each:,}. Use a smaller n or fewer points."
            )
