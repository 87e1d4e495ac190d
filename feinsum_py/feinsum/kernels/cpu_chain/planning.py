"""This turns a chain's steps and parameters into an in-cache schedule that fits the device."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.folding import Fold
from feinsum.codegen.vectors import widest_vector
from feinsum.device import Limits
from feinsum.expr import Array, Dtype, Extent, Indices
from feinsum.expr.program import Access, Index, Program, Statement
from feinsum.expr.program.formulas import free_extents, nodes
from feinsum.expr.program.functions import converted
from feinsum.kernels.cpu.registers import plan_step
from feinsum.kernels.cpu.schedule import ROW, Box, BoxTerm
from feinsum.kernels.cpu_chain.memory import allocate
from feinsum.kernels.cpu_chain.schedule import (
    ChainStep,
    CpuChainSchedule,
    PointwiseStep,
    ProductStep,
    Stream,
)
from feinsum.kernels.cpu_chain.streams import picked_rows, streamed_arrays
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.arrays import ELEMENT_NUMBERS, ProgramArrays
from feinsum.plan import Tensor
from feinsum.plan.fusion.in_place import unrepeatable
from feinsum.plan.fusion.steps import Step


class _Storage(NamedTuple):
    tensor: Tensor
    axes: tuple[int, ...]
    """The array's axes are in their order in memory."""

    def term(self, access: Access) -> BoxTerm:
        indices = tuple(str(access.subscripts[axis]) for axis in self.axes)
        return BoxTerm(indices, self.tensor.dtype, frozenset(access.indices), self.tensor)


class CpuChainPlanner:
    """`lane_axis` says which axis of an array of some shape lies along the lanes that compute it.

    That axis is last in local memory, whatever its place in the array.
    """

    def __init__(
        self,
        chain: Program,
        long: Extent,
        lane_axis: Callable[[tuple[Extent, ...]], int],
        reader: ParameterReader,
        limits: Limits,
    ) -> None:
        self._long = long
        self._lane_axis = lane_axis
        self._reader = reader
        self._limits = limits
        self._tile = reader.number("tile")
        self._arrays = ProgramArrays(chain)
        self._in_global = {
            array: _Storage(tensor, tuple(range(len(array.shape))))
            for array, tensor in self._arrays.tensors.items()
        }
        self._stored_once = unrepeatable(chain).intersection(chain.stored)
        self._in_local: dict[Array, _Storage] = {}
        self._shapes: dict[Tensor, tuple[int, ...]] = {}
        self._setup: list[ChainStep] = []
        self._steps: list[ChainStep] = []

    def plan(self, factorised: Program, steps: Sequence[Step]) -> CpuChainSchedule:
        for step in steps:
            own = {statement.target for statement in step}
            kept = [t for t in own if any(r.target not in own for r in factorised.readers[t])]
            first = step[0]
            if first.einsum:
                for statement in step:
                    self._add_product(statement, statement.target in kept or bool(statement.into))
            else:
                self._add_pointwise(step, self._lane_index(first), kept)
        buffers = allocate(self._shapes, self._setup, self._steps, self._limits)
        direct = tuple(streamed_arrays(self._arrays, factorised, self._long, self._tile))
        streams: tuple[Stream, ...] = (*direct, *picked_rows(factorised, self._long, self._tile))
        prefetched = ((), direct, streams)[self._reader.number("prefetch")]
        setup, every = tuple(self._setup), tuple(self._steps)
        return CpuChainSchedule(
            self._long, self._tile, setup, every, self._arrays, buffers, streams, prefetched
        )

    def _lane_index(self, statement: Statement) -> str:
        """A single number has one lane, along an index that no term has."""
        indices = statement.indices
        return indices[self._lane_axis(statement.target.shape)] if indices else ROW

    def _box(self, every: Sequence[Access | Index], lane_index: str, dtype: Dtype) -> Box:
        extents = {i: n for access in every for i, n in free_extents(access).items()}
        subscripts = (s for one in every if isinstance(one, Access) for s in one.subscripts)
        numbers = (str(s) for s in subscripts if isinstance(s, int))
        extents |= dict.fromkeys((*numbers, ROW), 1)
        tile = {i: self._tile if n == self._long else int(n) for i, n in extents.items()}
        nbytes = min(self._limits.vector_bytes, tile[lane_index] * dtype.itemsize)
        return Box(extents, tile, lane_index, widest_vector(dtype, nbytes))

    def _add(self, step: ChainStep) -> None:
        (self._steps if self._long in step.box.extents.values() else self._setup).append(step)

    def _read(self, access: Access) -> BoxTerm:
        return (self._in_local.get(access.array) or self._in_global[access.array]).term(access)

    def _keep(self, statement: Statement, lane_index: str) -> BoxTerm:
        """Find a place in local memory for a step's target."""
        target, indices = statement.target, statement.indices
        axes = tuple(sorted(range(len(indices)), key=lambda axis: indices[axis] == lane_index))
        tensor = Tensor("intermediate", len(self._shapes), working_dtype(target.dtype))
        lengths = [self._tile if n == self._long else int(n) for n in target.shape]
        self._shapes[tensor] = tuple(lengths[axis] for axis in axes)
        self._in_local[target] = _Storage(tensor, axes)
        return self._read(statement.access)

    def _add_pointwise(
        self, statements: Sequence[Statement], lane_index: str, kept: Sequence[Array]
    ) -> None:
        loads: dict[Access | Index, BoxTerm] = {}
        stores: list[tuple[Array, BoxTerm]] = []
        for number, statement in enumerate(statements):
            target, at_hand = statement.target, [one.access for one in statements[:number]]
            loads |= {a: self._read(a) for a in statement.loads if a not in at_hand}
            loads |= {i: _values_of(i) for i in nodes(statement.value) if isinstance(i, Index)}
            if target in self._in_global:
                stores.append((target, self._in_global[target].term(statement.access)))
            if target in kept:
                stores.append((target, self._keep(statement, lane_index)))
        first = statements[0]
        widest = max((working_dtype(s.target.dtype) for s in statements), key=lambda t: t.itemsize)
        box = self._box([first.access, *loads], lane_index, widest)
        loops = sorted(first.indices, key=lambda i: (box.extents[i] != self._long, i == lane_index))
        is_repeatable = self._stored_once.isdisjoint(one.target for one in statements)
        self._add(
            PointwiseStep(box, tuple(loops), tuple(statements), loads, tuple(stores), is_repeatable)
        )

    def _add_product(self, statement: Statement, is_kept: bool) -> None:
        einsum, target, every = statement.einsum, statement.target, statement.loads
        assert einsum is not None
        fold, lane_index = Fold(einsum.semiring, target.dtype), self._lane_index(statement)
        box = self._box(every, lane_index, fold.dtype)
        operands = tuple(self._operand(access, statement.indices, box) for access in every)
        if is_kept:
            result = self._keep(statement, lane_index)
        else:
            result = self._in_global[target].term(statement.access)
        summed = tuple(index for index in einsum.extents if index not in einsum.output)
        registers = self._reader.number("registers")
        step = plan_step(box, operands, result, summed, registers)
        self._add(ProductStep(step, fold, is_kept or target not in self._stored_once))
        if is_kept and target in self._in_global:
            copy = replace(statement, value=statement.access)
            self._add_pointwise([copy], lane_index, ())

    def _operand(self, access: Access, output: Indices, box: Box) -> BoxTerm:
        """An operand whose vectors are used again and again is packed, unless they lie ready."""
        term, lane_index = self._read(access), box.lane_index
        is_reused = any(index not in access.indices for index in output)
        if box.vector_of(term).width == 1 or box.has_whole_vectors(term) or not is_reused:
            return term
        indices, dtype = tuple(dict.fromkeys(access.indices)), box.vector.dtype
        pattern = [indices.index(index) for index in (*access.indices, lane_index)]
        name = f"{access.array.name} packed as {pattern}"  # so that equal packings are made once
        packing = Statement.defining(name, indices, converted(access, dtype))
        if packing.target not in self._in_local:
            self._add_pointwise([packing], lane_index, [packing.target])
        return self._read(packing.access)


def _values_of(index: Index) -> BoxTerm:
    return BoxTerm((index.name,), index.dtype, frozenset([index.name]), ELEMENT_NUMBERS)
