"""A supervised game, given by its hypothesis class."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Literal

from minimax.base.errors import InputError, Keyword, LimitError, Message, show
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
Feedback = Literal["bandit", "apple"]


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
    feedback
        What the learner is told in `seq_value`, once it has seen the point and predicted. By
        default, the label. Under ``"bandit"`` it is told ``"right"`` or ``"wrong"``. Under
        ``"apple"``, for two labels, it is told the label if it predicted the second, and else
        ``None``. A proper learner chooses its hypothesis before it sees the point.

    Raises
    ------
    InputError
        If a table is empty or ragged, a hypothesis uses an unknown label, the loss does not have a
        finite number for each pair of labels, or the feedback does not suit the labels.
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
    feedback: Feedback | None = None

    def __init__(
        self,
        hypotheses: AnyTable,
        *,
        proper: bool = False,
        loss: AnyTable | None = None,
        points: Iterable[object] | None = None,
        labels: Iterable[object] | None = None,
        names: Iterable[object] | None = None,
        feedback: str | None = None,
    ) -> None:
        rows = rectangle(hypotheses, "hypotheses")
        if points is None and is_frame(hypotheses):
            points = read_frame(hypotheses, "hypotheses").columns
            _refuse_names_as_point(rows, points[0])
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
        vars(self).update(feedback=_read_feedback(feedback, label_names))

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

    def with_feedback(self, feedback: str | None) -> SupervisedProblem:
        """The same class under other feedback, or with ``None`` under full information.

        Parameters
        ----------
        feedback
            ``"bandit"``, ``"apple"`` or ``None``.

        Returns
        -------
        SupervisedProblem

        Raises
        ------
        InputError
            If the feedback is unknown, or does not suit the labels.

        Examples
        --------
        >>> SupervisedProblem([[0, 1], [1, 1], [2, 0]]).with_feedback("bandit")
        <SupervisedProblem: 3 hypotheses on 2 points, 3 labels, improper, bandit feedback>
        """
        problem = SupervisedProblem.__new__(SupervisedProblem)
        vars(problem).update({item.name: getattr(self, item.name) for item in fields(self)})
        vars(problem).update(feedback=_read_feedback(feedback, self.labels))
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
            With a row for each of `decisions` and a column for each of `outcomes`. With `feedback`,
            a signal is the point together with what the learner is told.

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
            feedback=self._signals(self._outputs) if self.feedback else None,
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

    def _signal(self, prediction: Label, y: Label) -> Label:
        """What the learner is told under partial feedback, if the true label is y."""
        if self.feedback == "bandit":
            return "right" if prediction == y else "wrong"
        return y if prediction == self.labels[1] else None

    def _signals(self, functions: tuple[Labelling, ...]) -> list[list[Label]]:
        """The point and the signal that a learner who plays each function sees on each outcome."""
        return [
            [(x, self._signal(guess, y)) for x, guess in zip(self.points, f) for y in self.labels]
            for f in functions
        ]

    @property
    def _is_complete(self) -> bool:
        """Whether every labelling is a hypothesis."""
        return self._listed is None or len(set(self._listed)) == self._labelling_count

    @property
    def _is_all_binary_functions(self) -> bool:
        """Whether this is the game of the no free lunch theorem."""
        is_plain = not self.proper and self.feedback is None
        return is_plain and self._is_complete and self.loss == ((0, 1), (1, 0))

    def __repr__(self) -> str:
        size = "all" if self._listed is None else about(len(self._listed))
        points = display.count(len(self.points), "point")
        labels = display.count(len(self.labels), "label")
        learner = "proper" if self.proper else "improper"
        feedback = f", {self.feedback} feedback" if self.feedback else ""
        return f"<SupervisedProblem: {size} hypotheses on {points}, {labels}, {learner}{feedback}>"

    def _repr_html_(self) -> str:
        page = display.html_note(repr(self).strip("<>"))
        if self._listed is not None:
            names = self.names or range(len(self._listed))
            page += display.html_table("hypothesis", names, self.points, self._listed)
        return page + display.html_table("loss", self.labels, self.labels, self.loss)


def _refuse_names_as_point(rows: Sequence[Sequence[object]], heading: object) -> None:
    """A frame that was read with no index has the hypotheses' names in its first column."""
    first = [str(row[0]) for row in rows if isinstance(row[0], str)]
    elsewhere = {str(cell) for row in rows for cell in row[1:]}
    are_names = elsewhere and len(set(first) - elsewhere) == len(rows) > 1
    if are_names or str(heading).startswith("Unnamed: "):
        raise InputError(
            f"The column {show(heading)} seems to name the hypotheses. Make it the index, as "
            "read_csv(path, index_col=0) does. If it is a point, list the columns in points=."
        )


def _names_of(hypotheses: AnyTable, names: object, count: int) -> tuple[Label, ...] | None:
    if names is not None:
        return distinct_labels(names, "names", count)
    if is_frame(hypotheses):
        with contextlib.suppress(InputError):  # an index need not hold distinct labels
            index = distinct_labels(read_frame(hypotheses, "hypotheses").index, "names")
            return None if set(index) == set(range(count)) else index
    return None


def refuse_feedback(problem: object, what: str) -> None:
    """Refuse a class with partial feedback, where `what` would not take that into account."""
    if isinstance(problem, SupervisedProblem) and problem.feedback is not None:
        raise InputError(
            f"The class has {problem.feedback} feedback, which {what} does not take. Leave out the "
            "feedback to ask about the class itself, or use its to_table() for the same game as a "
            "table with feedback."
        )


def _read_feedback(feedback: object, labels: tuple[Label, ...]) -> Feedback | None:
    if feedback is None:
        return None
    if not isinstance(feedback, str) or feedback not in ("bandit", "apple"):
        rule = f' is {show(feedback)}, but for a class it must be "bandit" or "apple".'
        raise InputError(Message(Keyword("feedback"), rule))
    if feedback == "bandit":
        return "bandit"
    if len(labels) != 2:
        rule = f' is "apple", which needs two labels, but the class has {len(labels)}.'
        raise InputError(Message(Keyword("feedback"), rule))
    return "apple"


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
