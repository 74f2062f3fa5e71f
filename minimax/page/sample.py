"""The data with which ``sample.js`` shows a rule's play after any sample."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.limits import power
from minimax.base.numbers import Indices
from minimax.core.columns import column_names
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import ContinuousProblem, StatisticalProblem
from minimax.core.decisions.counts import Sizes, as_shown, every_count, how_many
from minimax.core.estimation import EstimationProblem
from minimax.core.labels import Label
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import is_split
from minimax.decision.questions import DecisionQuestion
from minimax.export.strategy_rows.names import Names
from minimax.page.embedding import MOST_NUMBERS, MOST_SAMPLES, Entry, Json, too_large, written
from minimax.solution import Solution


def sizes_of(question: Question) -> Sizes:
    return question.sizes if isinstance(question, DecisionQuestion) else (question.n,)


def observations_of(question: Question) -> Sequence[Label]:
    problem: object = question.problem
    if isinstance(problem, StatisticalProblem):
        return problem.observations
    return question.problem.outcomes


def reads_order(solution: Solution) -> bool:
    is_rule = isinstance(solution._question, DecisionQuestion)
    return not is_rule and not solution._strategies.ignores_order


def sample_count(question: Question, in_order: bool) -> int:
    """How many samples a learner tells apart."""
    k = len(observations_of(question))
    return power(k, question.n) if in_order else how_many(sizes_of(question), k)


def fits(question: Question, in_order: bool) -> bool:
    return sample_count(question, in_order) <= _Form(question, in_order).most


def sample_data(question: Question, entries: Sequence[Entry], budget: Budget) -> Json:
    """Each learner's plays, by a key that is what the reader enters, joined by commas."""
    form = _Form(question, any(reads_order(entry.solution) for entry in entries))
    if not fits(question, form.in_order):
        raise too_large(f"the plays after up to {form.most:,} samples of this kind")
    samples = [sample for sample in budget.watch(form.samples()) if form.can_occur(sample[1])]
    learners = [
        {"name": name} | form.plays(solution, samples, budget) for name, solution in entries
    ]
    keys = [",".join(map(str, key)) for key, _ in samples]
    # The page opens on the most even sample for which there is a play.
    known = [key for (key, _), play in zip(samples, learners[0]["at"]) if play is not None]
    start = min(known, key=form.unevenness)
    data = {"keys": keys, "start": start, "learners": learners}
    return data | form.fields() | _words(question, has_total="total" in form.fields())


def _words(question: Question, has_total: bool) -> Json:
    """What the reader is asked for, and how to read a play."""
    problem: object = question.problem
    is_class = isinstance(problem, SupervisedProblem)
    is_point = isinstance(problem, ConvexProblem | EstimationProblem)
    request = "Enter what was seen."
    if has_total:
        request = f"Say how often each {'(point, label)' if is_class else 'outcome'} was seen."
    key = "The point that is played." if is_point else "The chance of each decision."
    if is_class and question.plays_labellings:
        key = "The chance of each labelling."
    elif is_split(problem):
        key = "Beside x -> y is the chance of predicting y at the point x."
    return {"request": request, "key": key, "isPoint": is_point}


class _Form:
    """What the reader enters: each example in turn, each arm's successes, or each count."""

    def __init__(self, question: Question, in_order: bool) -> None:
        self.question, self.in_order = question, in_order
        self.sizes, self.observations = sizes_of(question), observations_of(question)
        problem: object = question.problem
        self.rule = problem if isinstance(problem, StatisticalProblem) else None
        self.has_arms = isinstance(problem, ContinuousProblem) and len(self.observations) == 2
        self.length = len(self.sizes) if self.has_arms else len(self.observations)
        if in_order:
            self.length = question.n
        self.most = min(MOST_SAMPLES, MOST_NUMBERS // (1 + self.length))

    @cached_property
    def names(self) -> Names:
        return Names(self.question)

    def fields(self) -> Json:
        names, n = column_names(self.observations), self.sizes[0]
        if self.in_order:
            return {"fields": [{"label": f"Example {t + 1}", "options": names} for t in range(n)]}
        if not self.has_arms:
            return {"fields": [{"label": name, "most": n} for name in names], "total": n}
        arms = [f" in arm {arm}" for arm in range(self.length)] if self.length > 1 else [""]
        labels = [f"Successes{arm}, of {size}" for arm, size in zip(arms, self.sizes)]
        return {"fields": [{"label": a, "most": size} for a, size in zip(labels, self.sizes)]}

    def unevenness(self, key: Indices) -> float:
        if self.has_arms:
            return sum(abs(count - size / 2) for count, size in zip(key, self.sizes))
        return -len(set(key)) if self.in_order else sum(count**2 for count in key)

    def samples(self) -> Iterator[tuple[Indices, object]]:
        """Each sample's key, with the sample as the learner takes it."""
        outcomes = self.observations
        if self.in_order:
            for key in itertools.product(range(len(outcomes)), repeat=self.length):
                yield key, [outcomes[z] for z in key]
            return
        for counts in every_count(self.sizes, len(outcomes)):
            key = tuple(successes for _, successes in counts) if self.has_arms else counts[0]
            yield key, counts

    def can_occur(self, sample: Any) -> bool:
        if self.rule is not None:
            return self.rule._can_show(sample)
        if not self.question.realizable_data:
            return True
        seen = [z in sample for z in self.observations] if self.in_order else sample[0]
        return self.question.table.allows(seen)

    def plays(
        self, solution: Solution, samples: Sequence[tuple[Indices, object]], budget: Budget
    ) -> Json:
        """The different plays, and the position among them of the one after each sample."""
        numbers: dict[tuple[tuple[str, Fraction], ...], int] = {}
        at: list[int | None] = []
        names: dict[str, None] = {}
        for _, sample in budget.watch(samples):
            try:
                play = tuple(self._play(solution, sample).items())
            except InputError:  # no distribution that the question allows gives this sample
                at.append(None)
                continue
            at.append(numbers.setdefault(play, len(numbers)))
            names |= dict.fromkeys(name for name, _ in play)
            if len(names) * len(numbers) > MOST_NUMBERS:
                raise too_large(f"up to {MOST_NUMBERS:,} numbers of each learner's plays")
        rows = [[written(Fraction(p.get(name, 0))) for name in names] for p in map(dict, numbers)]
        return {"columns": list(names), "plays": rows, "at": at}

    def _play(self, solution: Solution, sample: Any) -> dict[str, Fraction]:
        if self.rule is not None:
            answer = solution.learner(as_shown(sample))
            play = answer if isinstance(answer, tuple) else (answer,)
            return dict(zip(column_names(self.rule._play_labels), play))
        if not self.in_order:
            sample = [z for z, count in zip(self.observations, sample[0]) for _ in range(count)]
        return self.names.play(solution.learner(sample))
