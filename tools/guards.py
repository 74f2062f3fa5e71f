"""Show that removing any one guard of the checker fails a test.

    python -m tools.guards [FILE ...]

A guard is a statement that calls ``require``. The checker's tests are run once, to see which of
them make each guard fire. Then each guard in turn is deleted from a copy of the package, and those
tests are run on the copy. The status is 1 if the tests pass without some guard.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECORD = "GUARDS_RECORD"  # the variable that tells this module, as a pytest plugin, where to write
TESTS_FAILED = 1  # pytest's status; others mean that it could not run
SECONDS = 120  # a test that no longer ends once its guard is gone has failed too


@dataclass(frozen=True)
class Guard:
    path: Path  # relative to the root
    first: int  # its first and last line
    last: int
    indent: int

    def __str__(self):
        return f"{self.path}:{self.first}"


def guards_in(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if is_call and getattr(node.value.func, "id", None) == "require":
            yield Guard(path, node.lineno, node.end_lineno, node.col_offset)


def without(guard, source):
    lines = source.splitlines(keepends=True)
    lines[guard.first - 1 : guard.last] = [" " * guard.indent + "pass\n"]
    return "".join(lines)


def pytest_configure():
    """As a plugin: note the test and the line of each guard that fires."""
    from minimax import CertificateError

    def noting(error, *message):
        Exception.__init__(error, *message)
        caller = sys._getframe(2)  # past this function and `require`
        test = os.environ.get("PYTEST_CURRENT_TEST", "").removesuffix(" (call)")
        with open(os.environ[RECORD], "a", encoding="utf-8") as record:
            print(json.dumps([caller.f_code.co_filename, caller.f_lineno, test]), file=record)

    CertificateError.__init__ = noting


def pytest(folder, arguments, timeout=None, **variables):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    variables = os.environ | {"PYTHONPATH": str(folder)} | variables
    try:
        run = subprocess.run(
            command, cwd=folder, env=variables, capture_output=True, timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return TESTS_FAILED
    return run.returncode


def mirrored_tests(paths):
    """The tests beside each file's mirror whose names speak of the checker."""
    folders = {Path("tests", *path.parent.parts[1:]) for path in paths}
    tests = {test for folder in folders for test in (ROOT / folder).glob("test_*.py")}
    stems = {f"test_{path.stem}" for path in paths}
    wanted = [test for test in tests if test.stem in stems or "check" in test.stem]
    return sorted(str(test.relative_to(ROOT)) for test in wanted)


def firing_tests(copy, guards):
    """For each guard, the tests in which it fires."""
    record = copy / "fired.jsonl"
    record.touch()
    tests = mirrored_tests({guard.path for guard in guards})
    if tests and pytest(copy, ["-p", "tools.guards", *tests], **{RECORD: str(record)}):
        sys.exit("The checker's tests must pass before any guard is removed.")
    fired = defaultdict(list)
    for line in dict.fromkeys(record.read_text(encoding="utf-8").splitlines()):
        name, number, test = json.loads(line)
        for guard in guards:
            if Path(name) == copy / guard.path and guard.first <= number <= guard.last:
                fired[guard].append(test)
    return fired


def fails_without(copy, guard, tests):
    source = (copy / guard.path).read_text(encoding="utf-8")
    (copy / guard.path).write_text(without(guard, source), encoding="utf-8")
    try:
        return pytest(copy, ["-x", *tests], SECONDS) == TESTS_FAILED
    finally:
        (copy / guard.path).write_text(source, encoding="utf-8")


def main(names):
    paths = [Path(name).resolve() for name in names] or sorted((ROOT / "minimax").rglob("*.py"))
    guards = [guard for path in paths for guard in guards_in(path.relative_to(ROOT))]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        for part in ("minimax", "tests", "tools", "docs"):
            shutil.copytree(ROOT / part, copy / part)
        shutil.copy(ROOT / "pyproject.toml", copy)
        fired = firing_tests(copy, guards)
        for guard in guards:
            if not fired[guard]:
                print(f"{guard}: no test makes it fire", flush=True)
                failures += 1
            elif not fails_without(copy, guard, fired[guard]):
                print(f"{guard}: its tests pass without it", flush=True)
                failures += 1
    print(
        f"{len(guards) - failures} of {len(guards)} guards make a test fail when they are removed."
    )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
