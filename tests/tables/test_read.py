import contextlib
import io
import logging
import os
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax as mm
from minimax.tables.options import Options
from minimax.tables.others import read_class, read_distributions

LOSS = [[0, F(1, 2)], [F(-3, 2), 2]]
LABELLED = mm.Problem(LOSS, decisions=["à pied", "bus"], outcomes=["sec", "été"])
CLEAN = "decision,sec,été\nà pied,0,0.5\nbus,-1.5,2\n"
FRAME = pd.DataFrame(
    np.array(LOSS, dtype=float), index=LABELLED.decisions, columns=LABELLED.outcomes
)


def savetxt(**options):
    np.savetxt(stream := io.StringIO(), FRAME.to_numpy(), **options)
    return stream.getvalue()


FORMS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Losses, by weather\n\n" + CLEAN,
    "padded title and empty rows": "My table,,\n,,\n" + CLEAN.replace("\n", "\n,,\n"),
    "margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "quoted": '"","sec","été"\n"à pied","0","0,5"\n"bus","-1,5","2"',
    "spellings": "d\\z, sec, été\nà pied, +0, 1/2\nbus, −15e-1, 2.\n",
    "runs of spaces": 'The losses\n          sec   été\n"à pied"    0   0.5\nbus      -1.5     2\n',
    "pandas": FRAME.to_csv(),
    "old mac in windows-1252": CLEAN.replace("\n", "\r").encode("cp1252"),
    "markdown": "# Trips\n\n||sec|été|\n|:-|--:|--:|\n| **à pied** | 0 | 0.5 |\n| bus | -1.5 | 2 |",
    "fenced": "```csv\n" + CLEAN + "```\n",
    "footnotes": CLEAN + ",,\nSource: a survey of 2024,,\nRounded,,\n",
    "comment below": CLEAN + "# made by hand, in 2024\n",
    "title outside the margin": "Trips,,,\n" + "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "a header above the header": ",Weather,\n" + CLEAN,
    "a repeated header above the header": ",Weather,Weather\n" + CLEAN,
    "units": CLEAN.replace("été\n", "été\n,hours,hours\n"),
    "two spanning lines": ",States,\n,Weather,\n" + CLEAN,
    "a title with a number": "Losses, 2024\nMade on,2024-01-02\n" + CLEAN,
    "a source with a year": CLEAN + "Source: Smith, 2024\n",
    "prose after markdown": "||sec|été|\n|-|-|-|\n|à pied|0|0.5|\n|bus|-1.5|2|\n\nSee 3, 4 and 5.",
    "a marked footnote": CLEAN + "* rounded\n",
    "printed by pandas": FRAME.rename(index={"à pied": '"à pied"'}).to_string(),
    "numbered rows": FRAME.reset_index().to_csv(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_one(form, save):
    assert mm.read_table(save(FORMS[form])) == LABELLED


@pytest.mark.parametrize(
    "content",
    [
        savetxt(),
        savetxt(delimiter=","),
        savetxt(header="losses of a small game"),
        savetxt(header="a comment", fmt="%g").replace("a comment", "three word comment"),
        "0,,0.5\n-1.5,,2",
        "0;0,5\n-1,5;2",
        "Title\n0,.5\n-1.5,2",
        "0 0,5\n-1,5 2\n",
    ],
    ids=["numpy", "commas", "comment", "short comment", "gap", "semicolons", "title", "spaces"],
)
def test_numbers_only(content, save):
    assert mm.read_table(save(content)) == mm.Problem(LOSS)


def test_one_row_and_one_column(save):
    assert mm.read_table(save("1,2,3\n")).loss == ((1, 2, 3),)
    assert mm.read_table(save("1\n2\n")).loss == ((1,), (2,))
    assert mm.read_table(save(",z\na,1\nb,2\n")).decisions == ("a", "b")


@pytest.mark.parametrize(
    ("content", "loss"),
    [
        pytest.param(",0,1\n0,5,3\n1,2,6", [[5, 3], [2, 6]], id="pandas"),
        pytest.param(",dry,wet\n20,5,3\n10,2,6", [[5, 3], [2, 6]], id="an empty corner"),
        pytest.param("Order,1,2\n1,5,3\n2,2,6", [[5, 3], [2, 6]], id="both edges rise"),
        pytest.param("0,1\n5,3\n2,6", [[0, 1], [5, 3], [2, 6]], id="two columns"),
        pytest.param("0,1,2\n1,0,1\n2,1,0", [[0, 1, 2], [1, 0, 1], [2, 1, 0]], id="distances"),
        pytest.param("Ant,1,3\nBee,2,1.0", [[1, 3], [2, 1]], id="match-ups by row"),
        pytest.param("Ant,Bee\n1,3\n2,1", [[1, 3], [2, 1]], id="match-ups by column"),
        pytest.param(",dry,wet\n$5,100,3\n$6,2,6", [[100, 3], [2, 6]], id="prices as labels"),
        pytest.param("s1,s2\n5,3\n2,6", [[5, 3], [2, 6]], id="a series"),
        pytest.param("A,5,3\nB,2,6", [[5, 3], [2, 6]], id="the alphabet"),
        pytest.param("dry,wet\n5,3\n5,6", [[5, 3], [5, 6]], id="labels do not repeat"),
        pytest.param("# dry wet\n5 3\n2 6", [[5, 3], [2, 6]], id="a header from numpy"),
        pytest.param("way dry wet\nx 1,5 2\ny 3 0,5", [[1.5, 2], [3, 0.5]], id="decimal commas"),
        pytest.param("way,dry\nplan 1,5\nplan 2,3", [[5], [3]], id="spaces in labels"),
    ],
)
def test_labels_that_leave_no_doubt(content, loss, save):
    assert mm.read_table(save(content)).loss == mm.Problem(loss).loss


FLAWS = {
    "empty cell": (CLEAN.replace("0.5", ""), "C2 in row 'à pied', column 'été' is empty"),
    **{
        date: (CLEAN.replace("0.5", date), "column 'été'.*looks like a date")
        for date in ("2-Jan", "01/02/2026", "2026-01-02", "01. Feb")
    },
    "nan": (CLEAN.replace("-1.5", "NaN"), "row 'bus', column 'sec'.*not a finite number"),
    "a row of errors": (CLEAN + "taxi,#REF!,#REF!\n", "B4 .* is '#REF!', a spreadsheet's error"),
    "huge": (CLEAN.replace("0.5", "1e999999999"), "column 'été'.*digits"),
    "short row": (CLEAN.replace(",2\n", "\n"), "ragged.*'bus'"),
    "unquoted thousands": ("way,dry,wet\nx,9,1,200\ny,8,1,500", "ragged.*separator.$"),
    "unquoted money": ("A,$9,$1,200\nB,$8,$1,500", r"line 1: a comma splits \$1,200"),
    "unquoted decimals": ("way,dry,wet\nA,1,5,2,5\nB,3,5,4,5", "ragged"),
    "spaces in thousands": ("way dry wet\nA 1 500 2 500\nB 3 500 4 500", "ragged"),
    "repeated label": (CLEAN.replace("bus", "à pied"), "repeats the label"),
    "empty corner": (",0.5\n1,0\n", "empty first cell"),
    "a title over numbers": ("Decision table\n0 3\n1 0", "could be labels or entries"),
    "a letter for a zero": ("O,3\n1,0\n2,1", "could be labels or entries"),
    "a typo in the first row": ("ant,5,x\nbee,1,2\ncow,3,4", "could be labels or entries"),
    "a typo in the first column": ("dry,wet\n0,3\nO,1\n2,2", "could be labels or entries"),
    "two marks": (";a;b\nx;1,5;0\ny;1.5;0\n", "one mark throughout"),
    "a word among numbers": ("1,2\nx,4\n", "row 1, column 0"),
    "another separator first": ("0;1\n1,0\n2,3\n", "line 1"),
    "another separator after a label": ("a;0;1\nb,1,0\nc,2,3\n", "line 1"),
    "another separator last": ("0,1\n1,0\n\n2;3\n", "line 4"),
    "another separator apart": (CLEAN + "\ntaxi;2;2\n", "'taxi;2;2' on line 5"),
    "a numbered row": (",a,b\n#1,0,1\n#2,1,0\n#3,,2\n", "row '#3', column 'a' is empty"),
    "an empty numbered row": (",a,b\n#1,0,1\n#2,1,0\n#3,,\n", "row '#3'.*B4 is empty"),
    "open quote": (',a,b\n"x,0,1\n"y,1,0\nz,2,2\n', "line 2: a quote opens before 'x,0,1'"),
    "last quote": (',a,b\nx,0,1\ny,1,0\n"z,2,2\n', "line 4"),
    "units in cells": (",a,b\nx,0,5 kg\ny,1,7 kg\n", "column 'b'.*C2 is '5 kg'"),
    "empty": ("", "empty"),
    "labels alone": (",a,b\n", "no entries"),
    "binary": (b"PK\x03\x04\x00\x00\x81", "not text"),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_what_is_wrong_is_named(flaw, save):
    content, cause = FLAWS[flaw]
    with pytest.raises(mm.InputError, match=cause):
        mm.read_table(save(content))


def test_an_encoding_can_be_given(save):
    path = save("Путь;Сухо\nЗонт;1\n".encode("cp1251"))
    assert mm.read_table(path, encoding="cp1251").decisions == ("Зонт",)
    with pytest.raises(mm.InputError, match=r"encoding is 'utf-8', but it cannot read"):
        mm.read_table(path, encoding="utf-8")


def test_cells_apply_before_any_guess(save):
    inputs = "".join(f"rate,{i},{i}\n" for i in range(5))
    path = save("x\n;way;sec;été\n7;à pied;0;0,5\n;bus;-1,5;2\n" + inputs)
    assert mm.read_table(path, cells="b2:$D$4") == LABELLED
    with pytest.raises(mm.InputError, match="empty where the table should be"):
        mm.read_table(path, cells="AA1:AB2")


def test_signals_are_transposed_with_the_losses(save):
    path, signals = save(",à pied,bus\nsec,0,-1.5\nété,0.5,2"), save("a,b\nc,d", "signals.csv")
    assert mm.read_table(path, transpose=True) == LABELLED
    assert mm.read_table(path, transpose=True, feedback=signals).feedback == (
        ("a", "c"),
        ("b", "d"),
    )


def test_no_option_is_offered_for_a_second_file(save):
    with pytest.raises(mm.InputError, match=r"labels or entries\. No option speaks of this file"):
        read_class(save("0,1\n1,1"), Options(), loss=save("no,0,2\nyes,1,3", "loss.csv"))


def test_options_settle_an_ambiguity(save):
    assert mm.read_table(save("x,0,1\ny,1,2\n"), labels="rows").loss == ((0, 1), (1, 2))
    assert mm.read_table(save("a,0,1\nb,1,0\n"), labels="both").loss == ((1, 0),)
    assert [mm.read_table(save("1,234;0\n"), decimal=mark).loss[0][0] for mark in ",."] == [
        F("1.234"),
        1234,
    ]


def test_reference_and_feedback_are_matched_by_label(save):
    shuffled = save("Signals\nDECISION;ÉTÉ;Sec\nBUS;1;1,0\nÀ pied;Wet;\n", "signals.csv")
    game = mm.read_table(save(CLEAN), reference=["Bus"], feedback=shuffled)
    assert (game.reference, game.feedback) == (("bus",), ((None, "Wet"), (1, 1)))
    assert mm.read_table(save(CLEAN), feedback=save("a,A\n0,1\n", "bare.csv")).feedback == (
        ("a", "a"),
        (0, 1),
    )


def test_classes_and_distributions(save):
    assert read_class(save("1,1\n0,1\n0,0\n"), Options()) == mm.problems.thresholds(2)
    loss = save(",dog,cat\ncat,2,0\ndog,0,1\n", "loss.csv")
    pets = read_class(save(",x,y\nf,cat,Dog\ng,dog,dog\n"), Options(), True, loss)
    assert (pets.hypotheses, pets.loss) == ((("cat", "dog"), ("dog", "dog")), ((0, 2), (1, 0)))
    laws = save("# été,sec\n1/4,3/4\n", "profits.csv")
    assert read_distributions(laws, LABELLED.outcomes, Options()) == [[F(3, 4), F(1, 4)]]


@pytest.mark.parametrize(
    "content", [b"0," * 17_000_000, b"0,0\n" * 1_500_000], ids=["bytes", "cells"]
)
def test_an_oversized_file_is_refused(content, save):
    with pytest.raises(mm.LimitError, match="limit"):
        mm.read_table(save(content))


PIECES = st.sampled_from(
    [*'01,,;;\t \n\n\n"#./-eaé|', "\r", "1/2", "nan", "sep=", "\ufeff", "# ", "1,234", *"$%()"]
)


@settings(max_examples=200, derandomize=True)
@given(
    st.binary(max_size=30)
    | st.lists(PIECES, max_size=25).map(lambda parts: "".join(parts).encode())
)
def test_only_our_errors_come_out(tmp_path_factory, content):
    path, table = (tmp_path_factory.getbasetemp() / name for name in ("fuzz.csv", "fuzz-table.csv"))
    path.write_bytes(content)
    table.write_text("0,1\n1,0")
    readers = [
        lambda: mm.read_table(path).loss,
        lambda: mm.read_table(table, feedback=path).feedback,
        lambda: read_class(path, Options()).hypotheses,
        lambda: read_distributions(path, (0, 1), Options()),
    ]
    for read in readers:
        with contextlib.suppress(mm.MinimaxError):
            assert len({len(row) for row in read()}) == 1


@pytest.mark.parametrize("name", ["ε", "−", "≤ ½", "Ärger", "東京"])
def test_valid_utf8_is_read_as_utf8(name, save):
    game = mm.read_table(save(f",z\n{name},−0.5\n"))
    assert (game.decisions, game.loss) == ((name,), ((F(-1, 2),),))


def test_a_label_may_span_lines(save):
    game = mm.read_table(save(',"dry,\nwarm",wet\n"small, cheap\nplant",0,1\n'))
    assert (game.decisions, game.outcomes) == (("small, cheap\nplant",), ("dry,\nwarm", "wet"))


def test_the_note_names_what_was_left_out(save, caplog):
    content = "Trips\nway,sec,été,Notes\nà pied,0,0.5,slow\nbus,-1.5,2\nSum,-1.5,2.5\nSource: me"
    assert mm.read_table(save(content)) == LABELLED
    assert caplog.messages[0].endswith(
        "Left out: the text 'Trips', the text 'Source: me', the row 'Sum' on line 5, "
        "the column 'Notes'."
    )


@pytest.mark.parametrize(
    "path",
    [1, None, "", "a\0b", "x" * 5000, "\udcff.csv", "\ud800", "."],
    ids=lambda path: ascii(path)[:12],
)
def test_a_bad_path_is_an_input_error_that_can_be_printed(path):
    with pytest.raises(mm.InputError, match=r"path of a file|Cannot read") as caught:
        mm.read_table(path)
    assert str(caught.value).encode()
    assert os.fstat(1)


@pytest.mark.parametrize(
    "name",
    ["labels", "decimal", "separator", "sheet", "rows", "gains", "cells", "transpose", "encoding"],
)
@pytest.mark.parametrize("value", [7, "what", [[]]], ids=["number", "word", "list"])
def test_a_bad_option_is_named(name, value, save):
    with pytest.raises(mm.InputError, match=name):
        mm.read_table(save(CLEAN), **{name: value})


def test_the_separator_can_be_given(save):
    assert mm.read_table(save(CLEAN.replace(",", ":")), separator=":") == LABELLED
    assert mm.read_table(save("0,5\n1,5\n"), separator="tab").loss == ((F(1, 2),), (F(3, 2),))


SIGNS_OF_GAINS = {
    "title": "Profits in 2024\n" + CLEAN,
    "corner": CLEAN.replace("decision", "netGain"),
    "heading": CLEAN.replace("sec", "income_if_dry"),
    "row label": CLEAN.replace("bus", "Return on bonds"),
    "spanning line": ",Expected utility,\n" + CLEAN,
    "footnote": CLEAN + "\nAll figures are earnings.",
    "comment": "# the wins by weather\n0 1\n1 0\n",
    "total": CLEAN + "Total revenue,-1.5,2.5",
    "money": CLEAN.replace("0.5", "$0.50"),
    "money in units": CLEAN.replace("été\n", "été\n,EUR,EUR\n"),
    "money and a cheap plan": CLEAN.replace("0.5", "$0.50").replace("bus", "low cost"),
    "costs and gains": "Rewards less costs\n" + CLEAN,
    "payoffs": CLEAN,
}


@pytest.mark.parametrize("sign", SIGNS_OF_GAINS)
def test_a_sign_of_gains_is_refused_until_the_user_says(sign, save):
    path = save(SIGNS_OF_GAINS[sign], f"{sign}.csv" if sign == "payoffs" else "table.csv")
    with pytest.raises(mm.InputError, match="gains=True if more is better, or gains=False"):
        mm.read_table(path)
    assert [mm.read_table(path, gains=told).gains for told in (False, True)] == [False, True]


def test_a_title_above_the_given_cells_still_speaks(save):
    with pytest.raises(mm.InputError, match="'Profits'"):
        mm.read_table(save("Profits\n" + CLEAN), cells="A2:C4")


def test_other_words_and_costs_are_losses(save):
    assert mm.read_table(save("Bargains against the winter\n" + CLEAN)) == LABELLED
    assert mm.read_table(save(CLEAN.replace("0.5", "$0.50"), "costs.csv")) == LABELLED


def test_gains_survive_a_reference_class_and_are_in_the_note(save, caplog):
    with caplog.at_level(logging.INFO, "minimax"):
        game = mm.read_table(save(CLEAN), gains=True, reference=["bus"])
        mm.read_table(save(CLEAN))
    assert (game.gains, game.loss) == (True, ((0, F(-1, 2)), (F(3, 2), -2)))
    assert "as gains" in caplog.messages[0]
    assert "as losses" in caplog.messages[1]
