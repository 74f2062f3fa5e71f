"""The proof of a PAC value."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.core.proof import Cells, Proof
from minimax.statistical.iid.proof import Sample


@dataclass(frozen=True)
class Pac(Sample):
    """As `Sample`, for the chance of failure.

    Each of `covers` cuts a target's distributions into pieces, by splits alone.
    """

    method = "pac"
    pieces: tuple[Cells, ...]  # the cells of each piece in turn


PROOFS: tuple[type[Proof], ...] = (Pac,)
