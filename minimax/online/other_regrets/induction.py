"""The backward induction of this folder's lesson: in floats, in rationals, and with no coin."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq

from minimax.base.arrays import Array, Ints
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.numerics.integers import INT64_SAFE
from minimax.numerics.machines.machine import RegretMachine
from minimax.numerics.machines.stages import (
    MARKERS,
    FloatStages,
    Stage,
    batches,
    exact_stage,
    joined,
)

# The check's binary places for plays that were found in floats. It then rounds by 2^-64 of a unit
# in each round, which is far less than the half of each margin that the solver has to spare.
FLOAT_BITS = 64
# Python takes a fraction of a second to reduce a fraction of this length, and cannot be stopped.
_LONGEST_BITS = 2**18
_WEIGHT_BYTES = 16  # a weight, and its copy in the proof
_ROUND_BYTES = 500  # the arrays of one round, apart from their entries


@dataclass(frozen=True)
class Induction:
    """Bounds on the total regret, in the user's units, and the plays of each round."""

    lower: Fraction
    upper: Fraction
    stages: list[Stage]
    bits: int | None
    unit: Fraction  # of the stages' values

    def to_come(self, t: int, place: int) -> tuple[Fraction, Fraction]:
        """Bounds at a state of round t. The whole game's error covers that of its later rounds."""
        here, first = _fraction(self.stages[t].values[place]), _fraction(self.stages[0].values[0])
        shift = (here - first) * self.unit
        return self.lower + shift, self.upper + shift


def _fraction(value: float | int | fmpq) -> Fraction:
    if isinstance(value, float):
        return Fraction(value)
    return Fraction(int(value.numerator), int(value.denominator))


def layers_of(
    successor: Ints, rounds: int, budget: Budget, keeps_growing: bool = False
) -> list[Ints]:
    """The states that each round can have, in rising order, until the game is over in all."""
    layers = [np.array([0])]
    rows = 1
    while len(layers) < rounds:
        budget.check()
        reached = np.zeros(len(successor) + MARKERS, dtype=bool)
        reached[successor[layers[-1]]] = True
        layer = np.flatnonzero(reached[:-MARKERS])
        if not len(layer):
            break
        layers.append(layer)
        rows += len(layer)
        to_come = keeps_growing * len(layer) * (rounds - len(layers))
        require_rows(rows + to_come, len(layers), successor, budget)
    return layers


def require_rows(rows: int, rounds: int, successor: Ints, budget: Budget) -> None:
    """Refuse so many plays. There are at least two decisions in any game that is large."""
    each = _WEIGHT_BYTES * (2 + successor.shape[2]) + _ROUND_BYTES * rounds / rows
    budget.require(rows, "states over all rounds", each)


def in_floats(machine: RegretMachine, layers: list[Ints], budget: Budget) -> Induction:
    """Backward induction in floats, with a bound on its rounding.

    If each later value is within e of what the plays secure, so is each mean of payoffs.

    So the errors of the rounds add up, and they are added exactly.
    """
    games = FloatStages(machine, budget.quiet())
    values = np.zeros(len(machine.successor) + MARKERS)
    stages: list[Stage] = []
    above = below = Fraction(0)
    for layer in reversed(layers):
        budget.check(len(stages) / len(layers))
        stage = games.solve(layer, values)
        values[layer] = stage.values
        above += Fraction(stage.above)
        below += Fraction(stage.below)
        stages.append(stage)
    value, unit = Fraction(values[0]), machine.unit * machine.largest
    return Induction((value - below) * unit, (value + above) * unit, stages[::-1], FLOAT_BITS, unit)


def in_rationals(
    machine: RegretMachine, layers: list[Ints], bits: int | None, budget: Budget
) -> Induction:
    """Exactly or, with `bits`, rounding each value down to so many binary places of a unit.

    That rounding leaves the adversary's bound true, and costs the learner's one place in each
    round. The check's own rounding costs each bound one more.
    """
    values = np.full(len(machine.successor) + MARKERS, fmpq(0), dtype=object)
    stages: list[Stage] = []
    for layer in reversed(layers):
        budget.check(len(stages) / len(layers))
        stage = exact_stage(machine, layer, values, budget)
        if bits is not None:
            stage.values[:] = [fmpq((value * 2**bits).floor(), 2**bits) for value in stage.values]
        elif max(value.height_bits() for value in stage.values) > _LONGEST_BITS:
            raise LimitError(
                f"The exact values have more than {_LONGEST_BITS:,} binary digits, which is the "
                "limit. Use a smaller n or a larger tol."
            )
        values[layer] = stage.values
        stages.append(stage)
    value = _fraction(values[0])
    slack = Fraction(0) if bits is None else Fraction(len(layers), 2**bits)
    lower, upper = (value - slack) * machine.unit, (value + 2 * slack) * machine.unit
    return Induction(lower, upper, stages[::-1], bits, machine.unit)


def bits_for(width: Fraction, machine: RegretMachine) -> int | None:
    """The binary places with which `in_rationals` reaches this width per round.

    They are more than `FLOAT_BITS`, so that a proof tells how it was found.
    """
    if not width:
        return None
    return max(math.ceil(3 * machine.unit / width).bit_length(), FLOAT_BITS + 1)


def without_coin(machine: RegretMachine, layers: list[Ints], budget: Budget) -> Induction:
    """``min_d max_z``, in integers. The adversary has a play for each decision."""
    kind = np.int64 if machine.largest * (len(layers) + 1) < INT64_SAFE else object
    values = np.zeros(len(machine.successor) + MARKERS, dtype=kind)
    stages: list[Stage] = []
    for layer in reversed(layers):
        budget.check(len(stages) / len(layers))
        parts = batches(machine, layer, budget)
        stage = joined([_pure_stage(machine, part, values) for part in parts])
        values[layer] = stage.values
        stages.append(stage)
    value = int(values[0]) * machine.unit
    return Induction(value, value, stages[::-1], None, machine.unit)


def _pure_stage(machine: RegretMachine, states: Ints, later: Array) -> Stage:
    decisions, outcomes = machine.loss.shape
    allowed = machine.allowed(states)[:, None]
    payoffs = machine.increases(states).astype(later.dtype) + later[machine.successor[states]]
    payoffs = np.where(allowed, payoffs, payoffs.min() - 1)
    worst = payoffs.max(axis=2)  # [state, decision]
    learner = worst.argmin(axis=1)[:, None] == np.arange(decisions)
    adversary = (payoffs.argmax(axis=2)[..., None] == np.arange(outcomes)) & allowed
    values = worst.min(axis=1) * allowed.any(axis=(1, 2))
    return Stage(values, learner.astype(np.int8), adversary.astype(np.int8))
