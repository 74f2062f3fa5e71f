"""The mark by which a game of the catalogue remembers the call that made it."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from fractions import Fraction
from typing import ParamSpec, TypeVar

from minimax.base.errors import show

Arguments = ParamSpec("Arguments")
Game = TypeVar("Game")

_LONGEST_LIST = 20  # no name that fits a heading has a longer one


def catalogued(make: Callable[Arguments, Game]) -> Callable[Arguments, Game]:
    """Let `names.name_of` name what this function makes."""

    @functools.wraps(make)
    def marking(*given: Arguments.args, **keywords: Arguments.kwargs) -> Game:
        game = make(*given, **keywords)
        call = inspect.signature(make).bind(*given, **keywords)  # by position where it can
        parts = [*map(_text, call.args), *(f"{key}={_text(x)}" for key, x in call.kwargs.items())]
        vars(game)["_catalogue_name"] = ":".join([make.__name__, *parts])
        return game

    return marking


def _text(argument: object) -> str:
    """An argument as a name would spell it, or a question mark, which no name can hold."""
    if isinstance(argument, list | tuple) and len(argument) <= _LONGEST_LIST:
        is_table = any(isinstance(row, list | tuple) for row in argument)
        return (";" if is_table else ",").join(map(_text, argument))
    if isinstance(argument, str):
        return argument
    return show(argument) if isinstance(argument, int | float | Fraction) else "?"
