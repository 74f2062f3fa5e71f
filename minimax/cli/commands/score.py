"""``minimax score PROBLEM --learner NAME -n HORIZONS``."""

from __future__ import annotations

import functools
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

import minimax as mm
from minimax.base.errors import InputError
from minimax.cli import files, flags, inputs, values
from minimax.cli.commands import pac, sample_complexity
from minimax.cli.messages import Status
from minimax.core.question import Question
from minimax.evaluation.questions import WorstPacQuestion, WorstRegretQuestion, WorstRiskQuestion
from minimax.learners.names import CATALOGUE, BuiltIn, usage

SUMMARY = "the worst case of a built-in learner"

_KINDS: dict[str, tuple[type[Question], Callable[..., mm.Solution]]] = {
    "seq": (WorstRegretQuestion, mm.worst_regret),
    "iid": (WorstRiskQuestion, mm.worst_risk),
    "pac": (WorstPacQuestion, mm.pac_value),
}


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    inputs.add_feedback(parser)
    parser.add_argument(
        "--learner",
        required=True,
        metavar="NAME",
        help=f"one of {', '.join(map(usage, CATALOGUE))}",
    )
    parser.add_argument(
        "--kind",
        choices=_KINDS,
        default="seq",
        help="seq for the regret per round, iid for the excess risk, or pac for the chance of "
        "failure (default: seq)",
    )
    flags.add_adversary(parser)
    flags.add_regret(parser)
    flags.add_epsilon(parser, required=False)
    sample_complexity.add_model(parser)
    values.declare(parser)
    files.add_save(parser)


def run(args: Namespace) -> Status:
    asked, call = _KINDS[args.kind]
    learner = str(BuiltIn.read(args.learner))
    if args.kind != "pac":
        problem = inputs.problem(args)
    elif args.epsilon is None:
        raise InputError("--kind pac needs --epsilon.")
    else:
        problem = pac.problems(args, [args.problem])[args.problem]
    options = flags.options(args, [asked])
    own = {field.name for field in asked.option_fields()}
    if misplaced := flags.options(args, [kind for kind, _ in _KINDS.values()]).keys() - own:
        raise InputError(f"--{min(misplaced)} has no meaning with --kind {args.kind}.")
    score = functools.partial(_score, call, learner)
    return values.run(args, asked.title, values.solver(args, score, problem, **options))


def _score(
    call: Callable[..., mm.Solution], learner: str, problem: object, n: int, **options: object
) -> mm.Solution:
    """The public call, with its arguments in the order in which `values.solver` gives them."""
    return call(problem, learner=learner, n=n, **options)
