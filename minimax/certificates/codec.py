"""Dataclasses to JSON and back, by their annotations. Reading checks each type and runs no code.

A field that has a default may be missing from a file. That is what keeps old files readable when a
record gains a field. A key that is no field is refused, since ignoring it could change the claim.
"""

from __future__ import annotations

import dataclasses
import functools
import json
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.limits import NESTING
from minimax.base.text import from_text, to_text
from minimax.certificates.packing import Packed, text_of, unpacked, width_of

Json: TypeAlias = Any  # what `json.loads` returns
Reader = Callable[[Json, int, Budget], Any]  # from data, and its depth, to a value

_SAFE = 2**53  # larger integers are written as strings, since many JSON readers would round them
_BATCH = 256  # items of a list that are converted between two checks of the budget


def encode(value: object) -> Json:
    if isinstance(value, Fraction) or (isinstance(value, int) and abs(value) >= _SAFE):
        return to_text(value)
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, Integers):
        width = width_of(value)
        return encode(Packed(value.shape, width, "".join(text_of(value, width))))
    if dataclasses.is_dataclass(value):
        return {name: encode(item) for name, item in _items(value)}
    if isinstance(value, Mapping):
        return [[encode(key), encode(item)] for key, item in value.items()]
    return value


def _items(record: Any) -> list[tuple[str, object]]:
    return [(field.name, getattr(record, field.name)) for field in dataclasses.fields(record)]


def compact(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def pieces(value: object) -> Iterator[str]:
    """``compact(encode(value))`` in small pieces, so that a large proof is never held whole."""
    if isinstance(value, Integers):
        width = width_of(value)
        yield f'{{"shape":{compact(value.shape)},"bytes":{width},"base64":"'
        yield from text_of(value, width)
        yield '"}'
    elif dataclasses.is_dataclass(value):
        yield "{"
        for i, (name, item) in enumerate(_items(value)):
            yield f'{"," if i else ""}"{name}":'
            yield from pieces(item)
        yield "}"
    elif isinstance(value, Mapping):
        yield "["
        for i, pair in enumerate(value.items()):
            yield ("," if i else "") + compact(encode(pair))
        yield "]"
    elif isinstance(value, tuple | list) and value and _is_compound(value[0]):
        yield "["
        for i, item in enumerate(value):
            yield "," if i else ""
            yield from pieces(item)
        yield "]"
    else:
        yield compact(encode(value))


def _is_compound(value: object) -> bool:
    return isinstance(value, tuple | list | Mapping | Integers) or dataclasses.is_dataclass(value)


def decode(kind: Any, data: Json, where: str, budget: Budget) -> Any:
    """Read `data` as the annotation `kind`, or raise `InputError`."""
    try:
        return _reader(kind)(data, 0, budget)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


@functools.cache
def annotations_of(kind: type) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


@functools.cache
def _reader(kind: Any) -> Reader:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:  # left for the caller to read
        return lambda data, depth, budget: data
    if kind is Fraction:
        return _fraction
    if kind is int:
        return _integer
    if kind is Integers:
        return _integers
    if kind in (bool, str):
        return lambda data, depth, budget: _expect(data, kind, f"a {kind.__name__}")
    if origin is typing.Literal:  # the question that it belongs to checks the word
        return _reader(str)
    if origin in (types.UnionType, typing.Union):  # only `X | None` occurs
        return functools.partial(_optional, _reader(parts[0]))
    if origin is Mapping:
        return functools.partial(_mapping, functools.partial(_fixed, [*map(_reader, parts)]))
    if origin is tuple and parts[-1] is Ellipsis:
        return functools.partial(_sequence, _reader(parts[0]))
    if origin is tuple:
        return functools.partial(_fixed, [*map(_reader, parts)])
    return functools.partial(_record, kind)


def _expect(data: Json, kind: type, name: str) -> Any:
    if type(data) is not kind:
        raise InputError(f"found {show(data)} in place of {name}.")
    return data


def _fraction(data: Json, depth: int, budget: Budget) -> Fraction:
    return from_text(_expect(data, str, "a fraction string"))


def _integer(data: Json, depth: int, budget: Budget) -> int:
    if type(data) is str and "/" not in data:
        return int(from_text(data))
    return _expect(data, int, "an integer")


def _integers(data: Json, depth: int, budget: Budget) -> Integers:
    return unpacked(_record(Packed, data, depth, budget), budget)


def _optional(read: Reader, data: Json, depth: int, budget: Budget) -> Any:
    return None if data is None else read(data, depth, budget)


def _sequence(read: Reader, data: Json, depth: int, budget: Budget) -> tuple[Any, ...]:
    items, values = _expect(data, list, "a list"), []
    for start in range(0, len(items), _BATCH):
        budget.check()
        values += [read(item, depth, budget) for item in items[start : start + _BATCH]]
    return tuple(values)


def _mapping(read_pair: Reader, data: Json, depth: int, budget: Budget) -> dict[Any, Any]:
    pairs = _sequence(read_pair, data, depth, budget)
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise InputError("a state is given twice.")
    return mapping


def _fixed(readers: list[Reader], data: Json, depth: int, budget: Budget) -> tuple[Any, ...]:
    if len(_expect(data, list, "a list")) != len(readers):
        raise InputError(f"found {show(data)} in place of a list of {len(readers)}.")
    return tuple([read(item, depth, budget) for read, item in zip(readers, data)])


def _record(kind: type, data: Json, depth: int, budget: Budget) -> Any:
    if depth > 2 * NESTING:  # each level of an expression is two records
        raise InputError(f"it nests more than {NESTING} deep, which is the limit.")
    known = annotations_of(kind)
    if not _required(kind) <= _expect(data, dict, "an object").keys() <= known.keys():
        raise InputError(f"found the keys {show(sorted(data))} in place of {sorted(known)}.")
    return kind(**{name: _reader(known[name])(data[name], depth + 1, budget) for name in data})


@functools.cache
def _required(kind: type) -> set[str]:
    missing = dataclasses.MISSING
    fields = dataclasses.fields(kind)
    return {f.name for f in fields if f.default is missing and f.default_factory is missing}
