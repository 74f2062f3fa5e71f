"""Checks that V^iid is exactly the value of a saddle point, and that value's minimal polynomial.

The saddle's unknowns are enclosed in balls. Some conditions are proved to be exactly 0 at the true
point, and the ball of every other must lie above 0. That gives the lower bound, and `peaks` gives
the upper.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import arb, arb_mat, ctx, fmpq_mat, fmpq_mpoly, fmpq_poly

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, check_distribution, check_play, require
from minimax.checking.game import Game, game_of
from minimax.checking.histograms import histograms
from minimax.checking.reduction import reduce
from minimax.core.algebraic import Algebraic
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.statistical.algebraic.elimination import Eliminator
from minimax.statistical.algebraic.peaks import check_cover, first_cells
from minimax.statistical.algebraic.proof import Elimination, NumberField, Removals, Root, Saddle
from minimax.statistical.algebraic.system import System, ends, exactly
from minimax.statistical.iid.check_substitutes import without_dominated, without_interior
from minimax.statistical.questions import IidQuestion

# Both are more than the solver uses, and small enough that no one operation takes long.
MOST_BITS, _MOST_FIELD_DEGREE = 2**14, 32


class Enclosure(NamedTuple):
    """What is proved of the true point."""

    unknowns: list[arb]
    zeros: set[int]  # the conditions that are exactly 0 there
    polynomial: fmpq_poly  # it vanishes at the value, and is 0 if no other is known


def check(question: IidQuestion, proof: Root, budget: Budget) -> Bounds:
    refusal = f"the method {proof.method!r} does not apply to"
    require(not isinstance(question.problem, ConvexProblem), "Claim", f"{refusal} a convex game")
    require(question.randomized, "Claim", f"{refusal} a deterministic learner")
    require(not question.distributions, "Claim", f"{refusal} a list of distributions")
    require(0 < proof.bits <= MOST_BITS, "Shape", "the number of bits is out of range")

    game = smallest_game(question, proof.removals, budget)
    system = checked_system(game, question.n, proof.saddle, budget)
    with ctx.workprec(2 * proof.bits):
        if proof.field is not None:
            root = in_field(system, proof.field)
        elif proof.elimination is not None:
            root = by_elimination(system, proof.elimination, proof.bits)
        else:
            require(False, "Shape", "it needs a field or an elimination")
        lower, upper = check_saddle(system, root, proof, budget)

    if proof.algebraic is None:
        return lower, upper
    check_polynomial(proof.algebraic, root, game.unit * game.largest)
    if proof.algebraic.degree == 1:
        value = Fraction(-proof.algebraic.polynomial[0], proof.algebraic.polynomial[1])
        return value, value
    return lower, upper


def smallest_game(question: IidQuestion, removals: Removals, budget: Budget) -> Game:
    """The integer table without what is removed, once each removal is known to keep the value."""
    game = game_of(question, budget)
    game = without_dominated(question, game, removals.actions, removals.comparators, budget)
    game = without_interior(question, game, removals.substitutes, budget)
    return reduce(game, removals.reduction, budget)


def possible_samples(game: Game, n: int, budget: Budget) -> list[tuple[int, ...]]:
    return [h for h in budget.watch(histograms(game.outcome_count, n, budget)) if game.allows(h)]


def checked_system(game: Game, n: int, saddle: Saddle, budget: Budget) -> System:
    """The saddle's conditions, once its parts are known to be strategies that fit together."""
    # The first test is quick, so that a short proof cannot make the checker list a huge table.
    is_complete = len(game.face(0)) == 1 or len(saddle.learner) > n
    is_complete = is_complete and sorted(saddle.learner) == possible_samples(game, n, budget)
    require(is_complete, "Learner", "a histogram is missing, or there is one too many")
    for play in budget.watch(saddle.learner.values()):
        check_play(game, play)
    check_distribution([weight for weight, _ in saddle.prior], len(saddle.comparators), "Prior")
    for (_, atom), f in zip(saddle.prior, saddle.comparators):
        check_distribution(atom, game.outcome_count, "Prior")
        require(0 <= f < len(game.reference), "Prior", "an atom has no such comparator")
        fits = all(z in game.face(f) for z, chance in enumerate(atom) if chance)
        require(fits, "Prior", "an atom is not allowed with its comparator")

    system = System(game, n, saddle, budget)
    has_rests = len(saddle.rests) == len(system.distributions)
    has_rests = has_rests and all(r in d for r, d in zip(saddle.rests, system.distributions))
    require(has_rests, "Shape", "each distribution needs one rest")
    # An entry that is listed as 0 stays 0, so the atoms and plays have the supports that they show.
    chances = {place for place, entry in enumerate(system.listed) if place and entry}
    varying = [*saddle.unknowns[1:], *saddle.rests]
    in_order = saddle.unknowns[:1] == (0,) and set(varying) <= chances
    require(in_order, "Shape", "the unknowns are the value, and then entries that are not 0")
    return system


def in_field(system: System, field: NumberField) -> Enclosure:
    """Enclose a root that is given in a number field.

    A polynomial in the generator is 0 if it is a multiple of the generator's own.
    """
    count = len(system.saddle.unknowns)
    require(len(field.unknowns) == count, "Field", "each unknown needs a polynomial")
    require(field.generator.degree <= _MOST_FIELD_DEGREE, "Field", "its degree is too high")
    modulus = fmpq_poly(list(field.generator.polynomial))
    unknowns = [fmpq_poly([exactly(c) for c in unknown]) for unknown in field.unknowns]
    conditions = system.budget.watch(system.conditions(unknowns))
    zeros = {i for i, condition in enumerate(conditions) if (condition % modulus).is_zero()}

    generator = arb(exactly(field.generator.lower)).union(exactly(field.generator.upper))
    balls = [_horner(unknown, generator) for unknown in unknowns]
    return Enclosure(balls, zeros, _minimal_polynomial(unknowns[0], modulus))


def _horner(polynomial: fmpq_poly, x: arb) -> arb:
    total = arb(0)
    for coefficient in reversed(polynomial.coeffs()):
        total = total * x + coefficient
    return total


def _minimal_polynomial(element: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    """An element's minimal polynomial: that of the matrix which multiplies by it."""
    degree = modulus.degree()
    rows = [element.left_shift(power) % modulus for power in range(degree)]
    return fmpq_mat([[row[j] for j in range(degree)] for row in rows]).minpoly()


def by_elimination(system: System, elimination: Elimination, bits: int) -> Enclosure:
    """Enclose a root that is given by a box.

    Krawczyk's test gives a root of the equations, and resultants show what else is 0 there.
    """
    root = krawczyk(system, elimination.equations, bits)
    zeros = set(elimination.equations)
    if not elimination.surplus and not elimination.value:
        return Enclosure(root, zeros, fmpq_poly(0))

    eliminator = Eliminator(system, root, elimination.equations)
    for condition, steps in elimination.surplus.items():
        last = eliminator.follow(steps, condition)
        # Only a multiple of the spare unknown itself shows that it is 0.
        is_zero = last.monoms() == eliminator.ring.gen(eliminator.spare).monoms()
        require(is_zero, "Elimination", "a surplus condition is not shown to be 0")
        zeros.add(condition)
    return Enclosure(root, zeros, in_value_alone(eliminator.follow(elimination.value)))


def in_value_alone(polynomial: fmpq_mpoly) -> fmpq_poly:
    """A polynomial as one in the value, or 0 if it has other unknowns."""
    if any(polynomial.degrees()[1:]):
        return fmpq_poly(0)
    terms = {powers[0]: coefficient for powers, coefficient in polynomial.terms()}
    return fmpq_poly([terms.get(power, 0) for power in range(polynomial.degrees()[0] + 1)])


def krawczyk(system: System, equations: Sequence[int], bits: int) -> list[arb]:
    """A box around the listed unknowns in which the equations G have a root.

    For any matrix Y, the map x - Y G(x) sends the box X with centre c into

        c - Y G(c) + (I - Y G'(X)) (X - c).

    If that lies strictly inside X, then Y is invertible, and the map's fixed point is a root.
    """
    size = len(system.saddle.unknowns)
    require(len(equations) == size, "Root", "there must be as many equations as unknowns")
    centre = [arb(exactly(system.listed[place])).mid() for place in system.saddle.unknowns]
    offset = arb(0, arb(2) ** -bits)
    box = [x + offset for x in centre]

    conditions = system.conditions(centre)
    known = all(0 <= i < len(conditions) for i in equations)
    require(known, "Root", "an equation is not among the conditions")
    residuals = arb_mat([[conditions[i]] for i in equations])
    jacobian = system.jacobian(box, equations)
    identity = arb_mat([[int(i == j) for j in range(size)] for i in range(size)])
    inverse = jacobian.mid().solve(identity, nonstop=True, algorithm="approx").mid()
    image = (identity - inverse * jacobian) * arb_mat([[offset]] * size) - inverse * residuals
    is_inside = all(offset.contains_interior(move) for move in image.entries())
    require(is_inside, "Root", "Krawczyk's test finds no root near the listed saddle")
    return box


def check_saddle(system: System, root: Enclosure, proof: Root, budget: Budget) -> Bounds:
    """Check that the enclosed root is a saddle point, and return the bounds.

    The true point is a saddle point. The bounds also hold for the strategies that are listed.
    """
    game = system.game
    entries = [arb(entry) for entry in system.entries(root.unknowns)]
    are_chances = all(entry.is_zero() or entry > 0 for entry in entries[1:])
    require(are_chances, "Root", "a chance may be negative")
    conditions = system.conditions(root.unknowns)
    zeros = root.zeros | {i for i, condition in enumerate(conditions) if condition.is_zero()}
    require(zeros >= set(system.equations), "Lower bound", "an equation is not proved")
    others = (condition for i, condition in enumerate(conditions) if i not in zeros)
    require(all(other > 0 for other in others), "Lower bound", "a condition may be negative")

    require(len(proof.covers) == len(game.reference), "Cells", "each comparator needs a cover")
    for first, steps in zip(first_cells(system, system.point(entries), zeros), proof.covers):
        check_cover(first, steps, budget)

    # An excess loss spans at most 4, and n + 1 draws are made. So a risk moves by at most
    # 2 (n + 1) times the distance from the true strategies to those that are listed.
    distance = sum(abs(entry - exactly(x)) for entry, x in zip(entries[1:], system.listed[1:]))
    allowance = 2 * (system.n + 1) * ends(distance)[1]
    lower, upper = ends(entries[0])
    unit = game.unit * game.largest
    return (lower - allowance) * unit, (upper + allowance) * unit


def check_polynomial(claim: Algebraic, root: Enclosure, unit: Fraction) -> None:
    """The value, in the user's units, is this minimal polynomial's one root in its interval."""
    claimed = fmpq_poly(list(claim.polynomial))
    derived = root.polynomial(fmpq_poly([0, exactly(1 / unit)]))
    is_same = not derived.is_zero() and claimed * derived.leading_coefficient() == (
        derived * claimed.leading_coefficient()
    )
    require(is_same, "Polynomial", "it is not the one that the equations lead to")
    _, factors = claimed.factor()
    require([power for _, power in factors] == [1], "Polynomial", "it is not irreducible")
    if claim.degree > 1:
        lower, upper = (end * unit for end in ends(root.unknowns[0]))
        holds_value = claim.lower <= lower and upper <= claim.upper
        require(holds_value, "Polynomial", "its interval may not hold the value")
        require(isolates(claimed, claim.lower, claim.upper), "Polynomial", "its root is not alone")


def isolates(polynomial: fmpq_poly, lower: Fraction, upper: Fraction) -> bool:
    """Whether Descartes's rule of signs shows that just one root lies between the ends."""
    on_unit_interval = polynomial(fmpq_poly([exactly(lower), exactly(upper - lower)]))
    on_half_line = fmpq_poly(on_unit_interval.coeffs()[::-1])(fmpq_poly([1, 1]))
    signs = [coefficient > 0 for coefficient in on_half_line.numer().coeffs() if coefficient]
    return sum(a != b for a, b in itertools.pairwise(signs)) == 1


CHECKER = Checker(check, (IidQuestion,))
