"""Small solutions with squares, and with an interior outcome."""

from unittest import mock

import minimax as mm
from minimax.statistical.iid import method_choice


def by_squares(function, *arguments, **options):
    """The call's result if squares were the only method, however few the outcomes."""
    with mock.patch.multiple(
        method_choice,
        suits_squares=lambda k, n: n > 0,
        before_squares=lambda *_: None,
        after_squares=lambda *_: None,
    ):
        return function(*arguments, **options)


SAMPLES = {
    "sample_squares": lambda: by_squares(mm.iid_value, mm.problems.prediction(3), 2, tol=1e-2),
    "substituted_sample": lambda: mm.iid_value(mm.Problem([[0, 3, 2], [1, 0, 1]]), 2, tol=1e-3),
}
