"""``minimax geometric PROBLEM --stop CHANCE``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.api.dispatch import answer
from minimax.base.errors import LimitError
from minimax.base.text import to_text
from minimax.cli import files, flags, inputs, printing
from minimax.cli.messages import Status, run_all
from minimax.cli.strategies import Listing
from minimax.export.records import bounds_text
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


def run(args: Namespace) -> Status:
    question = GeometricQuestion.ask(inputs.problem(args), 1, args.stop, args.regret)
    files.check(args, [1])
    try:
        solution = answer(question, args.tol, flags.checked_limits(args))
    except LimitError as error:
        if isinstance(error.partial, mm.Solution):
            _print(args, error.partial, finished=False)
        raise

    listing: Listing | None = None

    def list_strategies() -> None:
        nonlocal listing
        if args.show:
            listing = Listing.of(solution, flags.checked_limits(args))

    def save() -> None:
        if args.save:
            solution.save(files.for_horizon(args.save, 1))

    # The value is printed even if saving or listing fails.
    run_all(save, list_strategies, lambda: _print(args, solution, listing))
    return Status.OK


def _print(
    args: Namespace, solution: mm.Solution, listing: Listing | None = None, finished: bool = True
) -> None:
    stop = to_text(solution.options["stop"])
    if args.json:
        data: dict[str, object] = {"stop": stop, **bounds_text(solution)}
        if not finished:
            data["status"] = "limit"
        if listing is not None:
            data |= listing.data()
        printing.print_json(data)
        return
    row = [stop, printing.value_text(solution, finished)]
    printing.print_table(["stop", GeometricQuestion.title], [row])
    if listing is not None:
        listing.print()
