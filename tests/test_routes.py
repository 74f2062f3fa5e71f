"""The layout that lets a new method be one folder and one line."""

import inspect
import re
from pathlib import Path

import grimp
import networkx as nx
import pytest

import minimax as mm
from minimax import routes
from minimax.core.method import Player, Solver

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (mm, mm.problems, mm.learners, mm.plots)
    for name in module.__all__
    if not inspect.ismodule(getattr(module, name))
}


def test_every_solver_has_a_route_and_declares_its_parts():
    root = Path(mm.__file__).parent
    folders = {".".join(path.parts[-3:-1]) for path in root.glob("*/*/proof.py")}
    assert {route.method for route in routes.ROUTES} == folders
    for route in routes.ROUTES:
        assert route.proofs
        assert isinstance(route.solver, Solver) and isinstance(route.player, Player)
        assert issubclass(route.question, route.checker.questions)


def test_no_two_proofs_share_a_name():
    proofs = {proof for route in routes.ROUTES for proof in route.proofs}
    assert len(proofs) == len(routes.methods())


def test_there_is_no_import_cycle():
    graph = grimp.build_graph("minimax", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert not list(nx.simple_cycles(nx.DiGraph(imports)))


@pytest.mark.parametrize("name", PUBLIC)
def test_help_answers_the_question(name):
    item = PUBLIC[name]
    text = inspect.getdoc(item)
    assert ">>>" in text
    if inspect.isfunction(item):
        assert "Returns\n" in text or inspect.signature(item).return_annotation == "None"
    if not (inspect.isclass(item) and issubclass(item, Exception)):
        described = set(
            re.findall(r"\w+", " ".join(re.findall(r"(?m)^[*\w, ]+(?=\n    \S)", text)))
        )
        wanted = {name for name in inspect.signature(item).parameters if not name.startswith("_")}
        assert wanted <= described
