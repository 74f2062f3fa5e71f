"""Random tables in the forms in which people keep them.

Each must give the clean game, or a refusal whose own advice then gives it. One that is plain to a
person must not be refused, and no advice may lead to a dead end.
"""

import ast
import csv
import io
import random
import re

import openpyxl
import pandas as pd
import pytest

import minimax as mm

PLAIN_LABELS = [
    *("P1", "P 2", "Plan 3", "Summer", "Île", "Größe", "a:b", "Allot", "Low (dry)", "x (1", "#4"),
    *("Big, new", 'The "safe" one', "semi;colon", "-5 °C", "Meander", "it's", "Bake 10", "NA"),
]
# Each of these is asked about if its numbers happen to agree, and the last ones in any case.
AWKWARD_LABELS = ["Average", "Best", "All", "all", "Weight training", "P", "Mean", "Savage"]
OPTION = re.compile(r"""(\w+)=(True|'(?:[^'\\]|\\.)*'|"[^"]*")""")


class Table:
    """A random game, and a grid of its cells that the functions below dress."""

    def __init__(self, draw, labels):
        self.draw = draw
        height, width = draw.randint(2, 8), draw.randint(2, 4)
        self.down, self.across = draw.sample(labels, height), draw.sample(labels, width)
        unit = draw.choice([1, 50, 1250])
        self.entries = [[unit * draw.randint(-3, 9) for _ in range(width)] for _ in range(height)]
        self.corner = draw.choice(["", "Plan", "Way"])
        self.added_rows, self.added_columns, self.above, self.units, self.below = [], [], [], [], []

    def game(self):
        return mm.Problem(self.entries, decisions=self.down, outcomes=self.across, gains=True)

    def cells(self, write):
        def shown(row):
            return [x if isinstance(x, str) else write(x) for x in row]

        rows = [
            [self.corner, *self.across],
            *([str(x), *row] for x, row in zip(self.down, self.entries)),
        ]
        for column in self.added_columns:
            rows = [[*row, cell] for row, cell in zip(rows, column)]
        rows = [*self.above, rows[0], *self.units, *rows[1:], *self.added_rows, *self.below]
        width = 1 + len(self.across) + len(self.added_columns)
        return [shown(row) + [""] * (width - len(row)) for row in rows]


def title(table):
    table.above[:0] = [
        [table.draw.choice(["Table 2", "Plans, by weather", "Results for 2024"])],
        [],
    ]


def spanning(table):
    table.above.append(["", "Weather"])


def units(table):
    table.units = [["", *["(t)"] * len(table.across)]]


def footnote(table):
    table.below += table.draw.choice([[["Source: a survey, 2024"]], [[], ["Rounded"]]])


def total_row(table):
    table.added_rows.append(["Total", *map(sum, zip(*table.entries))])


def maximin(table):
    table.added_columns.append(["Maximin", *map(min, table.entries)])


def probabilities(table):
    table.added_rows.append(["Probability", "70%", "30%", *["0%"] * (len(table.across) - 2)])


def notes(table):
    table.added_columns.append(["Notes", "see page 2", *[""] * (len(table.down) - 1)])


def stale_total(table):
    table.added_rows.append(["Sum", *(sum(x) + 7 for x in zip(*table.entries))])


def hurwicz(table):
    table.added_columns.append(["Hurwicz", *(min(x) + max(x) for x in table.entries)])


def best(table):
    table.added_rows.append(["Highest", *map(max, zip(*table.entries))])


def advice(table):
    table.added_columns.append(
        ["Advice", *table.draw.choices(["safe", "risky"], k=len(table.down))]
    )


def unfinished(table):
    table.added_rows.append(["Build a very large plant"])


def real_average(table):
    table.entries[0] = [(len(table.down) - 1) * x for x in table.entries[0]]
    table.entries[1:] = [[(len(table.down) - 1) * x for x in row] for row in table.entries[1:]]
    table.entries[0] = [sum(x) // len(x) for x in zip(*table.entries[1:])]
    table.down[0] = "Average"


def quantities(table):
    table.down = table.draw.sample(range(10, 99), len(table.down))


def inputs_below(table):
    table.below += [[], ["Optimism", 6]]


def second_table(table):
    rows = [[name, *(x + 1 for x in row)] for name, row in zip(table.down, table.entries)]
    table.below += [[], ["Last year"], ["Way", *table.across], *rows]


PLAIN = [title, spanning, units, total_row, maximin, probabilities, notes, footnote]
DOUBTFUL = [stale_total, hurwicz, best, advice, unfinished, inputs_below, second_table]
NUMBERS = {
    "plain": str,
    "dollars": lambda x: f"(${-x:,})" if x < 0 else f"${x:,}",
    "cents": lambda x: f"{x:,.2f}",
    "euros": lambda x: f"{x:,.2f} €".translate(str.maketrans(",.", ".,")),
    "points": lambda x: f"{x:,}".replace(",", "."),  # which is in doubt
}


def as_text(draw, rows, path, marks):
    stream = io.StringIO()
    end, separator = draw.choice(["\n", "\r\n", "\r"]), draw.choice(marks)
    csv.writer(stream, delimiter=separator, lineterminator=end).writerows(rows)
    encoding = draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    path.write_bytes(stream.getvalue().encode(encoding))
    return path


def as_markdown(draw, rows, path, marks):
    lines = ["| " + " | ".join(row) + " |" if any(row) else "" for row in rows]
    lines.insert(1, "|---" * len(rows[0]) + "|")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def as_workbook(draw, rows, path, marks):
    book, left = openpyxl.Workbook(), [None] * draw.randint(0, 2)
    for row in [[]] * draw.randint(0, 2) + rows:
        book.active.append(left + [int(x) if re.fullmatch(r"-?\d+", x) else x or None for x in row])
    book.save(path)
    return path


def as_frame(draw, rows, path, marks):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return pd.read_csv(io.StringIO(stream.getvalue()), dtype=str, keep_default_na=False)


def games(source, options):
    """The game, or the games that the advice of each refusal leads to."""
    try:
        return [mm.read_table(source, gains=True, **options)]
    except mm.InputError as error:
        _, say, readings = str(error).rpartition(" Say ")
        assert say, f"{options} lead to a dead end: {error}"
    found = []
    for reading in readings.split(", or "):
        advised = {name: ast.literal_eval(value) for name, value in OPTION.findall(reading)}
        found += games(source, options | advised)
    return found


def dressed(seed, write, path, doubtful):
    draw = random.Random(seed)
    is_awkward = doubtful and draw.random() < 0.3
    table = Table(draw, PLAIN_LABELS)
    dresses = [dress for dress in PLAIN if draw.random() < 0.3]
    if is_awkward:
        draw.choice([table.down, table.across])[-1] = draw.choice(AWKWARD_LABELS)
        dresses = [x for x in dresses if x not in (total_row, maximin)]
    elif doubtful:
        extra = draw.choice([*DOUBTFUL, real_average, quantities])
        dresses = [extra, *dresses] if extra in (real_average, unfinished) else [*dresses, extra]
    for dress in dresses:
        dress(table)
    number = NUMBERS[draw.choice(list(NUMBERS)[: 4 + (doubtful and write is not as_frame)])]
    rows = table.cells(number)
    marks = ";\t|" if number is NUMBERS["points"] else ",;\t|"  # nobody writes 1.200,3.400
    return table.game(), write(draw, rows, path, marks)


FORMATS = pytest.mark.parametrize(
    ("write", "count"),
    [(as_text, 150), (as_markdown, 30), (as_workbook, 15), (as_frame, 30)],
    ids=["text", "markdown", "workbook", "frame"],
)


@FORMATS
def test_a_plain_table_reads_with_no_option(write, count, tmp_path):
    for seed in range(count):
        game, source = dressed(seed, write, tmp_path / "table", doubtful=False)
        assert mm.read_table(source, gains=True) == game, seed


@FORMATS
def test_a_refusals_own_advice_gives_the_game(write, count, tmp_path):
    for seed in range(count):
        game, source = dressed(seed, write, tmp_path / "table", doubtful=True)
        assert game in games(source, {}), seed


@pytest.mark.parametrize(
    ("content", "loss"),
    [
        pytest.param("0,1,2\n5,3,4\n2,6,4", [[5, 3, 4], [2, 6, 4]], id="header of pandas"),
        pytest.param("0,5,3\n1,2,6\n2,1,1", [[5, 3], [2, 6], [1, 1]], id="index of pandas"),
        pytest.param("0,10,20\n10,5,3\n20,2,6", [[5, 3], [2, 6]], id="a zero in the corner"),
        pytest.param('"dry","wet"\n"x",5,3\n"y",2,6', [[5, 3], [2, 6]], id="R"),
        pytest.param("dry,wet,way\n5,3,x\n2,6,y", [[5, 3], [2, 6]], id="labels last"),
        pytest.param("ant,5,3\nbee,2,6", [[5, 3], [2, 6]], id="row labels"),
        pytest.param("Action,5,3\nInaction,2,6", [[5, 3], [2, 6]], id="a row named like an axis"),
        pytest.param("Plan,5,3\nx,1,5", [[1, 5]], id="a diagonal by chance"),
        pytest.param(",order,dry\n0,10,5\n1,20,2", [[5], [2]], id="labels beside an index"),
        pytest.param("way,dry,wet\nx,ruin,ruin\ny,2,6", [[2, 6]], id="a first row of words"),
        pytest.param("1 200,3 400\n5 600,7 800", [[1200, 3400], [5600, 7800]], id="separator"),
        pytest.param(
            "w,a,b,,w,a,b\nx,5,3,,x,0,0\ny,2,6,,y,1,1", [[5, 3], [2, 6]], id="side by side"
        ),
    ],
)
def test_a_doubt_is_raised_and_its_advice_works(content, loss, save):
    with pytest.raises(mm.InputError, match=" Say "):
        mm.read_table(save(content))
    assert mm.Problem(loss, gains=True).loss in [game.loss for game in games(save(content), {})]


def test_one_refusal_settles_two_doubts(save):
    path = save("Stock,dry,wet,Verdict\n10,5,3,safe\n20,2,6,risky")
    with pytest.raises(mm.InputError, match=r"'Verdict'.* Say labels='both' columns='dry,wet' if"):
        mm.read_table(path)
    assert mm.read_table(path, columns="dry,wet").decisions == (10, 20)
