"""Saved proofs about a user's learner, in the form that is checked."""

from __future__ import annotations

from minimax.base.budget import Budget
from minimax.core.proof import Proof
from minimax.core.question import Question


def with_states(question: Question, proof: Proof, budget: Budget) -> Proof:
    """The proof in today's form."""
    return proof
