"""A statistical decision problem with finitely many parameters."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.base.frames import AnyTable, is_frame
from minimax.base.numbers import Distribution, distribution, flag, rational
from minimax.core import display
from minimax.core.decisions.base import FiniteActions
from minimax.core.decisions.counts import Counts
from minimax.core.labels import Label, aligned, distinct_labels, entries, labelled_numbers
from minimax.core.problem import game_table


@dataclass(frozen=True, init=False, repr=False)
class DecisionProblem(FiniteActions):
    """Finitely many parameters, each with a loss for every action and a law for an observation.

    `minimax_risk` solves it exactly. Building it takes time in proportion to the number of entries.

    Parameters
    ----------
    loss
        ``loss[a][θ]``, with a row for each action and a column for each parameter, in any form
        that `Problem` takes.
    likelihood
        ``likelihood[θ][x]``, the chance of observation x, with a row for each parameter. A
        DataFrame's rows are matched to the parameters by their labels.
    regret
        Subtract the best action's loss at each parameter.
    gains
        ``True`` if more is better. The value is then the gain that can be guaranteed, unless it
        is a regret. The default, ``None``, means losses, as in `Problem`.
    actions, parameters, observations
        The labels. By default those of a DataFrame, or else 0, 1, 2, ...

    Attributes
    ----------
    loss
        Always losses: gains are negated. The best action's loss is not yet subtracted.

    Raises
    ------
    InputError
        If a table is empty or ragged, their shapes or labels do not fit, or a row of `likelihood`
        is no distribution.
    LimitError
        If a table has more than 2**20 entries.

    Examples
    --------
    >>> import minimax as mm
    >>> coin = mm.DecisionProblem([[0, 1], [1, 0]], [[0.7, 0.3], [0.1, 0.9]])
    >>> coin
    <DecisionProblem: 2 actions, 2 parameters, 2 observations>
    >>> print(mm.minimax_risk(coin, 1))
    1/4
    """

    loss: tuple[tuple[Fraction, ...], ...]
    likelihood: tuple[Distribution, ...]
    regret: bool
    actions: tuple[Label, ...]
    parameters: tuple[Label, ...]
    observations: tuple[Label, ...]
    # With init=False, `dataclasses.replace` cannot negate the losses a second time.
    gains: bool = field(default=False, init=False)

    def __init__(
        self,
        loss: AnyTable,
        likelihood: AnyTable,
        *,
        regret: bool = False,
        gains: bool | None = None,
        actions: Iterable[object] | None = None,
        parameters: Iterable[object] | None = None,
        observations: Iterable[object] | None = None,
    ) -> None:
        losses, gains = game_table(loss, gains, actions is not None and parameters is not None)
        chances = labelled_numbers(likelihood, "likelihood")
        if len(chances.rows) != len(losses.columns):
            raise InputError(
                f"likelihood has {display.count(len(chances.rows), 'row')} and loss has "
                f"{display.count(len(losses.columns), 'column')}, but each must have one for each "
                "parameter."
            )
        loss_names_them = is_frame(loss) and losses.columns != list(range(len(losses.columns)))
        if parameters is None:
            parameters = losses.columns if loss_names_them else chances.index
        thetas = distinct_labels(parameters, "parameters", len(losses.columns))
        rows = distinct_labels(_or(actions, losses.index), "actions", len(losses.index))
        seen = distinct_labels(
            _or(observations, chances.columns), "observations", len(chances.columns)
        )

        laws = chances.rows
        if is_frame(likelihood):
            # Two DataFrames are matched by their own labels, even if the problem gets others.
            order = losses.columns if loss_names_them else thetas
            laws = aligned(likelihood, "likelihood", order, chances.columns)
        table = entries(losses.rows, "loss", rational, rows, thetas)
        if gains:
            table = tuple(tuple(-gain for gain in row) for row in table)
        vars(self).update(  # the class is frozen
            loss=table,
            likelihood=tuple(
                distribution(law, len(seen), f"likelihood[{show(theta)}]")
                for theta, law in zip(thetas, laws)
            ),
            regret=flag(regret, "regret"),
            actions=rows,
            parameters=thetas,
            observations=seen,
            gains=gains,
        )

    def _can_show(self, counts: Counts) -> bool:
        seen = [x for x, count in enumerate(counts[0]) if count]
        return any(all(law[x] for x in seen) for law in self.likelihood)

    def __repr__(self) -> str:
        parts = [
            display.count(len(self.actions), "action"),
            display.count(len(self.parameters), "parameter"),
            display.count(len(self.observations), "observation"),
            *self._flags,
        ]
        return f"<DecisionProblem: {', '.join(parts)}>"


def _or(given: object, default: object) -> object:
    return default if given is None else given
