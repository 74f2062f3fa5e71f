"""Convex games. A decision is a tuple of coordinates, even when there is only one."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from fractions import Fraction

from minimax.base.errors import InputError, LimitError, show
from minimax.base.frames import is_frame
from minimax.base.limits import check_cells
from minimax.base.numbers import Number, listed, rational, whole
from minimax.core import expressions
from minimax.core.convex import ConvexProblem
from minimax.core.expressions import affine, apply, on_ball, on_simplex
from minimax.core.labels import entries, rectangle
from minimax.problems.naming import catalogued

# Each of the k losses has k squares, with a row of k coefficients each: 4 k^3 is a table's limit.
_MOST_BRIER_SYMBOLS = 64

Vector = tuple[Fraction, ...]
Vectors = Iterable[Iterable[Number] | Number]  # what a user gives: a row or a number per outcome


@catalogued
def log_loss(symbols: int = 2) -> ConvexProblem:
    """Density estimation: predict a distribution p over the symbols, and lose ``-ln p[z]``.

    This is an online convex game in the sense of lecture B. Its regret is the logarithm of
    Shtarkov's sum, for which `seq_value` takes about n + k steps.

    Parameters
    ----------
    symbols
        The number k of symbols, at least 2.

    Returns
    -------
    ConvexProblem
        Its outcomes are 0 to k - 1, and its set is the simplex.

    Raises
    ------
    InputError
        If `symbols` is not such a whole number.
    LimitError
        If it is above 1,024.

    Examples
    --------
    >>> import minimax as mm
    >>> round(float(mm.seq_value(mm.problems.log_loss(), 1)), 6)  # ln 2
    0.693147
    """
    return ConvexProblem._log_loss(symbols)


@catalogued
def square_loss() -> ConvexProblem:
    """The mean of a coin: predict w in [0, 1], and lose ``(w - z)^2`` for z = 0 or 1.

    This is an online convex game in the sense of lecture B. `seq_value` takes about n steps.
    V^iid is ``1 / (4 (1 + sqrt(n))^2)``, which `iid_value` proves exactly and at once if n is a
    square.

    Returns
    -------
    ConvexProblem
        Its outcomes are 0 and 1, and a decision is ``(w,)``.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.iid_value(mm.problems.square_loss(), 16))
    1/100
    """
    return ConvexProblem._of(expressions.square_loss())


@catalogued
def brier(symbols: int) -> ConvexProblem:
    """Predict a distribution p over the symbols, and lose its squared distance to the corner of z.

    This is an online convex game in the sense of lecture B. Its rounds have a closed form, so
    `seq_value` takes about n steps. V^iid is
    ``(1 - 1/k) / (1 + sqrt(n))^2``, which `iid_value` proves exactly and at once if n is a square.

    Parameters
    ----------
    symbols
        The number k of symbols, at least 2.

    Returns
    -------
    ConvexProblem
        Its outcomes are 0 to k - 1, and its set is the simplex.

    Raises
    ------
    InputError
        If `symbols` is not such a whole number.
    LimitError
        If it is above 64.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.iid_value(mm.problems.brier(3), 4))
    2/27
    """
    k = whole(symbols, "symbols", 2)
    if k > _MOST_BRIER_SYMBOLS:
        raise LimitError(
            f"symbols is {show(k)}, and the limit is {_MOST_BRIER_SYMBOLS}. Use fewer symbols."
        )
    return ConvexProblem._of(expressions.brier(k))


@catalogued
def portfolio(price_relatives: Vectors) -> ConvexProblem:
    """Split wealth as p, and lose ``-ln <p, r>``, where r holds the assets' price relatives.

    This is an online convex game in the sense of lecture B, whose comparators are the constantly
    rebalanced portfolios.
    With k outcomes, `seq_value` solves one small conic program for each of C(n + k, k) histograms.

    Parameters
    ----------
    price_relatives
        One vector r for each outcome: the factor by which each asset's price changes.

    Returns
    -------
    ConvexProblem
        Its set is the simplex over the assets.

    Raises
    ------
    InputError
        If the vectors differ in length, or one has a negative entry or no positive one.
    LimitError
        If the vectors have more than about a million entries, or a thousand each.

    Examples
    --------
    >>> import minimax as mm
    >>> market = mm.problems.portfolio([(2, "1/2"), ("1/2", 2)])
    >>> round(float(mm.seq_value(market, 1)), 4)  # ln(8/5)
    0.47
    """
    prices = _vectors(price_relatives, "price_relatives")
    for z, row in enumerate(prices):
        if min(row) < 0 or not any(row):
            raise InputError(
                f"price_relatives[{z}] must have no negative price, and at least one positive one."
            )
    return ConvexProblem._of(on_simplex(-apply("log", affine(row)) for row in prices))


@catalogued
def linear(gradients: Vectors, radius: Number = 1) -> ConvexProblem:
    """Lose ``<w, g>`` on a Euclidean ball.

    This is lecture B's online convex game with linear losses.
    With k outcomes, `seq_value` solves one small conic program for each of C(n + k, k) histograms.

    Parameters
    ----------
    gradients
        One vector g for each outcome. A plain number is a vector of length 1.
    radius
        The radius of the ball, which is centred at 0.

    Returns
    -------
    ConvexProblem
        Its outcomes number the gradients from 0.

    Raises
    ------
    InputError
        If the vectors differ in length, or the radius is not positive.
    LimitError
        If the vectors have more than about a million entries, or a thousand each.

    Examples
    --------
    >>> import minimax as mm
    >>> round(float(mm.seq_value(mm.problems.linear([1, -1]), 3)), 4)
    0.5
    """
    losses = [affine(gradient) for gradient in _vectors(gradients, "gradients")]
    return ConvexProblem._of(on_ball(losses, _radius(radius)))


@catalogued
def linear_regression(
    points: Vectors, labels: Iterable[Number], radius: Number = 1
) -> ConvexProblem:
    """Lose ``(<w, x> - y)^2`` on a Euclidean ball, where each example (x, y) is an outcome.

    This is an online convex game in the sense of lecture B.
    With k outcomes, `seq_value` solves one small conic program for each of C(n + k, k) histograms.

    Parameters
    ----------
    points
        One vector x for each example. A plain number is a vector of length 1.
    labels
        One number y for each example.
    radius
        The radius of the ball, which is centred at 0.

    Returns
    -------
    ConvexProblem
        Its outcomes number the examples from 0.

    Raises
    ------
    InputError
        If the lengths do not agree, or the radius is not positive.
    LimitError
        If the vectors have more than about a million entries, or a thousand each.

    Examples
    --------
    >>> import minimax as mm
    >>> mm.problems.linear_regression([(1, 0), (0, 1), (1, 1)], [1, -1, 0.5])
    <ConvexProblem: 2 coordinates, 3 outcomes>
    """
    losses = [apply("square", affine(x, -y)) for x, y in _examples(points, labels)]
    return ConvexProblem._of(on_ball(losses, _radius(radius)))


@catalogued
def linear_classification(
    points: Vectors, labels: Iterable[Number], radius: Number = 1
) -> ConvexProblem:
    """Lose ``ln(1 + exp(-y <w, x>))`` on a Euclidean ball, where (x, y) is an outcome.

    This is logistic regression, as an online convex game in the sense of lecture B.
    With k outcomes, `seq_value` solves one small conic program for each of C(n + k, k) histograms.

    Parameters
    ----------
    points
        One vector x for each example. A plain number is a vector of length 1.
    labels
        One label y for each example, which is 1 or -1.
    radius
        The radius of the ball, which is centred at 0.

    Returns
    -------
    ConvexProblem
        Its outcomes number the examples from 0.

    Raises
    ------
    InputError
        If the lengths do not agree, a label is neither 1 nor -1, or the radius is not positive.
    LimitError
        If the vectors have more than about a million entries, or a thousand each.

    Examples
    --------
    >>> import minimax as mm
    >>> mm.problems.linear_classification([(1, 0), (0, 1)], [1, -1])
    <ConvexProblem: 2 coordinates, 2 outcomes>
    """
    examples = _examples(points, labels)
    for i, (_, y) in enumerate(examples):
        if abs(y) != 1:
            raise InputError(f"labels[{i}] is {show(y)}, but it must be 1 or -1.")
    losses = [apply("logistic", affine(x) * -y) for x, y in examples]
    return ConvexProblem._of(on_ball(losses, _radius(radius)))


def _vectors(given: Vectors, name: str) -> tuple[Vector, ...]:
    """One vector for each outcome. A plain number is a vector of length 1."""
    rows: object = given
    if not is_frame(given):  # iterating over a DataFrame would not give its rows
        rows = [_as_row(row) for row in listed(given, name)]
    table = rectangle(rows, name)
    count, dimension = len(table), len(table[0])
    check_cells(name, dimension, dimension + count)
    return entries(table, name, rational, range(count), range(dimension))


def _as_row(row: object) -> object:
    if isinstance(row, Sized) and not isinstance(row, str):
        return row
    return [row]


def _radius(radius: Number) -> Fraction:
    value = rational(radius, "radius")
    if value <= 0:
        raise InputError(f"radius is {show(radius)}, but it must be above 0.")
    return value


def _examples(points: Vectors, labels: Iterable[Number]) -> list[tuple[Vector, Fraction]]:
    xs = _vectors(points, "points")
    ys = [rational(y, f"labels[{i}]") for i, y in enumerate(listed(labels, "labels"))]
    if len(xs) != len(ys):
        raise InputError(
            f"There are {len(xs)} points but {len(ys)} labels. Give one label for each point."
        )
    return list(zip(xs, ys))
