import contextlib
import io
import logging
import os
import warnings
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax as mm
from minimax.tables.read import read_class, read_distributions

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
    "units": CLEAN.replace("été\n", "été\n,EUR,EUR\n"),
    "labels last": "sec,été,way\n0,0.5,à pied\n-1.5,2,bus\n",
    "numbered rows": FRAME.reset_index().to_csv(),
    "R": '"sec","été"\n"à pied",0,0.5\n"bus",-1.5,2\n',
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
)
def test_numbers_only(content, save):
    assert mm.read_table(save(content)) == mm.Problem(LOSS)


def test_one_row_and_one_column(save):
    assert mm.read_table(save("1,2,3\n")).loss == ((1, 2, 3),)
    assert mm.read_table(save("1\n2\n")).loss == ((1,), (2,))
    assert mm.read_table(save(",z\na,1\nb,2\n")).decisions == ("a", "b")


def test_numeric_labels_are_announced(save, caplog):
    with caplog.at_level(logging.WARNING, "minimax"):
        assert mm.read_table(save(pd.DataFrame(FRAME.to_numpy()).to_csv())) == mm.Problem(LOSS)
    assert "labels, not entries" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("0.5", ""), "row 'à pied', column 'été' is empty"),
        *(
            (CLEAN.replace("0.5", date), "column 'été'.*looks like a date")
            for date in ("2-Jan", "01/02/2026", "2026-01-02", "01. Feb")
        ),
        (CLEAN.replace("-1.5", "NaN"), "row 'bus', column 'sec'.*not a finite number"),
        (CLEAN.replace("0.5", "1e999999999"), "column 'été'.*digits"),
        (CLEAN.replace(",2\n", "\n"), "ragged.*'bus'"),
        (CLEAN.replace("bus", "à pied"), "repeats the label"),
        ("a,0,1\nb,1,0\n", "labels='rows'"),
        ("dry,rain\n0,3\n1,0\n", "labels='columns'"),
        (",0.5\n1,0\n", "empty first cell"),
        *(
            (content, "could be labels or entries")
            for content in (
                "H,T\n0,1\n1,0",
                "loss_a,loss_b,c\n0,1,2\n1,0,2",
                "Decision table\n0 3\n1 0",
                "O,3\n1,0\n2,1",
            )
        ),
        (";a;b\nx;1,234;0\ny;1;0\n", "decimal=','"),
        (";a;b\nx;1,5;0\ny;1.5;0\n", "one mark throughout"),
        ("1,2\nx,4\n", "row 1, column 0"),
        ("0;1\n1,0\n2,3\n", "line 1: '0;1' looks like a row"),
        ("a;0;1\nb,1,0\nc,2,3\n", "line 1: 'a;0;1' looks like a row"),
        ("0,1\n1,0\n\n2;3\n", "line 4"),
        (CLEAN + "\ntaxi;2;2\n", "line 5, which starts with 'taxi;2;2'"),
        (CLEAN + "taxi,,\n", "row 'taxi', column 'sec' is empty"),
        (",a,b\n#1,0,1\n#2,1,0\n#3,,2\n", "row '#3', column 'a' is empty"),
        (",a,b\n#1,0,1\n#2,1,0\n#3,,\n", "row '#3', column 'a' is empty"),
        (',a,b\n"x,0,1\n"y,1,0\nz,2,2\n', "line 2: a quote opens before 'x,0,1'"),
        (',a,b\nx,0,1\ny,1,0\n"z,2,2\n', "line 4"),
        (",a,b\nx,0,5 kg\ny,1,7 kg\n", "row 'x', column 'b' is '5 kg'"),
        ("", "empty"),
        (",a,b\n", "no entries"),
        (b"PK\x03\x04\x00\x00\x81", "not text"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(content, cause, save):
    with pytest.raises(mm.InputError, match=cause):
        mm.read_table(save(content))


def test_options_settle_an_ambiguity(save):
    assert mm.read_table(save("a,0,1\nb,1,0\n"), labels="rows").loss == ((0, 1), (1, 0))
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
    assert read_class(save("1,1\n0,1\n0,0\n"), False, None, None, None) == mm.problems.thresholds(2)
    loss = save(",dog,cat\ncat,2,0\ndog,0,1\n", "loss.csv")
    pets = read_class(save(",x,y\nf,cat,Dog\ng,dog,dog\n"), True, loss, None, None)
    assert (pets.hypotheses, pets.loss) == ((("cat", "dog"), ("dog", "dog")), ((0, 2), (1, 0)))
    assert read_distributions(save("été,sec\n1/4,3/4\n"), LABELLED.outcomes, None) == [
        [F(3, 4), F(1, 4)]
    ]


@pytest.mark.parametrize(
    "content", [b"0," * 17_000_000, b"0,0\n" * 1_500_000], ids=["bytes", "cells"]
)
def test_an_oversized_file_is_refused(content, save):
    with pytest.raises(mm.LimitError, match="limit"):
        mm.read_table(save(content))


PIECES = st.sampled_from(
    [*'01,,;;\t \n\n\n"#./-eaé|', "\r", "1/2", "nan", "sep=", "\ufeff", "# ", "1,234", *"$%()"]
)


@settings(max_examples=300)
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
        lambda: read_class(path, False, None, None, None).hypotheses,
        lambda: read_distributions(path, (0, 1), None),
    ]
    for read in readers:
        with contextlib.suppress(mm.MinimaxError), warnings.catch_warnings(action="ignore"):
            assert len({len(row) for row in read()}) == 1


@pytest.mark.parametrize("name", ["ε", "−", "≤ ½", "Ärger", "東京"])
def test_valid_utf8_is_read_as_utf8(name, save):
    game = mm.read_table(save(f",z\n{name},−0.5\n"))
    assert (game.decisions, game.loss) == ((name,), ((F(-1, 2),),))


def test_a_label_may_span_lines(save):
    game = mm.read_table(save(',"dry,\nwarm",wet\n"small, cheap\nplant",0,1\n'))
    assert (game.decisions, game.outcomes) == (("small, cheap\nplant",), ("dry,\nwarm", "wet"))


def test_a_footnote_that_touches_the_table_is_announced(save):
    with pytest.warns(UserWarning, match="line 4: 'Source: me'"):
        assert mm.read_table(save(CLEAN + "Source: me,,\n")) == LABELLED


@pytest.mark.parametrize("path", [1, None, "", "a\0b", "x" * 5000, "\udcff.csv", "\ud800", "."])
def test_a_bad_path_is_an_input_error_that_can_be_printed(path):
    with pytest.raises(mm.InputError, match=r"path of a file|Cannot read") as caught:
        mm.read_table(path)
    assert str(caught.value).encode()
    assert os.fstat(1)


@pytest.mark.parametrize("name", ["labels", "decimal", "separator", "sheet", "rows", "gains"])
@pytest.mark.parametrize("value", [7, "what", [[]]])
def test_a_bad_option_is_named(name, value, save):
    with pytest.raises(mm.InputError, match=name):
        mm.read_table(save(CLEAN), **{name: value})


def test_the_separator_can_be_given(save):
    assert mm.read_table(save(CLEAN.replace(",", ":")), separator=":") == LABELLED
    assert mm.read_table(save("0,5\n1,5\n"), separator="tab").loss == ((F(1, 2),), (F(3, 2),))


@pytest.mark.parametrize(
    "content",
    [
        "Profits in 2024\n" + CLEAN,
        CLEAN.replace("decision", "Payoff"),
        CLEAN.replace("decision", "net_gain"),
        ",Expected utility,\n" + CLEAN,
        "# the rewards by weather\n0 1\n1 0\n",
    ],
)
def test_words_for_gains_warn_unless_the_user_has_said(content, save, recwarn):
    path = save(content)
    losses = mm.read_table(path, gains=False)
    assert not recwarn
    with pytest.warns(UserWarning, match="read as losses.*gains=True") as caught:
        assert mm.read_table(path) == losses
    assert caught[0].filename == __file__


def test_other_words_do_not_warn(save, recwarn):
    assert mm.read_table(save("Bargains against the weather\n" + CLEAN)) == LABELLED
    assert not recwarn


def test_gains_survive_a_reference_class_and_are_in_the_note(save, caplog):
    with caplog.at_level(logging.INFO, "minimax"):
        game = mm.read_table(save(CLEAN), gains=True, reference=["bus"])
        mm.read_table(save(CLEAN))
    assert (game.gains, game.loss) == (True, ((0, F(-1, 2)), (F(3, 2), -2)))
    assert "as gains" in caplog.messages[0]
    assert "as losses" in caplog.messages[1]
