"""A solution as one HTML file, on which a reader can play the game.

`document` fills the template ``page.html``, and `opening` puts the question into words. Python
computes all that the scripts show, within the sizes of `embedding`:

``game.js``    `game`, from the `players` and the `referee`, which are the tables of `machines`
``sample.js``  `sample`
``risk.js``    `risks`, at the points of `lines`
"""

from __future__ import annotations

from minimax.base.errors import InputError, show
from minimax.base.writing import FilePath, writable_target, write_text
from minimax.learners.contest import Entrants
from minimax.solution import Solution


def to_html(
    solution: Solution, path: FilePath | None = None, *, learners: Entrants | None = None
) -> str:
    """A page that explains a solution, and lets its reader play the game.

    It is one file, which opens offline and makes no request. The solution is verified first, unless
    it was loaded with ``check=False``. The cost is that of `verify`, of scoring the `learners`, and
    of one play in each state. ``docs/page.md`` says which games can be played, and up to what size.

    Parameters
    ----------
    solution
        Any solution. The page has a picture if the extra ``plot`` is installed.
    path
        A file to write, or to replace. It appears whole or not at all.
    learners
        Learners to score, and to show beside the optimal one, as in `sweep`: names such as
        ``"hedge:0.5"``, or a mapping from names to such text or to functions of a problem and n.

    Returns
    -------
    str
        The page.

    Raises
    ------
    CertificateError
        If the solution's proof fails.
    InputError
        If the file cannot be written, or a learner does not suit the game.

    Examples
    --------
    >>> import minimax as mm
    >>> page = to_html(mm.seq_value(mm.problems.experts(2), 3), learners=["hedge"])
    >>> page.startswith("<!DOCTYPE html>"), "Verified" in page
    (True, True)
    """
    from minimax.page.document import document  # it loads Jinja and the solvers

    if not isinstance(solution, Solution):
        raise InputError(f"solution is {show(solution)}, but it must be one Solution.")
    if path is not None:
        writable_target(path)  # so that a bad path costs no work
    page = document(solution, learners)
    if path is not None:
        write_text(path, page)
    return page
