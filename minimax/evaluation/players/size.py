"""Refusing a learner at once, where the number of its histories is known beforehand."""

from __future__ import annotations

from minimax.base.limits import power
from minimax.evaluation.players.audit import seems_to_ignore_order
from minimax.evaluation.players.explorer import Explorer
from minimax.numerics import histograms as hist

_LONGEST_PROBE = 1000  # rounds. Longer histories could make a refusal slow.


def history_bytes(events: int) -> int:
    """The room for one history: its key, its value in the search, and a fraction for each event."""
    return 1000 + 200 * events


def require_room(learner: Explorer) -> None:
    """Refuse at once a learner that would be called on too many histories of outcomes."""
    question, size, budget = learner.question, len(learner.labels), learner.budget
    if not (learner.is_plain or (question.takes_sample and learner.traits.ignores_order)):
        return  # its states may merge, and the explorer watches their growth
    each, last = history_bytes(size), question.lengths[-1]
    histograms, sequences = hist.count(size, last), power(size, last)
    if question.online:  # the shorter histories count too, and at most double the sequences
        histograms, sequences = hist.count(size + 1, last), 2 * sequences
        if size == 1:  # few histories, but long ones, at 8 bytes for each event
            sequences = question.n + 4 * question.n**2 // each
    if learner.traits.ignores_order:
        if not question.realizable:  # then few counts can occur, and the solver has sized them
            budget.require(histograms, "histories", each)
        return
    advice = "Use a smaller n"
    would_help = histograms * each <= budget.limits.memory < sequences * each
    answers_all = not (question.realizable or question.distributions) and last <= _LONGEST_PROBE
    if would_help and answers_all and seems_to_ignore_order(learner, question.lengths):
        advice = (
            "The learner played alike on the reorderings that were tried. If it never depends on "
            "order, declare that with mm.learners.ignores_order. Otherwise use a smaller n"
        )
    budget.require(sequences, "histories", each, advice)
