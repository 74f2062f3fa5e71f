import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.tables import kept


def test_only_a_finished_table_is_kept_and_it_serves_any_budget():
    @kept(2)
    def table(size, *, budget):
        return list(budget.watch(range(size)))

    spent = Budget(Limits(seconds=-1))
    with pytest.raises(mm.LimitError):
        table(3, budget=spent)
    built = table(3, budget=Budget())
    assert built == [0, 1, 2]
    assert table(3, budget=spent) is built
    assert table(2, budget=Budget()) == [0, 1]
