"""A supervised game, given by its hypothesis class."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from minimax.base.errors import InputError, LimitError
from minimax.base.frames import AnyTable, is_frame, read_frame
from minimax.base.limits import TABLE_CELLS, about, check_cells, power
from minimax.base.numbers import flag, rational
from minimax.core import display
from minimax.core.labels import (
    Label,
    Positions,
    aligned,
    distinct_labels,
    entries,
    label,
    labelled_numbers,
    rectangle,
)
from minimax.core.problem import Problem

Labelling = tuple[Label, ...]  # a label for each point


@dataclass(frozen=True, init=False, repr=False)
class SupervisedProblem:
    """Predicting the labels of points as well as the best of some hypotheses.

    This is the supervised setting of lecture A. An outcome is a pair ``(x, y)`` of a point and its
    label. Building it takes time in proportion to the size of `hypotheses`; the
    ``len(labels)**len(points)`` decisions of an improper learner are listed only on demand.

    Parameters
    ----------
    hypotheses
        ``hypotheses[f][x]``, the label that hypothesis f gives to point x: nested lists, an array,
        or a DataFrame whose columns name the points.
    proper
        Whether the learner must play a hypothesis. Otherwise it may play any labelling.
    loss
        ``loss[prediction][y]``, by position in `labels`, or by label in a DataFrame. By default
        the 0-1 loss.
    points
        The names of the points. By default 0, 1, 2, ...
    labels
        The possible labels. By default those that the hypotheses use, in order; a class that uses
        only 0 or only 1 gets both.
    names
        What to call the hypotheses in tables and plots. By default a DataFrame's row labels, if
        they are distinct and more than positions. They are no part of the game.

    Raises
    ------
    InputError
        If a table is empty or ragged, a hypothesis uses an unknown label, or the loss does not
        have a finite number for each pair of labels.
    LimitError
        If a table has more than 2**20 entries.

    Examples
    --------
    >>> SupervisedProblem([[0, 0], [0, 1], [1, 1]]).outcomes
    ((0, 0), (0, 1), (1, 0), (1, 1))
    """

    proper: bool
    loss: tuple[tuple[Fraction, ...], ...]
    points: tuple[Label, ...]
    labels: tuple[Label, ...]
    _listed: tuple[Labelling, ...] | None  # None stands for every labelling, in lexicographic order
    # A field with a default may be missing from a pickle.
    names: tuple[Label, ...] | None = field(default=None, compare=False)

    def __init__(
        self,
        hypotheses: AnyTable,
        *,
        proper: bool = False,
        loss: AnyTable | None = None,
        points: Iterable[object] | None = None,
        labels: Iterable[object] | None = None,
        names: Iterable[object] | None = None,
    ) -> None:
        rows = rectangle(hypotheses, "hypotheses")
        if points is None and is_frame(hypotheses):
            points = read_frame(hypotheses, "hypotheses").columns
        point_names = distinct_labels(points, "points", len(rows[0]))
        functions = entries(rows, "hypotheses", label, range(len(rows)), point_names)

        label_count = 2
        if loss is not None:
            table = labelled_numbers(loss, "loss")
            label_count = len(table.rows)
            if labels is None and set(table.index) != set(range(label_count)):
                labels = table.index
            if not is_frame(loss):
                loss = table.rows  # an iterator can be read only once
        if labels is None:
            labels = _labels_of(functions, label_count)
        label_names = distinct_labels(labels, "labels")
        position = Positions(label_names, "labels")
        for f, function in enumerate(functions):
            for y in set(function):
                position(y, f"hypotheses[{f}]")

        # Equal classes must compare equal, whether they were listed or not.
        is_every_labelling = _lists_every_labelling(functions, label_names)
        self._set(None if is_every_labelling else functions, proper, loss, point_names, label_names)
        vars(self).update(names=_names_of(hypotheses, names, len(rows)))

    @classmethod
    def _every_labelling(
        cls, points: object, labels: object, proper: bool = False, loss: AnyTable | None = None
    ) -> SupervisedProblem:
        """The class of all functions, without listing it."""
        problem = cls.__new__(cls)
        point_names = distinct_labels(points, "points")
        label_names = distinct_labels(labels, "labels")
        problem._set(None, proper, loss, point_names, label_names)
        return problem

    def _set(
        self,
        functions: tuple[Labelling, ...] | None,
        proper: bool,
        loss: AnyTable | None,
        points: tuple[Label, ...],
        labels: tuple[Label, ...],
    ) -> None:
        # This bounds both the loss table and the number of outcomes.
        check_cells("The loss", len(labels), max(len(labels), len(points)))
        if loss is None:
            loss = [[int(guess != y) for y in labels] for guess in labels]
        rows = rectangle(aligned(loss, "loss", labels, labels), "loss")
        vars(self).update(  # the class is frozen
            proper=flag(proper, "proper"),
            loss=entries(rows, "loss", rational, labels, labels),
            points=points,
            labels=labels,
            _listed=functions,
        )

    @property
    def hypotheses(self) -> tuple[Labelling, ...]:
        """The class, a row for each hypothesis. Raises `LimitError` if it is too large to list."""
        if self._listed is None:
            return self._labellings
        return self._listed

    @cached_property
    def outcomes(self) -> tuple[tuple[Label, Label], ...]:
        """Every pair of a point and a label."""
        return tuple(itertools.product(self.points, self.labels))

    @property
    def decisions(self) -> tuple[Label, ...]:
        """The positions of the hypotheses if the learner is proper, and else every labelling."""
        if self.proper:
            return tuple(range(len(self.hypotheses)))
        return self._labellings

    def to_table(self) -> Problem:
        """The same game as a plain loss table.

        Returns
        -------
        Problem
            With a row for each of `decisions` and a column for each of `outcomes`.

        Raises
        ------
        LimitError
            If that table has more than 2**20 entries.

        Examples
        --------
        >>> SupervisedProblem([[0, 0], [1, 1]]).to_table()
        <Problem: 4 decisions, 4 outcomes, 2 in the reference class>
        """
        return Problem(
            self._losses(self._outputs),
            reference=None if self.proper else set(self.hypotheses),
            decisions=self.decisions,
            outcomes=self.outcomes,
        )

    @property
    def _labelling_count(self) -> int:
        return power(len(self.labels), len(self.points))

    @cached_property
    def _labellings(self) -> tuple[Labelling, ...]:
        if self._labelling_count * len(self.points) > TABLE_CELLS:
            size = f"{len(self.labels)}^{len(self.points)} by {len(self.points):,}"
            raise LimitError(
                f"Listing every labelling needs a table of {size}, and the limit is "
                f"{TABLE_CELLS:,} cells. Use a smaller game."
            )
        return tuple(itertools.product(self.labels, repeat=len(self.points)))

    @property
    def _outputs(self) -> tuple[Labelling, ...]:
        """The labellings that the learner may play."""
        return self.hypotheses if self.proper else self._labellings

    def _losses(self, functions: tuple[Labelling, ...]) -> list[list[Fraction]]:
        """The loss of each function on each outcome: shape (functions, points * labels)."""
        check_cells("This class", len(functions), len(self.outcomes))
        losses_of = dict(zip(self.labels, self.loss))
        return [[loss for guess in function for loss in losses_of[guess]] for function in functions]

    @property
    def _is_complete(self) -> bool:
        """Whether every labelling is a hypothesis."""
        return self._listed is None or len(set(self._listed)) == self._labelling_count

    @property
    def _is_all_binary_functions(self) -> bool:
        """Whether this is the game of the no free lunch theorem."""
        return self._is_complete and self.loss == ((0, 1), (1, 0)) and not self.proper

    def __repr__(self) -> str:
        size = "all" if self._listed is None else about(len(self._listed))
        points = display.count(len(self.points), "point")
        labels = display.count(len(self.labels), "label")
        learner = "proper" if self.proper else "improper"
        return f"<SupervisedProblem: {size} hypotheses on {points}, {labels}, {learner}>"

    def _repr_html_(self) -> str:
        page = display.html_note(repr(self).strip("<>"))
        if self._listed is not None:
            names = self.names or range(len(self._listed))
            page += display.html_table("hypothesis", names, self.points, self._listed)
        return page + display.html_table("loss", self.labels, self.labels, self.loss)


def _names_of(hypotheses: AnyTable, names: object, count: int) -> tuple[Label, ...] | None:
    if names is not None:
        return distinct_labels(names, "names", count)
    if is_frame(hypotheses):
        with contextlib.suppress(InputError):  # an index need not hold distinct labels
            index = distinct_labels(read_frame(hypotheses, "hypotheses").index, "names")
            return None if set(index) == set(range(count)) else index
    return None


def _labels_of(functions: tuple[Labelling, ...], count: int) -> list[Label]:
    """0 to ``count - 1`` if those suffice, and otherwise the labels that the functions use."""
    used = list(dict.fromkeys(y for function in functions for y in function))
    if set(used) <= set(range(count)):
        return list(range(count))
    try:
        return sorted(used)  # type: ignore[type-var]
    except TypeError:  # labels of mixed types have no order
        return used


def _lists_every_labelling(functions: tuple[Labelling, ...], labels: tuple[Label, ...]) -> bool:
    """Whether these are all the labellings, in lexicographic order."""
    points = len(functions[0])
    if len(functions) != power(len(labels), points):
        return False
    return functions == tuple(itertools.product(labels, repeat=points))
