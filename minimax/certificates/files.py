"""Writing and reading a certificate: one JSON object with a claim and its proof. See `schema`."""

from __future__ import annotations

import json
from collections.abc import Iterator

from minimax.base.budget import Budget
from minimax.base.errors import CertificateError, InputError, LimitError, show
from minimax.base.limits import CERTIFICATE_BYTES, HORIZON, NESTING
from minimax.base.writing import FilePath, checked_path, replacing
from minimax.certificates import schema
from minimax.certificates.codec import Json, compact, decode, encode, pieces
from minimax.core.decisions.counts import in_order
from minimax.core.interval import Interval
from minimax.core.proof import Proof, Proved
from minimax.core.question import Question
from minimax.evaluation.migration import with_states
from minimax.routes import QUESTIONS, methods

# Bytes in memory for each item of a JSON list: the parsed item, and the value that it becomes.
_BYTES_PER_ITEM = 130


def write(
    path: FilePath, question: Question, bounds: Interval, proof: Proof, budget: Budget
) -> None:
    size = 0
    with replacing(path) as stream:
        for piece in budget.watch(_text(question, bounds, proof)):
            size += stream.write(piece.encode("ascii"))
            _check_size(size, "This certificate")


def _text(question: Question, bounds: Interval, proof: Proof) -> Iterator[str]:
    """The document, with one key on each line, so that ``head`` shows the claim."""
    head = {
        "format_version": schema.FORMAT_VERSION,
        "kind": question.kind,
        "n": question.n,
        "lower": encode(bounds.lower),
        "upper": encode(bounds.upper),
        "options": schema.options_data(question),
        "problem": schema.problem_data(question.problem),
        "method": proof.method,
    }
    yield "{\n"
    for key, data in head.items():
        yield f'"{key}": {compact(data)},\n'
    yield '"proof": '
    yield from pieces(proof)
    yield "\n}\n"


def read(path: FilePath, budget: Budget) -> tuple[Question, Proved]:
    """A certificate's question, with the bounds that it claims and their unchecked proof."""
    try:
        content = _content(path, budget)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        return _contents(_current(_parsed(content, budget), budget), budget)
    except RecursionError:
        raise CertificateError(
            f"{path} nests more than {NESTING} deep, which is the limit."
        ) from None
    except ValueError as error:  # both the JSON parser's errors and our InputError
        raise CertificateError(f"{path} is damaged, or is not a certificate: {error}") from None


def _content(path: FilePath, budget: Budget) -> bytes:
    file = checked_path(path)
    size = file.stat().st_size
    _check_size(size, str(path))
    budget.require(size, "bytes of a certificate", 3)  # as bytes, as text, and parsed
    with file.open("rb") as stream:
        content = stream.read(size or CERTIFICATE_BYTES + 1)  # a pipe does not tell its size
    _check_size(len(content), str(path))
    budget.require(content.count(b","), "numbers of a certificate", _BYTES_PER_ITEM)
    return content


def _check_size(size: int, what: str) -> None:
    if size > CERTIFICATE_BYTES:
        raise LimitError(
            f"{what} has over {CERTIFICATE_BYTES:,} bytes, which is the limit. Use a smaller n."
        )


def _parsed(content: bytes, budget: Budget) -> Json:
    def without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        # Readers disagree on which of two values counts, so a person could see another claim.
        data: dict[str, Json] = {}
        for key, value in pairs:
            if key in data:
                raise InputError(f"the key {show(key)} is given twice.")
            data[key] = value
        budget.check()
        return data

    return json.loads(content, object_pairs_hook=without_repeats)


def _current(data: Json, budget: Budget) -> schema.Document:
    """The document, brought up to the present format."""
    if not isinstance(data, dict) or "format_version" not in data:
        raise InputError("'format_version' is missing.")
    version = decode(int, data["format_version"], "format_version", budget)
    if version > schema.FORMAT_VERSION:
        raise CertificateError(
            f"The certificate has format version {show(version)}, which is newer than this "
            f"release's {schema.FORMAT_VERSION}. Upgrade minimax to read it."
        )
    if version < 1:
        raise InputError(f"format_version is {show(version)}.")
    for older in range(version, schema.FORMAT_VERSION):
        data = schema.MIGRATIONS[older](data, budget)
    # A note that someone added beside the claim is harmless, and the first release allowed it.
    known = {key: data[key] for key in data if key in schema.Document.__dataclass_fields__}
    return decode(schema.Document, known, "the document", budget)


def _contents(document: schema.Document, budget: Budget) -> tuple[Question, Proved]:
    known_methods = methods()
    if document.kind not in QUESTIONS:
        raise InputError(f"kind is {show(document.kind)}.")
    if document.method not in known_methods:
        raise InputError(f"method is {show(document.method)}.")
    n = decode(tuple[int, ...] if isinstance(document.n, list) else int, document.n, "n", budget)
    if not all(0 <= size <= HORIZON for size in in_order(n)):
        raise InputError(f"n is {show(n)}, which is out of range.")
    if document.lower > document.upper:
        raise InputError("lower is above upper.")
    asked = QUESTIONS[document.kind]
    problem = schema.problem_from(document.problem, budget)
    options = schema.options_from(document.options, asked, budget)
    proof = decode(known_methods[document.method], document.proof, "proof", budget)
    question = asked.ask(problem, n, **options)
    return question, Proved(document.lower, document.upper, with_states(question, proof, budget))
