import errno
import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import minimax as mm
from minimax.base.writing import checked_path, replacing, write_text


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_text("old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755])
def test_a_replaced_file_keeps_its_mode(old, mode):
    old.chmod(mode)
    write_text(old, "new")
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", mode)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), mm.InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failure_midway_leaves_what_was_there(old, failure, raised):
    with pytest.raises(raised), replacing(old) as stream:
        stream.write(b"half")
        raise failure
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_link_stays_a_link(old):
    link = old.with_name("link.txt")
    link.symlink_to(old)
    write_text(link, "new")
    assert link.is_symlink()
    assert old.read_text() == "new"


@pytest.mark.parametrize("path", [1, True, None, 2.5, ["a"], "", "a\0b", "\ud800"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(mm.InputError, match=r"output is .* path of a file"):
        checked_path(path, "output")


@pytest.mark.parametrize("name", ["x" * 5000, "missing/x", ".", "old.txt/x"])
def test_a_path_that_cannot_be_written_is_refused(old, name):
    with pytest.raises(mm.InputError, match="Cannot write"):
        write_text(old.parent / name, "new")


def test_a_file_name_in_another_encoding_is_written_as_valid_text(old):
    write_text(old, os.fsdecode(b"caf\xe9"))
    assert old.read_text(encoding="utf-8").startswith("caf")


def test_a_read_only_file_stays(old, monkeypatch):
    old.chmod(0o444)
    # The superuser may write anything, so answer as the system does for the file's owner.
    monkeypatch.setattr(os, "access", lambda path, _: bool(os.stat(path).st_mode & stat.S_IWUSR))
    with pytest.raises(mm.InputError, match="read-only"):
        mm.seq_value(mm.problems.prediction(), 1).save(old)
    assert old.read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="needs signals that a process can catch")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_that_ends_the_process_leaves_only_what_was_there(old, name):
    program = (
        "import signal, sys\n"
        "from minimax.base.writing import replacing\n"
        f"signal.signal(signal.{name}, signal.SIG_DFL)\n"
        "with replacing(sys.argv[1]) as stream:\n"
        "    stream.write(b'half')\n"
        f"    signal.raise_signal(signal.{name})\n"
    )
    assert subprocess.run([sys.executable, "-c", program, old]).returncode == -signal.Signals[name]
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


@pytest.mark.parametrize("handler", [signal.SIG_DFL, print], ids=["default", "own"])
def test_a_program_keeps_its_signal_handler(old, handler):
    before = signal.signal(signal.SIGTERM, handler)
    with replacing(old):
        during = signal.getsignal(signal.SIGTERM)
    assert signal.signal(signal.SIGTERM, before) is handler
    assert (during is handler) == (handler is print)


def test_any_thread_can_write(old):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(write_text, old, "new").result()
    assert old.read_text() == "new"
