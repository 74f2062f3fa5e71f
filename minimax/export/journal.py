"""A sweep's CSV file, to which rows are added as they finish and from which a rerun resumes.

Several sweeps may share a file. Each holds a lock while it reads or writes, and not while it
computes, so they never wait long and none overwrites the rows of another.

A row is known by its job's key. When a job changes but keeps its name, as after an edit to its
table, the old rows stay, and their options say that they are an earlier version.
"""

from __future__ import annotations

import contextlib
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace

from minimax.base.errors import InputError
from minimax.base.writing import FilePath, disk_errors, utf8, writable_target, write_text
from minimax.core.decisions.counts import Horizon
from minimax.export.records import COLUMNS, Record, record_of, unescaped
from minimax.export.results import csv_lines

JOURNAL = (*COLUMNS, "seconds", "key")
_WITH_POLYNOMIALS = (*COLUMNS, "polynomial", "seconds", "key")  # once some row has one
KEY_LENGTH = 16
# A key begins with a letter, so no spreadsheet takes it for a number. It says what the rest is:
DIGEST = "k"  # a digest of the job
ONE_RUN = "u"  # random, since the job runs a user's code, which no digest can vouch for

Place = tuple[str | None, Horizon]  # a job's key and a horizon: one row of a sweep
Name = tuple[str, str, str]  # what a reader knows a job by: its problem, kind and options

_EARLIER = re.compile(r"(, )?earlier version (\d{1,9})$")
_LONGEST_CELL = 2**31 - 1  # an exact value can be longer than the csv module allows by default
_LOCK_STEM = 50  # characters of the file's name in its lock's, which must fit 255 bytes


class Journal:
    """The file. Its values are per round, and a row is reused only for the job with its key."""

    def __init__(self, path: FilePath) -> None:
        from filelock import FileLock

        self._path = path  # as the user gave it, for messages
        self._target = writable_target(path)
        # The lock is a file of its own, since rewriting the journal replaces it by another file.
        with disk_errors(path):
            self._lock = FileLock(self._target.with_name(f".{self._target.name[:_LOCK_STEM]}.lock"))

    def resume(self, wanted: Set[Place], names: Mapping[str, Name]) -> dict[Place, Record]:
        """The finished rows among those `wanted`. `names` has the name for each of their keys."""
        with self._locked():
            kept = self._write(_versioned(self._read(), names))
        return {_place(row): row for row in kept if _place(row) in wanted and row.status == "ok"}

    def tidy(self) -> None:
        """Take out the rows that later ones have replaced or repeated."""
        with self._locked():
            self._write(_without_repeated_runs(self._read()))

    def add(self, records: Sequence[Record]) -> None:
        with self._locked():
            if _columns(records) != JOURNAL or not self._takes_more_lines():
                self._write([*self._read(), *records])
                return
            lines = csv_lines([record.row() for record in records], JOURNAL, header=False)
            with self._target.open("ab") as stream:
                stream.write(utf8(lines))
                stream.flush()
                os.fsync(stream.fileno())

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        with disk_errors(self._path), self._lock:
            yield

    def _takes_more_lines(self) -> bool:
        """Whether the file is there with the usual columns, and no sweep was cut off in a line."""
        if not self._target.exists():
            return False
        with self._target.open("rb") as stream:
            header = stream.readline().rstrip()
            stream.seek(max(0, self._target.stat().st_size - 1))
            return header == ",".join(JOURNAL).encode() and stream.read(1) == b"\n"

    def _write(self, records: Iterable[Record]) -> list[Record]:
        """Write the file again, with the last and most complete row for each place."""
        kept: dict[Place, Record] = {}
        for record in records:
            if _completeness(record) >= _completeness(kept.get(_place(record), record)):
                kept[_place(record)] = record
        rows = [record.row() for record in kept.values()]
        write_text(self._target, csv_lines(rows, _columns(kept.values()), header=True))
        return list(kept.values())

    def _read(self) -> list[Record]:
        if not self._target.exists():
            return []
        text = self._target.read_bytes().decode("utf-8-sig", "replace")
        usual_limit = csv.field_size_limit(_LONGEST_CELL)
        try:
            return _records(text)
        except (ValueError, csv.Error) as error:
            raise InputError(
                f"Cannot resume from {self._path}: {str(error).rstrip('.')}. "
                "It was left as it is; choose another file."
            ) from None
        finally:
            csv.field_size_limit(usual_limit)


def _columns(records: Iterable[Record]) -> Sequence[str]:
    return _WITH_POLYNOMIALS if any(record.algebraic for record in records) else JOURNAL


def _place(record: Record) -> Place:
    return record.key, record.n


def _completeness(record: Record) -> tuple[bool, bool]:
    return record.status == "ok", record.bounds is not None


def _name(record: Record) -> Name:
    return record.problem, record.kind, _EARLIER.sub("", record.options)


def _versioned(records: Sequence[Record], names: Mapping[str, Name]) -> Iterator[Record]:
    """The rows, with those of other jobs that have one of these `names` marked as earlier."""
    last: dict[Name, int] = dict.fromkeys(names.values(), 0)  # the highest number in use
    for record in records:
        if _name(record) in last and (found := _EARLIER.search(record.options)):
            last[_name(record)] = max(last[_name(record)], int(found[2]))
    numbers: dict[str | None, int] = {}  # by key
    for record in records:
        if record.key is not None and record.key in names:
            problem, _, options = names[record.key]
            record = replace(record, problem=problem, options=options)
        elif _name(record) in last and not _EARLIER.search(record.options):
            if record.key not in numbers:
                numbers[record.key] = last[_name(record)] = last[_name(record)] + 1
            words = filter(None, [record.options, f"earlier version {numbers[record.key]}"])
            record = replace(record, options=", ".join(words))
        yield record


def _without_repeated_runs(records: Sequence[Record]) -> list[Record]:
    """The rows, without any earlier run of a user's code that the current rows repeat in full."""

    def result(record: Record) -> object:
        ends = record.bounds and (record.bounds.lower, record.bounds.upper)
        return _name(record), record.n, ends

    current = {result(record) for record in records if not _EARLIER.search(record.options)}
    needed = {
        record.key
        for record in records
        if not (record.key or "").startswith(ONE_RUN)
        or not _EARLIER.search(record.options)
        or result(record) not in current
    }
    return [record for record in records if record.key in needed]


def _records(text: str) -> list[Record]:
    lines = [cells for cells in csv.reader(io.StringIO(text, newline="")) if any(cells)]
    header = tuple(lines.pop(0)) if lines else JOURNAL
    if header not in (JOURNAL, _WITH_POLYNOMIALS):
        raise InputError("its header is not a sweep's")

    def is_whole(cells: Sequence[str]) -> bool:
        return len(cells) == len(header) and len(cells[-1]) == KEY_LENGTH

    if lines and not is_whole(lines[-1]):
        lines.pop()  # the row that was being written when a run was cut off
    if not all(map(is_whole, lines)):
        raise InputError("a row lacks a cell, or has one too many")
    return [record_of(unescaped(dict(zip(header, cells)))) for cells in lines]
