import errno
import os
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F

import pandas as pd
import pytest

import minimax as mm
from minimax.core.interval import Interval
from minimax.export.journal import Journal
from minimax.export.records import Record


def finished(letter, n):
    return Record("game", "seq", "", n, Interval(F(1, n), F(1, n)), seconds=0.0, key=letter * 16)


def places(path):
    frame = pd.read_csv(path)
    return sorted(zip(frame["key"].str[0], frame["n"]))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.csv"


def test_sweeps_that_share_a_file_lose_no_row(path):
    def write(letter):
        for n in range(1, 16):
            journal = Journal(path)
            journal.resume(set(), {})  # rewrites the file while the others add to it
            journal.add([finished(letter, n)])

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, "abc"))
    assert places(path) == [(letter, n) for letter in "abc" for n in range(1, 16)]


def test_a_row_that_another_sweep_left_unfinished_spoils_no_other(path):
    journal = Journal(path)
    journal.add([finished("a", 1), finished("b", 1)])
    path.write_bytes(path.read_bytes()[:-9])
    journal.add([finished("a", 2)])
    assert places(path) == [("a", 1), ("a", 2)]


def test_a_rerun_keeps_one_row_for_each_job_and_prefers_a_finished_one(path):
    done = finished("a", 1)
    stopped = done.stopped_by(mm.LimitError("too slow"))
    Journal(path).add([stopped, done, done, stopped])
    assert Journal(path).resume({(done.key, 1)}, {}) == {(done.key, 1): done}
    assert places(path) == [("a", 1)]


def test_a_full_disk_is_an_input_error_and_the_file_resumes(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    first = finished("a", 1)
    journal = Journal(path)
    journal.add([first])
    with monkeypatch.context() as patch, pytest.raises(mm.InputError, match="No space left"):
        patch.setattr(os, "fsync", full)
        journal.add([finished("a", 2)])
    assert Journal(path).resume({(first.key, 1)}, {}) == {(first.key, 1): first}


@pytest.mark.parametrize(("old", "new"), [("1/2,1/2,", "1/2,1/3,"), (",2,", ",x,"), (",ok,", ",")])
def test_a_damaged_row_is_refused_and_the_file_left_alone(path, old, new):
    Journal(path).add([finished("a", 2), finished("a", 3)])
    damaged = path.read_text().replace(old, new, 1)
    path.write_text(damaged)
    with pytest.raises(mm.InputError, match="Cannot resume"):
        Journal(path).resume(set(), {})
    assert path.read_text() == damaged
