"""A game whose decisions are the points of a compact convex set."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minimax.base.budget import Budget
from minimax.base.limits import check_cells
from minimax.base.numbers import Number, whole
from minimax.core import display
from minimax.core.expressions import ConvexProgram, log_loss
from minimax.core.families import family_of
from minimax.core.labels import Label, distinct_labels

if TYPE_CHECKING:
    import cvxpy as cp


@dataclass(frozen=True, init=False, repr=False)
class ConvexProblem:
    """Lecture B's online convex game, for finitely many outcomes. The set is both D and F.

    The learner picks a point w of the set, and outcome z costs it ``losses[z]`` at w. Building the
    problem solves two small conic programs for each coordinate, to see that the set is compact.
    With k outcomes, `seq_value` then solves one for each of C(n + k, k) histograms. Log loss,
    Brier's loss and the square loss on [0, 1] are recognised, and take about n + k steps.

    Parameters
    ----------
    variable
        A cvxpy variable. A decision is the tuple of its entries, row by row. It may have the
        attributes ``nonneg``, ``nonpos`` and ``bounds``.
    losses
        One convex scalar expression for each outcome. Besides affine maps it may use ``square``,
        ``sum_squares``, ``abs``, ``pos``, ``neg``, ``maximum``, ``minimum``, ``max``, ``min``,
        ``log``, ``log1p``, ``exp``, ``logistic`` and the 1, 2 and infinity norms. Constants are
        read as a table's entries are, so ``0.1 * x`` is a tenth of x, and ``x * (1 / 3)`` is a
        third. A factor must be rational, and a parameter counts as its present value.
    constraints
        cvxpy constraints, in the same atoms, that describe a compact set.
    outcomes
        The labels of the outcomes. By default 0, 1, 2, ...

    Attributes
    ----------
    outcomes
        The labels, as a tuple.
    dimension
        The number of coordinates of a decision.

    Raises
    ------
    InputError
        If an expression uses another atom or variable, has a constant beyond 1e100, or is not
        convex by the rules of disciplined convex programming, or if the set is empty or unbounded.
    LimitError
        If the variable has more than 1,024 entries, or the set is too badly scaled for floats.

    Examples
    --------
    >>> import cvxpy as cp
    >>> w = cp.Variable()
    >>> ConvexProblem(w, [cp.abs(w - z) for z in (0, 1, 3)], [w >= 0, w <= 3])
    <ConvexProblem: 1 coordinate, 3 outcomes>
    """

    outcomes: tuple[Label, ...]
    _program: ConvexProgram

    def __init__(
        self,
        variable: cp.Variable,
        losses: Iterable[cp.Expression | Number],
        constraints: Iterable[cp.Constraint],
        *,
        outcomes: Iterable[Label] | None = None,
    ) -> None:
        # These load cvxpy and the conic solver, which `import minimax` should not wait for.
        from minimax.core.extent import extent_of
        from minimax.core.from_cvxpy import translate

        self._hold(translate(variable, losses, constraints), outcomes)
        if family_of(self._program) is None:
            extent_of(self._program, Budget())  # refuses a set that is empty or unbounded

    @classmethod
    def _of(cls, program: ConvexProgram, outcomes: Iterable[Label] | None = None) -> ConvexProblem:
        """For the catalogue, whose sets are compact, and for certificates, which prove it."""
        problem = cls.__new__(cls)
        problem._hold(program, outcomes)
        return problem

    @classmethod
    def _log_loss(cls, symbols: object, outcomes: Iterable[Label] | None = None) -> ConvexProblem:
        """The catalogue's log loss. Validating its program would take longer than solving it."""
        k = whole(symbols, "symbols", 2)
        check_cells("log_loss", k, k)
        problem = cls.__new__(cls)
        labels = distinct_labels(outcomes, "outcomes", k)
        vars(problem).update(outcomes=labels, _program=log_loss(k))
        return problem

    def _hold(self, program: ConvexProgram, outcomes: Iterable[Label] | None) -> None:
        program.validate()
        labels = distinct_labels(outcomes, "outcomes", len(program.losses))
        vars(self).update(outcomes=labels, _program=program)  # the class is frozen

    @property
    def dimension(self) -> int:
        """The number of coordinates of a decision."""
        return self._program.dimension

    def __repr__(self) -> str:
        coordinates = display.count(self.dimension, "coordinate")
        outcomes = display.count(len(self.outcomes), "outcome")
        return f"<ConvexProblem: {coordinates}, {outcomes}>"
