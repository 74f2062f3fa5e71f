"""``minimax sample-complexity PROBLEM --epsilon EPSILON``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.cli import decisions, flags, inputs, printing
from minimax.cli.messages import Status, log
from minimax.core.decisions.base import StatisticalProblem
from minimax.decision.questions import refuse_restrictions
from minimax.tables.read import read_distributions

SUMMARY = "the least n that reaches epsilon"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    decisions.add_likelihood(parser)
    flags.add_epsilon(parser)
    parser.add_argument(
        "--delta", help="the chance of failure to stay within (agnostic, unless --realizable)"
    )
    flags.add_realizable(parser)
    parser.add_argument(
        "--distributions", metavar="FILE", help="a table with an allowed distribution in each row"
    )
    flags.add_tolerance(parser)
    flags.add_json(parser)
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    problem = decisions.problem(args)
    distributions = None
    if args.distributions:
        if isinstance(problem, StatisticalProblem):
            refuse_restrictions(False, args.distributions)
        else:
            distributions = read_distributions(
                args.distributions, problem.outcomes, args.decimal, separator=args.separator
            )
    if args.delta is not None and not args.realizable:
        log.info("This is for the agnostic PAC value. For realizable data, say --realizable.")
    n = mm.sample_complexity(
        problem,
        args.epsilon,
        delta=args.delta,
        realizable=bool(args.realizable),
        distributions=distributions,
        tol=args.tol,
        **flags.limits(args),
    )
    printing.print_json({"n": n} if args.json else n)
    return Status.OK
