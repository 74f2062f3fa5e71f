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
from minimax.core.proof import Proof
from minimax.export.strategy_rows.sheets import GLANCE, Sheet, clipped, prior_sheet, sheets
from minimax.export.strategy_rows.trials import as_trial
from minimax.learners.contest import Contest, Entrants
from minimax.online.questions import SeqQuestion
from minimax.page import opening
from minimax.page.embedding import MOST_SAMPLES, Entry, Json, Unplayable
from minimax.page.game import game_data
from minimax.page.opening import MOST_COLUMNS, MOST_ROWS
from minimax.page.risks import risk_data
from minimax.page.sample import fits, reads_order, sample_count, sample_data
from minimax.plots import canvas, picture
from minimax.plots.marks import NAMES
from minimax.problems.names import name_of
from minimax.solution import Solution

Content = TypeVar("Content")

_DOTS_PER_INCH = 144
_DIGITS = 10
_BRIEFLY = Limits(seconds=20, memory=1e9)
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
    proof = _part(solution, solution._proof_within)

    def part(make: Callable[[Budget], Content]) -> Content | Missing:
        return proof if isinstance(proof, Missing) else _part(solution, make)

    problem = question.problem
    game: Json | Missing | None = None
    sample: Json | Missing | None = None
    risk: Json | Missing | None = None
    left_out: list[str] = []
    if isinstance(question, SeqQuestion) and not isinstance(problem, ConvexProblem):
        game = part(functools.partial(game_data, question, problem, entries))
    elif question.takes_sample:
        left_out = [name for name, own in entries[1:] if not fits(question, reads_order(own))]
        entries[1:] = [entry for entry in entries[1:] if entry.name not in left_out]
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
        verdict=_verdict(solution, proof),
        scores=scores and _score_sheet(entries[0], scores),
        game=game,
        sample=sample,
        risk=risk,
        left_out=left_out,
        prior_name=_NAMES.get(solution.kind, ("", ""))[1],
        strategies=part(functools.partial(_briefly, _strategies, solution)),
        picture=part(functools.partial(_briefly, _picture, solution)),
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
    """A part of the page, made within the limits of the call that made the solution."""
    try:
        with solution._limits.start("the page") as budget:
            return make(budget)
    except (Unplayable, LimitError) as reason:
        return Missing(str(reason))


def _briefly(make: Callable[[Solution], Content], solution: Solution, budget: Budget) -> Content:
    """Make a table or a picture, which is not worth a long wait."""
    question, strategies = solution._question, solution._strategies
    is_sample = question.takes_sample and not as_trial(question, strategies)  # cutoffs are few
    if is_sample and sample_count(question, reads_order(solution)) > MOST_SAMPLES:
        raise Unplayable(f"The learner has a play for more than {MOST_SAMPLES:,} samples.")
    limits = budget.within(_BRIEFLY)
    try:
        return make(replace(solution, _provider=solution._proof, _limits=limits))
    except LimitError:
        raise Unplayable("The game is too large for that.") from None


def _verdict(solution: Solution, proof: Proof | Missing) -> tuple[str, str]:
    """Whether the solution is verified, which is done here and now, and a sentence about that."""
    limits = solution._limits
    if not solution.checked:
        return "Unchecked", "The value is only the claim of a file, which was loaded unchecked."
    if isinstance(proof, Missing):
        return "Unchecked", f"The value is the solver's, and its proof was not made. {proof.reason}"
    try:
        verify(
            solution,
            time_limit=limits.seconds,
            memory_limit=limits.memory,
            progress=limits.progress,
        )
    except LimitError as reason:
        return "Unchecked", f"The value is the solver's, and the check did not finish. {reason}"
    return "Verified", "A checker that uses no solver derived the value again from the strategies."


def _scores(solution: Solution, learners: Entrants | None) -> list[tuple[str, Solution | Missing]]:
    """Each added learner's worst case."""
    scores: list[tuple[str, Solution | Missing]] = []
    for _, (scoring,) in Contest(learners, solution.kind).scorings("", [solution._question]):
        try:
            scores.append((str(scoring.label), dispatch.answer(scoring, None, solution._limits)))
        except LimitError as reason:
            scores.append((str(scoring.label), Missing(f"Not scored. {reason}")))
    return scores


def _figures(solution: Solution) -> list[tuple[str, str, str]]:
    """The value, in all and per round if it is both: a title, the number, and a remark."""
    question = solution._question
    if solution.total is not None:
        return [("Regret in all", *_number(solution.total)), ("Per round", *_number(solution))]
    titles = {"iid": "Excess risk", "pac": "Chance of failure"}
    title = titles.get(solution.kind, question.title[0].upper() + question.title[1:])
    return [(title, *_number(solution))]


def _number(value: Interval) -> tuple[str, str]:
    """The form that is easiest to read, and in brackets the other form or the width."""
    if value.exact is None or not value.checked:
        number, bracket, remark = str(value).rpartition(" (")
        return (number, bracket + remark) if bracket and remark[0].isalpha() else (str(value), "")
    number, exact = display.short(value.exact, _DIGITS), str(value)
    if number == exact:
        return number, display.with_decimal(value.exact).removeprefix(number)
    return number, " (rounded)" if " " in exact else f" ({exact})"


def _score_sheet(optimum: Entry, scores: Sequence[tuple[str, Solution | Missing]]) -> Sheet:
    rows = [
        [name, own.reason if isinstance(own, Missing) else "".join(_figures(own)[0][1:])]
        for name, own in [optimum, *scores]
    ]
    heading = "Regret in all" if optimum.solution.total is not None else "Value"
    return Sheet("Each learner in its own worst case.", ["", heading], rows, 2)


def _strategies(solution: Solution) -> list[tuple[str, Sheet]]:
    """Each table, after the player whose it is if its rows say so."""
    with solution._limits.start("the table of strategies") as budget:
        found = sheets(solution._question, solution._strategies, budget, GLANCE)
    if solution.prior:
        found.append(prior_sheet(solution._question, solution.prior))
    titled = []
    for sheet in found:
        player = sheet.rows[0][0] if sheet.header[0] == "player" else ""
        if player:
            rows = [row[1:] for row in sheet.rows]
            sheet = replace(sheet, header=sheet.header[1:], rows=rows, words=sheet.words - 1)
        titled.append((player, _cut(sheet)))
    return titled


def _cut(sheet: Sheet) -> Sheet:
    rows = [list(map(clipped, row[:MOST_COLUMNS])) for row in sheet.rows[:MOST_ROWS]]
    is_whole = sheet.is_whole and len(sheet.rows) <= MOST_ROWS and len(sheet.header) <= MOST_COLUMNS
    return replace(sheet, header=sheet.header[:MOST_COLUMNS], rows=rows, is_whole=is_whole)


def _picture(solution: Solution) -> Json:
    """A PNG, in which no label can be taken for markup."""
    if solution.kind == "rademacher":
        raise Unplayable("A Rademacher complexity has no learner to draw.")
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
