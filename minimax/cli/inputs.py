"""The flags that describe a problem, and the problem that they describe."""

from __future__ import annotations

import csv
import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from minimax.base.errors import InputError, show
from minimax.cli.flags import Joined
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.supervised import SupervisedProblem
from minimax.problems import names
from minimax.tables import read as tables
from minimax.tables.layout import LAYOUTS

_FOR_FILES_ONLY = ("gains", "sheet", "rows", "columns")


def add_problem(parser: ArgumentParser, several: bool = False) -> None:
    """The argument that names a problem, and the flags that say how to read its file."""
    about = "a table in a file, or a catalogue name such as experts:3"
    if several:
        parser.add_argument("problem", nargs="+", help=about)
    else:
        parser.add_argument("problem", help=about)
    # What a subcommand has no flag for is not given.
    parser.set_defaults(reference=None, feedback=None, loss=None, is_class=False, proper=False)

    group = parser.add_argument_group("reading a file")
    sense = group.add_mutually_exclusive_group()
    sense.add_argument("--gains", action="store_const", const=True, help="more is better")
    sense.add_argument(
        "--losses", dest="gains", action="store_const", const=False, help="less is better"
    )
    group.add_argument("--sheet", help="a workbook's sheet, by name or by number from 1")
    group.add_argument(
        "--separator", metavar="MARK", help="a character, or tab, comma, semicolon, bar or space"
    )
    for axis in ("rows", "columns"):
        group.add_argument(
            f"--{axis}",
            metavar="A,B",
            action=Joined,
            help=f"the {axis} to keep: labels, a range FIRST:LAST, or all to keep summaries too",
        )
    group.add_argument(
        "--labels",
        choices=LAYOUTS,
        type=str.lower,
        help="whose labels the file has, if that is ambiguous",
    )
    group.add_argument(
        "--decimal",
        choices=(".", ","),
        metavar="MARK",
        help="the file's decimal mark, if that is ambiguous",
    )


def add_class(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--class",
        dest="is_class",
        action="store_true",
        help="the file has a hypothesis in each row, not losses",
    )


def add_learning_problem(parser: ArgumentParser, several: bool = False) -> None:
    """A table with a reference class, or a hypothesis class with a loss."""
    add_problem(parser, several)
    parser.add_argument(
        "--reference",
        metavar="A,B",
        action=Joined,
        help="the decisions in the reference class F (default: all)",
    )
    add_class(parser)
    parser.add_argument("--proper", action="store_true", help="the learner must play a hypothesis")
    parser.add_argument(
        "--loss",
        metavar="FILE",
        help="a class's loss, a row for each prediction (default: 0-1)",
    )


def add_feedback(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--feedback", metavar="FILE", help="a table of the signals that the learner sees"
    )


def in_catalogue(text: str) -> bool:
    """A file wins over a game of the same name."""
    return names.is_name(text) and not tables.is_file(text)


def problem(args: Namespace, is_class: bool = False) -> AnyProblem:
    """`is_class` says that a file must be a class, since the command takes nothing else."""
    return problems(args, [args.problem], is_class)[args.problem]


def hypothesis_class(args: Namespace) -> SupervisedProblem:
    game = problem(args, is_class=True)
    if not isinstance(game, SupervisedProblem):
        raise InputError(
            f"{show(args.problem)} is not a hypothesis class, such as thresholds:3, "
            "and this command takes nothing else."
        )
    return game


def problems(args: Namespace, texts: list[str], is_class: bool) -> dict[str, AnyProblem]:
    """Each problem by the text that names it."""
    if all(map(in_catalogue, texts)):
        for name in _FOR_FILES_ONLY:
            if getattr(args, name):
                raise InputError(
                    f"--{name} goes with a file, but {show(texts[0])} is a game of the catalogue, "
                    "and those hold losses."
                )
    return {text: _adjusted(_read(text, args, is_class), args) for text in texts}


def _read(text: str, args: Namespace, is_class: bool) -> AnyProblem:
    if in_catalogue(text):
        if args.loss:
            raise InputError("--loss goes with a class that is read from a file.")
        return names.by_name(text)
    if not tables.is_file(text) and not os.path.exists(text):
        raise InputError(
            f"{show(text)} is neither a file nor in the catalogue. "
            "Run 'minimax problems' for its names."
        )
    reading: dict[str, Any] = {
        "labels": args.labels,
        "decimal": args.decimal,
        "sheet": args.sheet,
        "separator": args.separator,
        "rows": _split_labels(args.rows),
        "columns": _split_labels(args.columns),
    }
    if not (is_class or args.is_class or args.loss):
        return tables.read_table(text, gains=args.gains, **reading)
    if args.gains:
        raise InputError("--gains goes with a table. A hypothesis class is scored by its loss.")
    return tables.read_class(text, args.proper, args.loss, **reading)


def _adjusted(game: AnyProblem, args: Namespace) -> AnyProblem:
    """The game with the flags that apply to a file and to the catalogue alike."""
    if (args.reference is not None or args.feedback) and not isinstance(game, Problem):
        raise InputError("--reference and --feedback go with a loss table.")
    if (args.proper or vars(args).get("realizable")) and not isinstance(game, SupervisedProblem):
        raise InputError(
            "--proper and --realizable go with a hypothesis class. "
            "If the file holds one, say --class."
        )
    if isinstance(game, Problem):
        reference = _split_labels(args.reference)
        return tables.adjusted(game, reference, args.feedback, separator=args.separator)
    if isinstance(game, SupervisedProblem) and args.proper and not game.proper:
        return SupervisedProblem(game.hypotheses, proper=True)
    return game


def distributions(args: Namespace, outcomes: Sequence[Label]) -> list[list[Fraction]]:
    """The rows of the file that ``--distributions`` names, in the order of `outcomes`."""
    return tables.read_distributions(
        args.distributions, outcomes, args.decimal, separator=args.separator
    )


def _split_labels(text: str | None) -> list[str] | None:
    """Commas separate labels, except within quotes or brackets."""
    if text is None:
        return None
    if "(" in text and '"' not in text:
        return re.split(r",(?![^(]*\))", text)  # a comma that no closing bracket is waiting for
    line = text.replace("\n", " ").replace("\r", " ")
    return next(csv.reader([line], skipinitialspace=True))
