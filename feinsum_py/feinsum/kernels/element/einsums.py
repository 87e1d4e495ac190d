"""A plan's stages are grouped into passes, as the parameters say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.fragments import Fragments
from feinsum.codegen.indexing import ceil_div
from feinsum.device import Device
from feinsum.expr import Indices
from feinsum.kernels.element.schedule import Slice, StreamedTerm, TilePlan, TileTerm
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.mma import MmaPass, mma_instruction
from feinsum.kernels.pieces.passes import Common, Pass, checked
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.pieces.scalar import ScalarPass
from feinsum.plan import Plan, Stage


@dataclass(frozen=True, eq=False)
class PlanTerms:
    """The terms are the operands and the stages' results, numbered as in a plan."""

    plan: Plan
    long: str
    sliced: str | None = None
    """Blocks share out this index of the result."""
    slices: int = 1

    @cached_property
    def extents(self) -> Mapping[str, int]:
        """Give a block's length along each index but the long one."""
        whole = {i: int(n) for i, n in self.plan.expr.extents.items() if i != self.long}
        return {i: ceil_div(n, self.slices) if i == self.sliced else n for i, n in whole.items()}

    @cached_property
    def indices(self) -> list[Indices]:
        return [*self.plan.expr.inputs, *(stage.output for stage in self.plan.stages)]

    @cached_property
    def consumers(self) -> Mapping[int, int]:
        """Each result but the last is read by the stage of this term."""
        first = len(self.plan.expr.inputs)
        return {first + n: first + consumer for n, consumer in enumerate(self.plan.consumers)}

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
        return self._terms.plan.stages[term - self._operands]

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
        if (
            self._is_per_element(term)
            and self._arithmetic(term) == self._arithmetic(consumer) == "scalar"
        ):
            return self._reader.word(f"{self._name(term)}_result")
        return "shared"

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
        if self._arithmetic(term) != "scalar":
            return tensor_core_pass(
                common, self._stage(term), self.places, name, reader, self._device
            )
        block = tuple(reader.number(f"{name}_{index}") for index in order)
        return checked(ScalarPass(*common, stages, block, self._device.limits.lanes))


def tensor_core_pass(
    common: Common,
    stage: Stage,
    places: Sequence[str],
    name: str,
    reader: ParameterReader,
    device: Device,
) -> MmaPass:
    """Plan a pass by the parameters that begin with `name`. `places` says where each term is."""
    swapped = reader.word(name) == "mma_swapped"
    # Better for stores, but worse for loading B from shared memory.
    adjacent_columns = places[stage.terms[not swapped]] != "shared"
    instruction = mma_instruction(stage, device)
    assert instruction is not None
    spacing = reader.number(f"{name}_spacing")
    fragments = Fragments(instruction, dialect_of(device).has_ptx, spacing, adjacent_columns)
    whole = MmaPass(*common, stage, swapped, (1, 1), fragments)
    rows = reader.number(f"{name}_rows", at_most=whole.fragments_along[0])
    columns = reader.number(f"{name}_columns", at_most=whole.fragments_along[1])
    return checked(replace(whole, block=(rows, columns)))
