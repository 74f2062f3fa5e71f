"""What is known of a player, besides its plays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar

Function = TypeVar("Function")


@dataclass(frozen=True)
class Traits:
    # Its play depends only on how often it saw each thing.
    ignores_order: bool = False
    # It reads (decision, signal) pairs and not outcomes, or None if that is not known. The labels
    # cannot tell: (0, 1) is both an outcome and such a pair in bandit(2).
    sees_signals: bool | None = None
    # It reads (decision, outcome) pairs under full information.
    sees_decisions: bool = False
    # The library made it, so it is a function of the history and these traits are true of it.
    is_ours: bool = False


def traits_of(player: object) -> Traits:
    """A player's traits. A user's function has none, or only the attribute ``ignores_order``."""
    traits = getattr(player, "_traits", None)
    if isinstance(traits, Traits):
        return traits
    return Traits(ignores_order=getattr(player, "ignores_order", False) is True)


def with_traits(player: Function, traits: Traits) -> Function:
    """Mark a function or an object that was just made, and return it."""
    vars(player).update(_traits=traits, ignores_order=traits.ignores_order)
    return player
