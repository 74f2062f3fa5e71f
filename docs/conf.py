"""Sphinx builds the manual from these pages, and its reference from the docstrings."""

import inspect
import re
import shutil
from pathlib import Path

import minimax

HERE = Path(__file__).parent
ROOT = HERE.parent
GENERATED = HERE / "generated"
SUBJECTS = ("online", "statistical", "convex", "evaluation", "decision", "measures")

project = "minimax"
release = minimax.__version__
author = "The minimax developers"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
highlight_language = "text"  # an indented block is a formula, and only a session is Python
default_role = "literal"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar = True
myst_heading_anchors = 3
nb_execution_mode = "off"  # the notebook is kept with its outputs, and a test runs it
html_theme = "furo"
html_title = "minimax"
html_show_copyright = False

# Files outside this folder that are pages of the site.
OUTSIDE = ("CHANGELOG.md", "CONTRIBUTING.md", "examples/tutorial.ipynb")


def heading(title, mark="="):
    return f"{title}\n{mark * len(title)}\n\n"


def contents(names):
    return ".. toctree::\n   :maxdepth: 1\n\n" + "".join(f"   {name}\n" for name in names)


def api_pages():
    """A page for each public name, and one for each public module."""
    pages = {}
    for name in minimax.__all__:
        item = getattr(minimax, name)
        if inspect.ismodule(item):
            body = f".. automodule:: minimax.{name}\n   :members:\n   :imported-members:\n"
        elif inspect.isclass(item):
            inherited = "   :inherited-members:\n" if item is minimax.Solution else ""
            body = f".. autoclass:: minimax.{name}\n   :members:\n{inherited}"
        else:
            body = f".. autofunction:: minimax.{name}\n"
        pages[f"api.{name}"] = heading(name) + body
    return pages | {"api": heading("Every call in full") + contents(sorted(pages, key=str.lower))}


def lesson_pages():
    """A page for each subject, with the lesson that opens each of its methods."""
    pages = {}
    for subject in SUBJECTS:
        text = heading(subject) + f".. automodule:: minimax.{subject}\n\n"
        for folder in sorted((ROOT / "minimax" / subject).glob("*/__init__.py")):
            name = folder.parent.name
            text += heading(name, "-") + f".. automodule:: minimax.{subject}.{name}\n\n"
        pages[f"lesson.{subject}"] = text
    return pages | {"lessons": heading("The methods in full") + contents(pages)}


def formulas_as_blocks(app, what, name, item, options, lines):
    """Show a docstring's indented formulas and tables as they are typed."""
    if what not in ("module", "function", "class", "method", "property"):
        return
    for i in reversed(range(2, len(lines))):
        before = lines[i - 2]
        opens = lines[i].startswith("    ") and not lines[i - 1] and before[:1] not in ("", " ")
        if opens and not before.endswith("::"):
            lines[i:i] = ["::", ""]


def links_for_the_site(app, name, source):
    """The pages link as the repository does, so links that leave this folder are redirected."""
    text = source[0]
    if name.startswith("generated/"):
        text = text.replace("](docs/", "](../").replace("](../docs/", "](../")
    else:
        for path in OUTSIDE:
            text = text.replace(f"](../{path}", f"](generated/{Path(path).name}")
        # A link to a folder has no target on the site. A link to a file becomes a download.
        text = re.sub(r"\[([^\]]+)\]\(\.\./[\w/]+\)", r"\1", text)
    # The repository shows no trace of a table of contents, as it is kept in a comment.
    source[0] = re.sub(r"(?s)<!-- (toctree\n.*?)-->", _toctree, text)


def _toctree(comment):
    _, caption, *pages = comment[1].splitlines()
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"])


def setup(app):
    shutil.rmtree(GENERATED, ignore_errors=True)
    GENERATED.mkdir()
    for name, text in (api_pages() | lesson_pages()).items():
        (GENERATED / f"{name}.rst").write_text(text, encoding="utf-8")
    for path in OUTSIDE:
        shutil.copy(ROOT / path, GENERATED)
    app.connect("autodoc-process-docstring", formulas_as_blocks, priority=400)
    app.connect("source-read", links_for_the_site)
