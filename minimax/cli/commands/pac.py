"""``minimax pac PROBLEM -n SIZES --epsilon EPSILON``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.base.errors import InputError, show
from minimax.cli import files, flags, inputs, values
from minimax.cli.messages import Status
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.supervised import SupervisedProblem
from minimax.statistical.questions import PacQuestion

SUMMARY = "the least worst-case chance that the risk, or the excess risk, exceeds epsilon"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    flags.add_epsilon(parser)
    add_agnostic(parser)
    values.declare(parser)
    files.add_save(parser)


def add_agnostic(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-realizable",
        "--agnostic",
        dest="realizable",
        action="store_false",
        default=None,
        help="the PAC value for any distribution, where epsilon bounds the excess risk",
    )


def run(args: Namespace) -> Status:
    problem = problems(args, [args.problem])[args.problem]
    options = flags.options(args, [PacQuestion])
    return values.run(
        args, PacQuestion.title, values.solver(args, mm.pac_value, problem, **options)
    )


def problems(args: Namespace, texts: list[str]) -> dict[str, AnyProblem]:
    """Each problem by the text that names it. On realizable data a file is always a class."""
    agnostic = args.realizable is False
    says_class = args.is_class or args.loss or args.proper
    says_table = args.gains is not None or args.reference is not None
    # The same cells make sense both ways, and the two values differ.
    if agnostic and not (says_class or says_table or all(map(inputs.in_catalogue, texts))):
        raise InputError(
            "With --agnostic, a file may hold a class or a table. Say --class, --losses or --gains."
        )
    games = inputs.problems(args, texts, is_class=says_class or not agnostic)
    for text, game in games.items():
        if not isinstance(game, Problem | SupervisedProblem):
            raise InputError(
                f"The PAC value needs a class or a table, and {show(text)} is neither."
            )
        if isinstance(game, Problem) and not agnostic:
            raise InputError(
                f"{show(text)} is not a hypothesis class, such as thresholds:3. "
                "For a table, say --agnostic."
            )
    return games
