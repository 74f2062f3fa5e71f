"""A game given as a finite table of losses or gains."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from minimax.base.errors import InputError, Message, show
from minimax.base.frames import AnyTable, Frame, is_frame
from minimax.base.limits import check_cells
from minimax.base.numbers import Number, flag, listed, rational
from minimax.core import display
from minimax.core.gains import holds_gains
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


@dataclass(frozen=True, init=False, repr=False)
class Problem:
    """A table of losses or gains, with the reference class F and what the learner gets to see.

    This is the setting of lectures A and B for finite sets of decisions D and outcomes Z.
    Building it takes time in proportion to the number of entries.

    Parameters
    ----------
    loss
        ``loss[d][z]``, with a row for each decision and a column for each outcome: nested lists,
        an array, or a DataFrame of any library, with its labels. A DataFrame is read as
        `read_table` reads it. Entries are ints, fractions, decimals, strings such as ``"2/5"``, or
        floats: ``0.1`` is a tenth, and ``1/3`` a third.
    reference
        The labels of F. By default, every decision.
    feedback
        ``feedback[d][z]``, the signal that the learner sees. By default it sees the outcome.
    decisions, outcomes
        The labels of the rows and the columns. By default 0, 1, 2, ... With both, a DataFrame's
        cells are taken as they are.
    gains
        ``True`` if more is better. The default, ``None``, means losses, and is refused for a
        DataFrame that speaks of gains or holds money.

    Attributes
    ----------
    loss
        Always losses: gains are negated, so regrets and excess risks keep their sign.
    gains
        Whether the table was given as gains.

    Raises
    ------
    InputError
        If the table is empty or ragged, an entry is no finite number, labels do not fit, or a
        DataFrame could be read in two ways.
    LimitError
        If the table has more than 2**20 entries.

    Examples
    --------
    >>> Problem([[0, 3], [1, 0]], decisions=["walk", "umbrella"], outcomes=["dry", "rain"])
    <Problem: 2 decisions, 2 outcomes>
    >>> Problem([[7, 9]], gains=True).loss
    ((Fraction(-7, 1), Fraction(-9, 1)),)
    """

    loss: tuple[tuple[Fraction, ...], ...]
    reference: tuple[Label, ...]
    feedback: tuple[tuple[Label, ...], ...] | None
    decisions: tuple[Label, ...]
    outcomes: tuple[Label, ...]
    # The default serves pickles that lack this field. With init=False, `dataclasses.replace`
    # cannot negate the losses a second time.
    gains: bool = field(default=False, init=False)

    def __init__(
        self,
        loss: AnyTable,
        *,
        reference: Iterable[object] | None = None,
        feedback: AnyTable | None = None,
        decisions: Iterable[object] | None = None,
        outcomes: Iterable[object] | None = None,
        gains: bool | None = None,
    ) -> None:
        table, gains = game_table(loss, gains, decisions is not None and outcomes is not None)
        if decisions is None:
            decisions = table.index
        if outcomes is None:
            outcomes = table.columns
        row_labels = distinct_labels(decisions, "decisions", len(table.index))
        column_labels = distinct_labels(outcomes, "outcomes", len(table.columns))

        signals = None
        if feedback is not None:
            # Two DataFrames are matched by their own labels, even if the problem gets others.
            if is_frame(loss):
                feedback = aligned(feedback, "feedback", table.index, table.columns)
            else:
                feedback = aligned(feedback, "feedback", row_labels, column_labels)
            rows = rectangle(feedback, "feedback")
            signals = entries(rows, "feedback", label, row_labels, column_labels)

        read = _loss_of_gain if gains else rational
        vars(self).update(  # the class is frozen
            loss=entries(table.rows, "loss", read, row_labels, column_labels),
            reference=_reference(reference, row_labels),
            feedback=signals,
            decisions=row_labels,
            outcomes=column_labels,
            gains=gains,
        )

    @classmethod
    def from_function(
        cls,
        loss: Callable[[Any, Any], Number],
        decisions: Iterable[object],
        outcomes: Iterable[object],
        *,
        reference: Iterable[object] | None = None,
        feedback: Callable[[Any, Any], object] | None = None,
        gains: bool | None = None,
    ) -> Problem:
        """Tabulate a function, with one call for each decision and outcome.

        Parameters
        ----------
        loss
            ``loss(decision, outcome)``, a number.
        decisions, outcomes
            The labels, which are passed to the functions as they are given.
        reference
            The labels of F. By default, every decision.
        feedback
            ``feedback(decision, outcome)``, the signal. By default the learner sees the outcome.
        gains
            ``True`` if `loss` returns gains, so that more is better.

        Returns
        -------
        Problem

        Raises
        ------
        InputError
            If a function returns no finite number or no label, or a label is repeated.
        LimitError
            If there are more than 2**20 pairs. No function has then been called.

        Examples
        --------
        >>> Problem.from_function(lambda d, z: abs(d - z), range(3), [0, 2]).loss[1]
        (Fraction(1, 1), Fraction(1, 1))
        """
        if not callable(loss) or not (feedback is None or callable(feedback)):
            raise InputError(
                "loss and feedback must be functions of (decision, outcome). "
                "For tables, use Problem."
            )
        decisions = listed(decisions, "decisions")
        outcomes = listed(outcomes, "outcomes")
        check_cells("from_function", len(decisions), len(outcomes))

        losses = [[loss(d, z) for z in outcomes] for d in decisions]
        signals = None
        if feedback is not None:
            signals = [[feedback(d, z) for z in outcomes] for d in decisions]
        return cls(
            losses,
            reference=reference,
            feedback=signals,
            decisions=decisions,
            outcomes=outcomes,
            gains=gains,
        )

    def __repr__(self) -> str:
        parts = [
            display.count(len(self.decisions), "decision"),
            display.count(len(self.outcomes), "outcome"),
        ]
        if self.gains:
            parts.append("gains")
        if len(self.reference) < len(self.decisions):
            parts.append(f"{len(self.reference)} in the reference class")
        if self.feedback is not None:
            parts.append("partial feedback")
        return f"<Problem: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        corner = "gain" if self.gains else "loss"
        page = display.html_table(corner, self.decisions, self.outcomes, as_given(self))
        if self.feedback is not None:
            page += display.html_table("feedback", self.decisions, self.outcomes, self.feedback)
        if len(self.reference) < len(self.decisions):
            page += display.html_note("reference class: " + show(self.reference))
        return page


def game_table(table: object, gains: object, as_it_is: bool) -> tuple[Frame, bool]:
    """A game's table with its labels, and whether it holds gains.

    A DataFrame is read as a file with the same cells would be, unless it is taken `as_it_is`.
    """
    if not is_frame(table):
        return labelled_numbers(table, "loss"), gains is not None and flag(gains, "gains")
    if as_it_is:
        frame = labelled_numbers(table, "loss")
        headings = (*frame.titles, *map(str, frame.columns))
        return frame, holds_gains(gains, "the DataFrame", headings, map(str, frame.index))
    # The reader builds on this package, so it is imported late.
    from minimax.tables.frames import frame_grid
    from minimax.tables.game import read_game
    from minimax.tables.options import Doubt, Options

    try:
        return read_game(frame_grid(table), Options(), gains)
    except Doubt as doubt:
        pointer = (
            " These are arguments of read_table, which takes a DataFrame too. Or give the labels "
            "of both the rows and the columns, to take the cells as they are."
        )
        raise InputError(Message(doubt.message, pointer)) from None


def as_given(problem: Problem) -> tuple[tuple[Fraction, ...], ...]:
    """The table in the user's units: ``Problem(as_given(p), gains=p.gains)`` has p's losses."""
    if not problem.gains:
        return problem.loss
    return tuple(tuple(-loss for loss in row) for row in problem.loss)


def _loss_of_gain(value: object, where: str) -> Fraction:
    return -rational(value, where)


def _reference(given: Iterable[object] | None, decisions: tuple[Label, ...]) -> tuple[Label, ...]:
    """The reference class, in the order of the decisions."""
    if given is None:
        return decisions
    if isinstance(given, Set):  # order does not matter here, so a set will do
        given = iter(given)
    position = Positions(decisions, "decisions")
    chosen = [position(item, "reference") for item in distinct_labels(given, "reference")]
    return tuple(decisions[i] for i in sorted(chosen))
