import contextlib
import copy
import json
import os
import pickle
import random
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax as mm
from minimax.core.decisions.base import StatisticalProblem
from minimax.routes import methods
from tests import naive
from tests.samples import SAMPLES, saved

EACH = pytest.mark.parametrize("name", SAMPLES)


def document(name):
    return json.loads(saved(name).read_text())


def verified(data, folder):
    (folder / "changed.json").write_text(json.dumps(data))
    return mm.verify(folder / "changed.json")


def first_play(solution):
    if isinstance(solution.problem, StatisticalProblem):  # whose rule takes counts
        return solution.table()[0]
    if solution.kind == "rademacher":  # which has no learner
        return repr(solution.witness)
    takes_sample = solution.kind in ("iid", "pac", "risk", "bayes", "worst_risk", "worst_pac")
    return solution.learner([solution.problem.outcomes[0]] * solution.n * takes_sample)


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from places(item, (*path, key))


def parent(data, path):
    for key in path[:-1]:
        data = data[key]
    return data


def test_every_method_has_a_saved_file():
    assert {document(name)["method"] for name in SAMPLES} == set(methods())


@EACH
def test_a_solution_survives_a_file_and_a_pickle(name, tmp_path):
    solution = SAMPLES[name]()
    solution.save(tmp_path / "proof.json")
    for other in (mm.verify(tmp_path / "proof.json"), pickle.loads(pickle.dumps(solution))):
        assert (other, other.prior) == (solution, solution.prior)
        assert repr(other.witness) == repr(solution.witness)  # a tree has no other equality
        assert first_play(other) == first_play(solution)


@EACH
def test_saved_files_still_verify(name, tmp_path):
    old, new = mm.verify(saved(name)), SAMPLES[name]()
    assert (old.problem, old.n, old.kind, old.options) == (
        new.problem,
        new.n,
        new.kind,
        new.options,
    )
    assert naive.overlap(old, new) and first_play(old)
    old.save(tmp_path / "again.json")
    assert mm.verify(tmp_path / "again.json") == old


def mutate(data, path, draw):
    holder, key = parent(data, path), path[-1]
    value = holder[key]
    if isinstance(holder, list) and draw.random() < 0.3:
        del holder[key]
    elif isinstance(value, list):
        holder[key] = draw.choice([None, [], value[::-1], value[1:], value + value[:1]])
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = value + draw.choice([-1, 1])
    elif isinstance(value, str) and key != "base64" and value[-1].isdigit():
        holder[key] = str(
            draw.choice([0, -F(value), F(value) * 2, F(value) + F(1, 20), F(value) - F(1, 20)])
        )
    else:
        holder[key] = draw.choice([None, 0, [0, 1, None], [0, 1, "1/2"]])


@EACH
def test_no_change_to_a_proof_makes_a_false_claim_pass(name, tmp_path):
    original, draw = document(name), random.Random(name)
    lower, upper = F(original["lower"]), F(original["upper"])
    subject = None  # another learner, or another rule, makes another claim
    if original["kind"] == "worst_rule":
        subject = ("proof", "rule")
    elif name.startswith("scored"):
        subject = ("proof", "learner")
    paths = [path for path in places(original) if path[:1] == ("proof",) and path[:2] != subject]
    for trial in range(120):
        data, shift = copy.deepcopy(original), F(1, 10 ** draw.choice([2, 6, 40]))
        data["lower"], data["upper"] = map(
            str, (upper + shift, 10**6) if trial % 2 else (-(10**6), lower - shift)
        )
        mutate(data, draw.choice(paths), draw)
        with pytest.raises(mm.CertificateError):
            verified(data, tmp_path)


@pytest.mark.parametrize(
    "name", ["recursion", "sample", "sample_confined", "sequence_form_adaptive", "counts", "pac"]
)
def test_a_changed_game_passes_only_if_the_claim_is_true_of_it(name, tmp_path):
    original, draw, rejected = document(name), random.Random(name), 0
    paths = [path for path in places(original) if path[:1] in (("problem",), ("options",), ("n",))]
    for _ in range(60):
        mutate(data := copy.deepcopy(original), draw.choice(paths), draw)
        try:
            accepted = verified(data, tmp_path)
        except mm.CertificateError:
            rejected += 1
        else:
            solve = getattr(mm, f"{accepted.kind}_value")
            assert naive.overlap(accepted, solve(accepted.problem, accepted.n, **accepted.options))
    assert rejected > 20


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["1/2", "-1", "9" * 400]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["fraction", "type"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(st.sampled_from(sorted(SAMPLES)), st.integers(0, 10**6), JSON)
def test_only_our_errors_come_out_of_a_damaged_file(tmp_path_factory, name, where, junk):
    data = document(name)
    paths = list(places(data))[1:]
    path = paths[where % (min(40, len(paths)) if where % 2 else len(paths))]
    parent(data, path)[path[-1]] = junk
    with contextlib.suppress(mm.MinimaxError):
        accepted = verified(data, tmp_path_factory.getbasetemp())
        assert accepted.lower <= accepted.upper


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\x00\x01", "damaged"),
        (b"[1]", "format_version"),
        (b'{"format_version": 1, "ki', "damaged"),
        (b'{"format_version": 99}', "newer"),
        (b"[" * 10**6, "nests"),
        (pickle.dumps(print), "damaged"),
    ],
    ids=["empty", "binary", "list", "cut", "newer", "deep", "pickle"],
)
def test_a_bad_file_gets_a_clear_error(content, cause, tmp_path):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(mm.CertificateError, match=cause):
        mm.load(tmp_path / "bad.json")


def test_fractions_of_any_length_survive(tmp_path):
    solution = mm.seq_value(mm.Problem([[0, F(3**2000, 7**1100)], [1, 0]]), 8)
    solution.save(tmp_path / "long.json")
    assert solution.exact.denominator > 10**5000 and len(str(solution)) < 80
    assert mm.verify(tmp_path / "long.json") == solution


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "proof.json").write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(mm.InputError, match="No space"):
        SAMPLES["recursion"]().save(tmp_path / "proof.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
