"""A program as calls of an array library, much as an expert would write them.

Products are contracted two operands at a time in the cheapest order, and short sums are written
out, so that a compiler can fuse them. The formulas are walked: no text is evaluated.
"""

import importlib
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from feinsum.expr import Array, Dtype, Indices, Sizes, resolve_shape
from feinsum.expr.data import IndexArrays
from feinsum.expr.program import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Program,
    Reduce,
    Scalar,
    Size,
    Statement,
)
from feinsum.expr.program.constants import numpy_function
from feinsum.expr.program.formulas import COMMUTATIVE, accesses, free_extents, map_children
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
        if self.library is np:
            return numpy_function(name)
        if name == "erf":
            special = {"cupy": "cupyx.scipy.special", "jax.numpy": "jax.scipy.special"}
            return importlib.import_module(special[self.library.__name__]).erf
        return getattr(self.library, "arctan2" if name == "atan2" else name)

    def positions(self, length: int) -> Any:
        return self.library.arange(length)

    def zeros(self, entries: int, dtype: Dtype) -> Any:
        return self.library.zeros(entries, dtype)

    def add_at(self, total: Any, places: Any, terms: Any) -> Any:
        """Return `total`, which may be changed, with the terms added. All three are vectors."""
        if total.dtype.kind == "c":  # CuPy adds no complex numbers
            self.library.add.at(total.real, places, terms.real)
            self.library.add.at(total.imag, places, terms.imag)
        else:
            self.library.add.at(total, places, terms)
        return total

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

    def add_at(self, total: Any, places: Any, terms: Any) -> Any:
        return total.at[places].add(terms)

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

    def positions(self, length: int) -> Any:
        return self.library.arange(length, device=self._device)

    def zeros(self, entries: int, dtype: Dtype) -> Any:
        return self.library.zeros(entries, dtype=self.function(dtype.name), device=self._device)

    def add_at(self, total: Any, places: Any, terms: Any) -> Any:
        return total.index_add(0, places, terms)

    def constant(self, value: complex, dtype: Dtype) -> Any:
        return self.library.full((), value, dtype=self.function(dtype.name), device=self._device)

    def convert(self, array: Any, dtype: Dtype) -> Any:
        return array.to(self.function(dtype.name))

    def contract(self, subscripts: str, operands: Sequence[Any]) -> Any:
        return self.library.einsum(subscripts, *operands)

    def dense(self, array: Any) -> Any:
        return array.contiguous()


def with_gaps(indices: IndexArrays) -> list[str]:
    """Name the index arrays that have negative entries."""
    return [name for name, entries in indices.items() if entries.min(initial=0) < 0]


def translate(
    program: Program, sizes: Sizes, dialect: ArrayDialect, gapped: Collection[str] = ()
) -> _Translated:
    """Accumulators start at zero. Only the index arrays `gapped` may have negative entries."""
    steps = factorise(normal_form(_at_sizes(program, sizes)), {})

    def function(arguments: Mapping[str, Any]) -> list[Any]:
        evaluation = _Evaluation(dialect, dict(arguments), sizes, gapped)
        for statement in steps.statements:
            evaluation.run(statement)
        return [dialect.dense(evaluation.known[result.name]) for result in steps.results]

    return function


def _at_sizes(program: Program, sizes: Sizes) -> Program:
    def array(one: Array) -> Array:
        return replace(one, shape=resolve_shape(one.shape, sizes))

    def formula(node: Any) -> Any:
        if isinstance(node, Access | Gather):
            node = replace(node, array=array(node.array))
        elif isinstance(node, Index):
            node = Index(node.name, *resolve_shape([node.extent], sizes))
        return map_children(node, formula)

    statements = (
        Statement(array(s.target), s.indices, formula(s.value), s.into and formula(s.into))
        for s in program.statements
    )
    return Program(tuple(statements), tuple(map(array, program.results)), program.is_normal)


class _Evaluation:
    def __init__(
        self, dialect: ArrayDialect, known: dict[str, Any], sizes: Sizes, gapped: Collection[str]
    ) -> None:
        self._dialect = dialect
        self.known = known
        self._sizes = sizes
        self._gapped = gapped

    def run(self, statement: Statement) -> None:
        result, shape = statement.result, statement.target.shape
        value = self._dialect.convert(self.of(statement.value, statement.indices), result.dtype)
        if tuple(value.shape) != shape:
            value = self._dialect.function("broadcast_to")(self._dialect.dense(value), shape)
        if statement.into:
            value = self._scatter(statement.into, statement.indices, value)
        self.known[result.name] = value

    def of(self, formula: Formula, axes: Indices) -> Any:
        """Return an array that broadcasts to one with these axes."""
        match formula:
            case Access():
                return self._access(formula, axes)
            case Scalar(array):
                return self.known[array.name]
            case Constant(value, dtype):
                return self._dialect.constant(value, dtype)
            case Size(name):
                return self._dialect.constant(self._sizes[name], formula.dtype)
            case Index(name, extent):
                positions = self._dialect.positions(int(extent))
                return positions.reshape([extent if axis == name else 1 for axis in axes])
            case Gather():
                values, is_present = self._gather(formula, axes)
                return self._or_zero(is_present, values, formula.dtype)
            case Apply("select"):
                return self._select(formula, axes)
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

    def _gather(self, gather: Gather, axes: Indices) -> tuple[Any, Any]:
        """Return the entries, and where they are present, which is None if everywhere."""
        positions, is_present = self._locate(gather, axes)
        return self.known[gather.array.name][tuple(positions)], is_present

    def _locate(self, gather: Gather, axes: Indices) -> tuple[list[Any], Any]:
        positions, conditions = [], []
        for position in gather.positions:
            if isinstance(position, Constant):
                positions.append(int(position.value.real))
                continue
            if isinstance(position, Gather):
                at, inner = self._gather(position, axes)
                conditions += [] if inner is None else [inner]
            else:
                at = self.of(position, axes)
            dtype = position.dtype if position.dtype == np.int32 else Index.dtype
            at = self._dialect.convert(at, dtype)
            if isinstance(position, Access | Gather) and position.array.name in self._gapped:
                conditions.append(at >= 0)
                at = self._or_zero(conditions[-1], at, dtype)
            positions.append(at)
        return positions, reduce(lambda a, b: a & b, conditions) if conditions else None

    def _scatter(self, into: Gather, axes: Indices, terms: Any) -> Any:
        dialect, shape = self._dialect, resolve_shape(into.array.shape, {})
        if (total := self.known.get(into.array.name)) is None:
            total = dialect.zeros(math.prod(shape), into.dtype).reshape(shape)
        if into.positions == tuple(map(Index, axes, shape)) and len(axes) == len(shape):
            return total + terms
        (places, *others), is_present = self._locate(into, axes)
        if len(shape) > 1 or isinstance(places, int):  # the libraries are fastest along one axis
            places = places + dialect.zeros(1, Index.dtype).reshape([1] * len(axes))
        for position, length in zip(others, shape[1:], strict=True):
            places = places * length + position
        places = dialect.function("broadcast_to")(places, terms.shape).reshape(-1)
        terms = self._or_zero(is_present, terms, into.dtype).reshape(-1)
        return dialect.add_at(total.reshape(-1), places, terms).reshape(shape)

    def _or_zero(self, condition: Any, values: Any, dtype: Dtype) -> Any:
        if condition is None:
            return values
        return self._dialect.function("where")(condition, values, self._dialect.constant(0, dtype))

    def _select(self, node: Apply, axes: Indices) -> Any:
        """Join the components along their axis."""
        index, *components = node.arguments
        if isinstance(index, Constant):
            return self._dialect.convert(
                self.of(components[int(index.value.real)], axes), node.dtype
            )
        assert isinstance(index, Index)
        extents, axis = free_extents(node), axes.index(index.name)
        shape = [extents.get(one, 1) for one in axes]
        parts = []
        for k, component in enumerate(components):
            value = self._dialect.convert(self.of(component, axes), node.dtype)
            whole = self._dialect.function("broadcast_to")(value, shape)
            parts.append(whole[(*[slice(None)] * axis, slice(k, k + 1))])
        return self._dialect.function("concatenate")(parts, axis)

    def _apply(self, node: Apply, arguments: list[Any]) -> Any:
        dialect, conditions = self._dialect, int(node.function == "where")
        operands = [dialect.convert(one, node.operand_dtype) for one in arguments[conditions:]]
        if node.function in ("convert", "cast"):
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
