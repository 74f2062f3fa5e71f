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
    lead: int  # how much the least total loss of a comparator has grown
    gaps: Indices


def advance(
    table: Table,
    gaps: Indices,
    outcome: int,
    rounds_left: int,
    cap: int | None = None,
    for_learner: bool = True,
) -> Step | None:
    """What the leader loses, and the gaps afterwards. ``None`` if the outcome is not realizable.

    A comparator is out once it cannot get ahead in the rounds that are left. Above the `cap`, the
    learner takes a gap to be the cap, and the adversary forgets the comparator.
    """
    totals = {
        f: gap + table.reference[f][outcome]
        for f, gap in enumerate(gaps)
        if gap != OUT and (table.fits is None or table.fits[f][outcome])
    }
    if not totals:
        return None
    lead = min(totals.values())
    hopeless = max(1, rounds_left * table.pace)  # at least 1, so that a leader always stays
    after = [OUT] * len(gaps)
    for f, total in totals.items():
        gap = total - lead
        if cap is not None and gap > cap:
            gap = cap if for_learner else OUT
        if gap < hopeless:
            after[f] = gap
    return Step(lead, tuple(after))


def follow(
    table: Table, outcomes: Sequence[int], n: int, cap: int | None = None, for_learner: bool = True
) -> Step:
    """The first rounds of a game of length n, as one step."""
    lead = 0
    gaps = (0,) * len(table.reference)
    for t, outcome in enumerate(outcomes, 1):
        step = advance(table, gaps, outcome, n - t, cap, for_learner)
        if step is None:
            raise InputError(
                "history is not realizable: no hypothesis labels all of it without error."
            )
        lead += step.lead
        gaps = step.gaps
    return Step(lead, gaps)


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
