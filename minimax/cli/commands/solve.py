"""``minimax solve TABLE (--gains | --losses)``."""

from __future__ import annotations

import operator
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fractions import Fraction

import minimax as mm
from minimax.base.errors import InputError, Message, show
from minimax.base.numbers import point_mass
from minimax.base.text import to_text
from minimax.cli import files, flags, inputs, printing
from minimax.cli.messages import Status, run_all
from minimax.core.display import chance, with_decimal
from minimax.core.gains import SAY_WHICH
from minimax.core.interval import Interval
from minimax.core.labels import Label, label_text
from minimax.core.problem import as_given
from minimax.export.records import bounds_text
from minimax.tables.cells import is_amount, number
from minimax.tables.others import as_chances, read_prior
from minimax.tables.read import settles_gains

SUMMARY = "a decision made once: the best mix, or Wald's, Savage's or Bayes's choice"

Numbers = dict[str, Fraction]  # by label


def declare(parser: ArgumentParser) -> None:
    inputs.add_problem(parser)
    parser.add_argument(
        "--regret",
        action="store_true",
        help="measure each column from its best entry; with --deterministic, Savage's criterion",
    )
    flags.add_randomized(parser)
    parser.add_argument(
        "--prior",
        metavar="P,Q",
        help="the outcomes' probabilities, or the label of the table's line of them: "
        "gives the Bayes choice and the value of perfect information",
    )
    parser.add_argument("--show", action="store_true", help="print the strategies, as always")
    flags.add_html(parser)
    flags.add_json(parser)
    parser.add_argument("--save", metavar="FILE", help="write a certificate")
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    settled = inputs.in_catalogue(args.problem) or settles_gains(args.problem)
    if args.gains is None and not settled:
        raise InputError(Message(f"Does {args.problem} hold gains or losses? ", SAY_WHICH))
    typed = _typed_prior(args.prior)
    if typed is not None:
        args.prior = None  # so that the reader looks for no line of that name
    problem = inputs.problem(args)
    if not isinstance(problem, mm.Problem):
        raise InputError(f"{show(args.problem)} is not a table, and solve takes nothing else.")
    prior = _prior(args, problem, typed)
    files.check(args, [1])

    if prior is None:
        randomized = args.randomized is None
        solution = mm.matrix_game(
            problem, regret=args.regret, randomized=randomized, **flags.limits(args)
        )
    else:
        # If nature draws the outcome itself, the Bayes excess risk is the expected regret.
        atoms = [(p, point_mass(z, len(prior))) for z, p in enumerate(prior) if p]
        solution = mm.bayes_risk(problem, 0, atoms, **flags.limits(args))

    def report() -> None:
        if prior is None:
            _print_game(args, problem, solution)
        else:
            _print_bayes(args, problem, solution, prior)

    def save() -> None:
        if args.save:
            solution.save(files.for_horizon(args.save, 1))

    run_all(report, save, lambda: files.write_page(args, solution))
    return Status.OK


def _typed_prior(text: str | None) -> list[Fraction] | None:
    """The numbers that ``--prior`` lists, or ``None`` if it lists none."""
    cells = [cell.strip() for cell in (text or "").split(",")]
    if not all(map(is_amount, cells)):
        return None
    return [number(cell, ".", "A probability in --prior") for cell in cells]


def _prior(
    args: Namespace, problem: mm.Problem, values: list[Fraction] | None
) -> list[Fraction] | None:
    """The probability of each outcome, from the `values` that were typed or from the file."""
    if args.prior is not None and inputs.in_catalogue(args.problem):
        raise InputError(f"--prior is {show(args.prior)}, but it must be numbers such as 0.3,0.7.")
    if args.prior is not None:
        values = read_prior(args.problem, problem.outcomes, inputs.options(args))
    if values is None:
        return None
    if len(values) != len(problem.outcomes):
        raise InputError(f"--prior needs a probability for each of {show(problem.outcomes)}.")
    return as_chances([p / 100 for p in values] if round(sum(values)) == 100 else values, "--prior")


def _print_game(args: Namespace, problem: mm.Problem, solution: mm.Solution) -> None:
    randomized = args.randomized is None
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
    best, quantity = _aim(problem, args.regret)
    criterion = "Savage" if args.regret else "Wald"
    meaning = f"the {best} {quantity} that one {_decision(args)} can guarantee"
    meaning += f" ({criterion}'s criterion)"
    if randomized:
        meaning = f"the {best} expected {quantity} that a mix of {_decision(args)}s can guarantee"
    print(f"Value: {with_decimal(solution.lower)}, {meaning}.")
    outcome = ("" if randomized else "worst ") + ("row" if args.transpose else "column")
    for heading, played in ((_decision(args), rows), (outcome, columns)):
        print()
        lines = [[label, chance(probability)] for label, probability in played.items()]
        printing.print_table([heading, "probability"], lines)


def _print_bayes(
    args: Namespace, problem: mm.Problem, solution: mm.Solution, prior: list[Fraction]
) -> None:
    """Print the Bayes choice. The solution's value is what perfect information would save."""
    information, chosen = solution.lower, _played(problem.decisions, solution.learner([]))
    means = [sum(map(operator.mul, prior, row), Fraction(0)) for row in as_given(problem)]
    expected = dict(zip(map(label_text, problem.decisions), means))
    value = expected[next(iter(chosen))]
    if args.regret:
        expected = {label: information + abs(mean - value) for label, mean in expected.items()}
        value = information
    if args.json:
        if args.randomized is False:
            chosen = {next(iter(chosen)): Fraction(1)}
        columns = _played(problem.outcomes, prior)
        tables = {"rows": chosen, "columns": columns, "expected": expected}
        printing.print_json(
            bounds_text(Interval(value, value))
            | {name: _as_text(table) for name, table in tables.items()}
            | {"perfect_information": to_text(information)}
        )
        return
    best, quantity = _aim(problem, args.regret)
    print(f"Value: {with_decimal(value)}, the {best} expected {quantity} under the prior.")
    print(f"Bayes choice: {printing.one_line(' or '.join(chosen))}.")
    print(f"Value of perfect information: {with_decimal(information)}.\n")
    lines = [[label, with_decimal(mean)] for label, mean in expected.items()]
    printing.print_table([_decision(args), f"expected {quantity}"], lines)


def _played(labels: Sequence[Label], chances: Sequence[Fraction]) -> Numbers:
    return {label_text(label): p for label, p in zip(labels, chances) if p}


def _as_text(numbers: Numbers) -> dict[str, str]:
    return {label: to_text(value) for label, value in numbers.items()}


def _decision(args: Namespace) -> str:
    """What a decision is in the file as it is written."""
    return "column" if args.transpose else "row"


def _aim(problem: mm.Problem, regret: bool) -> tuple[str, str]:
    if regret:
        return "least", "regret"
    return ("largest", "gain") if problem.gains else ("least", "loss")
