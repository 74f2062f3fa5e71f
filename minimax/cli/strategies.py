"""What ``--show`` prints: a solution's strategies by label, and its prior."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.text import to_text
from minimax.cli.printing import print_table
from minimax.core.columns import column_names
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.display import short
from minimax.core.labels import Label, label_text
from minimax.core.proof import Prior
from minimax.export.strategy_rows import Row
from minimax.solution import Solution


@dataclass(frozen=True)
class Listing:
    """The strategies in full. Listing them may take long or hit a limit, so it is done once."""

    title: str
    rows: Sequence[Row]  # as in `Solution.table`
    outcomes: Sequence[str]  # none if the prior speaks in parameters
    prior: Prior | None

    @classmethod
    def of(cls, solution: Solution, limits: Limits) -> Listing:
        rows = solution._table_within(limits)
        prior = solution.prior
        outcomes = []
        if prior and not isinstance(solution.problem, StatisticalProblem):
            outcomes = column_names(solution.problem.outcomes)
        return cls(solution._question.describe(), rows, outcomes, prior)

    def data(self) -> dict[str, object]:
        """For JSON, with every fraction in full."""
        rows = [{key: _exact(cell) for key, cell in row.items()} for row in self.rows]
        if self.prior is None:
            return {"strategies": rows, "prior": None}
        prior: list[dict[str, object]] = []
        for weight, atom in self.prior:
            if not self.outcomes:
                prior.append({"weight": to_text(weight), "parameter": _exact_parameter(atom)})
                continue
            chances = dict(zip(self.outcomes, map(to_text, atom)))
            prior.append({"weight": to_text(weight), "distribution": chances})
        return {"strategies": rows, "prior": prior}

    def print(self) -> None:
        print(f"\nStrategies for {self.title}")
        # The learner plays decisions and the adversary outcomes, so each gets its own table.
        by_player: dict[object, list[Row]] = {}
        for row in self.rows:
            by_player.setdefault(row["player"], []).append(row)
        for rows in by_player.values():
            header = list(dict.fromkeys(itertools.chain.from_iterable(rows)))
            print()
            # A PAC learner's row leaves out the labellings that it never plays.
            print_table(header, [[_shown(row.get(key, 0)) for key in header] for row in rows])
        if self.prior is not None and not self.outcomes:
            print("\nPrior: a weight for each parameter\n")
            atoms = [[short(weight), _shown_parameter(atom)] for weight, atom in self.prior]
            print_table(["weight", "parameter"], atoms)
        elif self.prior is not None:
            print("\nPrior: a weight for each distribution of the outcomes\n")
            atoms = [[short(weight), *map(short, atom)] for weight, atom in self.prior]
            print_table(["weight", *self.outcomes], atoms)


def _exact_parameter(parameter: Label) -> object:
    if isinstance(parameter, tuple):
        return [_exact_parameter(part) for part in parameter]
    return label_text(parameter)


def _shown_parameter(parameter: Label) -> str:
    if isinstance(parameter, tuple):
        return "(" + ", ".join(map(_shown_parameter, parameter)) + ")"
    return short(parameter) if isinstance(parameter, Fraction) else label_text(parameter)


def _exact(cell: str | int | Fraction) -> str | int:
    return to_text(cell) if isinstance(cell, Fraction) else cell


def _shown(cell: str | int | Fraction) -> str:
    return short(cell) if isinstance(cell, Fraction) else str(cell)
