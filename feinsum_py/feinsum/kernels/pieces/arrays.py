"""A program's inputs and results become the arrays of one kernel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted, emit
from feinsum.codegen.memory import ProgramMemory
from feinsum.codegen.ports import Port
from feinsum.codegen.wiring import Computed
from feinsum.device import Limits
from feinsum.expr import Array
from feinsum.expr.program import Index, Program
from feinsum.expr.program.formulas import accesses
from feinsum.plan import Tensor
from feinsum.plan.fusion.in_place import in_place_pairs
from feinsum.recipe import Code

ELEMENT_NUMBERS = Tensor("input", -1, Index.dtype)
"""This lies along the long axis, in no memory: each entry is the number of its element."""


def with_updates(code: Code, program: Program) -> Code:
    """Declare which results a program's one fused kernel may store in the place of inputs."""
    return replace(code, recipe=replace(code.recipe, in_place=in_place_pairs(program)))


@dataclass(frozen=True, eq=False)
class ProgramArrays:
    """A family takes these for a program where it takes RowGroups for an einsum."""

    program: Program
    copies = 1

    @property
    def size_parameters(self) -> tuple[str, ...]:
        return self.program.size_parameters

    @property
    def scalars(self) -> tuple[Array, ...]:
        return self.program.scalars

    @cached_property
    def tensors(self) -> Mapping[Array, Tensor]:
        """These are the inputs and the stored targets that a kernel goes through tile by tile."""
        program = self.program
        read = {access.array for one in program.statements for access in accesses(one.value)}
        inputs = enumerate(program.arrays.values())
        return {
            **{array: Tensor("input", k, array.dtype) for k, array in inputs if array in read},
            **{array: Tensor("output", k, array.dtype) for k, array in enumerate(program.stored)},
        }

    def emit_launches(self, limits: Limits, emit: Callable[[Self], Emitted]) -> list[Emitted]:
        return [emit(self)]

    def open_ports(self, builder: KernelBuilder) -> dict[Tensor, Port]:
        memory, numbers = ProgramMemory(builder, self.program), Computed(lambda at: at[0])
        ports = {tensor: memory.port(array) for array, tensor in self.tensors.items()}
        return ports | {ELEMENT_NUMBERS: Port(builder, [numbers], 1, Index.dtype)}

    def finish(self, builder: KernelBuilder, **options: Any) -> Emitted:
        return emit(builder, **options)
