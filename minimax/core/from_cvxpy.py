"""Translation of cvxpy's expressions into our own. Importing this module, with cvxpy, is slow.

A node of cvxpy's tree becomes an array of `Expression` with the node's shape. cvxpy only builds the
tree: whether it is convex is decided by our own rules, and nothing is solved.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from fractions import Fraction

import cvxpy as cp
import numpy as np
from cvxpy.atoms.affine.affine_atom import AffAtom
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from minimax.base.errors import InputError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import listed, rational
from minimax.core.expressions import ConvexProgram, Expression, affine, apply, coordinates, total

Entries = NDArray[np.object_]  # of expressions, or of fractions

SUPPORTED = (
    "affine maps, square, sum_squares, abs, pos, neg, maximum, minimum, max, min, log, log1p, exp, "
    "logistic and the 1, 2 and infinity norms"
)
_SINGLE = np.finfo(np.float32)
_PASS_A_NUMBER = "Pass its .value, or another number, in its place."


def _least(*parts: Expression) -> Expression:
    return -apply("max", *(-part for part in parts))


_ELEMENTWISE: dict[str, Callable[..., Expression]] = {
    "abs": functools.partial(apply, "norm"),
    "exp": functools.partial(apply, "exp"),
    "log": functools.partial(apply, "log"),
    "log1p": lambda x: apply("log", x + 1),
    "logistic": functools.partial(apply, "logistic"),
    "maximum": functools.partial(apply, "max"),
    "minimum": _least,
    "Power 1": lambda x: x,
    "Power 2": functools.partial(apply, "square"),
}
_ALONG_AXES: dict[str, Callable[..., Expression]] = {
    "max": functools.partial(apply, "max"),
    "min": _least,
    "norm1": lambda *parts: total(apply("norm", part) for part in parts),
    "norm_inf": lambda *parts: apply("max", *(apply("norm", part) for part in parts)),
    "Pnorm 2": functools.partial(apply, "norm"),
    "quad_over_lin": lambda *parts: total(apply("square", part) for part in parts),
}


def translate(
    variable: cp.Variable, losses: Iterable[object], constraints: Iterable[object]
) -> ConvexProgram:
    if not isinstance(variable, cp.Variable):
        raise InputError(f"variable is {show(variable)}, but it must be one cvxpy Variable.")
    check_cells("The variable", variable.size, variable.size)
    reader = _Reader(variable)
    inequalities: list[Expression] = []
    equalities: list[Expression] = []
    try:
        given = enumerate(listed(losses, "losses"))
        functions = tuple(reader.loss(loss, f"losses[{z}]") for z, loss in given)
        for i, constraint in enumerate(listed(constraints, "constraints")):
            if type(constraint).__name__ in ("Equality", "Zero"):
                equalities += reader.read(constraint.expr, f"constraints[{i}]").ravel().tolist()
            else:
                inequalities += reader.inequalities(constraint, f"constraints[{i}]")
        inequalities += reader.attributes()
    except RecursionError:
        raise InputError(
            "An expression is nested too deeply to read. Build it with vectors and matrices."
        ) from None
    return ConvexProgram(functions, tuple(inequalities), tuple(equalities))


class _Reader:
    """Reads expressions in one variable. `where` names the argument, for messages."""

    def __init__(self, variable: cp.Variable) -> None:
        self.variable = variable
        self.zero = affine([0] * variable.size)
        self.w = np.array(coordinates(variable.size), dtype=object).reshape(variable.shape)

    def loss(self, loss: object, where: str) -> Expression:
        if isinstance(loss, cp.Expression):
            entries = self.read(loss, where)
        else:
            entries = self._constants(loss, where)
        if entries.size != 1:
            raise InputError(f"{where} has shape {entries.shape}, but a loss must be a scalar.")
        return entries.item()

    def inequalities(self, constraint: cp.Constraint, where: str) -> list[Expression]:
        """Expressions that the constraint makes at most 0."""
        name = type(constraint).__name__
        if name in ("Inequality", "NonPos"):
            return list(self.read(constraint.expr, where).ravel().tolist())
        if name == "NonNeg":
            return [-entry for entry in self.read(constraint.expr, where).ravel().tolist()]
        if name == "SOC" and constraint.args[0].size == 1:
            bound, vector = (self.read(argument, where) for argument in constraint.args)
            return [apply("norm", *vector.flat) + -bound.item()]
        raise InputError(f"{where} is {show(constraint)}, but it must be a cvxpy <=, >= or ==.")

    def attributes(self) -> list[Expression]:
        """The inequalities that the variable's attributes stand for."""
        inequalities: list[Expression] = []
        for name, value in self.variable.attributes.items():
            if value is None or value is False:
                continue
            if name == "bounds":
                lower, upper = self.variable.bounds
                inequalities += [-excess for excess in self._beyond(lower)]
                inequalities += self._beyond(upper)
            elif name in ("nonneg", "pos"):
                inequalities += [-x for x in self.w.flat]
            elif name in ("nonpos", "neg"):
                inequalities += self.w.flat
            else:
                raise InputError(
                    f"variable has the attribute {name}, but only nonneg, nonpos and bounds are "
                    "supported."
                )
        return inequalities

    def _beyond(self, bound: cp.Expression | ArrayLike) -> list[Expression]:
        """``w - bound``, for the entries whose bound is finite."""
        where = "the variable's bounds"
        if isinstance(bound, cp.Expression):
            return list(np.ravel(self.w + self.read(bound, where) * -1))
        ends = np.broadcast_to(_dense(bound), self.w.shape)
        pairs = zip(self.w.flat, ends.flat)
        return [x + -_constant(end, where) for x, end in pairs if np.isfinite(end)]

    def read(self, node: cp.Expression, where: str) -> Entries:
        """An array of expressions with the node's shape."""
        if isinstance(node, cp.Variable):
            if node is not self.variable:
                raise InputError(
                    f"{where} uses the variable {node}, but only {self.variable} is the decision."
                )
            return self.w
        if isinstance(node, cp.Constant | cp.Parameter):
            return self._constants(_value(node, where), where)

        name = _name(node, where)
        is_affine = isinstance(node, AffAtom)
        if name not in _ELEMENTWISE and name not in _ALONG_AXES and not is_affine:
            raise _unsupported(node, name, where)
        parts = [self.read(argument, where) for argument in node.args]
        if name in _ELEMENTWISE:
            result = _each(_ELEMENTWISE[name], *parts)
        elif name in _ALONG_AXES:
            result = _along_axes(node, name, parts, where)
        else:
            result = self._affine_atom(node, name, parts, where)
        return np.array(result, dtype=object).reshape(node.shape)

    def _constants(self, values: object, where: str) -> Entries:
        def read(value: object) -> Expression:
            return self.zero + _constant(value, f"a constant in {where}")

        if isinstance(values, list | tuple):  # they may be ragged
            return _each(read, np.array(values, dtype=object))
        return _each(read, _dense(values))

    def _affine_atom(self, node: AffAtom, name: str, parts: list[Entries], where: str) -> Entries:
        if name == "DivExpression":
            return parts[0] * _inverse(parts[1], where)
        if name in ("multiply", "MulExpression"):
            left, right = parts
            if node.args[0].is_constant():
                left = _numbers(left, where)
            else:
                right = _numbers(right, where)
            if name == "multiply" or left.ndim == 0 or right.ndim == 0:
                return left * right
            return left @ right
        if name in ("kron", "conv", "convolve", "einsum"):
            raise InputError(
                f"{where} uses the atom {name}. Write it as a product with a constant matrix."
            )
        if not node.is_atom_affine():  # cumprod is an AffAtom too
            raise _unsupported(node, name, where)
        return self._rearranged(node, parts)

    def _rearranged(self, node: AffAtom, parts: list[Entries]) -> Entries:
        """An atom that only moves, adds and negates entries, read off from what it does to each."""
        result = np.full(node.size, self.zero, dtype=object)
        for i, part in enumerate(parts):
            for place in np.ndindex(part.shape):
                probe = [np.zeros(other.shape) for other in parts]
                probe[i][place] = 1
                image = _dense(node.numeric(probe))
                if image.size != node.size:  # some atoms leave the broadcasting to their caller
                    image = np.broadcast_to(image, node.shape)
                for j in np.flatnonzero(image):
                    result[j] += part[place] * Fraction(image.item(j))
        return result


def _name(node: cp.Expression, where: str) -> str:
    """The atom's name, which is the same in every release of cvxpy, with its exponent in full."""
    name = type(node).__name__.removesuffix("Approx").removesuffix("Atom")
    if name not in ("power", "Power", "Pnorm"):
        return name
    # cvxpy rounds an exponent to a simple fraction, so it is the user's own that must be read.
    exponent = getattr(node, "original_p", node.p)
    if isinstance(exponent, cp.Expression):
        exponent = np.asarray(_value(exponent, where)).item()
    given = getattr(node, "_p_orig", exponent)
    if isinstance(given, Fraction):
        exponent = given
    return f"{name.capitalize()} {str(exponent).removesuffix('.0')}"


def _value(leaf: cp.Expression, where: str) -> ArrayLike:
    if leaf.value is None:
        raise InputError(f"The parameter {leaf} in {where} has no value. Set its .value first.")
    return leaf.value


def _constant(value: object, where: str) -> Fraction:
    """A number of cvxpy's, which has widened a float32 such as 0.1 to 0.10000000149011612."""
    if isinstance(value, float) and float(_SINGLE.tiny) < abs(value) < float(_SINGLE.max):
        short = f"{value:.{_SINGLE.precision}g}"  # so many digits always survive in a float32
        if float(np.float32(short)) == value:
            return rational(short, where)
    return rational(value, where)


def _dense(values: object) -> NDArray[np.generic]:
    if sparse.issparse(values):
        return sparse.coo_array(values).toarray()
    return np.asarray(values)


def _along_axes(node: cp.Expression, name: str, parts: list[Entries], where: str) -> Entries:
    """An atom that makes one number of the entries along some axes, or of them all."""
    entries = parts[0]
    axis = getattr(node, "axis", None)
    axes = list(range(entries.ndim)) if axis is None else np.ravel(axis).tolist()
    group = math.prod(entries.shape[axis] for axis in axes)
    rows = np.moveaxis(entries, axes, range(-len(axes), 0)).reshape(-1, group)
    result = np.array([_ALONG_AXES[name](*row) for row in rows], dtype=object)
    if name != "quad_over_lin":
        return result
    factor = _inverse(parts[1], where).item()
    if factor < 0:
        raise InputError(f"{where} uses quad_over_lin with a denominator that is not positive.")
    return result * factor


def _unsupported(node: cp.Expression, name: str, where: str) -> InputError:
    text = f"{where} uses the atom {name.lower()}, which we cannot bound."
    if not node.variables():
        return InputError(f"{text} Here it is only a constant. {_PASS_A_NUMBER}")
    return InputError(f"{text} The atoms are {SUPPORTED}.")


def _each(function: Callable[..., object], *arrays: NDArray[np.generic]) -> Entries:
    return np.array(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


def _numbers(entries: Entries, where: str) -> Entries:
    """The fractions that a factor or a divisor stands for."""
    return _each(functools.partial(_number, where=where), entries)


def _number(expression: Expression, where: str) -> Fraction:
    if any(expression.linear):
        raise InputError(
            f"{where} multiplies or divides by something other than plain numbers, so it is not "
            "convex by the rules of disciplined convex programming."
        )
    result = expression.constant
    for term in expression.terms:
        value = _rational_atom(term.atom, [_number(part, where) for part in term.arguments])
        if value is None:
            raise InputError(
                f"{where} multiplies or divides by a constant {term.atom} that is not a rational "
                f"number, but every factor must be one. {_PASS_A_NUMBER}"
            )
        result += term.weight * rational(value, f"a constant in {where}")
    return result


def _rational_atom(atom: str, arguments: list[Fraction]) -> Fraction | None:
    """An atom's value at rational arguments, or ``None`` if that is not rational."""
    x = arguments[0]
    if atom == "square":
        return x * x
    if atom == "max":
        return max(arguments)
    if atom == "norm":
        square = sum(argument * argument for argument in arguments)
        root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        return root if root * root == square else None
    return {("exp", Fraction(0)): Fraction(1), ("log", Fraction(1)): Fraction(0)}.get((atom, x))


def _inverse(entries: Entries, where: str) -> Entries:
    numbers = _numbers(entries, where)
    if not all(numbers.flat):
        raise InputError(f"{where} divides by zero.")
    return _each(lambda number: 1 / number, numbers)
