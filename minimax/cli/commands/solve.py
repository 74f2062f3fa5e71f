"""``minimax solve TABLE (--gains | --losses)``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fractions import Fraction

import minimax as mm
from minimax.base.errors import InputError, show
from minimax.base.text import to_text
from minimax.cli import files, flags, inputs, printing
from minimax.cli.messages import Status, run_all
from minimax.core.display import short
from minimax.core.labels import Label, label_text
from minimax.export.records import bounds_text
from minimax.tables.read import settles_gains

SUMMARY = "a game that is played once: its value and both strategies, or Wald's or Savage's choice"

Played = dict[str, Fraction]  # each label that is played, and its probability


def declare(parser: ArgumentParser) -> None:
    inputs.add_problem(parser)
    parser.add_argument(
        "--regret",
        action="store_true",
        help="measure each column from its best entry; with --deterministic, Savage's criterion",
    )
    flags.add_randomized(parser)
    parser.add_argument("--show", action="store_true", help="print the strategies, as always")
    flags.add_json(parser)
    parser.add_argument("--save", metavar="FILE", help="write a certificate")
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    settled = inputs.in_catalogue(args.problem) or settles_gains(args.problem)
    if args.gains is None and not settled:
        raise InputError(
            f"Say what {args.problem} holds: --gains if more is better, or --losses if less is."
        )
    problem = inputs.problem(args)
    if not isinstance(problem, mm.Problem):
        raise InputError(f"{show(args.problem)} is not a table, and solve takes nothing else.")
    files.check(args, [1])
    randomized = args.randomized is None
    solution = mm.matrix_game(
        problem, regret=args.regret, randomized=randomized, **flags.limits(args)
    )

    def save() -> None:
        if args.save:
            solution.save(files.for_horizon(args.save, 1))

    run_all(lambda: _print(args, problem, solution, randomized), save)
    return Status.OK


def _print(args: Namespace, problem: mm.Problem, solution: mm.Solution, randomized: bool) -> None:
    play = solution.learner([])
    if randomized:
        reply = solution.adversary([])
    else:
        reply = solution.adversary([], problem.decisions[play.index(1)])
    rows, columns = _played(problem.decisions, play), _played(problem.outcomes, reply)
    if args.json:
        strategies = {"rows": _as_text(rows), "columns": _as_text(columns)}
        printing.print_json(bounds_text(solution) | strategies)
        return
    print(f"Value: {solution}, {_meaning(problem.gains, args.regret, randomized)}.")
    for heading, played in (("row", rows), ("column" if randomized else "worst column", columns)):
        print()
        lines = [[label, short(chance)] for label, chance in played.items()]
        printing.print_table([heading, "probability"], lines)


def _played(labels: Sequence[Label], chances: Sequence[Fraction]) -> Played:
    return {label_text(label): chance for label, chance in zip(labels, chances) if chance}


def _as_text(played: Played) -> dict[str, str]:
    return {label: to_text(chance) for label, chance in played.items()}


def _meaning(gains: bool, regret: bool, randomized: bool) -> str:
    if regret:
        best, quantity, criterion = "least", "regret", "Savage"
    elif gains:
        best, quantity, criterion = "largest", "gain", "Wald"
    else:
        best, quantity, criterion = "least", "loss", "Wald"
    if randomized:
        return f"the {best} expected {quantity} that a mix of rows can guarantee"
    return f"the {best} {quantity} that one row can guarantee ({criterion}'s criterion)"
