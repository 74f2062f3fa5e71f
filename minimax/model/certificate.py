"""The certificate file: one JSON object with a claim, its bounds and a proof. See docs/certificates.md."""

from __future__ import annotations

import json
import os
from fractions import Fraction
from pathlib import Path
from typing import Any

from minimax.model import limits
from minimax.model.claim import TITLES, AnyProblem, Claim, Options
from minimax.model.codec import decode, encode
from minimax.model.convex import ConvexProblem
from minimax.model.errors import CertificateError, InputError, LimitError, show
from minimax.model.expressions import Program
from minimax.model.problem import Problem
from minimax.model.proofs import METHODS
from minimax.model.solution import Solution, solved
from minimax.model.supervised import SupervisedProblem
from minimax.model.writing import write_text

FORMAT_VERSION = 1


def save(solution: Solution, path: str | os.PathLike[str]) -> None:
    document = {
        "format_version": FORMAT_VERSION,
        "kind": solution.kind,
        "n": solution.n,
        "lower": encode(solution.lower),
        "upper": encode(solution.upper),
        "options": encode(solution.options),
        "problem": problem_data(solution.problem),
        "method": solution._proof.method,
        "proof": encode(solution._proof),
    }
    lines = [f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in document.items()]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    _check_size(len(text), "This certificate")
    write_text(path, text)


def load(path: str | os.PathLike[str]) -> Solution:
    """Read a certificate without checking its proof; `verify` does both. Loading runs no code.

    Raises
    ------
    CertificateError
        If the file is damaged, or comes from a newer version.
    InputError
        If the file cannot be opened.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path is {show(path)}, but it must be the path of a certificate.")
    try:
        _check_size(Path(path).stat().st_size, str(path))
        return _solution(json.loads(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except RecursionError:
        raise CertificateError(f"{path} nests more than {limits.NESTING} deep, which is the limit.") from None
    except ValueError as error:
        raise CertificateError(f"{path} is damaged, or is not a certificate: {error}") from None


def _check_size(size: int, what: str) -> None:
    if size > limits.CERTIFICATE_BYTES:
        raise LimitError(f"{what} has {size:,} bytes, and the limit is {limits.CERTIFICATE_BYTES:,}. Use a smaller n.")


def _get(data: Any, key: str, kind: Any = None) -> Any:
    if not isinstance(data, dict) or key not in data:
        raise InputError(f"{key!r} is missing.")
    return data[key] if kind is None else decode(kind, data[key], key)


def _solution(document: Any) -> Solution:
    version = _get(document, "format_version", int)
    if version > FORMAT_VERSION:
        raise CertificateError(
            f"The certificate has format version {show(version)}, which is newer than this release's "
            f"{FORMAT_VERSION}. Upgrade minimax to read it."
        )
    kind, n, method = _get(document, "kind", str), _get(document, "n", int), _get(document, "method", str)
    if version < 1 or kind not in TITLES or not 0 <= n <= limits.HORIZON or method not in METHODS:
        raise InputError(f"format_version, kind, n or method is out of range: {show((version, kind, n, method))}.")
    claim = Claim(_problem(_get(document, "problem")), n, kind, _get(document, "options", Options))
    lower, upper = _get(document, "lower", Fraction), _get(document, "upper", Fraction)
    return solved(claim, lower, upper, _get(document, "proof", METHODS[method]))


def problem_data(problem: AnyProblem) -> dict[str, Any]:
    if isinstance(problem, ConvexProblem):
        return {"type": "convex", "outcomes": _tagged(problem.outcomes), "program": encode(problem._program)}
    if isinstance(problem, Problem):
        names = ("decisions", "outcomes", "reference", "feedback")
        head: dict[str, Any] = {"type": "table"}
    else:
        names = ("points", "labels")  # type: ignore[assignment]
        head = {"type": "supervised", "proper": problem.proper, "hypotheses": _tagged(problem._listed)}
    return head | {name: _tagged(getattr(problem, name)) for name in names} | {"loss": encode(problem.loss)}


def _problem(data: Any) -> AnyProblem:
    def labels(*names: str) -> dict[str, Any]:
        return {name: _untagged(_get(data, name), 0) for name in names}

    kind = _get(data, "type", str)
    if kind == "convex":
        return ConvexProblem._of(_get(data, "program", Program), **labels("outcomes"))
    loss = _get(data, "loss", tuple[tuple[Fraction, ...], ...])
    if kind == "table":
        return Problem(loss, **labels("decisions", "outcomes", "reference", "feedback"))
    if kind != "supervised":
        raise InputError(f"the problem's type is {show(kind)}.")
    proper = _get(data, "proper", bool)
    if _get(data, "hypotheses") is None:
        return SupervisedProblem._every_labelling(proper=proper, loss=loss, **labels("points", "labels"))
    return SupervisedProblem(proper=proper, loss=loss, **labels("hypotheses", "points", "labels"))


def _tagged(item: Any) -> Any:
    """Labels as JSON, where a string must not be taken for a fraction."""
    if isinstance(item, tuple):
        return [_tagged(part) for part in item]
    data = encode(item)
    return {"fraction": data} if isinstance(data, str) and not isinstance(item, str) else data


def _untagged(data: Any, depth: int) -> Any:
    if depth > limits.NESTING + 2:
        raise InputError(f"a label nests more than {limits.NESTING} deep, which is the limit.")
    if isinstance(data, list):
        return tuple(_untagged(part, depth + 1) for part in data)
    return _get(data, "fraction", Fraction) if isinstance(data, dict) else data
