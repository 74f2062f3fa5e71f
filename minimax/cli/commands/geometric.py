"""``minimax geometric PROBLEM --stop CHANCE``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from minimax.api.dispatch import answer
from minimax.base.text import to_text
from minimax.cli import files, flags, inputs, printing, values
from minimax.cli.messages import Status
from minimax.online.questions import GeometricQuestion

SUMMARY = "the least expected total regret of a game that stops at random"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    parser.add_argument(
        "--stop",
        required=True,
        metavar="CHANCE",
        help="the chance that the game ends after each round, such as 1/100",
    )
    flags.add_regret(parser)
    flags.add_tolerance(parser)
    flags.add_show(parser)
    flags.add_json(parser)
    parser.add_argument("--save", metavar="FILE", help="write a certificate")
    flags.add_limits(parser)
    flags.add_progress(parser)
    parser.set_defaults(**files.NO_EXPORTS, jobs=None)


def run(args: Namespace) -> Status:
    question = GeometricQuestion.ask(inputs.problem(args), 1, args.stop, args.regret)
    limits, stop = flags.checked_limits(args), to_text(question.stop)

    def show(results: list[values.Result]) -> None:
        if args.json:
            printing.print_json({"stop": stop} | results[0].data())
        else:
            printing.print_table(["stop", question.title], [[stop, results[0].text()]])

    results = values.run_solvers(args, [lambda _: answer(question, args.tol, limits)], show, [1])
    return values.status_of(results)
