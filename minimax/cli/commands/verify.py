"""``minimax verify CERTIFICATE``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.certificates.codec import encode
from minimax.cli import files, flags, printing, strategies
from minimax.cli.messages import Status, run_all
from minimax.cli.strategies import Listing
from minimax.cli.values import Result
from minimax.export.records import Record

SUMMARY = "check a certificate"


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("certificate", help="a file written by --save")
    flags.add_show(parser)
    flags.add_json(parser)
    flags.add_limits(parser, by_default=False)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    files.check(args, [1])
    solution = mm.verify(args.certificate, **flags.limits(args))
    result = Result(solution, Record.of(args.certificate, solution))

    def list_strategies() -> None:
        result.listing = Listing.of(solution, args)
        strategies.write(args, [result.listing])

    def report() -> None:
        (_print_json if args.json else _print)(result)

    # The verdict is printed even if the strategies are too large to list.
    run_all(list_strategies, report, lambda: files.write_page(args, solution))
    return Status.OK


def _print(result: Result) -> None:
    solution, question = result.solution, result.solution._question
    value = result.text() + question.unit()
    sentence = f"Verified: {question.describe()}, is {value} for {solution.problem!r}."
    if solution.exact is None and result.record.algebraic is None:
        sentence += f" It lies in {printing.bracketed(solution)}."
    print(sentence)
    if result.listing:
        result.listing.print()


def _print_json(result: Result) -> None:
    solution = result.solution
    claim = {"claim": solution._question.describe(), "kind": solution.kind, "n": solution.n}
    options = {name: encode(value) for name, value in solution.options.items()}
    printing.print_json(claim | result.data() | {"options": options})
