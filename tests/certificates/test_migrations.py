"""A recursion in version 1 becomes arrays that say exactly the same."""

import json
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.certificates import migrations
from tests.samples import saved

NAMES = ["recursion", "recursion_merged", "recursion_capped", "recursion_realizable"]


def changed(folder, edit):
    data = json.loads(saved("recursion").read_text())
    edit(data["proof"])
    (folder / "old.json").write_text(json.dumps(data))
    return folder / "old.json"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("side", ["learner", "adversary"])
def test_every_value_and_play_is_kept(name, side):
    data = json.loads(saved(name).read_text())
    assert data["format_version"] == 1
    rounds = getattr(mm.load(saved(name), check=False)._proof, side)
    for layer, new in zip(data["proof"][side], rounds, strict=True):
        columns = (
            field.exact().tolist() for field in (new.gaps, new.values, new.weights, new.totals)
        )
        assert [
            [gaps, [str(F(value, new.denominator)), [str(F(weight, total)) for weight in weights]]]
            for gaps, value, weights, total in zip(*columns)
        ] == sorted(layer)


def test_an_old_file_is_saved_again_as_version_2(tmp_path):
    old = mm.load(saved("recursion"), check=False)
    old.save(tmp_path / "new.json")
    assert json.loads((tmp_path / "new.json").read_text())["format_version"] == 2
    assert mm.verify(tmp_path / "new.json")._proof == old._proof


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda proof: proof.pop("learner"), "the proof's learner"),
        (lambda proof: proof["learner"][1].clear(), "has no state"),
        (lambda proof: proof["learner"][2][0][0].pop(), "states of different lengths"),
        (lambda proof: proof["adversary"][2][0][1][1].pop(), "plays of different lengths"),
        (lambda proof: proof["learner"][0][0][1].__setitem__(1, ["1"] * 3), "do not add up"),
        (lambda proof: proof["learner"][0][0][1].__setitem__(0, "0"), "an outcome costs more"),
    ],
    ids=["no learner", "no state", "short state", "short play", "heavy play", "low value"],
)
def test_a_wrong_old_proof_stays_wrong(edit, message, tmp_path):
    with pytest.raises(mm.CertificateError, match=message):
        mm.verify(changed(tmp_path, edit))


def test_unrelated_denominators_cannot_unfold_past_the_limit(tmp_path, monkeypatch):
    def edit(proof):
        proof["learner"][2] = [[[0, 0, i], [f"1/{10**6 + i}", ["1", "0", "0"]]] for i in range(500)]

    monkeypatch.setattr(migrations, "CERTIFICATE_BYTES", 10**5)
    with pytest.raises(mm.LimitError, match="In the present format"):
        mm.load(changed(tmp_path, edit))
