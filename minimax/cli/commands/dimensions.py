"""``minimax dimensions CLASS``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.cli import flags, inputs, printing
from minimax.cli.messages import Status
from minimax.core.labels import label_text
from minimax.measures.trees import MistakeTree

SUMMARY = "the VC and Littlestone dimensions of a class"

_TREE_DEPTH = 4  # levels of a mistake tree, which hold 15 points, or about a line


def declare(parser: ArgumentParser) -> None:
    inputs.add_problem(parser)
    inputs.add_class(parser)
    flags.add_json(parser)
    flags.add_limits(parser)


def run(args: Namespace) -> Status:
    problem = inputs.hypothesis_class(args)
    limits = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
    littlestone = mm.littlestone_dimension(problem, **limits)
    vc, shattered = None, None
    rows: list[list[object]] = []
    if len(problem.labels) <= 2:  # the VC dimension is for binary classes
        vc = mm.vc_dimension(problem, **limits)
        assert isinstance(vc.witness, tuple)
        shattered = [label_text(point) for point in vc.witness]
        rows.append(["VC", vc, "shatters {" + ", ".join(shattered) + "}"])
    assert not isinstance(littlestone.witness, tuple)
    rows.append(["Littlestone", littlestone, _tree_text(littlestone.witness, _TREE_DEPTH)])
    if args.json:
        printing.print_json({"vc": vc, "shattered": shattered, "littlestone": littlestone})
    else:
        printing.print_table(["dimension", "value", "witness"], rows)
    return Status.OK


def _tree_text(tree: MistakeTree | None, depth: int) -> str:
    """A mistake tree as ``point (subtree | subtree)``, cut off below `depth`."""
    if tree is None:
        return ""
    if depth == 0:
        return "..."
    below = [_tree_text(branch, depth - 1) for branch in tree.branches.values()]
    if not any(below):
        return label_text(tree.point)
    return f"{label_text(tree.point)} ({' | '.join(below)})"
