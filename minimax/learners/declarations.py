"""What a learner can say about itself, which its `Traits` then hold."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

from minimax.base.errors import InputError, show
from minimax.core.histories import require_function
from minimax.core.labels import Label
from minimax.core.stateful import FromFunctions, Stateful
from minimax.core.traits import Traits, traits_of, with_traits
from minimax.evaluation.questions import UserLearner


def stateful(
    start: Hashable, update: Callable[[Any, Any], Hashable], play: Callable[[Any], object]
) -> Stateful[Any]:
    """A learner, or an adversary, that keeps only a state of its history.

    It is still a function of the history. But scoring merges the histories whose states are equal,
    so its cost grows with the number of states and not with the number of histories. Leave out of
    the state whatever does not bear on a play, and prefer whole numbers to floats, which are seldom
    equal.

    Parameters
    ----------
    start
        The state before the first round. States are hashable and compare by value, as tuples do.
    update
        ``update(state, seen)`` gives the next state, and changes nothing. `seen` is one item of a
        history: an outcome or, under partial feedback, a ``(decision, signal)`` pair.
    play
        ``play(state)`` gives a play: probabilities, and not a draw from them.

    Returns
    -------
    callable
        A function from a history to a play, with `start`, `update` and `play` as attributes.

    Raises
    ------
    InputError
        If `start` cannot be hashed, or a function does not take these arguments.

    Examples
    --------
    >>> import minimax as mm
    >>> repeat = mm.learners.stateful(0, lambda last, bit: bit, lambda last: [1 - last, last])
    >>> repeat([0, 0, 1])
    [0, 1]
    >>> print(mm.worst_regret(mm.problems.prediction(), repeat, 100))
    1/2
    """
    require_function(update, "update", "the state and what was seen", count=2)
    require_function(play, "play", "the state")
    try:
        hash(start)
    except TypeError:
        raise InputError(
            f"start is {show(start)}, but a state must be hashable. "
            "Use a tuple in place of a list, an array or a dict."
        ) from None
    return FromFunctions(start, update, play)


def ignores_order(learner: UserLearner) -> UserLearner:
    """Declare that a learner depends only on how often it saw each thing. It works as a decorator.

    The ``worst_`` functions then need its play for each histogram and not for each sequence, so
    their cost is polynomial in n and not exponential. They test the declaration on every history,
    up to 10,000 of them, and refuse it if two orders give plays that differ by more than 1e-9. If
    there are more histories, the solution says that it is about the learner on sorted histories.

    Parameters
    ----------
    learner
        A function from a history to a play.

    Returns
    -------
    callable
        A learner with the same plays. The one that was given is not changed.

    Raises
    ------
    InputError
        If `learner` cannot be called with a history.

    Examples
    --------
    >>> import minimax as mm
    >>> @mm.learners.ignores_order
    ... def majority(history):
    ...     return [0, 1] if 2 * sum(history) > len(history) else [1, 0]
    >>> print(mm.worst_regret(mm.problems.prediction(), majority, 40))
    1/2
    """
    traits = traits_of(learner)
    # The library's own learners are trusted, but a user's word about one of them is tested.
    is_ours = traits.is_ours and traits.ignores_order
    return _declared(learner, replace(traits, ignores_order=True, is_ours=is_ours))


def sees_decisions(learner: UserLearner) -> UserLearner:
    """Declare that a learner's history holds ``(decision, outcome)`` pairs under full information.

    Without this a learner sees only the outcomes, and its decisions in different rounds are drawn
    independently. That loses nothing for the usual regret. But to avoid a switching cost, or to
    keep its swap regret low, it must know what it did. This works as a decorator.

    Parameters
    ----------
    learner
        A function from such a history to a play, which may be `stateful`.

    Returns
    -------
    callable
        A learner for `worst_regret` on a finite game with whole decisions, at the cost of one under
        partial feedback. The one that was given is not changed.

    Raises
    ------
    InputError
        If `learner` cannot be called with a history, or is known to read outcomes.

    Examples
    --------
    >>> import minimax as mm
    >>> @mm.learners.sees_decisions
    ... def stay(history):
    ...     return [1 - history[0][0], history[0][0]] if history else ["1/2", "1/2"]
    >>> game, regret = mm.problems.prediction(), mm.regrets.switching(1)
    >>> print(mm.worst_regret(game, stay, 4, regret=regret, adversary="oblivious").total)
    2
    """
    traits = traits_of(learner)
    if isinstance(learner, Stateful) and traits.sees_signals is False:
        raise InputError("This built-in learner reads outcomes, and has no use for its decisions.")
    return _declared(learner, replace(traits, sees_decisions=True))


def _declared(learner: UserLearner, traits: Traits) -> UserLearner:
    """A learner that makes the same plays, and has these traits."""
    require_function(learner)
    if isinstance(learner, Stateful):
        return with_traits(copy.copy(learner), traits)

    @functools.wraps(learner, updated=())
    def declared(history: Sequence[Label]) -> object:
        return learner(history)

    return with_traits(declared, traits)
