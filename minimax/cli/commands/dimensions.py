"""``minimax dimensions CLASS``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import minimax as mm
from minimax.base.text import to_text
from minimax.cli import flags, inputs, printing
from minimax.cli.messages import Status
from minimax.core.labels import Label, label_text
from minimax.measures.trees import MistakeTree

SUMMARY = "the VC, Littlestone and other dimensions of a class"

_TREE_DEPTH = 4  # levels of a mistake tree, which hold 15 points, or about a line


class _Row(NamedTuple):
    name: str
    value: int | Fraction
    witness: str
    data: dict[str, object]  # for JSON


def declare(parser: ArgumentParser) -> None:
    inputs.add_problem(parser)
    inputs.add_class(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--randomized", action="store_true", help="also the randomised Littlestone dimension"
    )
    which.add_argument(
        "--alpha", help="instead, the fat-shattering dimensions of a table's rows at this margin"
    )
    flags.add_json(parser)
    flags.add_limits(parser)


def run(args: Namespace) -> Status:
    limits = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
    rows = list(_of_labels(args, limits) if args.alpha is None else _of_numbers(args, limits))
    if args.json:
        printing.print_json({key: value for row in rows for key, value in row.data.items()})
    else:
        printing.print_table(["dimension", "value", "witness"], [row[:3] for row in rows])
    return Status.OK


def _of_labels(args: Namespace, limits: dict[str, Any]) -> Iterator[_Row]:
    problem = inputs.hypothesis_class(args)
    if len(problem.labels) <= 2:
        vc = mm.vc_dimension(problem, **limits)
        shattered = [label_text(point) for point in vc.witness]
        yield _Row("VC", vc, _set_text(vc.witness), {"vc": vc, "shattered": shattered})
    else:
        natarajan = mm.natarajan_dimension(problem, **limits)
        data: dict[str, object] = {"vc": None, "shattered": None, "natarajan": natarajan}
        yield _Row("Natarajan", natarajan, _set_text(natarajan.witness), data)
        ds = mm.ds_dimension(problem, **limits)
        yield _Row("DS", ds, _set_text(ds.witness.points), {"ds": ds})
    depth = mm.littlestone_dimension(problem, **limits)
    yield _Row("Littlestone", depth, _tree_text(depth.witness), {"littlestone": depth})
    if args.randomized:
        mean = mm.littlestone_dimension(problem, randomized=True, **limits)
        data = {"randomized_littlestone": to_text(mean)}
        yield _Row("randomised Littlestone", mean, _tree_text(mean.witness), data)


def _of_numbers(args: Namespace, limits: dict[str, Any]) -> Iterator[_Row]:
    problem: Any = inputs.problem(args)  # the library says which problems it cannot take
    for name, sequential in (("fat", False), ("sequential fat", True)):
        found = mm.fat_shattering(problem, args.alpha, sequential=sequential, **limits)
        witness = found.witness
        text = _set_text(witness) if isinstance(witness, dict) else _tree_text(witness)
        yield _Row(name, found, text, {name.replace(" ", "_"): found})


def _set_text(points: Iterable[Label]) -> str:
    return "shatters {" + ", ".join(map(label_text, points)) + "}"


def _tree_text(tree: MistakeTree | None, depth: int = _TREE_DEPTH) -> str:
    """A mistake tree as ``point (subtree | subtree)``, cut off below `depth`."""
    if tree is None:
        return ""
    if depth == 0:
        return "..."
    below = [_tree_text(branch, depth - 1) for branch in tree.branches.values()]
    if not any(below):
        return label_text(tree.point)
    return f"{label_text(tree.point)} ({' | '.join(below)})"
