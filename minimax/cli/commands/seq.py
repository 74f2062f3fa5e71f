"""``minimax seq PROBLEM -n HORIZONS``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.cli import files, flags, inputs, values
from minimax.cli.messages import Status
from minimax.online.questions import SeqQuestion

SUMMARY = "V^seq, the least worst-case regret per round"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    inputs.add_feedback(parser)
    flags.add_adversary(parser)
    flags.add_randomized(parser)
    flags.add_realizable(parser)
    flags.add_regret(parser)
    values.declare(parser)
    files.add_save(parser)
    parser.add_argument(
        "--efg",
        metavar="FILE",
        help="write the extensive form for Gambit or OpenSpiel; {n} as for --save",
    )


def run(args: Namespace) -> Status:
    problem = inputs.problem(args)
    options = flags.options(args, [SeqQuestion])

    def solve(n: int) -> mm.Solution:
        if args.efg:
            mm.write_efg(problem, n, files.for_horizon(args.efg, n), **options)
        return mm.seq_value(problem, n, **options, tol=args.tol, **flags.limits(args))

    return values.run(args, SeqQuestion.title, solve)
