"""Reading the argument ``regret``."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import rational, whole
from minimax.core.convex import ConvexProblem
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED, Name, Notion, Transitions
from minimax.core.regrets.user import Regret
from minimax.core.supervised import SupervisedProblem

REGRET = Keyword("regret")
SPELLINGS = "tracking:SWITCHES, budget:LIMIT, switching:COST, swap, internal or pseudo"

# Each built-in notion, with the name of its parameter if it has one.
_PARAMETERS: dict[Name, str | None] = {
    "tracking": "switches",
    "budget": "limit",
    "switching": "cost",
    "swap": None,
    "internal": None,
    "pseudo": None,
}


def built_in(name: Name, parameter: object = None) -> Notion:
    """A built-in notion, with its parameter checked."""
    noun = _PARAMETERS[name]
    if noun is None:
        if parameter is not None:
            raise InputError(f"The regret {name} has no parameter, but it got {show(parameter)}.")
        return Notion(name)
    if name == "tracking":
        return Notion(name, Fraction(whole(parameter, noun, 0)))
    if parameter is None or isinstance(parameter, bool) or rational(parameter, noun) < 0:
        raise InputError(f"{noun} is {show(parameter)}, but it must be a number of at least 0.")
    return Notion(name, rational(parameter, noun))


def notion_from_text(text: str) -> Notion:
    """Read a notion as the command spells it.

    >>> notion_from_text("switching:0.5")
    <regret switching:1/2>
    """
    typed, colon, number = text.strip().lower().partition(":")
    name = next((known for known in _PARAMETERS if known == typed), None)
    if name is None or bool(colon) != (_PARAMETERS[name] is not None):
        raise InputError(Message(REGRET, f" is {show(text)}, but it must be {SPELLINGS}."))
    if not colon:
        return built_in(name)
    return _checked(Notion(name, rational(number, f"The number in {show(text)}")))


def read_regret(problem: AnyProblem, regret: object) -> Notion | None:
    """The notion that an argument names, if it has a meaning for this problem.

    What the learner sees, and who the adversary is, are left to the question.
    """
    if regret is None:
        return None
    if isinstance(regret, str):
        regret = notion_from_text(regret)
    if not isinstance(regret, Notion):
        rule = (
            f" is {show(regret)}, but it must be a notion from minimax.regrets, such as "
            "tracking(1), swap() or Regret(start, step), or None for the usual regret."
        )
        raise InputError(Message(REGRET, rule))
    if isinstance(problem, ConvexProblem):
        rule = " needs a finite game. A convex game has the usual regret only."
        raise InputError(Message(REGRET, rule))
    notion = _checked(regret)
    _require_suitable(problem, notion)
    return notion


def _checked(notion: Notion) -> Notion:
    """The notion, once validated. It may come from a file, so nothing is taken on trust."""
    if isinstance(notion, Regret):
        return notion
    if notion.name == "user" and notion.transitions is not None and notion.parameter is None:
        return notion
    if notion.name not in _PARAMETERS or notion.transitions is not None:
        raise InputError(f"The regret {show(notion.name)} is neither built in nor a user's table.")
    parameter: Fraction | int | None = notion.parameter
    if parameter is not None and parameter.denominator == 1:
        parameter = parameter.numerator
    return built_in(notion.name, parameter)


def _require_suitable(problem: Problem | SupervisedProblem, notion: Notion) -> None:
    is_improper = isinstance(problem, SupervisedProblem) and not problem.proper
    if is_improper and not notion.ignores_decisions:
        raise InputError(
            f"The {notion.describe()} needs whole decisions, but an improper learner predicts at "
            "each point separately. Use a proper learner, or the class's to_table()."
        )
    has_others = isinstance(problem, Problem) and problem.reference != problem.decisions
    if notion.name in ("swap", "internal") and has_others:
        raise InputError(
            f"The {notion.describe()} maps decisions to decisions, so the reference class must "
            "hold them all. Leave out the reference class."
        )
    if notion.name == "budget":
        holds_gains = isinstance(problem, Problem) and problem.gains
        if holds_gains or min(map(min, problem.loss)) < 0:
            raise InputError(
                "A budget limits a total loss, so the table must hold losses of at least 0, "
                "and not gains."
            )
    if notion.transitions is not None:
        _require_table(notion.transitions, len(problem.decisions), len(problem.outcomes))


def _require_table(table: Transitions, decisions: int, outcomes: int) -> None:
    shape, successor = table.successor.shape, table.successor.array
    if shape != table.increase.shape or shape[1:] != (decisions, outcomes) or not shape[0]:
        raise InputError(
            "The table of this user-defined regret does not have the game's decisions and "
            "outcomes. Pass the Regret itself."
        )
    in_range = int(successor.min()) >= UNLISTED and int(successor.max()) < shape[0]
    if not in_range or table.denominator < 1:
        raise InputError("The table of this user-defined regret has an entry out of range.")
    forbidden = successor == FORBIDDEN
    if (forbidden != forbidden[:, :1]).any():
        raise InputError("This user-defined regret forbids an outcome after some decisions only.")
