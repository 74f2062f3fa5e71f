"""The precision of ball arithmetic, which the solvers and the checks share.

FLINT keeps one precision for the whole process. If each thread set it and then put the old one
back, the first to finish would leave the others with 53 bits. So the first thread to enter sets it,
and only the last to leave restores it. No bound depends on this: a ball holds the true value at any
precision, and too few bits only make it wide.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator

from flint import ctx

BITS = 160  # 110 binary places for the check's bounds, and 50 for their size and for rounding
# Each nested square doubles a rational's length. Past this many bits it is put in a ball.
EXACT_BITS = 2**15

_lock = threading.Lock()
_users = 0
_outside = ctx.prec


@contextlib.contextmanager
def precise() -> Iterator[None]:
    """Work with `BITS` bits. It may be nested, and entered by many threads at once."""
    global _users, _outside
    with _lock:
        if _users == 0:
            _outside = ctx.prec
        _users += 1
        ctx.prec = BITS
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                ctx.prec = _outside
