from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.checking.game import game_of
from minimax.core.table import tabulate
from minimax.online.questions import SeqQuestion
from tests import naive


def test_columns_are_shifted_to_the_best_comparator_and_scaled():
    table = tabulate(mm.Problem([[1, "7/3"], ["5/3", 1], [-1, 1]], reference=[0, 1]))
    assert table.loss == ((0, 2), (1, 0), (-3, 0))
    assert table.reference == table.loss[:2]
    assert (table.unit, table.largest, table.max_gap_step) == (F(2, 3), 3, 2)


@pytest.mark.parametrize("seed", range(6))
def test_the_checker_reads_the_same_table(seed):
    hypotheses = naive.random_class(seed, labels=3, proper=seed % 2 == 0)
    for question in (
        SeqQuestion.ask(naive.random_game(seed, signals=2), 1),
        SeqQuestion.ask(hypotheses, 1, realizable=seed % 3 == 0),
    ):
        table, game = question.table, game_of(question, Budget())
        for name in ("loss", "reference", "unit", "contexts", "fits", "signals"):
            assert getattr(table, name) == getattr(game, name)


@pytest.mark.parametrize("limits", [Limits(seconds=1e-9), Limits(memory=10)])
def test_the_limits_are_kept(limits):
    with pytest.raises(mm.LimitError, match="smaller table"):
        tabulate(naive.CYCLIC, budget=Budget(limits))
