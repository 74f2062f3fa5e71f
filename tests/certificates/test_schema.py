"""Released files stay readable as the records grow."""

import dataclasses
import json
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax import routes
from minimax.certificates import files as certificates
from minimax.certificates import schema
from minimax.core.question import ADDED
from minimax.decision.matrix.proof import Equilibrium
from minimax.online.questions import SeqQuestion
from tests.samples import saved


def test_a_new_option_leaves_old_files_and_keys_as_they_were(monkeypatch):
    @dataclasses.dataclass(frozen=True)
    class Discounted(SeqQuestion):
        discount: F = dataclasses.field(default=F(1), metadata=ADDED)

    before = mm.load(saved("recursion"), check=False)
    written = schema.options_data(before._question)
    monkeypatch.setitem(routes.QUESTIONS, "seq", Discounted)
    after = mm.verify(saved("recursion"))
    assert after == before and after._question.discount == 1
    assert schema.options_data(after._question) == written


def test_a_new_field_of_a_proof_leaves_old_files_readable(monkeypatch):
    @dataclasses.dataclass(frozen=True)
    class Annotated(Equilibrium):
        pivots: int = 0

    monkeypatch.setattr(certificates, "methods", lambda: {"equilibrium": Annotated})
    proof = mm.load(saved("equilibrium"), check=False)._proof
    assert (proof.learner, proof.pivots) == ((F(1, 4), F(3, 4)), 0)


def test_an_old_file_passes_through_each_migration(monkeypatch):
    version = schema.FORMAT_VERSION
    monkeypatch.setattr(schema, "FORMAT_VERSION", version + 1)
    monkeypatch.setitem(schema.MIGRATIONS, version, lambda data, budget: data | {"upper": "2"})
    assert mm.load(saved("equilibrium"), check=False).upper == 2


def test_gains_survive_a_certificate(tmp_path):
    game = mm.Problem([[7, 8], [2, 20]], gains=True)
    for solution in (mm.matrix_game(game), mm.seq_value(game, 2)):
        solution.save(tmp_path / "proof.json")
        checked = mm.verify(tmp_path / "proof.json")
        assert checked == solution and checked.problem.gains


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"lower"', '"lower": "0", "lower"', "'lower' is given twice"),
        ('"loss"', '"loss": [["0"]], "loss"', "'loss' is given twice"),
        ('"learner":[[[', '"learner":[[[[0,0,0],["9",["1","0","0"]]],[', "a state is given twice"),
        ('"adversary":"adaptive"', '"adversary":"adaptive","discount":"1/2"', "options of seq"),
        ('"type":"table"', '"type":"table","discount":"1/2"', "found the keys"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(old, new, cause, tmp_path):
    text = saved("recursion").read_text()
    assert old in text
    (tmp_path / "twice.json").write_text(text.replace(old, new, 1))
    with pytest.raises(mm.CertificateError, match=cause):
        mm.load(tmp_path / "twice.json")


@pytest.mark.parametrize(
    "upper", ["9" * 10**6, "9" * 10**6 + "/1" + "0" * 999_999], ids=["whole", "ratio"]
)
def test_an_end_of_a_million_digits_is_read_and_shown(upper, tmp_path):
    data = json.loads(saved("equilibrium").read_text()) | {"upper": upper}
    (tmp_path / "long.json").write_text(json.dumps(data))
    assert str(mm.verify(tmp_path / "long.json")).startswith("[0.75, 1")


@pytest.mark.parametrize(
    "path", [1, None, "", "a\0b", "x" * 5000, "."], ids=lambda path: repr(path)[:9]
)
def test_what_is_no_file_gets_our_error(path):
    for call in (mm.load, mm.verify, mm.matrix_game(mm.Problem([[1]])).save):
        with pytest.raises(mm.InputError):
            call(path)
