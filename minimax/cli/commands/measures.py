"""``minimax measures PROBLEM -n HORIZONS``."""

from __future__ import annotations

import functools
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

import minimax as mm
from minimax.base.errors import InputError, LimitError, show
from minimax.cli import amounts, files, flags, inputs, printing, values
from minimax.cli.messages import Status, in_flags, log, run_all
from minimax.core.interval import Interval
from minimax.export.records import Record
from minimax.measures import bounds
from minimax.measures.functions import loss_class
from minimax.plots import measures as plots
from minimax.sweeps import is_wide

SUMMARY = "V^iid and V^seq beside the Rademacher complexities, and the bounds between them"

_WIDTH = 100  # of the notes under the table
_COLUMNS = 8  # horizons side by side, after which the table goes on below
_LONGEST = 10  # characters of a value that is shown in full

# A quantity is a function of n. It gives None where it does not apply.
Quantity = Callable[[int], Interval | int | None]
Cells = dict[str, dict[int, Record]]  # by the name of a quantity, and then by n


class Claim(NamedTuple):
    """That one quantity is at most, or is equal to, a multiple of another."""

    left: str
    relation: str
    right: str
    factor: int = 1

    def __str__(self) -> str:
        factor = f"{self.factor} " if self.factor > 1 else ""
        return f"{self.left} {self.relation} {factor}{self.right}"


@dataclass
class Chain:
    """The rows of the table: quantities, and the claims about them."""

    per_round: dict[str, Quantity]
    counts: dict[str, Quantity] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    meanings: list[str] = field(default_factory=list)


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    flags.add_horizons(parser)
    flags.add_tolerance(parser)
    parser.add_argument("--radius", help="also give the covering numbers at this radius")
    flags.add_json(parser)
    parser.set_defaults(**files.NO_EXPORTS, jobs=1)
    parser.add_argument("--plot", metavar="FILE", help="also draw the values and their bounds")
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    problem, horizons = inputs.problem(args), amounts.horizons(args.n)
    if not isinstance(problem, mm.Problem | mm.SupervisedProblem) or problem.feedback is not None:
        raise InputError(
            f"{show(args.problem)} is no table or class with full information, and the "
            "complexities bound only those. For its values, use 'minimax compare'."
        )
    ns = [n for n in horizons if isinstance(n, int) and n > 0]
    if len(ns) < len(horizons):
        raise InputError(f"-n is {args.n}, but a complexity needs whole numbers of at least 1.")
    files.check(args, ns)
    files.check_exports(args)
    chain = _chain(args, problem)
    cells: Cells = {name: {} for name in chain.per_round | chain.counts}

    def compute() -> None:
        quantities = chain.counts | chain.per_round
        for n in sorted(ns):
            for name, quantity in list(quantities.items()):
                record = _record(args, name, n, quantity)
                if record is not None:
                    cells[name][n] = record
                    if record.bounds is None:  # a larger n would only be refused too
                        del quantities[name]

    def write() -> None:
        curves = {
            name: {n: record.bounds for n, record in cells[name].items() if record.bounds}
            for name in chain.per_round
        }
        records = [record for name in chain.per_round for record in cells[name].values()]
        files.write_exports(args, records, lambda ax: plots.chain(ax, curves, args.problem))

    run_all(compute, lambda: _print(args, chain, cells, ns), write)
    if any(_verdict(claim, cells, n) == "refuted" for claim in chain.claims for n in ns):
        return Status.REFUTED
    is_whole = all(record.status == "ok" for own in cells.values() for record in own.values())
    return Status.OK if is_whole else Status.LIMIT


def _chain(args: Namespace, problem: mm.Problem | mm.SupervisedProblem) -> Chain:
    """What holds of every table and class, and then what holds of this one."""
    limits: dict[str, Any] = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
    complexity = functools.partial(values.solver, args, mm.rademacher, problem, of="losses")
    rows = set(loss_class(problem).values)
    span = max(max(column) - min(column) for column in zip(*rows))
    chain = Chain(
        {
            "V^iid": values.solver(args, mm.iid_value, problem),
            "Rad^iid": complexity(kind="iid"),
            "Rad^worst": complexity(kind="worst"),
            "Rad^seq": complexity(kind="sequential"),
            "V^seq": functools.partial(
                values.solver(args, mm.seq_value, problem), tol=None
            ),  # exact
            "M(|F|)": lambda n: bounds.massart(len(rows), span, n),
        }
    )
    chain.claims += [
        Claim("V^iid", "<=", "V^seq"),
        Claim("V^iid", "<=", "Rad^iid", 2),
        Claim("Rad^iid", "<=", "Rad^worst"),
        Claim("Rad^worst", "<=", "Rad^seq"),
        Claim("V^seq", "<=", "Rad^seq", 2),
        Claim("Rad^seq", "<=", "M(|F|)"),
    ]
    chain.meanings += [
        "Values are per round, and Rad is that of the comparators' losses.",
        f"M(N) = (D/2) sqrt(2 ln N / n) is Massart's bound. There are |F| = {len(rows):,} "
        f"comparators, whose losses differ by at most D = {show(span)}.",
    ]
    if args.radius is not None:
        chain.counts["cover"] = lambda n: mm.covering_number(problem, n, args.radius, **limits)
    if isinstance(problem, mm.SupervisedProblem) and problem.loss == ((0, 1), (1, 0)):
        _add_binary_class(chain, problem, limits)
    return chain


def _add_binary_class(chain: Chain, problem: mm.SupervisedProblem, limits: dict[str, Any]) -> None:
    vc = mm.vc_dimension(problem, **limits)
    littlestone = int(mm.littlestone_dimension(problem, **limits))
    growth = functools.cache(functools.partial(mm.growth, problem, **limits))
    chain.per_round |= {
        "M(growth)": lambda n: bounds.massart(growth(n), Fraction(1), n),
        "M(N_0)": lambda n: bounds.massart(growth(n, sequential=True), Fraction(1), n),
        "sqrt(Ldim/8n)": lambda n: (
            bounds.littlestone_bound(littlestone, n) if littlestone <= n else None
        ),
    }
    chain.counts |= {
        "growth": growth,
        "S(VC)": lambda n: bounds.sauer(n, vc),
        "N_0": lambda n: growth(n, sequential=True),
        "S(Ldim)": lambda n: bounds.sauer(n, littlestone),
    }
    chain.claims += [
        Claim("Rad^seq", "<=" if problem.proper else "=", "V^seq"),
        Claim("Rad^worst", "<=", "M(growth)"),
        Claim("Rad^seq", "<=", "M(N_0)"),
        Claim("sqrt(Ldim/8n)", "<=", "V^seq"),
        Claim("growth", "<=", "S(VC)"),
        Claim("growth", "<=", "N_0"),
        Claim("N_0", "<=", "S(Ldim)"),
    ]
    chain.meanings.append(
        f"S(d) = C(n, 0) + ... + C(n, d) is Sauer's bound, with VC = {vc} and Ldim = {littlestone}."
    )


def _record(args: Namespace, name: str, n: int, quantity: Quantity) -> Record | None:
    """One cell. A limit marks it, and leaves the others to be computed."""
    blank = Record(args.problem, name, "", n)
    try:
        value = quantity(n)
    except LimitError as error:
        log.warning("minimax: %s at n = %s. %s", name, n, in_flags(error.message))
        proved = error.partial if isinstance(error.partial, Interval) else None
        return replace(blank, bounds=proved).stopped_by(error)
    if isinstance(value, mm.Solution):
        return replace(Record.of(args.problem, value), is_wide=is_wide(value, args.tol))
    if isinstance(value, int):
        value = Interval(Fraction(value), Fraction(value))
    return None if value is None else replace(blank, bounds=value)


def _verdict(claim: Claim, cells: Cells, n: int) -> str | None:
    """What is known of a claim at one horizon, or ``None`` if it does not apply there."""
    sides = cells[claim.left], cells[claim.right]
    left, right = (side.get(n) for side in sides)
    if left and right and left.bounds and right.bounds:
        finished = left.status == right.status == "ok"
        return _compared(left.bounds, claim.relation, right.bounds * claim.factor, finished)
    refused = [first for side in sides for first, record in side.items() if record.bounds is None]
    return "undecided" if any(first <= n for first in refused) else None


def _compared(left: Interval, relation: str, right: Interval, finished: bool) -> str:
    orders = [(left, right), (right, left)] if relation == "=" else [(left, right)]
    if any(smaller.lower > larger.upper for smaller, larger in orders):
        return "refuted"
    if all(smaller.upper <= larger.lower for smaller, larger in orders):
        return "proved"
    return "within tolerance" if finished else "undecided"


def _print(args: Namespace, chain: Chain, cells: Cells, ns: Sequence[int]) -> None:
    ns = [n for n in ns if any(n in own for own in cells.values())]
    if args.json:
        printing.print_json([_data(chain, cells, n) for n in ns])
        return
    for start in range(0, len(ns), _COLUMNS):
        shown = ns[start : start + _COLUMNS]
        rows = [[name, *(_text(own.get(n), args) for n in shown)] for name, own in cells.items()]
        rows += [
            [str(claim), *(_verdict(claim, cells, n) or "" for n in shown)]
            for claim in chain.claims
        ]
        printing.print_table(["n", *map(str, shown)], rows)
        print()
    print(*(textwrap.fill(line, _WIDTH) for line in chain.meanings), sep="\n")


def _data(chain: Chain, cells: Cells, n: int) -> dict[str, object]:
    return {
        "n": n,
        "values": {name: printing.value_data(own[n]) for name, own in cells.items() if n in own},
        "verdicts": {
            str(claim): verdict for claim in chain.claims if (verdict := _verdict(claim, cells, n))
        },
    }


def _text(record: Record | None, args: Namespace) -> str:
    """A cell, with few digits unless the user has asked for a width or it needs a mark."""
    if record is None or record.bounds is None:
        return ""
    is_plain = record.status == "ok" and not record.is_wide
    is_formula = record.kind.startswith(("M(", "sqrt("))
    text = printing.value_text(record)
    if is_formula or (is_plain and args.tol is None and len(text) > _LONGEST):
        return format(record.bounds, ".5g")
    return text
