"""``minimax compare PROBLEM -n HORIZONS``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

import minimax as mm
from minimax.cli import flags, inputs, printing, values, workers
from minimax.cli.messages import Status
from minimax.cli.values import Result
from minimax.export import scales
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import IidQuestion

SUMMARY = "V^iid beside V^seq, and whether V^iid <= V^seq is proved"


def declare(parser: ArgumentParser) -> None:
    inputs.add_learning_problem(parser)
    inputs.add_feedback(parser)
    flags.add_adversary(parser)
    flags.add_realizable(parser)
    values.declare(parser)
    workers.add_jobs(parser)
    parser.set_defaults(two_pages=True)


def run(args: Namespace) -> Status:
    problem = inputs.problem(args)
    online = values.solver(args, mm.seq_value, problem, **flags.options(args, [SeqQuestion]))
    batch = values.solver(args, mm.iid_value, problem, **flags.options(args, [IidQuestion]))
    results = values.run_solvers(args, [online, batch], lambda results: _print(args, results))
    verdicts = {verdict(iid, seq) for iid, seq in _pairs(results)}
    if "refuted" in verdicts:
        return Status.REFUTED
    return Status.LIMIT if "undecided" in verdicts else Status.OK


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
                "iid": iid and {"n": seq.record.n} | iid.data(args.scale),
                "seq": {"n": seq.record.n} | seq.data(args.scale),
                "verdict": verdict(iid, seq),
            }
            for iid, seq in pairs
        ]
        printing.print_json(data)
        return
    rows = [
        [seq.record.n, iid.text(args.scale) if iid else "", seq.text(args.scale), verdict(iid, seq)]
        for iid, seq in pairs
    ]
    online = "V^seq per round" if args.scale == "per_round" else "V^seq"
    headings = [scales.heading(args.scale, False, title) for title in ("V^iid", online)]
    printing.print_table(["n", *headings, "V^iid <= V^seq"], rows)
