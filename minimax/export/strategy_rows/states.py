"""States in words, each of which has one reading."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from minimax.core import display
from minimax.core.proof import State

Entry = Fraction | int | None

_SHORTEST_RUN = 3  # fewer states than this are clearer when they are listed
_GAP_DIGITS = 15  # so many that different states do not read alike


class Numbers(dict[str, Entry]):
    """A state whose numbers are known to be counts, gaps, or 1 for each hypothesis still alive.

    A `brief` one leaves the counts of 0, and the gaps that are out, unsaid.
    """

    def __init__(
        self,
        noun: Literal["count", "gap", "alive"],
        entries: Iterable[tuple[str, Entry]],
        brief: bool = False,
    ) -> None:
        super().__init__(entries)
        self.noun, self.brief = noun, brief


def most_ranges(states: Sequence[State | None]) -> int:
    """How many numbers of one text may be ranges, where a player has these states in a round.

    A reader takes two ranges for a rectangle. That holds no other state only if all states have one
    total, as the counts of a sample do. And one range holds no other only if the numbers are whole.
    """
    totals = set()
    for state in states:
        if not isinstance(state, Mapping):
            return 0
        entries = [entry for entry in state.values() if entry is not None]
        if any(entry.denominator > 1 for entry in entries):
            return 0
        totals.add(sum(entries))
    return 2 if len(totals) == 1 else 1


def states_text(states: Sequence[State], ranges: int = 0) -> str:
    """Several states as one text. A run of neighbours may be written with so many `ranges`.

    >>> states_text([{"dry": 4 - wet, "wet": wet} for wet in (0, 1, 2, 4)], ranges=2)
    'dry=4..2, wet=0..2 | dry=0, wet=4'
    """
    texts, start = [], 0
    while start < len(states):
        end = _end_of_run(states, start, ranges)
        texts.append(_range_text(states[start], states[end]))
        start = end + 1
    return " | ".join(texts)


def _end_of_run(states: Sequence[State], start: int, ranges: int) -> int:
    """The last of the states that follow `start` by one and the same step."""
    first_step = _step(states[start], states[start + 1]) if start + 1 < len(states) else None
    if first_step is None or len(first_step) - first_step.count(0) > ranges:
        return start
    end = start + 1
    while end + 1 < len(states) and _step(states[end], states[end + 1]) == first_step:
        end += 1
    return end if end - start + 1 >= _SHORTEST_RUN else start


def _step(before: State, after: State) -> list[Fraction | int] | None:
    """The change from one state to the next, if no number changes by anything but 1."""
    if not isinstance(before, Mapping) or not isinstance(after, Mapping):
        return None
    changes: list[Fraction | int] = []
    for old, new in zip(before.values(), after.values()):
        if old == new:
            changes.append(0)
        elif old is None or new is None or abs(new - old) != 1:
            return None
        else:
            changes.append(new - old)
    return changes


def _range_text(first: State, last: State) -> str:
    if not isinstance(first, Mapping) or not isinstance(last, Mapping):
        return str(first)
    names = list(first)
    if isinstance(first, Numbers) and first.noun == "alive":
        return "alive: " + ", ".join(name for name in names if first[name])
    if isinstance(first, Numbers) and first.brief:
        unsaid = 0 if first.noun == "count" else None
        names = [name for name in names if not first[name] == last[name] == unsaid]
    parts = []
    for name in names:
        text = number_text(first[name])
        if last[name] != first[name]:
            text += ".." + number_text(last[name])
        parts.append(f"{name}={text}")
    return ", ".join(parts) or "no data"


def number_text(number: Entry) -> str:
    return "out" if number is None else display.short(Fraction(number), _GAP_DIGITS)
