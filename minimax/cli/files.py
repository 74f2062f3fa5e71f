"""The files that the command writes. What is wrong with them is found before the work starts."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import minimax as mm
from minimax.base.errors import InputError, MinimaxError
from minimax.base.extras import optional
from minimax.base.writing import replacing, writable_target
from minimax.cli.messages import run_all
from minimax.core.decisions.counts import Horizon, in_order
from minimax.export.records import Record
from minimax.export.results import read_digits
from minimax.export.scales import SCALES
from minimax.tables.read import file_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_READ = ("problem", "feedback", "loss", "distributions", "likelihood", "certificate")
_WRITTEN_FOR_EACH_N = ("save", "efg", "html")
_WRITTEN_ONCE = ("output", "csv", "latex", "plot", "strategies")
# For a subcommand that has none of the flags of `add_exports`.
NO_EXPORTS = dict.fromkeys(["csv", "latex", "wide", "digits", "plot"]) | {"scale": "per_round"}
_INCHES = (6.4, 4.4)
_DOTS_PER_INCH = 150


def add_save(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--save",
        metavar="FILE",
        help="write a certificate; with several horizons, put {n} in the name",
    )


def add_exports(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("tables and pictures")
    group.add_argument("--csv", metavar="FILE", help="also write the results as CSV")
    group.add_argument("--latex", metavar="FILE", help="also write the results as a LaTeX table")
    group.add_argument(
        "--wide", action="store_true", help="in LaTeX, a line for each n and a column for each game"
    )
    group.add_argument(
        "--digits",
        type=int,
        metavar="D",
        help="in LaTeX, each value as one number, with up to D proved decimals",
    )
    group.add_argument(
        "--plot", metavar="FILE", help="also draw the values against n or, for one n, the strategy"
    )
    group.add_argument(
        "--scale",
        choices=SCALES,
        type=lambda text: text.lower().replace("-", "_"),
        default="per_round",
        help="the value V as it is (the default), n V, or sqrt(n) V",
    )


def for_horizon(pattern: str, n: Horizon) -> str:
    return pattern.replace("{n}", "x".join(map(str, in_order(n))))


def _page_of_sample(path: str) -> str:
    """Where ``compare`` puts the page of V^iid, since the given name is for that of V^seq."""
    stem, suffix = os.path.splitext(path)
    return f"{stem}-iid{suffix}"


def write_page(args: Namespace, solution: mm.Solution) -> None:
    if args.html:
        path = for_horizon(args.html, solution.n)
        is_second = vars(args).get("two_pages") and solution.kind == "iid"
        mm.to_html(solution, _page_of_sample(path) if is_second else path)


def check(args: Namespace, horizons: Sequence[Horizon]) -> None:
    """Refuse a file that cannot be written, or that the command also reads or writes."""
    taken = set(map(_identity, _inputs(args)))
    for flag, path in _outputs(args, horizons):
        identity = _identity(writable_target(path))
        if identity in taken:
            raise InputError(
                f"--{flag} would overwrite {path}, which this command also uses. "
                "Choose another name."
            )
        taken.add(identity)


def check_exports(args: Namespace) -> None:
    if (args.wide or args.digits is not None) and not args.latex:
        raise InputError("--wide and --digits shape the LaTeX table. Name its file with --latex.")
    read_digits(args.digits)
    if args.plot:
        canvas = optional("matplotlib.figure", "plot").Figure().canvas
        if _picture_type(args.plot) not in canvas.get_supported_filetypes():
            raise InputError(
                f"--plot is {args.plot}, but its name must end in a picture's type, "
                "such as .png, .pdf or .svg."
            )


def _inputs(args: Namespace) -> Iterator[str | os.PathLike[str]]:
    for name in _READ:
        given = vars(args).get(name) or []
        for text in [given] if isinstance(given, str) else given:
            if os.path.exists(file_of(text)):
                yield file_of(text)


def _outputs(args: Namespace, horizons: Sequence[Horizon]) -> Iterator[tuple[str, str]]:
    """Each file that will be written, with the flag that names it."""
    given = vars(args)
    for flag in filter(given.get, _WRITTEN_FOR_EACH_N):
        if len(horizons) > 1 and "{n}" not in given[flag]:
            raise InputError(
                f"--{flag} writes one file for each n. Give one n, or put {{n}} in the file's name."
            )
        for n in horizons:
            yield flag, for_horizon(given[flag], n)
            if flag == "html" and given.get("two_pages"):
                yield flag, _page_of_sample(for_horizon(given[flag], n))
    for flag in filter(given.get, _WRITTEN_ONCE):
        yield flag, given[flag]


def _identity(path: str | os.PathLike[str]) -> Hashable:
    """What two names of one file share, even on a disk that ignores the case of letters."""
    if os.path.exists(path):
        status = os.stat(path)
        return status.st_dev, status.st_ino
    return os.path.normcase(path)


def write_exports(
    args: Namespace, records: Sequence[Record], draw: Callable[[Axes], object] | None = None
) -> None:
    """Write each table and picture that was asked for. With no result, the old files stay.

    Unless `draw` is given, the picture has the values against n.
    """

    def against_n(ax: Axes) -> None:
        mm.plots.values(records, scale=args.scale, ax=ax)

    def table() -> None:
        if args.csv:
            mm.to_csv(records, args.csv, scale=args.scale)

    def latex() -> None:
        if args.latex:
            mm.to_latex(records, args.latex, scale=args.scale, wide=args.wide, digits=args.digits)

    def picture() -> None:
        if args.plot and any(record.bounds for record in records):
            _write_picture(args.plot, draw or against_n)

    if records:
        run_all(table, latex, picture)


def _picture_type(path: str) -> str:
    return Path(path).suffix.removeprefix(".").lower()


def _write_picture(path: str, draw: Callable[[Axes], object]) -> None:
    figure = optional("matplotlib.figure", "plot").Figure(figsize=_INCHES, layout="constrained")
    draw(figure.add_subplot())
    try:
        with replacing(path) as stream:
            figure.savefig(stream, format=_picture_type(path), dpi=_DOTS_PER_INCH)
    except (MinimaxError, MemoryError):
        raise
    except Exception as error:  # each back end has its own errors, such as for a missing TeX
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(f"Cannot draw {path}: {reason}. Try another type of picture.") from error
