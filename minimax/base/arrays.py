"""The types of array, and a whole array of integers as one field of a proof."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Exacts = NDArray[np.object_]  # of Python's integers or of fractions, which have any length
Array = NDArray[Any]  # for code that serves floats and exact numbers alike


class Integers:
    """An array of integers of any length, which compares by value and is saved compactly.

    Attributes
    ----------
    array
        Read-only, and either of a signed NumPy type, which may be as narrow as int8, or of Python
        integers. Arithmetic on NumPy's types wraps silently, so a check computes with `exact`.

    Examples
    --------
    >>> Integers([[1, -2], [3, 2**62]]).exact() * 4
    array([[4, -8],
           [12, 18446744073709551616]], dtype=object)
    """

    __slots__ = ("array",)

    def __init__(self, values: ArrayLike) -> None:
        """Wrap the values. An array of signed or of Python integers is shared, not copied."""
        if isinstance(values, np.ndarray) and values.dtype.kind == "i":
            array = values
        else:
            array = np.asarray(values, dtype=object)
            if not set(map(type, array.flat)) <= {int}:
                raise TypeError("An array of a proof must hold integers only.")
        self.array: Array = array.view()
        self.array.flags.writeable = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    def exact(self, rows: Any = ...) -> Array:
        """A copy of the array, or of ``array[rows]``, in Python integers."""
        return self.array[rows].astype(object)

    def largest(self) -> int:
        """The largest absolute value, or 0 if the array is empty."""
        return max(int(self.array.max(initial=0)), -int(self.array.min(initial=0)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Integers) and np.array_equal(self.array, other.array)

    def __hash__(self) -> int:
        return hash(self.shape)

    def __repr__(self) -> str:
        return f"<Integers of shape {self.shape}>"
