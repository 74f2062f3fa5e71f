"""Numbers for vectors of integers, which are given as the columns of an array.

A few vectors are quickest in a dictionary. Millions are quickest in a hash table that NumPy probes
for a whole batch at once. Both compare whole vectors, so a collision costs only time.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable

import numpy as np

from minimax.base.arrays import Array, Bools, Ints
from minimax.base.budget import Budget
from minimax.numerics.integers import INT64_SAFE, lengthened

_MOST_WORDS = 8  # in an integer key, whose cost grows with the square of its length
_WORTH_HASHING = 2000  # vectors in a batch, above which the table beats the dictionary
_DICTIONARY_BYTES = 200  # an entry, its key and its number
_SLOTS_EACH = 3  # at least so many slots for each key, so that most probes end at once
_MOVED_AT_ONCE = 2**17  # keys, between two checks of the budget while a table grows
_EMPTY = -1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, which spreads nearby keys


class Numbering:
    """Numbers vectors of some `length` from 0 up. Their entries lie in ``range(-1, radix - 1)``.

    >>> numbering = Numbering(radix=5, length=2, budget=Budget())
    >>> vectors = np.array([[0, 3, 0], [-1, 2, -1]])
    >>> numbers, fresh = numbering.numbers(vectors, known=vectors[:, :0])
    >>> numbers.tolist(), vectors[:, fresh].T.tolist()
    ([0, 1, 0], [[0, -1], [3, 2]])
    """

    def __init__(self, radix: int, length: int, budget: Budget) -> None:
        self.budget = budget
        self._dictionary: dict[Hashable, int] = {}  # by key
        self._table: _HashTable | None = None

        # The entries are digits. As many as fit are combined in int64, and make one *word*.
        digits = 1
        while digits < length and radix ** (digits + 1) < INT64_SAFE:
            digits += 1
        words = math.ceil(length / digits)
        self._as_tuples = words > _MOST_WORDS or radix >= INT64_SAFE
        self.bytes_each = _DICTIONARY_BYTES
        if self._as_tuples:
            return
        self.bytes_each = 16 * words + 16 * _SLOTS_EACH  # with the room to grow into
        self._digit_values = np.zeros((words, length), dtype=np.int64)
        for place in range(length):
            word, digit = divmod(length - 1 - place, digits)
            self._digit_values[word, place] = radix**digit
        self._word_values = np.array([radix ** (digits * i) for i in range(words)], dtype=object)

    def __len__(self) -> int:
        return self._table.count if self._table else len(self._dictionary)

    def keys(self, vectors: Array) -> Array:
        """An integer or a tuple for each vector, in the vectors' lexicographic order."""
        if self._as_tuples:
            return np.fromiter(map(tuple, vectors.T.tolist()), dtype=object, count=vectors.shape[1])
        words = self._words(vectors)
        if len(words) == 1:
            return words[0]
        return self._word_values @ words.astype(object)

    def numbers(self, vectors: Array, known: Array) -> tuple[Array, Array]:
        """Each vector's number, and where to find the new vectors, in the order of their numbers.

        `known` begins with the vectors so far, from which the table is filled when its time comes.
        """
        worth_hashing = vectors.shape[1] > _WORTH_HASHING and not self._as_tuples
        if worth_hashing and not self._table:
            self._table = _HashTable(self._words(known[:, : len(self)]), self.budget)
            self._dictionary.clear()
        if self._table:
            return self._table.numbers(self._words(vectors))

        number, before = self._dictionary, len(self._dictionary)
        keys = self.keys(vectors).tolist()
        # The filter is lazy, so it also drops a key that was added a moment ago.
        number.update(
            zip(itertools.filterfalse(number.__contains__, keys), itertools.count(before))
        )
        numbers = np.fromiter(map(number.__getitem__, keys), np.int32, len(keys))
        if len(number) == before:
            return numbers, numbers[:0]
        places = np.empty(len(number), dtype=np.intp)
        places[numbers] = np.arange(len(numbers))
        return numbers, places[before:]

    def _words(self, vectors: Array) -> Ints:
        """``[word, vector]``"""
        return self._digit_values @ vectors.astype(np.int64, copy=False)


class _HashTable:
    """Open addressing: a key's number is in the first slot, from its home on, that was empty."""

    def __init__(self, words: Ints, budget: Budget) -> None:
        """The columns of `words` are distinct keys, which get the first numbers."""
        self.budget = budget
        self.count = words.shape[1]
        self._words = words  # [word, number]
        self._slots = np.zeros(0, dtype=np.int32)

    def numbers(self, words: Ints) -> tuple[Array, Array]:
        self._make_room(self.count + words.shape[1])
        numbers = np.empty(words.shape[1], dtype=np.int32)
        pending = np.arange(len(numbers))  # the keys that are still looking
        fresh = [pending[:0]]
        probes = self._homes(words)
        while len(pending):
            held = self._slots.take(probes, mode="wrap")
            seekers = (held == _EMPTY).nonzero()[0]
            if len(seekers):
                wanted = probes.take(seekers)
                winners = seekers.compress(self._claim(wanted, seekers))
                self._add(words.take(winners, axis=1), probes.take(winners))
                held[seekers] = self._slots.take(wanted, mode="wrap")
                fresh.append(pending.take(winners))
            numbers[pending] = held

            others = (self._words.take(held, axis=1) != words).any(axis=0).nonzero()[0]
            pending, words = pending.take(others), words.take(others, axis=1)
            probes = probes.take(others) + 1
        return numbers, np.concatenate(fresh)

    def _claim(self, probes: Ints, marks: Array) -> Bools:
        """Write distinct marks into slots. Of rivals for one slot, just one finds its own there."""
        self._slots.put(probes, marks, mode="wrap")
        return self._slots.take(probes, mode="wrap") == marks

    def _add(self, words: Ints, probes: Ints) -> None:
        end = self.count + len(probes)
        self._words[:, self.count : end] = words
        self._slots.put(probes, np.arange(self.count, end, dtype=np.int32), mode="wrap")
        self.count = end

    def _homes(self, words: Ints) -> Ints:
        """Each key's first slot: the top bits of a product modulo 2^64."""
        unsigned = words.view(np.uint64)
        mixed = unsigned[0] * _GOLDEN
        for word in unsigned[1:]:
            mixed = (mixed ^ word) * _GOLDEN
        # Keys are sums of a few steps, and so would their products be. Folding breaks the pattern.
        mixed ^= mixed >> np.uint64(32)
        mixed *= _GOLDEN
        mixed >>= np.uint64(65 - len(self._slots).bit_length())
        return mixed.view(np.int64)

    def _make_room(self, count: int) -> None:
        if count > self._words.shape[1]:
            self._words = lengthened(self._words, 2 * count, axis=1)
        if count * _SLOTS_EACH <= len(self._slots):
            return
        # A power of two, and so large that the keys are not moved again soon.
        self._slots = np.full(2 << (count * _SLOTS_EACH).bit_length(), _EMPTY, dtype=np.int32)
        for start in self.budget.watch(range(0, self.count, _MOVED_AT_ONCE)):
            end = min(self.count, start + _MOVED_AT_ONCE)
            numbers = np.arange(start, end, dtype=np.int32)
            probes = self._homes(self._words[:, start:end])
            while len(numbers):
                settled = self._slots.take(probes, mode="wrap") == _EMPTY
                settled[settled] = self._claim(probes[settled], numbers[settled])
                numbers, probes = numbers[~settled], probes[~settled] + 1
