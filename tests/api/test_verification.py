"""What `verify` does around each game's check, and what it trusts."""

import dataclasses
import re
import sys
from fractions import Fraction as F
from pathlib import Path

import grimp
import pytest

import minimax as mm
from minimax.core.question import ADDED
from minimax.online.questions import SeqQuestion
from minimax.routes import ROUTES, routes_for
from tests.samples import SAMPLES, saved

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_moved_claim_is_rejected(name):
    solution = mm.load(saved(name))
    above, below = solution.upper + F(1, 10**40), solution.lower - F(1, 10**40)
    with pytest.raises(mm.CertificateError, match="Lower bound: the claim is"):
        mm.verify(dataclasses.replace(solution, lower=above, upper=above))
    with pytest.raises(mm.CertificateError, match="Upper bound: the claim is"):
        mm.verify(dataclasses.replace(solution, lower=below, upper=below))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_proof_is_rejected_for_every_other_kind_of_claim(name):
    solution = mm.load(saved(name))
    others = {other.kind: other for other in map(mm.load, map(saved, SAMPLES))}
    for kind, other in others.items():
        if kind != solution.kind:
            forged = dataclasses.replace(solution, kind=kind, options=other.options, lower=F(10**6))
            with pytest.raises(mm.CertificateError):
                mm.verify(forged)


@pytest.mark.parametrize("change", [{"n": 0}, {"kind": "best"}, {"options": {"luck": 1}}])
def test_a_claim_with_no_meaning_is_rejected(change):
    with pytest.raises(mm.CertificateError, match="Claim: it has no meaning"):
        mm.verify(dataclasses.replace(mm.load(saved("recursion")), **change))


def test_an_option_that_a_game_does_not_know_is_never_ignored():
    @dataclasses.dataclass(frozen=True)
    class Discounted(SeqQuestion):
        discount: F = dataclasses.field(default=F(1), metadata=ADDED)

    solution = mm.load(saved("recursion"))
    question = Discounted(solution.problem, solution.n, discount=F(1, 2))
    vars(solution)["_question"] = question
    with pytest.raises(mm.CertificateError, match="knows nothing of"):
        mm.verify(solution)
    with pytest.raises(mm.InputError, match="no solver"):
        routes_for(question)


def listed_files(heading):
    """The files that one section of the page on proofs names, as modules."""
    section = (ROOT / "docs" / "proofs.md").read_text().split(heading)[1].split("\n#")[0]
    paths = re.findall(r"`([\w/]+)\.py`", section)
    return {"minimax." + path.replace("/", ".") for path in paths}


def test_the_list_of_trusted_files_is_what_the_checks_import():
    graph = grimp.build_graph("minimax", cache_dir=None)
    checks = {route.module("check").__name__ for route in ROUTES}
    imported = checks.union(*(graph.find_upstream_modules(check) for check in checks))
    files = {name for name in imported if not graph.find_children(name)}
    assert files == listed_files("### What a check runs") | listed_files(
        "### Imported, but never run"
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_a_check_runs_only_trusted_files(name):
    mm.verify(saved(name))  # so that no import is left to run
    ran = set()
    sys.setprofile(lambda frame, event, _: ran.add(frame.f_globals.get("__name__", "")))
    try:
        mm.verify(saved(name))
    finally:
        sys.setprofile(None)
    trusted = listed_files("### What a check runs") | listed_files("### What reads the claim")
    assert {module for module in ran if module.startswith("minimax.")} <= trusted
