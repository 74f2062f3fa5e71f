import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.core.proof import orbit
from minimax.core.table import moved, tabulate
from minimax.numerics.reduction import merged, unreduced, with_symmetries
from minimax.numerics.symmetry import Matcher, firsts, orbits
from tests import naive


@given(st.lists(st.permutations(range(5)), max_size=2), st.permutations(range(10)))
def test_orbits_are_what_the_permutations_reach(halves, names):
    # The same permutations act on two sets of five items, which are shuffled together.
    images = [moved([names[i] for i in (*p, *(5 + i for i in p))], names) for p in halves]
    least = [min(orbit(i, lambda j: [p[j] for p in images])) for i in range(10)]
    found = orbits(10, images)
    assert firsts(found).tolist() == sorted(set(least))
    assert firsts(found)[found].tolist() == least


@given(naive.tables(4, 4, st.integers(0, 1)))
def test_generators_give_every_symmetry_of_a_merged_table(game):
    full = tabulate(game)
    table = full.reduced(merged(full))

    def keeps(columns):
        parts = (table.loss, table.reference)
        return all({moved(row, columns) for row in part} == set(part) for part in parts)

    generators = with_symmetries(full, merged(full)).symmetries
    group = orbit(
        tuple(range(table.outcome_count)), lambda p: [moved(p, s.outcomes) for s in generators]
    )
    assert set(group) == set(filter(keeps, itertools.permutations(range(table.outcome_count))))


def test_blocks_hold_only_comparators_that_can_be_exchanged():
    assert Matcher(tabulate(mm.problems.experts(3))).blocks()[0] == [[0, 1, 2]]
    assert Matcher(tabulate(naive.CYCLIC)).blocks() == ([[0], [1], [2]], [])


def test_feedback_can_break_a_symmetry():
    game = mm.Problem([[0, 1], [1, 0]], feedback=[[0, 0], [0, 1]])
    assert Matcher(tabulate(game)).generators()
    assert not Matcher(tabulate(game, feedback=True)).generators()


def test_merging_keeps_the_first_of_what_is_equal():
    table = tabulate(mm.Problem([[0, 1, 0], [1, 0, 1], [0, 1, 0]]))
    reduction = merged(table)
    assert (reduction.actions, reduction.classes) == ((0, 1), (0, 1, 0))
    assert table.reduced(reduction).loss == ((0, 1), (1, 0))
    assert table.reduced(unreduced(table)) == table


@pytest.mark.parametrize("step", [Matcher, merged])
def test_the_time_limit_is_kept(step):
    with pytest.raises(mm.LimitError, match="time_limit"):
        step(tabulate(naive.CYCLIC), Budget(Limits(seconds=1e-9)))
