"""``minimax score PROBLEM --learner NAME -n HORIZONS``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.base.errors import InputError
from minimax.cli import files, flags, inputs, values
from minimax.cli.messages import Status
from minimax.evaluation.questions import WorstRegretQuestion, WorstRiskQuestion
from minimax.learners.names import CATALOGUE, BuiltIn, usage

SUMMARY = "the worst case of a built-in learner"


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
        choices=("seq", "iid"),
        default="seq",
        help="seq for the regret per round, or iid for the excess risk (default: seq)",
    )
    flags.add_adversary(parser)
    flags.add_regret(parser)
    flags.add_realizable(parser)
    values.declare(parser)
    files.add_save(parser)


def run(args: Namespace) -> Status:
    problem, make = inputs.problem(args), BuiltIn.read(args.learner)
    online = args.kind == "seq"
    asked = WorstRegretQuestion if online else WorstRiskQuestion
    options = flags.options(args, [asked])
    if misplaced := flags.options(args, [WorstRegretQuestion, WorstRiskQuestion]).keys() - options:
        raise InputError(f"--{min(misplaced)} has no meaning with --kind {args.kind}.")
    score = mm.worst_regret if online else mm.worst_risk

    def solve(n: int) -> mm.Solution:
        return score(problem, make(problem, n), n, **options, tol=args.tol, **flags.limits(args))

    return values.run(args, asked.title, solve)
