"""Which search runs, and when cells or squares bound it. Nothing here bears on a bound's truth.

Cells reach any width and find exact values, but their number grows exponentially with the k
outcomes of a face, unless the table is so regular that cells fold. Squares take polynomial time,
but the best of them may leave a gap. So cells get a brief try first, and a longer one last.

Work is counted in the coefficients of cells. No clock is read, so the answer does not depend on
the machine's speed. The thresholds come from trials on random tables and hypothesis classes.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import AMPLE_WORK, Budget
from minimax.numerics.histograms import count

_FEW = 6  # up to so many outcomes, cells beat squares
_SEVERAL = 8  # up to so many, cells usually succeed in the end
_GLANCE, _BRIEF, _LONG, _LONGEST = 3e6, 3e7, 1e9, 1e10  # about 0.05, 0.5, 20 and 200 seconds
_COARSE = Fraction(1, 10**4)  # squares all but always reach this share of the losses
_FINE = Fraction(1, 10**8)  # and this one only if the table is symmetric, or with luck

# The search must converge before cells can prove anything. With more than `_SEVERAL` outcomes the
# prior has many atoms, and the search takes a second or two only up to these sizes.
_QUICK = 600  # variables
_MOST_ENTRIES = 4 * 10**4  # coefficients times outcomes

# With `_SEVERAL` outcomes, squares took from 3/4 to under 1/4 of the cells' work for a rough bound.
_FEW_ROWS = 2500  # coefficients, up to which the interior-point method can find those squares
_ROUGH, _ROUGHEST = 1e-5, 5e-4  # squares seldom meet a smaller slack, and a larger needs few cells

_SMALL = 1000  # variables times the degree, up to which an exact linear program takes a second

# With two outcomes, so few draws and such entries, the linear program needs few rounds. It is
# then up to twice as fast as Newton's method, which has a dozen sizes to go through in any game.
_FEW_DRAWS, _PLAIN_ENTRY = 12, 100


class Try(NamedTuple):
    """The work allowed to the proofs by cells."""

    first: float  # to the first, which is a rough one
    later: float  # to each later one, once the first has shown that cells can succeed


def is_small(variables: int, n: int) -> bool:
    """Whether exact linear programs over the learner are quick."""
    return variables * (n + 1) <= _SMALL


def suits_newton(k: int, n: int, largest: int) -> bool:
    """Whether Newton's method should go before the linear program, for this largest entry."""
    is_tiny = k == 2 and n <= _FEW_DRAWS and largest <= _PLAIN_ENTRY
    return n > 0 and k > 1 and not is_tiny


def is_too_late(budget: Budget) -> bool:
    """Whether a default call has worked so long that another method could not catch up in time."""
    return budget.is_aiming and budget.spent > AMPLE_WORK


def suits_squares(k: int, n: int) -> bool:
    """Whether squares may be needed. With no sample the risk is linear, and one cell bounds it."""
    return k > _FEW and n > 0


def prefers_squares(k: int, n: int, slack: float) -> bool:
    """Whether squares are the quicker way to a rough bound on the learner that a search found."""
    return k == _SEVERAL and n > 0 and count(k, n + 1) <= _FEW_ROWS and _ROUGH < slack < _ROUGHEST


def before_squares(k: int, n: int, variables: int, width: Fraction) -> Try | None:
    """What cells are allowed first, if anything. A given learner has no variables."""
    if k <= _SEVERAL and (variables or width < _FINE):
        return Try(_LONG, _LONGEST)
    if not _is_quick(k, n, variables):
        return None
    if k > _SEVERAL and width >= _COARSE:
        return Try(_GLANCE, _BRIEF)
    return Try(_BRIEF, _LONG / 3)


def after_squares(k: int, n: int, variables: int) -> Try | None:
    """What cells are allowed once the squares have fallen short."""
    if k <= _SEVERAL:
        return Try(_LONGEST, _LONGEST)
    if _is_quick(k, n, variables):
        return Try(_LONG, _LONGEST)
    return None


def _is_quick(k: int, n: int, variables: int) -> bool:
    return variables <= _QUICK and k * count(k, n + 1) <= _MOST_ENTRIES
