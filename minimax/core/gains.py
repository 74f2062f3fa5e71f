"""Whether a table holds gains or losses, and the warning when its own words suggest gains."""

from __future__ import annotations

import inspect
import re
import warnings
from collections.abc import Iterable

from minimax.base.errors import Keyword, Message, show
from minimax.base.numbers import flag

# A word may touch digits and underscores, as in profit_2024, but not letters, as in "against".
_WORD_FOR_GAINS = re.compile(
    r"(?<![a-z])(profit(s|ability)?|pay[- ]?offs?|gains?|rewards?|utility|utilities|revenues?)"
    r"(?![a-z])",
    re.IGNORECASE,
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def holds_gains(gains: object, titles: Iterable[str], name: str) -> bool:
    """Read the argument `gains`. ``None`` means losses, and warns if a title speaks of gains."""
    if gains is not None:
        return flag(gains, "gains")
    for title in titles:
        if _WORD_FOR_GAINS.search(_CAMEL_HUMP.sub(" ", title)):
            warn(
                f"{name} says {show(title)}, but it was read as losses, so less is better. Say ",
                Keyword("gains", True),
                " if more is better, or ",
                Keyword("gains", False),
                " if not.",
            )
            break
    return False


def warn(*parts: str | Keyword) -> None:
    """Issue a `UserWarning` that holds a `Message`, at the user's own line of code."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__name__", "").startswith("minimax."):
        level, frame = level + 1, frame.f_back
    warnings.warn(UserWarning(Message(*parts)), stacklevel=level)
