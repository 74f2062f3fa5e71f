"""The data with which ``game.js`` plays a finite online game."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.base.budget import Budget
from minimax.core.columns import column_names
from minimax.core.labels import Label, label_text
from minimax.core.problem import Problem
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import Finite
from minimax.online.questions import SeqQuestion
from minimax.page.embedding import MOST_ROUNDS, Entry, Json, Unplayable, too_large
from minimax.page.players import Players
from minimax.page.referee import Referee


def game_data(
    question: SeqQuestion, problem: Finite, entries: Sequence[Entry], budget: Budget
) -> Json:
    """The data that the page plays from. The first of the `entries` is the optimal learner."""
    if question.n > MOST_ROUNDS:
        raise too_large(f"up to {MOST_ROUNDS} rounds")
    optimum, *added = entries
    players = Players(question, problem, optimum.solution, budget)
    data = _labels(players) | Referee(players).data()
    if not data["referee"]["start"]:
        raise Unplayable("No outcome is allowed even in the first round.")
    data["learners"] = [{"name": optimum.name, "table": players.learner()}]
    data["notes"] = notes = _notes(question)
    for entry in added:
        try:
            data["learners"].append({"name": entry.name, "table": players.scored(entry.solution)})
        except Unplayable as reason:
            notes.append(f"The learner {entry.name} is left out. {reason}")
    try:
        data["adversary"] = players.adversary()
    except Unplayable as reason:
        data["adversary"] = None
        notes.append(f"You can play only the adversary. {reason}")
    return data


def _labels(players: Players) -> Json:
    problem, question = players.problem, players.question
    points, actions, outcomes = None, players.names.actions, players.names.outcomes
    if isinstance(problem, SupervisedProblem) and not problem.proper:
        points = column_names(problem.points)
        actions = outcomes = column_names(problem.labels) * len(points)
    signals = [[event and _signal(event[1]) for event in row] for row in players.shown]
    return {
        "n": question.n,
        "points": points,
        "actions": actions,
        "outcomes": outcomes,
        "contexts": players.table.contexts,
        "signals": signals or None,
        "seesDecision": not question.randomized,
        "noun": "Gain" if isinstance(problem, Problem) and problem.gains else "Loss",
    }


def _signal(signal: Label) -> str:
    return "nothing" if signal is None else label_text(signal)


def _notes(question: SeqQuestion) -> list[str]:
    """Notes on the ways in which a reader's play is not the game whose value was proved."""
    notes = []
    reads_decisions = question.regret is not None and not question.regret.ignores_decisions
    can_exploit = question.randomized and (question.partial_feedback or reads_decisions)
    if question.iid_data:
        notes.append(
            "The value is for independent outcomes. With others you may force more regret."
        )
    elif question.adversary == "oblivious" and can_exploit:
        notes.append("The value is for outcomes fixed in advance. By reacting you may force more.")
    if question.iid_data or (question.is_pseudo and question.partial_feedback):
        notes.append(
            "The regret below is against the best comparator in hindsight. The value is against "
            "one that is fixed in advance, so the regret below can be larger on average."
        )
    return notes
