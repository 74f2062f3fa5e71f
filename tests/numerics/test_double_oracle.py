from fractions import Fraction as F

import numpy as np
import pytest

from minimax.base.budget import AMPLE_WORK, Budget
from minimax.numerics.bernstein.simplex.game import SimplexGame, points_met
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.double_oracle import ProvedBound, double_oracle

HUMP = Polynomials(np.array([[0], [1], [0], [0]], dtype=object), 1, 2, 3)  # its maximum is 4/9


class Solitaire(SimplexGame):
    """A game with one learner, whose master works only so many times."""

    def __init__(self, solves=10**6):
        super().__init__(1, 2, 3, Budget())
        self.atoms, self.solves = [], solves

    def payoff(self, atom):
        return HUMP.at(0, [F(x) for x in atom.point])

    def add(self, atoms):
        self.atoms += atoms

    def master(self, gap):
        self.solves -= 1
        best = max(self.atoms, key=self.payoff)
        return None if self.solves < 0 else (np.ones(1), [(1.0, best)], float(self.payoff(best)))

    def worst_points(self, learner, starts):
        return self.climber.peaks(self.coefficients(learner), starts)

    def coefficients(self, learner):
        return HUMP.numerators.astype(float)

    def lower(self, prior):
        return ProvedBound(self.payoff(prior[0][1]), prior)

    def upper(self, learner, *, known_value, slack, give_up_above):
        found = HUMP.bound(
            self.budget, known_value=known_value, slack=slack, give_up_above=give_up_above
        )
        return None if found.upper is None else ProvedBound(found.upper, found.tree), points_met(
            found
        )


class Blind(Solitaire):
    """Its local search never moves, so only the proofs can find the peak."""

    def worst_points(self, learner, starts):
        return sorted(((float(self.payoff(atom)), atom) for atom in starts), reverse=True)


class Slow(Solitaire):
    """Each round takes a second's work, and its prior's value closes in by the given factor."""

    def __init__(self, factor):
        super().__init__()
        self.factor, self.shortfall = factor, 0.1

    def master(self, gap):
        self.budget.spend(1)
        self.shortfall *= self.factor
        learner, prior, _ = super().master(gap)
        return learner, prior, 4 / 9 - self.shortfall

    def lower(self, prior):
        return ProvedBound(F(4, 9) - F(self.shortfall), prior)


def widths(game, width, **options):
    stages = list(double_oracle(game, width, **options))
    assert all(stage.lower.value <= F(4, 9) <= stage.upper.value for stage in stages)
    return [stage.upper.value - stage.lower.value for stage in stages]


def test_intervals_narrow_to_the_width():
    found = widths(Solitaire(), 1e-10)
    assert found == sorted(found, reverse=True)
    assert found[-1] <= 1e-10 < found[-2]


def test_proofs_find_what_the_local_search_misses():
    assert widths(Blind(), 1e-8)[-1] <= 1e-8


def test_a_width_beyond_floats_ends():
    assert 0 < widths(Solitaire(), F(1, 10**400))[-1] < 1e-11


def test_a_master_that_fails_leaves_what_was_reached():
    assert widths(Solitaire(solves=0), 1e-9) == []
    assert widths(Solitaire(solves=1), 1e-9)[-1] > 1e-9


def test_the_first_round_can_be_proved_with_no_branching():
    first = next(double_oracle(Solitaire(), 1e-9, cheap_first=True))
    assert first.upper.evidence.count == 1


def test_a_slow_search_proves_what_it_has_whenever_its_work_doubles():
    game = Slow(0.8)
    spent = [round(game.budget.spent) for _ in double_oracle(game, 1e-3)]
    assert spent[:4] == [2, 4, 8, 16]


@pytest.mark.parametrize(
    ("factor", "ends_early"), [(0.97, True), (0.8, False)], ids=["far", "near"]
)
def test_a_default_call_gives_up_once_it_is_plainly_too_slow(factor, ends_early):
    game = Slow(factor)
    game.budget.aim(lambda: None)
    last = widths(game, 1e-6)[-1]
    assert (game.budget.spent < 2 * AMPLE_WORK) == (last > 1e-2) == ends_early


def test_a_default_call_proves_a_thousandth_of_the_value_on_its_way():
    game = Slow(0.5)
    game.budget.aim(lambda: None)
    assert any(1e-5 < width <= F(4, 9000) for width in widths(game, 1e-9))
