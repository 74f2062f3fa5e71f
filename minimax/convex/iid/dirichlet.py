"""V^iid of Brier's loss and the square loss, by the rule of constant risk (Hodges and Lehmann).

Under Brier's loss on k symbols, the excess risk of a point w is ``|w - P|^2``. The rule that adds
A / k to each count has the risk

    ( n (1 - |P|^2) + A^2 (|P|^2 - 1/k) ) / (n + A)^2,

which is its variance plus its squared bias. It is also the posterior mean under the Dirichlet prior
whose k parameters are A / k, so its mean risk under that prior bounds every learner from below. At
A = sqrt(n) the risk does not depend on P, the two bounds meet, and the value is
``(1 - 1/k) / (1 + sqrt(n))^2``. The square loss on [0, 1] is half of Brier's for two symbols.
"""

from __future__ import annotations

import math
from fractions import Fraction

from flint import fmpq, fmpq_poly
from scipy import special

from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.base.numbers import point_mass
from minimax.convex.iid.proof import DirichletRule
from minimax.core.algebraic import Algebraic
from minimax.core.proof import Prior, Proved

# The weights of `finite_prior` have about `_NODE_BITS` * n bits. At this n that takes seconds.
_LARGEST_LISTED = 400
_LISTED_BITS = 2**27  # of all the weights together: 16 MB
# A node's error must be far below the square root of the least weight, which falls with n.
_NODE_BITS = 100


def strength_for(scale: Fraction, n: int, width: Fraction) -> Fraction:
    """A: sqrt(n), cut to a fraction at which the risk varies with P by less than `width`."""
    # Cutting sqrt(n) by less than 1 / steps leaves |A^2 - n| < 2 sqrt(n) / steps, and so the risk
    # varies with P by less than 2 / steps, times the scale.
    steps = 2 ** math.ceil(2 * scale / width).bit_length()
    return Fraction(math.isqrt(n * steps**2), steps)


def constant_risk(
    k: int, scale: Fraction, n: int, width: Fraction, value: Algebraic | None = None
) -> Proved:
    """The value exactly if n is a square, and otherwise to within a positive `width`.

    The proof also carries an irrational `value` that is given.
    """
    strength = strength_for(scale, n, width)
    at_vertex = scale * Fraction(k - 1, k)  # the squared bias of the uniform point
    if n == 0:
        return Proved(at_vertex, at_vertex, DirichletRule(strength))

    # With A <= sqrt(n) the variance outweighs the bias, so the uniform P is the worst.
    upper = at_vertex * n / (n + strength) ** 2
    lower = at_vertex * strength / ((strength + 1) * (n + strength))
    return Proved(lower, upper, DirichletRule(strength, value))


def finite_prior(k: int, n: int, strength: Fraction, budget: Budget) -> Prior | None:
    """A prior on finitely many distributions, with the Dirichlet prior's moments up to n + 1.

    A Bayes value after n examples depends on no other moments, so it is the same for both. The
    result is ``None`` if it is too long to list.
    """
    if n <= 1:
        # Only the mean of |P|^2 is left to match, and the vertices and the centre can do that.
        on_vertices = 1 / (strength + 1)
        atoms = [(on_vertices / k, point_mass(z, k)) for z in range(k)]
        atoms.append((1 - on_vertices, (Fraction(1, k),) * k))
        return tuple((weight, point) for weight, point in atoms if weight)

    bits = power(n + 2, k - 1) * (k - 1) * n * _NODE_BITS
    if n > _LARGEST_LISTED or bits > _LISTED_BITS:
        return None

    # A Dirichlet draw breaks a stick: each outcome in turn takes a Beta share of what is left.
    # A moment of degree n + 1 has at most that degree in each of those independent shares.
    atoms = [(Fraction(1), (Fraction(1),))]
    for others in range(k - 1, 0, -1):
        shares = _finite_beta(strength / k, others * strength / k, n + 2, budget)
        if not all(chance > 0 and 0 < share < 1 for chance, share in shares):
            return None
        atoms = [
            (weight * chance, (*point[:-1], point[-1] * share, point[-1] * (1 - share)))
            for weight, point in budget.watch(atoms)
            for chance, share in shares
        ]
    return tuple(atoms)


def _finite_beta(
    alpha: Fraction, beta: Fraction, size: int, budget: Budget
) -> list[tuple[Fraction, Fraction]]:
    """Weights on `size` rational nodes, with exactly the first `size` moments of Beta(alpha, beta).

    Any nodes have such weights: each is the mean of the polynomial that is 1 at its node and 0 at
    the others. At the nodes of Gaussian quadrature they are positive, and so they are close by.
    """
    a, b = (fmpq(x.numerator, x.denominator) for x in (alpha, beta))
    moments = [fmpq(1)]
    for j in range(size - 1):
        moments.append(moments[-1] * (a + j) / (a + b + j))

    nodes = _gauss_nodes(a, b, size, budget)
    vanishing = math.prod(
        (fmpq_poly([-node, 1]) for node in budget.watch(nodes)), start=fmpq_poly([1])
    )
    # As a polynomial in y, the mean over x of (vanishing(x) - vanishing(y)) / (x - y).
    mean_quotient = (vanishing * fmpq_poly(moments[::-1])).right_shift(size)
    slope = vanishing.derivative()
    weights = (mean_quotient(node) / slope(node) for node in budget.watch(nodes))
    return [(_fraction(weight), _fraction(node)) for weight, node in zip(weights, nodes)]


def _gauss_nodes(a: fmpq, b: fmpq, size: int, budget: Budget) -> list[fmpq]:
    """The roots of Beta(a, b)'s orthogonal polynomial: floats, refined by one Newton step."""
    coefficients = [fmpq(1)]  # of the Jacobi polynomial, as a hypergeometric series
    for j in range(size):
        ratio = (j - size) * (j + size + a + b - 1) / ((j + a) * (j + 1))
        coefficients.append(coefficients[-1] * ratio)
    polynomial = fmpq_poly(coefficients)
    slope = polynomial.derivative()

    nodes = []
    roots, _ = special.roots_jacobi(size, float(b) - 1, float(a) - 1)  # on [-1, 1]
    for root in budget.watch(roots):
        guess = (fmpq(*root.as_integer_ratio()) + 1) / 2
        refined = guess - polynomial(guess) / slope(guess)
        nodes.append(fmpq((refined * 2**_NODE_BITS).floor(), 2**_NODE_BITS))
    return nodes


def _fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))
