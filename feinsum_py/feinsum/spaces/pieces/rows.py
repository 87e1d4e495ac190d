"""Letting one kernel body serve many rows, so that code does not grow with their number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.expr import Array, BatchedEinsum
from feinsum.plan import Tensor
from feinsum.recipe import Argument


@dataclass(frozen=True)
class RowGroups:
    """An einsum's rows in equal groups, each of which binds the arrays of one template."""

    template: BatchedEinsum
    bindings: tuple[tuple[Argument, ...], ...]
    """For each group, what stands for the template's arrays and then for its outputs."""

    def split(self, most_arrays: int, most_groups: int) -> list["RowGroups"]:
        """As few launches as will do within these limits."""
        launches: list[list[tuple[Argument, ...]]] = [[]]
        for binding in self.bindings:
            arrays = len(set(binding).union(*launches[-1]))
            if arrays > most_arrays or len(launches[-1]) == most_groups:
                launches.append([])
            launches[-1].append(binding)
        return [replace(self, bindings=tuple(bindings)) for bindings in launches]

    def open_ports(self, builder: KernelBuilder, group: Expression) -> dict[Tensor, Port]:
        """A port for each of the template's arrays and outputs, bound to `group`'s."""
        template = self.template
        formal = [
            (Tensor("input", position, array.dtype), array.shape)
            for position, array in enumerate(template.arrays.values())
        ] + [
            (Tensor("output", position, dtype), template.output_shape)
            for position, dtype in enumerate(template.output_dtypes)
        ]
        declared: dict[Argument, Variable] = {}
        ports = {}
        for (tensor, shape), actual in zip(formal, zip(*self.bindings, strict=True), strict=True):
            for argument in actual:
                if argument not in declared:
                    declared[argument] = builder.global_array(argument, shape, tensor.dtype)
            arrays = [declared[argument] for argument in actual]
            ports[tensor] = Port(builder, arrays, len(shape), tensor.dtype, group)
        return ports


def group_rows(expr: BatchedEinsum, size: int) -> RowGroups | None:
    """Consecutive groups of `size` rows; None if they cannot be equal, or differ in dtypes.

    Two operands of the template are one array only if they are one array in every group.
    """
    if len(expr.rows) % size:
        return None
    firsts = range(0, len(expr.rows), size)
    formal: dict[tuple[Array, ...], Array] = {}

    def template_row(rows: Sequence[tuple[Array, ...]]) -> tuple[Array, ...]:
        return tuple(
            formal.setdefault(actual, replace(actual[0], name=f"a{len(formal)}"))
            for actual in zip(*rows, strict=True)
        )

    rows = tuple(template_row(expr.rows[member::size]) for member in range(size))
    if any(len({array.dtype for array in actual}) > 1 for actual in formal):
        return None
    positions = {name: position for position, name in enumerate(expr.arrays)}
    bindings = tuple(
        tuple(Argument("input", positions[actual[group].name]) for actual in formal)
        + tuple(Argument("output", first + member) for member in range(size))
        for group, first in enumerate(firsts)
    )
    return RowGroups(BatchedEinsum(expr.inputs, expr.output, rows), bindings)
