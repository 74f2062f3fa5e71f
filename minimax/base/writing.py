"""Users' paths, and atomic writing for everything that the package saves."""

from __future__ import annotations

import contextlib
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from minimax.base.errors import InputError, show

FilePath = str | os.PathLike[str]

# A job scheduler and a closed terminal send these. They end Python without any cleaning up.
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


def checked_path(path: object, name: str = "path") -> Path:
    """Read the argument `name` as a path. A number is refused: ``open(1)`` is standard output."""
    try:
        encoded = os.fsencode(path)  # type: ignore[arg-type]
    except (TypeError, UnicodeError):
        encoded = b""
    if not encoded or b"\0" in encoded:
        raise InputError(f"{name} is {show(path)}, but it must be the path of a file.")
    return Path(os.fsdecode(encoded))


@contextlib.contextmanager
def disk_errors(path: FilePath) -> Iterator[None]:
    """Report a failure of the disk, while `path` is written, as an `InputError`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"Cannot write {path}: {reason}. Choose another path.") from error


def writable_target(path: FilePath) -> Path:
    """The regular file, new or old, that writing to `path` replaces. Links are followed."""
    with disk_errors(path):
        target = Path(os.path.realpath(checked_path(path)))
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not a regular file. Give a file's name.")
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: its folder does not exist.")
        # Renaming asks only the folder's permission, so the file's own must be looked at here.
        for place in (target.parent, target):
            if place.exists() and not os.access(place, os.W_OK):
                raise InputError(f"Cannot write {path}: {place} is read-only. Choose another path.")
    return target


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file at `path` in one step, if the block ends well.

    Any failure leaves what was there. A file that is replaced keeps its mode.
    """
    target = writable_target(path)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    with disk_errors(path), _removed_if_stopped(draft):
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)  # first, so that private bytes stay private
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _removed_if_stopped(draft: Path) -> Iterator[None]:
    """If a signal ends the process within the block, remove `draft` first.

    A program's own handler is left alone, and Python lets only the main thread set one.
    """

    def remove_and_stop(stop: int, _frame: object) -> None:
        draft.unlink(missing_ok=True)
        signal.signal(stop, signal.SIG_DFL)
        signal.raise_signal(stop)

    is_main = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as restore:
        for stop in _STOPS:
            if is_main and signal.getsignal(stop) is signal.SIG_DFL:
                restore.callback(signal.signal, stop, signal.signal(stop, remove_and_stop))
        yield


def utf8(text: str) -> bytes:
    """Valid UTF-8, even for the stray bytes of a file name that is in another encoding."""
    return text.encode("utf-8", "backslashreplace")


def write_text(path: FilePath, text: str) -> None:
    """Replace the file at `path` by `text`, as `replacing` does."""
    with replacing(path) as stream:
        stream.write(utf8(text))
