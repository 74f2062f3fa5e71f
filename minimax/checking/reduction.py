"""The check that a proof merged only equal rows and columns, and that its symmetries are real."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.base.budget import Budget
from minimax.base.errors import show
from minimax.base.numbers import Indices, Rows
from minimax.checking.basics import moved, require
from minimax.checking.game import Game
from minimax.core.reduction import Reduction, Symmetry


def reduce(full: Game, reduction: Reduction, budget: Budget) -> Game:
    """The reduced game, once each merge and each symmetry is checked."""
    outcomes = _kept_outcomes(full, reduction.classes)
    actions = list(zip(full.action_context, full.loss, full.signals or full.loss))
    comparators = list(zip(full.reference, full.fits or full.reference))
    _check_kept_rows(actions, reduction.actions)
    _check_kept_rows(comparators, reduction.comparators)
    game = full.part(reduction.actions, reduction.comparators, outcomes)
    for symmetry in budget.watch(reduction.symmetries):
        check_symmetry(game, symmetry)
    return game


def _kept_outcomes(full: Game, classes: Indices) -> Indices:
    """The first outcome of each class, once the others are known to equal it in every respect."""
    require(len(classes) == full.outcome_count, "Merge", "each outcome needs a class")
    first: dict[int, int] = {}
    for outcome, number in enumerate(classes):
        first.setdefault(number, outcome)
    in_order = list(first) == list(range(len(first)))
    require(in_order, "Merge", "the classes are not numbered as they first appear")

    rows = (*full.loss, *full.reference, *(full.fits or ()), *(full.signals or ()))
    columns = list(zip(full.outcome_context, *rows))
    equal = all(columns[z] == columns[first[number]] for z, number in enumerate(classes))
    require(equal, "Merge", "two merged outcomes differ")
    return tuple(first.values())


def _check_kept_rows(rows: Sequence[object], kept: Indices) -> None:
    existing = sorted(set(kept) & set(range(len(rows))))
    require(existing == list(kept), "Merge", "the kept rows are not in order")
    require({rows[i] for i in kept} == set(rows), "Merge", "a row was dropped that has no equal")


def check_symmetry(game: Game, symmetry: Symmetry) -> None:
    _check_permutation(symmetry.actions, len(game.loss))
    _check_permutation(symmetry.comparators, len(game.reference))
    _check_permutation(symmetry.outcomes, game.outcome_count)

    # 1 where an action and an outcome share a context: a symmetry must keep that too.
    together = tuple(
        tuple(int(own == other) for other in game.outcome_context) for own in game.action_context
    )
    _check_unchanged(game.loss, symmetry.actions, symmetry.outcomes)
    _check_unchanged(together, symmetry.actions, symmetry.outcomes)
    _check_unchanged(game.reference, symmetry.comparators, symmetry.outcomes)
    if game.fits is not None:
        _check_unchanged(game.fits, symmetry.comparators, symmetry.outcomes)

    # Signals may be renamed, one to one.
    signals = game.signals or ()
    for action, row in enumerate(signals):
        image = signals[symmetry.actions[action]]
        renaming = set(zip(moved(row, symmetry.outcomes), image))
        one_to_one = len(renaming) == len(set(row)) == len(set(image))
        require(one_to_one, "Symmetry", "it changes the feedback")


def _check_permutation(permutation: Indices, size: int) -> None:
    is_permutation = sorted(permutation) == list(range(size))
    require(is_permutation, "Symmetry", f"{show(permutation)} is not a permutation")


def _check_unchanged(table: Rows, rows: Indices, columns: Indices) -> None:
    image = moved([moved(row, columns) for row in table], rows)
    require(image == table, "Symmetry", "it changes the table")
