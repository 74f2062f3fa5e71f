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


@pytest.mark.parametrize(
    "row",
    [
        "Total,20,130,160",
        "Mean,6.67,43.33,53.33",
        "Average,7,43,53",
        "Median,10,40,50",
        "Best,30,60,90",
        "Best,-20,30,20",
        "Column max,30,60,90",
        "Probability,0.33,0.33,0.33",
        "P(weather),20%,50%,30%",
        "Chance (%),20,50,30",
    ],
)
def test_a_summary_row_is_left_out_and_can_be_kept(row, save):
    path = save(table(row))
    with pytest.warns(UserWarning, match="summary.*rows='all'"):
        assert mm.read_table(path) == PLAIN
    assert len(mm.read_table(path, rows="all").decisions) == 4


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (table(columns=["Total,90,120,100", "Worst,20,10,-20"]), 2),
        (table("Total,20,130,160,310", columns=["Total,90,120,100"]), 2),
        (table("Probability,0.5,0.3,0.2,", columns=["EMV,31,33,17"]), 2),
        (table("Probability,0.5,0.3,0.2,1", columns=["Sum,90,120,100"]), 2),
        (table(columns=["Why,safe,,floods"]), 1),
        (table(columns=["Notes,see 2,,"]).replace("50,\n", "50\n"), 1),
    ],
)
def test_each_line_that_is_left_out_has_its_warning(content, count, save):
    with pytest.warns(UserWarning, match="left out") as caught:
        assert mm.read_table(save(content)) == PLAIN
    assert len(caught) == count


@pytest.mark.parametrize(
    "row",
    ["Total,20,130,161", "Best,30,60,89.9", "Best,30,30,90", "Wheat,20,130,160", "Prior,0,1,0"],
)
def test_the_label_and_the_numbers_must_both_say_so(row, save, recwarn):
    assert len(mm.read_table(save(table(row))).decisions) == 4
    assert not recwarn


def test_a_total_that_disagrees_is_pointed_out(save, caplog):
    mm.read_table(save(table("Total,20,130,161")))
    assert "'Total' is part of the game" in caplog.text


def test_a_real_outcome_may_be_called_average(save):
    path = save("Crop,Poor,Average,Good,Total,Mean\nRye,1,2,9,12,4\nOats,0,5,1,6,2\n")
    with pytest.warns(UserWarning, match="summary"):
        assert mm.read_table(path).outcomes == ("Poor", "Average", "Good")


def test_a_table_without_labels_is_never_trimmed(save):
    assert mm.read_table(save("1,2,3\n4,5,9\n5,7,12\n")).loss[2] == (5, 7, 12)
