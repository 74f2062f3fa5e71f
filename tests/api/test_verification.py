"""What `verify` does around each game's check, and what it trusts."""

import dataclasses
from fractions import Fraction as F
from pathlib import Path

import pytest

import minimax as mm
from minimax.core.method import Checker
from minimax.core.question import ADDED
from minimax.online.questions import SeqQuestion
from minimax.routes import routes_for
from tests.samples import SAMPLES, saved

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_moved_claim_is_rejected(name):
    solution = mm.load(saved(name), check=False)
    above, below = solution.upper + F(1, 10**40), solution.lower - F(1, 10**40)
    with pytest.raises(mm.CertificateError, match="Lower bound: the claim is"):
        mm.verify(dataclasses.replace(solution, lower=above, upper=above))
    with pytest.raises(mm.CertificateError, match="Upper bound: the claim is"):
        mm.verify(dataclasses.replace(solution, lower=below, upper=below))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_proof_is_rejected_for_every_other_kind_of_claim(name):
    solution = mm.load(saved(name), check=False)
    others = {other.kind: other for other in map(mm.load, map(saved, SAMPLES))}
    for kind, other in others.items():
        if kind != solution.kind:
            try:
                question = other._question.ask(solution.problem, solution.n, **other.options)
            except mm.InputError:
                continue  # such a claim has no meaning, and no file can hold it
            with pytest.raises(mm.CertificateError):
                mm.verify(dataclasses.replace(solution, _question=question, lower=F(10**6)))


def test_the_checker_names_the_questions_that_it_answers():
    sample, online = (mm.load(saved(name)) for name in ("sample", "recursion"))
    with pytest.raises(mm.CertificateError, match="'sample' does not apply to this kind of value"):
        mm.verify(dataclasses.replace(online, _provider=sample._proof))


def test_a_check_that_contradicts_itself_proves_nothing(monkeypatch):
    solution = mm.load(saved("recursion"))
    crossed = Checker(lambda *_: (solution.upper + 1, solution.lower - 1), (SeqQuestion,))
    monkeypatch.setattr("minimax.online.full_information.check.CHECKER", crossed)
    with pytest.raises(mm.CertificateError, match="own lower bound is above"):
        mm.verify(solution)


def test_loading_checks_unless_told_not_to(tmp_path):
    path = tmp_path / "proof.json"
    mm.seq_value(mm.problems.experts(3), 4).save(path)
    assert mm.load(path).checked
    assert mm.verify(mm.load(path, check=False)).checked
    path.write_text(path.read_text().replace('"9/32"', '"9/23"'))
    with pytest.raises(mm.CertificateError, match="Lower bound"):
        mm.load(path)
    assert not mm.load(path, check=False).checked


def test_an_option_that_a_game_does_not_know_is_never_ignored():
    @dataclasses.dataclass(frozen=True)
    class Discounted(SeqQuestion):
        discount: F = dataclasses.field(default=F(1), metadata=ADDED)

    solution = mm.load(saved("recursion"), check=False)
    question = Discounted(solution.problem, solution.n, discount=F(1, 2))
    solution = dataclasses.replace(solution, _question=question)
    with pytest.raises(mm.CertificateError, match="knows nothing of"):
        mm.verify(solution)
    with pytest.raises(mm.InputError, match="no solver"):
        routes_for(question)
