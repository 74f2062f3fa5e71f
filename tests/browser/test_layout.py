"""What holds of any page in the browser."""

import pytest

import minimax as mm

pytestmark = pytest.mark.browser

P = mm.problems
MARKUP = ["</script><i id=made>", '<img src="x.png">{{ 7 * 7 }}', "<!-- & $x$ ' \" \u2028"]
LONG = "a_label_that_is_far_too_long_for_a_telephone_" * 2


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("solve", [mm.seq_value, mm.iid_value], ids=["online", "sample"])
def test_labels_stay_text(solve, reader):
    game = mm.Problem([[0, 1], [1, 0], [1, 1]], decisions=MARKUP, outcomes=MARKUP[:2])
    tab = reader.open(solve(game, 2), learners={MARKUP[0]: "follow_the_leader"})
    if solve is mm.seq_value:
        assert tab.locator("#moves button").all_text_contents() == MARKUP
        reader.press("#moves button")
    table = reader.read()["learners" if solve is mm.seq_value else "rule"]
    assert [row[0] for row in table[1:]] == MARKUP
    assert table[0][2] == MARKUP[0]
    assert tab.locator("#problem tbody th").all_text_contents() == MARKUP
    assert tab.locator("#made").count() == 0
    assert tab.eval_on_selector_all("img", "all => all.map(img => img.naturalWidth > 0)") == [True]


@pytest.mark.usefixtures("no_picture")
@pytest.mark.parametrize(
    "solve",
    [
        pytest.param(lambda: mm.seq_value(P.thresholds(7), 2, realizable=True), id="class"),
        pytest.param(lambda: mm.seq_value(P.bandit(2), 3), id="bandit"),
        pytest.param(lambda: mm.minimax_risk(P.treatment_choice(), 3), id="trial"),
        pytest.param(
            lambda: mm.seq_value(mm.Problem([[0, 1], [1, 0]], decisions=[LONG, "b"]), 2),
            id="long decision",
        ),
        pytest.param(
            lambda: mm.iid_value(mm.Problem([[0, 1], [1, 0]], outcomes=["a", LONG]), 1),
            id="long outcome",
        ),
    ],
)
def test_a_page_fits_a_phone(solve, reader):
    reader.tab.set_viewport_size({"width": 320, "height": 640})
    tab = reader.open(solve())
    if reader.read()["moves"]:
        tab.click("#moves button")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320
