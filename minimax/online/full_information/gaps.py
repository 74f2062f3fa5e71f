"""How the gaps behind the leader move, one history at a time."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from minimax.base.errors import InputError
from minimax.base.numbers import Indices
from minimax.core.histories import Histories
from minimax.core.table import Table
from minimax.online.full_information.proof import OUT

__all__ = ["OUT", "Step", "advance", "follow", "in_user_units", "outcomes_so_far"]


class Step(NamedTuple):
    leader_loss: int  # how much the least total loss of a comparator has grown
    gaps: Indices


def advance(
    table: Table,
    gaps: Indices,
    outcome: int,
    rounds_left: int,
    cap: int | None = None,
    for_learner: bool = True,
    by_pairs: bool = False,
) -> Step | None:
    """What the leader loses, and the gaps afterwards. ``None`` if the outcome is not realizable.

    A comparator is out once it cannot get ahead in the rounds that are left. Above the `cap`, the
    learner takes a gap to be the cap, and the adversary forgets the comparator. `by_pairs` also
    puts out a comparator that cannot get ahead of some other, which need not be the leader.
    """
    totals = {
        f: gap + table.reference[f][outcome]
        for f, gap in enumerate(gaps)
        if gap != OUT and (table.fits is None or table.fits[f][outcome])
    }
    if not totals:
        return None
    leader_loss = min(totals.values())
    out_of_reach = max(
        1, rounds_left * table.max_gap_step
    )  # at least 1, so that a leader always stays
    after = [OUT] * len(gaps)
    for f, total in totals.items():
        gap = total - leader_loss
        if cap is not None and gap > cap:
            gap = cap if for_learner else OUT
        if gap < out_of_reach:
            after[f] = gap
    if by_pairs:
        for g, steps in enumerate(table.gap_steps):
            for f, step in enumerate(steps):
                if after[g] != OUT and after[f] - after[g] >= max(1, rounds_left * step):
                    after[f] = OUT
    return Step(leader_loss, tuple(after))


def follow(
    table: Table,
    outcomes: Sequence[int],
    n: int,
    cap: int | None = None,
    for_learner: bool = True,
    by_pairs: bool = False,
) -> Step:
    """The first rounds of a game of length n, as one step."""
    leader_loss = 0
    gaps = (0,) * len(table.reference)
    for t, outcome in enumerate(outcomes, 1):
        step = advance(table, gaps, outcome, n - t, cap, for_learner, by_pairs)
        if step is None:
            raise InputError(
                "history is not realizable: no hypothesis labels all of it without error."
            )
        leader_loss += step.leader_loss
        gaps = step.gaps
    return Step(leader_loss, gaps)


def in_user_units(table: Table, gaps: Indices) -> tuple[Fraction | None, ...]:
    """The gaps as a user sees them, with ``None`` for a comparator that is out."""
    return tuple(None if gap == OUT else gap * table.unit for gap in gaps)


def outcomes_so_far(histories: Histories, history: object) -> Indices:
    """The positions of a history's outcomes. Unlike a player's history, it may be a whole game."""
    outcomes = histories.events.read(history)
    n = histories.question.n
    if len(outcomes) > n:
        raise InputError(
            f"history has {len(outcomes)} rounds, but the game ends after n = {n}. Give fewer."
        )
    return outcomes
