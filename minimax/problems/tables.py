"""Games that are loss tables, with full or partial feedback."""

from __future__ import annotations

import itertools
import math

from minimax.base.errors import InputError, show
from minimax.base.frames import AnyTable
from minimax.base.limits import check_cells, power
from minimax.base.numbers import Indices, whole
from minimax.core.labels import rectangle
from minimax.core.problem import Problem
from minimax.problems.naming import catalogued

Losses = tuple[int, ...]  # 0 or 1 for each arm


def loss_vectors(game: str, arms: int, cells_each: int) -> list[Losses]:
    """Every vector of losses, if the game's table has room for `cells_each` cells for each."""
    check_cells(game, cells_each, power(2, arms))
    return list(itertools.product((0, 1), repeat=arms))


@catalogued
def prediction(classes: int = 2) -> Problem:
    """Guess a label, under the 0-1 loss.

    With two classes this is the prediction of a bit. The table has ``classes**2`` entries.

    Parameters
    ----------
    classes
        The number of labels. They are both the decisions and the outcomes.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If `classes` is no whole number of at least 1.
    LimitError
        If there are more than 1,024 classes.

    Examples
    --------
    >>> prediction(3)
    <Problem: 3 decisions, 3 outcomes>
    """
    classes = whole(classes, "classes", 1)
    check_cells("prediction", classes, classes)
    labels = range(classes)
    return Problem.from_function(lambda guess, label: int(guess != label), labels, labels)


@catalogued
def experts(count: int) -> Problem:
    """Follow one of `count` experts, each of which loses 0 or 1.

    This is the expert problem of lecture B, section 1. An outcome is the tuple of the experts'
    losses, so there are ``2**count`` outcomes.

    Parameters
    ----------
    count
        The number of experts.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If `count` is no whole number of at least 1.
    LimitError
        If there are more than 16 experts.

    Examples
    --------
    >>> experts(2).outcomes
    ((0, 0), (0, 1), (1, 0), (1, 1))
    """
    count = whole(count, "count", 1)
    outcomes = loss_vectors("experts", count, cells_each=count)
    return Problem.from_function(lambda expert, losses: losses[expert], range(count), outcomes)


@catalogued
def bandit(arms: int) -> Problem:
    """The experts game in which the learner sees only the loss of the arm that it pulled.

    This is the multi-armed bandit of lecture B, section 1. There are ``2**arms`` outcomes.

    Parameters
    ----------
    arms
        The number of arms.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If `arms` is no whole number of at least 1.
    LimitError
        If there are more than 16 arms.

    Examples
    --------
    >>> bandit(2).feedback
    ((0, 0, 1, 1), (0, 1, 0, 1))
    """
    arms = whole(arms, "arms", 1)
    outcomes = loss_vectors("bandit", arms, cells_each=arms)

    def loss(arm: int, losses: Losses) -> int:
        return losses[arm]

    return Problem.from_function(loss, range(arms), outcomes, feedback=loss)


@catalogued
def combinatorial_bandit(arms: int, pulls: int) -> Problem:
    """Pull `pulls` different arms, pay the sum of their losses, and see each.

    See lecture B, section 1. A decision is a sorted tuple of arms. The table has
    ``comb(arms, pulls) * 2**arms`` entries.

    Parameters
    ----------
    arms
        The number of arms, each of which loses 0 or 1.
    pulls
        How many of them are pulled in a round.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        Unless both are whole numbers, with ``1 <= pulls <= arms``.
    LimitError
        If the table has more than 2**20 entries.

    Examples
    --------
    >>> combinatorial_bandit(3, 2).decisions
    ((0, 1), (0, 2), (1, 2))
    """
    arms = whole(arms, "arms", 1)
    pulls = whole(pulls, "pulls", 1)
    if pulls > arms:
        raise InputError(
            f"pulls is {show(pulls)}, but it must be at most arms, which is {show(arms)}."
        )
    check_cells("combinatorial_bandit", 1, power(2, arms))  # before a slow binomial coefficient
    outcomes = loss_vectors("combinatorial_bandit", arms, cells_each=math.comb(arms, pulls))

    def signal(pulled: Indices, losses: Losses) -> Losses:
        return tuple(losses[arm] for arm in pulled)

    def loss(pulled: Indices, losses: Losses) -> int:
        return sum(signal(pulled, losses))

    decisions = itertools.combinations(range(arms), pulls)
    return Problem.from_function(loss, decisions, outcomes, feedback=signal)


@catalogued
def contextual_bandit(policies: AnyTable) -> Problem:
    """See a context, follow a policy's arm there, and see that arm's loss.

    See lecture B, section 1. A decision is a tuple that gives each context an arm that some policy
    recommends there, so there can be ``arms**contexts`` of them. F is the policies. An outcome is
    ``(context, losses)``, and the signal is ``(context, loss)``.

    Parameters
    ----------
    policies
        ``policies[i][x]``, the arm that policy i pulls in context x. Arms count from 0.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If `policies` is empty or ragged, or an arm is no whole number of at least 0.
    LimitError
        If the table has more than 2**20 entries.

    Examples
    --------
    >>> contextual_bandit([[0, 1], [1, 0]])
    <Problem: 4 decisions, 8 outcomes, 2 in the reference class, partial feedback>
    """
    rules = [
        tuple(whole(arm, f"policies[{i}][{x}]", 0) for x, arm in enumerate(row))
        for i, row in enumerate(rectangle(policies, "policies"))
    ]
    arms = 1 + max(map(max, rules))
    choices = [sorted(set(column)) for column in zip(*rules)]  # the arms on offer in each context
    contexts = len(choices)
    decision_count = 1
    for offered in choices:
        decision_count *= len(offered)
        check_cells("contextual_bandit", decision_count, contexts)  # before the count is huge
    vectors = loss_vectors("contextual_bandit", arms, cells_each=contexts * decision_count)

    def loss(rule: Indices, outcome: tuple[int, Losses]) -> int:
        context, losses = outcome
        return losses[rule[context]]

    def signal(rule: Indices, outcome: tuple[int, Losses]) -> tuple[int, int]:
        context, _ = outcome
        return context, loss(rule, outcome)

    return Problem.from_function(
        loss,
        decisions=itertools.product(*choices),
        outcomes=itertools.product(range(contexts), vectors),
        reference=set(rules),
        feedback=signal,
    )


@catalogued
def apple_tasting() -> Problem:
    """Guess a bit, which is shown only after guessing 1.

    The signal of guessing 0 is ``None``.

    Returns
    -------
    Problem

    Examples
    --------
    >>> apple_tasting().feedback
    ((None, None), (0, 1))
    """
    return Problem([[0, 1], [1, 0]], feedback=[[None, None], [0, 1]])
