"""The flags that describe a statistical decision problem, and the problem that they describe."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from minimax.base.errors import InputError, show
from minimax.cli import inputs
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.problem import Problem, as_given
from minimax.core.question import AnyProblem
from minimax.tables.others import read_likelihood


def add_likelihood(parser: ArgumentParser, with_regret: bool = True) -> None:
    """Without `with_regret`, the subcommand has that flag for another purpose."""
    parser.add_argument(
        "--likelihood",
        metavar="FILE",
        help="a row of chances for each parameter; the problem's columns are then the parameters",
    )
    parser.set_defaults(from_best=False)
    if with_regret:
        parser.add_argument(
            "--regret",
            dest="from_best",
            action="store_true",
            help="with --likelihood: subtract the best action's loss at each parameter",
        )


def with_likelihood(game: AnyProblem, args: Namespace) -> AnyProblem | StatisticalProblem:
    """The decision problem that a table makes with ``--likelihood``, or else the game itself."""
    if args.likelihood is None:
        if args.from_best:
            raise InputError(
                "--regret goes with --likelihood. The regret of a plain table is 'minimax iid', "
                "and a problem of the catalogue has its own loss."
            )
        return game
    if not isinstance(game, Problem):
        raise InputError(f"--likelihood goes with a table of losses, but this is {show(game)}.")
    if args.reference is not None or args.feedback:
        raise InputError("--reference and --feedback do not go with --likelihood.")
    laws, observations = read_likelihood(args.likelihood, game.outcomes, inputs.options(args))
    return DecisionProblem(
        as_given(game),
        laws,
        regret=args.from_best,
        gains=game.gains,
        actions=game.decisions,
        parameters=game.outcomes,
        observations=observations,
    )


def problem(args: Namespace) -> AnyProblem | StatisticalProblem:
    return with_likelihood(inputs.problem(args), args)
