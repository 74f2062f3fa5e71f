"""Arrays of integers as text.

Each integer takes the same number of bytes, in two's complement with the lowest byte first. They
follow each other in row-major order, and the whole is written in base64. Nothing is compressed, so
a small file cannot unfold into a large array.
"""

from __future__ import annotations

import base64
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from minimax.base.arrays import Array, Exacts, Integers
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show

_WORD = 8  # bytes of an int64
_MOST_AXES = 8  # far more than any proof has, and fewer than NumPy allows
_LONGEST_AXIS = 2**31  # an empty array has no data that would bound its other axes
_PIECE_BYTES = 2**18  # converted between two checks of the budget
_OBJECT_BYTES = 48  # a Python integer without its digits, and the reference to it


@dataclass(frozen=True)
class Packed:
    """An array as a certificate holds it."""

    shape: tuple[int, ...]
    bytes: int  # of each integer
    base64: str


def width_of(integers: Integers) -> int:
    """Enough bytes for each entry and its sign."""
    return integers.largest().bit_length() // 8 + 1


def text_of(integers: Integers, width: int) -> Iterator[str]:
    """The base64 text, in pieces. Their bytes come in threes, so only the last is padded."""
    entries = integers.array.reshape(-1)
    step = 3 * max(1, _PIECE_BYTES // (3 * width))
    for start in range(0, len(entries), step):
        yield base64.b64encode(_to_bytes(entries[start : start + step], width)).decode("ascii")


def _to_bytes(entries: Array, width: int) -> bytes:
    if width > _WORD:
        return b"".join(
            [entry.to_bytes(width, "little", signed=True) for entry in entries.tolist()]
        )
    words = entries.astype("<i8").view(np.uint8).reshape(-1, _WORD)
    return words[:, :width].tobytes()


def unpacked(packed: Packed, budget: Budget) -> Integers:
    """The array, in the narrowest type that holds its width, or an `InputError`."""
    shape, width = packed.shape, packed.bytes
    if not 1 <= len(shape) <= _MOST_AXES or not all(0 <= size < _LONGEST_AXIS for size in shape):
        raise InputError(f"an array has the shape {show(shape)}.")
    if not 1 <= width < _LONGEST_AXIS:
        raise InputError(f"an array has integers of {show(width)} bytes.")
    try:
        data = base64.b64decode(packed.base64, validate=True)
    except ValueError:
        raise InputError("an array is not written in base64.") from None
    count = math.prod(shape)
    if len(data) != count * width:
        raise InputError(f"an array has {len(data):,} bytes in place of {show(count * width)}.")
    entries = _long(data, width, budget) if width > _WORD else _short(data, width, budget)
    try:
        return Integers(entries.reshape(shape))
    except ValueError:  # it is empty, and its other axes are too long for NumPy
        raise InputError(f"an array has the shape {show(shape)}.") from None


def _short(data: bytes, width: int, budget: Budget) -> Array:
    count = len(data) // width
    size = next(size for size in (1, 2, 4, _WORD) if size >= width)
    budget.require(count, "integers of a certificate", size)
    # Fill the high bytes of each word. Shifting them down then extends the sign.
    words = np.zeros((count, size), dtype=np.uint8)
    words[:, size - width :] = np.frombuffer(data, dtype=np.uint8).reshape(count, width)
    return words.view(f"<i{size}") >> 8 * (size - width)


def _long(data: bytes, width: int, budget: Budget) -> Exacts:
    count = len(data) // width
    budget.require(count, "integers of a certificate", _OBJECT_BYTES + width)
    entries = np.empty(count, dtype=object)
    step = max(1, _PIECE_BYTES // width)
    for start in budget.watch(range(0, count, step)):
        places = range(start * width, min(count, start + step) * width, width)
        entries[start : start + step] = [
            int.from_bytes(data[place : place + width], "little", signed=True) for place in places
        ]
    return entries
