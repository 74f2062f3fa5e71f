"""``minimax classify PROBLEM``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import minimax as mm
from minimax.base.errors import InputError, show
from minimax.base.text import to_text
from minimax.cli import flags, inputs, printing
from minimax.cli.messages import Status
from minimax.core.columns import column_names
from minimax.core.labels import label_text
from minimax.measures.classification import Classification, Confusion, Dominant, Estimator

SUMMARY = "whether a game with partial feedback is trivial, easy, hard or hopeless, with a witness"


def declare(parser: ArgumentParser) -> None:
    inputs.add_problem(parser)
    inputs.add_feedback(parser)
    flags.add_json(parser)
    flags.add_limits(parser)
    flags.add_progress(parser)


def run(args: Namespace) -> Status:
    problem = inputs.problem(args)
    if not isinstance(problem, mm.Problem):
        raise InputError(f"{show(args.problem)} is not a table, and classify takes nothing else.")
    found = mm.classify(problem, **flags.limits(args))
    if args.json:
        printing.print_json(_data(found, problem))
        return Status.OK
    print(f"{found}: the total regret is of order {found.rate}.")
    if problem.feedback is None:
        print("No feedback was given, so the learner sees every outcome.")
    if isinstance(found.witness, Dominant):
        print(f"No decision ever does better than {label_text(found.witness.decision)}.")
    if isinstance(found.witness, Confusion):
        _print_confusion(found.witness, problem)
    if found.estimators:
        _print_estimators(found.estimators)
    return Status.OK


def _print_confusion(witness: Confusion, problem: mm.Problem) -> None:
    blind = ", ".join(map(label_text, witness.decisions))
    print(f"\nThe signals of {blind} have the same chances under these two distributions.\n")
    rows = [
        [label_text(best), *map(to_text, chances)]
        for best, chances in zip(witness.pair, witness.distributions)
    ]
    printing.print_table(["best decision", *column_names(problem.outcomes)], rows)


def _print_estimators(estimators: tuple[Estimator, ...]) -> None:
    print("\nAt each outcome, the weights of the signals sum to a difference of losses.\n")
    rows = [
        [" - ".join(map(label_text, estimator.pair)), *map(label_text, event), to_text(weight)]
        for estimator in estimators
        for event, weight in estimator.weights.items()
    ]
    printing.print_table(["neighbours", "decision", "signal", "weight"], rows)


def _data(found: Classification, problem: mm.Problem) -> dict[str, object]:
    data: dict[str, object] = {"class": str(found), "rate": found.rate}
    if isinstance(found.witness, Dominant):
        data["dominant"] = label_text(found.witness.decision)
    if isinstance(found.witness, Confusion):
        outcomes = column_names(problem.outcomes)
        data["confusion"] = {
            "pair": list(map(label_text, found.witness.pair)),
            "decisions": list(map(label_text, found.witness.decisions)),
            "distributions": [
                dict(zip(outcomes, map(to_text, chances)))
                for chances in found.witness.distributions
            ],
        }
    data["estimators"] = [
        {
            "pair": list(map(label_text, estimator.pair)),
            "weights": [
                {"decision": label_text(d), "signal": label_text(signal), "weight": to_text(weight)}
                for (d, signal), weight in estimator.weights.items()
            ],
        }
        for estimator in found.estimators
    ]
    return data
