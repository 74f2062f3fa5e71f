import pytest

import minimax as mm

HEADER, *ROWS = ["Crop,Dry,Mild,Wet", "Rye,30,40,20", "Oats,10,60,50", "Rice,-20,30,90"]
PLAIN = mm.Problem(
    [[30, 40, 20], [10, 60, 50], [-20, 30, 90]],
    decisions=["Rye", "Oats", "Rice"],
    outcomes=["Dry", "Mild", "Wet"],
)


def table(*rows, columns=()):
    lines = [HEADER, *ROWS]
    for column in columns:
        lines = [f"{line},{cell}" for line, cell in zip(lines, column.split(","))]
    return "\n".join([*lines, *rows])


CERTAIN = {
    "total": table("Total,20,130,160"),
    "grand total": table("GRAND TOTAL (t):,20,130,160"),
    "rounded": table("Column mean,6.67,43.33,53.33"),
    "extreme": table("Column max,30,60,90"),
    "thirds": table("Probability,0.33,0.33,0.33"),
    "P of": table("P(weather),20%,50%,30%"),
    "percent": table("Chance (%),20,50,30"),
    "maximin": table(columns=["Sum,90,120,100", "Maximin,20,10,-20"]),
    "margins": table("Total,20,130,160,310", columns=["Total,90,120,100"]),
    "EMV": table("Probability,0.5,0.3,0.2,", columns=["EMV,31,33,17"]),
    "summed probabilities": table("Probability,0.5,0.3,0.2,1", columns=["Sum,90,120,100"]),
    "notes": table("Total,20,130,160", columns=["Notes,see 2,,"]).replace("50,\n", "50\n"),
}


@pytest.mark.parametrize("case", CERTAIN)
def test_a_certain_summary_is_left_out(case, save):
    assert mm.read_table(save(CERTAIN[case]), gains=False) == PLAIN


def test_a_summary_can_be_kept(save):
    assert mm.read_table(save(CERTAIN["total"]), rows="all").decisions[-1] == "Total"


@pytest.mark.parametrize(
    "row",
    [
        "Total,20,130,161",
        "Total 2024,20,130,16",
        "Probability estimate,0.5,0.3,0.1",
        "Weighted average,1,2,3",
        "Total cost,20,130,16",
        "Probability,0.5,0.3,0.1",
        "Hurwicz (0.6),1,2,3",
        "Mean,1,2,3",
        "Mean,6.67,43.33,53.33",
        "Average,7,43,53",
        "Median,10,40,50",
        "Best,-20,30,20",
        "All,20,130,160",
        "Weight training,20,50,30",
        "Total recall,20,130,160",
        "Notes,1,2,3",
    ],
)
def test_a_doubtful_row_is_asked_about(row, save):
    path = save(table(row))
    advice = "on line 5 .* Say rows='Rye,Oats,Rice' to leave it out, or rows='all' to keep it"
    with pytest.raises(mm.InputError, match=advice):
        mm.read_table(path)
    assert mm.read_table(path, rows="Rye,Oats,Rice") == PLAIN


@pytest.mark.parametrize(
    "row",
    [
        "Best,30,60,89.9",
        "Best,30,30,90",
        "Average,7,43,54.4",
        "Wheat,20,130,160",
        "P1,20,50,30",
        "P 2,0.2,0.5,0.3",
        "P,0,1,0",
        "Summer,20,130,160",
        "Lump sum,1,2,3",
    ],
)
def test_any_other_row_belongs_to_the_game(row, save):
    assert len(mm.read_table(save(table(row))).decisions) == 4


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (table(columns=["Flood,ruin,ruin,ruin"]), "E2 is 'ruin'. Say columns='Dry,Mild,Wet' to"),
        (table("Sow nothing this year,,,"), "B5 is empty. Say rows='Rye,Oats,Rice' to"),
        (table(",0.5,0.3,0.2"), "not labelled.* Say rows='Rye,Oats,Rice' to"),
    ],
    ids=["words", "no entries", "no label"],
)
def test_a_line_that_cannot_be_kept_has_one_reading(content, advice, save):
    with pytest.raises(mm.InputError, match=advice + " leave it out.$"):
        mm.read_table(save(content))


def test_a_column_of_probabilities_shows_that_the_rows_are_states(save):
    path = save(
        "Sky,Probability,Rye,Oats,Rice\nDry,.5,30,10,-20\nMild,.3,40,60,30\nWet,.2,20,50,90"
    )
    with pytest.raises(mm.InputError, match="Say transpose=True if"):
        mm.read_table(path)
    assert mm.read_table(path, transpose=True) == PLAIN
    assert mm.read_table(path, columns="Rye:Rice").decisions == PLAIN.outcomes
    with pytest.raises(mm.InputError, match="columns seem to be states"):
        mm.read_table(save(CERTAIN["thirds"]), transpose=True)


def test_a_real_outcome_may_be_called_average(save):
    path = save("Crop,Poor,Average,Good,Total\nRye,1,2,9,12\nOats,0,5,1,6\n")
    assert mm.read_table(path).outcomes == ("Poor", "Average", "Good")


def test_a_table_without_labels_is_never_trimmed(save):
    assert mm.read_table(save("1,2,3\n4,5,9\n5,7,12\n")).loss[2] == (5, 7, 12)
