"""The parts of a page, and the template that they fill."""

from __future__ import annotations

import base64
import functools
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import jinja2

from minimax.api import dispatch
from minimax.api.verification import verify
from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError, LimitError
from minimax.base.extras import MissingExtra
from minimax.core import display
from minimax.core.convex import ConvexProblem
from minimax.core.interval import Interval
from minimax.export.strategy_rows.sheets import GLANCE, Sheet, clipped, prior_sheet, sheets
from minimax.export.strategy_rows.trials import as_trial
from minimax.learners.contest import Contest, Entrants
from minimax.online.questions import SeqQuestion
from minimax.page import opening
from minimax.page.embedding import MOST_SAMPLES, Entry, Json, Unplayable
from minimax.page.game import game_data
from minimax.page.opening import MOST_COLUMNS, MOST_ROWS
from minimax.page.risks import risk_data
from minimax.page.sample import reads_order, sample_count, sample_data
from minimax.plots import canvas, picture
from minimax.plots.marks import NAMES
from minimax.problems.names import name_of
from minimax.solution import Solution

Content = TypeVar("Content")

_DOTS_PER_INCH = 144
# For each kind of solution that can be played: what its learner and its prior are called.
_NAMES = NAMES | {"seq": NAMES["iid"], "pac": NAMES["iid"], "worst_pac": NAMES["worst_risk"]}
_ONLY_THE_OPTIMUM = (
    "Only a game between the optimal players can be played, and this solution scores a given one."
)
_NOT_PLAYED = {
    "seq": "A decision is any point of a convex set, so the page cannot list your moves.",
    "worst_regret": _ONLY_THE_OPTIMUM,
    "forced_regret": _ONLY_THE_OPTIMUM,
    "geometric": "The game has no last round, so the page cannot list its states.",
    "matrix": "Each player moves only once, and the strategies below say how.",
    "rademacher": "A Rademacher complexity is a measure of a class, and has no learner.",
}


@dataclass(frozen=True)
class Missing:
    """Stands for a part that the page does not have."""

    reason: str


def document(solution: Solution, learners: Entrants | None) -> str:
    question = solution._question
    scores = _scores(solution, learners)
    entries = [Entry(_NAMES.get(solution.kind, ("",))[0].capitalize(), solution)]
    entries += [Entry(name, own) for name, own in scores if isinstance(own, Solution)]
    is_verified, verdict = _verdict(solution)
    proof = _part(solution, solution._proof_within)

    def part(make: Callable[[Budget], Content]) -> Content | Missing:
        return proof if isinstance(proof, Missing) else _part(solution, make)

    problem = question.problem
    game: Json | Missing | None = None
    sample: Json | Missing | None = None
    risk: Json | Missing | None = None
    if isinstance(question, SeqQuestion) and not isinstance(problem, ConvexProblem):
        game = part(functools.partial(game_data, question, problem, entries))
    elif question.takes_sample:
        sample = risk = part(functools.partial(sample_data, question, entries))
        if not isinstance(sample, Missing):
            risk = part(functools.partial(risk_data, question, entries))
    else:
        game = Missing(_NOT_PLAYED[solution.kind])

    return _template().render(
        name=name_of(problem),
        described=question.describe(),
        question=opening.question_text(question),
        rules=opening.rules_text(question),
        problem=[_cut(sheet) for sheet in opening.problem_sheets(question)],
        figures=_figures(solution),
        is_verified=is_verified,
        verdict=verdict,
        scores=scores and _score_sheet(entries[0], scores),
        game=game,
        sample=sample,
        risk=risk,
        prior_name=_NAMES.get(solution.kind, ("", ""))[1],
        strategies=part(functools.partial(_strategies, solution)),
        picture=part(lambda budget: _picture(solution)),
    )


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("minimax.page", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.tests["missing"] = lambda part: isinstance(part, Missing)
    return environment.get_template("page.html")


def _part(solution: Solution, make: Callable[[Budget], Content]) -> Content | Missing:
    """Each part is made within the limits of the call that made the solution."""
    try:
        with solution._limits.start("the page") as budget:
            return make(budget)
    except (Unplayable, LimitError) as reason:
        return Missing(str(reason))


def _verdict(solution: Solution) -> tuple[bool, str]:
    """Whether the solution was verified here and now, and a sentence about that."""
    if not solution.checked:
        return False, "The value is unchecked: it is only the claim of a file."
    try:
        verify(solution, **_keywords(solution._limits))
    except LimitError as reason:
        return False, f"The check did not fit its limits. {reason}"
    return True, (
        "When this page was written, a checker that uses no solver derived both bounds again from "
        "the strategies."
    )


def _keywords(limits: Limits) -> Json:
    return {
        "time_limit": limits.seconds,
        "memory_limit": limits.memory,
        "progress": limits.progress,
    }


def _scores(solution: Solution, learners: Entrants | None) -> list[tuple[str, Solution | Missing]]:
    """Each added learner's worst case."""
    scores: list[tuple[str, Solution | Missing]] = []
    for _, (scoring,) in Contest(learners, solution.kind).scorings("", [solution._question]):
        try:
            scores.append((str(scoring.label), dispatch.answer(scoring, None, solution._limits)))
        except LimitError as reason:
            scores.append((str(scoring.label), Missing(f"Not scored. {reason}")))
    return scores


def _figures(solution: Solution) -> list[tuple[str, str]]:
    """The value, with what it is called."""
    question = solution._question
    if solution.total is not None:
        return [("Regret in all", _number(solution.total)), ("Per round", _number(solution))]
    titles = {"iid": "Excess risk", "pac": "Chance of failure"}
    title = titles.get(solution.kind, question.title[0].upper() + question.title[1:])
    return [(title, _number(solution))]


def _number(value: Interval) -> str:
    is_fraction = value.exact is not None and value.checked
    return display.with_decimal(value.lower) if is_fraction else str(value)


def _score_sheet(optimum: Entry, scores: Sequence[tuple[str, Solution | Missing]]) -> Sheet:
    rows = [
        [name, own.reason if isinstance(own, Missing) else _figures(own)[0][1]]
        for name, own in [optimum, *scores]
    ]
    heading = "Regret in all" if optimum.solution.total is not None else "Value"
    return Sheet("Each learner in its own worst case.", ["", heading], rows, 2)


def _strategies(solution: Solution, budget: Budget) -> list[Sheet]:
    question, strategies = solution._question, solution._strategies
    _require_few_samples(solution)
    found = sheets(question, strategies, budget, GLANCE)
    if solution.prior:
        found.append(prior_sheet(question, solution.prior))
    return [_cut(sheet) for sheet in found]


def _require_few_samples(solution: Solution) -> None:
    """A rule with two arms is listed by its cutoffs, which are few."""
    question = solution._question
    if not question.takes_sample or as_trial(question, solution._strategies):
        return
    if sample_count(question, reads_order(solution)) > MOST_SAMPLES:
        raise Unplayable(f"The learner has a play for more than {MOST_SAMPLES:,} samples.")


def _cut(sheet: Sheet) -> Sheet:
    rows = [list(map(clipped, row[:MOST_COLUMNS])) for row in sheet.rows[:MOST_ROWS]]
    is_whole = sheet.is_whole and len(sheet.rows) <= MOST_ROWS and len(sheet.header) <= MOST_COLUMNS
    return replace(sheet, header=sheet.header[:MOST_COLUMNS], rows=rows, is_whole=is_whole)


def _picture(solution: Solution) -> Json:
    """A PNG, in which no label can be taken for markup."""
    _require_few_samples(solution)
    try:
        figure = canvas.matplotlib("figure").Figure(canvas.SIZE, layout="constrained")
        title = picture([solution], figure.subplots()).get_title()
    except MissingExtra:
        raise Unplayable("The page was written without matplotlib, which draws it.") from None
    except InputError as reason:  # its numbers are beyond floats
        raise Unplayable(str(reason)) from None
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=_DOTS_PER_INCH, metadata={"Software": None})
    return {"png": base64.b64encode(stream.getvalue()).decode(), "title": title}
