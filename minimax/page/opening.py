"""What a page opens with: the question in a sentence, and the game's tables."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from minimax.core import display
from minimax.core.columns import column_names
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.labels import Label, label_text
from minimax.core.problem import Problem, as_given
from minimax.core.question import AnyProblem, Question
from minimax.core.supervised import SupervisedProblem
from minimax.decision.questions import DecisionQuestion
from minimax.export.strategy_rows import Sheet
from minimax.export.strategy_rows.names import Names
from minimax.page.sample import sizes_of

MOST_ROWS, MOST_COLUMNS = 400, 40  # of any table on a page

_QUESTIONS = {
    "seq": "Over {rounds}, how small can a learner keep its expected regret, whatever the "
    "adversary does?",
    "worst_regret": "Over {rounds}, how large can this learner's expected regret be?",
    "forced_regret": "Over {rounds}, how small can a learner keep its expected regret against "
    "this adversary?",
    "geometric": "If the game ends after each round with chance {stop}, how small can a learner "
    "keep its expected regret, whatever the adversary does?",
    "iid": "After {sample}, how small can a learner keep its expected excess risk, whatever the "
    "distribution?",
    "worst_risk": "After {sample}, how large can this learner's expected excess risk be?",
    "bayes": "After {sample}, how small can a learner make its mean excess risk, if it knows the "
    "prior from which the distribution is drawn?",
    "pac": "After {sample}, how small can a learner keep the chance that its {risk} exceeds "
    "{epsilon}, whatever the distribution?",
    "worst_pac": "After {sample}, how likely can this learner's {risk} be to exceed {epsilon}?",
    "risk": "After {sample}, how {good} can a rule keep its expected {noun}, whatever the truth?",
    "worst_rule": "After {sample}, how {bad} can this rule's expected {noun} be?",
    "bayes_rule": "After {sample}, how {good} can a rule make its mean {noun}, if it knows the "
    "prior from which the truth is drawn?",
    "matrix": "How {good} can a player who chooses a row keep its expected {noun}, whichever "
    "column the opponent chooses?",
    "rademacher": "On {points}, how well can the best of these functions agree with random signs?",
}
_REGRETS = {
    "tracking": "Regret is measured from the best sequence of comparators that switches at most "
    "{} times.",
    "budget": "The adversary must keep some comparator's total loss at most {}.",
    "switching": "The learner also pays {} for each change of its decision.",
    "swap": "Regret is measured from the learner's own decisions under the best map of decisions.",
    "internal": "Regret is measured from the learner's own decisions, with one kind replaced.",
    "pseudo": "Regret is measured from a comparator that is fixed in advance.",
    "user": "Regret is measured by a rule that the author defined.",
}
_ADVERSARIES = {
    "adaptive": "The adversary sees the learner's past decisions, but not the present one.",
    "oblivious": "The adversary fixes all its outcomes before the game.",
    "stochastic": "The adversary draws every outcome from one distribution, which it keeps secret.",
}
_FEEDBACK = {
    "bandit": "The learner is told only whether its prediction was right.",
    "apple": "The learner is told the label only if it predicted the second one.",
}


def question_text(question: Question) -> str:
    sizes, setting = sizes_of(question), question.setting()
    sample = display.count(sizes[0], "example")
    if isinstance(question, DecisionQuestion):
        sample = display.count(sizes[0], "observation")
    if len(set(sizes)) > 1:
        sample = f"samples of {', '.join(map(str, sizes[:-1]))} and {sizes[-1]} observations"
    elif len(sizes) > 1:
        sample += f" in each of {len(sizes)} arms"
    in_gains = "in gains" in setting
    return _QUESTIONS[question.kind].format(
        rounds=display.count(sizes[0], "round"),
        points=display.count(sizes[0], "point"),
        sample=sample,
        noun="gain" if in_gains else "regret" if "in regret" in setting else "loss",
        good="large" if in_gains else "small",
        bad="small" if in_gains else "large",
        risk="risk" if question.realizable else "excess risk",
        **{name: _text(question.options.get(name)) for name in ("stop", "epsilon")},
    )


def rules_text(question: Question) -> str:
    """What the question's words mean, and what its options change."""
    problem, sentences = question.problem, []
    regret = question.options.get("regret") if question.kind != "matrix" else None
    is_class = isinstance(problem, SupervisedProblem)
    best = "hypothesis" if is_class else "single decision"
    if isinstance(problem, Problem) and len(problem.reference) < len(problem.decisions):
        best = "comparator"
    if question.online or question.kind == "geometric":
        if question.iid_data:
            sentences.append(f"Regret is how much worse it does than the best {best} on average.")
        elif regret is None or regret.name in ("budget", "switching"):
            sentences.append(f"Regret is how much worse it does than the best {best} in hindsight.")
    elif question.takes_sample and not isinstance(question, DecisionQuestion):
        sentences.append("Risk is the expected loss on a fresh example.")
        if not (question.plays_labellings and question.realizable):
            sentences.append(f"Excess risk is how far that is above the best {best}'s.")
    if regret is not None:
        sentences.append(_REGRETS[regret.name].format(_text(regret.parameter)))
    if not question.randomized:
        sentences.append("The learner may not draw lots, so its decisions can be foreseen.")
    elif question.adversary:
        sentences.append(_ADVERSARIES[question.adversary])
    if isinstance(problem, SupervisedProblem) and problem.feedback and question.online:
        sentences.append(_FEEDBACK[problem.feedback])
    elif question.partial_feedback:
        sentences.append("The learner sees only a signal, and not the outcome.")
    if question.realizable:
        sentences.append("Some hypothesis labels all the data without error.")
    if question.distributions:
        sentences.append(
            f"Only {display.count(len(question.distributions), 'distribution')} may be used."
        )
    return " ".join(sentences)


def problem_sheets(question: Question) -> list[Sheet]:
    """The game's tables. One that has no header is only its key."""
    problem: AnyProblem | DecisionProblem | RateProblem | EstimationProblem = question.problem
    if isinstance(problem, Problem):
        return _of_a_table(problem, question.partial_feedback)
    if isinstance(problem, SupervisedProblem):
        return _of_a_class(problem, question)
    if isinstance(problem, DecisionProblem):
        noun, sign = _noun(problem)
        losses = [[sign * loss for loss in row] for row in problem.loss[: MOST_ROWS + 1]]
        chances = "The chance of each observation under each parameter."
        return [
            _sheet(
                f"The {noun} of each action under each parameter.",
                problem.actions,
                problem.parameters,
                losses,
            ),
            _sheet(chances, problem.parameters, problem.observations, problem.likelihood),
        ]
    if isinstance(problem, RateProblem):
        return [_of_rates(problem)]
    if isinstance(problem, EstimationProblem):
        what = f"the chances of {problem.symbols} symbols"
        if problem.symbols == 2:
            what = "a success rate that lies between {} and {}".format(*map(_text, problem.within))
        return [Sheet(f"The rule estimates {what}, under the {problem.loss} loss.", [], [], 0)]
    names = ", ".join(column_names(problem.outcomes[:MOST_COLUMNS]))
    names += ", …" * (len(problem.outcomes) > MOST_COLUMNS)
    size = display.count(problem.dimension, "coordinate")
    key = (
        f"A decision is a point w of a convex set, with {size}. "
        f"Each outcome has a convex loss, so there is no table. The outcomes are {names}."
    )
    return [Sheet(key, [], [], 0)]


def _of_a_table(problem: Problem, shows_signals: bool) -> list[Sheet]:
    noun = "gain" if problem.gains else "loss"
    key = f"The {noun} of each decision (row) at each outcome (column)."
    if len(problem.reference) < len(problem.decisions):
        names = ", ".join(column_names(problem.reference[:MOST_ROWS]))
        key += f" The comparators are {names}{', …' * (len(problem.reference) > MOST_ROWS)}."
    sheets = [_sheet(key, problem.decisions, problem.outcomes, as_given(problem))]
    if shows_signals and problem.feedback is not None:
        key = "The signal that the learner sees."
        sheets.append(_sheet(key, problem.decisions, problem.outcomes, problem.feedback))
    return sheets


def _of_a_class(problem: SupervisedProblem, question: Question) -> list[Sheet]:
    plays = "The learner plays a hypothesis." if problem.proper else ""
    if problem._listed is None:
        points = display.count(len(problem.points), "point")
        sheets = [Sheet(f"Every labelling of {points} is a hypothesis.", [], [], 0)]
    else:
        key = f"The label that each hypothesis (row) gives to each point (column). {plays}".strip()
        sheets = [_sheet(key, [], problem.points, problem.hypotheses, Names(question).comparators)]
    key = "The loss of each prediction (row) for each true label (column)."
    return [*sheets, _sheet(key, problem.labels, problem.labels, problem.loss)]


def _of_rates(problem: RateProblem) -> Sheet:
    noun, sign = _noun(problem)
    rates = [f"p{arm}" for arm in range(problem.samples)] if problem.samples > 1 else ["p"]

    regions = problem.regions[: MOST_COLUMNS + 1]
    boxes = [
        ", ".join(f"{_text(low)} ≤ {p} ≤ {_text(high)}" for p, (low, high) in zip(rates, box))
        for box, _ in regions
    ]
    cells = list(
        zip(
            *(
                (_formula([sign * term for term in loss], rates) for loss in losses)
                for _, losses in regions
            )
        )
    )
    where = "p is the success rate" if len(rates) == 1 else "p0, p1, … are the arms' success rates"
    key = f"The {noun} of each action (row), where {where}."
    if problem.regret:
        key += " Regret is how far an action falls short of the best one."
    return _sheet(key, problem.actions, boxes, cells)


def _formula(affine: Sequence[Fraction], rates: Sequence[str]) -> str:
    """A constant and a slope for each rate, as in ``2 p0 − p1 + 1/2``."""
    constant, *slopes = affine
    words = []
    for number, rate in zip([*slopes, constant], [*rates, ""]):
        if number:
            size = "" if rate and abs(number) == 1 else _text(abs(number))
            words += ["−" if number < 0 else "+", size, rate]
    return " ".join(filter(None, words)).removeprefix("+ ") or "0"


def _noun(problem: DecisionProblem | RateProblem) -> tuple[str, int]:
    """What the user's numbers are, and the sign that makes losses into them."""
    return ("gain", -1) if problem.gains else ("loss", 1)


def _sheet(
    key: str,
    rows: Sequence[Label],
    columns: Sequence[Label],
    cells: Sequence[Sequence[Label]],
    names: Sequence[str] = (),
) -> Sheet:
    """A table for the page, with one row and column more than it shows, if there are so many."""
    heads = names or column_names(rows[: MOST_ROWS + 1])
    body = [
        [head, *map(_text, row[:MOST_COLUMNS])] for head, row in zip(heads, cells[: MOST_ROWS + 1])
    ]
    return Sheet(key, ["", *column_names(columns[:MOST_COLUMNS])], body, 1)


def _text(cell: Label) -> str:
    """A cell's text. A number is a decimal if that is exact and a fraction is hard to read."""
    if not isinstance(cell, Fraction):
        return label_text(cell)
    if cell.denominator >= 10 and Fraction(text := display.decimal(cell, 17)) == cell:
        return text
    return display.short(cell, 17) if cell.denominator > 1 else label_text(cell)
