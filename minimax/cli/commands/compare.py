"""``minimax compare PROBLEM -n HORIZONS``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

import minimax as mm
from minimax.cli import flags, inputs, printing, values
from minimax.cli.messages import Status
from minimax.cli.values import Result
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import IidQuestion

SUMMARY = "V^iid beside V^seq, and whether V^iid <= V^seq is proved"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    inputs.add_feedback(parser)
    flags.add_adversary(parser)
    flags.add_realizable(parser)
    values.declare(parser)


def run(args: Namespace) -> Status:
    problem = inputs.problem(args)

    def online(n: int) -> mm.Solution:
        options = flags.options(args, [SeqQuestion])
        return mm.seq_value(problem, n, **options, tol=args.tol, **flags.limits(args))

    def batch(n: int) -> mm.Solution:
        options = flags.options(args, [IidQuestion])
        return mm.iid_value(problem, n, **options, tol=args.tol, **flags.limits(args))

    results = values.run_solvers(args, [online, batch], lambda results: _print(args, results))
    if any(verdict(iid, seq) == "refuted" for iid, seq in _pairs(results)):
        return Status.REFUTED
    return Status.OK


def verdict(iid: Result | None, seq: Result) -> str:
    """What the two intervals say of V^iid <= V^seq."""
    if iid is None:
        return "undecided"
    if iid.solution.upper <= seq.solution.lower:
        return "proved"
    if iid.solution.lower > seq.solution.upper:
        return "refuted"
    if iid.finished and seq.finished:
        return "within tolerance"
    return "undecided"


def _pairs(results: Sequence[Result]) -> list[tuple[Result | None, Result]]:
    """V^iid and V^seq at each n. V^seq comes first, so a limit can leave it without a partner."""
    batch = {result.record.n: result for result in results if result.record.kind == "iid"}
    return [(batch.get(seq.record.n), seq) for seq in results if seq.record.kind == "seq"]


def _print(args: Namespace, results: Sequence[Result]) -> None:
    pairs = _pairs(results)
    if args.json:
        data = [
            {
                "n": seq.record.n,
                "iid": iid and iid.data(),
                "seq": seq.data(),
                "verdict": verdict(iid, seq),
            }
            for iid, seq in pairs
        ]
        printing.print_json(data)
        return
    rows = [
        [seq.record.n, iid.text() if iid else "", seq.text(), verdict(iid, seq)]
        for iid, seq in pairs
    ]
    printing.print_table(["n", "V^iid", "V^seq", "V^iid <= V^seq"], rows)
