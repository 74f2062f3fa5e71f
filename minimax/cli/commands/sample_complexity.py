"""``minimax sample-complexity PROBLEM --epsilon EPSILON``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.cli import decisions, flags, inputs, printing
from minimax.cli.messages import Status
from minimax.core.decisions.base import StatisticalProblem
from minimax.decision.questions import refuse_restrictions

SUMMARY = "the least n that reaches epsilon"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    decisions.add_likelihood(parser)
    flags.add_epsilon(parser)
    parser.add_argument(
        "--delta", help="the chance of failure to stay within; a class needs one of the next two"
    )
    add_model(parser)
    parser.add_argument("--learner", metavar="NAME", help="a built-in learner, not the best one")
    parser.add_argument(
        "--distributions", metavar="FILE", help="a table with an allowed distribution in each row"
    )
    flags.add_tolerance(parser)
    flags.add_json(parser)
    flags.add_limits(parser)
    flags.add_progress(parser)


def add_model(parser: ArgumentParser) -> None:
    """Two flags for the option `realizable`, which is ``None`` if neither is given."""
    model = parser.add_mutually_exclusive_group()
    for flag, is_realizable, data in (
        ("--realizable", True, "only data that some hypothesis labels without error"),
        ("--agnostic", False, "any data, where epsilon bounds the excess risk"),
    ):
        model.add_argument(
            flag, dest="realizable", action="store_const", const=is_realizable, help=data
        )


def run(args: Namespace) -> Status:
    problem = decisions.problem(args)
    distributions = None
    if args.distributions:
        if isinstance(problem, StatisticalProblem):
            refuse_restrictions(False, args.distributions)
        else:
            distributions = inputs.distributions(args, problem.outcomes)
    n = mm.sample_complexity(
        problem,
        args.epsilon,
        delta=args.delta,
        realizable=args.realizable,
        learner=args.learner,
        distributions=distributions,
        tol=args.tol,
        **flags.limits(args),
    )
    printing.print_json({"n": n} if args.json else n)
    return Status.OK
