"""The subcommands. A new one is a file in this folder and a line in `COMMANDS`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Protocol

from minimax.cli.commands import (
    classify,
    compare,
    dimensions,
    geometric,
    iid,
    measures,
    pac,
    problems,
    risk,
    sample_complexity,
    score,
    seq,
    solve,
    sweep,
    verify,
)
from minimax.cli.messages import Status


class Command(Protocol):
    """What the file of a subcommand defines."""

    SUMMARY: str  # its line in ``minimax --help``

    def declare(self, parser: ArgumentParser) -> None:
        """Add its arguments and flags."""

    def run(self, args: Namespace) -> Status:
        """Do the work. An error is raised, and reported by the caller."""


COMMANDS: dict[str, Command] = {
    "solve": solve,
    "compare": compare,
    "seq": seq,
    "geometric": geometric,
    "iid": iid,
    "pac": pac,
    "risk": risk,
    "score": score,
    "sample-complexity": sample_complexity,
    "dimensions": dimensions,
    "measures": measures,
    "classify": classify,
    "sweep": sweep,
    "verify": verify,
    "problems": problems,
}
