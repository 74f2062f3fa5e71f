"""The flags that several subcommands share, and the library's keywords that they stand for."""

from __future__ import annotations

import argparse
import dataclasses
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any, TypedDict

from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.cli import amounts
from minimax.core.arguments import ADVERSARIES
from minimax.core.question import Question
from minimax.core.regrets.reader import SPELLINGS


class Joined(argparse.Action):
    """A list with commas, which may also be given in several flags."""

    def __call__(
        self, parser: ArgumentParser, args: Namespace, text: object, flag: str | None = None
    ) -> None:
        earlier = getattr(args, self.dest)
        setattr(args, self.dest, text if earlier is None else f"{earlier},{text}")


def add_horizons(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-n", required=True, action=Joined, help="horizons, such as 3 or 1-6 or 10,20,50"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with fractions as strings")


def add_show(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--show", action="store_true", help="also print the strategies by label, and the prior"
    )
    parser.add_argument(
        "--strategies",
        metavar="FILE",
        help="write all of the strategies as text or, to a .csv file, with a row for each state",
    )
    add_html(parser)


def add_html(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--html",
        metavar="FILE",
        help="write a page that opens offline; with several horizons, put {n} in the name",
    )


# Each of the next flags sets the option of a question that has its name. One that is not given is
# None, which leaves the default to the question.


def add_adversary(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--adversary", choices=ADVERSARIES, type=str.lower, help="(default: adaptive)"
    )


def add_randomized(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-randomized",
        "--deterministic",
        dest="randomized",
        action="store_false",
        default=None,
        help="a learner with no coin",
    )


def add_realizable(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--realizable",
        action="store_true",
        default=None,
        help="only data that some hypothesis labels without error",
    )


def add_regret(parser: ArgumentParser) -> None:
    parser.add_argument("--regret", metavar="NOTION", help=f"another regret: {SPELLINGS}")


def add_epsilon(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument("--epsilon", required=required, help="the risk to stay within, such as 1/4")


def options(args: Namespace, questions: Iterable[type[Question]]) -> dict[str, Any]:
    """The options of these questions that the flags move from their defaults."""
    fields: list[dataclasses.Field[object]] = []
    for question in questions:
        fields += question.option_fields()
    given = vars(args)
    return {
        field.name: given[field.name]
        for field in fields
        if given.get(field.name) not in (None, field.default)
    }


def add_tolerance(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--tol", help="the largest width of an interval")
    either.add_argument(
        "--exact",
        dest="tol",
        action="store_const",
        const="0",
        help="demand a fraction or an algebraic number; the same as --tol 0",
    )


def add_limits(parser: ArgumentParser, by_default: bool = True) -> None:
    """Without `by_default`, a job has only the limits that the user gives."""
    seconds, size = (TIME_LIMIT, MEMORY_LIMIT) if by_default else (None, None)
    parser.add_argument(
        "--time-limit",
        type=amounts.seconds,
        default=seconds,
        metavar="TIME",
        help=f"for each job, such as 90, 10m, 2h or none (default: {_or_none(seconds)})",
    )
    parser.add_argument(
        "--memory-limit",
        type=amounts.size,
        default=size,
        metavar="SIZE",
        help=f"such as 500MB, 8GB or none (default: {_or_none(size)})",
    )


def add_progress(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="a progress bar (default: at a terminal)",
    )


def _or_none(limit: float | None) -> str:
    return "none" if limit is None else f"{limit:g}"


class LimitKeywords(TypedDict):
    time_limit: float | None
    memory_limit: float | None
    progress: bool


def limits(args: Namespace) -> LimitKeywords:
    progress = args.progress
    if progress is None:
        progress = sys.stderr is not None and sys.stderr.isatty()
    return {"time_limit": args.time_limit, "memory_limit": args.memory_limit, "progress": progress}


def checked_limits(args: Namespace) -> Limits:
    return Limits.read(**limits(args))
