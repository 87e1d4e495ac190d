"""A program's inputs and results become the arrays of one kernel."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted, emit
from feinsum.codegen.ports import Port
from feinsum.device import Limits
from feinsum.expr import Array
from feinsum.expr.program import Program
from feinsum.plan import Tensor
from feinsum.recipe import Argument


@dataclass(frozen=True)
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
        inputs, results = self.program.arrays.values(), self.program.results
        return {
            **{array: Tensor("input", k, array.dtype) for k, array in enumerate(inputs)},
            **{array: Tensor("output", k, array.dtype) for k, array in enumerate(results)},
        }

    def emit_launches(self, limits: Limits, emit: Callable[[Self], Emitted]) -> list[Emitted]:
        return [emit(self)]

    def open_ports(self, builder: KernelBuilder) -> dict[Tensor, Port]:
        ports = {}
        for array, tensor in self.tensors.items():
            assert tensor.role != "intermediate"
            argument = Argument(tensor.role, tensor.position)
            memory = builder.global_array(argument, array.shape, array.dtype)
            ports[tensor] = Port(builder, [memory], len(array.shape), array.dtype)
        return ports

    def finish(self, builder: KernelBuilder, **options: Any) -> Emitted:
        return emit(builder, **options)
