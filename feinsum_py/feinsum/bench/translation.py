"""A program as calls of an array library, much as an expert would write them.

Products are contracted two operands at a time in the cheapest order, and short sums are written
out, so that a compiler can fuse them. The formulas are walked: no text is evaluated.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, TypeAlias

from feinsum.expr import Dtype, Indices, Sizes, resolve_shape
from feinsum.expr.program import Access, Apply, Constant, Formula, Program, Reduce, Scalar
from feinsum.expr.program.formulas import COMMUTATIVE, accesses, free_extents
from feinsum.expr.program.normal import normal_form
from feinsum.plan.fusion.steps import factorise
from feinsum.tuning.verification.sample import equation

_Translated: TypeAlias = Callable[[Mapping[str, Any]], Sequence[Any]]
"""A translation maps the arrays and the scalars by name to the outputs."""


class ArrayDialect:
    """A dialect says how NumPy and CuPy spell each operation."""

    most_terms: float = 2**25
    """A maximum or minimum takes so many terms at once, since a library may store them all."""

    def __init__(self, library: Any) -> None:
        self.library = library

    def function(self, name: str) -> Any:
        return getattr(self.library, name)

    def constant(self, value: complex, dtype: Dtype) -> Any:
        return dtype.type(value)

    def convert(self, array: Any, dtype: Dtype) -> Any:
        return array if array.dtype == dtype else array.astype(dtype)

    def contract(self, subscripts: str, operands: Sequence[Any]) -> Any:
        return self.library.einsum(subscripts, *operands, optimize=True)

    def dense(self, array: Any) -> Any:
        return self.library.asarray(array, order="C")


class JaxDialect(ArrayDialect):
    most_terms = math.inf

    def dense(self, array: Any) -> Any:
        return array


class TorchDialect(ArrayDialect):
    most_terms = math.inf

    def __init__(self, library: Any, device: Any) -> None:
        super().__init__(library)
        self._device = device

    def function(self, name: str) -> Any:
        respelt = {"power": "pow", "equal": "eq", "conj": "conj_physical"}
        return getattr(self.library, respelt.get(name, name))

    def constant(self, value: complex, dtype: Dtype) -> Any:
        return self.library.full((), value, dtype=self.function(dtype.name), device=self._device)

    def convert(self, array: Any, dtype: Dtype) -> Any:
        return array.to(self.function(dtype.name))

    def contract(self, subscripts: str, operands: Sequence[Any]) -> Any:
        return self.library.einsum(subscripts, *operands)

    def dense(self, array: Any) -> Any:
        return array.contiguous()


def translate(program: Program, sizes: Sizes, dialect: ArrayDialect) -> _Translated:
    steps = factorise(normal_form(_at_sizes(program, sizes)), {})

    def function(arguments: Mapping[str, Any]) -> list[Any]:
        evaluation = _Evaluation(dialect, dict(arguments))
        for statement in steps.statements:
            value = evaluation.of(statement.value, statement.indices)
            evaluation.known[statement.target.name] = dialect.convert(value, statement.target.dtype)
        return [dialect.dense(evaluation.known[result.name]) for result in steps.results]

    return function


def _at_sizes(program: Program, sizes: Sizes) -> Program:
    data = program.to_json()
    for array in data["arrays"].values():
        array["shape"] = resolve_shape(array["shape"], sizes)
    return Program.from_json(data)


class _Evaluation:
    def __init__(self, dialect: ArrayDialect, known: dict[str, Any]) -> None:
        self._dialect = dialect
        self.known = known

    def of(self, formula: Formula, axes: Indices) -> Any:
        """Return an array that broadcasts to one with these axes."""
        match formula:
            case Access():
                return self._access(formula, axes)
            case Scalar(array):
                return self.known[array.name]
            case Constant(value, dtype):
                return self._dialect.constant(value, dtype)
            case Apply():
                return self._apply(formula, [self.of(one, axes) for one in formula.arguments])
        return (self._sum if formula.reduction == "sum" else self._extreme)(formula, axes)

    def _access(self, access: Access, axes: Indices) -> Any:
        array = self.known[access.array.name]
        if access.is_slice:
            array = array[
                tuple(s if isinstance(s, int) else slice(None) for s in access.subscripts)
            ]
        present = tuple(index for index in axes if index in access.indices)
        if present != access.indices:
            array = self._dialect.library.einsum(equation((access.indices,), present), array)
        if present in (axes, ()):
            return array
        return array[tuple(slice(None) if index in present else None for index in axes)]

    def _apply(self, node: Apply, arguments: list[Any]) -> Any:
        dialect, conditions = self._dialect, int(node.function == "where")
        operands = [dialect.convert(one, node.operand_dtype) for one in arguments[conditions:]]
        if node.function == "convert":
            return operands[0]
        function = dialect.function(node.function)
        if node.function in COMMUTATIVE:  # the small ones first, which costs least
            return reduce(function, sorted(operands, key=lambda one: math.prod(one.shape)))
        return function(*arguments[:conditions], *operands)

    def _sum(self, node: Reduce, axes: Indices) -> Any:
        factors = accesses(node)
        terms = tuple(tuple(dict.fromkeys(one.indices)) for one in factors)
        operands = [self._dialect.convert(x, node.dtype) for x in map(self.of, factors, terms)]
        return self._dialect.contract(equation(terms, axes), operands)

    def _extreme(self, node: Reduce, axes: Indices) -> Any:
        """Reduce in slabs of the first reduced index."""
        box = (*axes, *node.indices)
        lengths = resolve_shape(map(free_extents(node.body).__getitem__, box), {})
        length = lengths[len(axes)]
        step = max(1, int(length * min(1, self._dialect.most_terms / math.prod(lengths))))
        operands = [(one, self.of(one, box)) for one in accesses(node)]

        def of_slab(start: int) -> Any:
            slab = (*(slice(None) for _ in axes), slice(start, start + step))
            parts = [x[slab] if node.indices[0] in one.indices else x for one, x in operands]
            terms = self._apply(node.body, parts) if isinstance(node.body, Apply) else parts[0]
            reduced = tuple(range(len(axes), len(box)))
            return self._dialect.function(f"a{node.reduction}")(terms, reduced)

        combine = self._dialect.function(f"{node.reduction}imum")
        return reduce(combine, map(of_slab, range(0, length, step)))
