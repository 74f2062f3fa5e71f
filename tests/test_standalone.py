import base64
import copy
import functools
import json
import operator
import random
import shutil
import subprocess
import sys
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax import standalone
from tests import naive
from tests.samples import saved

P = mm.problems
COVERED = [
    "recursion",
    "recursion_capped",
    "recursion_merged",
    "recursion_realizable",
    "recursion_arrays",
    "recursion_arrays_contexts",
    "recursion_arrays_floats",
    "sample",
    "sample_exact",
    "substituted_sample",
]


def run_alone(folder, paths):
    """The status and the output of a copy of the file, which can import no installed package."""
    script = shutil.copy(standalone.__file__, folder)
    command = [sys.executable, "-I", "-S", script, *map(str, paths)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    assert not done.stderr
    return done.returncode, done.stdout


def is_verified(path):
    try:
        mm.verify(path)
    except mm.MinimaxError:
        return False
    return True


def assert_agreement(folder, documents):
    """Returns how many of the documents both checkers accept."""
    paths = [folder / f"{i}.json" for i in range(len(documents))]
    for path, document in zip(paths, documents):
        path.write_text(json.dumps(document))
    _, output = run_alone(folder, [path.name for path in paths])
    lines = [line for line in output.splitlines() if not line.startswith(" ")]
    for path, line in zip(paths, lines, strict=True):
        assert line.startswith(f"{path.name}: proved.") == is_verified(path), (path, line)
    return sum(": proved." in line for line in lines)


def document_of(solution, folder):
    solution.save(folder / "proof.json")
    return json.loads((folder / "proof.json").read_text())


def random_solutions(seed):
    table = naive.random_game(seed, 2 + seed % 3, 2 + seed // 3 % 3)
    hypotheses = naive.random_class(seed, proper=seed % 2 == 0)
    realizable = seed % 3 == 0
    yield mm.seq_value(naive.disguised(table, seed), 3, randomized=seed % 4 > 0)
    yield mm.seq_value(table, 6, adversary="oblivious", tol=1e-3)
    yield mm.seq_value(hypotheses, 3, realizable=realizable, randomized=seed % 4 != 3)
    yield mm.iid_value(naive.disguised(table, seed), seed % 3, tol=1e-2)
    yield mm.iid_value(hypotheses, 2, realizable=realizable, tol=1e-2)


def symmetric_solutions():
    yield mm.seq_value(P.experts(3), 3)
    yield mm.seq_value(P.experts(2), 24, tol=0.01)
    yield mm.seq_value(P.thresholds(3), 3)
    yield mm.iid_value(P.experts(3), 1, tol=1e-2)
    yield mm.iid_value(P.all_functions(2), 2, tol=1e-2)
    yield mm.iid_value(P.thresholds(3), 2, realizable=True, tol=1e-2)


def places(data):
    """Each (container, key) within some JSON."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def damaged(document, draw):
    """The document with one number changed, or with one item lost, repeated or out of place."""
    document = copy.deepcopy(document)
    part = draw.choice(["proof"] * 6 + ["problem", "options", "claim"])
    claim = [(document, key) for key in ("n", "lower", "upper")]
    container, key = draw.choice(claim if part == "claim" else list(places(document[part])))
    item = container[key]
    if key == "base64" and item:
        raw = bytearray(base64.b64decode(item))
        raw[draw.randrange(len(raw))] ^= draw.choice([1, 1, 2, 255])
        container[key] = base64.b64encode(raw).decode()
    elif isinstance(item, bool):
        container[key] = not item
    elif isinstance(item, int):
        container[key] += draw.choice([-1, 1])
    elif isinstance(item, str) and item[-1:].isdigit():
        container[key] = str(F(item) + draw.choice([-1, 1]) * F(1, draw.choice([1, 3, 10**40])))
    elif isinstance(item, list) and item:
        i, j = draw.randrange(len(item)), draw.randrange(len(item))
        item[i : i + 1] = draw.choice([[], [item[i]] * 2, [item[j]]])
    else:
        del container[key]
    return document


def test_it_prints_the_claim_that_it_checked(tmp_path):
    mm.iid_value(mm.Problem([[0, 3], [1, 0]]), 1).save(tmp_path / "walk.json")
    status, output = run_alone(tmp_path, ["walk.json"])
    assert status == 0
    assert output.startswith(
        "walk.json: proved. V^iid at n = 1 is 9/25\n  for a randomised learner"
    )
    assert '"loss": [["0", "3"], ["1", "0"]]' in output


def test_it_accepts_saved_files_of_both_versions_and_names_the_other_kinds(tmp_path):
    assert run_alone(tmp_path, map(saved, COVERED))[0] == 0
    others = ["pac", "sample_squares", "sample_confined", "majority_vote", "state_plays", "counts"]
    status, output = run_alone(tmp_path, map(saved, others))
    assert status == 2 and output.count("It is of another kind") == len(others)
    assert run_alone(tmp_path, [saved("pac"), "missing.json", saved("sample")])[0] == 1


@pytest.mark.parametrize(
    ("seeds", "damages"),
    [
        pytest.param(range(3), 6, id="few"),
        pytest.param(range(4, 28), 20, id="many", marks=pytest.mark.slow),
    ],
)
def test_it_agrees_with_verify_on_random_games_and_damaged_files(seeds, damages, tmp_path):
    solutions = [solution for seed in seeds for solution in random_solutions(seed)]
    whole = [document_of(solution, tmp_path) for solution in [*solutions, *symmetric_solutions()]]
    whole += [json.loads(saved(name).read_text()) for name in COVERED]
    assert assert_agreement(tmp_path, whole) == len(whole)
    draw = random.Random(seeds[0])
    broken = [damaged(document, draw) for document in whole for _ in range(damages)]
    assert 0 < assert_agreement(tmp_path, broken) < len(broken) / 2


def edited(name, changes):
    """A saved sample with the item at each dotted path replaced."""
    document = json.loads(saved(name).read_text())
    for path, value in changes.items():
        *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
        functools.reduce(operator.getitem, way, document)[last] = copy.deepcopy(value)
    return json.dumps(document)


SEQ, MERGED, CLASS = "recursion", "recursion_merged", "recursion_realizable"
IID, SUBSTITUTED, ARRAYS = "sample_exact", "substituted_sample", "recursion_arrays_contexts"
SYMMETRY, CELLS = "proof.reduction.symmetries.0", "proof.covers.0.cells"
PLAY = "proof.learner.0.0.1.1"
ALL_FOUR = {"actions": [0, 1, 2, 3], "comparators": [0, 1, 2], "classes": [0, 1, 2, 3]}
# On the class of ARRAYS: a learner that knows nothing, and a prior on one outcome.
ON_CLASS = {"kind": "iid", "n": 0, "lower": "0", "upper": "1", "options.adversary": None}
BLIND = {
    "reduction": ALL_FOUR | {"symmetries": []},
    "learner": [[[0, 0, 0, 0], ["1/2"] * 4]],
    "prior": [["1", ["1", "0", "0", "0"]]],
    "covers": [{"comparator": f, "cells": [None]} for f in range(3)],
}
SAMPLED = ON_CLASS | {"method": "sample", "proof": BLIND}
REMOVED = ON_CLASS | {"method": SUBSTITUTED, "proof": {"substitutes": [], "rest": BLIND}}
FORGERIES = {
    "a key is given twice": (IID, {"proof.learner.1.0": [2, 0]}),
    "an array has the wrong length": (ARRAYS, {"proof.learner.0.gaps.shape": [1, 2]}),
    "a number is not exact": (IID, {"upper": 0.5}),
    "not a distribution": (SEQ, {PLAY: ["2", "-1", "0"]}),
    "chances are not": (SEQ, {PLAY: ["0", "0", "0"]}),
    "only a class can be realizable": (SEQ, {"options.realizable": True}),
    "the loss has the wrong shape": (SEQ, {"problem.outcomes": [0, 1]}),
    "rows are out of order": (MERGED, {"proof.reduction.actions": [1, 0]}),
    "a dropped row has no equal": (MERGED, {"proof.reduction.comparators": [0]}),
    "the classes are out of order": (MERGED, {"proof.reduction.classes": [1, 0, 0]}),
    "two merged outcomes differ": (MERGED, {"proof.reduction.classes": [0, 1, 0]}),
    "no permutation": (SEQ, {f"{SYMMETRY}.actions": [1, 5, 0]}),
    "a symmetry changes the game": (SEQ, {f"{SYMMETRY}.comparators": [0, 1, 2]}),
    "the cap or a move is negative": (SEQ, {"proof.cap": -1}),
    "a block is not one": (SEQ, {"proof.blocks": [[0, 1]]}),
    "a play is not deterministic": (CLASS, {PLAY: ["1/2"] * 6}),
    "an outcome is forbidden": (ARRAYS, {"proof.adversary.1.outcomes.base64": "AwMDAw=="}),
    "there must be n rounds": (SEQ, {"n": 4}),
    "a state is out of place": (SEQ, {"proof.learner.0.0.0": [1, 1, 1]}),
    "a value of the learner fails": (SEQ, {"proof.learner.0.0.1.0": "2"}),
    "a value of the adversary fails": (SEQ, {"proof.adversary.0.0.1.0": "3"}),
    "the adversary fails in round 1": (CLASS, {"proof.adversary.0.0.1.0": "3"}),
    "leaves its context": (ARRAYS, REMOVED | {"proof.actions": [[0, ["0", "1", "0"]]]}),
    "a dropped row is needed": (SUBSTITUTED, {"proof.actions": [[0, ["1"]]]}),
    "favours an action": (SUBSTITUTED, {"proof.substitutes.0.1": ["1", "0"]}),
    "favours a comparator": (
        SUBSTITUTED,
        {"problem.loss.0": ["0", "0", "0"], "proof.actions": [[1, ["1"]]]},
    ),
    "only actions may go": (ARRAYS, REMOVED | {"proof.comparators": [[0, ["1", "0"]]]}),
    "a step names no edge": (IID, {f"{CELLS}.0": [1, 1, "1/2"]}),
    "a split lies outside its edge": (IID, {f"{CELLS}.0": [0, 1, "1"]}),
    "the cells do not cover the simplex": (IID, {CELLS: [[0, 1, "2/9"], None]}),
    "no histogram": (IID, {"n": 1}),
    "a histogram is missing": (IID, {"proof.learner": []}),
    "a play is asymmetric": (IID, {"proof.learner.1.1": ["1", "0", "0"]}),
    "an atom is forbidden": (ARRAYS, SAMPLED | {"proof.prior.0.1": ["1/2", "1/2", "0", "0"]}),
    "the covers are not those": (SUBSTITUTED, {"proof.rest.covers.1.comparator": 0}),
    "the problem has the wrong keys": (SEQ, {"problem.discount": "1/2"}),
    "for a randomised learner": (IID, {"options.randomized": False}),
    "the claimed lower bound": (IID, {"lower": "4000000001/45000000000", "upper": "1"}),
    "the claimed upper bound": (IID, {"lower": "0", "upper": "3999999999/45000000000"}),
}


@pytest.mark.parametrize("message", FORGERIES)
def test_each_guard_names_its_forgery(message, tmp_path):
    text = edited(*FORGERIES[message])
    with pytest.raises(ValueError, match=message):
        standalone.check(text)
    (tmp_path / "forged.json").write_text(text)
    assert not is_verified(tmp_path / "forged.json")


def test_realizable_data_need_a_loss_under_which_the_right_label_is_best():
    """Under this loss the two bounds speak of different comparators, and would cross."""
    first, second = ["1", "0"], ["0", "1"]
    problem = {"type": "supervised", "points": [0], "labels": [0, 1], "hypotheses": [[0], [1]]}
    reduction = {"actions": [0, 1], "comparators": [0, 1], "classes": [0, 1], "symmetries": []}
    file = {
        "format_version": 2,
        "kind": "iid",
        "n": 1,
        "lower": "-1/2",
        "upper": "-1/2",
        "options": {"randomized": True, "realizable": True},
        "problem": problem | {"proper": True, "loss": [first, second]},
        "method": "sample",
        "proof": {
            "reduction": reduction,
            "learner": [[[1, 0], second], [[0, 1], first]],
            "prior": [["1", first]],
            "covers": [{"comparator": f, "cells": [None]} for f in (0, 1)],
        },
    }
    with pytest.raises(ValueError, match="costs less than the right label"):
        standalone.check(json.dumps(file))
