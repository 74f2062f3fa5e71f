"""Catalogue games by name, such as ``experts:3`` or ``portfolio:2,1/2;1/2,2``.

Colons separate the arguments, which come in the order of the function's parameters or as
``name=value``. Within one, semicolons separate the rows of a table, and commas the entries of a row
or a list. So a function in ``problems.__all__`` has a name without further work.
"""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable
from inspect import Parameter
from typing import Any, Concatenate, ParamSpec, TypeVar

from minimax import problems
from minimax.base.errors import InputError, show
from minimax.core.question import AnyProblem

CATALOGUE: dict[str, Callable[..., AnyProblem]] = {
    name: getattr(problems, name) for name in problems.__all__
}

# Punctuation cannot show a table of one row, or a list of one entry. These parameters are one.
_TABLES = {"policies", "price_relatives", "gradients", "points", "graph"}
_LISTS = {"labels"}  # and every parameter whose default is a tuple
_LONGEST_NAME = 40  # characters; a longer one would not fit a heading

Given = TypeVar("Given")
Made = TypeVar("Made")
Rest = ParamSpec("Rest")
Scalar = int | str  # the functions read "1/2" and "0.5" themselves, exactly


def is_name(text: str) -> bool:
    return _function_name(text) in CATALOGUE


def usage(name: str) -> str:
    """How a name is written.

    >>> usage("linear")
    'linear:GRADIENTS[:RADIUS]'
    """
    for parameter in _parameters(name).values():
        slot = f":{parameter.name.upper()}"
        name += slot if parameter.default is Parameter.empty else f"[{slot}]"
    return name


def by_name(text: str) -> AnyProblem:
    """The game that some text names.

    >>> by_name("combinatorial_bandit:3:pulls=2")
    <Problem: 3 decisions, 8 outcomes, partial feedback>
    """
    if not is_name(text):
        raise InputError(f"{show(text)} is not in the catalogue, which has {', '.join(CATALOGUE)}.")
    name = _function_name(text)
    parameters = _parameters(name)
    # Where every argument is a count, a comma can only separate arguments.
    only_counts = all(map(_is_count, parameters.values()))
    parts = re.split("[:,]" if only_counts else ":", text)[1:]
    wrong_number = f"{show(text)} has the wrong number of arguments. Write {usage(name)}."
    if len(parts) > len(parameters):
        raise InputError(wrong_number)

    arguments: dict[str, object] = {}
    for key, part in zip(parameters, parts):
        if "=" in part:
            given_key, _, part = part.partition("=")
            key = given_key.strip().lower()
        if key not in parameters or key in arguments:
            raise InputError(f"{show(text)} cannot take {show(key)} there. Write {usage(name)}.")
        arguments[key] = _argument(part, parameters[key])
    required = {key for key, given in parameters.items() if given.default is Parameter.empty}
    if not required <= arguments.keys():
        raise InputError(wrong_number)
    return CATALOGUE[name](**arguments)


def as_problem(problem: Given | str) -> Given | AnyProblem:
    """The problem itself, or the game of the catalogue that it names.

    >>> as_problem("experts:2")
    <Problem: 2 decisions, 4 outcomes>
    """
    return by_name(problem) if isinstance(problem, str) else problem


def takes_a_name(
    make: Callable[Concatenate[Any, Rest], Made],
) -> Callable[Concatenate[Any, Rest], Made]:
    """Let a function whose first parameter is ``problem`` take a name from the catalogue there."""

    @functools.wraps(make)
    def by_name_too(problem: object, *others: Rest.args, **named: Rest.kwargs) -> Made:
        return make(as_problem(problem), *others, **named)

    vars(by_name_too)["__signature__"] = inspect.signature(make)  # it takes just what `make` does
    return by_name_too


def name_of(problem: object) -> str | None:
    """A short name from which `by_name` makes this very problem, if the catalogue made it.

    >>> name_of(problems.treatment_choice((0, 0.05))), name_of(problems.thresholds(2, proper=True))
    ('treatment_choice:0,0.05', None)
    """
    name = getattr(problem, "_catalogue_name", None)
    if name is None or len(name) > _LONGEST_NAME:
        return None
    try:
        return str(name) if by_name(name) == problem else None
    except InputError:  # it has an argument that no name can spell
        return None


def _function_name(text: str) -> str:
    return text.partition(":")[0].strip().lower().replace("-", "_")


def _parameters(name: str) -> dict[str, Parameter]:
    """All but the switches, such as ``proper``, which the command has as flags."""
    parameters = inspect.signature(CATALOGUE[name]).parameters
    return {key: given for key, given in parameters.items() if not isinstance(given.default, bool)}


def _is_count(parameter: Parameter) -> bool:
    return parameter.annotation in (int, "int")


def _argument(text: str, parameter: Parameter) -> Scalar | list[Scalar] | list[list[Scalar]]:
    if _is_count(parameter):
        return _scalar(text)
    rows = [[_scalar(cell) for cell in row.split(",")] for row in text.split(";")]
    if parameter.name in _LISTS or isinstance(parameter.default, tuple):
        return [cell for row in rows for cell in row]
    if parameter.name in _TABLES or len(rows) > 1:
        return rows
    if len(rows[0]) > 1:
        return rows[0]
    return rows[0][0]


def _scalar(text: str) -> Scalar:
    # A longer integer stays text, since `int` refuses very long ones with an error of its own.
    if re.fullmatch(r"\s*[+-]?\d{1,100}\s*", text):
        return int(text)
    return text.strip()
