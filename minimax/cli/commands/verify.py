"""``minimax verify CERTIFICATE``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.certificates.codec import encode
from minimax.cli import flags, printing
from minimax.cli.messages import Status, run_all
from minimax.cli.strategies import Listing
from minimax.export.records import bounds_text

SUMMARY = "check a certificate"


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("certificate", help="a file written by --save")
    flags.add_show(parser)
    flags.add_json(parser)
    flags.add_limits(parser, by_default=False)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    solution = mm.verify(args.certificate, **flags.limits(args))
    if args.json:
        _print_json(args, solution)
        return Status.OK
    sentence = f"Verified: {solution._question.describe()}, is {solution} for {solution.problem!r}."
    if solution.exact is None:
        sentence += f" It lies in {printing.bracketed(solution)}."
    print(sentence)
    if args.show:
        Listing.of(solution, flags.checked_limits(args)).print()
    return Status.OK


def _print_json(args: Namespace, solution: mm.Solution) -> None:
    data: dict[str, object] = {
        "claim": solution._question.describe(),
        "kind": solution.kind,
        "n": solution.n,
        **bounds_text(solution),
        "options": {name: encode(value) for name, value in solution.options.items()},
    }

    def add_strategies() -> None:
        if args.show:
            data.update(Listing.of(solution, flags.checked_limits(args)).data())

    run_all(add_strategies, lambda: printing.print_json(data))
