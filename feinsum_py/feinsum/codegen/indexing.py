"""This is integer arithmetic on coordinates, none of which is ever negative.

These helpers take loopy expressions and NumPy arrays alike, so the formula that goes into a kernel
also tells the cost model which addresses the lanes of a warp touch.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from pymbolic import primitives as p

Expression: TypeAlias = Any
"""This is a loopy expression or a number."""


def ceil_div(numerator: Expression, denominator: int) -> Expression:
    return numerator if denominator == 1 else (numerator + (denominator - 1)) // denominator


def minimum(a: Expression, b: Expression) -> Expression:
    if isinstance(a, p.ExpressionNode) or isinstance(b, p.ExpressionNode):
        return p.If(less(a, b), a, b)
    return min(a, b) if isinstance(a, int) else np.minimum(a, b)


def maximum(a: Expression, b: Expression) -> Expression:
    return p.If(less(a, b), b, a)


def less(a: Expression, b: Expression) -> Expression:
    return p.Comparison(a, "<", b)


def equal(a: Expression, b: Expression) -> Expression:
    return p.Comparison(a, "==", b)


def choose(selector: Expression, options: Sequence[Expression]) -> Expression:
    """Pick `options[selector]`."""
    chosen = options[-1]
    for number in reversed(range(len(options) - 1)):
        chosen = p.If(equal(selector, number), options[number], chosen)
    return chosen


def digits(flat: Expression, extents: Sequence[Expression]) -> list[Expression]:
    """Give the coordinates of entry number `flat` of a C-ordered box."""
    coordinates: list[Expression] = [0] * len(extents)
    axes = [axis for axis, extent in enumerate(extents) if extent != 1]
    divisor: Expression = 1
    for axis in reversed(axes):
        quotient = flat if divisor == 1 else flat // divisor
        coordinates[axis] = quotient if axis == axes[0] else quotient % extents[axis]
        divisor = divisor * extents[axis]
    return coordinates


def reshaped(
    coordinates: Sequence[Expression], merged: Sequence[int | str], shape: Sequence[int | str]
) -> list[Expression]:
    """Give the coordinates in `shape` of an entry of the simplified shape `merged`."""
    if tuple(merged) == tuple(shape):
        return list(coordinates)
    restored: list[Expression] = [0] * len(shape)
    axes = [axis for axis, extent in enumerate(shape) if extent != 1]
    for coordinate, extent in zip(coordinates, merged, strict=True):
        if extent == 1:  # a kernel holds a scalar as an array of one entry
            continue
        run = [axes.pop(0)]
        while isinstance(extent, int) and math.prod(int(shape[axis]) for axis in run) < extent:
            run.append(axes.pop(0))
        parts = digits(coordinate, [shape[axis] for axis in run]) if run[1:] else [coordinate]
        for axis, digit in zip(run, parts, strict=True):
            restored[axis] = digit
    return restored


def offset(coordinates: Iterable[Expression], strides: Iterable[Expression]) -> Expression:
    """Sum coordinate times stride, and rejoin the digits that come back together.

    Compilers do not see that `x / 35 * 35 + x % 35` is `x`, and would divide at every access.
    """
    terms: dict[Expression, int] = {}
    for coordinate, stride in zip(coordinates, strides, strict=True):
        _collect(terms, coordinate * stride, 1)
    while _rejoin_digits(terms):
        pass
    constant = terms.pop(1, 0)
    summands = [atom if factor == 1 else factor * atom for atom, factor in terms.items()]
    return p.flattened_sum([*summands, constant])


def _collect(terms: dict[Expression, int], expression: Expression, factor: int) -> None:
    """Add `factor * expression` to `terms`, which maps atoms to their constant factors."""
    if isinstance(expression, p.Sum):
        for summand in expression.children:
            _collect(terms, summand, factor)
        return
    atoms = []
    for operand in _factors(expression):
        if isinstance(operand, int):
            factor *= operand
        else:
            atoms.append(operand)
    if len(atoms) == 1 and isinstance(atoms[0], p.Sum):
        _collect(terms, atoms[0], factor)
    elif factor:
        atom = p.flattened_product(atoms)
        terms[atom] = terms.get(atom, 0) + factor


def _factors(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, p.Product):
        for child in expression.children:
            yield from _factors(child)
    else:
        yield expression


class _Digit(NamedTuple):
    """A digit is `flat // divisor % modulus`; a leading one has no modulus."""

    flat: Expression
    divisor: int
    modulus: int | None


def _as_digit(atom: Expression) -> _Digit:
    divisor, modulus = 1, None
    if isinstance(atom, p.Remainder) and isinstance(atom.denominator, int):
        atom, modulus = atom.numerator, atom.denominator
    if isinstance(atom, p.FloorDiv) and isinstance(atom.denominator, int):
        atom, divisor = atom.numerator, atom.denominator
    return _Digit(atom, divisor, modulus)


def _rejoin_digits(terms: dict[Expression, int]) -> bool:
    """Merge one pair of adjacent digits whose strides are contiguous, if there is one."""
    divisions = [atom for atom in terms if isinstance(atom, p.Remainder | p.FloorDiv)]
    for high_atom, low_atom in permutations(divisions, 2):
        high, low = _as_digit(high_atom), _as_digit(low_atom)
        if (
            low.modulus is not None
            and high.divisor == low.divisor * low.modulus
            and terms[high_atom] == terms[low_atom] * low.modulus
            and high.flat == low.flat
        ):
            joined = low.flat if low.divisor == 1 else low.flat // low.divisor
            if high.modulus is not None:
                joined = joined % (high.modulus * low.modulus)
            del terms[high_atom]
            _collect(terms, joined, terms.pop(low_atom))
            return True
    return False
