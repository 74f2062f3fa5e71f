"""Write docs/trusted.md: the code that a check of each kind of proof really enters.

    python -m tools.trusted

Every saved certificate of the tests is verified under a profiler. The functions that ran are
counted by their lines of code, without docstrings, comments and blank lines.
"""

import ast
import functools
import json
import sys
from collections import defaultdict
from pathlib import Path

import minimax as mm

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path(mm.__file__).parent
PAGE = ROOT / "docs" / "trusted.md"
MAIN = {"recursion": "V^seq with full information", "sample": "V^iid"}
# These turn a file into a question and a proof. Everything else is counted as mathematics.
READING = ("api/", "base/", "certificates/", "core/", "routes.py", "solution.py")

HEAD = """# The code that a check runs

`make trusted` writes this page. It verifies the tests' certificates of each kind, in every format
version, and lists the files in `minimax/` whose functions ran. A line is a line of code in such a
function. An unusual option can enter more. A kind is named by `method` in its certificates.
[What "proved" rests on](proofs.md) has the rest, and a checker of the two main values in one file.
"""


def functions_entered(certificate):
    """The file and first line of each function of the package that `verify` calls."""
    entered = set()

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_name != "<module>":
            entered.add(frame.f_code)

    mm.verify(certificate)  # so that no import is left to run
    for module in [module for name, module in sys.modules.items() if name.startswith("minimax.")]:
        for item in vars(module).values():
            if isinstance(item, functools._lru_cache_wrapper):
                item.cache_clear()  # or the function behind the cache would not be seen
    sys.setprofile(note)
    try:
        mm.verify(certificate)
    finally:
        sys.setprofile(None)
    places = {(Path(code.co_filename), code.co_firstlineno) for code in entered}
    return {
        (path.relative_to(PACKAGE).as_posix(), line)
        for path, line in places
        if path.is_relative_to(PACKAGE)
    }


@functools.cache
def code_lines(name):
    """The numbers of each function's lines of code, by its first line."""
    source = (PACKAGE / name).read_text(encoding="utf-8")
    text = ["", *(line.strip() for line in source.splitlines())]
    functions = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            first = min(item.lineno for item in [node, *node.decorator_list])
            lines = set(range(first, node.end_lineno + 1))
            if ast.get_docstring(node):
                lines -= set(range(node.body[0].lineno, node.body[0].end_lineno + 1))
            functions[first] = {i for i in lines if text[i] and not text[i].startswith("#")}
    return functions


def lines_by_method():
    """For each kind of proof, the lines that ran in each file."""
    ran = defaultdict(lambda: defaultdict(set))
    for certificate in sorted(ROOT.glob("tests/data/version*/*.json")):
        method = json.loads(certificate.read_text(encoding="utf-8"))["method"]
        for name, first in functions_entered(certificate):
            ran[method][name] |= code_lines(name).get(first, set())
    return ran


def is_reading(name):
    return name.startswith(READING) or name.endswith("/questions.py")


def section(method, files):
    rows = ["| Part | Lines | Files |", "|---|--:|---|"]
    for part, reads in [("The mathematics", False), ("Reading the claim", True)]:
        names = sorted(name for name in files if is_reading(name) == reads)
        count = sum(len(files[name]) for name in names)
        rows.append(f"| {part} | {count:,} | {', '.join(f'`{name}`' for name in names)} |")
    title = f"`{method}`: {MAIN[method]}" if method in MAIN else f"`{method}`"
    return f"## {title}\n\n" + "\n".join(rows) + "\n"


def page():
    ran = lines_by_method()
    methods = [*MAIN, *sorted(set(ran) - set(MAIN))]
    return "\n".join([HEAD, *(section(method, ran[method]) for method in methods)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
