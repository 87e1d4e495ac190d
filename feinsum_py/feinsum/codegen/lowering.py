"""Our targets lower loopy's expressions to C in this way, in either language."""

from functools import reduce
from typing import Any

import numpy as np
from loopy import TypeCast
from loopy.kernel.data import UnrollHintTag
from loopy.symbolic import get_dependencies
from pymbolic import primitives as p
from pymbolic.mapper import Mapper

from feinsum.codegen.indexing import Expression, offset

_INT32_LIMIT = 2**31


def join_choice(condition: Expression, then: Expression, otherwise: Expression) -> Expression:
    """Write a C conditional. Between like entries of two arrays it picks the array.

    That choice leaves the loop, and the result has an address.
    """
    entries = isinstance(then, p.Subscript) and isinstance(otherwise, p.Subscript)
    if entries and then.index == otherwise.index:
        return p.Subscript(p.If(condition, then.aggregate, otherwise.aggregate), then.index)
    return p.If(condition, then, otherwise)


class Lowering:
    """This is mixed into a loopy expression mapper, whose `map_*` methods it replaces."""

    kernel: Any
    allow_complex: bool
    find_array: Any
    infer_type: Any

    def rec(self, expr: Expression, context: str | None = None, needed: Any = None) -> Expression:
        """Keep no cache, as loopy does: hashing an expression takes longer than lowering it."""
        is_index = context == "i" and type(expr) is int
        lowered = expr if is_index else Mapper.__call__(self, expr, context)
        if needed is None:
            return lowered
        return self.wrap_in_typecast(self.infer_type(expr), needed, lowered)

    def wrap_in_typecast(self, actual: Any, needed: Any, value: Expression) -> Expression:
        registry = self.kernel.target.get_dtype_registry()
        return registry.convert(value, actual.numpy_dtype, needed.numpy_dtype)

    def map_type_cast(self, expr: Any, context: str | None) -> Expression:
        return self.rec(expr.child, "i" if isinstance(expr.child, int) else context, expr.type)

    def map_subscript(self, expr: Any, context: str | None) -> Expression:
        """Flatten without isl, which is slow, and in 32 bits wherever that is safe."""
        array = self.find_array(expr)
        strides = map(_wide_enough, array.shape, (tag.stride for tag in array.dim_tags))
        return self._entry(expr.aggregate, offset(expr.index_tuple, strides))

    def _entry(self, array: Expression, place: Expression) -> Expression:
        return p.Subscript(array, self.rec(place, "i"))

    def map_if(self, expr: Any, context: str | None) -> Expression:
        # OpenCL cannot choose between pointers into two kinds of memory.
        language = getattr(self.kernel.target, "language", None)  # which a user's target lacks
        is_mixed = language == "opencl" and len(self._memories(expr)) > 1
        return (p.If if is_mixed else join_choice)(
            self.rec(expr.condition, "i"),
            self.rec(expr.then, context),
            self.rec(expr.else_, context),
        )

    def _memories(self, expr: Any) -> set[Any]:
        """Return the address spaces of the entries that a conditional picks from."""
        if isinstance(expr, TypeCast):
            return self._memories(expr.child)
        if isinstance(expr, p.If):
            return self._memories(expr.then) | self._memories(expr.else_)
        return {self.find_array(expr).address_space} if isinstance(expr, p.Subscript) else set()

    def map_comparison(self, expr: Any, context: str | None) -> Expression:
        left, right = (self.rec(offset([side], [1]), "i") for side in (expr.left, expr.right))
        return p.Comparison(left, expr.operator, right)

    def map_logical_and(self, expr: Any, context: str | None) -> Expression:
        # loopy keeps conditions in sets; sorted, the same schedule always gives the same text.
        return p.LogicalAnd(tuple(self.rec(child, "i") for child in sorted(expr.children, key=str)))

    def _map_integer_div_operator(self, _: str, operator: Any, expr: Any, __: Any) -> Expression:
        """Coordinates are never negative, and compilers divide faster when they are told so."""
        if expr.denominator == 1:
            return self.rec(expr.numerator, "i") if isinstance(expr, p.FloorDiv) else 0
        numerator, denominator = self.rec(expr.numerator, "i"), self.rec(expr.denominator, "i")
        if self.infer_type(expr).numpy_dtype != np.int32:
            return operator(numerator, denominator)
        return p.Variable("(int) ")(operator(p.Variable("(unsigned) ")(numerator), denominator))

    def map_sum(self, expr: Any, context: str | None) -> Expression:
        return self._map_arithmetic(expr, context, "add")

    def map_product(self, expr: Any, context: str | None) -> Expression:
        return self._map_arithmetic(expr, context, "multiply")

    def _map_arithmetic(self, expr: Any, context: str | None, operation: str) -> Expression:
        if self.allow_complex and context != "i" and (dtype := self.infer_type(expr)).is_complex():
            function = p.Variable(f"{dtype.numpy_dtype}_{operation}")
            return reduce(function, (self.rec(child, context, dtype) for child in expr.children))
        first, *others = (self.rec(child, context) for child in expr.children)
        # loopy would print a * (b * c) without its brackets, and floats are not associative.
        for place, (child, lowered) in enumerate(zip(expr.children[1:], others, strict=True)):
            is_nested = isinstance(child, TypeCast) and type(lowered) is type(expr)
            if is_nested and child.type.numpy_dtype.kind == "f":
                others[place] = p.Variable("")(lowered)
        return type(expr)((first, *others))


class DisplacedLowering(Lowering):
    """An entry is written as `(array + what varies)[what unrolling makes a number]`.

    That number becomes the displacement of a CPU's load. In one sum, LLVM would compute it apart.
    """

    def _entry(self, array: Expression, place: Expression) -> Expression:
        terms = place.children if isinstance(place, p.Sum) else ()
        known = [term for term in terms if all(map(self._is_unrolled, get_dependencies(term)))]
        if len(known) in (0, len(terms)):
            return super()._entry(array, place)
        varying = self.rec(p.flattened_sum([term for term in terms if term not in known]), "i")
        return super()._entry(p.Sum((array, p.Variable("")(varying))), p.flattened_sum(known))

    def _is_unrolled(self, name: str) -> bool:
        return name in self.kernel.inames and UnrollHintTag(None) in self.kernel.inames[name].tags


def _wide_enough(extent: Expression, stride: Expression) -> Expression:
    """Size parameters are 64 bits wide already, and so are the coordinates along them."""
    if isinstance(extent, int) and isinstance(stride, int) and extent * stride >= _INT32_LIMIT:
        return stride * TypeCast(np.int64, 1)
    return stride
