"""Passes over the counts of the forms: the Bayes response, a learner's X, and its regret.

A *state* is the counts of the informative forms, at most n - 1 in all. It is stored as a histogram
of exactly n - 1 draws, where form 0 makes up the rest, in the order of `histograms`. That order
makes the states with t informative rounds a slice, and those that can occur at round t a slice too.

Floats are in multiples of the table's largest entry, so a loss is between 0 and 3.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Bools, Exacts, Floats
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Indices
from minimax.core.table import Table
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.induction import backward
from minimax.numerics.integers import ratio
from minimax.online.stochastic.forms import Forms

Plays = Callable[[int], Array]  # a learner: for each round, its chance of [action, state]
Choices = list[Array]  # a deterministic learner: its [action, state] in each round, as packed bits

_RANGE_BITS = 900  # of the 1023 that floats have. `Counts.rounding` says what the rest are for.
UNDERFLOW = Fraction(1, 2**100)  # derived in `Counts.rounding`

# The work of a step, in seconds, fitted to random tables and bandits: see `Budget.spend`.
_FORM_WORK = 8e-6  # for one operation on arrays
_ENTRY_WORK = 5e-9  # for one of their entries
_EXACT_WORK = 1.5e-7  # for an entry that is an exact integer


class Counts:
    def __init__(self, table: Table, n: int, budget: Budget) -> None:
        self.table = table
        self.n = n
        self.budget = budget
        self.forms = forms = Forms(table)
        self.width = width = len(forms.sets)
        blind = 0 in forms.of_event  # whether a round may tell nothing
        actions = len(table.loss)
        # These sizes in bytes are measured, with the arrays that a pass makes on its way.
        budget.require(hist.count(width, n - 1), "counts of signals", 500 + 40 * (width + actions))
        budget.require(hist.count(width + blind, n - 1), "states", 100 + 30 * actions)

        self.counts = hist.build(width, n - 1, budget=budget)  # [state, form]
        # [form, state]: the state after one more count of the form.
        self.following = np.ascontiguousarray(hist.successors(self.counts, budget=budget).T)
        # The states with t informative rounds run from _starts[t] to _starts[t + 1].
        self._starts = [0] + [hist.count(width, t) for t in budget.watch(range(n))]
        self.layers = []  # the states that can occur at each round
        for t in budget.watch(range(n)):
            self.layers.append(slice(0 if blind else self._starts[t], self._starts[t + 1]))

        self.members = np.zeros((width, table.outcome_count), dtype=bool)  # [form, outcome]
        for form, outcomes in enumerate(forms.sets):
            self.members[form, list(outcomes)] = True
        self.loss = np.array(forms.loss, dtype=object)  # [action, outcome]
        self.reference = np.array(forms.reference, dtype=object)  # [comparator, outcome]
        self.float_loss = ratio(self.loss, table.largest)
        self.float_reference = ratio(self.reference, table.largest)

    def require_floats(self, k: int) -> None:
        """The histories of signals, and the sequences of k vertices, must number at most 2^900."""
        base = max(2, k, *map(len, self.forms.of_action))
        if self.n * math.log2(base) > _RANGE_BITS:
            raise LimitError(
                f"n is {self.n}, but against a stochastic adversary this game is limited to "
                f"n = {int(_RANGE_BITS / math.log2(base))}. Use a smaller n."
            )

    def rounding(self, atoms: int = 0) -> Fraction:
        """A bound on the relative error of an expected loss in floats, given `require_floats`.

        That is the value from `respond` for a prior with so many `atoms`, or a coefficient from
        `losses` over its orderings. Underflow adds at most `UNDERFLOW` to either.

        **Rounding.** Both are made from nonnegative numbers by sums, products and minima. So if no
        term meets more than m roundings of u = 2^-53, the result is within a factor (1 ± u)^m, and
        its relative error is below 2 m u. Say there are Z outcomes, F forms and A actions, and S
        pairs of an action and one of its signals. A term meets at most:

        - For `respond`, in each round: Z + 2 for a form's chance and the product with it, Z for the
          sum over signals, and A for that over contexts. Once: 3 for a loss as a float, Z + 1 for
          its mean, 3 for the atom's weight and two products, F for the product over the forms, and
          one for each atom in the sum.
        - For `losses`, in each round: 1 for the product with a play, S for the sum into a state,
          1 for the sum over rounds, and F + Z for a step of Horner's scheme. Once: 3 for a loss,
          A for the sum over actions, and 4 for the orderings that multiply and then divide.

        Each of those four lists, but for the atoms, comes to at most S + 2 Z + F + A + 7.

        **Overflow.** X, a value in `respond`, and any coefficient that reaches the result of
        `losses` are at most 3 n times a count of 2^900. No loss is large enough to be clipped.

        **Underflow** adds at most 2^-1074 in one operation. In `respond` that counts once for each
        of at most 2^900 histories in each round, times factors that come to less than 4. In
        `losses` it counts less, since a unit of X adds at most 3 n to a Bernstein coefficient.
        No job makes 2^60 operations, and n <= 900, so the sum is below 2^-100.
        """
        pairs = sum(len(self.forms.of_action[a]) for a in self.forms.movers)
        each = pairs + 2 * self.table.outcome_count + self.width + len(self.loss) + 7
        roundings = (self.n + 1) * each + atoms
        return Fraction(2 * roundings, 2**53)

    def likelihood(self, point: Floats) -> Floats:
        """``[state]``: the chance under this distribution of one history with those counts."""
        self.budget.spend(_FORM_WORK * self.width + _ENTRY_WORK * self.counts.size)
        chances = self.members @ point
        result = np.ones(len(self.counts))
        for form in range(1, self.width):
            powers = np.cumprod([1.0] + [chances[form]] * self.n)
            result *= powers[self.counts[:, form]]
        return result

    def respond(self, scores: Floats) -> tuple[float, Choices]:
        """The least expected loss, and the learner that attains it.

        ``scores[action, state]`` is the prior's mean of the likelihood times the action's risk.
        """
        choices: Choices = []
        seen = set(self.forms.of_event)

        def step(t: int, later: Floats) -> Floats:
            layer = self.layers[t]
            costs = scores[:, layer].copy()
            self._spend_round(costs.shape[1])
            if t + 1 < self.n:
                after = {form: later.take(self.following[form, layer]) for form in seen}
                for action in self.forms.movers:
                    for form in self.forms.of_action[action]:
                        costs[action] += after[form]
            least = []
            chosen = []
            for actions, _ in self.table.contexts:
                own = costs[actions[0] : actions[-1] + 1]
                least.append(own.min(axis=0))
                chosen.append(_first(own == least[-1]))
            choices.append(np.packbits(np.vstack(chosen), axis=1))
            later[layer] = sum(least)
            return later

        values = backward(self.n, np.zeros(len(self.counts)), step, self.budget.quiet())
        return float(values[0]), choices[::-1]

    def _spend_round(self, states: int) -> None:
        pairs = sum(len(self.forms.of_action[a]) for a in self.forms.movers)
        self.budget.spend(pairs * (_FORM_WORK + _ENTRY_WORK * states))

    def pure(self, choices: Choices) -> Plays:
        """The learner that makes these choices."""

        def plays(t: int) -> Array:
            layer = self.layers[t]
            return np.unpackbits(choices[t], axis=1, count=layer.stop - layer.start)

        return plays

    def flows(self, plays: Plays) -> Iterator[Floats]:
        """Each round's ``X[action, state]``, over the states of that round."""
        flow = plays(0) * np.ones(1)
        yield flow
        for t in range(1, self.n):
            before, layer = self.layers[t - 1], self.layers[t]
            self._spend_round(layer.stop - layer.start)
            reach = np.zeros(layer.stop - layer.start)
            for action in self.forms.movers:
                used = np.flatnonzero(flow[action])
                for form in self.forms.of_action[action]:
                    targets = self.following[form, before][used] - layer.start
                    reach[targets] += flow[action, used]
            flow = plays(t) * reach
            yield flow

    def total(self, plays: Plays) -> Floats:
        """``X[action, state]`` summed over the rounds."""
        result = np.zeros((len(self.loss), len(self.counts)))
        for layer, flow in zip(self.layers, self.flows(plays)):
            result[:, layer] += flow
        return result

    def losses(self, total: Array, simplex: Indices) -> Array:
        """The expected loss on a simplex, as coefficients of the monomials of degree n.

        This is Horner's scheme. A state's polynomial, times a form, is added to that of the state
        with one count fewer. Taking the first form that a state has makes both sides slices.
        Integers give exact results, in the table's own units.
        """
        k = len(simplex)
        loss = (self.loss if total.dtype == object else self.float_loss)[:, simplex]

        def step(t: int, later: Array) -> Array:
            """``[monomial, state]``: the polynomials of the states with t informative rounds."""
            degree = self.n - t - 1  # that of the polynomials in `later`
            own = loss.T @ total[:, self._starts[t] : self._starts[t + 1]]  # [vertex, state]
            shape = hist.count(k, degree + 1), own.shape[1]
            self.budget.require(math.prod(shape), "polynomial coefficients", 32)  # four arrays
            # A state's own loss is raised to the right degree by a power of sum(x), which is 1.
            power = hist.orderings(k, degree, budget=self.budget).astype(total.dtype)
            result = np.zeros(shape, dtype=total.dtype)
            for i, times_vertex in enumerate(hist.up(k, degree).T):
                each = _EXACT_WORK if total.dtype == object else _ENTRY_WORK
                self.budget.spend(3 * _FORM_WORK + each * result.size)
                part = power[:, None] * own[i]  # what multiplies the weight of vertex i
                if degree:
                    self._take_in(part, later, t, simplex[i])
                if i == 0:  # the first vertex leaves each monomial in its place
                    result[: len(part)] = part
                else:
                    result[times_vertex] += part
            return result

        rounds = self.n if self.width > 1 else 1  # with no informative form there is one state
        return backward(rounds, np.zeros(0), step, self.budget.quiet())[:, 0]

    def _take_in(self, part: Array, later: Array, t: int, outcome: int) -> None:
        """Add the polynomials of the states whose first form holds this outcome."""
        start = 0
        for form in range(1, self.width):
            size = hist.count(self.width - form, t)  # the states with no count of an earlier form
            if self.members[form, outcome]:
                part[:, -size:] += later[:, start : start + size]
            start += size

    def regrets(self, total: Floats, simplices: Sequence[Indices]) -> Floats:
        """Bernstein coefficients of the total regret, a column for each simplex and comparator."""
        k = len(simplices[0])
        ways = hist.orderings(k, self.n).astype(float)
        columns = []
        for simplex in simplices:
            own = self.losses(total, simplex) / ways
            comparators = hist.histograms(k, self.n) @ self.float_reference[:, simplex].T
            columns.append(own[:, None] - comparators)
        return np.hstack(columns)

    def exact_regrets(self, total: Exacts, simplices: Sequence[Indices]) -> Polynomials:
        """The exact `regrets` of an X in fractions, in the table's own units."""
        k = len(simplices[0])
        budget = self.budget
        scale = 1
        for flow in budget.watch(total.T):
            scale = math.lcm(scale, *(x.denominator for x in flow))
        whole = np.zeros(total.shape, dtype=object)
        for state, flow in enumerate(budget.watch(total.T)):
            whole[:, state] = [x.numerator * (scale // x.denominator) for x in flow]

        ways = hist.orderings(k, self.n, budget=budget)
        common = math.lcm(*set(ways))
        denominator = scale * common
        size = len(ways) * len(simplices) * len(self.reference)
        budget.require(size, "polynomial coefficients", 100 + denominator.bit_length() / 4)
        columns = []
        for simplex in simplices:
            own = self.losses(whole, simplex) * (common // ways)
            for row in budget.watch(self.reference[:, simplex]):
                columns.append(own - hist.histograms(k, self.n) @ row * denominator)
        return Polynomials(np.column_stack(columns), denominator, k, self.n)


def _first(marks: Bools) -> Bools:
    """The marks, with only the first of each column kept."""
    taken = marks[0].copy()
    for row in marks[1:]:
        row &= ~taken
        taken |= row
    return marks
