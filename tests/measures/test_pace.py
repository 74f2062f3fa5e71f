"""A search for a dimension is refused when its forecast is far past the time limit."""

import itertools
import random

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.measures import pace

SEARCHES = {
    "VC": (mm.vc_dimension, 2),
    "Littlestone": (mm.littlestone_dimension, 6),
    "Natarajan": (mm.natarajan_dimension, 3),
    "DS": (mm.ds_dimension, 3),
    "fat": (lambda rows, **limits: mm.fat_shattering(rows, 1, **limits), 4),
}


def random_class(hypotheses, points, labels):
    draw = random.Random(0)
    return [[draw.randrange(labels) for _ in range(points)] for _ in range(hypotheses)]


@pytest.fixture(autouse=True)
def slow_machine(monkeypatch):
    """The default limit then allows 300,000 steps, so small classes are oversized."""
    monkeypatch.setattr(pace, "_PER_SECOND", 500)
    monkeypatch.setattr(pace, "_TRIAL", 10**4)


@pytest.mark.parametrize(("search", "labels"), SEARCHES.values(), ids=SEARCHES)
def test_an_oversized_search_is_refused_with_its_size(search, labels):
    message = r"at least \d+\. The search needs about [\d,e]+ steps, but time_limit allows about"
    with pytest.raises(mm.LimitError, match=message):
        search(random_class(300, 60, labels))


def test_no_limit_lets_the_search_finish():
    rows = random_class(100, 30, 2)
    with pytest.raises(mm.LimitError, match="at least 5"):
        mm.vc_dimension(rows, time_limit=60)
    assert mm.vc_dimension(rows, time_limit=None) == 5


def test_the_forecast_of_an_even_search_is_its_size():
    progress = pace.Pace(Budget(Limits(seconds=100)))

    def subsets(count, size):
        if not size:
            return progress.spend(1)
        for place in progress.branches(count, size):
            subsets(count - place - 1, size - 1)

    with pytest.raises(mm.LimitError, match="about 4,000,000 steps"):
        subsets(100, 4)  # there are 3,921,225


def test_the_branches_are_the_first_places_of_the_subsets():
    firsts = {subset[0] for subset in itertools.combinations(range(7), 3)}
    assert list(pace.Pace(Budget()).branches(7, 3)) == sorted(firsts)
