import itertools
import sys
from dataclasses import replace

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import minimax as mm
from tests import naive

P = mm.problems
HUGE = mm.Problem([[0, "1e400"], ["1e400", 0]])


@pytest.fixture(autouse=True)
def drawn_and_closed():
    yield
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")


def test_values_against_n():
    ax = mm.plots.values({r"$\bad{": [mm.seq_value(naive.BIT, n) for n in (1, 2, 4)]})
    assert ax.lines[0].get_xydata().tolist() == [[1, 0.5], [2, 0.25], [4, 0.1875]]
    assert ax.lines[1].get_ydata()[0] == pytest.approx(0.375)


@pytest.mark.parametrize("game", [naive.LOPSIDED, mm.problems.log_loss()])
def test_the_risk_peaks_at_the_value_where_the_prior_is(game):
    solution = mm.iid_value(game, 3)
    ax = mm.plots.risk(solution)
    assert ax.lines[0].get_ydata().max() == pytest.approx(float(solution), abs=1e-4)
    assert ax.collections[0].get_offsets()[:, 1].max() == pytest.approx(float(solution), abs=1e-5)


def test_the_risk_over_a_triangle():
    solution = mm.iid_value(naive.UNEVEN, 2)
    assert mm.plots.risk(solution).collections[0].zmax == pytest.approx(float(solution), abs=1e-3)


def test_strategy_and_graph():
    solution = mm.seq_value(naive.BIT, 3)
    assert sorted(mm.plots.strategy(solution).collections[0].get_array()) == [
        0,
        0.25,
        0.5,
        0.5,
        0.75,
        1,
    ]
    assert "3/4" in [text.get_text() for text in mm.plots.graph(solution).texts]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    with pytest.raises(mm.MinimaxError, match="extra 'plot'"):
        mm.plots.graph(mm.seq_value(naive.BIT, 1))


def test_each_game_and_setting_has_its_own_curve():
    solutions = [mm.seq_value(game, n) for game in (naive.BIT, naive.LOPSIDED) for n in (1, 2)]
    for results in (solutions, mm.sweep(["experts:2", "experts:3"], [1, 2])):
        assert [len(line.get_xdata()) for line in mm.plots.values(results, rate=None).lines] == [
            2,
            2,
        ]


@pytest.mark.parametrize(
    ("scale", "heights", "exponent"),
    [("total", [0.5, 0.75], "0.5"), ("sqrt", [0.5, 0.375], "0")],
)
def test_totals_are_drawn_with_their_own_rate(scale, heights, exponent):
    ax = mm.plots.values(mm.sweep("experts:2", [1, 4]), scale=scale)
    assert ax.lines[0].get_ydata().tolist() == heights
    assert ax.get_legend().texts[-1].get_text() == f"rate $n^{{{exponent}}}$"


def test_a_sweep_that_pandas_read_back(tmp_path):
    mm.sweep("experts:2", [1, 2], output=tmp_path / "sweep.csv")
    ax = mm.plots.values(pd.read_csv(tmp_path / "sweep.csv"))
    assert ax.lines[0].get_xydata().tolist() == [[1, 0.5], [2, 0.25]]


def test_outcomes_that_act_alike_share_a_corner():
    ax = mm.plots.risk(mm.iid_value(P.experts(2), 1))
    assert "(0, 0) or (1, 1)" in [text.get_text() for text in ax.texts]
    assert ax.collections[0].zmax == pytest.approx(1 / 8, abs=1e-3)


@pytest.mark.parametrize(("game", "realizable"), [(P.experts(3), False), (P.thresholds(2), True)])
def test_slices_stay_among_the_allowed_distributions_and_touch_the_value(game, realizable):
    solution = mm.iid_value(game, 1, realizable=realizable)
    *slices, _ = mm.plots.risk(solution).lines
    assert all(
        line.get_ydata().max() == pytest.approx(float(solution), abs=1e-4) for line in slices
    )
    assert slices


def test_only_allowed_distributions_are_drawn():
    solution = mm.iid_value(naive.LOPSIDED, 2, distributions=[(0.5, 0.5), (0.9, 0.1), (0.2, 0.8)])
    heights = [bar.get_height() for bar in mm.plots.risk(solution).patches]
    assert len(heights) == 3 and max(heights) == pytest.approx(float(solution))


def test_three_comparators_get_a_pie_for_each_state():
    ax = mm.plots.picture([mm.seq_value(P.experts(3), 3)], plt.subplots()[1])
    assert len({tuple(wedge.center) for wedge in ax.patches}) == 7
    centre = [wedge.theta2 - wedge.theta1 for wedge in ax.patches if not any(wedge.center)]
    assert centre == pytest.approx([120] * 3)


def test_any_other_strategy_is_drawn_as_bars():
    solution = mm.seq_value(P.bandit(2), 2)
    bars = mm.plots.strategy(solution, round=1).patches
    assert [bar.get_width() for bar in bars] == list(solution.learner([]))


def legend(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def test_curves_that_coincide_look_different_and_have_their_own_entries():
    games = [naive.BIT, mm.Problem([[1, 2], [2, 1]]), mm.Problem([[2, 3], [3, 2]])]
    ax = mm.plots.values({"_same": [mm.seq_value(game, n) for n in (1, 2) for game in games]})
    lines = ax.lines[:3]
    assert all(line.get_ydata().tolist() == [0.5, 0.25] for line in lines)
    assert len({line.get_marker() for line in lines}) == 3
    assert len(set(legend(ax))) == len(legend(ax)) == 4
    for _ in range(2):
        ax = mm.plots.risk(mm.iid_value(naive.BIT, 1), ax=plt.figure("twice").gca())
    assert len(set(legend(ax))) == len(legend(ax)) == 6


def test_a_realizable_game_gets_no_guide_unless_one_is_asked_for():
    rows = mm.sweep("thresholds:2", [1, 2], realizable=True)
    assert [len(mm.plots.values(rows, **rate).lines) for rate in ({}, {"rate": -1})] == [1, 2]
    ax = mm.plots.values(rows + mm.sweep("experts:3", [1, 2]))
    assert ax.lines[2].get_ydata()[-1] == pytest.approx(5 / 12)


def test_a_row_that_hit_a_limit_is_a_marked_bar_and_no_point():
    first, second = mm.sweep("experts:2", [1, 2])
    ax = mm.plots.values([first, second | {"status": "limit", "upper": "1"}], rate=None)
    assert ax.lines[0].get_xydata().tolist() == [[1, 0.5]] and "limit" in legend(ax)[1]
    assert ax.collections[0].get_segments()[0].tolist() == [[2, 0.25], [2, 1]]


def test_pictures_name_the_game_the_unit_and_a_claim_that_was_not_checked():
    solution = mm.seq_value(P.experts(2), 2)
    ax = mm.plots.values(solution)
    assert legend(ax)[0].startswith("experts:2") and ax.get_ylabel() == "regret per round"
    claim = replace(solution, checked=False)
    for title in (legend(mm.plots.values(claim))[0], mm.plots.strategy(claim).get_title()):
        assert title.startswith("experts:2") and title.endswith("(unchecked)")


def test_a_trial_is_a_map_of_its_rule():
    solution = mm.minimax_risk(P.treatment_choice((0, 0.05)), (3, 5), tol=1e-3)
    ax = mm.plots.strategy(solution)
    cells = ax.images[0].get_array()
    meanings = {
        patch.get_facecolor()[:3]: patch.get_label() for patch in ax.get_legend().get_patches()
    }
    for x, y in itertools.product(range(4), range(6)):
        play = solution.learner([(3 - x, x), (5 - y, y)])
        assert meanings[tuple(cells[y, x])] == (
            f"choose {play.index(1)}" if 1 in play else "draw lots"
        )


def test_a_class_has_a_chance_for_each_point():
    solution = mm.seq_value(P.thresholds(7), 2, realizable=True)
    (shades,) = mm.plots.strategy(solution).images
    assert shades.get_array()[0].tolist() == [float(one) for _, one in solution.learner([])]
    assert shades.get_clim() == (0, 1)


def test_a_rule_for_two_outcomes_is_a_curve_over_the_counts():
    (line,) = mm.plots.strategy(mm.minimax_risk(P.estimation("square"), 1)).lines
    assert line.get_xydata().tolist() == [[0, 0.25], [1, 0.75]]


def test_a_graph_has_a_key():
    game = mm.Problem([[0, 3], [1, 0]], decisions=["walk", "ride"], outcomes=["dry", "wet"])
    key = mm.plots.graph(mm.seq_value(game, 3)).texts[-1].get_text()
    assert "learner: the chances of playing walk, ride." in key and "dry, wet" in key


@pytest.mark.parametrize("own_axes", [False, True])
@pytest.mark.parametrize(("game", "n"), [(P.experts(3), 3), (P.bandit(2), 2), (naive.BIT, 5)])
def test_the_graph_s_texts_do_not_overlap(game, n, own_axes):
    ax = mm.plots.graph(mm.seq_value(game, n), ax=plt.subplots()[1] if own_axes else None)
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert {"gaps", "learner", "adversary"} <= {text.get_text().split()[0] for text in ax.texts}


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: mm.plots.values(mm.seq_value(naive.BIT, 1), rate="steep"), "rate"),
        (lambda: mm.plots.values(mm.seq_value(naive.BIT, 1), ax=plt.figure()), "ax is"),
        (lambda: mm.plots.values(mm.seq_value(HUGE, 1)), "Rescale"),
        (lambda: mm.plots.risk(mm.iid_value(HUGE, 1)), "Rescale"),
        (lambda: mm.plots.strategy(mm.seq_value(HUGE, 2)), "Rescale"),
        (lambda: mm.plots.strategy(mm.seq_value(naive.BIT, 2), round=3), "ends after"),
        (lambda: mm.plots.strategy([1]), "one Solution"),
        (lambda: mm.plots.risk(mm.seq_value(naive.BIT, 1)), "plots.strategy"),
        (lambda: mm.plots.graph(mm.seq_value(naive.BIT, 17)), "cannot be read"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_why(draw, cause):
    with pytest.raises(mm.InputError, match=cause):
        draw()
