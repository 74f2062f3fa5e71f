"""The stated limits on input. Each is far above real use, and is checked before the work."""

import math

from minimax.base.errors import LimitError

ENTRY_DIGITS = 5_000
DENOMINATOR_DIGITS = 20_000
TABLE_CELLS = 2**20
HORIZON = 1_000_000
NESTING = 32
TABLE_BYTES = 32 * 2**20
CERTIFICATE_BYTES = 2**30
PRIOR_ATOMS = 200_000
GAME_NODES = 500_000

_DIGITS_PER_BIT = 0.30102  # just below log10(2)


def about(count: float) -> str:
    """A count for a message: in full when it is short, else as a power of ten."""
    return f"{round(count):,}" if count < 10**12 else f"1e{math.log10(count):.0f}"


def power(base: int, exponent: int) -> int:
    """``base ** exponent`` for estimates. It stops growing far above every limit, to be quick."""
    return int(base ** min(exponent, 1000))


def check_cells(what: str, rows: int, columns: int) -> None:
    """Refuse too large a table. Its size may be given by a lower bound, such as `power` gives."""
    cells = rows * columns
    if cells > TABLE_CELLS:
        # Rounded down, so that "at least" stays true.
        size = (
            f"{cells:,}"
            if cells < 10**12
            else f"1e{int((cells.bit_length() - 1) * _DIGITS_PER_BIT)}"
        )
        raise LimitError(
            f"{what} needs a table of at least {size} cells, and the limit is {TABLE_CELLS:,}. "
            "Use a smaller game."
        )
