"""Arrays of exact integers and fractions, and the ways between them and floats.

A *rounding* is a relative error of at most u = 2^-53, which is what one float operation makes.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats, Ints

INT64_SAFE = 2**62  # two numbers below this can be added in int64
# `ratio` cuts its quotients to this size, so that a product of three of them is still a float.
RATIO_LIMIT = 2**300
# A nonzero integer over a denominator below this is far above 2^-1022, where underflow begins.
_NO_UNDERFLOW = 2**500
_WORD = 2**64
_PIECE_WORK = 10**7  # products of two words, which take Python about a twentieth of a second
_OBJECT_WORK = 16  # making one Python integer, in the same unit


def integers(values: object, growth: int = 1) -> Array:
    """An int64 array if `growth` times any entry is safe in it, else one of Python integers."""
    array = np.array(values, dtype=object)
    if np.abs(array).max(initial=0) * growth < INT64_SAFE:
        return array.astype(np.int64)
    return array


def narrowest(largest: int) -> type:
    """The smallest type of array that holds every integer up to this size."""
    for bits, dtype in ((7, np.int8), (15, np.int16), (31, np.int32), (62, np.int64)):
        if largest.bit_length() <= bits:
            return dtype
    return object


def lengthened(array: Array, length: int, axis: int = 0) -> Array:
    """A copy with zeros added along an axis, up to `length`."""
    shape = list(array.shape)
    shape[axis] = length
    result = np.zeros(shape, array.dtype)
    if array.size:
        result[tuple(map(slice, array.shape))] = array
    return result


def pieces(count: int, products: int, left_bits: int, right_bits: int) -> Iterator[slice]:
    """Slices of `count` items, each of which is quick, so that limits can be checked between them.

    An item takes so many `products` of two Python integers with these lengths.
    """
    work = products * (_OBJECT_WORK + (1 + left_bits // 64) * (1 + right_bits // 64))
    step = max(1, _PIECE_WORK // work)
    return (slice(start, start + step) for start in range(0, count, step))


def wrapped(values: Array) -> Ints:
    """Integers modulo 2^64, as int64. Sums and products of these are exact modulo 2^64."""
    if values.dtype == object:
        return (values & (_WORD - 1)).astype(np.uint64).view(np.int64)
    return values.astype(np.int64, copy=False)


class Short:
    """Integers below 2^110, without the cost of Python's.

    Such a number is ``high * 2^64 + residue``, where the residue is the number modulo 2^64. An
    estimate within 2^62 of it settles `high`: the error of ``estimate - residue`` in floats is at
    most 2^62 + 2^10 + 2^58, which is less than half of 2^64.

    `floats` is within two roundings of the numbers. One is that of the residue, which is no larger
    than the number, and one that of the sum.

    >>> number = 7 - 10**24
    >>> Short(np.array([-1.0000001e24]), wrapped(integers([number]))).long().tolist() == [number]
    True
    """

    LIMIT = 2**110

    def __init__(self, estimates: Floats, residues: Ints) -> None:
        low = residues.astype(float)
        self._high = np.rint((estimates - low) * 2.0**-64)
        self.floats = self._high * 2.0**64 + low
        self.residues = residues

    def long(self) -> Exacts:
        """The numbers as Python integers."""
        low = self.residues.astype(object)
        if not self._high.any():
            return low
        high = self._high.astype(np.int64).astype(object)
        return (high << 64) + low


def long(numbers: Exacts | Short) -> Exacts:
    """Integers in either form, as an array."""
    if isinstance(numbers, Short):
        return numbers.long()
    return numbers


def ratio(numerators: Array, denominators: Array | int) -> Floats:
    """Quotients of integers of any length as finite floats. The denominators are positive.

    A result r below `RATIO_LIMIT` in size is within three roundings of its quotient, plus 2^-1074
    for underflow. So a tiny quotient may become 0. A larger quotient is *cut* to the limit, and
    no bound may rest on that. A caller must know that its quotients are small, or test for it.

    >>> ratio(np.array([10**400, 1, 10**800], dtype=object), 4 * 10**400).tolist()
    [0.25, 0.0, 2.037035976334486e+90]
    """
    if isinstance(denominators, int) and denominators < _NO_UNDERFLOW:
        # The three roundings are two conversions and a division.
        if numerators.dtype != object:
            return numerators / float(denominators)
        with contextlib.suppress(OverflowError):  # a numerator is too long for a float
            quotients = numerators.astype(float) / float(denominators)
            return np.maximum(np.minimum(quotients, float(RATIO_LIMIT)), -float(RATIO_LIMIT))
    # Python divides integers of any length with one rounding.
    below = np.asarray(denominators, dtype=object)
    most = np.asarray(below * RATIO_LIMIT, dtype=object)
    above = np.clip(numerators.astype(object), -most, most)
    return (above / below).astype(float)


def over_common(values: Iterable[Fraction]) -> tuple[list[int], int]:
    """Numerators over the least common denominator."""
    fractions = list(values)
    common = math.lcm(*{value.denominator for value in fractions})
    return [value.numerator * (common // value.denominator) for value in fractions], common
