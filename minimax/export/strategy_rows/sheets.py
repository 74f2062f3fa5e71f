"""Strategies as tables for a person: in the user's terms, and each with a key."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core import display
from minimax.core.columns import STATE_COLUMNS, column_names
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.labels import Label, label_text
from minimax.core.proof import Moment, Prior, Strategies
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.decision.questions import DecisionQuestion
from minimax.export.strategy_rows.names import Names
from minimax.export.strategy_rows.rows import Cell, Row, merged_rows
from minimax.export.strategy_rows.states import Numbers
from minimax.export.strategy_rows.trials import Trial, as_trial
from minimax.export.strategy_rows.walks import moments

GLANCE = 500  # states of an online player, which are more than a screen holds
_LONGEST_CELL = 200  # characters, in a notebook

# What a state's numbers mean, by their noun and by whether they are brief.
_KEYS = {
    ("count", False): "A state says how often each outcome has been seen.",
    ("count", True): "A state says how often each example (point, label) has been seen.",
    ("gap", False): "A state says how far each comparator trails the best, or that it is out.",
    ("gap", True): "A state says how far each hypothesis that can still win trails the best.",
    ("alive", True): "A state lists the hypotheses that have made no mistake.",
}
# The tables that some games under partial feedback have besides those of the two players.
_OTHER_PLAYERS = {
    "signal": "The adversary answers a decision with the (decision, signal) that has a 1.",
    "memory": "After a (decision, signal) is seen, the learner draws its next node.",
    "comparator": "The adversary first draws a secret comparator, and then plays in its favour.",
}


@dataclass(frozen=True)
class Sheet:
    """One table of text."""

    key: str  # how to read it, in sentences
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int  # so many columns come before those of the chances or coordinates
    is_whole: bool = True


def sheets(
    question: Question, strategies: Strategies, budget: Budget, most: int | None = None
) -> list[Sheet]:
    """A table for each player. An online game's ends with the round that passes `most` states."""
    if trial := as_trial(question, strategies):
        return [_cutoffs(trial, budget)]
    every, is_whole = moments(question, strategies, budget, most)
    by_player: dict[str, list[Moment]] = {}
    for moment in every:
        by_player.setdefault(moment.player, []).append(moment)
    return [_sheet(question, own, is_whole, budget) for own in by_player.values()]


def _sheet(question: Question, own: Sequence[Moment], is_whole: bool, budget: Budget) -> Sheet:
    rows = merged_rows(own, budget)
    columns = list(dict.fromkeys(itertools.chain.from_iterable(rows)))
    state, key = own[0].state, []
    if own[0].player in _OTHER_PLAYERS:
        key.append(_OTHER_PLAYERS[own[0].player])
    elif isinstance(state, Numbers) and question.partial_feedback:
        key.append("A state says how often each (decision, signal) has been seen.")
    elif isinstance(state, Numbers):
        key.append(_KEYS[state.noun, state.brief])
    elif state == "start" and question.partial_feedback and own[0].player == "learner":
        key.append("A state lists the (decision, signal) of each round so far.")
    problem, headings = question.problem, {}
    if isinstance(problem, SupervisedProblem) and own[0].player == "learner":
        names = Names(question)
        if names.implied:
            first, second = map(label_text, problem.labels)
            key.append(f"Under each point is the chance of predicting {second}, and not {first}.")
            columns = [column for column in columns if column not in names.implied]
            headings = dict(zip(names.actions[1::2], column_names(problem.points)))
        elif names.is_pointwise:
            key.append("Under x -> y is the chance of predicting y at the point x.")
    if isinstance(question, DecisionQuestion):
        headings = {"state": "counts"}
        rows = [row | {"player": "rule"} for row in rows]
    header = [headings.get(column, column) for column in columns]
    cells = [_cells(row, columns) for row in budget.watch(rows)]
    words = sum(column in STATE_COLUMNS for column in columns)
    return Sheet(" ".join(key), header, cells, words, is_whole)


def _cells(row: Row, columns: Sequence[str]) -> list[str]:
    # A row may leave out what it never plays.
    return [_text(row.get(column, "" if column in STATE_COLUMNS else 0)) for column in columns]


def _text(cell: Cell) -> str:
    return display.chance(cell) if isinstance(cell, Fraction) else str(cell)


def _cutoffs(trial: Trial, budget: Budget) -> Sheet:
    header, rows = trial.cutoffs(budget)
    key = f"The rule, by the counts of successes in the two arms. {trial.in_short()}"
    return Sheet(key.strip(), header, rows, len(header))


def prior_sheet(question: Question, prior: Prior) -> Sheet:
    if isinstance(question.problem, StatisticalProblem):
        rows = [[_text(weight), _parameter(atom)] for weight, atom in prior]
        return Sheet("Prior: a weight for each parameter", ["weight", "parameter"], rows, 2)
    header = ["weight", *column_names(question.problem.outcomes)]
    rows = [[_text(weight), *map(_text, atom)] for weight, atom in prior]
    return Sheet("Prior: a weight for each distribution of the outcomes", header, rows, 1)


def _parameter(parameter: Label) -> str:
    if isinstance(parameter, tuple):
        return "(" + ", ".join(map(_parameter, parameter)) + ")"
    return _text(parameter) if isinstance(parameter, Fraction) else label_text(parameter)


def html(question: Question, strategies: Strategies, budget: Budget) -> str:
    """The start of each player's table, for a notebook."""
    page = ""
    for sheet in sheets(question, strategies, budget, GLANCE):
        rows = [[clipped(cell) for cell in row] for row in sheet.rows]
        if not sheet.is_whole:
            rows.append(["…"])
        page += display.html_note(sheet.key) if sheet.key else ""
        heads, cells = [row[0] for row in rows], [row[1:] for row in rows]
        page += display.html_table(sheet.header[0], heads, sheet.header[1:], cells)
    return page


def clipped(cell: str) -> str:
    """A long cell ends after a whole state or word, so that no number is cut."""
    if len(cell) <= _LONGEST_CELL:
        return cell
    start = cell[:_LONGEST_CELL]
    return (start.rpartition(" | ")[0] or start.rpartition(" ")[0]) + " …"
