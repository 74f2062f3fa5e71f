"""The proof of a sequential Rademacher complexity, and the table of which it speaks."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.core.problem import Problem
from minimax.core.proof import Proof
from minimax.measures.functions import Columns
from minimax.online.full_information.proof import Recursion
from minimax.online.questions import SeqQuestion


@dataclass(frozen=True)
class WorstTree(Proof):
    """The states and values of the game on `signed_columns`, with a best column in each state.

    The adversary draws between a column's two outcomes by a fair coin. There is no learner.
    """

    method = "rademacher tree"
    recursion: Recursion


def signed_columns(columns: Columns, n: int) -> SeqQuestion:
    """The game in which outcome 2 z has the losses -g_z, and outcome 2 z + 1 has g_z.

    So the leader, who has lost least, has the largest signed sum if 2 z stands for the sign 1.
    """
    outcomes = [[sign * entry for entry in g] for g in columns.vectors for sign in (-1, 1)]
    return SeqQuestion.ask(Problem(list(zip(*outcomes)), gains=False), n)


PROOFS: tuple[type[Proof], ...] = (WorstTree,)
