"""A plan's stages are grouped into passes, as the parameters say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.fragments import Fragments
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Indices
from feinsum.kernels.element.schedule import Slice, StreamedTerm, TilePlan, TileTerm
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.access import SECTOR_BYTES
from feinsum.kernels.pieces.factored import FactoredMmaPass
from feinsum.kernels.pieces.followed import FollowedMmaPass, can_follow
from feinsum.kernels.pieces.mma import MmaPass
from feinsum.kernels.pieces.mma_shape import mma_instruction
from feinsum.kernels.pieces.passes import Common, Pass, checked
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.scalar import ScalarPass
from feinsum.plan import Plan, Product, Stage

_MOST_FACTORED_TERMS = 4


@dataclass(frozen=True, eq=False)
class PlanTerms:
    """The terms are the operands and the stages' results, numbered as in a plan."""

    plan: Plan
    long: str
    sliced: str | None = None
    """Blocks share out this index of the result."""
    slices: int = 1
    is_aligned: bool = False
    """If set, slices are cut between sectors of the result, since stores of parts are slow."""

    @cached_property
    def extents(self) -> Mapping[str, int]:
        """Give a block's length along each index but the long one."""
        whole = {i: int(n) for i, n in self.plan.expr.extents.items() if i != self.long}
        if self.sliced:
            sector = SECTOR_BYTES // self.plan.expr.output_dtypes[0].itemsize
            unit = sector if self.is_aligned else 1
            whole[self.sliced] = _slice_length(whole[self.sliced], self.slices, unit)
        return whole

    @cached_property
    def indices(self) -> list[Indices]:
        return [*self.plan.expr.inputs, *(stage.output for stage in self.plan.stages)]

    @cached_property
    def consumers(self) -> Mapping[int, int]:
        """Each result but the last is read by the stage of this term."""
        first = len(self.plan.expr.inputs)
        return {first + n: first + consumer for n, consumer in enumerate(self.plan.consumers)}

    def stage(self, term: int) -> Stage:
        return self.plan.stages[term - len(self.plan.expr.inputs)]

    @cached_property
    def followed(self) -> frozenset[int]:
        """The stages that read these results could take them from the tensor cores' registers."""
        return frozenset(
            term
            for term, consumer in self.consumers.items()
            if len(self.stage(term).terms) == 2
            and self.long in self.indices[term]
            and can_follow(self.stage(term), self.stage(consumer), self.extents)
        )

    @cached_property
    def factored(self) -> frozenset[int]:
        """These results are so cheap that lanes could compute them as they load fragments."""
        return frozenset(
            term
            for term in self.consumers
            if math.prod(self.extents[i] for i in self.stage(term).summed) <= _MOST_FACTORED_TERMS
        )

    def term(self, indices: Indices, place: str) -> TileTerm:
        shape = tuple(self.plan.expr.extents[index] for index in indices)
        term = TileTerm(shape, indices.index(self.long) if self.long in indices else None, place)
        if self.slices == 1 or self.sliced is None or self.sliced not in indices:
            return term
        axis = indices.index(self.sliced)
        return term._replace(sliced=Slice(axis, self.extents[self.sliced], int(shape[axis])))


class EinsumPlanner:
    def __init__(self, terms: PlanTerms, reader: ParameterReader, device: Device) -> None:
        self._terms = terms
        self._reader = reader
        self._device = device
        self._operands = len(terms.plan.expr.inputs)
        self.tile = reader.number("tile")
        self.threads = reader.number("warps") * device.limits.lanes
        self.extents: Mapping[str, int] = {
            index: terms.extents.get(index, self.tile) for index in terms.plan.expr.extents
        }
        self.places = [reader.word(f"operand{term}") for term in range(self._operands)]
        self.places += map(self._place_result, range(self._operands, len(terms.indices)))

    def _stage(self, term: int) -> Stage:
        return self._terms.stage(term)

    def _name(self, term: int) -> str:
        return f"stage{term - self._operands}"

    def _is_per_element(self, term: int) -> bool:
        return self._terms.long in self._terms.indices[term]

    def _arithmetic(self, term: int) -> str:
        return self._reader.once((self._terms, term), self._read_arithmetic, term)

    def _read_arithmetic(self, term: int) -> str:
        if self._is_per_element(term) and mma_instruction(self._stage(term), self._device):
            return self._reader.word(self._name(term))
        return "scalar"

    def _place_result(self, term: int) -> str:
        if (consumer := self._terms.consumers.get(term)) is None:
            return self._reader.word("output")
        if self._is_per_element(term) and self._can_fuse(term, consumer):
            return self._reader.word(f"{self._name(term)}_result")
        return "shared"

    def _can_fuse(self, term: int, consumer: int) -> bool:
        if self._arithmetic(consumer) == "scalar":
            return self._arithmetic(term) == "scalar" or term in self._terms.followed
        return self._arithmetic(term) == "scalar" and term in self._terms.factored

    def tile_plan(self, groups: RowGroups) -> TilePlan:
        """Plan a tile, with a pass for each stage whose result leaves the registers."""
        terms, results = self._terms, range(self._operands, len(self.places))
        return TilePlan(
            long=groups.template.extents[terms.long],
            tile=self.tile,
            terms=list(map(terms.term, terms.indices, self.places)),
            passes=[self._pass(term) for term in results if self.places[term] != "registers"],
            streams=self._reader.once(terms, self._streams, groups),
            arrays=groups,
            slices=terms.slices,
        )

    def _streams(self, groups: RowGroups) -> list[StreamedTerm]:
        terms = self._terms
        return [
            StreamedTerm(term, itemsize, fresh if term.sliced else fresh / terms.slices)
            for indices, itemsize, fresh in groups.arrays()
            if (term := terms.term(indices, "global")).cut_axis is not None
        ]

    def _fused_into(self, term: int) -> list[int]:
        """List the stages that end in `term` with nothing stored in between, in order."""
        private = [
            source
            for source in self._stage(term).terms
            if source >= self._operands and self.places[source] == "registers"
        ]
        return sorted(
            [term, *(earlier for source in private for earlier in self._fused_into(source))]
        )

    def _thread_order(self, term: int, operands: list[int]) -> Indices:
        """Follow a layout that is not ours to choose: the output's, else the largest operand's."""
        output = self._stage(term).output
        streamed = [
            self._terms.indices[operand] for operand in operands if self._is_per_element(operand)
        ]
        if term == len(self.places) - 1 or not streamed:
            return output
        largest = max(streamed, key=lambda indices: math.prod(self.extents[i] for i in indices))
        return tuple(sorted(output, key=lambda i: largest.index(i) if i in largest else -1))

    def _pass(self, term: int) -> Pass:
        fused = self._fused_into(term)
        places = (self.places[source] for one in fused for source in self._stage(one).terms)
        key = self._terms, term, self.tile, self.threads, *places
        return self._reader.once(key, self._plan_pass, term, fused)

    def _plan_pass(self, term: int, fused: Sequence[int]) -> Pass:
        stages = tuple((one, self._stage(one)) for one in fused)
        operands = [one for _, stage in stages for one in stage.terms if one < self._operands]
        order = self._thread_order(term, operands)
        stationary = frozenset(one for one in operands if self.places[one] == "registers")
        common = (tuple(self.extents.items()), order, term, stationary, self.threads)
        name, reader = self._name(term), self._reader
        if products := [one for one in fused if self._arithmetic(one) != "scalar"]:
            return self._around_product(common, products[-1], fused)
        block = tuple(reader.number(f"{name}_{index}") for index in order)
        return checked(ScalarPass(*common, stages, block, self._device.limits.lanes))

    def _around_product(self, common: Common, term: int, fused: Sequence[int]) -> Pass:
        """Plan a product on tensor cores, with the scalar stages just before and after it."""
        stage, last, places = self._stage(term), fused[-1], self.places
        before = {one: self._stage(one) for one in stage.terms if one in fused}
        factored, factors = _with_factors(stage, before)
        scalar = [self._stage(one) for one in fused if one != term]
        held = {one for other in scalar for one in other.terms if places[one] == "registers"}
        instruction = mma_instruction(factored, self._device, factors=factors)
        if held - {term} or set(fused) - {*before, term, last} or not instruction:
            raise IllegalScheduleError("these stages cannot share the tensor cores' registers")
        name, reader = self._name(term), self._reader
        planned = tensor_core_pass(common, factored, places, name, reader, self._device, factors)
        fields = (*common, factored, planned.swapped, planned.block, planned.fragments, factors)
        if last == term:
            return FactoredMmaPass(*fields) if before else planned
        follower = self._stage(last)
        return FollowedMmaPass(*fields, follower=follower, position=follower.terms.index(term))


def _slice_length(extent: int, slices: int, unit: int) -> int:
    """Cut an extent into whole units, if it has such and that leaves no slice empty."""
    length = math.ceil(extent / slices)
    aligned = math.ceil(length / unit) * unit
    return aligned if extent % unit == 0 and (slices - 1) * aligned < extent else length


def _with_factors(stage: Stage, before: Mapping[int, Stage]) -> tuple[Stage, int]:
    """Put the operands of earlier stages in place of their results. Count the first matrix's."""
    if not before:
        return stage, 1
    factors = {one.result: one.operands for other in before.values() for one in other.products}
    products = tuple(
        Product(tuple(f for tensor in operands for f in factors.get(tensor, [tensor])), result)
        for operands, result in stage.products
    )
    first, second = (
        [*zip(before[term].terms, before[term].inputs, strict=True)]
        if term in before
        else [(term, indices)]
        for term, indices in zip(stage.terms, stage.inputs, strict=True)
    )
    terms, inputs = zip(*first, *second, strict=True)
    return Stage(terms, inputs, stage.output, products, stage.semiring), len(first)


def tensor_core_pass(
    common: Common,
    stage: Stage,
    places: Sequence[str],
    name: str,
    reader: ParameterReader,
    device: Device,
    factors: int = 1,
) -> MmaPass:
    """Plan a pass by the parameters that begin with `name`. `places` says where each term is."""
    swapped = reader.word(name) == "mma_swapped"
    # Better for stores, but worse for loading B from shared memory.
    terms_of_b = stage.terms[:factors] if swapped else stage.terms[factors:]
    adjacent_columns = all(places[term] != "shared" for term in terms_of_b)
    instruction = mma_instruction(stage, device, factors=factors)
    assert instruction is not None
    spacing = reader.number(f"{name}_spacing")
    fragments = Fragments(instruction, dialect_of(device).has_ptx, spacing, adjacent_columns)
    whole = MmaPass(*common, stage, swapped, (1, 1), fragments, factors)
    rows = reader.number(f"{name}_rows", at_most=whole.fragments_along[0])
    columns = reader.number(f"{name}_columns", at_most=whole.fragments_along[1])
    return checked(replace(whole, block=(rows, columns)))
