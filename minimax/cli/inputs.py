"""The flags that describe a problem, and the problem that they describe."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.cli.flags import Joined
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.supervised import SupervisedProblem
from minimax.problems import names
from minimax.tables import read as tables
from minimax.tables.choice import split_labels
from minimax.tables.options import LAYOUTS, Options
from minimax.tables.others import read_class, read_distributions

_FOR_FILES_ONLY = ("gains", "sheet", "rows", "columns", "cells", "transpose")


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
    group.add_argument("--transpose", action="store_true", help="the columns are the decisions")
    group.add_argument("--cells", metavar="B8:E11", help="where the table lies, labels included")
    group.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp1251")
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
        "--feedback",
        metavar="FILE",
        help="a table of the signals that the learner sees or, for a class, bandit or apple",
    )


def _is_file(text: str) -> bool:
    return bool(text) and os.path.exists(tables.file_of(text))


def in_catalogue(text: str) -> bool:
    """A file wins over a game of the same name."""
    return names.is_name(text) and not _is_file(text)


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
    if not _is_file(text):
        raise InputError(
            f"{show(text)} is neither a file nor in the catalogue. "
            "Run 'minimax problems' for its names."
        )
    if not (is_class or args.is_class or args.loss):
        return tables.read_problem(text, options(args), args.gains)
    if args.gains is not None:
        raise InputError(
            f"--{'gains' if args.gains else 'losses'} goes with a table, but here {text} would be "
            "read as a hypothesis class. For a table's PAC value, say --agnostic."
        )
    is_assumed = not (args.is_class or args.loss or args.proper)
    return read_class(text, options(args), args.proper, args.loss, is_assumed)


def options(args: Namespace) -> Options:
    """How the flags say to read a file."""
    given = vars(args)
    return Options(
        **{item.name: given[item.name] for item in fields(Options) if item.name in given}
    )


def _adjusted(game: AnyProblem, args: Namespace) -> AnyProblem:
    """The game with the flags that apply to a file and to the catalogue alike."""
    if isinstance(game, SupervisedProblem) and args.feedback:
        game = game.with_feedback(args.feedback)
    elif args.feedback and not isinstance(game, Problem):
        raise InputError("--feedback goes with a loss table or a hypothesis class.")
    if args.reference is not None and not isinstance(game, Problem):
        raise InputError("--reference goes with a loss table.")
    if (args.proper or vars(args).get("realizable")) and not isinstance(game, SupervisedProblem):
        raise InputError(
            "--proper and --realizable go with a hypothesis class. "
            "If the file holds one, say --class."
        )
    if isinstance(game, Problem):
        reference = None if args.reference is None else split_labels(args.reference)
        return tables.adjusted(game, reference, args.feedback, options(args))
    if isinstance(game, SupervisedProblem) and args.proper and not game.proper:
        return SupervisedProblem(
            game.hypotheses,
            proper=True,
            loss=game.loss,
            points=game.points,
            labels=game.labels,
            names=game.names,
            feedback=game.feedback,
        )
    return game


def distributions(args: Namespace, outcomes: Sequence[Label]) -> list[list[Fraction]]:
    """The rows of the file that ``--distributions`` names, in the order of `outcomes`."""
    return read_distributions(args.distributions, outcomes, options(args))
