"""Checks that every method needs: distributions, merges and symmetries."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from minimax.model.errors import CertificateError, show
from minimax.model.table import Reduction, Symmetry, Table, moved


def require(condition: Any, step: str, failure: str) -> None:
    if not condition:
        raise CertificateError(f"{step}: {failure}.")


def whole_numbers(values: Iterable[Fraction | int]) -> tuple[list[int], int]:
    """Numerators over a common denominator."""
    values = list(values)
    common = math.lcm(*{value.denominator for value in values})
    return [value.numerator * (common // value.denominator) for value in values], common


def check_distribution(weights: Sequence[Fraction], size: int, step: str) -> None:
    numerators, common = whole_numbers(weights)
    if len(weights) != size or sum(numerators) != common or min(numerators) < 0:
        raise CertificateError(f"{step}: {show(weights)} is not a distribution on {size} things.")


def check_play(table: Table, play: Sequence[Fraction]) -> None:
    require(len(play) == len(table.loss), "Learner", "a play has the wrong length")
    for actions, _ in table.contexts:
        check_distribution([play[a] for a in actions], len(actions), "Learner")


def reduce(full: Table, reduction: Reduction) -> Table:
    """The reduced table, once each merge and each symmetry is checked."""
    classes = reduction.classes
    require(len(classes) == full.width, "Merge", "each outcome needs a class")
    numbers = list(dict.fromkeys(classes))
    require(numbers == list(range(len(numbers))), "Merge", "the classes are not numbered as they first appear")
    columns = list(zip(full.outcome_context, *full.loss, *full.reference, *(full.fits or ()), *(full.signals or ())))
    equal = all(columns[z] == columns[reduction.outcomes[c]] for z, c in enumerate(classes))
    require(equal, "Merge", "two merged outcomes differ")
    actions = list(zip(full.action_context, full.loss, full.signals or full.loss))
    comparators = list(zip(full.reference, full.fits or full.reference))
    for rows, kept in ((actions, reduction.actions), (comparators, reduction.comparators)):
        require(sorted(set(kept) & set(range(len(rows)))) == list(kept), "Merge", "the kept rows are not in order")
        require({rows[i] for i in kept} == set(rows), "Merge", "a row was dropped that has no equal")
    table = full.reduced(reduction)
    for symmetry in reduction.symmetries:
        check_symmetry(table, symmetry)
    return table


def check_symmetry(table: Table, symmetry: Symmetry) -> None:
    actions, comparators, outcomes = symmetry.actions, symmetry.comparators, symmetry.outcomes
    for permutation, size in ((actions, len(table.loss)), (comparators, len(table.reference)), (outcomes, table.width)):
        require(sorted(permutation) == list(range(size)), "Symmetry", f"{show(permutation)} is not a permutation")
    inside = tuple(tuple(int(a == z) for z in table.outcome_context) for a in table.action_context)
    for rows, order in (
        (table.loss, actions),
        (inside, actions),
        (table.reference, comparators),
        (table.fits, comparators),
    ):
        if rows:
            require(moved([moved(row, outcomes) for row in rows], order) == rows, "Symmetry", "it changes the table")
    for a, row in enumerate(table.signals or ()):
        image = table.signals[actions[a]]  # type: ignore[index]
        renaming = set(zip(moved(row, outcomes), image))
        require(len(renaming) == len(set(row)) == len(set(image)), "Symmetry", "it changes the feedback")
