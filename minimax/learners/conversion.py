"""From a learner that plays in every round to one that acts once, on a sample."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NoReturn

import numpy as np

from minimax.base.errors import InputError, show
from minimax.base.frames import is_frame, is_labelled
from minimax.base.numbers import is_float, listed, rational
from minimax.core.histories import is_vector, require_function
from minimax.core.labels import Label
from minimax.core.traits import traits_of, with_traits
from minimax.evaluation.questions import UserLearner

_WHERE = "A play of the online learner"


@dataclass(frozen=True)
class ToConvert:
    """The conversion of a built-in learner, which waits for the call that has the problem and n."""

    name: str

    def __call__(self, sample: Sequence[Label] = ()) -> NoReturn:
        raise InputError(
            f"online_to_batch({self.name!r}) has no problem yet, so it can only be scored, as by "
            "worst_risk. To call it yourself, make the online learner from its problem."
        )


def online_to_batch(learner: UserLearner | str) -> UserLearner:
    """Feed an online learner the sample in order, and average its n plays.

    On a finite game that is lecture A's uniform choice among them (section 3.1). On a convex game
    it is lecture B's Algorithm 1. A call makes n calls of `learner`, and the last example is never
    used. The mean depends on the order of the sample, so scoring is exponential in n.

    Parameters
    ----------
    learner
        A function from a history of fewer than n outcomes to a play. Or a built-in learner's name,
        such as ``"hedge:1"``, which gets its problem from the call that scores the result.

    Returns
    -------
    callable
        A learner for `worst_risk`. Its plays are exact if those of `learner` are. On an empty
        sample it makes the first play of `learner`.

    Raises
    ------
    InputError
        If `learner` cannot be called with a history.

    Examples
    --------
    >>> import minimax as mm
    >>> online = mm.learners.follow_the_leader(mm.problems.prediction())
    >>> print(*mm.learners.online_to_batch(online)([1, 1, 0]))
    1/6 5/6
    """
    if isinstance(learner, str):
        return ToConvert(learner)
    require_function(learner)

    def averaged(sample: Sequence[Label]) -> object:
        examples = tuple(listed(sample, "The sample"))
        rounds = max(1, len(examples))
        return _mean([learner(examples[:t]) for t in range(rounds)])

    return with_traits(averaged, replace(traits_of(learner), ignores_order=False, is_ours=False))


def _mean(plays: Sequence[Any]) -> object:
    """The mean of numbers, or of vectors or tables of them, entry by entry."""
    if all(type(play) in (Fraction, float) for play in plays):  # by far the most common case
        return sum(plays) / len(plays)
    forms = {_form(play) for play in plays}
    if len(forms) > 1:
        raise InputError(
            f"The online learner made the plays {show(plays)}, but all must have the same form."
        )
    if forms == {"number"}:
        return _mean_of_numbers(plays)
    if forms == {"labelled"}:
        return _mean_by_label(plays)
    vectors = [listed(play, _WHERE) for play in plays]
    return tuple(_mean(entries) for entries in zip(*vectors))


def _form(play: Any) -> str | int:
    """A word for a number or a pandas object, and the length of any other vector."""
    if is_labelled(play) or is_frame(play):
        return "labelled"
    if is_vector(play):
        return len(play)
    return "number"


def _mean_of_numbers(entries: Sequence[Any]) -> object:
    # Floats stay floats, since only they may miss a total of 1 by rounding.
    numbers = [entry[()] if isinstance(entry, np.ndarray) else entry for entry in entries]
    total = sum(x if is_float(x) else rational(x, _WHERE) for x in numbers)
    return total / len(entries)


def _mean_by_label(plays: Sequence[Any]) -> object:
    """A Series, or a DataFrame column by column. A label that a play leaves out counts as 0."""
    labels = dict.fromkeys(label for play in plays for label in play.keys())  # noqa: SIM118
    means = {label: _mean([play.get(label, 0) for play in plays]) for label in labels}
    return type(plays[0])(means)
