"""Grouping a plan's stages into passes, as the parameters say."""

import math
from collections.abc import Mapping
from dataclasses import replace

from feinsum.codegen.fragments import Fragments
from feinsum.device import Device
from feinsum.expr import Indices
from feinsum.plan import Stage
from feinsum.spaces.element.schedule import Terms
from feinsum.spaces.pieces.mma import MmaPass, tensor_core_format
from feinsum.spaces.pieces.multiply import Common, Pass, checked
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.scalar import ScalarPass


class PassPlanner:
    def __init__(self, terms: Terms, reading: Reading, device: Device) -> None:
        self._terms = terms
        self._reading = reading
        self._device = device
        self._operands = len(terms.plan.expr.inputs)
        self.tile = reading.number("tile")
        self.threads = reading.number("warps") * device.limits.lanes
        self.extents: Mapping[str, int] = {
            index: self.tile if index == terms.long else int(extent)
            for index, extent in terms.plan.expr.extents.items()
        }
        self.places = [reading.word(f"operand{term}") for term in range(self._operands)]
        self.places += map(self._place_result, range(self._operands, len(terms.indices)))

    def _stage(self, term: int) -> Stage:
        return self._terms.plan.stages[term - self._operands]

    def _name(self, term: int) -> str:
        return f"stage{term - self._operands}"

    def _is_per_element(self, term: int) -> bool:
        return self._terms.cut_axes[term] is not None

    def _arithmetic(self, term: int) -> str:
        if self._is_per_element(term) and tensor_core_format(self._stage(term), self._device):
            return self._reading.word(self._name(term))
        return "scalar"

    def _place_result(self, term: int) -> str:
        later = range(term + 1, len(self._terms.indices))
        if not later:
            return self._reading.word("output")
        consumer = next(other for other in later if term in self._stage(other).terms)
        if (
            self._is_per_element(term)
            and self._arithmetic(term) == self._arithmetic(consumer) == "scalar"
        ):
            return self._reading.word(f"{self._name(term)}_result")
        return "shared"

    def passes(self) -> list[Pass]:
        """A pass for each stage whose result leaves the registers."""
        results = range(self._operands, len(self.places))
        return [self._pass(term) for term in results if self.places[term] != "registers"]

    def _fused_into(self, term: int) -> list[int]:
        """The stages that end in `term` with nothing stored in between, in order."""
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
        stages = tuple((fused, self._stage(fused)) for fused in self._fused_into(term))
        operands = [one for _, stage in stages for one in stage.terms if one < self._operands]
        order = self._thread_order(term, operands)
        stationary = frozenset(one for one in operands if self.places[one] == "registers")
        common = (tuple(self.extents.items()), order, term, stationary, self.threads)
        name = self._name(term)
        planned: Pass
        if self._arithmetic(term) == "scalar":
            block = tuple(self._reading.number(f"{name}_{index}") for index in order)
            planned = ScalarPass(*common, stages, block, self._device.limits.lanes)
        else:
            planned = self._choose_blocks(name, self._on_tensor_cores(term, common))
        return checked(planned)

    def _on_tensor_cores(self, term: int, common: Common) -> MmaPass:
        stage, swapped = self._stage(term), self._arithmetic(term) == "mma_swapped"
        spacing = self._reading.number(f"{self._name(term)}_spacing")
        # Better for stores, but worse for loading B from shared memory.
        adjacent_columns = self.places[stage.terms[not swapped]] != "shared"
        form = tensor_core_format(stage, self._device)
        assert form is not None
        fragments = Fragments(form, self._device.backend == "cuda", spacing, adjacent_columns)
        return MmaPass(*common, stage, swapped, (1, 1), fragments)

    def _choose_blocks(self, name: str, planned: MmaPass) -> MmaPass:
        rows = self._reading.number(f"{name}_rows", at_most=planned.fragments_along[0])
        columns = self._reading.number(f"{name}_columns", at_most=planned.fragments_along[1])
        return replace(planned, block=(rows, columns))
