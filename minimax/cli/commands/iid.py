"""``minimax iid PROBLEM -n SIZES``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.cli import files, flags, inputs, values, workers
from minimax.cli.messages import Status
from minimax.statistical.questions import IidQuestion

SUMMARY = "V^iid, the least worst-case excess risk"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    flags.add_randomized(parser)
    flags.add_realizable(parser)
    parser.add_argument(
        "--distributions", metavar="FILE", help="a table with an allowed distribution in each row"
    )
    values.declare(parser)
    files.add_save(parser)
    workers.add_jobs(parser)


def run(args: Namespace) -> Status:
    problem = inputs.problem(args)
    options = flags.options(args, [IidQuestion])
    if args.distributions:
        options["distributions"] = inputs.distributions(args, problem.outcomes)
    solve = values.solver(args, mm.iid_value, problem, **options)
    return values.run(args, IidQuestion.title, solve)
