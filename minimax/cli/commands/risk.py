"""``minimax risk PROBLEM -n SIZES``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.base.errors import InputError, show
from minimax.cli import decisions, files, inputs, values
from minimax.cli.messages import Status, log
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.problem import Problem
from minimax.decision.questions import RiskQuestion

SUMMARY = "the minimax risk of estimation, testing, treatment choice, or a loss and a likelihood"


def declare(parser: ArgumentParser) -> None:
    parser.epilog = "n is the size of each arm. For arms of different sizes, write -n 10x15."
    inputs.add_problem(parser)
    decisions.add_likelihood(parser)
    values.declare(parser)
    files.add_save(parser)


def run(args: Namespace) -> Status:
    problem = decisions.problem(args)
    if not isinstance(problem, StatisticalProblem | Problem):
        raise InputError(
            f"{show(args.problem)} is no statistical problem, such as treatment_choice. "
            "For its excess risk, run 'minimax iid'."
        )
    if isinstance(problem, Problem):
        log.info(
            "With no --likelihood, the columns are outcomes with any distribution, and data do not "
            "change this value. For the excess risk, run 'minimax iid'."
        )
    solve = values.solver(args, mm.minimax_risk, problem)
    in_gains = RiskQuestion.ask(problem, 0).in_gains
    return values.run(args, "guaranteed gain" if in_gains else RiskQuestion.title, solve)
