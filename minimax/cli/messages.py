"""Notes, warnings and errors on standard error, and the exit status that each error has."""

from __future__ import annotations

import contextlib
import enum
import logging
import shlex
import sys
import warnings
from collections.abc import Callable, Iterator

from minimax.base.errors import CertificateError, Keyword, LimitError, Message, MinimaxError

log = logging.getLogger("minimax")

FAILURES = (Exception, KeyboardInterrupt, BaseExceptionGroup)  # all but the exit of argparse

# The keywords whose flags do not follow from their names.
_SPELLINGS = {
    Keyword("gains", False): "--losses",
    Keyword("realizable", False): "--agnostic",
    Keyword("randomized", False): "--no-randomized",
    Keyword("randomized", True): "a randomized learner",
}


class Status(enum.IntEnum):
    OK = 0
    REFUTED = 1  # a failed proof, a damaged certificate or a refuted claim, and nothing else
    BAD_INPUT = 2  # as in argparse; also a file or a stream that cannot be written
    LIMIT = 3
    BUG = 70  # EX_SOFTWARE in sysexits.h
    INTERRUPTED = 130  # what a shell gives for SIGINT
    CLOSED_PIPE = 141  # and for SIGPIPE


def in_flags(text: object) -> str:
    """A text, with the keywords that a `Message` names spelled as flags."""
    if isinstance(text, Message):
        return text.spelled(_flag)
    return str(text)


def _flag(keyword: Keyword) -> str:
    if keyword in _SPELLINGS:
        return _SPELLINGS[keyword]
    flag = "--" + keyword.name.replace("_", "-")
    if keyword.value is None or keyword.value is True:
        return flag
    if keyword.value is False:
        return f"no {flag}"
    value = str(keyword.value)  # quoted, so that the advice can be pasted into a shell
    return f"{flag}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"


class _Notes(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.msg, Message) and not record.args:
            return in_flags(record.msg)
        return record.getMessage()


def _show_warning(*shown: object, **_where: object) -> None:
    warning = shown[0]
    text = warning.args[0] if isinstance(warning, Warning) and warning.args else warning
    log.warning("minimax: %s", in_flags(text))


@contextlib.contextmanager
def notes_on_stderr() -> Iterator[None]:
    """Show the library's log and its warnings, each as one line."""
    handler, level = logging.StreamHandler(sys.stderr), log.level
    handler.setFormatter(_Notes())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


def run_all(*steps: Callable[[], object]) -> None:
    """Run every step, whichever of them fail, and then raise their errors together.

    So a limit or Ctrl-C loses no finished result, and one file that fails costs no other.
    """
    errors: list[BaseException] = []
    for step in steps:
        try:
            step()
        except FAILURES as error:
            errors.append(error)
    if errors:
        raise BaseExceptionGroup("the command failed", errors)


def report(error: BaseException) -> int:
    """Say what went wrong, and return the exit status. Of several errors, the first decides it."""
    if isinstance(error, BaseExceptionGroup):
        statuses = [report(part) for part in error.exceptions]
        return statuses[0]
    status, text = _explained(error)
    if text:
        log.error("minimax: %s", text)
    return int(status)


def _explained(error: BaseException) -> tuple[Status, str]:
    match error:
        case CertificateError():
            return Status.REFUTED, f"Not verified. {in_flags(error.message)}"
        case LimitError():
            return Status.LIMIT, in_flags(error.message)
        case MinimaxError():
            return Status.BAD_INPUT, in_flags(error.message)
        case MemoryError():
            return Status.LIMIT, "The machine ran out of memory. Use a smaller n."
        case KeyboardInterrupt():
            return Status.INTERRUPTED, "interrupted."
        case BrokenPipeError():
            return Status.CLOSED_PIPE, ""  # the reader, such as `head`, has all that it wants
        case OSError():
            return Status.BAD_INPUT, f"Cannot read or write: {error}."
    fault = f"{type(error).__name__}: {error}"
    return Status.BUG, f"This is a bug in minimax, so please report the command. {fault}"
