"""A sweep's CSV file, to which rows are added as they finish and from which a rerun resumes.

Several sweeps may share a file. Each holds a lock while it reads or writes, and not while it
computes, so they never wait long and none overwrites the rows of another.
"""

from __future__ import annotations

import contextlib
import csv
import io
import os
from collections.abc import Iterator, Sequence, Set

from minimax.base.errors import InputError
from minimax.base.writing import FilePath, disk_errors, utf8, writable_target, write_text
from minimax.core.decisions.counts import Horizon
from minimax.export.records import COLUMNS, Record, record_of, unescaped
from minimax.export.results import csv_lines

JOURNAL = (*COLUMNS, "seconds", "key")
KEY_LENGTH = 16

Place = tuple[str | None, Horizon]  # a job's key and a horizon: one row of a sweep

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

    def resume(self, wanted: Set[Place]) -> dict[Place, Record]:
        """The finished rows among those `wanted`. The unfinished ones are taken out of the file."""
        with self._locked():
            kept = self._rewrite(retried=wanted)
        return {place: record for place, record in kept.items() if place in wanted}

    def add(self, records: Sequence[Record]) -> None:
        lines = csv_lines([record.row() for record in records], JOURNAL, header=False)
        with self._locked():
            if not self._ends_with_whole_line():
                self._rewrite()  # another sweep was cut off, or the file was removed
            with self._target.open("ab") as stream:
                stream.write(utf8(lines))
                stream.flush()
                os.fsync(stream.fileno())

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        with disk_errors(self._path), self._lock:
            yield

    def _ends_with_whole_line(self) -> bool:
        if not self._target.exists():
            return False
        with self._target.open("rb") as stream:
            stream.seek(max(0, self._target.stat().st_size - 1))
            return stream.read(1) == b"\n"

    def _rewrite(self, retried: Set[Place] = frozenset()) -> dict[Place, Record]:
        """Write the file again with one row for each place, and a finished one if there is any."""
        kept: dict[Place, Record] = {}
        for record in self._read():
            place = (record.key, record.n)
            if record.status == "ok" or not (place in retried or place in kept):
                kept[place] = record
        rows = [record.row() for record in kept.values()]
        write_text(self._target, csv_lines(rows, JOURNAL, header=True))
        return kept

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


def _records(text: str) -> list[Record]:
    lines = [cells for cells in csv.reader(io.StringIO(text, newline="")) if any(cells)]
    if lines and tuple(lines.pop(0)) != JOURNAL:
        raise InputError("its header is not a sweep's")
    if lines and not _is_whole(lines[-1]):
        lines.pop()  # the row that was being written when a run was cut off
    if not all(map(_is_whole, lines)):
        raise InputError("a row lacks a cell, or has one too many")
    return [record_of(unescaped(dict(zip(JOURNAL, cells)))) for cells in lines]


def _is_whole(cells: Sequence[str]) -> bool:
    return len(cells) == len(JOURNAL) and len(cells[-1]) == KEY_LENGTH
