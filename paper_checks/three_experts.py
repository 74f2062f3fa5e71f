"""Our theorem that R_3(n) = (2/3) (R_2(n) + R_2(n + 1)), with its case analysis.

docs/three-experts.md has the proof and the notation. A slack is a linear form in the values of H,
which are kept as unknowns, so one comparison covers every r. It also covers every state of a case:
within a case the experts stay in one order (ties do no harm), and each argument of H is a, c or 0
plus a fixed offset. So one state stands for all, if a and c are too far apart for offsets to meet.
"""

import functools
import itertools
import math
from collections import defaultdict
from fractions import Fraction

from flint import fmpz_mat

import minimax as mm
from paper_checks import Line, exactly

ONE = "the constant"  # the other keys of a linear form are arguments of H
LAWS = {
    "nobody": [(0, 0, 0)],
    "everybody": [(1, 1, 1)],
    "1 alone": [(1, 0, 0), (0, 1, 1)],
    "2 alone": [(0, 1, 0), (1, 0, 1)],
    "3 alone": [(0, 0, 1), (1, 1, 0)],
    "singles": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "pairs": [(1, 1, 0), (1, 0, 1), (0, 1, 1)],
}
CASES = {
    "a, d >= 1": (10, 10),
    "a = 0, d >= 1": (0, 10),
    "a >= 1, d = 0": (10, 0),
    "a = d = 0": (0, 0),
}
FAR = 7  # an argument of H lies within 3 of a, c or 0, so from this far apart no two meet


def extreme_laws():
    """The vertices of the polytope of balanced laws, each as a set of (gains, chance) pairs.

    A law is a vertex if it is the only balanced law on its support.
    """
    every_gain = list(itertools.product((0, 1), repeat=3))
    for size in range(1, len(every_gain) + 1):
        for support in itertools.combinations(every_gain, size):
            balance = fmpz_mat([[gains[0] - gains[i] for gains in support] for i in (1, 2)])
            solutions, dimension = balance.nullspace()
            weights = [int(solutions[row, 0]) for row in range(size)]
            if dimension == 1 and all(weight * weights[0] > 0 for weight in weights):
                yield frozenset((g, Fraction(w, sum(weights))) for g, w in zip(support, weights))


def coverage():
    """The two lists leave out no law and no state."""
    listed = {frozenset((gains, Fraction(1, len(law))) for gains in law) for law in LAWS.values()}
    extreme = set(extreme_laws())
    yield Line("the extreme balanced laws", len(extreme), len(listed), exactly(listed == extreme))
    # Each of a and d is 0 or at least 1, and only a large value stands for all of the second kind.
    kinds = {(min(a, FAR), min(d, FAR)) for a, d in CASES.values()}
    every_kind = set(itertools.product((0, FAR), repeat=2))
    yield Line("the kinds of state", len(every_kind), len(kinds), exactly(kinds == every_kind))


def combined(*terms):
    """The sum of (weight, linear form) pairs."""
    total = defaultdict(Fraction)
    for weight, form in terms:
        for key, value in form.items():
            total[key] += weight * value
    return {key: value for key, value in total.items() if value}


def h(x):
    """H(x), where fact (B) removes a negative argument."""
    return {x: 1} if x >= 0 else {-x: 1, ONE: -x}


def second_difference(x):
    return combined((1, h(x + 1)), (-2, h(x)), (1, h(x - 1)))


def h_a_round_earlier(x):
    """Fact (A)."""
    return combined((1, h(x)), (Fraction(1, 2), second_difference(x)))


def potential(gains, function):
    first, second, third = sorted(gains, reverse=True)
    a, c = first - second, first + second - 2 * third
    return combined((first, {ONE: 1}), (1, function(a)), (Fraction(1, 3), function(c)))


def successors(a, d, law):
    return [[x + g for x, g in zip((a + d, d, 0), gains)] for gains in LAWS[law]]


def slack(a, d, law):
    """From the definition, sorting the experts anew after each gain."""
    share = Fraction(1, len(LAWS[law]))
    mean_gain = share * sum(gains[0] for gains in LAWS[law])
    later = [(-share, potential(gains, h)) for gains in successors(a, d, law)]
    return combined((1, potential((a + d, d, 0), h_a_round_earlier)), (mean_gain, {ONE: 1}), *later)


def table(a, d, law):
    """The page's table: a denominator, and the multiple of D at each argument.

    The arguments are listed in an order in which they rise at every state of the case.
    """
    c = a + 2 * d
    if law in ("nobody", "everybody"):
        return 6, [(3, a), (1, c)]
    fall = [(1, a), (-1, a + 1)]
    if d:
        return {
            "3 alone": (6, [(3, a), (-1, c - 1), (-1, c), (-1, c + 1)]),
            "singles": (18, [(3, a), (-2, c - 1), (-1, c)]),
            "pairs": (18, [(3, a), (-1, c), (-2, c + 1)]),
        }.get(law, (1, []))
    if law == "singles" or (law == "1 alone" and a):
        return 1, []
    if law == "pairs":
        return (Fraction(9, 2) if a else 3), fall
    return 6, fall


def slacks():
    for (case, (a, d)), law in itertools.product(CASES.items(), LAWS):
        denominator, terms = table(a, d, law)
        claimed = combined(*((Fraction(k) / denominator, second_difference(x)) for k, x in terms))
        # D is nonnegative and falls on x >= 0, so by Abel's summation these partial sums decide.
        nonnegative = all(total >= 0 for total in itertools.accumulate(k for k, _ in terms))
        # The arguments come closest at the case's least state.
        arguments = [x for _, x in table(min(a, 1), min(d, 1), law)[1]]
        rising = [0, *arguments] == sorted([0, *arguments])
        holds = slack(a, d, law) == claimed and nonnegative and rising
        yield Line(f"{case}: {law}", "its slack", "the table's, and >= 0", exactly(holds))


def leads(a, d, law):
    """The values of a after a round."""
    return {max(gains) - sorted(gains)[1] for gains in successors(a, d, law)}


def adversary():
    for case, (a, d) in CASES.items():
        law = "1 alone" if a or d else "singles"
        holds = not slack(a, d, law) and all((after - a) % 2 for after in leads(a, d, law))
        yield Line(f"{case}: {law}", "its slack", "0, and a changes parity", exactly(holds))
    yield Line(
        "the first of an even number of rounds",
        leads(0, 0, "pairs"),
        {0},
        exactly(leads(0, 0, "pairs") == {0}),
    )


@functools.cache
def chance(r, x):
    if abs(x) > r or (r + x) % 2:
        return Fraction(0)
    return Fraction(math.comb(r, (r + x) // 2), 2**r)


@functools.cache
def true_h(r, x):
    return sum((s - x) * chance(r, s) for s in range(x, r + 1)) + chance(r, x) / 4


def facts_hold(r):
    xs = range(r + 3)
    d = [true_h(r, x + 1) - 2 * true_h(r, x) + true_h(r, x - 1) for x in xs]
    return (
        all(true_h(r + 1, x) == true_h(r, x) + d[x] / 2 for x in xs)
        and all(true_h(r, -x) == true_h(r, x) + x for x in xs)
        and d == sorted(d, reverse=True)
        and d[-1] == 0
        and (r % 2 == 0 or d[0] == d[1])
    )


def totals(game, last):
    """The exact total regret at each horizon."""
    rows = mm.sweep([game], range(1, last + 1))
    return {row["n"]: row["n"] * Fraction(row["exact"]) for row in rows}


def check(quick):
    lists = list(coverage())
    yield from lists
    if not all(line.holds for line in lists):
        return  # the rest speaks of those laws and cases by name
    yield from slacks()
    yield from adversary()
    last_fact = 12 if quick else 100
    holds = all(map(facts_hold, range(last_fact + 1)))
    yield Line(f"facts (A) to (D), r <= {last_fact}", holds, True, exactly(holds))
    last = 30 if quick else 300
    two, three = totals("experts:2", last + 1), totals("experts:3", last)
    for n in range(1, last + 1):
        claimed = Fraction(2, 3) * (two[n] + two[n + 1])
        verdict = exactly(three[n] == claimed == Fraction(4, 3) * true_h(n, 0))
        yield Line(f"n = {n}", f"{float(three[n]):.12f}", f"{float(claimed):.12f}", verdict)
