"""Tables that are built once, under the budget of whichever job needs them first."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from minimax.base.budget import Budget

Arguments = ParamSpec("Arguments")
Table = TypeVar("Table")

UNLIMITED = Budget()  # for callers that know the table to be small, or to be built already


def kept(size: int) -> Callable[[Callable[Arguments, Table]], Callable[Arguments, Table]]:
    """Like `functools.lru_cache`, but keyed on positional arguments only, so not on ``budget=``."""

    def decorate(build: Callable[Arguments, Table]) -> Callable[Arguments, Table]:
        @functools.lru_cache(maxsize=size)
        def shelf(*key: object) -> list[Table]:
            return []

        @functools.wraps(build)
        def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Table:
            found = shelf(*args)
            if not found:  # it stays empty if the budget stops the work
                found.append(build(*args, **kwargs))
            return found[0]

        return fetch

    return decorate
