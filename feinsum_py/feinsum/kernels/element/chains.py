"""This turns a chain's steps and parameters into the passes of an element kernel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from feinsum.device import Device, Feature
from feinsum.expr import Array, Extent, Indices
from feinsum.expr.program import Access, Index, Program, Statement
from feinsum.expr.program.formulas import nodes, nominal_entries
from feinsum.kernels.element.einsums import tensor_core_pass
from feinsum.kernels.element.schedule import StreamedTerm, TilePlan, TileTerm
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.arrays import ProgramArrays
from feinsum.kernels.pieces.mma_shape import mma_instruction
from feinsum.kernels.pieces.passes import Pass, checked
from feinsum.kernels.pieces.pointwise import PointwisePass
from feinsum.kernels.pieces.scalar import ScalarPass
from feinsum.plan import Product, Stage, Tensor
from feinsum.plan.fusion.steps import Step, point_axes


@dataclass(frozen=True, eq=False)
class Arrangement:
    """An arrangement is a chain in steps. All of a chain's have the same arguments."""

    chain: Program
    factorised: Program
    steps: Sequence[Step]
    long: Extent
    joins_components: bool

    def points(self, step: Step) -> Indices:
        """Give the indices that a step's threads share out."""
        first, joins = step[0], self.joins_components and not step[0].einsum
        return tuple(
            first.indices[k] for k in point_axes(first.target, self.long if joins else None)
        )

    @cached_property
    def dependent(self) -> frozenset[int]:
        """These steps read what was computed since the last of them, and so need a barrier."""
        found, fresh = set(), set[Array]()
        for number, step in enumerate(self.steps):
            if not fresh.isdisjoint(array for one in step for array in one.reads):
                found.add(number)
                fresh.clear()
            if self.long in step[0].target.shape:
                fresh.update(one.target for one in step)
        return frozenset(found)

    @cached_property
    def arrays(self) -> ProgramArrays:
        return ProgramArrays(self.chain)

    @cached_property
    def tensors(self) -> Mapping[Array, Tensor]:
        intermediates = [a for a in self.factorised.definitions if a not in self.chain.stored]
        return {
            **self.arrays.tensors,
            **{a: Tensor("intermediate", k, a.dtype) for k, a in enumerate(intermediates)},
        }

    @cached_property
    def streams(self) -> list[StreamedTerm]:
        return [
            StreamedTerm(self.term(array, "global"), array.dtype.itemsize, 1.0)
            for array in self.arrays.tensors
            if self.long in array.shape
        ]

    @cached_property
    def late_inputs(self) -> list[Array]:
        """Pointwise steps after the first read these inputs with the long axis."""
        pointwise = (one for step in self.steps[1:] if not step[0].einsum for one in step)
        read = dict.fromkeys(access.array for one in pointwise for access in one.loads)
        return [a for a in read if self.long in a.shape and self.tensors[a].role == "input"]

    def stage(self, step: Step, first_term: int = 0) -> Stage:
        einsum = step[0].einsum
        assert einsum is not None
        products = tuple(
            Product(tuple(self.tensors[a.array] for a in one.loads), self.tensors[one.target])
            for one in step
        )
        terms = tuple(range(first_term, first_term + len(einsum.inputs)))
        return Stage(terms, einsum.inputs, einsum.output, products, einsum.semiring)

    def term(self, array: Array, place: str) -> TileTerm:
        return TileTerm(
            array.shape, array.shape.index(self.long) if self.long in array.shape else None, place
        )


def product_kind(statement: Statement) -> object:
    """Steps of one kind share their parameters."""
    einsum = statement.einsum
    assert einsum is not None
    return einsum.subscripts, *((a.shape, a.dtype) for a in (*einsum.rows[0], statement.target))


class ChainPlanner:
    """`names` has the parameters' names for each kind of product, and for each shape of input."""

    def __init__(
        self,
        arranged: Arrangement,
        names: Mapping[object, str],
        reader: ParameterReader,
        device: Device,
    ) -> None:
        self._arranged = arranged
        self._names = names
        self._reader = reader
        self._device = device
        self._tile = reader.number("tile")
        self._threads = reader.number("warps") * device.limits.lanes
        self._terms: list[TileTerm] = []

    def tile_plan(self) -> TilePlan:
        arranged = self._arranged
        passes = []
        for number, step in enumerate(arranged.steps):
            key, first = (arranged, number, self._tile, self._threads), len(self._terms)
            planned, self._terms[first:] = self._reader.once(key, self._pass_and_terms, step)
            passes.append(planned)
        streams = arranged.streams
        plan = TilePlan(arranged.long, self._tile, self._terms, passes, streams, arranged.arrays)
        return self._overlapped(plan) if self._reader.number("overlap") else plan

    def _pass_and_terms(self, step: Step) -> tuple[Pass, list[TileTerm]]:
        first = len(self._terms)
        planned = self._products(step) if step[0].einsum else self._pointwise(step)
        return planned, self._terms[first:]

    def _overlapped(self, plan: TilePlan) -> TilePlan:
        arranged, word = self._arranged, self._reader.word
        direct = [one for one in arranged.late_inputs if word(self._names[one.shape]) == "global"]
        joined = frozenset(range(len(plan.passes))) - arranged.dependent
        has_hints = Feature.ASYNC_COPY in self._device.features
        return replace(plan, joined=joined, prefetched=tuple(direct) if has_hints else ())

    def _add_term(self, array: Array, place: str) -> int:
        self._terms.append(self._arranged.term(array, place))
        return len(self._terms) - 1

    def _extents(self, every: Sequence[Access]) -> tuple[tuple[str, int], ...]:
        extents = {
            index: self._tile if extent == self._arranged.long else int(extent)
            for access in every
            for index, extent in zip(access.subscripts, access.array.shape, strict=True)
            if isinstance(index, str)
        }
        return tuple(extents.items())

    def _thread_order(self, step: Step) -> Indices:
        """Follow a layout that is not ours to choose: an output's, else the largest input's."""
        arranged, indices = self._arranged, self._arranged.points(step)
        inputs = [
            access
            for statement in step
            for access in statement.loads
            if arranged.tensors[access.array].role == "input"
            and arranged.long in access.array.shape
        ]
        if not inputs or any(one.target in arranged.chain.stored for one in step):
            return indices
        largest = max(inputs, key=lambda access: nominal_entries(access.array)).indices
        return tuple(sorted(indices, key=lambda i: largest.index(i) if i in largest else -1))

    def _products(self, step: Step) -> Pass:
        arranged, reader, device, first = self._arranged, self._reader, self._device, step[0]
        name, operands = self._names[product_kind(first)], first.loads
        stage = arranged.stage(step, len(self._terms))
        for operand in operands:
            is_operator = arranged.long not in operand.array.shape
            is_input = arranged.tensors[operand.array].role == "input"
            place = reader.word(f"{name}_operator") if is_operator and is_input else "shared"
            self._add_term(operand.array, place)
        is_read = bool(arranged.factorised.readers[first.target])
        result = self._add_term(first.target, "shared" if is_read else reader.word("output"))
        places = [term.place for term in self._terms]
        stationary = frozenset(term for term in stage.terms if places[term] == "registers")
        order = self._thread_order(step)
        common = (self._extents(operands), order, result, stationary, self._threads)
        is_streamed = arranged.long in first.target.shape
        if is_streamed and mma_instruction(stage, device) and reader.word(name) != "scalar":
            return tensor_core_pass(common, stage, places, name, reader, device)
        block = tuple(reader.number(f"{name}_{index}") for index in order)
        return checked(ScalarPass(*common, ((result, stage),), block, device.limits.lanes))

    def _pointwise(self, step: Step) -> Pass:
        arranged, own = self._arranged, [statement.target for statement in step]
        places: dict[Array, str] = {}
        for target in own:
            if any(reader.target not in own for reader in arranged.factorised.readers[target]):
                places[target] = "shared"
            elif target in arranged.chain.stored:
                places[target] = "global"
        read = (access.array for statement in step for access in statement.loads)
        for array in (array for array in read if array not in own):
            is_input = arranged.tensors[array].role == "input"
            places[array] = self._reader.word(self._names[array.shape]) if is_input else "shared"
        terms = tuple(
            (a, self._add_term(a, place), arranged.tensors[a]) for a, place in places.items()
        )
        order = self._thread_order(step)
        extents = tuple(one for one in self._extents([step[0].access]) if one[0] in order)
        common = (extents, order, terms[0][1], frozenset[int](), self._threads)
        numbers, lanes = self._element_numbers(step), self._device.limits.lanes
        is_early = self._reader.number("overlap") > 1
        return checked(
            PointwisePass(*common, step, terms, arranged.arrays, numbers, lanes, is_early)
        )

    def _element_numbers(self, step: Step) -> tuple[str, int] | None:
        long = self._arranged.long
        for node in (node for statement in step for node in nodes(statement.value)):
            if isinstance(node, Index) and node.extent == long:
                self._terms.append(TileTerm((long,), 0, "global"))
                return node.name, len(self._terms) - 1
        return None
