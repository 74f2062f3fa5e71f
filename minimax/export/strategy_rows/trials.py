"""The rule of a trial with two arms, as a protocol would state it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.core import display
from minimax.core.columns import column_names
from minimax.core.decisions.base import FiniteActions
from minimax.core.proof import Play, Strategies
from minimax.core.question import Question
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rules.groups import as_groups

_MOST_CASES = 5  # that one sentence can hold


@dataclass(frozen=True)
class Trial:
    """A rule that picks an action after the successes of two arms."""

    actions: Sequence[str]
    plays: Sequence[Play]  # the different ones
    cells: Ints  # [arm 0's successes, arm 1's successes]: a position in `plays`

    def cutoffs(self, budget: Budget) -> tuple[list[str], list[list[str]]]:
        """A header, and for each count of arm 0 the counts of arm 1 that lead to each action."""
        rows = []
        for successes, line in enumerate(budget.watch(self.cells)):
            sure: list[list[str]] = [[] for _ in self.actions]
            drawn = []
            for counts, play in self._runs(line, 0):
                if 1 in play:
                    sure[play.index(1)].append(counts)
                else:
                    drawn.append(f"at {counts}: {self._choice(play)}")
            rows.append(
                [str(successes), *(", ".join(own) or "-" for own in sure), "; ".join(drawn)]
            )
        header = ["arm 0 has", *(f"choose {action} if arm 1 has" for action in self.actions)]
        if any(row[-1] for row in rows):
            return [*header, "otherwise, draw lots"], rows
        return header, [row[:-1] for row in rows]

    def in_short(self) -> str:
        """The whole rule in a sentence if only the difference of the counts matters, or nothing."""
        cells = self.cells
        if min(cells.shape) == 1 or (cells[1:, 1:] != cells[:-1, :-1]).any():
            return ""
        by_difference = np.concatenate([cells[:0:-1, 0], cells[0]])
        runs = self._runs(by_difference, 1 - len(cells))
        cases = [f"at {leads} choose {self._choice(play)}" for leads, play in runs]
        if len(cases) > _MOST_CASES:
            return ""
        return f"Only arm 1's successes less arm 0's matter: {'; '.join(cases)}."

    def _runs(self, line: Ints, first: int) -> Iterator[tuple[str, Play]]:
        """Each stretch of equal plays, with its places counted from `first`."""
        starts = np.flatnonzero(np.diff(line, prepend=-1)).tolist()
        for start, end in itertools.pairwise([*starts, len(line)]):
            low, high = first + start, first + end - 1
            yield str(low) if low == high else f"{low} to {high}", self.plays[line[start]]

    def _choice(self, play: Play) -> str:
        *drawn, (last, _) = [pair for pair in zip(self.actions, play) if pair[1]]
        chances = [f"{action} with chance {display.chance(chance)}" for action, chance in drawn]
        return ", ".join([*chances, f"else {last}"]) if drawn else last


def as_trial(question: Question, strategies: Strategies) -> Trial | None:
    if not isinstance(question, DecisionQuestion) or strategies.rule is None:
        return None
    problem = question.problem
    if not isinstance(problem, FiniteActions) or problem.samples != 2:
        return None
    groups, plays = as_groups(strategies.rule)
    cells = groups.astype(np.int64).reshape([size + 1 for size in question.sizes])
    return Trial(column_names(problem.actions), plays, cells)
