"""Makes docs/values.md and docs/values.csv.

Each entry is solved again and its certificate is checked, as far as the limits allow. The rows that
are in the CSV already are kept, so a run with short limits loses nothing. A new result must agree
with the kept one, and replaces it only if it was verified.
"""

import argparse
import csv
import functools
import itertools
import math
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, as_completed
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import minimax as mm
from minimax.base.writing import write_text
from minimax.export.records import COLUMNS, Record
from minimax.export.results import csv_lines
from minimax.problems.names import by_name
from minimax.routes import QUESTIONS

DOCS = Path(__file__).parent.parent / "docs"
MEMORY = 8e9  # bytes for an entry
MARK = "✓"


class Series(NamedTuple):
    """One column of one table."""

    table: str
    column: str
    game: str  # a catalogue name, in which {m} stands for 2n
    exact: tuple  # horizons that are solved with no tolerance, in rising order
    rough: tuple = ()  # horizons that are solved to `tol`
    tol: float | tuple = 1e-6  # per round: one for all of `rough`, or one for each
    kind: str = "seq"
    adversary: str = "adaptive"
    regret: object = None  # as for `seq_value`
    ends: bool = False  # whether to show both ends, since the intervals are wide

    def name(self, n):
        return self.game.format(m=2 * n)

    def options(self):
        options = {}
        if self.kind == "seq":
            options["adversary"] = self.adversary
        if self.regret is not None:
            options["regret"] = self.regret
        return options

    def place(self, n):
        """What identifies an entry's row, which is known without solving."""
        question = QUESTIONS[self.kind].ask(by_name(self.name(n)), n, **self.options())
        return place_of(Record.asked(self.name(n), question).row())

    def solve(self, n, **limits):
        solver = getattr(mm, f"{self.kind}_value")
        tol = self.tol if n in self.rough else 0
        if isinstance(tol, tuple):
            tol = tol[self.rough.index(n)]
        return solver(by_name(self.name(n)), n, tol=tol, **self.options(), **limits)


def place_of(row):
    return row["problem"], row["kind"], row["options"] or "", int(row["n"])


def feedback(table, game, stochastic, oblivious, adaptive, exact):
    small = tuple(range(1, exact + 1))
    yield Series(table, "stochastic", game, (), (*small, *stochastic), 1e-7, adversary="stochastic")
    yield Series(table, "oblivious", game, small, oblivious, 1e-9, adversary="oblivious")
    yield Series(table, "adaptive", game, small, adaptive, 1e-9)


def long_horizons(column, game, tols, **options):
    """`tols` maps each horizon to its tolerance."""
    rough, tol = tuple(tols), tuple(tols.values())
    exact = (1, 2, 3, 4) if "regret" in options else ()  # the others are in the tables above
    return Series("Long horizons", column, game, exact, rough, tol, ends=True, **options)


PSEUDO = {"regret": mm.regrets.pseudo()}
EXPERTS = {
    2: (20, 50, 100, 200, 500, 1000, 10_000, 100_000, 500_000),
    3: (20, 50, 100, 200, 500, 1000, 10_000, 30_000),
    4: (20, 50, 100, 200, 500, 1000, 3000),
    5: (20, 50, 100, 200, 500),
    6: (20, 50, 100, 200),
    7: (20, 30),
    8: (20, 30),
}
SERIES = [
    *(
        Series("Experts", str(k), f"experts:{k}", (1, 2, 3, 5, 10), far)
        for k, far in EXPERTS.items()
    ),
    *feedback("Two-armed bandit", "bandit:2", (7, 8, 10, 20, 40, 60), (7, 8), (7, 8), 6),
    *feedback("Three-armed bandit", "bandit:3", (5, 10, 20, 30), (5,), (5,), 4),
    *feedback("Apple tasting", "apple_tasting", (8, 9, 10, 100, 200, 500), (8, 9, 10), (8, 9), 7),
    long_horizons("2 arms, oblivious", "bandit:2", {20: 0.012, 50: 0.0094}, adversary="oblivious"),
    long_horizons(
        "2 arms, pseudo", "bandit:2", {10: 1e-4, 20: 1e-4, 50: 6.5e-5, 200: 1.65e-4}, **PSEUDO
    ),
    long_horizons("2 arms, adaptive", "bandit:2", {12: 0.00275, 20: 0.00745}),
    long_horizons("3 arms, pseudo", "bandit:3", {10: 0.00226}, **PSEUDO),
    long_horizons("apple tasting, pseudo", "apple_tasting", {10: 1e-4, 50: 8.9e-5}, **PSEUDO),
    Series("One bit, exactly", "V^iid", "prediction", tuple(range(1, 13)), kind="iid"),
    Series(
        "No free lunch",
        "all functions on 2n points",
        "all_functions:{m}",
        (1, 2, 3, 5, 10, 30, 100, 400),
        kind="iid",
    ),
    Series(
        "Minimax KL risk",
        "2 symbols",
        "log_loss:2",
        (),
        (1, 2, 3, 5, 10, 20, 100, 300, 1000),
        1e-8,
        "iid",
    ),
    Series("Minimax KL risk", "3 symbols", "log_loss:3", (), (1, 2, 3, 5, 10, 20), 1e-6, "iid"),
]
HEAD = f"""# Proved values

`make tables` writes this page and [values.csv](values.csv), with at most ten minutes and 8 GB for
an entry. The CSV has each interval's ends as fractions, per round for the online games. Here an
online entry is the **total** regret R(n) = n V^seq, and the last three tables give V^iid.

A formula is exact. A decimal is within one unit of its last place of the true value. An empty cell
was not computed. [Long horizons](bandits.md) have wider intervals, so both ends are shown.

{MARK} marks an entry whose certificate `verify` has checked, as does the CSV's column `verified`.
The others rest on the solver's own [exact arithmetic or rounding bound](proofs.md): solving and
checking did not fit the limits of the run that set the marks, which may be shorter than ten
minutes. `python -m benchmarks.tables --help` shows how to run a part, or to resume.
"""


def compute(series, done, seconds, check_seconds, published=()):
    """New rows for the horizons that are not `done`. What passes a limit is not tried higher up."""
    rows = []
    for horizons in (series.exact, series.rough):
        checking = check_seconds > 0
        for n in (n for n in horizons if series.place(n) not in done):
            if not checking and series.place(n) in published:
                continue  # only a verified row could replace it
            try:
                solution = series.solve(n, time_limit=seconds, memory_limit=MEMORY)
            except mm.LimitError as error:
                print(*series.place(n), "not solved:", error, flush=True)
                break
            checking = checking and verified(solution, check_seconds)
            row = Record.of(series.name(n), solution).row()
            rows.append(row | {"verified": "yes" if checking else "no"})
            print(*series.place(n), "verified:", rows[-1]["verified"], flush=True)
    return rows


def verified(solution, seconds):
    """Whether the check fits the limits. A check that fails stops the run."""
    try:
        mm.verify(solution, time_limit=seconds, memory_limit=MEMORY)
    except mm.LimitError:
        return False
    return True


def read(folder):
    """The published rows, by place."""
    path = folder / "values.csv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {place_of(row): row for row in csv.DictReader(lines)}


def merge(rows, new):
    """Take in a new row. A mark always belongs to the very interval that was checked."""
    kept = rows.setdefault(place_of(new), new)
    lower = max(Fraction(row["lower"]) for row in (kept, new))
    upper = min(Fraction(row["upper"]) for row in (kept, new))
    if lower > upper:
        raise SystemExit(f"The new interval for {place_of(new)} does not meet the published one.")
    if new["verified"] == "yes":
        rows[place_of(new)] = new


def write(rows, folder):
    results = {
        (series, n): rows[place]
        for series in SERIES
        for n in (*series.exact, *series.rough)
        if (place := series.place(n)) in rows
    }
    text = csv_lines(
        results.values(), [*COLUMNS, "algebraic", "polynomial", "verified"], header=True
    )
    write_text(folder / "values.csv", text)
    write_text(folder / "values.md", page(results))


def cell(row, ends=False):
    if row["verified"] == "yes":
        return f"{number(row, ends)} {MARK}"
    return number(row, ends)


def number(row, ends):
    if row.get("polynomial"):
        return algebraic(row)
    scale = int(row["n"]) if row["kind"] == "seq" else 1
    lower, upper = Fraction(row["lower"]) * scale, Fraction(row["upper"]) * scale
    if lower == upper and len(str(lower)) <= 15:
        return str(lower)
    if ends and lower < upper:
        return f"[{math.floor(lower * 10**4) / 10**4:.4f}, {math.ceil(upper * 10**4) / 10**4:.4f}]"
    places = max(d for d in range(10) if (upper - lower) * 10**d <= 1)
    return f"{float((lower + upper) / 2):.{places}f}"


def algebraic(row):
    """A square root, or else digits and the polynomial."""
    polynomial = tuple(map(int, row["polynomial"].strip("()").split(",")))
    value = mm.Algebraic(polynomial, Fraction(row["lower"]), Fraction(row["upper"]))
    if value.degree == 2:
        return str(value)
    powers = ["", " v", *(f" v<sup>{power}</sup>" for power in range(2, len(polynomial)))]
    terms = " + ".join(f"{c}{power}" for c, power in reversed(list(zip(polynomial, powers))))
    return f"{float(value):.12f}, a root of {terms.replace('+ -', '− ')}"


def page(results):
    lines = [HEAD]
    for table, group in itertools.groupby(SERIES, lambda series: series.table):
        columns = list(group)
        lines += [
            f"## {table}",
            "",
            "| n | " + " | ".join(series.column for series in columns) + " |",
        ]
        lines.append("|--:" * (len(columns) + 1) + "|")
        for n in sorted({n for series, n in results if series in columns}):
            cells = (
                cell(results[series, n], series.ends) if (series, n) in results else ""
                for series in columns
            )
            lines.append(f"| {n:,} | " + " | ".join(cells) + " |")
        lines.append("")
    return "\n".join(lines)


def arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tables", description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="to solve an entry")
    parser.add_argument("--check-seconds", type=float, help="to verify it: by default the same")
    parser.add_argument("--only", default="", metavar="TEXT", help="in 'table, column'")
    parser.add_argument("--resume", action="store_true", help="skip what is verified already")
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    if given.check_seconds is None:
        given.check_seconds = given.seconds
    return given


def main():
    given = arguments()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    rows = read(DOCS)
    done = {place for place, row in rows.items() if given.resume and row["verified"] == "yes"}
    work = functools.partial(
        compute,
        done=done,
        seconds=given.seconds,
        check_seconds=given.check_seconds,
        published=set(rows) if given.resume else (),
    )
    chosen = [series for series in SERIES if given.only in f"{series.table}, {series.column}"]
    with ProcessPoolExecutor(given.jobs, multiprocessing.get_context("spawn")) as pool:
        try:
            for future in as_completed([pool.submit(work, series) for series in chosen]):
                for row in future.result():
                    merge(rows, row)
                write(rows, DOCS)  # after each series, so that an interruption loses little
        finally:
            pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
