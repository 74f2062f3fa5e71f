from fractions import Fraction as F

import pytest

import minimax as mm


def losses(path, **options):
    return mm.read_table(path, gains=False, **options).loss


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$1,200.50", "1200.5"),
        ("$1,200", "1200"),
        ("($900)", "-900"),
        ("$(900)", "-900"),
        ("-$9", "-9"),
        ("$ -9", "-9"),
        ("$ -", "0"),
        ("(0.5)", "-0.5"),
        ("900-", "-900"),
        ("−1.200,50 €", "-1200.5"),
        ("1\u202f200,5\xa0€", "1200.5"),
        ("CHF 1'200.05", "1200.05"),
        ("₹1,00,000", "100000"),
        ("1.000.000", "1000000"),
        ("R$ 2,50", "2.5"),
        ("12.5%", "1/8"),
        ("(12,5 %)", "-1/8"),
        ("1/3%", "1/300"),
        ("5‰", "1/200"),
        (repr(1 / 3), "1/3"),
        ("１．５", "1.5"),
    ],
)
def test_an_amount_is_read_exactly(cell, value, save):
    assert losses(save(f"\ta\tb\nx\t{cell}\t0\n")) == ((F(value), 0),)
    assert losses(save(f"{cell}\t0\n1\t{cell}\n")) == ((F(value), 0), (1, F(value)))


@pytest.mark.parametrize(
    "cell", ["(-5)", "(5", "--5", "$5%", "1,23,4", "12 34", "1.2.3,4", "5k", "-", "$"]
)
def test_a_broken_amount_is_refused(cell, save):
    with pytest.raises(mm.InputError, match="row 'x', column 'a'"):
        mm.read_table(save(f"\ta\tb\nx\t{cell}\t0\ny\t1\t2\n"))


@pytest.mark.parametrize("cell", ["1,200", "1.200", "1.200 €", "€1,200", "$1.200", "1,200%"])
def test_a_mark_that_could_be_either_is_refused(cell, save):
    with pytest.raises(mm.InputError, match="decimal=','"):
        mm.read_table(save(f"\ta\tb\nx\t{cell}\t0\n"))


def test_one_clear_amount_settles_the_marks(save):
    assert mm.read_table(save("1,000.50\t1,200\n")).loss == ((F("1000.5"), 1200),)
    assert mm.read_table(save("1.000,50\t1.200\n")).loss == ((F("1000.5"), 1200),)
    assert mm.read_table(save("0,5\t1,200\n")).loss == ((F("0.5"), F("1.2")),)


@pytest.mark.parametrize("decimal", [None, ","])
def test_decimal_commas_do_not_split_cells(decimal, save):
    path = save("Plan;Low;High\nA;700,00;1.200,00\nB;-900,00;2.000,00\n")
    assert mm.read_table(path, decimal=decimal).loss == ((700, 1200), (-900, 2000))
    path = save("Plan;Low\nA;700,50\nB;-900,00\n")
    assert mm.read_table(path, decimal=decimal).loss == ((F("700.5"),), (-900,))


def test_two_currencies_are_refused(save):
    with pytest.raises(mm.InputError, match=r"column 'b' is '€2'.*one currency"):
        mm.read_table(save(",a,b\nx,$1,€2\n"))


def test_between_commas_a_point_is_decimal_unless_it_looks_padded(save):
    assert losses(save("1.125,900\n")) == ((F(9, 8), 900),)
    assert losses(save("1.200,3.000\n")) == ((F(6, 5), 3),)
    with pytest.raises(mm.InputError, match="decimal=','"):
        losses(save("1.200,900\n"))


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(";L;R\nU;(3,7);(1,2)\nD;(2,8);(6,0)", id="brackets"),
        pytest.param(";L;R\nU;(3, -3);(1, 2)\nD;(2, 8);(6, 0)", id="spaces"),
        pytest.param(";L;R\nU;3,7;1,9\nD;2,8;6,4", id="constant sum"),
        pytest.param("||L|R|\n|-|-|-|\n|U|3,3|0,5|\n|D|5,0|1,1|", id="markdown"),
    ],
)
def test_the_payoffs_of_two_players_are_no_decimals(content, save):
    with pytest.raises(mm.InputError, match=r"row 'U', column 'L'.*two players"):
        losses(save(content))


def test_amounts_in_another_unit_are_labels(save):
    game = mm.read_table(save("Rate,5%,10%\nbond,$1,$2\nstock,$3,$0\n"), gains=False)
    assert (game.outcomes, game.loss) == (("5%", "10%"), ((1, 2), (3, 0)))
