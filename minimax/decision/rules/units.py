"""Solvers work in losses, and a value is stated in the user's units."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.proof import Proof, Proved
from minimax.decision.questions import DecisionQuestion


def stated(
    question: DecisionQuestion,
    lower: Fraction,
    upper: Fraction,
    proof: Proof | Callable[[Budget], Proof],
) -> Proved:
    """Bounds on an expected loss, as bounds on the question's value."""
    if question.in_gains:
        return Proved(-upper, -lower, proof)
    return Proved(lower, upper, proof)
