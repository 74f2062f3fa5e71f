"""Times, sizes and lists of horizons, as they are typed."""

from __future__ import annotations

import argparse
import re
from collections.abc import Mapping

from minimax.base.errors import InputError, LimitError, show
from minimax.core.decisions.counts import Horizon
from minimax.core.question import horizon

_MOST_HORIZONS = 100_000  # a longer list is a slip of the hand, and would fill memory

_SECONDS = {"": 1, "ms": 1e-3, "s": 1, "k": 1e3, "m": 60, "min": 60, "h": 3600, "d": 86400}
_BYTES = {
    **{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12},
    **{"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12},
    **{"kib": 2**10, "mib": 2**20, "gib": 2**30, "tib": 2**40},
}
_AMOUNT = re.compile(r"(?P<number>(\d+\.?\d*|\.\d+)(e[-+]?\d+)?) ?(?P<unit>[a-z]*)")
# No leading zeros, or 1,000 would be the horizons 1 and 0.
_RANGE = re.compile(r"(?P<first>0|[1-9]\d{0,50})(\s*(-|–|\.\.)\s*(?P<last>\d{1,50}))?")
_SIZES = re.compile(r"\d{1,50}(x\d{1,50})+")


def seconds(text: str) -> float | None:
    return _amount(text, _SECONDS, "a time such as 60, 90s, 10m or 2h")


def size(text: str) -> float | None:
    return _amount(text, _BYTES, "a size such as 4e9, 500MB or 4GB")


def _amount(text: str, units: Mapping[str, float], wanted: str) -> float | None:
    if text.lower() == "none":
        return None
    found = _AMOUNT.fullmatch(text.lower())
    if not found or found["unit"] not in units:
        raise argparse.ArgumentTypeError(f"{show(text)} is not {wanted}, or none")
    return float(found["number"]) * units[found["unit"]]


def horizons(text: str) -> list[Horizon]:
    """The horizons in a list such as ``1-3,10``, without repeats. ``10x15`` is one horizon,
    with a size for each of two samples."""
    listed: list[Horizon] = []
    for part in text.split(","):
        if _SIZES.fullmatch(part.strip()):
            listed.append(tuple(horizon(int(size), 0) for size in part.split("x")))
            continue
        found = _RANGE.fullmatch(part.strip())
        if not found or int(found["first"]) > int(found["last"] or found["first"]):
            raise InputError(
                f"-n is {show(text)}, but it must be whole numbers or rising ranges, "
                "such as 3 or 1-6 or 10,20,50."
            )
        last = horizon(int(found["last"] or found["first"]), 0)
        listed += range(int(found["first"]), last + 1)
        if len(listed) > _MOST_HORIZONS:
            raise LimitError(f"-n lists more than {_MOST_HORIZONS:,} horizons, which is the limit.")
    return list(dict.fromkeys(listed))
